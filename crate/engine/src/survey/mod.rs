//! The loops that a survey of a whole table runs for every tuple.
//!
//! They answer what [`Page::problems`], [`Visibility`] and [`HeapPage::prune_chains`] answer, but
//! in time that is linear in the tuples, and with no byte changed. Property tests hold them to those.
//!
//! [`Page::problems`]: crate::page::Page::problems
//! [`Visibility`]: crate::page::Visibility
//! [`HeapPage::prune_chains`]: crate::page::HeapPage::prune_chains

mod block;
mod hex;
mod hints;
mod pruned;
mod rewrite;
mod sound;

pub use block::{Assumption, Block, Doubted, TransactionLog};
pub use hex::decode_page;
pub use pruned::Pruned;
pub use rewrite::Rewrite;
pub use sound::is_sound;

use crate::page::{ITEM_ID_SIZE, ItemId, PAGE_HEADER_SIZE, Page};

/// [`Page::item_ids`] of a page whose header is sound, with no check for each.
#[inline(always)]
fn pointers(page: &Page) -> impl Iterator<Item = ItemId> {
    let (array, _) = page.0[PAGE_HEADER_SIZE..page.lower()].as_chunks::<ITEM_ID_SIZE>();
    array.iter().map(|&bytes| ItemId(u32::from_le_bytes(bytes)))
}
