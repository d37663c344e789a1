//! The server that vacuums.

use super::dead_items::Capacity;
use super::{KB, MB, memory_in_words};
use crate::error::{Result, refuse};
use crate::page::{BlockNumber, Version};
use crate::store::StoreKind;
use crate::words::large;
use serde::{Deserialize, Serialize};

const MAX_KB: u64 = i32::MAX as u64;
const MAX_INDEXES: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Settings {
    #[cfg_attr(feature = "javascript", tsify(type = "number"))]
    pub version: Version,
    /// `maintenance_work_mem`, in bytes.
    pub memory: u64,
    /// Stands in for the version's own store.
    pub store: Option<StoreKind>,
    pub indexes: u32,
    /// Whether the indexes' order has nothing to do with the heap's.
    pub shuffled: bool,
    /// Whether a snapshot from before the deletes is still open.
    pub old_transaction: bool,
    /// `INDEX_CLEANUP AUTO`: whether the indexes may be skipped when few pages hold dead items.
    pub may_skip_indexes: bool,
}

impl Settings {
    /// One index, and `INDEX_CLEANUP ON`.
    pub fn new(version: Version, memory: u64) -> Self {
        Self {
            version,
            memory,
            store: None,
            indexes: 1,
            shuffled: false,
            old_transaction: false,
            may_skip_indexes: false,
        }
    }

    pub fn least_memory(version: Version) -> u64 {
        if version.has_tid_store() { 64 * KB } else { MB }
    }

    pub fn store_kind(&self) -> StoreKind {
        self.store.unwrap_or(if self.version.has_tid_store() {
            StoreKind::Radix
        } else {
            StoreKind::Array
        })
    }

    /// What the store may take, for a table of so many pages.
    pub fn capacity_bytes(&self, pages: BlockNumber) -> u64 {
        Capacity::new(self, pages).bytes()
    }

    pub fn check(&self) -> Result<()> {
        let least = Self::least_memory(self.version);
        if !(least..=MAX_KB * KB).contains(&self.memory) {
            refuse!(
                "PostgreSQL {} rejects a maintenance_work_mem of {}: it takes from {} to {} kB.",
                self.version.major(),
                memory_in_words(self.memory),
                memory_in_words(least),
                large(MAX_KB)
            );
        }
        if self.indexes > MAX_INDEXES {
            refuse!("Up to {MAX_INDEXES} indexes are modelled, not {}.", self.indexes);
        }
        Ok(())
    }
}
