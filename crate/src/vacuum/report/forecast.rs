//! What VACUUM and VACUUM FULL do to the blocks so far, under one assumption about the doubts.

use crate::page::{BlockNumber, MAX_TUPLES, OffsetNumber, Version};
use crate::store::DEFAULT_BUDGET;
use crate::store::array::{HEADER_SIZE, TID_SIZE};
use crate::store::radix::Footprint;
use crate::vacuum::table::dead_items::skips_indexes;
use crate::vacuum::table::{KB, Settings};
use compactify_engine::survey::{Block, Pruned, Rewrite};

/// `REL_TRUNCATE_MINIMUM` and `REL_TRUNCATE_FRACTION`.
const TRUNCATE_MINIMUM: u32 = 1000;
const TRUNCATE_FRACTION: u32 = 16;
/// `SKIP_PAGES_THRESHOLD`: a shorter run of all-visible blocks is read all the same.
const SKIP_PAGES_THRESHOLD: u32 = 32;

/// The first blocks of the table, and their free bytes after each of VACUUM's passes.
#[derive(Clone, Copy, Default)]
struct Front {
    blocks: u32,
    free: [u64; 2],
}

#[derive(Clone)]
pub struct Forecast {
    pub live: u64,
    pub dead: u64,
    pub not_yet_removable: u64,
    pub dead_tids: u64,
    pub bytes_freed: u64,
    pub rewrite: Rewrite,
    whole: Front,
    /// Up to the last block with a pointer in use, after each pass.
    in_use: [Front; 2],
    /// `nonempty_pages`: the same as far as the heap scan can tell, which skips blocks.
    seen_in_use: u32,
    all_visible_run: u32,
    dead_pages: u32,
    /// The store lacks the latest block with dead TIDs: it may overflow with that one, and the
    /// indexes still get just one pass.
    store: Footprint,
    latest: Option<(BlockNumber, usize, OffsetNumber)>,
}

/// What a plain VACUUM leaves.
pub struct Vacuumed {
    pub blocks: u32,
    pub free_bytes: u64,
    /// The empty blocks at the end that stay.
    pub empty_tail: u32,
    pub skips_indexes: bool,
}

impl Forecast {
    pub fn new(version: Version, fillfactor: u32) -> Self {
        Self {
            live: 0,
            dead: 0,
            not_yet_removable: 0,
            dead_tids: 0,
            bytes_freed: 0,
            rewrite: Rewrite::new(fillfactor),
            whole: Front::default(),
            in_use: [Front::default(); 2],
            seen_in_use: 0,
            all_visible_run: 0,
            dead_pages: 0,
            store: Footprint::new(version),
            latest: None,
        }
    }

    /// A block that is not `readable` comes as an empty one, but is taken to be in use.
    pub fn add(&mut self, number: BlockNumber, block: &Block, pruned: &Pruned, readable: bool) {
        self.live += pruned.live as u64;
        self.dead += pruned.dead as u64;
        self.not_yet_removable += pruned.not_yet_removable as u64;
        self.dead_tids += pruned.dead_tids as u64;
        self.bytes_freed += pruned.bytes_freed as u64;
        self.rewrite.add(pruned);

        if pruned.dead_tids > 0 {
            self.dead_pages += 1;
            let latest = (number, pruned.dead_tids, pruned.last_dead as OffsetNumber);
            if let Some((number, dead, highest)) = self.latest.replace(latest) {
                self.store.add_block(number, dead, highest);
            }
        }

        // The flag on the page stands for its bit in the visibility map.
        if !block.is_all_visible {
            self.seen_in_use = self.last_seen_in_use();
        }
        self.all_visible_run = if block.is_all_visible { self.all_visible_run + 1 } else { 0 };
        self.whole.blocks += 1;
        if readable {
            let free = (block.free_bytes + pruned.bytes_freed) as u64;
            self.whole.free[0] += free;
            self.whole.free[1] += free + pruned.bytes_freed_later as u64;
        }
        if pruned.last_used > 0 || !readable {
            self.in_use = [self.whole; 2];
            if !block.is_all_visible {
                self.seen_in_use = self.whole.blocks;
            }
        } else if pruned.dead_tids > 0 {
            self.in_use[0] = self.whole;
        }
    }

    /// `seen_in_use`, once the run of all-visible blocks has ended.
    fn last_seen_in_use(&self) -> u32 {
        let (in_use, run) = (self.in_use[1].blocks, self.all_visible_run);
        let is_read = run < SKIP_PAGES_THRESHOLD && in_use > self.whole.blocks - run;
        if is_read { in_use } else { self.seen_in_use }
    }

    /// `should_attempt_truncation` and `lazy_truncate_heap`.
    pub fn vacuum(&self, version: Version, indexes: u32) -> Vacuumed {
        let (blocks, settings) = (self.whole.blocks, Settings::new(version, DEFAULT_BUDGET));
        let settings = Settings { may_skip_indexes: indexes > 0, ..settings };
        let store_bytes = self.store_bytes(version, DEFAULT_BUDGET);
        let skips_indexes =
            self.dead_pages > 0 && skips_indexes(&settings, blocks, self.dead_pages, store_bytes);
        // Without a pass over the indexes there is no second one over the heap.
        let pass = usize::from(!skips_indexes);
        let freeable = blocks - self.last_seen_in_use();
        let truncates = freeable >= TRUNCATE_MINIMUM.min(blocks / TRUNCATE_FRACTION);
        let left = if truncates { self.in_use[pass] } else { self.whole };
        let empty_tail = left.blocks - self.in_use[1].blocks;
        Vacuumed { blocks: left.blocks, free_bytes: left.free[pass], empty_tail, skips_indexes }
    }

    /// The least `maintenance_work_mem` from `floor` on. An array cannot use more than 1 GB of it.
    pub fn memory_for_one_pass(&self, version: Version, floor: u64) -> u64 {
        // The allocator does the same for all budgets from one power of two to the next.
        let mut least = floor.max(Settings::least_memory(version));
        loop {
            let need = self.store_bytes(version, least).next_multiple_of(KB);
            let next_power = 2 << least.ilog2();
            if need < next_power {
                return need.max(least);
            }
            least = next_power;
        }
    }

    /// What the store needs by the time that VACUUM comes to the last block with dead TIDs.
    fn store_bytes(&self, version: Version, budget: u64) -> u64 {
        if version.has_tid_store() {
            return self.store.memory_bytes(budget);
        }
        let before_last = self.dead_tids - self.latest.map_or(0, |(_, dead, _)| dead as u64);
        HEADER_SIZE as u64 + (before_last + MAX_TUPLES as u64) * TID_SIZE as u64
    }
}
