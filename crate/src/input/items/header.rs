//! A row of `page_header()` that came with a listing.

use super::super::block::Block;
use super::super::listing::{Table, whole};
use super::super::rebuild::Item;
use super::super::units::HEX;
use crate::page::*;

const NAMES: [&str; 6] = ["lower", "upper", "lsn", "checksum", "flags", "prune_xid"];

#[derive(Clone, Copy)]
pub struct Header {
    /// For each of [`NAMES`].
    values: [Option<u64>; NAMES.len()],
    lower: usize,
}

pub fn is_sought(name: &str) -> bool {
    NAMES.contains(&name.trim_start_matches("pd_"))
}

impl Header {
    /// If the table has `lower` and `upper`, and they are the same in all its rows.
    pub fn of(table: &Table) -> Option<Self> {
        let first = table.rows().next()?;
        let column = |name| table.names.iter().position(|it| it.trim_start_matches("pd_") == name);
        let bounds = [column("lower")?, column("upper")?];
        if table.rows().any(|row| bounds.iter().any(|&at| row.cell(at) != first.cell(at))) {
            return None;
        }
        let value = |name| {
            let cell = first.cell(column(name)?);
            if let Some((high, low)) = cell.split_once('/') {
                let half = |digits| u32::from_str_radix(digits, HEX).ok().map(u64::from);
                // The high half is stored first.
                return Some(half(low)? << u32::BITS | half(high)?);
            }
            cell.strip_prefix('-').map_or(whole(cell), |digits| Some(whole(digits)?.wrapping_neg()))
        };
        let values = NAMES.map(value);
        Some(Self { values, lower: values[0]?.try_into().ok()? })
    }

    pub fn pointers(&self) -> usize {
        self.lower.saturating_sub(PAGE_HEADER_SIZE) / ITEM_ID_SIZE
    }

    fn upper(&self) -> usize {
        self.values[1].map_or(0, |upper| upper as usize)
    }

    /// A post often shows the header of another page, or of another moment.
    pub fn fits(&self, items: &[Item], has_offsets: bool) -> bool {
        let tuples = items.iter().filter(|item| item.id.holds_space());
        let lowest = tuples.map(|item| item.id.offset()).fold(BLCKSZ, usize::min);
        let is_whole = has_offsets && self.pointers() == items.len();
        self.pointers() <= MAX_TUPLES
            && items.iter().all(|item| usize::from(item.lp) <= self.pointers())
            && (self.lower..=lowest).contains(&self.upper())
            && self.upper().is_multiple_of(MAXALIGN)
            && (!is_whole || self.upper() == lowest)
    }

    pub fn write(&self, block: &mut Block) {
        let places = [
            (pd::LOWER, 2),
            (pd::UPPER, 2),
            (pd::LSN, 8),
            (pd::CHECKSUM, 2),
            (pd::FLAGS, 2),
            (pd::PRUNE_XID, 4),
        ];
        for ((name, value), (at, size)) in NAMES.iter().zip(self.values).zip(places) {
            if let Some(value) = value {
                block.set_header_field(name, at, &value.to_le_bytes()[..size]);
            }
        }
    }
}
