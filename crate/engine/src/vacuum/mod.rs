//! The parts of VACUUM that are timed.

pub mod catalog;
pub mod table;
