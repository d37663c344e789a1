//! The part of the model that must be fast: compaction, dead-tuple stores and the scan of
//! `pg_class`, with the loops that time them. Each module imports only those above it.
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

pub mod timing;
