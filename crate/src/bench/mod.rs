//! Timed loops. They take their clock as an argument, so that they run anywhere.

pub mod compaction;

pub use compaction::time_compaction;

/// Milliseconds since some moment, as `performance.now()` gives them.
pub type Clock<'a> = &'a dyn Fn() -> f64;
