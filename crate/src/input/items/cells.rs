//! Reads the cells of one row, each by what its column means.

use super::super::block::unhex;
use super::super::listing::{Row, leading_whole, whole};
use super::super::rebuild::Item;
use super::REMEDY;
use super::columns::{Columns, Field};
use super::masks::{self, Flags};
use crate::error::{Result, refuse};
use crate::page::inspect::ITEM_COLUMNS;
use crate::page::tuple::*;
use crate::page::{ItemId, LpState, OffsetNumber, Tid};

const STATES: [&str; 4] = ["unused", "normal", "redirect", "dead"];

#[derive(Clone, Copy)]
pub struct Cells<'a> {
    pub row: Row<'a>,
    pub columns: &'a Columns,
    /// From 1.
    pub number: usize,
}

/// A line pointer, as far as its row tells.
#[derive(Clone, Copy)]
pub struct Pointer {
    pub offset: Option<u32>,
    pub state: Option<u32>,
    pub length: Option<u32>,
}

impl<'a> Cells<'a> {
    pub fn text(&self, field: Field) -> &'a str {
        self.columns.get(field).map_or("", |column| self.row.cell(column))
    }

    /// Unless it is null. No value is without digits, whatever `\pset null` says.
    fn value(&self, field: Field) -> Option<&'a str> {
        Some(self.text(field)).filter(|cell| cell.contains(|c: char| c.is_ascii_digit()))
    }

    pub fn whole(&self, field: Field, most: u32) -> Result<Option<u32>> {
        let Some(cell) = self.value(field) else { return Ok(None) };
        let number = match cell.strip_prefix('-') {
            Some(digits) if field == Field::Field3 => {
                whole(digits).map(|it| (it as u32).wrapping_neg().into())
            }
            _ if matches!(field, Field::Xmin | Field::Xmax) => xid(cell).map(|(xid, _)| xid),
            _ => whole(cell),
        };
        match number.filter(|&number| number <= most.into()) {
            Some(number) => Ok(Some(number as u32)),
            None => self.refuse(field, &format!("a number from 0 to {most}")),
        }
    }

    pub fn tid(&self, field: Field) -> Result<Option<Tid>> {
        let Some(cell) = self.value(field) else { return Ok(None) };
        match cell.split_inclusive(')').next().unwrap_or(cell).parse() {
            Ok(tid) => Ok(Some(tid)),
            Err(_) => self.refuse(field, "a TID such as (0,1)"),
        }
    }

    pub fn refuse<T>(&self, field: Field, kind: &str) -> Result<T> {
        let name = ITEM_COLUMNS.get(field as usize).unwrap_or(&"place");
        let cell = self.text(field);
        refuse!("Row {} has \"{cell:.40}\" as its {name}, which is {kind}. {REMEDY}", self.number)
    }

    pub fn lp(&self) -> Result<Option<OffsetNumber>> {
        let lp = self.whole(Field::Lp, OffsetNumber::MAX.into())?.map(|lp| lp as OffsetNumber);
        if lp.is_some() { Ok(lp) } else { Ok(self.tid(Field::Address)?.map(|tid| tid.offset)) }
    }

    /// Whether it is a spreadsheet's sum.
    pub fn is_total(&self) -> bool {
        let first = (0..self.row.len()).map(|at| self.row.cell(at)).find(|cell| !cell.is_empty());
        let first = first.filter(|cell| cell.starts_with(char::is_alphabetic));
        let first = first.unwrap_or_default().to_ascii_lowercase();
        first.contains("total") || first.starts_with("sum")
    }

    pub fn pointer(&self) -> Result<Pointer> {
        for field in [Field::Offset, Field::State, Field::Length] {
            let is_cut = self.columns.get(field).is_some_and(|column| column >= self.row.len());
            if is_cut && self.columns.is_proper(field) {
                let (found, name) = (self.row.len(), ITEM_COLUMNS[field as usize]);
                refuse!(
                    "Row {} has {found} cells, and ends before its {name}. {REMEDY}",
                    self.number
                );
            }
        }
        let (state, words) = (self.state()?, self.text(Field::State));
        // As in `redirect to 4`.
        let target = (state == Some(LpState::Redirect as u32)
            && words.starts_with(char::is_alphabetic))
        .then(|| leading_whole(words.trim_start_matches(|c: char| !c.is_ascii_digit())))
        .flatten()
        .map(|(target, _)| target as u32 & ItemId::OFFSET_MASK);
        let offset = self.whole(Field::Offset, ItemId::OFFSET_MASK)?.or(target);
        Ok(Pointer { offset, state, length: self.whole(Field::Length, ItemId::OFFSET_MASK)? })
    }

    pub fn state(&self) -> Result<Option<u32>> {
        let words = self.text(Field::State).to_ascii_lowercase();
        let named = STATES.iter().position(|state| words.contains(state));
        match named.or(words.contains("used").then_some(LpState::Normal as usize)) {
            Some(state) => Ok(Some(state as u32)),
            None => self.whole(Field::State, LpState::Dead as u32),
        }
    }

    /// All but the pointer, the masks and `t_attrs`, which depend on other rows.
    pub fn tuple(&self) -> Result<Item> {
        // A spreadsheet may have dropped the zeros in front.
        let is_bits = |cell: &&str| {
            cell.len().is_multiple_of(u8::BITS as usize)
                && cell.bytes().all(|it| b"01".contains(&it))
        };
        Ok(Item {
            xmin: self.whole(Field::Xmin, u32::MAX)?,
            xmax: self.whole(Field::Xmax, u32::MAX)?,
            field3: self.whole(Field::Field3, u32::MAX)?,
            ctid: self.tid(Field::Ctid)?,
            hoff: self.whole(Field::Hoff, u8::MAX.into())?.map(|hoff| hoff as u8),
            bits: self.value(Field::Bits).filter(is_bits).map(|bits| {
                let byte =
                    |eight: &[u8]| eight.iter().rfold(0, |byte, bit| 2 * byte + (bit - b'0'));
                bits.as_bytes().chunks(u8::BITS as usize).map(byte).collect()
            }),
            oid: self.whole(Field::Oid, u32::MAX)?,
            data: bytea(self.text(Field::Data)),
            flags: self.hints() | self.listed_flags() | self.switched_flags(),
            ..Item::bare(0, ItemId::UNUSED)
        })
    }

    /// From the letter after a transaction's ID: committed, aborted or frozen.
    pub fn hints(&self) -> Flags {
        let hint = |field, committed: u16, invalid: u16| match xid(self.text(field)) {
            Some((_, Some(b'c'))) => committed,
            Some((_, Some(b'a'))) => invalid,
            Some((_, Some(b'f'))) if field == Field::Xmin => HEAP_XMIN_FROZEN,
            _ => 0,
        };
        let xmin = hint(Field::Xmin, HEAP_XMIN_COMMITTED, HEAP_XMIN_INVALID);
        (xmin | hint(Field::Xmax, HEAP_XMAX_COMMITTED, HEAP_XMAX_INVALID)).into()
    }

    pub fn listed_flags(&self) -> Flags {
        self.columns.lists.iter().fold(0, |all, &column| all | masks::listed(self.row.cell(column)))
    }

    fn switched_flags(&self) -> Flags {
        let is_on = |cell: &str| {
            cell.starts_with(['t', 'T', 'y', 'Y', '✓']) || whole(cell).is_some_and(|it| it > 0)
        };
        let on = self.columns.switches.iter().filter(|&&(column, _)| is_on(self.row.cell(column)));
        on.fold(0, |all, (_, flag)| all | flag)
    }
}

/// `726`, and the letter in `726 (c)`, `726 c` or `726 (committed)`.
fn xid(cell: &str) -> Option<(u64, Option<u8>)> {
    let (xid, rest) = leading_whole(cell)?;
    let word = rest.trim_start_matches([' ', '(']).split([' ', ')']).next()?;
    let is_hint = !word.is_empty()
        && ["committed", "aborted", "frozen"].iter().any(|hint| hint.starts_with(word));
    if is_hint { Some((xid, word.bytes().next())) } else { Some((whole(cell)?, None)) }
}

/// `\x01ff`, `\\x01ff` or `0x01ff`, unless it is visibly cut short.
pub fn bytea(cell: &str) -> Option<Vec<u8>> {
    let digits = cell.trim_start_matches(['\\', '0']).strip_prefix(['x', 'X'])?;
    unhex(digits.split(' ').next()?.as_bytes())
}
