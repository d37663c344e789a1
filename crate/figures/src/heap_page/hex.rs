//! The page's bytes in hex, around the place that was last pointed at.

use compactify::page::{
    BLCKSZ, ITEM_ID_SIZE, MAXALIGN, OffsetNumber, PAGE_HEADER_SIZE, Page, item_id_bytes,
};
use compactify::words::{count, hex};
use serde::Serialize;
use tsify::Tsify;

pub const WINDOW: usize = 192;

#[derive(Serialize, Tsify)]
pub struct HexView {
    pub lines: Vec<HexLine>,
    pub note: String,
}

/// Eight bytes, which belong to at most one tuple.
#[derive(Serialize, Tsify)]
pub struct HexLine {
    pub offset: usize,
    pub hex: String,
    pub text: String,
    /// What they are.
    pub owner: String,
    pub selected: bool,
}

/// The offset of the first line for a window that shows `offset`.
pub fn window_start(offset: usize) -> usize {
    (offset / MAXALIGN * MAXALIGN).min(BLCKSZ - WINDOW)
}

impl HexView {
    pub fn without_layout() -> Self {
        let note =
            "The listing does not show where the tuples lie, so no byte of this page is known.";
        Self { lines: Vec::new(), note: note.to_owned() }
    }

    /// Of a page that was `rebuilt` from its items only the line pointers are certain.
    pub fn new(page: &Page, offset: usize, selected: Option<OffsetNumber>, rebuilt: bool) -> Self {
        let pointers = PAGE_HEADER_SIZE..page.lower();
        let line = |offset: usize| {
            let bytes = &page.0[offset..offset + MAXALIGN];
            let is_known = |i: usize| !rebuilt || pointers.contains(&(offset + i));
            let digits = (0..MAXALIGN)
                .map(|i| if is_known(i) { hex(&bytes[i..=i]) } else { "??".to_owned() });
            let letter = |i: usize| {
                if is_known(i) && matches!(bytes[i], b' '..=b'~') {
                    char::from(bytes[i])
                } else {
                    '·'
                }
            };
            let tuple = page
                .item_ids()
                .find(|(_, id)| id.holds_space() && id.extent().contains(&offset))
                .map(|(lp, _)| lp);
            let owner = match tuple {
                _ if offset < PAGE_HEADER_SIZE => "header".to_owned(),
                _ if pointers.contains(&offset) => {
                    format!("pointer {}", (offset - PAGE_HEADER_SIZE) / ITEM_ID_SIZE + 1)
                }
                Some(lp) => format!("tuple {lp}"),
                None if offset < page.upper() => "free".to_owned(),
                None => "hole".to_owned(),
            };
            let selected = selected.is_some_and(|lp| {
                tuple == Some(lp) || item_id_bytes(lp).start / MAXALIGN == offset / MAXALIGN
            });
            HexLine {
                offset,
                hex: digits.collect::<Vec<_>>().join(" "),
                text: (0..MAXALIGN).map(letter).collect(),
                owner,
                selected,
            }
        };
        let free_space = page.0.get(page.lower()..page.upper()).unwrap_or_default();
        let note = match free_space.iter().filter(|&&byte| byte != 0).count() {
            _ if rebuilt => {
                "This page was rebuilt from a list of items, so most of its bytes are unknown."
                    .to_owned()
            }
            0 => "The free space holds only zeros. Compact the page, and look again.".to_owned(),
            left => format!(
                "Compaction erases nothing: the free space still has {} of old tuples, which may be deleted ones.",
                count(left, "non-zero byte")
            ),
        };
        Self {
            lines: (window_start(offset)..)
                .step_by(MAXALIGN)
                .take(WINDOW / MAXALIGN)
                .map(line)
                .collect(),
            note,
        }
    }
}
