//! From the rows of one page to a block, with a note on all that had to be derived or guessed.

use super::super::block::Block;
use super::super::rebuild::{Given, HEAP_ONLY, Item, rebuild};
use super::cells::{Cells, Pointer};
use super::columns::Field;
use super::masks::{self, Flags, Readings};
use super::{Listing, REMEDY, attrs, pointers};
use crate::error::{Result, refuse};
use crate::page::inspect::ITEM_COLUMNS;
use crate::page::tuple::*;
use crate::page::*;
use crate::words::count;

const HINTS: u16 = HEAP_XMIN_FROZEN | HEAP_XMAX_COMMITTED | HEAP_XMAX_INVALID;

struct Reader<'a> {
    listing: &'a Listing<'a>,
    rows: &'a [Cells<'a>],
    /// One for each row.
    items: Vec<Item>,
    /// The flags that the listing shows, besides those in its masks.
    told: Flags,
    notes: Vec<String>,
}

pub fn read(
    listing: &Listing,
    label: Option<BlockNumber>,
    rows: &[Cells],
    is_alone: bool,
) -> Result<Block> {
    let mut items = Vec::new();
    let mut pointers = Vec::new();
    for row in rows {
        pointers.push(row.pointer()?);
        items.push(Item { lp: row.lp()?.unwrap_or(0), ..row.tuple()? });
    }
    let mut reader = Reader { listing, rows, items, told: 0, notes: Vec::new() };
    reader.identify(&pointers);
    reader.read_masks()?;
    reader.read_attrs();

    let tuples =
        || reader.items.iter().zip(&pointers).filter(|(it, _)| it.id.state() == LpState::Normal);
    let has = |field| listing.columns.has(field);
    let has_offsets = has(Field::Offset) && tuples().all(|(_, it)| it.offset.is_some());
    let has_lengths = has(Field::Length) && tuples().all(|(_, it)| it.length.is_some());
    let Reader { mut items, told, mut notes, .. } = reader;
    let tells_heap_only = told & HEAP_ONLY != 0 || has(Field::Infomask2);
    let knows_redirects = pointers::redirect(&mut items, tells_heap_only)?;
    if !knows_redirects {
        notes.push("Without lp_off, where each redirect leads is a guess.".to_owned());
    }
    pointers::lay_out(&mut items, has_offsets, has_lengths)?;

    let header = listing.header.filter(|header| is_alone && header.fits(&items, has_offsets));
    if listing.header.is_some() && header.is_none() {
        notes.push(
            "The row of page_header() does not fit these items, so it is left out.".to_owned(),
        );
    }
    let reported = listing.table.reported.filter(|_| is_alone).unwrap_or(0).min(MAX_TUPLES);
    let is_given = |name: &str| match name {
        "lp_off" => has_offsets,
        "lp_len" => has_lengths,
        "t_bits" => has(Field::Bits) || has(Field::Attrs),
        "t_oid" => has(Field::Oid),
        "t_data" => has(Field::Data) || has(Field::Attrs),
        _ => items.iter().any(|item| item.has_whole(name)) || listing.columns.are_usual,
    };
    let given = Given {
        columns: &is_given,
        flags: told,
        pointers: header.map_or(reported, |header| header.pointers()),
        counts_pointers: header.is_some(),
        block: label.unwrap_or(0),
    };
    let mut block = rebuild(&items, &given)?;
    block.unknown.extend((!knows_redirects).then_some(REDIRECTS));
    block.notes.extend(notes);
    block.label = label;
    match header {
        Some(header) => header.write(&mut block),
        None => block.notes.extend(listing.may_lack_rows()),
    }
    let is_made_up = !has_offsets || !has_lengths || !block.unlisted.is_empty();
    if is_made_up && let Some(problem) = block.page.problems().first() {
        let cause = if block.unlisted.is_empty() { "contradict each other" } else { "are too few" };
        refuse!("These rows {cause}. {} {REMEDY}", problem.message);
    }
    Ok(block)
}

