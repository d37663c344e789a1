//! Which settings give one index pass, and which one the server had.
//!
//! A log gives counts. They fix what the array of 13 to 16 takes, but the radix tree of later
//! versions also depends on where the dead rows lie, so the answer is a range.

use super::{LARGEST_COUNT, LogEntry, LogKind};
use crate::page::{BlockNumber, MAX_TUPLES};
use crate::store::array::{HEADER_SIZE, MAX_TIDS, TID_SIZE};
use crate::store::radix::Outline;
use crate::vacuum::table::{KB, MB};
use serde::Serialize;

/// The last version with an array.
pub const LAST_ARRAY: u32 = 16;
pub const LARGEST_ARRAY: u64 = 1024 * MB;
const SMALLEST_ARRAY: u64 = MB;
const SMALLEST_TREE: u64 = 64 * KB;
const PAGE: u64 = MAX_TUPLES as u64;
/// An array is full when it may lack room for a page's TIDs, so up to this many slots stay empty.
const SPARE: u64 = PAGE - 1;
/// What a tree's last block can add to a full one, and what two trees can grow by as one.
const SEAM: u64 = 16 * KB;
/// The blocks under one node, which the part of a table that is still to come may share.
const NODE: u64 = 256;

/// In bytes. No setting under `least` is enough, and every setting from `most` on is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct MemoryRange {
    pub least: u64,
    /// Null if no setting is sure to be enough.
    pub most: Option<u64>,
}

impl MemoryRange {
    fn or(self, other: Self) -> Self {
        let most = self.most.zip(other.most).map(|(a, b)| a.max(b));
        Self { least: self.least.min(other.least), most }
    }
}

/// Fills in what follows from the counts.
pub fn deduce(entry: &mut LogEntry) {
    if entry.kind != LogKind::Progress
        && entry.array_was().is_some_and(|(_, most)| most < SMALLEST_ARRAY)
    {
        // Even the smallest array would have needed fewer passes.
        entry.narrow(LAST_ARRAY + 1, u32::MAX);
    }
    if let Some(slots) = entry.max_dead_tuples {
        // An array has no more slots than the table could fill.
        let is_capped = slots <= PAGE || entry.pages.is_some_and(|pages| slots == pages * PAGE);
        let nearest = (array_bytes(slots) + KB / 2) / KB * KB;
        entry.maintenance_work_mem = (!is_capped).then_some(nearest);
    }
    if let Some(tids) = entry.clues.full_array {
        let whole = setting_for(tids + SPARE) / MB * MB;
        entry.maintenance_work_mem = (whole >= array_bytes(tids)).then_some(whole);
    }
    if entry.needs_store() {
        entry.memory_for_one_pass = match (entry.may_have_array(), entry.may_have_tree()) {
            (true, false) => entry.for_array(),
            (false, _) => Some(entry.for_tree(entry.parallel)),
            (true, true) => {
                let hopeless = MemoryRange { least: u64::MAX, most: None };
                Some(entry.for_array().unwrap_or(hopeless).or(entry.for_tree(entry.parallel)))
            }
        };
    }
}

fn array_bytes(slots: u64) -> u64 {
    HEADER_SIZE as u64 + slots * TID_SIZE as u64
}

fn setting_for(slots: u64) -> u64 {
    array_bytes(slots).next_multiple_of(KB)
}

/// The setting with which an array is sure to take so many TIDs, if there is one.
pub fn array_for(tids: u64) -> Option<u64> {
    (tids + SPARE <= MAX_TIDS as u64).then(|| setting_for(tids + SPARE).max(SMALLEST_ARRAY))
}

fn product(a: u64, b: u64) -> u64 {
    a.saturating_mul(b).min(LARGEST_COUNT)
}

impl LogEntry {
    pub(super) fn may_have_array(&self) -> bool {
        self.versions.0 <= LAST_ARRAY
    }

    pub(super) fn may_have_tree(&self) -> bool {
        self.versions.1 > LAST_ARRAY
    }

    pub(super) fn needs_store(&self) -> bool {
        match self.kind {
            _ if self.pages == Some(0) => false,
            LogKind::Full => false,
            LogKind::Statistics => self.dead_tuples > Some(0),
            // Without an index, the array is made for one page.
            LogKind::Progress => self.max_dead_tuples != Some(PAGE),
            _ => (self.index_scans != Some(0) || self.clues.bypassed) && self.dead_items != Some(0),
        }
    }

    /// The least and the most setting with which an array takes these TIDs in these passes.
    pub(super) fn array_was(&self) -> Option<(u64, u64)> {
        let scans = self.index_scans.filter(|&scans| scans > 1 && !self.clues.failsafe)?;
        let tids = self.dead_items?;
        let (least, most) = match self.clues.full_array {
            Some(full) => (full, full),
            None => (tids / scans, tids / (scans - 1)),
        };
        Some((setting_for(least).max(SMALLEST_ARRAY), setting_for(most + SPARE)))
    }

    /// In the progress view: the stores that were surely emptied before the one that the row
    /// describes. After a pass, the row goes on describing the old store until a TID is added.
    fn earlier_stores(&self) -> u64 {
        let is_full = match self.max_dead_tuples {
            Some(slots) => self.dead_tuples.is_none_or(|tids| tids + SPARE >= slots),
            None => self.clues.store_bytes > self.maintenance_work_mem,
        };
        let phase = self.clues.phase.as_str();
        let is_new = phase == "vacuuming indexes" || phase == "scanning heap" && !is_full;
        self.index_scans.unwrap_or(0).saturating_sub(u64::from(!is_new))
    }

