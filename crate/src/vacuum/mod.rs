//! VACUUM's passes over the heap.

mod all_visible;
pub mod export;
mod freeze;
pub mod log;
mod pass;
mod prediction;
pub mod report;
pub mod table;

pub use compactify_engine::catalog;
pub use freeze::{FreezeCause, Freezing};
pub use pass::{Pass, compaction, first_pass, first_pass_under, second_pass};
pub(crate) use pass::{free_dead, scan};
pub use prediction::{Difference, Verdict, check_prediction};
