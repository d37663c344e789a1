//! The model against real servers' recordings, and against its own invariants.
#![cfg(not(target_arch = "wasm32"))]

mod compaction;
mod damage;
mod dml;
mod input;
mod recorded_pages;
mod samples;
mod stores;
mod support;
mod visibility;
