//! Values as the server prints them.

use super::Type;
use super::datetime::{date, interval, time, timestamp};
use super::float::{FLOAT4, FLOAT8};
use super::numeric::numeric;
use crate::page::Version;
use crate::words::hex;
use std::ops::Range;

const UUID_GROUPS: [Range<usize>; 5] = [0..4, 4..6, 6..8, 8..10, 10..16];

/// `datum` has the type's length, or is what follows a varlena's header.
pub fn output(kind: Type, datum: &[u8], version: Version) -> String {
    let raw = || format!("\\x{}", hex(datum));
    match kind {
        Type::Bool => if datum == [0] { "f" } else { "t" }.to_owned(),
        Type::Int2 => (unsigned(datum) as i16).to_string(),
        Type::Int4 => (unsigned(datum) as i32).to_string(),
        Type::Int8 => (unsigned(datum) as i64).to_string(),
        Type::Unsigned => unsigned(datum).to_string(),
        Type::Float4 => FLOAT4.output(unsigned(datum)),
        Type::Float8 => FLOAT8.output(unsigned(datum)),
        Type::Date => date(unsigned(datum) as i32),
        Type::Time => time(unsigned(datum) as i64),
        Type::Timestamp => timestamp(unsigned(datum) as i64, ""),
        Type::TimestampTz => timestamp(unsigned(datum) as i64, "+00"),
        Type::Interval => {
            let (micros, rest) = datum.split_at(size_of::<i64>());
            let (days, months) = rest.split_at(size_of::<i32>());
            interval(
                unsigned(micros) as i64,
                unsigned(days) as i32,
                unsigned(months) as i32,
                version,
            )
        }
        Type::Uuid => UUID_GROUPS.map(|group| hex(&datum[group])).join("-"),
        // Before 15 the server sent the bare byte, which is no text, so we write it as 15 does.
        Type::Char if !datum.is_ascii() => format!("\\{:o}", datum[0]),
        Type::Char | Type::Name | Type::Text => {
            let text = datum.split(|&byte| byte == 0 && kind != Type::Text).next().unwrap_or(datum);
            // A page does not tell the database's encoding.
            str::from_utf8(text).map_or_else(|_| raw(), str::to_owned)
        }
        Type::Numeric => numeric(datum).unwrap_or_else(raw),
        Type::Bytes(..) => raw(),
    }
}

/// A little-endian integer of up to eight bytes.
pub fn unsigned(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |value, &byte| value << u8::BITS | u64::from(byte))
}
