//! INSERT, DELETE and UPDATE, each left as the next reader finds it: committed and hinted.

use super::tuple::*;
use super::*;
use crate::error::{Result, refuse};
use crate::words::count;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    /// No indexed column changes, so the new version needs no index entries.
    Hot,
    NonHot,
}

impl HeapPage {
    /// `heap_insert`. Returns the new tuple's pointer.
    pub fn insert(&mut self, row: &Row) -> Result<OffsetNumber> {
        self.ensure_sound()?;
        if self.page.is_new() {
            *self.page = Page::empty();
        }
        self.ensure_room(row)?;
        let xid = self.begin();
        Ok(self.put(row, xid))
    }

    /// `heap_delete`, of all the tuples in one transaction. Only their headers change.
    pub fn delete(&mut self, lps: &[OffsetNumber]) -> Result<()> {
        self.ensure_live(lps)?;
        let xid = self.begin();
        for &lp in lps {
            self.expire(lp, xid, lp, HEAP_KEYS_UPDATED);
        }
        Ok(())
    }

    /// `heap_update`, with the new version on this page. Returns its pointer.
    /// Without a `row` the values stay the same.
    pub fn update(
        &mut self,
        lp: OffsetNumber,
        row: Option<Row>,
        kind: Update,
    ) -> Result<OffsetNumber> {
        self.ensure_live(&[lp])?;
        let old = self.existing_tuple(lp)?;
        let row = row.unwrap_or_else(|| Row::copy_of(old));
        self.ensure_room(&row)?;
        Ok(self.supersede(lp, &row, kind))
    }

    /// [`HeapPage::update`] for callers that know that the tuple is live and that there is room.
    pub fn supersede(&mut self, lp: OffsetNumber, row: &Row, kind: Update) -> OffsetNumber {
        let (old_flag, new_flag) = match kind {
            Update::Hot => (HEAP_HOT_UPDATED, HEAP_ONLY_TUPLE),
            Update::NonHot => (0, 0),
        };
        let xid = self.begin();
        let new = self.put(row, xid);
        self.page.edit_header(new, |header| {
            header.infomask |= HEAP_UPDATED;
            header.infomask2 |= new_flag;
        });
        self.expire(lp, xid, new, old_flag);
        new
    }

    /// Brings a deleted tuple back as ROLLBACK would: `t_xmax` stays, but is marked invalid.
    pub fn undelete(&mut self, lp: OffsetNumber) -> Result<()> {
        self.ensure_sound()?;
        let header = self.existing_tuple(lp)?.header;
        let visibility = Visibility::of(self, None);
        if visibility.insert_aborted(&header) {
            refuse!("Tuple {lp} was never alive: its insert rolled back.");
        }
        if visibility.deleter(lp).is_none() {
            refuse!("Tuple {lp} is not deleted.");
        }
        if header.ctid != Tid::new(self.block, lp) {
            refuse!("Tuple {lp} was updated, not deleted: its row lives on at {}.", header.ctid);
        }
        // The new hint would prove a rollback for the transaction's other tuples too.
        if visibility.delete_outcome(&header).is_none() && !header.has(HEAP_XMAX_IS_MULTI) {
            self.server.transactions.set(header.xmax.0, Outcome::Committed);
        }
        self.page.edit_header(lp, |header| {
            header.infomask = header.infomask & !HEAP_XMAX_COMMITTED | HEAP_XMAX_INVALID;
        });
        Ok(())
    }

    /// A row that suits this page's table: its last tuple's values, or else one integer.
    pub fn typical_row(&self) -> Row {
        match self.page.tuples().next_back() {
            Some((_, tuple)) => Row::copy_of(tuple),
            None => Row::of_size(MIN_TUPLE_SIZE + size_of::<i32>(), 1),
        }
    }

    /// Those that a new transaction could change without waiting.
    pub fn live_tuples(&self) -> Vec<OffsetNumber> {
        let visibility = Visibility::of(self, None);
        let live = visibility.tuples_that_are(Fate::Live);
        live.filter(|&lp| visibility.pending(lp).is_none()).collect()
    }

    pub fn has_room_for(&self, row: &Row) -> bool {
        maxalign(row.size()) <= self.page.heap_free_space()
    }

    fn put(&mut self, row: &Row, xid: Xid) -> OffsetNumber {
        let lp = self.page.next_offset();
        self.page.add_item(lp, &row.stamped(xid, Tid::new(self.block, lp)));
        self.page.set_flag(PD_ALL_VISIBLE, false);
        if self.version.prunes_after_inserts() {
            self.set_prunable(xid);
        }
        lp
    }

    /// Ends the life of tuple `lp`, whose row goes on at `next`: itself, if it was deleted.
    #[doc(hidden)]
    pub fn expire(&mut self, lp: OffsetNumber, xid: Xid, next: OffsetNumber, infomask2_flag: u16) {
        let ctid = Tid::new(self.block, next);
        self.page.edit_header(lp, |header| {
            (header.xmax, header.field3, header.ctid) = (xid, 0, ctid);
            header.infomask &= !(HEAP_XMAX_BITS | HEAP_COMBOCID | HEAP_MOVED_OFF | HEAP_MOVED_IN);
            header.infomask |= HEAP_XMIN_COMMITTED | HEAP_XMAX_COMMITTED;
            header.infomask2 &= !(HEAP_KEYS_UPDATED | HEAP_HOT_UPDATED);
            header.infomask2 |= infomask2_flag;
        });
        self.set_prunable(xid);
        self.page.set_flag(PD_ALL_VISIBLE, false);
    }

    /// `PageSetPrunable`: the header remembers when pruning could first pay off.
    fn set_prunable(&mut self, xid: Xid) {
        let hint = self.page.prune_xid();
        self.page.set_prune_xid(if hint.is_normal() { hint.older(xid) } else { xid });
    }

    pub fn existing_tuple(&self, lp: OffsetNumber) -> Result<Tuple<'_>> {
        let (id, pointers) = (self.page.item_id(lp), self.page.max_offset());
        match (self.page.tuple(lp), id.state()) {
            (Some(tuple), _) => Ok(tuple),
            _ if !(1..=pointers).contains(&lp) => {
                let pointers = count(pointers.into(), "line pointer");
                refuse!("There is no line pointer {lp}: the page has {pointers}, counted from 1.")
            }
            (_, LpState::Redirect) => {
                refuse!("Line pointer {lp} has no tuple: it redirects to {}.", id.target())
            }
            (_, state) => refuse!("Line pointer {lp} has no tuple: it is {}.", state.name()),
        }
    }

    fn ensure_live(&self, lps: &[OffsetNumber]) -> Result<()> {
        self.ensure_sound()?;
        let visibility = Visibility::of(self, None);
        for &lp in lps {
            self.existing_tuple(lp)?;
            if visibility.fate(lp) != Some(Fate::Live) {
                refuse!("Tuple {lp} is already dead.");
            }
            if visibility.pending(lp).is_some() {
                refuse!("Tuple {lp} is being changed by a transaction that is still running.");
            }
        }
        Ok(())
    }

    fn ensure_room(&self, row: &Row) -> Result<()> {
        if usize::from(self.page.next_offset()) > MAX_TUPLES {
            refuse!("The page is full: all {MAX_TUPLES} line pointers are in use.");
        }
        if !self.has_room_for(row) {
            let needed = count(maxalign(row.size()), "byte");
            let free = count(self.page.heap_free_space(), "byte");
            refuse!(
                "The page is full: the new tuple needs {needed}, and there is room for {free}."
            );
        }
        Ok(())
    }
}
