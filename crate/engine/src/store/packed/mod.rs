//! Our own store, made to need one cache miss for a lookup, and few bytes to miss in.
//!
//! The table is cut into chunks of 256 blocks. A directory, small enough to stay in the cache,
//! has an eight-byte header for each. The chunks lie end to end in one array of bytes, each in
//! the encoding that suits it.

mod bits;
mod chunk;
mod container;
mod directory;
mod group;
mod open;
mod steps;

pub use chunk::{CHUNK_BLOCKS, Chunk, Encoding, Header};
pub use container::{Container, Extent};

use super::bitmap::PageBitmap;
use super::reserve::{position, reserve_tightly};
use super::{LookupStep, Store, batch};
use crate::error::Result;
use crate::observer::Observer;
use crate::page::{BlockNumber, OffsetNumber, Tid};
use container::OVERRUN;
use directory::Directory;
use open::{CONTAINERS_AT, OpenChunk};

const SLOT_BITS: u32 = CHUNK_BLOCKS.ilog2();
/// Room for one more container, and for reads that run past it.
const HEADROOM: usize = size_of::<PageBitmap>() + OVERRUN;

pub struct Packed {
    directory: Directory,
    /// The chunks, then zeroes.
    bytes: Vec<u8>,
    open: Option<OpenChunk>,
}

/// A block's chunk, and its slot there.
#[inline(always)]
pub fn split(block: BlockNumber) -> (u32, u8) {
    (block >> SLOT_BITS, block as u8)
}

/// Undoes [`split`].
#[inline(always)]
pub fn join(chunk: u32, slot: u8) -> BlockNumber {
    chunk << SLOT_BITS | u32::from(slot)
}

impl Packed {
    #[inline(always)]
    pub fn chunk(&self, number: u32) -> Chunk<'_> {
        Chunk { header: self.directory.get(number), bytes: &self.bytes }
    }

    /// The chunks that are not empty, by number. Each ends where the next starts, and the last,
    /// which is still open, at [`Packed::used`].
    pub fn chunks(&self) -> impl Iterator<Item = (u32, Chunk<'_>)> {
        self.directory
            .entries()
            .map(|(number, header)| (number, Chunk { header, bytes: &self.bytes }))
    }

    /// The bytes of all chunks.
    pub fn used(&self) -> usize {
        self.open.as_ref().map_or(0, OpenChunk::end)
    }

    pub fn directory_bytes(&self) -> usize {
        self.directory.allocated()
    }

    /// Seals the open chunk, if any, and opens the next.
    fn open_chunk(&mut self, number: u32) -> Result<()> {
        let plan = self.open.as_ref().map_or((Header::EMPTY, 0), OpenChunk::plan);
        let (sealed, size) = plan;
        let next = OpenChunk::new(number, position(sealed.at as usize + size)?);
        self.extend_to(self.used().max(CONTAINERS_AT) + size + HEADROOM)?;
        self.directory.push(sealed, number, next.header)?;
        if let Some(previous) = &self.open {
            previous.seal(&mut self.bytes, plan);
        }
        self.open = Some(next);
        Ok(())
    }

    #[inline]
    fn extend_to(&mut self, len: usize) -> Result<()> {
        if let Some(more @ 1..) = len.checked_sub(self.bytes.len()) {
            reserve_tightly(&mut self.bytes, more)?;
            self.bytes.resize(self.bytes.capacity(), 0);
        }
        Ok(())
    }
}

impl Store for Packed {
    fn new(_budget: u64) -> Self {
        Self { directory: Directory::default(), bytes: Vec::new(), open: None }
    }

    fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()> {
        let (number, slot) = split(block);
        match &self.open {
            Some(open) if open.number == number => self.extend_to(open.end() + HEADROOM)?,
            _ => self.open_chunk(number)?,
        }
        if let Some(open) = &mut self.open {
            open.add(&mut self.bytes, slot, offsets);
        }
        Ok(())
    }

    #[inline(always)]
    fn lookup(&self, tid: Tid, observer: &mut impl Observer<LookupStep>) -> bool {
        let (number, slot) = split(tid.block);
        let chunk = self.chunk(number);
        observer.see(|| steps::header(&self.directory, tid.block, chunk.header));
        chunk.lookup(slot, tid.offset, observer)
    }

    fn lookup_many(&self, blocks: &[BlockNumber], offsets: &[OffsetNumber], answers: &mut [u8]) {
        match self.open {
            Some(_) => batch::lookup_many(self, blocks, offsets, answers),
            None => answers.fill(0),
        }
    }

    fn for_each_block(&self, visit: &mut dyn FnMut(BlockNumber, &[OffsetNumber])) {
        for (number, chunk) in self.chunks() {
            for slot in 0..=u8::MAX {
                let offsets = chunk.offsets(slot);
                if !offsets.is_empty() {
                    visit(join(number, slot), &offsets);
                }
            }
        }
    }

    fn memory_bytes(&self) -> u64 {
        (self.directory.allocated() + self.bytes.capacity()) as u64
    }
}