    fn pages_to_come(&self) -> Option<u64> {
        Some(self.pages?.saturating_sub(self.scanned_pages?))
    }

    /// The least and the most dead TIDs that this VACUUM can have had in all.
    fn tids(&self) -> (u64, u64) {
        let ceiling = self.pages.map_or(LARGEST_COUNT, |pages| product(pages, PAGE));
        let (least, most) = match (self.kind, self.dead_items) {
            // Rows that HOT updates left need no place in the store.
            (LogKind::Statistics, _) => (0, self.dead_tuples),
            (LogKind::Progress, _) => {
                let (earlier, slots) = (self.earlier_stores(), self.max_dead_tuples);
                let most = || {
                    let so_far = product(self.index_scans?, slots?) + self.dead_tuples?;
                    Some(so_far + product(self.pages_to_come()?, PAGE))
                };
                let emptied = product(earlier, slots.unwrap_or(0).saturating_sub(SPARE));
                (emptied + self.dead_tuples.unwrap_or(0), most())
            }
            (_, Some(tids)) => (tids, (!self.clues.is_cut).then_some(tids)),
            (_, None) => (0, None),
        };
        (least, most.unwrap_or(ceiling).min(ceiling).max(least))
    }

    /// The least setting that is not known to have taken several passes.
    fn least_above(&self, smallest: u64) -> u64 {
        let failed = self.maintenance_work_mem.filter(|_| self.index_scans > Some(1));
        failed.map_or(smallest, |setting| setting + KB)
    }

    /// On 13 to 16. `None` if the largest array is too small.
    pub(super) fn for_array(&self) -> Option<MemoryRange> {
        let (fewest, most) = self.tids();
        let forced = self.index_scans.unwrap_or(0).saturating_sub(1);
        let by_passes = product(forced, SMALLEST_ARRAY - array_bytes(SPARE + 1)) / TID_SIZE as u64;
        let fewest = if self.dead_items.is_some() { fewest } else { fewest.max(by_passes) };
        let least = setting_for(fewest).max(self.least_above(SMALLEST_ARRAY));
        let most = array_for(most).map(|most| most.max(least));
        (fewest <= MAX_TIDS as u64).then_some(MemoryRange { least, most })
    }

    /// From 17. If it is not known whether there are workers, the range covers both cases.
    pub(super) fn for_tree(&self, parallel: Option<bool>) -> MemoryRange {
        let Some(is_shared) = parallel else {
            return self.for_tree(Some(false)).or(self.for_tree(Some(true)));
        };
        let blocks = self.pages.unwrap_or(u64::MAX).min(BlockNumber::MAX.into());
        let tids = self.tids();
        let dirty = self.dead_pages.map_or((0, blocks.min(tids.1)), |dirty| (dirty, dirty));
        let all = Outline { blocks, dirty, tids, besides: 0 };
        // What the last dirty page adds is too late to cause another pass.
        let but_last = Outline {
            dirty: (dirty.0.saturating_sub(1), dirty.1),
            tids: (tids.0.saturating_sub(PAGE), tids.1),
            ..all
        };
        let least = but_last.least_budget(is_shared).max(self.least_above(SMALLEST_TREE));
        let most = all.safe_budget(is_shared);
        let most = self.rest_of_scan().map_or(most, |rest| rest.safe_budget(is_shared).min(most));
        let is_bounded = self.pages.is_some() || tids.1 < LARGEST_COUNT;
        MemoryRange {
            least: least.next_multiple_of(KB),
            most: is_bounded.then(|| most.max(least).next_multiple_of(KB)),
        }
    }

    /// The progress view tells what the pages so far have taken, and nothing of the others.
    fn rest_of_scan(&self) -> Option<Outline> {
        let emptied = product(self.index_scans?, self.maintenance_work_mem? + SEAM);
        let besides = emptied + self.clues.store_bytes?;
        let blocks = self.pages_to_come()?.min(BlockNumber::MAX.into()) + 2 * NODE;
        Some(Outline { blocks, dirty: (0, blocks), tids: (0, blocks * PAGE), besides })
    }

    /// For a row of the progress view: the dead TIDs and the bytes that the whole table will come
    /// to, if the rest of it is like the part that has been scanned.
    pub fn projection(&self) -> Option<(u64, u64)> {
        let (pages, scanned) = (self.pages?, self.scanned_pages.filter(|&pages| pages > 0)?);
        let (tids, earlier) = (self.dead_tuples?, self.earlier_stores());
        let (full, now) = match self.max_dead_tuples {
            Some(slots) => (array_bytes(slots), tids * TID_SIZE as u64),
            None => (self.maintenance_work_mem?, self.clues.store_bytes?),
        };
        let bytes = (product(earlier, full) + now) as f64 * pages as f64 / scanned as f64;
        let for_a_tid = if tids > 0 { now as f64 / tids as f64 } else { TID_SIZE as f64 };
        Some((((bytes / for_a_tid) as u64).min(LARGEST_COUNT), (bytes as u64).min(LARGEST_COUNT)))
    }
}
