//! What PostgreSQL's VACUUM does, byte for byte.
//!
//! Data flows one way: input → model → trace → scene → painter. Each module imports only those
//! above it in this list, and all but `web` run under plain `cargo test`.
//!
//! This crate is built for size. What must be fast is in `compactify_engine`, under the same paths.

// Small shared tools.
pub use compactify_engine::{error, job, observer, random, words};
pub mod order;

// The model: PostgreSQL's data structures and algorithms.
pub mod page;

pub use compactify_engine::{compact, store};

pub mod vacuum;

pub mod story;

// Where pages come from, and how the model is timed.
pub mod input;
pub mod sample;

pub mod bench;

// What people see.
pub mod scene;

pub mod figure;

#[cfg(target_arch = "wasm32")]
pub mod web;
