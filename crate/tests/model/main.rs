//! The model against real servers' recordings, and against its own invariants.
#![cfg(not(target_arch = "wasm32"))]

mod catalog;
mod columns;
mod compaction;
mod damage;
mod dml;
mod files;
mod histories;
mod input;
mod items;
mod own;
mod prediction;
mod query;
mod recorded_pages;
mod samples;
mod stores;
mod story;
mod support;
mod table_report;
mod vacuum_log;
mod vacuum_table;
mod visibility;
