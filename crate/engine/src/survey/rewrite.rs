//! The size of the table that VACUUM FULL writes (`raw_heap_insert` in `rewriteheap.c`).

use super::Pruned;
use crate::page::{BLCKSZ, ITEM_ID_SIZE, PAGE_HEADER_SIZE, maxalign};

/// Tuples keep their order, and one that does not fit ends its page for good.
#[derive(Clone, Copy)]
pub struct Rewrite {
    pub blocks: u64,
    /// What the fillfactor keeps free on each page.
    reserve: usize,
    /// The gap on the last page.
    room: usize,
}

impl Rewrite {
    /// `fillfactor` is a percentage.
    pub fn new(fillfactor: u32) -> Self {
        Self { blocks: 0, reserve: BLCKSZ * (100 - fillfactor as usize) / 100, room: 0 }
    }

    /// Adds the tuples that pruning leaves on a block.
    #[inline(never)]
    pub fn add(&mut self, pruned: &Pruned) {
        let Self { mut blocks, reserve, mut room } = *self;
        for id in &pruned.pointers {
            let is_tuple = usize::from(id.has_storage());
            let size = maxalign(id.length()) + is_tuple * ITEM_ID_SIZE;
            if size + is_tuple * reserve > room {
                (blocks, room) = (blocks + 1, BLCKSZ - PAGE_HEADER_SIZE);
            }
            room = room.saturating_sub(size);
        }
        *self = Self { blocks, reserve, room };
    }
}
