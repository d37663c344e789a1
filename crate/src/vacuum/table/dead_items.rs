//! When the store is full, and when it is not worth emptying.

use super::Settings;
use crate::page::{BlockNumber, MAX_TUPLES};
use crate::store::TidStore;
use crate::store::array::{TID_SIZE, reserved_tids};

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

/// From 14, a VACUUM whose only index pass would concern under 2% of the pages leaves it out,
/// and the dead pointers for next time.
pub fn skips_indexes(
    settings: &Settings,
    pages: BlockNumber,
    dead_pages: u32,
    store_bytes: u64,
) -> bool {
    let threshold = (f64::from(pages) * 0.02) as u32;
    settings.may_skip_indexes
        && settings.version.can_skip_indexes()
        && dead_pages < threshold
        && store_bytes < 32 << 20
}
