//! PostgreSQL's storage engine as VACUUM uses it: heap pages, compaction, dead-tuple stores and
//! scans, with the loops that time them. Each module imports only those above it in this list.
//!
//! Cargo optimises each crate in one way: this one for speed, and `compactify`, which re-exports
//! every module here under the same path, for size. A generic or `#[inline]` function is compiled
//! in the crate that calls it. So enter a timed loop through a function that is neither.

// Small shared tools.
pub mod error;
pub mod job;
pub mod observer;
pub mod random;
pub mod words;

pub mod page;

pub mod compact;
pub mod store;

pub mod vacuum;

pub mod bench;
