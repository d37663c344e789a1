//! PostgreSQL 16 and older: a sorted array of TIDs, searched by `bsearch`.

use super::{Focus, LookupStep, Store};
use crate::error::{Result, refuse};
use crate::observer::Observer;
use crate::page::{BlockNumber, OffsetNumber, Tid};
use crate::words::{count, number};
use std::cmp::Ordering;
use std::ops::Range;

/// `MaxAllocSize`: the array is one allocation, so it cannot pass 1 GB.
const MAX_ALLOC_SIZE: usize = 0x3fff_ffff;
const HEADER_SIZE: usize = 8;
const MAX_TIDS: usize = (MAX_ALLOC_SIZE - HEADER_SIZE) / size_of::<ItemPointer>();

/// `ItemPointerData`: three halves, so that it takes six bytes and no padding.
#[derive(Clone, Copy)]
struct ItemPointer([u16; 3]);

impl ItemPointer {
    fn new(Tid { block, offset }: Tid) -> Self {
        Self([(block >> 16) as u16, block as u16, offset])
    }

    fn tid(self) -> Tid {
        let [high, low, offset] = self.0;
        Tid::new(u32::from(high) << 16 | u32::from(low), offset)
    }
}

pub struct Array {
    tids: Vec<ItemPointer>,
}

impl Array {
    pub fn tids(&self) -> impl ExactSizeIterator<Item = Tid> {
        self.tids.iter().map(|pointer| pointer.tid())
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
        if self.tids.try_reserve(offsets.len()).is_err() {
            refuse!("Out of memory: the array cannot grow past {} TIDs.", number(self.tids.len()));
        }
        self.tids.extend(offsets.iter().map(|&offset| ItemPointer::new(Tid::new(block, offset))));
        Ok(())
    }

    fn lookup(&self, tid: Tid, observer: &mut impl Observer<LookupStep>) -> bool {
        // bsearch reaches its comparator through a pointer. Keep the optimiser from seeing through it.
        let compare: fn(&ItemPointer, &ItemPointer) -> Ordering =
            std::hint::black_box(|a, b| a.tid().cmp(&b.tid()));
        let key = ItemPointer::new(tid);
        let mut range = 0..self.tids.len();
        while range.start < range.end {
            let probe = range.start.midpoint(range.end);
            let order = compare(&key, &self.tids[probe]);
            let remaining = match order {
                Ordering::Less => range.start..probe,
                Ordering::Equal => probe..probe + 1,
                Ordering::Greater => probe + 1..range.end,
            };
            observer.see(|| LookupStep {
                caption: caption(tid, self.tids[probe].tid(), &range, &remaining),
                comparisons: 1,
                focus: Focus::Halving { range, probe, remaining: remaining.clone() },
            });
            if order.is_eq() {
                return true;
            }
            range = remaining;
        }
        false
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
