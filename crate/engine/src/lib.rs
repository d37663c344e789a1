//! The part of the model that must be fast: compaction, dead-tuple stores, the scans of `pg_class`
//! and of a whole table, and the loops that time them. Each module imports only those above it.
//!
//! Cargo optimises each crate in one way: this one for speed, and the others for size. A generic
//! or `#[inline]` function is compiled in the crate that calls it. So enter a timed loop through a
//! function that is neither.

use compactify_heap::{error, order, page, words};

// Small shared tools.
mod bitwise;
pub mod job;
pub mod observer;
pub mod random;

pub mod catalog;
pub mod compact;
pub mod store;
pub mod survey;

pub mod timing;
