//! The two visits that VACUUM pays to one page.

use super::all_visible::{mark_after_freeing, mark_after_pruning};
use super::freeze::{Freezing, freeze};
use crate::compact::{Algorithm, Event, Trace, Workspace, repair_fragmentation};
use crate::error::Result;
use crate::page::*;

/// The record of one pass: enough to replay it from `before` to `after`.
///
/// ```
/// use compactify::{compact::Algorithm, page::Version, sample::Preset, vacuum::first_pass};
///
/// let page = Preset::Churned.build(Version::DEFAULT);
/// let sort = first_pass(&page, Algorithm::Sort, None)?.trace();
/// let buffer = first_pass(&page, Algorithm::CopyBuffer, None)?.trace();
/// assert!(buffer.bytes_copied > sort.bytes_copied && buffer.comparisons == 0);
/// # Ok::<(), compactify::error::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pass {
    pub before: HeapPage,
    /// The chains that the first pass pruned.
    pub pruned: Vec<ChainPruning>,
    /// The dead pointers that the second pass made unused.
    pub freed: Vec<OffsetNumber>,
    /// The compaction, if there was one.
    pub events: Vec<Event>,
    /// What the first pass froze, after the compaction.
    pub frozen: Option<Freezing>,
    pub after: HeapPage,
}

impl Pass {
    /// A pass that has done nothing.
    pub fn over(page: &HeapPage) -> Self {
        let (before, after) = (page.clone(), page.clone());
        let (pruned, freed, events) = (Vec::new(), Vec::new(), Vec::new());
        Self { before, pruned, freed, events, frozen: None, after }
    }

    /// It means nothing unless the page [knows its layout](HeapPage::knows_layout).
    pub fn trace(&self) -> Trace {
        Trace::new(&self.before.page, &self.events, &self.after.page)
    }

    /// Where the layout is filling, the compaction shows nothing, and leaves no field of it known.
    fn without_filling(mut self) -> Self {
        let Self { before, after, .. } = &mut self;
        if before.knows_layout() {
            return self;
        }
        if after.page.upper() != before.page.upper() {
            let lost = ["upper", "lp_off"].into_iter().filter(|part| before.knows(part));
            after.unknown.extend(lost);
        }
        // A pointer that is not listed may be in use, and its tuple invisible.
        if let Some(last) = (1..=before.page.max_offset()).rfind(|&lp| !before.is_listed(lp)) {
            after.page.set_max_offset(last.max(after.page.max_offset()));
            after.page.set_flag(PD_ALL_VISIBLE, before.page.has_flag(PD_ALL_VISIBLE));
        }
        self.events.clear();
        self
    }

    pub fn sets_all_visible(&self) -> bool {
        self.after.page.has_flag(PD_ALL_VISIBLE) && !self.before.page.has_flag(PD_ALL_VISIBLE)
    }
}

/// [`first_pass_under`] the conditions of the page's server. Tuples that a snapshot with
/// `oldest_xmin` can see stay.
pub fn first_pass(page: &HeapPage, algorithm: Algorithm, oldest_xmin: Option<Xid>) -> Result<Pass> {
    let usual = page.server().conditions;
    let oldest_xmin = oldest_xmin.or(usual.oldest_xmin);
    first_pass_under(page, algorithm, &Conditions { oldest_xmin, ..usual })
}

/// Sets hints, prunes, compacts if a pointer changed, freezes, and marks the page all visible.
pub fn first_pass_under(
    page: &HeapPage,
    algorithm: Algorithm,
    conditions: &Conditions,
) -> Result<Pass> {
    page.ensure_sound()?;
    let mut pass = Pass::over(page);
    let compact = recording(algorithm, &mut pass.events);
    (pass.pruned, pass.frozen) = scan(&mut pass.after, conditions, compact)?;
    Ok(pass.without_filling())
}

/// Frees the dead pointers, now that no index leads to them.
pub fn second_pass(page: &HeapPage, algorithm: Algorithm) -> Result<Pass> {
    page.ensure_sound()?;
    let mut pass = Pass::over(page);
    pass.freed = free_dead(&mut pass.after, recording(algorithm, &mut pass.events))?;
    Ok(pass.without_filling())
}

/// `PageRepairFragmentation` alone, for a page that is pruned already.
pub fn compaction(page: &HeapPage, algorithm: Algorithm) -> Result<Pass> {
    page.ensure_sound()?;
    let mut pass = Pass::over(page);
    if !page.page.is_new() {
        recording(algorithm, &mut pass.events)(&mut pass.after)?;
    }
    Ok(pass.without_filling())
}

/// A plain first pass, in place, on a page that is known to be sound.
pub(super) fn prune(
    page: &mut HeapPage,
    oldest_xmin: Option<Xid>,
    compact: impl FnOnce(&mut HeapPage) -> Result<()>,
) -> Result<Vec<ChainPruning>> {
    Ok(scan(page, &Conditions { oldest_xmin, ..Conditions::default() }, compact)?.0)
}

/// `lazy_scan_prune`.
pub(crate) fn scan(
    page: &mut HeapPage,
    conditions: &Conditions,
    compact: impl FnOnce(&mut HeapPage) -> Result<()>,
) -> Result<(Vec<ChainPruning>, Option<Freezing>)> {
    page.pruned_at = conditions.oldest_xmin;
    if page.page.max_offset() == 0 {
        mark_after_pruning(page);
        return Ok((Vec::new(), None));
    }
    let header_hints = |page: &Page| (page.prune_xid(), page.has_flag(PD_PAGE_FULL));
    let hints_before = header_hints(&page.page);
    let frees_at_once = conditions.indexes == 0 && page.version.frees_when_pruning();
    let dead_root = if frees_at_once { ItemId::UNUSED } else { ItemId::DEAD };

    let hinted = page.set_hints();
    let pruned = page.prune_hinted(conditions.oldest_xmin, dead_root);
    if !pruned.is_empty() {
        compact(page)?;
    }
    // A session learns of a checkpoint from its own WAL records, so its foresight fails on the
    // first page of a VACUUM. Logging a tuple's hint needs no foresight.
    let is_unforeseen = page.version.foresees_page_images() && page.block == 0;
    let logs_header = conditions.logs_hints && header_hints(&page.page) != hints_before;
    let is_logged = conditions.logs_hints && !hinted.is_empty()
        || !is_unforeseen && (logs_header || !pruned.is_empty());
    let frozen = freeze(page, conditions, is_logged && conditions.after_checkpoint);
    mark_after_pruning(page);
    Ok((pruned, frozen))
}

/// The second pass, likewise.
pub(crate) fn free_dead(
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
    mark_after_freeing(page);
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
