//! A whole VACUUM of one table (`vacuumlazy.c`): heap scan, index passes and second passes.

pub mod dead_items;
mod deletes;
mod heap;
mod jobs;
mod memory;
mod outcome;
mod run;
mod settings;
mod sizing;
mod vacuum;
mod verbose;

pub use deletes::Deletes;
pub use heap::Table;
pub use jobs::{Answer, Curve, Lanes, Recording, RunJob, SizingJob};
pub use memory::{KB, MB, memory_in_words, parse_memory};
pub use outcome::VacuumResult;
pub use run::{CELLS, Progress, Run, VacuumPhase};
pub use settings::Settings;
pub use sizing::{Census, OnePass};
pub use vacuum::Vacuum;

use crate::error::Result;

/// Vacuums `table` without workers. With `stores_only` no page or index is built, and the result
/// is the same.
///
/// ```
/// use compactify::page::Version;
/// use compactify::vacuum::table::{Deletes, Settings, Table, parse_memory, vacuum_table};
///
/// let table = Table::with_tuple_size(750_000, 32, Deletes::Every(2))?;
/// let on_16 = Settings::new(Version::new(16)?, parse_memory("1MB")?);
/// assert_eq!(vacuum_table(&table, &on_16, true)?.index_scans, 3);
/// # Ok::<(), compactify::error::Error>(())
/// ```
pub fn vacuum_table(table: &Table, settings: &Settings, stores_only: bool) -> Result<VacuumResult> {
    let vacuum = Vacuum::new(*table, *settings);
    if stores_only { vacuum.run_stores() } else { vacuum.run() }
}
