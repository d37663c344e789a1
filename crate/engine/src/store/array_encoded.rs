//! The same array, searched with no comparator: each TID is compared as one 64-bit integer.

use super::array::Array;
use super::{LookupStep, Store};
use crate::error::Result;
use crate::observer::Observer;
use crate::page::{BlockNumber, OffsetNumber, Tid};

pub struct ArrayEncoded(Array);

impl ArrayEncoded {
    pub fn array(&self) -> &Array {
        &self.0
    }
}

/// `itemptr_encode`: an integer that sorts as the TID does.
#[inline(always)]
pub fn encode(tid: Tid) -> u64 {
    u64::from(tid.block) << OffsetNumber::BITS | u64::from(tid.offset)
}

/// `itemptr_decode`.
pub fn decode(key: u64) -> Tid {
    Tid::new((key >> OffsetNumber::BITS) as BlockNumber, key as OffsetNumber)
}

impl Store for ArrayEncoded {
    fn new(budget: u64) -> Self {
        Self(Array::new(budget))
    }

    fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()> {
        self.0.add_block(block, offsets)
    }

    fn lookup(&self, tid: Tid, observer: &mut impl Observer<LookupStep>) -> bool {
        let key = encode(tid);
        self.0.search(tid, |slot| key.cmp(&encode(slot.tid())), observer)
    }

    fn for_each_block(&self, visit: &mut dyn FnMut(BlockNumber, &[OffsetNumber])) {
        self.0.for_each_block(visit);
    }

    fn memory_bytes(&self) -> u64 {
        self.0.memory_bytes()
    }
}
