//! Benchmarks. The study of where two algorithms cross is here. The loops that it and others time
//! must be built for speed, and so come from the engine's `timing`.

pub mod crossover;

pub use compactify_engine::timing::{Clock, run_pointer_lap, stores, time_compaction};
