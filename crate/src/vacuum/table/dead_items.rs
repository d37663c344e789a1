//! When the store is full, and when it is not worth emptying.

use super::{MB, Settings, Vacuum};
use crate::error::Result;
use crate::page::{BlockNumber, MAX_TUPLES, OffsetNumber};
use crate::store::TidStore;
use crate::store::array::{HEADER_SIZE, TID_SIZE, reserved_tids};
use crate::store::radix::SharedFootprint;

const BYPASS_THRESHOLD_PAGES: f64 = 0.02;
/// A store of this size is worth emptying, however few pages it concerns.
const BYPASS_LIMIT: u64 = 32 * MB;

/// What a store may take before the indexes have to be vacuumed.
#[derive(Clone, Copy)]
pub enum Capacity {
    /// An array has its slots from the start, and must have room for a whole page's TIDs.
    Slots(u64),
    /// Any other store grows until it is found to be over the budget.
    Bytes(u64),
}

impl Capacity {
    pub fn new(settings: &Settings, pages: BlockNumber) -> Self {
        if settings.store_kind().is_array() {
            Self::Slots(reserved_tids(settings.memory, pages) as u64)
        } else {
            Self::Bytes(settings.memory)
        }
    }

    /// Asked before each block of the heap.
    pub fn is_reached(self, tids: u64, bytes: u64) -> bool {
        tids > 0
            && match self {
                Self::Slots(slots) => slots - tids < MAX_TUPLES as u64,
                Self::Bytes(budget) => bytes > budget,
            }
    }

    pub fn bytes(self) -> u64 {
        match self {
            Self::Slots(slots) => slots * TID_SIZE as u64,
            Self::Bytes(budget) => budget,
        }
    }
}

pub fn new_store(settings: &Settings) -> TidStore {
    match settings.store {
        Some(kind) => TidStore::new(kind, settings.memory),
        None => TidStore::of(settings.version, settings.memory),
    }
}

/// A VACUUM's store, and what that takes where the VACUUM keeps it.
pub(super) struct DeadItems {
    pub store: TidStore,
    shared: Option<SharedFootprint>,
}

impl DeadItems {
    pub fn new(vacuum: &Vacuum) -> Self {
        let shared = vacuum.shares_a_tree().then(|| SharedFootprint::new(vacuum.settings.memory));
        Self { store: new_store(&vacuum.settings), shared }
    }

    pub fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()> {
        self.store.add_block(block, offsets)?;
        if let Some(shared) = &mut self.shared {
            shared.add_block(block, offsets);
        }
        Ok(())
    }

    /// For whoever will only ask for the bytes: the store may not get the TIDs.
    pub fn count_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()> {
        let Some(shared) = &mut self.shared else { return self.store.add_block(block, offsets) };
        shared.add_block(block, offsets);
        Ok(())
    }

    pub fn bytes(&self) -> u64 {
        self.shared
            .as_ref()
            .map_or_else(|| self.store.memory_bytes(), SharedFootprint::memory_bytes)
    }
}

/// From 14, a VACUUM whose only index pass would concern under 2% of the pages leaves it out,
/// and the dead pointers for next time.
pub fn skips_indexes(
    settings: &Settings,
    pages: BlockNumber,
    dead_pages: u32,
    store_bytes: u64,
) -> bool {
    let threshold = (f64::from(pages) * BYPASS_THRESHOLD_PAGES) as u32;
    let slots = (BYPASS_LIMIT - HEADER_SIZE as u64) / TID_SIZE as u64;
    let limit =
        if settings.store_kind().is_array() { slots * TID_SIZE as u64 } else { BYPASS_LIMIT };
    settings.may_skip_indexes
        && settings.version.can_skip_indexes()
        && dead_pages < threshold
        && store_bytes < limit
}
