//! The server that vacuums, and sizes as `postgresql.conf` writes them.

use super::dead_items::Capacity;
use crate::error::{Result, refuse};
use crate::page::{BlockNumber, Version};
use crate::store::StoreKind;
use crate::words::{large, parse_decimal};
use serde::{Deserialize, Serialize};

pub const KB: u64 = 1024;
const UNITS: [(&str, u64); 5] =
    [("TB", 1 << 40), ("GB", 1 << 30), ("MB", 1 << 20), ("kB", KB), ("B", 1)];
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
        if version.has_tid_store() { 64 * KB } else { 1024 * KB }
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

/// `64MB`, `'1.5 GB'`, or a bare number of kB. As in PostgreSQL, it is rounded to whole kB.
pub fn parse_memory(text: &str) -> Result<u64> {
    let bare = text.trim().trim_matches('\'');
    let (number, unit) =
        bare.split_at(bare.find(|c: char| c.is_alphabetic()).unwrap_or(bare.len()));
    let Some(number) = parse_decimal(number.trim()) else {
        refuse!("\"{text}\" is not a size. Write one such as 64MB, 1 GB, or a bare number of kB.");
    };
    let unit = if unit.is_empty() { "kB" } else { unit.trim() };
    let Some(rank) = UNITS.iter().position(|&(name, _)| name == unit) else {
        refuse!(
            "\"{unit}\" is not a unit that PostgreSQL knows. It takes B, kB, MB, GB and TB, in just that case."
        );
    };
    // A fraction counts only down to the next smaller unit.
    let grain = UNITS.get(rank + 1).map_or(1, |&(_, size)| size) as f64;
    let bytes = (number * UNITS[rank].1 as f64 / grain).round_ties_even() * grain;
    Ok(((bytes / KB as f64).round_ties_even() as u64).saturating_mul(KB))
}

/// In the largest unit that divides it, as `SHOW` does.
pub fn memory_in_words(bytes: u64) -> String {
    let (name, size) = UNITS
        .into_iter()
        .find(|&(_, size)| bytes >= size && bytes.is_multiple_of(size))
        .unwrap_or(("kB", KB));
    format!("{}{name}", bytes / size)
}