impl Reader<'_> {
    fn identify(&mut self, pointers: &[Pointer]) {
        let columns = &self.listing.columns;
        if !columns.has(Field::Lp) && !columns.has(Field::Address) {
            pointers::number(&mut self.items);
            self.notes.push(
                "There is no lp, so the pointers are numbered in the order of the rows.".to_owned(),
            );
        }
        let shown =
            [Field::Xmin, Field::Xmax, Field::Ctid, Field::Infomask, Field::Infomask2, Field::Data];
        let shown = shown.into_iter().find(|&field| columns.has(field));
        let mut guessed = 0;
        for ((item, row), &(mut pointer)) in self.items.iter_mut().zip(self.rows).zip(pointers) {
            // A `status` of the author's own may call a tuple dead whose pointer is not.
            if !columns.is_proper(Field::State) && item.xmin.is_some_and(|xmin| xmin > 0) {
                pointer.state = Some(LpState::Normal as u32);
            }
            let has_tuple = shown.map(|field| !row.text(field).is_empty());
            guessed += usize::from(pointers::identify(item, pointer, has_tuple));
        }
        if pointers.iter().any(|pointer| pointer.state.is_none()) {
            let mut note =
                "There is no lp_flags, so it is derived from the other columns.".to_owned();
            if guessed > 0 {
                let (pointers, or_redirect) = (
                    count(guessed, "pointer"),
                    if columns.has(Field::Offset) { "" } else { " or a redirect" },
                );
                note += &format!(
                    " With no tuple, {pointers} could as well be dead{or_redirect}, but is shown as unused."
                );
            }
            self.notes.push(note);
        }
    }

    fn read_masks(&mut self) -> Result<()> {
        let Listing { columns, table, query, .. } = self.listing;
        self.told = columns.switches.iter().fold(0, |all, (_, flag)| all | flag);
        if self.rows.iter().any(|row| row.hints() != 0) {
            self.told |= Flags::from(HINTS);
        }
        let is_list = |column| self.rows.iter().any(|row| masks::listed(row.row.cell(column)) != 0);
        for &column in columns.lists.iter().filter(|&&column| is_list(column)) {
            // Other lists may name only the flags that their author cared for.
            let name = &table.names[column];
            let named = self.rows.iter().fold(0, |all, row| all | row.listed_flags());
            self.told |= match name.as_str() {
                "raw_flags" => Flags::MAX,
                _ if name.ends_with("infomask") => named | Flags::from(u16::MAX),
                _ if name.ends_with("infomask2") => masks::second(u16::MAX),
                _ => named,
            };
        }

        let fields = [Field::Infomask, Field::Infomask2];
        let readings = fields.map(|field| {
            let column = columns.get(field).filter(|&column| !is_list(column))?;
            let cell = |(row, item): (&'_ Cells<'_>, &Item)| {
                item.id.state() == LpState::Normal
                    || row.row.cell(column).contains(|c: char| c.is_ascii_digit())
            };
            let cells: Vec<_> = self
                .rows
                .iter()
                .zip(&self.items)
                .map(|pair| if cell(pair) { pair.0.row.cell(column) } else { "" })
                .collect();
            Some(Readings::new(&cells, &self.items, field == Field::Infomask2))
        });
        let certain = readings.iter().flatten().find_map(Readings::is_hex);
        for (field, readings) in fields.into_iter().zip(readings) {
            let (Some(readings), Some(column)) = (readings, columns.get(field)) else { continue };
            let name = ITEM_COLUMNS[field as usize];
            let mut converted =
                query.split("to_hex(").skip(1).filter_map(|it| it.split([')', ':']).next());
            let says_hex =
                table.names[column].contains("hex") || converted.any(|it| it.ends_with(name));
            let says_decimal = columns.are_usual || query.contains("heap_page_item");
            let clue = says_hex.then_some(true).or(certain).or(says_decimal.then_some(false));
            if clue.is_none() && readings.is_ambiguous() {
                self.notes.push(format!(
                    "{name} is ambiguous: it could be decimal or hex, and is read as decimal. If it \
                     is hex, write 0x before one of its values."
                ));
            }
            let Some(masks) = readings.choose(clue == Some(true)) else {
                let is_bad = |row: &&Cells| {
                    Readings::new(&[row.text(field)], &[], false).choose(false).is_none()
                };
                let row = self.rows.iter().find(is_bad).unwrap_or(&self.rows[0]);
                return row.refuse(field, "16 bits, in decimal or hex like the rest of its column");
            };
            for (item, mask) in self.items.iter_mut().zip(masks) {
                *(if field == Field::Infomask {
                    &mut item.infomask
                } else {
                    &mut item.infomask2
                }) = mask;
            }
        }
        if self.told as u16 == u16::MAX {
            for item in self.items.iter_mut().filter(|item| item.id.state() == LpState::Normal) {
                item.infomask.get_or_insert(item.flags as u16);
            }
        }
        Ok(())
    }

    fn read_attrs(&mut self) {
        let columns = &self.listing.columns;
        if columns.has(Field::Attrs) && !columns.has(Field::Data) {
            for (item, row) in self.items.iter_mut().zip(self.rows) {
                if item.id.state() == LpState::Normal && !row.text(Field::Attrs).is_empty() {
                    attrs::join(row.text(Field::Attrs), item);
                }
            }
            self.notes.push("t_data is derived from t_attrs.".to_owned());
        }
    }
}
