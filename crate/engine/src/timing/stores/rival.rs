//! What a race needs of those who run in it.

use super::Workload;
use crate::error::Result;
use crate::page::{BlockNumber, OffsetNumber};
use crate::store::{StoreKind, TidStore};

/// The `maintenance_work_mem` of a race, which lets TidStore use its largest blocks.
const BUDGET: u64 = 1 << 30;

pub trait Rival {
    fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()>;

    /// Whatever is left to do after the last block.
    fn finish(&mut self) {}

    /// Makes a call for each TID, as an index does to VACUUM's callback.
    fn has_each(&self, blocks: &[BlockNumber], offsets: &[OffsetNumber], answers: &mut [u8]);

    /// Whether [`Rival::has_many`] is more than a loop, and so worth timing.
    fn batches(&self) -> bool {
        false
    }

    fn has_many(
        &self,
        blocks: &[BlockNumber],
        offsets: &[OffsetNumber],
        answers: &mut [u8],
    ) -> Result<()> {
        self.has_each(blocks, offsets, answers);
        Ok(())
    }

    fn memory_bytes(&self) -> u64;
}

/// An empty rival of this name.
#[cfg_attr(not(feature = "peers"), expect(unused_variables))]
pub fn named(name: &str, workload: &Workload) -> Result<Box<dyn Rival>> {
    #[cfg(feature = "peers")]
    if let Some(peer) = super::peers::named(name, workload)? {
        return Ok(peer);
    }
    Ok(Box::new(TidStore::new(name.parse()?, BUDGET)))
}

impl Rival for TidStore {
    fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()> {
        self.add_block(block, offsets)
    }

    fn has_each(&self, blocks: &[BlockNumber], offsets: &[OffsetNumber], answers: &mut [u8]) {
        self.has_each(blocks, offsets, answers);
    }

    fn batches(&self) -> bool {
        self.kind() == StoreKind::Packed
    }

    fn has_many(
        &self,
        blocks: &[BlockNumber],
        offsets: &[OffsetNumber],
        answers: &mut [u8],
    ) -> Result<()> {
        self.has_many(blocks, offsets, answers)
    }

    fn memory_bytes(&self) -> u64 {
        self.memory_bytes()
    }
}
