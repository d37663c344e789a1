//! Timed loops. They take their clock as an argument, so that they run anywhere.

mod compaction;
pub mod stores;

pub use compaction::{LEAST_NS, run_partial_lap, run_pointer_lap, time_compaction};

pub use crate::job::Clock;
