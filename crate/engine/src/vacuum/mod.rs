//! The loops of VACUUM: over a table, and over `pg_class`.

pub mod catalog;
pub mod table;
