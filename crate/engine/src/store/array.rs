//! PostgreSQL 16 and older: a sorted array of TIDs, searched by `bsearch`.

use super::context::GB;
use super::explain::Area;
use super::reserve::reserve;
use super::{Focus, LookupStep, Store};
use crate::bitwise::{high_half, join_halves};
use crate::error::{Result, refuse};
use crate::observer::Observer;
use crate::page::{BlockNumber, MAX_TUPLES, OffsetNumber, Tid};
use crate::words::{count, number};
use std::cmp::Ordering;
use std::ops::Range;

/// `MaxAllocSize`: the array is one allocation, so it cannot pass 1 GB.
pub const MAX_ALLOC_SIZE: usize = (GB - 1) as usize;
pub const HEADER_SIZE: usize = 8;
pub const TID_SIZE: usize = size_of::<ItemPointer>();
pub const MAX_TIDS: usize = (MAX_ALLOC_SIZE - HEADER_SIZE) / TID_SIZE;

/// The slots that PostgreSQL allocates at once: what the budget pays for, unless the table could
/// not fill them.
pub fn reserved_tids(budget: u64, blocks: BlockNumber) -> usize {
    let paid_for =
        (budget.saturating_sub(HEADER_SIZE as u64) / TID_SIZE as u64).min(MAX_TIDS as u64) as usize;
    let slots = if paid_for / MAX_TUPLES > blocks as usize {
        blocks as usize * MAX_TUPLES
    } else {
        paid_for
    };
    slots.max(MAX_TUPLES)
}

/// `ItemPointerData`: three halves, so that it takes six bytes and no padding.
#[derive(Clone, Copy)]
pub(super) struct ItemPointer([u16; 3]);

impl ItemPointer {
    fn new(Tid { block, offset }: Tid) -> Self {
        Self([high_half(block) as u16, block as u16, offset])
    }

    pub(super) fn tid(self) -> Tid {
        let [high, low, offset] = self.0;
        Tid::new(join_halves(high.into(), low.into()), offset)
    }
}

pub struct Array {
    tids: Vec<ItemPointer>,
}

impl Array {
    pub fn tids(&self) -> impl ExactSizeIterator<Item = Tid> {
        self.tids.iter().map(|pointer| pointer.tid())
    }

    pub fn get(&self, slot: usize) -> Option<Tid> {
        self.tids.get(slot).map(|pointer| pointer.tid())
    }

    /// A binary search, where `compare` places `tid` before or after a slot's.
    #[inline(always)]
    pub(super) fn search(
        &self,
        tid: Tid,
        compare: impl Fn(&ItemPointer) -> Ordering,
        observer: &mut impl Observer<LookupStep>,
    ) -> bool {
        let mut range = 0..self.tids.len();
        while range.start < range.end {
            // The sum cannot overflow: 1 GB holds fewer than 2^28 TIDs.
            let probe = (range.start + range.end) / 2;
            let order = compare(&self.tids[probe]);
            let remaining = match order {
                Ordering::Less => {
                    keep_branch();
                    range.start..probe
                }
                Ordering::Equal => probe..probe + 1,
                Ordering::Greater => probe + 1..range.end,
            };
            observer.see(|| {
                let caption = caption(tid, self.tids[probe].tid(), &range, &remaining);
                let focus = Focus::Halving { range, probe, remaining: remaining.clone() };
                let at = HEADER_SIZE + probe * TID_SIZE;
                LookupStep::new(focus, 1, caption).reading(Area::Index, at, TID_SIZE)
            });
            if order.is_eq() {
                return true;
            }
            range = remaining;
        }
        false
    }
}

impl Store for Array {
    fn new(_budget: u64) -> Self {
        Self { tids: Vec::new() }
    }

    fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()> {
        if self.tids.len() + offsets.len() > MAX_TIDS {
            refuse!("The array is full: its limit of 1 GB holds {} TIDs.", number(MAX_TIDS));
        }
        reserve(&mut self.tids, offsets.len())?;
        self.tids.extend(offsets.iter().map(|&offset| ItemPointer::new(Tid::new(block, offset))));
        Ok(())
    }

    fn lookup(&self, tid: Tid, observer: &mut impl Observer<LookupStep>) -> bool {
        // bsearch reaches its comparator through a pointer. Keep the optimiser from seeing through it.
        let compare: fn(&ItemPointer, &ItemPointer) -> Ordering =
            std::hint::black_box(|a, b| a.tid().cmp(&b.tid()));
        let key = ItemPointer::new(tid);
        self.search(tid, |slot| compare(&key, slot), observer)
    }

    fn for_each_block(&self, visit: &mut dyn FnMut(BlockNumber, &[OffsetNumber])) {
        let mut offsets = Vec::new();
        for block in self.tids.chunk_by(|a, b| a.tid().block == b.tid().block) {
            offsets.clear();
            offsets.extend(block.iter().map(|pointer| pointer.tid().offset));
            visit(block[0].tid().block, &offsets);
        }
    }

    /// What is in use. PostgreSQL reserves its whole budget at once, which we only describe.
    fn memory_bytes(&self) -> u64 {
        size_of_val(self.tids.as_slice()) as u64
    }
}

/// Stops the compiler from making a conditional move of a binary search's branch. A processor
/// guesses its way down a branch, as it does in PostgreSQL, but has to wait for a move.
#[inline(always)]
pub(super) fn keep_branch() {
    std::hint::black_box(());
}

fn caption(wanted: Tid, met: Tid, range: &Range<usize>, remaining: &Range<usize>) -> String {
    let place = match range.len() {
        1 => format!("The one TID left is {met}"),
        n => format!("The middle of {} is {met}", count(n, "TID")),
    };
    let side = match wanted.cmp(&met) {
        Ordering::Equal => return format!("{place}: found."),
        Ordering::Less => "before",
        Ordering::Greater => "after",
    };
    match remaining.len() {
        0 => format!("{place}. {wanted} would come just {side} it, so it is not in the store."),
        n => format!("{place}. {wanted} comes {side} it, which leaves {}.", number(n)),
    }
}
