//! A hash table of blocks, over bitmaps that end at each block's last dead offset.

use super::bitmap::{Bitmap, bitmap_size, set_bits};
use super::block_table::{BlockTable, Extent};
use super::explain::Area;
use super::rtbm::Container;
use super::{LookupStep, Store};
use crate::error::Result;
use crate::observer::Observer;
use crate::page::{BlockNumber, OffsetNumber, Tid};

/// The block, a status, a length and a 32-bit position.
const ENTRY_SIZE: usize = 12;

pub struct Vtbm(BlockTable);

impl Vtbm {
    pub fn blocks(&self) -> &BlockTable {
        &self.0
    }

    #[inline(always)]
    pub fn bitmap(&self, extent: &Extent) -> Bitmap<'_> {
        Bitmap { bytes: self.0.bytes(extent), first: 1 }
    }
}

impl Store for Vtbm {
    fn new(_budget: u64) -> Self {
        Self(BlockTable::new(ENTRY_SIZE))
    }

    fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()> {
        set_bits(self.0.add(block, Container::Bitmap, bitmap_size(1, offsets))?, 1, offsets);
        Ok(())
    }

    fn lookup(&self, tid: Tid, observer: &mut impl Observer<LookupStep>) -> bool {
        self.0.table().lookup(tid.block, observer).is_some_and(|(_, extent)| {
            self.bitmap(extent).lookup(tid.offset, (Area::Data, extent.at as usize), observer)
        })
    }

    fn for_each_block(&self, visit: &mut dyn FnMut(BlockNumber, &[OffsetNumber])) {
        for (block, extent) in self.0.table().ascending() {
            visit(block, &self.bitmap(extent).offsets().collect::<Vec<_>>());
        }
    }

    fn memory_bytes(&self) -> u64 {
        self.0.memory_bytes()
    }
}
