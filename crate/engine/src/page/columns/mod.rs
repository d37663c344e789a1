//! A tuple's columns, as `heap_deform_tuple` finds them. A page does not hold their types.

mod attribute;
mod definition;
mod output;
mod types;

pub use attribute::Attribute;

use super::{HeapPage, OffsetNumber};
use crate::error::{Result, refuse};
use crate::words::{count, number};
use output::{output, signed};
use serde::Serialize;
pub use types::Type;

/// `varatt_external` behind its two bytes of header.
const TOAST_POINTER_SIZE: usize = 18;
const VARTAG_ONDISK: u8 = 18;

/// A table's columns. Parse them from a list of types, a `CREATE TABLE`, or psql's `\d`.
///
/// ```
/// use compactify_engine::page::{HeapPage, Page, Row, Value, Version, columns::Columns};
///
/// let mut page = HeapPage::new(Page::empty(), 0, Version::DEFAULT);
/// let lp = page.insert(&Row::new(&[Value::Int(1), Value::Text("alice".into())])?)?;
/// let columns: Columns = "id int, name text".parse()?;
/// assert_eq!(columns.decode(&page, lp)?.fields[1].text.as_deref(), Some("alice"));
/// # Ok::<(), compactify_engine::error::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Columns(Vec<Column>);

#[derive(Clone, Debug)]
struct Column {
    name: String,
    type_name: String,
    /// `None` if the type is not known.
    kind: Option<Type>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum FieldKind {
    Value,
    Null,
    /// The column was added after the tuple was written, so it reads as its default.
    Missing,
    Compressed,
    /// A pointer into the TOAST table.
    Toast,
}

/// One column of one tuple.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Field {
    pub name: String,
    pub kind: FieldKind,
    /// The value as the server prints it, or a description of what stands in its place.
    pub text: Option<String>,
    /// Where on the page its bytes start.
    pub offset: usize,
    pub length: usize,
    /// The bytes before `offset` that only align it.
    pub padding: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct DecodedTuple {
    pub fields: Vec<Field>,
    /// Why the fields do not account for the whole tuple.
    pub stopped: Option<String>,
}

impl Columns {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|column| column.name.as_str())
    }

    pub fn decode(&self, page: &HeapPage, lp: OffsetNumber) -> Result<DecodedTuple> {
        let tuple = page.existing_tuple(lp)?;
        let knows_nulls = page.knows("t_bits")
            || page.knows("t_infomask")
                && tuple.header.bitmap_size() == 0
                && page.knows("t_infomask2");
        if !page.knows("t_data") || !knows_nulls {
            refuse!(
                "The input gave no t_data or no t_bits, so the values are unknown. Paste the page itself."
            );
        }
        let Some(data) = tuple.data() else {
            refuse!("Tuple {lp} is damaged: its t_hoff does not lead to its data.");
        };
        let start = page.page.item_id(lp).offset() + usize::from(tuple.header.hoff);
        let natts = if page.knows("t_infomask2") { tuple.header.natts() } else { self.0.len() };
        let is_null = |index: usize| {
            let byte = tuple.null_bitmap().and_then(|bitmap| bitmap.get(index / 8));
            byte.is_some_and(|byte| byte >> (index % 8) & 1 == 0)
        };

        let (mut fields, mut at) = (Vec::new(), 0);
        for (index, column) in self.0.iter().enumerate() {
            let field = if index >= natts {
                column.field(FieldKind::Missing, None, at, 0)
            } else if is_null(index) {
                column.field(FieldKind::Null, None, at, 0)
            } else {
                match column.read(data, at) {
                    Ok(field) => field,
                    Err(cause) => return Ok(DecodedTuple { fields, stopped: Some(cause.0) }),
                }
            };
            let padding = field.offset - at;
            at = field.offset + field.length;
            fields.push(Field { offset: start + field.offset, padding, ..field });
        }
        let stopped = (natts > self.0.len() || at < data.len()).then(|| {
            format!(
                "The tuple has {}, and the {} given leave {} over. A dropped column keeps its place.",
                count(natts, "column"),
                self.0.len(),
                count(data.len() - at, "byte")
            )
        });
        Ok(DecodedTuple { fields, stopped })
    }
}

impl Column {
    fn field(&self, kind: FieldKind, text: Option<String>, offset: usize, length: usize) -> Field {
        Field { name: self.name.clone(), kind, text, offset, length, padding: 0 }
    }

    /// The field that comes next after `at` in `data`.
    fn read(&self, data: &[u8], at: usize) -> Result<Field> {
        let Self { name, type_name, .. } = self;
        let Some(kind) = self.kind else {
            refuse!(
                "The type \"{type_name}\" of {name} is unknown, so its length is too. Give a \
                 domain as its base type, and an enum as oid."
            );
        };
        let (fixed, alignment) = kind.storage();
        // Padding is zeros, and a varlena with a one-byte header has none.
        let is_packed = fixed.is_none() && data.get(at).is_some_and(|byte| byte & 1 == 1);
        let at = if is_packed { at } else { at.next_multiple_of(alignment) };
        let rest = data.get(at..).unwrap_or_default();
        let found = match fixed {
            Some(length) => {
                rest.get(..length).map(|datum| (FieldKind::Value, output(kind, datum), length))
            }
            None => varlena(kind, rest),
        };
        match found {
            Some((kind, text, length)) => Ok(self.field(kind, Some(text), at, length)),
            None => refuse!(
                "The bytes left for {name} are no {type_name}. Check the types and their order."
            ),
        }
    }
}

/// What `bytes` start with: its kind, its text and its length.
fn varlena(kind: Type, bytes: &[u8]) -> Option<(FieldKind, String, usize)> {
    // The top two bits of a size name the compression method.
    const SIZE_MASK: usize = (1 << 30) - 1;
    let word = |at: usize| Some(signed(bytes.get(at..at + 4)?) as u32 as usize);
    Some(match *bytes {
        [1, VARTAG_ONDISK, ..] => {
            let (size, stored) = (number(word(2)?.checked_sub(4)?), number(word(6)? & SIZE_MASK));
            let (value, relation) = (word(10)?, word(14)?);
            let text = format!(
                "TOAST pointer: {size} bytes, stored in {stored} as value {value} of relation {relation}"
            );
            (FieldKind::Toast, text, TOAST_POINTER_SIZE)
        }
        [header, ..] if header & 1 == 1 => {
            let length = usize::from(header >> 1);
            (FieldKind::Value, output(kind, bytes.get(1..length)?), length)
        }
        [header, ..] if header & 2 == 0 => {
            let length = word(0)? >> 2;
            (FieldKind::Value, output(kind, bytes.get(4..length)?), length)
        }
        _ => {
            let (length, info) = (word(0)? >> 2, word(4)?);
            let (method, stored) = (["pglz", "lz4"].get(info >> 30)?, bytes.get(8..length)?.len());
            let text = format!(
                "compressed with {method}: {} bytes in {}",
                number(info & SIZE_MASK),
                number(stored)
            );
            (FieldKind::Compressed, text, length)
        }
    })
}
