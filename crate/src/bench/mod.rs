//! Benchmarks: the timed loops, and the study that is built on them.

pub mod crossover;

pub use compactify_engine::bench::*;
