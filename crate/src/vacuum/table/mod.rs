//! A whole VACUUM of one table (`vacuumlazy.c`): heap scan, index passes and second passes.

pub mod dead_items;
mod deletes;
mod heap;
mod jobs;
mod outcome;
mod run;
mod settings;
mod sizing;

pub use deletes::Deletes;
pub use heap::Table;
pub use jobs::{Answer, Curve, Lanes, Recording, RunJob, SizingJob};
pub use outcome::VacuumResult;
pub use run::{CELLS, Progress, Run, VacuumPhase};
pub use settings::{KB, Settings, memory_in_words, parse_memory};
pub use sizing::Census;

use crate::error::Result;

/// Vacuums `table`. With `stores_only` no page or index is built, and the result is the same.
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
    if stores_only {
        let mut census = Census::new(table);
        census.take(table.pages())?;
        return census.vacuum(settings);
    }
    let mut run = Run::new(table, settings)?;
    while run.step()?.phase != VacuumPhase::Done {}
    Ok(run.result())
}
