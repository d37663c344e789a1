//! The part of the model that must be fast: heap pages, compaction, dead-tuple stores, the scans of
//! `pg_class` and of a whole table, and the loops that time them. Each module imports only those
//! above it.
//!
//! Cargo optimises each crate in one way: this one for speed, and the others for size. A generic
//! or `#[inline]` function is compiled in the crate that calls it. So enter a timed loop through a
//! function that is neither.

// Small shared tools.
mod bitwise;
pub mod error;
pub mod job;
pub mod observer;
pub mod order;
pub mod random;
pub mod words;

pub mod page;

pub mod catalog;
pub mod compact;
pub mod store;
pub mod survey;

pub mod timing;
