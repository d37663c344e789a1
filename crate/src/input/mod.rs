//! Turns what people bring into a page, or says why it is not one.

mod bytea;
mod identify;
mod text;

use crate::error::{Result, refuse};
use crate::page::{BLCKSZ, BlockNumber, HeapPage, Page, Version};
use crate::words::{count, number};

/// Opens block `block` of a binary file or of pasted `get_raw_page` output.
/// A damaged heap page opens; another kind of page does not.
pub fn open(input: &[u8], block: BlockNumber, version: Version) -> Result<HeapPage> {
    let page = match text::decode(input) {
        Some(text) => select(&bytea::read(&text)?, block)?,
        None => select(input, block)?,
    };
    identify::ensure_heap(&page)?;
    Ok(HeapPage::new(page, block, version))
}

fn select(file: &[u8], block: BlockNumber) -> Result<Page> {
    let (blocks, rest) = file.as_chunks::<BLCKSZ>();
    match blocks.get(block as usize) {
        Some(bytes) => Ok(Page(*bytes)),
        None if block as usize == blocks.len() && !rest.is_empty() => refuse!(
            "Block {block} is cut short: it has {} of a page's {} bytes.",
            number(rest.len()),
            number(BLCKSZ)
        ),
        None => {
            refuse!(
                "There is no block {block}: the input has {}, counted from 0.",
                count(blocks.len(), "block")
            )
        }
    }
}
