//! The engine's heap page, and the values of its tuples' columns as `psql` prints them.

pub mod columns;

pub use compactify_engine::page::*;
