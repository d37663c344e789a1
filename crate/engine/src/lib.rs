//! The code that benchmarks time, and what it stands on.
//!
//! It is a crate of its own because Cargo optimises each crate in one way: this one for speed, and
//! `compactify` for size. That one re-exports every module here under the same path.
//!
//! A generic or `#[inline]` function is compiled in the crate that calls it. So a timed loop must
//! be entered through a function that is neither, and a watched run costs few bytes.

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
