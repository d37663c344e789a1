//! The two visits that VACUUM pays to one page.

use crate::compact::{Algorithm, Event, Trace, Workspace, repair_fragmentation};
use crate::error::Result;
use crate::page::{ChainPruning, HeapPage, ItemId, LpState, OffsetNumber, Xid};

/// The record of one pass: enough to replay it from `before` to `after`.
#[derive(Clone, Debug)]
pub struct Pass {
    pub before: HeapPage,
    /// The chains that the first pass pruned.
    pub pruned: Vec<ChainPruning>,
    /// The dead pointers that the second pass made unused.
    pub freed: Vec<OffsetNumber>,
    /// The compaction, if there was one.
    pub events: Vec<Event>,
    pub after: HeapPage,
}

impl Pass {
    /// A pass that has done nothing.
    pub fn over(page: &HeapPage) -> Self {
        let (before, after) = (page.clone(), page.clone());
        Self { before, pruned: Vec::new(), freed: Vec::new(), events: Vec::new(), after }
    }

    pub fn trace(&self) -> Trace {
        Trace::new(&self.before.page, &self.events, &self.after.page)
    }

    fn compact(&mut self, algorithm: Algorithm) -> Result<()> {
        let HeapPage { page, version, .. } = &mut self.after;
        repair_fragmentation(page, algorithm, *version, &mut Workspace::default(), &mut self.events)
    }
}

/// Prunes the page, and compacts it if a pointer changed. Tuples that a snapshot with
/// `oldest_xmin` can see stay.
pub fn first_pass(page: &HeapPage, algorithm: Algorithm, oldest_xmin: Option<Xid>) -> Result<Pass> {
    page.ensure_sound()?;
    let mut pass = Pass::over(page);
    pass.pruned = pass.after.prune_chains(oldest_xmin);
    if !pass.pruned.is_empty() {
        pass.compact(algorithm)?;
    }
    Ok(pass)
}

/// Frees the dead pointers, now that no index leads to them.
pub fn second_pass(page: &HeapPage, algorithm: Algorithm) -> Result<Pass> {
    page.ensure_sound()?;
    let mut pass = Pass::over(page);
    pass.freed = page.page.pointers_in(LpState::Dead).collect();
    // VACUUM comes back only to the blocks that are in its dead-tuple store.
    if pass.freed.is_empty() {
        return Ok(pass);
    }
    for &lp in &pass.freed {
        pass.after.page.set_item_id(lp, ItemId::UNUSED);
    }
    if page.version.compacts_in_second_pass() {
        pass.compact(algorithm)?;
    } else {
        pass.after.page.truncate_line_pointers();
    }
    Ok(pass)
}
