//! What a VACUUM reports at its end.

use super::{Settings, Table};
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
        let Self { index_scans, removed, not_yet_removable, dead_pages, .. } = self;
        let (pages, remain) = (table.pages(), table.rows - removed);
        let leaves_dead_items = settings.indexes > 0 || !settings.version.frees_when_pruning();
        let (dead_pages, dead_items) =
            if leaves_dead_items { (dead_pages, removed) } else { (0, 0) };
        let share = |part: u32| {
            let hundredths = if pages == 0 {
                10_000
            } else {
                (f64::from(part) * 1e4 / f64::from(pages)).round() as u32
            };
            format!("{}.{:02}% of total", hundredths / 100, hundredths % 100)
        };
        let (verdict, fate) = match (self.indexes_skipped, index_scans > 0 && settings.indexes > 0)
        {
            (true, _) => ("bypassed", format!("have {dead_items} dead item identifiers")),
            (_, needed) => (
                if needed { "needed" } else { "not needed" },
                format!("had {dead_items} dead item identifiers removed"),
            ),
        };
        let verbose = format!(
            "finished vacuuming \"t\": index scans: {index_scans}\n\
             pages: 0 removed, {pages} remain, {pages} scanned ({})\n\
             tuples: {removed} removed, {remain} remain, {not_yet_removable} are dead but not yet removable\n\
             index scan {verdict}: {dead_pages} pages from table ({}) {fate}",
            share(pages),
            share(dead_pages)
        );
        Self { pages, remain, dead_pages, verbose, ..self }
    }
}
