//! `slab.c`: chunks of one size, in blocks of one size.

use super::{CHUNK_HEADER, KB, maxalign};

const BLOCK_HEADER: u64 = 48;

pub struct Slab {
    pub block_size: u64,
    pub chunk_size: u64,
}

impl Slab {
    pub const DEFAULT_BLOCK_SIZE: u64 = 8 * KB;

    /// The bytes allocated once `peak` chunks have been in use together. A slab takes a block
    /// only when all are full, and returns one only when more than ten are empty, which a tree
    /// that never loses a key cannot bring about.
    pub fn allocated(&self, peak: usize) -> u64 {
        (peak as u64).div_ceil(self.chunks_in_a_block()) * self.block_size
    }

    pub fn chunks_in_a_block(&self) -> u64 {
        (self.block_size - BLOCK_HEADER) / (CHUNK_HEADER + maxalign(self.chunk_size))
    }
}
