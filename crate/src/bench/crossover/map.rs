//! The grid of pages that the map covers.

use super::{Finding, Population, Setup, Stopwatch};
use crate::error::Result;
use crate::job::Clock;

/// The columns.
pub const TUPLES: [usize; 12] = [3, 5, 8, 12, 20, 32, 48, 70, 100, 150, 226, 291];
/// The rows, from the top.
pub const DEAD_PERCENT: [usize; 9] = [97, 90, 80, 65, 50, 35, 20, 10, 1];
pub const CELLS: usize = TUPLES.len() * DEAD_PERCENT.len();
/// The whole map is measured this many times, so that a cell's rounds lie seconds apart.
pub const ROUNDS: usize = 5;

pub fn cell_population(setup: &Setup, cell: usize) -> Population {
    let (row, column) = (cell / TUPLES.len(), cell % TUPLES.len());
    Population::new(TUPLES[column], DEAD_PERCENT[row], setup.disorder, setup.mixed)
}

pub fn measure(
    setup: &Setup,
    slice: usize,
    stopwatch: &mut Stopwatch,
    clock: Clock<'_>,
) -> Result<Finding> {
    let (round, cell) = (slice / CELLS, slice % CELLS);
    let pool = cell_population(setup, cell).pool(round)?;
    Ok(Finding::Cell(cell, stopwatch.duel(setup.rivals, &pool, clock)?.into()))
}
