//! `bump.c`: chunks with no header, cut from blocks that double, and never freed.

use super::{INIT_BLOCK_SIZE, MAX_BLOCK_SIZE, maxalign};

/// `sizeof(BumpContext)`, which lives in the first block.
const CONTEXT_SIZE: u64 = 112;
const BLOCK_HEADER: u64 = 32;
const BLOCKS_IN_A_BUDGET: u64 = 16;

#[derive(Clone)]
pub struct Bump {
    allocated: u64,
    /// What is left of the newest block.
    room: u64,
    next_block_size: u64,
    max_block_size: u64,
}

impl Bump {
    /// As in `TidStoreCreateLocal`: a block is at most a sixteenth of the budget, so that the
    /// last one does not overshoot it by much.
    pub fn within(budget: u64) -> Self {
        Self {
            allocated: INIT_BLOCK_SIZE,
            room: INIT_BLOCK_SIZE - CONTEXT_SIZE - BLOCK_HEADER,
            next_block_size: INIT_BLOCK_SIZE,
            max_block_size: 1
                << (budget / BLOCKS_IN_A_BUDGET).clamp(INIT_BLOCK_SIZE, MAX_BLOCK_SIZE).ilog2(),
        }
    }

    /// From this budget on, `bytes` still fit when the newest block is all but empty.
    pub fn budget_for(bytes: u64) -> u64 {
        bytes + bytes.div_ceil(BLOCKS_IN_A_BUDGET - 1).clamp(INIT_BLOCK_SIZE, MAX_BLOCK_SIZE)
    }

    /// For requests of up to 512 bytes, which never get a block to themselves.
    #[inline]
    pub fn alloc(&mut self, size: u64) {
        if self.room < maxalign(size) {
            self.allocated += self.next_block_size;
            self.room = self.next_block_size - BLOCK_HEADER;
            self.next_block_size = self.max_block_size.min(self.next_block_size * 2);
        }
        self.room -= maxalign(size);
    }

    pub fn allocated(&self) -> u64 {
        self.allocated
    }
}
