//! The output of `pg_filedump`: raw (`-d`), or formatted with or without `-i` and `-f`.

use super::Form;
use super::block::{Block, Blocks, MAX_BLOCKS};
use super::dump::Cells;
use super::identify;
use super::rebuild::{Given, Item, rebuild};
use super::units::HEX;
use crate::error::{Result, refuse};
use crate::page::tuple::*;
use crate::page::*;
use crate::words::count;

const REMEDY: &str = "Paste the whole output of: pg_filedump -d -R BLOCK FILE";
const BYTES_IN_A_LINE: usize = 16;

/// What was printed about one block.
#[derive(Default)]
struct Section {
    position: Option<BlockNumber>,
    /// The lines of `<Header>`, as one.
    header: String,
    items: Vec<Item>,
    /// Each line of bytes, with its offset.
    bytes: Vec<(usize, Vec<u8>)>,
}

pub fn read(text: &str) -> Option<Blocks> {
    let mut sections: Vec<Section> = Vec::new();
    for line in text.lines().map(str::trim_ascii) {
        let starts_block = line.starts_with("Block ") && line.contains(" ***");
        let is_content = line.starts_with("Block Offset:") || pointer(line).is_some();
        if starts_block || is_content && sections.is_empty() {
            let position = field(line, "Block").filter(|&position| position > 0);
            sections.push(Section { position, ..Section::default() });
        }
        if sections.len() > MAX_BLOCKS {
            break;
        }
        if let Some(section) = sections.last_mut() {
            section.add(line);
        }
    }
    Blocks::of(Form::Filedump, &mut sections.into_iter().map(Section::block))
}

/// The number after `label`.
fn field(text: &str, label: &str) -> Option<u32> {
    let word = text.split_once(label)?.1.trim_ascii().split([' ', '\t']).next()?;
    word.strip_prefix("0x").map_or_else(|| word.parse(), |hex| u32::from_str_radix(hex, HEX)).ok()
}

fn pointer(line: &str) -> Option<Item> {
    let lp = field(line.starts_with("Item").then_some(line)?, "Item")?.try_into().ok()?;
    let flags = line.split_once("Flags: ")?.1;
    let state =
        ["UNUSED", "NORMAL", "REDIRECT", "DEAD"].iter().position(|s| flags.starts_with(s))?;
    let (offset, length) = (field(line, "Offset:")? & ItemId::OFFSET_MASK, field(line, "Length:")?);
    Some(Item::bare(lp, ItemId::from_fields(offset, state as u32, length)))
}

impl Section {
    fn add(&mut self, line: &str) {
        let (offset, cells) = line.split_once(": ").unwrap_or_default();
        if let (4 | 8, Ok(offset)) = (offset.len(), usize::from_str_radix(offset, HEX)) {
            let mut bytes = Vec::new();
            Cells::Hex.read(
                cells.split_once("  ").map_or(cells, |(digits, _)| digits),
                BYTES_IN_A_LINE,
                &mut bytes,
            );
            // With -a, offsets count from the start of the file.
            self.bytes.push((offset % BLCKSZ, bytes));
        } else if let Some(item) = pointer(line) {
            self.items.push(item);
        } else if let Some(item) = self.items.last_mut() {
            describe(item, line);
        } else {
            self.header.extend([line, " "]);
        }
    }

    fn block(self) -> Result<Block> {
        let (mut bytes, mut seen) = (Page::NEW, vec![false; BLCKSZ]);
        for (at, &byte) in self.bytes.iter().flat_map(|(offset, line)| (*offset..BLCKSZ).zip(line))
        {
            (bytes.0[at], seen[at]) = (byte, true);
        }
        let covers =
            |range| seen.get::<std::ops::Range<usize>>(range).is_some_and(|s| !s.contains(&false));
        let has_tuples = bytes
            .item_ids()
            .all(|(_, id)| !id.holds_space() || covers(id.offset()..id.offset() + id.length()));
        let position = self.position;
        let is_raw = self.items.is_empty() && !self.header.contains("Items:");
        let block = if covers(0..BLCKSZ) {
            Block::new(bytes)
        } else if !is_raw && covers(0..bytes.lower().max(PAGE_HEADER_SIZE)) && has_tuples {
            Block { unknown: vec![FREE_SPACE], ..Block::new(bytes) }
        } else if is_raw {
            let found = seen.iter().filter(|&&seen| seen).count();
            refuse!("This dump has {} of a page's 8,192. {REMEDY}", count(found, "byte"));
        } else {
            self.rebuilt()?
        };
        Ok(Block { position, ..block })
    }

