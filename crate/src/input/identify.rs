//! Tells heap pages, damaged or not, from other blocks, and says what those are.

use crate::error::{Result, refuse};
use crate::page::{BLCKSZ, LAYOUT_VERSION, MAX_TUPLES, PAGE_HEADER_SIZE, Page, pd};

pub const USE_THE_TABLE: &str = "Open a block of the table itself.";
const SEQ_MAGIC: u32 = 0x1717;

/// `pd_pagesize_version` as a size and a version, if some PostgreSQL could have written it.
fn format(word: u16) -> Option<(usize, usize)> {
    let (size, version) = (usize::from(word & 0xff00), usize::from(word & 0xff));
    (size.is_power_of_two() && size >= 1024 && (1..16).contains(&version))
        .then_some((size, version))
}

fn format_word(bytes: &[u8]) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(pd::PAGESIZE_VERSION..)?.first_chunk()?))
}

/// How much the first written block of `bytes` looks like a page: 2 for a sound layout, 1 for a
/// header in either byte order, 0 for neither.
pub fn likeness(bytes: &[u8]) -> u8 {
    let Some(block) = bytes.chunks(BLCKSZ).find(|block| block.iter().any(|&byte| byte != 0)) else {
        return 0;
    };
    match (format_word(block), block.try_into().map(Page)) {
        (_, Ok(page)) if page.problems().is_empty() => 2,
        (Some(word), _) => u8::from(format(word).or(format(word.swap_bytes())).is_some()),
        (None, _) => 0,
    }
}

/// Refuses the start of a page from a server that was built differently.
pub fn ensure_supported_format(bytes: &[u8]) -> Result<()> {
    const MODELLED: (usize, usize) = (BLCKSZ, LAYOUT_VERSION);
    let Some(word) = format_word(bytes) else { return Ok(()) };
    match (format(word), format(word.swap_bytes())) {
        (Some(MODELLED), _) | (None, None) => Ok(()),
        (None, Some(_)) => refuse!(
            "This page has big-endian byte order, and only little-endian pages are modelled. If \
             your server is little-endian, a tool swapped the bytes: dump the page with xxd."
        ),
        (Some((BLCKSZ, version)), _) => refuse!(
            "This page has layout version {version}. Only version {LAYOUT_VERSION} is modelled, \
             which PostgreSQL has written since 8.3."
        ),
        (Some((size, _)), _) => refuse!(
            "This page's size is {} KB ({size} bytes). Only the default page size of 8 KB is \
             modelled.",
            size / 1024
        ),
    }
}

pub fn ensure_heap(page: &Page) -> Result<()> {
    let has_header = (page.page_size(), page.layout_version()) == (BLCKSZ, LAYOUT_VERSION);
    if !has_header {
        ensure_supported_format(&page.0)?;
        // A header of zeros before other bytes is damage, and no new block.
        let zeroed = page.0[pd::LOWER..PAGE_HEADER_SIZE].iter().all(|&byte| byte == 0);
        if !zeroed && !holds_heap_tuples(page) {
            refuse!(
                "This is not an 8 KB PostgreSQL page: it has no page header. Check that it comes \
                 from a table's file, at a multiple of {BLCKSZ} bytes."
            );
        }
    } else if let Some(kind) = special_kind(page).or_else(|| map_kind(page)) {
        refuse!("This is a page of {kind}, not a heap page. {USE_THE_TABLE}");
    }
    Ok(())
}

/// Whether the pointers lead to a heap's tuples, whatever the header claims.
fn holds_heap_tuples(page: &Page) -> bool {
    let mut mended = page.clone();
    mended.0[..PAGE_HEADER_SIZE].copy_from_slice(&Page::empty().0[..PAGE_HEADER_SIZE]);
    mended.set_max_offset(MAX_TUPLES as u16);
    // An index keeps the end of the page to itself.
    mended
        .tuples()
        .any(|(lp, tuple)| mended.item_id(lp).extent().end == BLCKSZ && tuple.data().is_some())
}

/// Each index method has a special space of its own size, and most end it with their ID.
fn special_kind(page: &Page) -> Option<&'static str> {
    let kind = match (BLCKSZ.checked_sub(page.special())?, page.u16_at(BLCKSZ - 2)) {
        (16, 0xff80) => "a hash index",
        (16, 0xff81) => "a GiST index",
        (16, ..0xff80) => "a B-tree index",
        (8, 0xff82) => "an SP-GiST index",
        (8, 0xff83) => "a bloom index",
        (8, 0xf091..=0xf093) => "a BRIN index",
        (8, 0) if page.u32_at(BLCKSZ - 8) == SEQ_MAGIC => "a sequence",
        (8, ..0x100) => "a GIN index",
        _ => return None,
    };
    (page.upper() <= page.special() && !holds_heap_tuples(page)).then_some(kind)
}

/// The maps have the header of an empty heap page, and fill the rest of the block.
fn map_kind(page: &Page) -> Option<&'static str> {
    let is_bare =
        page.0[pd::FLAGS..PAGE_HEADER_SIZE] == Page::empty().0[pd::FLAGS..PAGE_HEADER_SIZE];
    let contents = Some(&page.0[PAGE_HEADER_SIZE..]).filter(|_| is_bare)?;
    if contents.iter().all(|&byte| byte == 0) {
        // A heap page that was logged has held a tuple, and keeps the remains.
        let was_logged = page.0[pd::LSN..pd::CHECKSUM] != [0; 8];
        return was_logged.then_some(
            "a visibility map with no bit set (or of a free space map with no room in it)",
        );
    }
    // After `fp_next_slot` comes a binary tree in which each node is the larger of its children.
    let tree = &contents[4..];
    let child = |index: usize| tree.get(index).copied().unwrap_or(0);
    let is_tree = (0..tree.len() / 2).all(|i| tree[i] == child(2 * i + 1).max(child(2 * i + 2)));
    if is_tree && tree[0] > 0 && (page.u32_at(PAGE_HEADER_SIZE) as usize) < BLCKSZ {
        return Some("a free space map");
    }
    // Two bits for each block, and none is all-frozen without being all-visible.
    contents.iter().all(|byte| byte >> 1 & !byte & 0x55 == 0).then_some("a visibility map")
}
