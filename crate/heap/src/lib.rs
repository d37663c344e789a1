//! The lowest part of the model: a heap page, and the small tools that every crate uses.
//!
//! This crate is built for size. What the engine's timed loops read from a page is marked
//! `#[inline]`, and so is compiled with them, for speed.

pub mod error;
pub mod order;
pub mod words;

pub mod page;
