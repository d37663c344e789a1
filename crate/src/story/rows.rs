//! Follows each row through its versions, from page to page and into a rewritten file.

use super::{Moment, Story};
use crate::order::sorted;
use crate::page::{BlockNumber, LpState, Tid};
use std::rc::Rc;

/// Rows count from 0, in the order in which they first appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RowId(pub u32);

impl Story {
    pub(super) fn follow_rows(&mut self) {
        let mut rows_so_far = 0;
        for number in 0..self.steps.len() {
            let moment = Moment { story: self, number };
            let rows = Labels::inherited(moment).completed(&mut rows_so_far);
            let blocks = self.steps[number].table.iter_mut().flat_map(|table| &mut table.blocks);
            for (block, rows) in blocks.zip(rows) {
                block.rows = rows;
            }
        }
    }
}

/// The row of each line pointer in the blocks that a step has changed.
struct Labels<'a> {
    moment: Moment<'a>,
    changed: Vec<BlockNumber>,
    /// Empty for a block that has not changed.
    rows: Vec<Vec<Option<RowId>>>,
}

impl<'a> Labels<'a> {
    /// Labels what was there before the step, and the versions that follow from it.
    fn inherited(moment: Moment<'a>) -> Self {
        let changed = moment.changed_blocks();
        let mut labels = Self { moment, changed, rows: vec![Vec::new(); moment.blocks().len()] };
        labels.changed.retain(|&block| moment.block(block).is_some());
        for &block in &labels.changed {
            labels.rows[block as usize] = vec![None; moment.tids_in(block).count()];
        }
        let Some(before) = moment.before() else { return labels };
        let row_before = |tid: Tid| before.block(tid.block)?.row(tid.offset);
        if moment.before_in_same_file().is_none() {
            for (old, new) in moment.copied_tuples() {
                labels.set(new, row_before(old));
            }
            return labels;
        }

        let tids = labels.tids();
        for &tid in &tids {
            let state = moment.pointer(tid).state();
            if matches!(state, LpState::Redirect | LpState::Dead)
                || moment.shares_tuple(before, tid)
            {
                labels.set(tid, row_before(tid));
            }
        }
        for tid in tids {
            labels.pass_on(tid);
        }
        labels
    }

    /// Whatever is still without a label is a new row.
    fn completed(mut self, rows_so_far: &mut u32) -> Vec<Rc<[Option<RowId>]>> {
        let (moment, tids) = (self.moment, self.tids());
        // A chain is labelled from its root, which may have a later pointer than its members.
        for takes_members in [false, true] {
            for &tid in &tids {
                let is_redirect = moment.pointer(tid).state() == LpState::Redirect;
                let header = moment.tuple(tid).map(|tuple| tuple.header);
                let starts = header.is_some_and(|header| takes_members || !header.is_heap_only());
                if (is_redirect || starts) && self.set(tid, Some(RowId(*rows_so_far))) {
                    *rows_so_far += 1;
                    self.pass_on(tid);
                }
            }
        }
        let blocks = (0..).zip(self.rows).map(|(block, rows)| {
            let before = moment.before().and_then(|before| before.block(block));
            let unchanged = before.filter(|_| !self.changed.contains(&block));
            unchanged.map_or_else(|| rows.into(), |block| block.rows.clone())
        });
        blocks.collect()
    }

    fn tids(&self) -> Vec<Tid> {
        self.changed.iter().flat_map(|&block| self.moment.tids_in(block)).collect()
    }

    fn slot(&mut self, tid: Tid) -> Option<&mut Option<RowId>> {
        self.rows.get_mut(tid.block as usize)?.get_mut(usize::from(tid.offset).checked_sub(1)?)
    }

    /// Tells whether `tid` had no label, and has one now.
    fn set(&mut self, tid: Tid, row: Option<RowId>) -> bool {
        let free = self.slot(tid).filter(|slot| slot.is_none() && row.is_some());
        free.map(|slot| *slot = row).is_some()
    }

    fn pass_on(&mut self, mut tid: Tid) {
        let row = self.slot(tid).and_then(|slot| *slot);
        while let Some(next) = self.moment.next_version(tid).filter(|&next| self.set(next, row)) {
            tid = next;
        }
    }
}

impl Moment<'_> {
    /// Where a redirect leads, or where an update put its new version, even one that rolled back.
    pub(super) fn next_version(self, tid: Tid) -> Option<Tid> {
        let id = self.pointer(tid);
        if id.state() == LpState::Redirect {
            return Some(Tid::new(tid.block, id.target()));
        }
        let old = self.tuple(tid)?.header;
        let new = self.tuple(old.ctid).filter(|_| old.ctid != tid)?.header;
        (self.story.log.updater(&old) == Some(new.xmin)).then_some(old.ctid)
    }

    /// For a step that rewrote the table: where each tuple of the new file was in the old one.
    pub(super) fn copied_tuples(self) -> Vec<(Tid, Tid)> {
        let oid = |moment: Self| moment.table().map(|table| table.oid);
        let Some(before) = self.before().filter(|&before| oid(before) == oid(self)) else {
            return Vec::new();
        };
        let kept = before.versions().filter(|version| !version.state.is_removable());
        let old: Vec<_> = kept.map(|version| version.tid).collect();
        let blocks = 0..self.blocks().len() as BlockNumber;
        let new = blocks.flat_map(|block| self.tids_in(block)).filter(|&t| self.tuple(t).is_some());
        let new: Vec<_> = new.collect();

        // VACUUM FULL and CLUSTER keep `t_xmin` and the values, in whatever order they write them.
        let (old_prints, new_prints) = (before.fingerprints(&old), self.fingerprints(&new));
        let mut old_prints = old_prints.into_iter().peekable();
        let mut pairs = Vec::new();
        for (print, at) in new_prints {
            while old_prints.next_if(|&(other, _)| other < print).is_some() {}
            let twin = old_prints.next_if(|&(other, _)| other == print);
            pairs.extend(twin.map(|(_, old_at)| (old[old_at], new[at])));
        }
        // ALTER TABLE may change both, but keeps the order.
        let is_in_order = pairs.len() < new.len() && old.len() == new.len();
        if is_in_order { old.into_iter().zip(new).collect() } else { pairs }
    }

    /// A hash of each tuple's `t_xmin` and values, with its place in `tids`, sorted.
    fn fingerprints(self, tids: &[Tid]) -> Vec<(u64, usize)> {
        const FNV_PRIME: u64 = 0x100_0000_01b3;
        let print = |(at, &tid): (usize, &Tid)| {
            let tuple = self.tuple(tid)?;
            let mix = |hash: u64, &byte: &u8| hash.wrapping_mul(FNV_PRIME) ^ u64::from(byte);
            Some((tuple.data()?.iter().fold(tuple.header.xmin.0.into(), mix), at))
        };
        sorted(tids.iter().enumerate().filter_map(print).collect())
    }
}
