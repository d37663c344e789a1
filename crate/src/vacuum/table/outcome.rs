//! What a VACUUM reports at its end.

use super::dead_items::DeadItems;
use super::{Settings, Table, Vacuum, verbose};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct VacuumResult {
    /// How often all the indexes were scanned.
    pub index_scans: u32,
    pub pages: u32,
    /// Tuples that pruning removed.
    pub removed: u64,
    /// Tuples that are left, including those that are not yet removable.
    pub remain: u64,
    pub not_yet_removable: u64,
    /// Pages on which pruning left dead pointers.
    pub dead_pages: u32,
    /// The most that the store took.
    pub peak_store_bytes: u64,
    pub indexes_skipped: bool,
    /// The summary as VACUUM VERBOSE words it since 15, less the lines that we do not model.
    pub verbose: String,
}

impl VacuumResult {
    /// Fills in what follows from the counts.
    pub fn completed(self, table: &Table, settings: &Settings) -> Self {
        let leaves_dead_items = settings.indexes > 0 || !settings.version.frees_when_pruning();
        let result = Self {
            pages: table.pages(),
            remain: table.rows - self.removed,
            dead_pages: if leaves_dead_items { self.dead_pages } else { 0 },
            ..self
        };
        Self { verbose: verbose::counts(&result, settings), ..result }
    }

    /// The same, with what VERBOSE says from 19 of the stores, which took `filled_bytes` together.
    pub(super) fn reported(self, vacuum: &Vacuum, filled_bytes: u64) -> Self {
        let mut result = self.completed(&vacuum.table, &vacuum.settings);
        if vacuum.settings.version.reports_memory_and_workers() {
            let all_stores_bytes = filled_bytes + DeadItems::new(vacuum).bytes();
            result.verbose += &verbose::resources(&result, vacuum, all_stores_bytes);
        }
        result
    }
}
