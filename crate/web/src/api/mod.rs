//! What backs the public API in `www/api`. Only the full script has it.

mod bench;
mod catalog;
mod lists;
mod log;
mod misplaced;
mod page;
mod report;
mod store;
mod story;
mod survey;
mod trace;
mod vacuum;

pub use page::PageHandle;
pub use store::StoreHandle;
