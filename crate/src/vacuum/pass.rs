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
}

/// Prunes the page, and compacts it if a pointer changed. Tuples that a snapshot with
/// `oldest_xmin` can see stay.
pub fn first_pass(page: &HeapPage, algorithm: Algorithm, oldest_xmin: Option<Xid>) -> Result<Pass> {
    page.ensure_sound()?;
    let mut pass = Pass::over(page);
    pass.pruned = prune(&mut pass.after, oldest_xmin, recording(algorithm, &mut pass.events))?;
    Ok(pass)
}

/// Frees the dead pointers, now that no index leads to them.
pub fn second_pass(page: &HeapPage, algorithm: Algorithm) -> Result<Pass> {
    page.ensure_sound()?;
    let mut pass = Pass::over(page);
    pass.freed = free_dead(&mut pass.after, recording(algorithm, &mut pass.events))?;
    Ok(pass)
}

/// The first pass itself, in place, on a page that is known to be sound.
pub(super) fn prune(
    page: &mut HeapPage,
    oldest_xmin: Option<Xid>,
    compact: impl FnOnce(&mut HeapPage) -> Result<()>,
) -> Result<Vec<ChainPruning>> {
    let pruned = page.prune_chains(oldest_xmin);
    if !pruned.is_empty() {
        compact(page)?;
    }
    Ok(pruned)
}

/// The second pass, likewise.
pub(super) fn free_dead(
    page: &mut HeapPage,
    compact: impl FnOnce(&mut HeapPage) -> Result<()>,
) -> Result<Vec<OffsetNumber>> {
    let freed: Vec<_> = page.page.pointers_in(LpState::Dead).collect();
    // VACUUM comes back only to the blocks that are in its dead-tuple store.
    if freed.is_empty() {
        return Ok(freed);
    }
    for &lp in &freed {
        page.page.set_item_id(lp, ItemId::UNUSED);
    }
    if page.version.compacts_in_second_pass() {
        compact(page)?;
    } else {
        page.page.truncate_line_pointers();
    }
    Ok(freed)
}

fn recording(
    algorithm: Algorithm,
    events: &mut Vec<Event>,
) -> impl FnOnce(&mut HeapPage) -> Result<()> {
    move |HeapPage { page, version, .. }| {
        repair_fragmentation(page, algorithm, *version, &mut Workspace::default(), events)
    }
}
