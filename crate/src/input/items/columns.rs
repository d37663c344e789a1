//! What each column of a listing means, under whatever name it was given.

use super::masks;
use crate::input::block::names_block;
use crate::input::listing::Table;
use crate::input::rebuild::Flags;
use crate::page::inspect::ITEM_COLUMNS;

/// Those of `heap_page_items()` come first, in its order.
#[derive(Clone, Copy, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Field {
    Lp, Offset, State, Length, Xmin, Xmax, Field3, Ctid, Infomask2, Infomask, Hoff, Bits, Oid, Data,
    /// The item's own TID.
    Address,
    Attrs,
    Block,
}

/// For each field but the last, without underscores, from the best name to the worst.
const NAMES: [&str; Field::Block as usize] = [
    "lp linepointer lineptr lpnum lpno linp tuple slot item itemid itemno pointer offnum",
    "lpoff lpoffset offset off",
    "lpflags lpflag lpstate lpstatus state flags flag status",
    "lplen lplength len length size",
    "txmin xmin",
    "txmax xmax",
    "tfield3 field3 tcid cid",
    "tctid nextctid newctid ctidptr",
    "tinfomask2 infomask2 mask2",
    "tinfomask infomask infomask1 mask",
    "thoff hoff",
    "tbits",
    "toid",
    "tdata",
    "ctid tid",
    "tattrs tupledatasplit",
];

pub struct Columns {
    /// Where each field is, and how far down its names that one stands.
    places: [Option<(usize, usize)>; NAMES.len() + 1],
    /// Columns such as `hhu` or `xmin_committed`, each of which is true or false.
    pub switches: Vec<(usize, Flags)>,
    /// Columns that may name flags, such as `raw_flags`.
    pub lists: Vec<usize>,
    /// Whether all those of `heap_page_items()` come first. Any others may then hold a row's values.
    pub are_usual: bool,
}

pub fn is_sought(name: &str) -> bool {
    // Each row is tried as a header, and most of its cells are empty or numbers.
    name.bytes().any(|byte| byte.is_ascii_lowercase())
        && (field(name).is_some() || masks::flag_named(name) != 0 || name.ends_with("_flags"))
}

fn field(name: &str) -> Option<(usize, usize)> {
    if names_block(name) {
        return Some((Field::Block as usize, 0));
    }
    let name = name.replace(['_', ' '], "");
    // As in `infomask_hex`.
    let name = ["hex", "bits", "bin"]
        .iter()
        .find_map(|form| name.strip_suffix(form))
        .filter(|stem| stem.contains("mask"))
        .unwrap_or(&name);
    let rank = |names: &str| names.split(' ').position(|known| known == name);
    NAMES.iter().enumerate().find_map(|(field, names)| Some((field, rank(names)?)))
}

impl Columns {
    /// `query` is the text above the table, in lower case.
    pub fn new(table: &Table, query: &str) -> Self {
        let are_usual = table.names.get(..ITEM_COLUMNS.len()).is_some_and(|it| it == ITEM_COLUMNS);
        let mut columns =
            Self { places: Default::default(), switches: Vec::new(), lists: Vec::new(), are_usual };
        // Only the query tells what a column named `to_hex` holds.
        let mut arguments = query.split("to_hex(").skip(1).filter_map(|it| it.split(')').next());
        for (column, name) in table.names.iter().enumerate() {
            let name = if name == "to_hex" { arguments.next().unwrap_or(name) } else { name };
            let is_value = are_usual && column >= ITEM_COLUMNS.len();
            if let Some((field, rank)) = field(name) {
                let place = &mut columns.places[field];
                if place.is_none_or(|(_, best)| rank < best) && (!is_value || names_block(name)) {
                    *place = Some((column, rank));
                }
            } else if !is_value && masks::flag_named(name) != 0 {
                columns.switches.push((column, masks::flag_named(name)));
            }
            if !is_value && ["flag", "mask", "hint"].iter().any(|word| name.contains(word)) {
                columns.lists.push(column);
            }
        }
        // Alone, a `length` is as likely to be that of the data.
        if !columns.is_proper(Field::Length) && !columns.has(Field::Offset) {
            columns.forget(Field::Length);
        }
        masks::tell_hot_apart(&mut columns.switches, table);
        columns
    }

    pub fn get(&self, field: Field) -> Option<usize> {
        Some(self.places[field as usize]?.0)
    }

    pub fn has(&self, field: Field) -> bool {
        self.get(field).is_some()
    }

    /// Whether the field is there under pageinspect's own name.
    pub fn is_proper(&self, field: Field) -> bool {
        matches!(self.places[field as usize], Some((_, 0)))
    }

    pub fn forget(&mut self, field: Field) {
        self.places[field as usize] = None;
    }

    /// Takes the column of one field for that of another.
    pub fn rename(&mut self, from: Field, to: Field) {
        self.places[to as usize] = self.places[from as usize].take();
    }

    /// Whether they say anything of a heap page's items.
    pub fn describe_items(&self) -> bool {
        use Field::*;
        [Xmin, Xmax, Ctid, Infomask, Infomask2, Data].iter().any(|&field| self.has(field))
            || [Lp, Offset, State, Length].iter().any(|&field| self.is_proper(field))
    }

    /// Whether a `SELECT` from the table itself could have these columns.
    pub fn may_be_visible_rows(&self) -> bool {
        use Field::*;
        ![Lp, Offset, State, Xmin, Xmax].iter().any(|&field| self.is_proper(field))
            && ![Ctid, Infomask, Infomask2, Data].iter().any(|&field| self.has(field))
            && self.switches.is_empty()
    }
}
