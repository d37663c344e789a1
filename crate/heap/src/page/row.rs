//! Column values laid out as a tuple, as `heap_form_tuple` does it.

use super::tuple::*;
use super::varlena::{VARATT_SHORT_MAX, VARHDRSZ, VARHDRSZ_SHORT, long_header, short_header};
use super::{MAX_TUPLE_SIZE, Tid, Xid, maxalign};
use crate::error::{Result, refuse};
use crate::words::number;

/// `MaxHeapAttributeNumber`.
const MAX_COLUMNS: usize = 1600;
/// The longest text that fits behind a one-byte length.
const MAX_SHORT_TEXT: usize = VARATT_SHORT_MAX - VARHDRSZ_SHORT;
const INT_SIZE: usize = size_of::<i32>();
const LETTERS: i32 = 26;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Null,
    Bool(bool),
    Int(i32),
    BigInt(i64),
    /// Always stored in line and uncompressed: there is no TOAST table here.
    Text(String),
}

/// A tuple that is not on a page yet.
#[derive(Clone, Debug)]
pub struct Row {
    /// The header's share is still blank, apart from the null bitmap.
    bytes: Vec<u8>,
    natts: u16,
    /// The `t_infomask` flags that describe the data.
    data_flags: u16,
    hoff: u8,
}

impl Row {
    pub fn new(values: &[Value]) -> Result<Self> {
        if values.len() > MAX_COLUMNS {
            refuse!(
                "A row has at most {} columns, not {}.",
                number(MAX_COLUMNS),
                number(values.len())
            );
        }
        let row = Self::form(values);
        if row.size() > MAX_TUPLE_SIZE {
            let (size, most) = (number(row.size()), number(MAX_TUPLE_SIZE));
            refuse!("The row is too big: it takes {size} bytes, and a page has room for {most}.");
        }
        Ok(row)
    }

    /// A row of `(a int, b text)` that takes exactly `size` bytes, header included.
    pub fn of_size(size: usize, id: i32) -> Self {
        let text = |length: usize| {
            let letter = char::from(b'a' + id.rem_euclid(LETTERS) as u8);
            Value::Text(letter.to_string().repeat(length))
        };
        let id_and = |text| [Value::Int(id), text];
        // Sizes that an integer and a text cannot add up to are made with a null.
        Self::form(&match size.clamp(MIN_TUPLE_SIZE, MAX_TUPLE_SIZE) - MIN_TUPLE_SIZE {
            0 => [Value::Null, Value::Null],
            data @ ..INT_SIZE => [Value::Null, text(data - VARHDRSZ_SHORT)],
            INT_SIZE => id_and(Value::Null),
            data => match data - INT_SIZE {
                rest @ ..=VARATT_SHORT_MAX => id_and(text(rest - VARHDRSZ_SHORT)),
                rest if rest - VARHDRSZ <= MAX_SHORT_TEXT => [Value::Null, text(data - VARHDRSZ)],
                rest => id_and(text(rest - VARHDRSZ)),
            },
        })
    }

    /// A row with the same values as `tuple`.
    pub fn copy_of(tuple: Tuple<'_>) -> Self {
        Self {
            bytes: tuple.bytes.to_vec(),
            natts: tuple.header.natts() as u16,
            data_flags: tuple.header.infomask
                & (HEAP_HASNULL | HEAP_HASVARWIDTH | HEAP_HASEXTERNAL | HEAP_HASOID_OLD),
            hoff: tuple.header.hoff,
        }
    }

    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    /// The tuple as committed transaction `xmin` stores it at `tid`.
    pub fn stamped(&self, xmin: Xid, tid: Tid) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        let header = TupleHeader {
            xmin,
            xmax: Xid::INVALID,
            field3: 0,
            ctid: tid,
            infomask2: self.natts,
            infomask: self.data_flags | HEAP_XMIN_COMMITTED | HEAP_XMAX_INVALID,
            hoff: self.hoff,
        };
        header.write(&mut bytes);
        bytes
    }

    fn form(values: &[Value]) -> Self {
        let mut bytes = vec![0; HEADER_SIZE];
        let mut data_flags = 0;
        if values.contains(&Value::Null) {
            data_flags |= HEAP_HASNULL;
            let bit = |(i, value): (usize, &Value)| u8::from(*value != Value::Null) << i;
            bytes.extend(
                values
                    .chunks(u8::BITS as usize)
                    .map(|eight| eight.iter().enumerate().map(bit).sum::<u8>()),
            );
        }
        if values.iter().any(|value| matches!(value, Value::Text(_))) {
            data_flags |= HEAP_HASVARWIDTH;
        }
        let hoff = maxalign(bytes.len());
        bytes.resize(hoff, 0);
        for value in values {
            append(&mut bytes, value);
        }
        Self { bytes, natts: values.len() as u16, data_flags, hoff: hoff as u8 }
    }
}

fn append(tuple: &mut Vec<u8>, value: &Value) {
    // Each of these types is aligned to its own size.
    let mut aligned = |datum: &[u8]| {
        tuple.resize(tuple.len().next_multiple_of(datum.len()), 0);
        tuple.extend(datum);
    };
    match value {
        Value::Null => {}
        Value::Bool(value) => aligned(&[u8::from(*value)]),
        Value::Int(value) => aligned(&value.to_le_bytes()),
        Value::BigInt(value) => aligned(&value.to_le_bytes()),
        Value::Text(text) => {
            if text.len() <= MAX_SHORT_TEXT {
                aligned(&[short_header(text.len())]);
            } else {
                aligned(&long_header(text.len()).to_le_bytes());
            }
            tuple.extend(text.as_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn makes_a_row_of_any_size() {
        for size in MIN_TUPLE_SIZE..=MAX_TUPLE_SIZE {
            assert_eq!(Row::of_size(size, 7).size(), size);
        }
    }

    #[test]
    fn a_ninth_column_with_nulls_lengthens_the_header() {
        let nulls = |columns| Row::new(&vec![Value::Null; columns]).unwrap().size();
        assert_eq!((nulls(8), nulls(9)), (24, 32));
    }
}
