//! Pages to play with, made by the same inserts, updates and vacuums that a server would run.

mod churn;
mod deletes;
mod preset;
mod real_prune;
mod recipe;
mod selection;

pub use churn::churn;
pub use deletes::Deletes;
pub use preset::Preset;
pub use recipe::Recipe;
pub use selection::Selection;

use crate::page::{BlockNumber, HeapPage, Page, Version};

/// Not block 0, so that a sample has neighbours on both sides, and its TIDs read clearly.
const BLOCK: BlockNumber = 4;

fn empty_page(version: Version) -> HeapPage {
    HeapPage::new(Page::empty(), BLOCK, version)
}
