//! Tells heap pages, damaged or not, from other blocks.

use crate::error::{Result, refuse};
use crate::page::{BLCKSZ, LAYOUT_VERSION, PAGE_HEADER_SIZE, Page, pd};

pub fn ensure_heap(page: &Page) -> Result<()> {
    if page.is_new() {
        return Ok(());
    }
    let (size, version) = (page.page_size(), page.layout_version());
    if (size, version) != (BLCKSZ, LAYOUT_VERSION) {
        refuse!(
            "This is not an 8 KB PostgreSQL page: its header gives size {size} and layout version \
             {version}, where a page has {BLCKSZ} and {LAYOUT_VERSION}."
        );
    }
    // Any other size of special space is more likely damage than an index.
    if [BLCKSZ - 8, BLCKSZ - 16].contains(&page.special()) && page.upper() <= page.special() {
        refuse!("This is not a heap page: it has the special space of an index or a sequence.");
    }
    if page.lower() == PAGE_HEADER_SIZE && page.upper() == BLCKSZ {
        // An emptied heap page has zeros where its pointers were, and old tuples further on.
        let (start, rest) = page.0[PAGE_HEADER_SIZE..].split_at(8);
        let was_written = page.0[pd::LSN..pd::CHECKSUM] != [0; 8];
        if start != [0; 8] || (was_written && rest.iter().all(|&byte| byte == 0)) {
            refuse!("This is not a heap page: it looks like a free space map or a visibility map.");
        }
    }
    Ok(())
}
