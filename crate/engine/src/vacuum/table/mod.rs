//! A table, the settings of its VACUUM, and what that asks of the store.

pub mod dead_items;
mod deletes;
mod heap;
mod outcome;
mod settings;
mod sizing;

pub use deletes::Deletes;
pub use heap::Table;
pub use outcome::VacuumResult;
pub use settings::{KB, Settings, memory_in_words, parse_memory};
pub use sizing::Census;
