//! `aset.c`, with the default sizes: small requests are rounded up to a power of two and cut
//! from blocks that double; a large one gets a block to itself.

use super::{CHUNK_HEADER, INIT_BLOCK_SIZE, KB, MAX_BLOCK_SIZE, maxalign};

/// `sizeof(AllocSetContext)`, which lives in the first block.
const CONTEXT_SIZE: u64 = 200;
const BLOCK_HEADER: u64 = 40;
const SMALLEST_CHUNK: u64 = 8;
/// `ALLOC_CHUNK_LIMIT`.
const LARGEST_CHUNK: u64 = 8 * KB;

pub struct AllocSet {
    allocated: u64,
    /// What is left of the newest block.
    room: u64,
    next_block_size: u64,
    /// The number of free chunks of each size, by its logarithm.
    free: [u32; LARGEST_CHUNK.ilog2() as usize + 1],
}

impl Default for AllocSet {
    fn default() -> Self {
        Self {
            allocated: INIT_BLOCK_SIZE,
            room: INIT_BLOCK_SIZE - CONTEXT_SIZE - BLOCK_HEADER,
            next_block_size: INIT_BLOCK_SIZE,
            free: Default::default(),
        }
    }
}

impl AllocSet {
    /// `GetMemoryChunkSpace` of a request that is not large.
    pub const fn chunk_space(size: u64) -> u64 {
        chunk_size(size) + CHUNK_HEADER
    }

    pub fn alloc(&mut self, size: u64) {
        if size > LARGEST_CHUNK {
            self.allocated += own_block_size(size);
        } else if *self.free_chunks(size) > 0 {
            *self.free_chunks(size) -= 1;
        } else {
            let space = Self::chunk_space(size);
            if self.room < space {
                self.start_block(space);
            }
            self.room -= space;
        }
    }

    /// Only a large chunk's memory goes back to the system.
    pub fn free(&mut self, size: u64) {
        if size > LARGEST_CHUNK {
            self.allocated -= own_block_size(size);
        } else {
            *self.free_chunks(size) += 1;
        }
    }

    pub fn allocated(&self) -> u64 {
        self.allocated
    }

    fn start_block(&mut self, space: u64) {
        // The rest of the old block is cut into free chunks.
        while self.room >= SMALLEST_CHUNK + CHUNK_HEADER {
            let size = 1 << (self.room - CHUNK_HEADER).ilog2();
            *self.free_chunks(size) += 1;
            self.room -= size + CHUNK_HEADER;
        }
        let size = self.next_block_size.max((space + BLOCK_HEADER).next_power_of_two());
        self.next_block_size = MAX_BLOCK_SIZE.min(self.next_block_size * 2);
        self.allocated += size;
        self.room = size - BLOCK_HEADER;
    }

    fn free_chunks(&mut self, size: u64) -> &mut u32 {
        &mut self.free[chunk_size(size).ilog2() as usize]
    }
}

const fn chunk_size(size: u64) -> u64 {
    if size < SMALLEST_CHUNK { SMALLEST_CHUNK } else { size.next_power_of_two() }
}

fn own_block_size(size: u64) -> u64 {
    BLOCK_HEADER + CHUNK_HEADER + maxalign(size)
}
