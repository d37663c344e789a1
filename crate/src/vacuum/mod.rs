//! VACUUM's passes over the heap.

pub mod catalog;
pub mod export;
mod pass;
pub mod table;

pub use pass::{Pass, first_pass, second_pass};
