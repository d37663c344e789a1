//! The loops that a survey of a whole table runs for every tuple.
//!
//! They answer what [`Page::problems`], [`Visibility`] and [`HeapPage::prune_chains`] answer, but
//! read each header once, change no byte and allocate nothing. Property tests hold them to those.
//!
//! [`Page::problems`]: crate::page::Page::problems
//! [`Visibility`]: crate::page::Visibility
//! [`HeapPage::prune_chains`]: crate::page::HeapPage::prune_chains

mod block;
mod hex;
mod pruned;
mod rewrite;
mod sound;

pub use block::{Assumption, Block, Doubted, TransactionLog};
pub use hex::decode_page;
pub use pruned::Pruned;
pub use rewrite::Rewrite;
pub use sound::is_sound;
