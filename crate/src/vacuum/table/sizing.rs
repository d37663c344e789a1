//! Index passes for tables too large to build. Only the stores run, on just as much of each page
//! as decides what they allocate.

use super::dead_items::{Capacity, new_store, skips_indexes};
use super::settings::KB;
use super::{Settings, Table, VacuumResult};
use crate::error::{Result, refuse};
use crate::page::{BlockNumber, MAX_TUPLES, OffsetNumber, Version};
use crate::store::array::{HEADER_SIZE, MAX_TIDS, TID_SIZE};
use crate::store::reserve::reserve_tightly;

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

    pub fn vacuum(&self, settings: &Settings) -> Result<VacuumResult> {
        settings.check()?;
        if settings.store.is_some() {
            refuse!("Another store can stand in only where real pages are built.");
        }
        let mut result = VacuumResult::default();
        if settings.old_transaction {
            result.not_yet_removable = self.dead;
        } else {
            (result.removed, result.dead_pages) = (self.dead, self.dirty.len() as u32);
        }
        if result.removed > 0 && settings.indexes > 0 {
            let (passes, left_over) =
                self.scan(settings, Capacity::new(settings, self.table.pages()))?;
            result.peak_store_bytes = passes.peak_bytes;
            result.indexes_skipped = passes.forced == 0
                && skips_indexes(
                    settings,
                    self.table.pages(),
                    result.dead_pages,
                    passes.peak_bytes,
                );
            result.index_scans = passes.forced + u32::from(left_over && !result.indexes_skipped);
        }
        Ok(result.completed(&self.table, settings))
    }

    /// The least `maintenance_work_mem` with which the store never fills before the heap scan has
    /// found its last dead tuple, or `None` if the array's 1 GB is too little.
    pub fn memory_for_one_pass(&self, version: Version) -> Result<Option<u64>> {
        let setting_for =
            |bytes: u64| bytes.next_multiple_of(KB).max(Settings::least_memory(version));
        let before_last = self.dead - self.dirty.last().map_or(0, |page| page.dead.into());
        if !version.has_tid_store() {
            let slots = before_last + MAX_TUPLES as u64;
            return Ok((slots <= MAX_TIDS as u64)
                .then(|| setting_for(HEADER_SIZE as u64 + slots * TID_SIZE as u64)));
        }
        // A smaller budget makes the allocator take smaller blocks, so the need moves with it.
        let need = |memory| {
            Ok(setting_for(
                self.scan(&Settings::new(version, memory), Capacity::Bytes(u64::MAX))?
                    .0
                    .peak_bytes_seen,
            ))
        };
        let mut enough = u64::MAX;
        let mut candidate = need(1 << 40)?;
        while candidate < enough {
            let needed = need(candidate)?;
            if needed <= candidate {
                enough = candidate;
            }
            candidate = needed;
        }
        Ok(Some(enough))
    }

    /// Also tells whether TIDs were left for a pass at the end.
    fn scan(&self, settings: &Settings, capacity: Capacity) -> Result<(Passes, bool)> {
        let mut passes = Passes::default();
        // The array takes six bytes for each TID whatever they are, so counting them will do.
        let mut radix = settings.version.has_tid_store().then(|| new_store(settings));
        let (mut tids, mut bytes) = (0, 0);
        for &DirtyPage { block, dead, highest } in &self.dirty {
            passes.peak_bytes_seen = passes.peak_bytes_seen.max(bytes);
            if capacity.is_reached(tids, bytes) {
                (passes.forced, tids) = (passes.forced + 1, 0);
                radix = radix.map(|_| new_store(settings));
            }
            tids += u64::from(dead);
            bytes = match &mut radix {
                Some(store) => {
                    // Up to three offsets take no room, and a bitmap ends at the highest.
                    store.add_block(block, &[1, 2, 3, highest][..usize::from(dead).min(4)])?;
                    store.memory_bytes()
                }
                None => tids * TID_SIZE as u64,
            };
            passes.peak_bytes = passes.peak_bytes.max(bytes);
        }
        // Clean pages after the last dirty one give VACUUM the chance to find the store full.
        let more_pages = self.dirty.last().is_some_and(|page| page.block + 1 < self.table.pages());
        let full = more_pages && capacity.is_reached(tids, bytes);
        passes.forced += u32::from(full);
        Ok((passes, !full))
    }
}
