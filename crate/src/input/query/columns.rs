//! From the query's rows of `pg_attribute` to a list of columns that can be decoded.

use crate::error::{Result, refuse};
use crate::page::columns::Type;

/// For a type that is unknown here, or a dropped column: one of these is stored in the same way.
#[rustfmt::skip]
const STAND_INS: &[&str] = &[
    "bytea", "\"char\"", "int2", "oid", "pg_lsn", "timetz", "point", "uuid", "macaddr", "tid", "name",
];
/// Any value of varying length that is aligned to 8 bytes.
const WIDE_STAND_IN: &str = "int8[]";

/// Each line is `attlen`, `attalign`, the base type's name and the column's.
pub fn list<'a>(lines: impl Iterator<Item = &'a str>) -> Result<String> {
    Ok(lines.map(column).collect::<Result<Vec<_>>>()?.join(", "))
}

fn column(line: &str) -> Result<String> {
    let [length, alignment, own, name] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
        refuse!("One of its columns has no type.");
    };
    let alignment = match alignment {
        "c" => 1,
        "s" => 2,
        "i" => 4,
        _ => 8,
    };
    let storage = (length.parse().ok(), alignment);
    let fits = |name: &&str| Type::named(name).is_some_and(|kind| kind.storage() == storage);
    let known = [own].into_iter().chain(STAND_INS.iter().copied()).find(fits);
    let kind = known.unwrap_or(if storage == (None, 8) { WIDE_STAND_IN } else { "unknown" });
    Ok(format!("\"{}\" {kind}", name.replace('"', "\"\"")))
}