    fn rebuilt(self) -> Result<Block> {
        let header = |label| field(&self.header, label);
        let format = header("Size").zip(header("Version")).map(|(size, version)| size | version);
        let mut start = Page::empty();
        start.set_u16(pd::PAGESIZE_VERSION, format.map_or(0, |format| format as u16));
        identify::ensure_supported_format(&start.0)?;
        let special_size = header("Special").and_then(|at| BLCKSZ.checked_sub(at as usize));
        if matches!(special_size, Some(identify::SMALL_SPECIAL | identify::LARGE_SPECIAL)) {
            refuse!(
                "This is a page of an index or a sequence, not a heap page. {}",
                identify::USE_THE_TABLE
            );
        }
        if let Some(items) = header("Items:").filter(|&items| items as usize != self.items.len()) {
            refuse!(
                "This dump has {} of its {}. {REMEDY}",
                self.items.len(),
                count(items as usize, "item")
            );
        }

        let has_headers = self.items.iter().any(|item| item.infomask.is_some());
        // For a frozen tuple it prints `FrozenTransactionId`, and not what is stored.
        let hides_xmin = self.items.iter().any(|item| item.xmin == Some(2));
        let columns = |name: &str| {
            name.starts_with("lp") || has_headers && !["t_oid", "t_data"].contains(&name)
        };
        let given =
            Given { columns: &columns, flags: 0, pointers: 0, counts_pointers: false, block: 0 };
        let mut block = rebuild(&self.items, &given)?;
        block.unknown.extend(hides_xmin.then_some(FROZEN_XMIN));
        for (name, label, at, size) in [
            ("lsn", "logid", pd::LSN, 4),
            ("lsn", "recoff", pd::LSN + 4, 4),
            ("checksum", "Checksum:", pd::CHECKSUM, 2),
            ("flags", "Flags:", pd::FLAGS, 2),
            ("lower", "Lower", pd::LOWER, 2),
            ("upper", "Upper", pd::UPPER, 2),
            ("special", "Special", pd::SPECIAL, 2),
            ("prune_xid", "Prune XID:", pd::PRUNE_XID, 4),
        ] {
            if let Some(value) = header(label) {
                block.set_header_field(name, at, &value.to_le_bytes()[..size]);
            }
        }
        Ok(block)
    }
}

/// Takes in one of the lines that `-i` prints under an item.
fn describe(item: &mut Item, line: &str) {
    if line.starts_with("XMIN:") {
        (item.xmin, item.xmax) = (field(line, "XMIN:"), field(line, "XMAX:"));
        item.field3 = field(line, "CID|XVAC:");
    } else if let (Some(block), Some(lp)) = (field(line, "Block Id:"), field(line, "linp Index:")) {
        item.ctid = Some(Tid::new(block, lp as OffsetNumber));
        item.infomask2 = field(line, "Attributes:").map(|natts| natts as u16);
        item.hoff = field(line, "Size:").map(|hoff| hoff as u8);
    } else if let Some(infomask) = field(line, "infomask:") {
        item.infomask = Some(infomask as u16);
        // The flags of t_infomask2 are given by name alone.
        for (name, flag) in [
            ("KEYS_UPDATED", HEAP_KEYS_UPDATED),
            ("HOT_UPDATED", HEAP_HOT_UPDATED),
            ("HEAP_ONLY", HEAP_ONLY_TUPLE),
        ] {
            item.infomask2 =
                item.infomask2.map(|mask| if line.contains(name) { mask | flag } else { mask });
        }
    } else if line.starts_with("t_bits:") || line.starts_with('[') {
        let bytes = line.split('[').filter_map(|entry| field(entry, "]:"));
        item.bits.get_or_insert_default().extend(bytes.map(|byte| byte as u8));
    }
}
