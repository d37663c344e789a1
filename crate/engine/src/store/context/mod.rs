//! The books that PostgreSQL's memory contexts keep, on a 64-bit server of version 16 or later.
//!
//! A store reports what its contexts have taken from `malloc`, not what it uses. These models
//! hand out no memory: they follow the requests, and count the blocks.

mod alloc_set;
mod bump;
mod dsa;
mod slab;

pub use alloc_set::AllocSet;
pub use bump::Bump;
pub use dsa::Dsa;
pub use slab::Slab;

pub const KB: u64 = 1024;
pub const MB: u64 = 1024 * KB;
pub const GB: u64 = 1024 * MB;
const MAXIMUM_ALIGNOF: u64 = 8;
/// `sizeof(MemoryChunk)`.
const CHUNK_HEADER: u64 = 8;
/// `ALLOCSET_DEFAULT_INITSIZE`.
const INIT_BLOCK_SIZE: u64 = 8 * KB;
/// `ALLOCSET_DEFAULT_MAXSIZE`.
const MAX_BLOCK_SIZE: u64 = 8 * MB;

fn maxalign(size: u64) -> u64 {
    size.next_multiple_of(MAXIMUM_ALIGNOF)
}
