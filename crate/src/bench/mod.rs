//! Timed loops. They take their clock as an argument, so that they run anywhere.

mod compaction;
pub mod crossover;
pub mod stores;

pub use compaction::time_compaction;

pub use crate::job::Clock;
