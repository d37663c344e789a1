//! Tells heap pages, damaged or not, from other blocks, and says what those are.

use super::units::KB;
use crate::error::{Result, refuse};
use crate::page::{BLCKSZ, LAYOUT_VERSION, MAX_TUPLES, PAGE_HEADER_SIZE, Page, pd};

pub const USE_THE_TABLE: &str = "Open a block of the table itself.";
/// `pd_pagesize_version` as a page that is modelled has it.
pub const FORMAT_BYTES: [u8; 2] = ((BLCKSZ | LAYOUT_VERSION) as u16).to_le_bytes();
const PAGE_SIZE_MASK: u16 = 0xff00;
const PLAUSIBLE_VERSIONS: std::ops::Range<usize> = 1..16;

/// The two sizes that an index's or a sequence's special space has.
pub const SMALL_SPECIAL: usize = 8;
pub const LARGE_SPECIAL: usize = 16;
const HASHO_PAGE_ID: u16 = 0xff80;
const GIST_PAGE_ID: u16 = 0xff81;
const SPGIST_PAGE_ID: u16 = 0xff82;
const BLOOM_PAGE_ID: u16 = 0xff83;
const MAX_BT_CYCLE_ID: u16 = 0xff7f;
const BRIN_PAGETYPE_META: u16 = 0xf091;
const BRIN_PAGETYPE_REGULAR: u16 = 0xf093;
const GIN_ALL_FLAGS: u16 = 0x00ff;
const SEQ_MAGIC: u32 = 0x1717;

/// In a byte of the visibility map: the lower of each block's two bits.
const ALL_VISIBLE_BITS: u8 = 0b0101_0101;

/// `pd_pagesize_version` as a size and a version, if some PostgreSQL could have written it.
fn format(word: u16) -> Option<(usize, usize)> {
    let (size, version) = (usize::from(word & PAGE_SIZE_MASK), usize::from(word & !PAGE_SIZE_MASK));
    (size.is_power_of_two() && size >= KB && PLAUSIBLE_VERSIONS.contains(&version))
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
            size / KB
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
    let kind = match (BLCKSZ.checked_sub(page.special())?, page.u16_at(BLCKSZ - size_of::<u16>())) {
        (LARGE_SPECIAL, HASHO_PAGE_ID) => "a hash index",
        (LARGE_SPECIAL, GIST_PAGE_ID) => "a GiST index",
        (LARGE_SPECIAL, ..=MAX_BT_CYCLE_ID) => "a B-tree index",
        (SMALL_SPECIAL, SPGIST_PAGE_ID) => "an SP-GiST index",
        (SMALL_SPECIAL, BLOOM_PAGE_ID) => "a bloom index",
        (SMALL_SPECIAL, BRIN_PAGETYPE_META..=BRIN_PAGETYPE_REGULAR) => "a BRIN index",
        (SMALL_SPECIAL, 0) if page.u32_at(BLCKSZ - SMALL_SPECIAL) == SEQ_MAGIC => "a sequence",
        (SMALL_SPECIAL, ..=GIN_ALL_FLAGS) => "a GIN index",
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
        let was_logged = page.0[pd::LSN..pd::CHECKSUM].iter().any(|&byte| byte != 0);
        return was_logged.then_some(
            "a visibility map with no bit set (or of a free space map with no room in it)",
        );
    }
    // After `fp_next_slot` comes a binary tree in which each node is the larger of its children.
    let tree = &contents[size_of::<u32>()..];
    let child = |index: usize| tree.get(index).copied().unwrap_or(0);
    let is_tree = (0..tree.len() / 2).all(|i| tree[i] == child(2 * i + 1).max(child(2 * i + 2)));
    if is_tree && tree[0] > 0 && (page.u32_at(PAGE_HEADER_SIZE) as usize) < BLCKSZ {
        return Some("a free space map");
    }
    // Two bits for each block, and none is all-frozen without being all-visible.
    let only_frozen = |byte: &u8| byte >> 1 & !byte & ALL_VISIBLE_BITS;
    contents.iter().all(|byte| only_frozen(byte) == 0).then_some("a visibility map")
}
