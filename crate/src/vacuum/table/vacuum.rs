//! One VACUUM: a table, the server that vacuums it, and whether workers may help.

use super::{Census, Run, Settings, Table, VacuumPhase, VacuumResult};
use crate::error::Result;
use crate::store::StoreKind;

/// The default of `max_parallel_maintenance_workers`.
const MAX_WORKERS: u32 = 2;
/// With so many distinct integers, a new B-tree reaches the 512 kB of
/// `min_parallel_index_scan_size`. A smaller index gets no worker.
const ROWS_FOR_A_WORKER: u64 = 22_328;

/// ```
/// use compactify::page::Version;
/// use compactify::vacuum::table::{Deletes, KB, Settings, Table, Vacuum};
///
/// let table = Table::with_tuple_size(750_000, 32, Deletes::Every(2))?;
/// let settings = Settings { indexes: 2, ..Settings::new(Version::DEFAULT, 512 * KB) };
/// let vacuum = Vacuum::new(table, settings);
/// assert_eq!(vacuum.run_stores()?.index_scans, 1);
/// assert_eq!(vacuum.parallel(true).run_stores()?.index_scans, 3);
/// # Ok::<(), compactify::error::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vacuum {
    pub table: Table,
    pub settings: Settings,
    parallel: bool,
}

impl Vacuum {
    /// Without workers, as with `PARALLEL 0`.
    pub fn new(table: Table, settings: Settings) -> Self {
        Self { table, settings, parallel: false }
    }

    /// With the workers that a manual VACUUM gets by default.
    pub fn parallel(self, parallel: bool) -> Self {
        Self { parallel, ..self }
    }

    /// The leader takes an index itself, so a table with one gets no worker.
    pub fn workers(&self) -> u32 {
        let wants_workers = self.parallel && self.table.rows >= ROWS_FOR_A_WORKER;
        if wants_workers { MAX_WORKERS.min(self.settings.indexes.saturating_sub(1)) } else { 0 }
    }

    /// Builds every page and index entry.
    pub fn run(&self) -> Result<VacuumResult> {
        let mut run = Run::of(self)?;
        while run.step()?.phase != VacuumPhase::Done {}
        Ok(run.result())
    }

    /// Builds none, and gives the same result.
    pub fn run_stores(&self) -> Result<VacuumResult> {
        let mut census = Census::new(&self.table);
        census.take(self.table.pages())?;
        census.result_of(self)
    }

    /// An array is as large in shared memory as anywhere else, but a radix tree is not.
    pub(super) fn shares_a_tree(&self) -> bool {
        self.workers() > 0 && self.settings.store_kind() == StoreKind::Radix
    }
}
