//! The values in a story's tuples and index keys.

use crate::page::columns::{Attribute, Columns, Field, FieldKind};
use crate::page::tuple::{HEADER_SIZE, HEAP_HASNULL, TupleHeader};
use crate::page::*;
use std::rc::Rc;

/// `INDEX_MAX_KEYS`.
const MAX_KEY_COLUMNS: usize = 32;

/// The columns of a table or an index, as its catalog had them.
#[derive(Debug, PartialEq, Eq)]
pub struct Layout {
    pub(super) columns: Vec<Column>,
    /// The same for the whole story.
    pub(super) glossary: Rc<[Printed]>,
}

/// How the server printed a value that we cannot decode, such as an enum or an array.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Printed {
    pub type_name: String,
    pub bytes: Vec<u8>,
    pub text: String,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Column {
    /// A dropped column has no name, and keeps its place.
    pub attribute: Attribute,
    /// What it reads as in tuples that are older than it.
    pub missing: Option<String>,
}

impl Layout {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.columns
            .iter()
            .map(|column| column.attribute.name.as_str())
            .filter(|name| !name.is_empty())
    }

    /// One for each of [`Layout::names`]. A null has no text.
    pub fn values(&self, page: &HeapPage, lp: OffsetNumber) -> Vec<Field> {
        let columns = Columns::of(self.columns.iter().map(|column| &column.attribute));
        let fields = columns.decode(page, lp).unwrap_or_default().fields;
        let fields =
            fields.into_iter().zip(&self.columns).filter(|(field, _)| !field.name.is_empty());
        fields.map(|(field, column)| self.complete(field, column, &page.page)).collect()
    }

    /// An index tuple lays its columns out as a heap tuple does, so it is read as one.
    pub(super) fn key(&self, nulls: u32, data: &[u8]) -> String {
        let natts = self.columns.len().min(MAX_KEY_COLUMNS);
        let bitmap = (!nulls).to_le_bytes();
        let hoff = maxalign(HEADER_SIZE + bitmap.len());
        let mut tuple = [&vec![0; hoff], data].concat();
        tuple.truncate(MAX_TUPLE_SIZE);
        tuple[HEADER_SIZE..][..bitmap.len()].copy_from_slice(&bitmap);
        let header = TupleHeader {
            xmin: Xid::INVALID,
            xmax: Xid::INVALID,
            field3: 0,
            ctid: Tid::new(0, 1),
            infomask2: natts as u16,
            infomask: HEAP_HASNULL,
            hoff: hoff as u8,
        };
        header.write(&mut tuple);
        let mut page = Page::empty();
        page.add_item(1, &tuple);

        let fields = self.values(&HeapPage::new(page, 0, Version::LATEST), 1);
        let texts: Vec<_> = fields.iter().map(|f| f.text.as_deref().unwrap_or("NULL")).collect();
        texts.join(", ")
    }

    /// Fills in what only the server knew.
    fn complete(&self, mut field: Field, column: &Column, page: &Page) -> Field {
        let bytes = page.0.get(field.offset..field.offset + field.length);
        let is_of_field = |printed: &&Printed| {
            Some(&printed.bytes[..]) == bytes && printed.type_name == column.attribute.type_name
        };
        if field.kind == FieldKind::Missing {
            field.text.clone_from(&column.missing);
        } else if let Some(printed) = self.glossary.iter().find(is_of_field) {
            field.text = Some(printed.text.clone());
        }
        field
    }
}
