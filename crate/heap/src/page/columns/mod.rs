//! A tuple's columns, as `heap_deform_tuple` finds them. A page does not hold their types.

mod attribute;
mod datetime;
mod definition;
mod described;
mod float;
mod numeric;
mod output;
mod types;

pub use attribute::Attribute;

use super::varlena::{self, VARHDRSZ, VARHDRSZ_SHORT};
use super::{HeapPage, OffsetNumber, Version};
use crate::error::{Result, refuse};
use crate::words::{count, number};
use output::{output, unsigned};
use serde::Serialize;
pub use types::Type;

/// `varatt_external` behind its two bytes of header.
const TOAST_POINTER_SIZE: usize = 18;
const VARTAG_ONDISK: u8 = 18;
const VARHDRSZ_EXTERNAL: usize = 2;
const VARHDRSZ_COMPRESSED: usize = 8;
/// The bits of a size that are above these name the compression method.
const VARLENA_EXTSIZE_BITS: u32 = 30;
const VARLENA_EXTSIZE_MASK: usize = (1 << VARLENA_EXTSIZE_BITS) - 1;
const COLUMNS_IN_A_NULL_BYTE: usize = u8::BITS as usize;

/// A table's columns. Parse them from a list of types, a `CREATE TABLE`, or psql's `\d`.
///
/// ```
/// use compactify_heap::page::{HeapPage, Page, Row, Value, Version, columns::Columns};
///
/// let mut page = HeapPage::new(Page::empty(), 0, Version::DEFAULT);
/// let lp = page.insert(&Row::new(&[Value::Int(1), Value::Text("alice".into())])?)?;
/// let columns: Columns = "id int, name text".parse()?;
/// assert_eq!(columns.decode(&page, lp)?.fields[1].text.as_deref(), Some("alice"));
/// # Ok::<(), compactify_heap::error::Error>(())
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
            let byte =
                tuple.null_bitmap().and_then(|bitmap| bitmap.get(index / COLUMNS_IN_A_NULL_BYTE));
            byte.is_some_and(|byte| byte >> (index % COLUMNS_IN_A_NULL_BYTE) & 1 == 0)
        };

        let (mut fields, mut at) = (Vec::new(), 0);
        for (index, column) in self.0.iter().enumerate() {
            let field = if index >= natts {
                column.field(FieldKind::Missing, None, at, 0)
            } else if is_null(index) {
                column.field(FieldKind::Null, None, at, 0)
            } else {
                match column.read(data, at, page.version) {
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
    fn read(&self, data: &[u8], at: usize, version: Version) -> Result<Field> {
        let Self { name, type_name, .. } = self;
        let Some(kind) = self.kind else {
            refuse!(
                "The type \"{type_name}\" of {name} is unknown, so its length is too. Give a \
                 domain as its base type, and an enum as oid."
            );
        };
        let (fixed, alignment) = kind.storage();
        // Padding is zeros, and a varlena with a one-byte header has none.
        let is_packed =
            fixed.is_none() && data.get(at).is_some_and(|&byte| varlena::is_short(byte));
        let at = if is_packed { at } else { at.next_multiple_of(alignment) };
        let rest = data.get(at..).unwrap_or_default();
        let found = match fixed {
            Some(length) => rest
                .get(..length)
                .map(|datum| (FieldKind::Value, output(kind, datum, version), length)),
            None => read_varlena(kind, rest, version),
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
fn read_varlena(kind: Type, bytes: &[u8], version: Version) -> Option<(FieldKind, String, usize)> {
    let word = |at: usize| Some(unsigned(bytes.get(at..at + size_of::<u32>())?) as usize);
    let value = |header: usize, length: usize| {
        Some((FieldKind::Value, output(kind, bytes.get(header..length)?, version), length))
    };
    match *bytes {
        [varlena::EXTERNAL, VARTAG_ONDISK, ..] => {
            let [rawsize, extinfo, value, relation] =
                std::array::from_fn(|nth| word(VARHDRSZ_EXTERNAL + nth * size_of::<u32>()));
            let text = format!(
                "TOAST pointer: {} bytes, stored in {} as value {} of relation {}",
                number(rawsize?.checked_sub(VARHDRSZ)?),
                number(extinfo? & VARLENA_EXTSIZE_MASK),
                value?,
                relation?
            );
            Some((FieldKind::Toast, text, TOAST_POINTER_SIZE))
        }
        [header, ..] if varlena::is_short(header) => {
            value(VARHDRSZ_SHORT, varlena::short_length(header))
        }
        [header, ..] if !varlena::is_compressed(header) => {
            value(VARHDRSZ, varlena::long_length(word(0)?))
        }
        _ => {
            let (length, info) = (varlena::long_length(word(0)?), word(VARHDRSZ)?);
            let text = format!(
                "compressed with {}: {} bytes in {}",
                ["pglz", "lz4"].get(info >> VARLENA_EXTSIZE_BITS)?,
                number(info & VARLENA_EXTSIZE_MASK),
                number(bytes.get(VARHDRSZ_COMPRESSED..length)?.len())
            );
            Some((FieldKind::Compressed, text, length))
        }
    }
}
