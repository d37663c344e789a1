//! Index passes for tables too large to build. Only the stores run, on just as much of each page
//! as decides what they allocate.

use super::dead_items::{Capacity, DeadItems, skips_indexes};
use super::{KB, Settings, Table, Vacuum, VacuumResult};
use crate::error::{Result, refuse};
use crate::page::{BlockNumber, MAX_TUPLES, OffsetNumber, Version};
use crate::store::array::{HEADER_SIZE, MAX_TIDS, TID_SIZE};
use crate::store::radix::MAX_EMBEDDED;
use crate::store::reserve::reserve_tightly;
use std::ops::Range;

#[derive(Clone, Copy)]
struct DirtyPage {
    block: BlockNumber,
    dead: u16,
    highest: OffsetNumber,
}

/// The pages that have dead tuples.
pub struct Census {
    table: Table,
    dirty: Vec<DirtyPage>,
    pages_seen: BlockNumber,
    dead: u64,
}

/// What a scan of the heap asked of the store.
#[derive(Default)]
struct Passes {
    /// Index passes because the store was full, so not counting the one at the end.
    forced: u32,
    peak_bytes: u64,
    /// The most that the store took when VACUUM looked, which is before a block and not after it.
    peak_bytes_seen: u64,
    /// What all the stores took together.
    filled_bytes: u64,
    /// Whether TIDs were left for a pass at the end.
    left_over: bool,
}

/// The settings of `maintenance_work_mem` with which the store never fills before the heap scan
/// has found its last dead tuple.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OnePass {
    pub least: u64,
    /// Larger settings that are too little all the same. From each power of two on the allocator
    /// takes larger blocks, and the last of those can overshoot where a smaller one did not.
    pub except: Option<Range<u64>>,
}

impl Census {
    pub fn new(table: &Table) -> Self {
        Self { table: *table, dirty: Vec::new(), pages_seen: 0, dead: 0 }
    }

    /// Goes on over `pages` more pages, or to the end.
    pub fn take(&mut self, pages: BlockNumber) -> Result<()> {
        let end = self.table.pages().min(self.pages_seen.saturating_add(pages));
        for block in self.pages_seen..end {
            let dead = self.table.dead_on(block);
            if let Some(highest) = dead.highest() {
                reserve_tightly(&mut self.dirty, 1)?;
                self.dirty.push(DirtyPage { block, dead: dead.count() as u16, highest });
                self.dead += u64::from(dead.count());
            }
        }
        self.pages_seen = end;
        Ok(())
    }

    /// Without workers.
    pub fn vacuum(&self, settings: &Settings) -> Result<VacuumResult> {
        self.result_of(&Vacuum::new(self.table, *settings))
    }

    /// `vacuum` is one of this census's table.
    pub fn result_of(&self, vacuum: &Vacuum) -> Result<VacuumResult> {
        let settings = &vacuum.settings;
        settings.check()?;
        if settings.store.is_some() {
            refuse!("Another store can stand in only where real pages are built.");
        }
        let (mut result, mut passes) = (VacuumResult::default(), Passes::default());
        if settings.old_transaction {
            result.not_yet_removable = self.dead;
        } else {
            (result.removed, result.dead_pages) = (self.dead, self.dirty.len() as u32);
        }
        if result.removed > 0 && settings.indexes > 0 {
            passes = self.scan(vacuum, Capacity::new(settings, self.table.pages()))?;
            result.peak_store_bytes = passes.peak_bytes;
            result.indexes_skipped = passes.forced == 0
                && skips_indexes(
                    settings,
                    self.table.pages(),
                    result.dead_pages,
                    passes.peak_bytes,
                );
            result.index_scans =
                passes.forced + u32::from(passes.left_over && !result.indexes_skipped);
        }
        Ok(result.reported(vacuum, passes.filled_bytes))
    }

    /// The least `maintenance_work_mem` for one index pass without workers, or `None` if the
    /// array's 1 GB is too little.
    pub fn memory_for_one_pass(&self, version: Version) -> Result<Option<u64>> {
        let settings = Settings::new(version, Settings::least_memory(version));
        Ok(self.one_pass(&Vacuum::new(self.table, settings))?.map(|one_pass| one_pass.least))
    }

    /// For the version and the workers of `vacuum`, whatever memory it has.
    pub fn one_pass(&self, vacuum: &Vacuum) -> Result<Option<OnePass>> {
        let version = vacuum.settings.version;
        let floor = Settings::least_memory(version);
        let setting_for = |bytes: u64| bytes.next_multiple_of(KB).max(floor);
        if !version.has_tid_store() {
            let before_last = self.dead - self.dirty.last().map_or(0, |page| page.dead.into());
            let slots = before_last + MAX_TUPLES as u64;
            let least = setting_for(HEADER_SIZE as u64 + slots * TID_SIZE as u64);
            return Ok((slots <= MAX_TIDS as u64).then_some(OnePass { least, except: None }));
        }
        // The allocator does the same for all budgets from one power of two to the next.
        let need_from = |power: u64| {
            let mut vacuum = *vacuum;
            (vacuum.settings.memory, vacuum.settings.store) = (power, None);
            Ok(setting_for(self.scan(&vacuum, Capacity::Bytes(u64::MAX))?.peak_bytes_seen))
        };
        // Larger blocks can waste less than the smallest, but they never halve the need.
        let mut power = floor.max(1 << (need_from(floor)? / 2).ilog2());
        let mut need = need_from(power)?;
        while need >= 2 * power {
            power *= 2;
            need = need_from(power)?;
        }
        let above = 2 * power..need_from(2 * power)?;
        Ok(Some(OnePass { least: need.max(power), except: (!above.is_empty()).then_some(above) }))
    }

    fn scan(&self, vacuum: &Vacuum, capacity: Capacity) -> Result<Passes> {
        let (mut passes, version) = (Passes::default(), vacuum.settings.version);
        // The array takes six bytes for each TID whatever they are, so counting them will do.
        let mut tree = version.has_tid_store().then(|| DeadItems::new(vacuum));
        let (mut tids, mut bytes) = (0, 0);
        for &DirtyPage { block, dead, highest } in &self.dirty {
            passes.peak_bytes_seen = passes.peak_bytes_seen.max(bytes);
            if capacity.is_reached(tids, bytes) {
                (passes.forced, tids) = (passes.forced + 1, 0);
                passes.filled_bytes += bytes;
                tree = tree.map(|_| DeadItems::new(vacuum));
            }
            tids += u64::from(dead);
            bytes = match &mut tree {
                Some(tree) => {
                    // Up to three offsets take no room, and a bitmap ends at the highest.
                    let offsets = &[1, 2, 3, highest][..usize::from(dead).min(MAX_EMBEDDED + 1)];
                    tree.count_block(block, offsets)?;
                    tree.bytes()
                }
                None => tids * TID_SIZE as u64,
            };
            passes.peak_bytes = passes.peak_bytes.max(bytes);
        }
        // Clean pages after the last dirty one give VACUUM the chance to find the store full.
        let more_pages = self.dirty.last().is_some_and(|page| page.block + 1 < self.table.pages());
        let full = (more_pages || version.streams_heap_reads()) && capacity.is_reached(tids, bytes);
        passes.forced += u32::from(full);
        Ok(Passes { filled_bytes: passes.filled_bytes + bytes, left_over: !full, ..passes })
    }
}
