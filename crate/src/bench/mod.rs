//! Benchmarks. The race of algorithms on given pages, and the study of where two cross, are here.
//! The loops that they and others time must be built for speed, and so come from the engine's
//! `timing`.

pub mod crossover;
pub mod race;
mod stopwatch;

pub use compactify_engine::timing::{Clock, run_pointer_lap, stores, time_compaction};
