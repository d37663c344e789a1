//! VACUUM's passes over the heap.

pub mod export;
mod pass;
pub mod table;

pub use compactify_engine::catalog;
pub use pass::{Pass, first_pass, second_pass};
