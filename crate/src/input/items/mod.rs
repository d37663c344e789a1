//! Tables of `heap_page_items()`, with any columns that include the line pointer's.

mod records;
mod table;

use super::Form;
use super::block::{Block, Blocks, MAX_BLOCKS, names_block, unhex};
use super::rebuild::{Item, rebuild};
use crate::error::{Result, refuse};
use crate::page::inspect::ITEM_COLUMNS;
use crate::page::{BlockNumber, ItemId};
use crate::words::count;
use table::Table;

pub const REMEDY: &str =
    "Paste the whole output of: SELECT * FROM heap_page_items(get_raw_page('my_table', 0));";

pub fn read(text: &str) -> Option<Blocks> {
    let tables = table::find(text);
    let complete = tables.iter().any(|table| missing_columns(table).is_empty());
    let mut blocks = Vec::new();
    for table in tables.iter().filter(|table| !complete || missing_columns(table).is_empty()) {
        match pages(table) {
            Ok(pages) => blocks.extend(pages.into_iter().map(|page| Ok((table, page)))),
            Err(error) => blocks.push(Err(error)),
        }
    }
    let rebuilt =
        |found: Result<_>| found.and_then(|(table, (label, items))| block(table, label, items));
    Blocks::of(Form::Items, &mut blocks.into_iter().map(rebuilt))
}

fn missing_columns(table: &Table) -> Vec<&'static str> {
    let is_missing = |name: &&str| !table.has(name);
    ITEM_COLUMNS[..4].iter().copied().filter(is_missing).collect()
}

fn block(table: &Table, label: Option<BlockNumber>, items: Vec<Item>) -> Result<Block> {
    let mut block = Block { label, ..rebuild(items, &|name| table.has(name))? };
    if table.assumed_names {
        let note = "The rows have no column names, and were read as SELECT * would order them.";
        block.notes.push(note.to_owned());
    }
    Ok(block)
}

/// The items of each block, in the order in which the blocks first appear.
fn pages(table: &Table) -> Result<Vec<(Option<BlockNumber>, Vec<Item>)>> {
    let missing = missing_columns(table);
    if !missing.is_empty() {
        refuse!("This table lacks {}, so the layout is unknown. {REMEDY}", missing.join(" and "));
    }
    if let Some(reported) = table.count.filter(|&reported| reported != table.rows.len()) {
        refuse!("This table has {} of its {}. {REMEDY}", table.rows.len(), count(reported, "row"));
    }
    let label_column = table.names.iter().find(|name| names_block(name));
    let mut pages: Vec<(_, Vec<Item>)> = Vec::new();
    for (index, cells) in table.rows.iter().enumerate() {
        let row = Row { names: &table.names, cells, number: index + 1 };
        if cells.len() != table.names.len() {
            let (found, wanted) = (cells.len(), table.names.len());
            refuse!("Row {} has {found} cells, under {wanted} column names. {REMEDY}", row.number);
        }
        let label = label_column.map(|name| row.required(name, u32::MAX)).transpose()?;
        match pages.iter().rposition(|(known, _)| *known == label) {
            Some(page) => pages[page].1.push(row.item()?),
            None if pages.len() < MAX_BLOCKS => pages.push((label, vec![row.item()?])),
            None => refuse!("This table has over {MAX_BLOCKS} blocks. Paste fewer."),
        }
    }
    Ok(pages)
}

struct Row<'a> {
    names: &'a [String],
    cells: &'a [String],
    number: usize,
}

impl Row<'_> {
    fn item(&self) -> Result<Item> {
        let offset = self.required("lp_off", ItemId::OFFSET_MASK)?;
        let state = self.state()?;
        let length = self.required("lp_len", ItemId::OFFSET_MASK)?;
        let digits =
            |cell: &str| unhex(cell.trim_start_matches('\\').strip_prefix('x')?.as_bytes());
        // A spreadsheet may have dropped the zeros in front.
        let is_bits = |cell: &&str| {
            cell.len().is_multiple_of(u8::BITS as usize)
                && cell.bytes().all(|byte| b"01".contains(&byte))
        };
        Ok(Item {
            lp: self.required("lp", u16::MAX.into())? as u16,
            id: ItemId::from_fields(offset, state, length),
            xmin: self.whole("t_xmin", u32::MAX)?,
            xmax: self.whole("t_xmax", u32::MAX)?,
            field3: self.whole("t_field3", u32::MAX)?,
            ctid: self.cell("t_ctid").map(str::parse).transpose()?,
            infomask2: self.whole("t_infomask2", u16::MAX.into())?.map(|mask| mask as u16),
            infomask: self.whole("t_infomask", u16::MAX.into())?.map(|mask| mask as u16),
            hoff: self.whole("t_hoff", u8::MAX.into())?.map(|hoff| hoff as u8),
            bits: self.cell("t_bits").filter(is_bits).map(|bits| {
                let byte =
                    |eight: &[u8]| eight.iter().rfold(0, |byte, bit| 2 * byte + (bit - b'0'));
                bits.as_bytes().chunks(u8::BITS as usize).map(byte).collect()
            }),
            oid: self.whole("t_oid", u32::MAX)?,
            data: self.cell("t_data").and_then(digits),
        })
    }

    /// People often spell `lp_flags` out with a CASE.
    fn state(&self) -> Result<u32> {
        let word = self.cell("lp_flags").unwrap_or_default().to_ascii_lowercase();
        let named = ["unused", "normal", "redirect", "dead"].iter().position(|s| word.contains(s));
        named.map_or_else(|| self.required("lp_flags", 3), |state| Ok(state as u32))
    }

    /// The cell, unless it is null. No value is without digits, whatever `\pset null` says.
    fn cell(&self, name: &str) -> Option<&str> {
        let cell = &self.cells[self.names.iter().position(|given| given == name)?];
        let is_value = cell.contains(|c: char| c.is_ascii_digit()) || cell.ends_with("\\x");
        (is_value || name == "lp_flags").then(|| cell.strip_suffix(".0").unwrap_or(cell))
    }

    fn whole(&self, name: &str, most: u32) -> Result<Option<u32>> {
        let Some(cell) = self.cell(name) else { return Ok(None) };
        // `\pset numericlocale` groups the digits, and `t_field3` is printed with a sign.
        let value = cell.replace(',', "").parse::<i64>().ok();
        let least = if name == "t_field3" { i32::MIN.into() } else { 0 };
        match value.filter(|value| (least..=most.into()).contains(value)) {
            Some(value) => Ok(Some(value as u32)),
            None => refuse!(
                "Row {} has \"{cell:.40}\" as its {name}, which is a number from 0 to {most}. {REMEDY}",
                self.number
            ),
        }
    }

    fn required(&self, name: &str, most: u32) -> Result<u32> {
        match self.whole(name, most)? {
            Some(value) => Ok(value),
            None => refuse!("Row {} has no {name}. {REMEDY}", self.number),
        }
    }
}
