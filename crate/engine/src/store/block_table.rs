//! What `vtbm` and `rtbm` share: a hash table of blocks, which points into one array of
//! containers that doubles as it fills.

use super::context::{AllocSet, KB};
use super::reserve::{position, reserve};
use super::rtbm::Container;
use super::simplehash::SimpleHash;
use crate::error::Result;
use crate::page::BlockNumber;

/// `sizeof(VTbm)` and `sizeof(RTbm)`.
const HEADER_SIZE: u64 = 40;
const FIRST_CAPACITY: u64 = 64 * KB;

/// Where a block's container lies in the array. Those of `vtbm` are all bitmaps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Extent {
    pub at: u32,
    pub len: u16,
    pub container: Container,
}

pub struct BlockTable {
    table: SimpleHash<Extent>,
    data: Vec<u8>,
    /// The size of the array in the C code.
    capacity: u64,
    context: AllocSet,
}

impl BlockTable {
    pub(super) fn new(bucket_size: usize) -> Self {
        let (table, mut context) = (SimpleHash::new(bucket_size), AllocSet::default());
        context.alloc(HEADER_SIZE);
        table.create_in(&mut context);
        context.alloc(FIRST_CAPACITY);
        Self { table, data: Vec::new(), capacity: FIRST_CAPACITY, context }
    }

    pub fn table(&self) -> &SimpleHash<Extent> {
        &self.table
    }

    #[inline(always)]
    pub fn bytes(&self, extent: &Extent) -> &[u8] {
        &self.data[extent.at as usize..][..extent.len.into()]
    }

    /// The bytes of the array that are in use, and that are allocated.
    pub fn usage(&self) -> (u64, u64) {
        (self.data.len() as u64, self.capacity)
    }

    /// Adds a block, and gives its container of `len` zeroes to fill.
    pub(super) fn add(
        &mut self,
        block: BlockNumber,
        container: Container,
        len: usize,
    ) -> Result<&mut [u8]> {
        let at = self.data.len();
        reserve(&mut self.data, len)?;
        let extent = Extent { at: position(at)?, len: len as u16, container };
        self.table.insert(block, extent, &mut self.context)?;
        if (at + len) as u64 > self.capacity {
            self.context.alloc(self.capacity * 2);
            self.context.free(self.capacity);
            self.capacity *= 2;
        }
        self.data.resize(at + len, 0);
        Ok(&mut self.data[at..])
    }

    pub(super) fn memory_bytes(&self) -> u64 {
        self.context.allocated()
    }
}
