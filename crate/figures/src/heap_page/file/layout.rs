//! Sorts out files that were picked together: a table's segments, and those of `pg_xact`.

use compactify::error::{Result, refuse};
use compactify::page::BLCKSZ;
use compactify_kit::Upload;
use std::ops::Range;

/// Bytes of an upload: a file by its path in the data directory, or with no path part of the table.
pub type Piece = (String, u64, u64);

pub struct Layout {
    /// That of the first segment.
    pub name: Option<String>,
    pub segments: Vec<Piece>,
    /// The files that tell how transactions ended.
    pub logs: Vec<Piece>,
}

impl Layout {
    pub fn of(upload: &Upload) -> Result<Self> {
        let mut layout = Self { name: None, segments: Vec::new(), logs: Vec::new() };
        if upload.parts.len() < 2 {
            layout.segments.push((String::new(), 0, upload.size));
            return Ok(Self { name: upload.name.clone(), ..layout });
        }
        let (mut numbered, mut end) = (Vec::new(), 0);
        for (name, size) in &upload.parts {
            let start = end;
            end += size;
            let is_xact = name.len() == 4 && u16::from_str_radix(name, 16).is_ok();
            match name.as_str() {
                // No table's number starts with a zero.
                _ if is_xact && name.starts_with('0') => {
                    layout.logs.push((format!("pg_xact/{name}"), start, end))
                }
                "pg_control" => layout.logs.push((format!("global/{name}"), start, end)),
                _ if ["_fsm", "_vm", "_init"].iter().any(|fork| name.ends_with(fork)) => {}
                _ => numbered.push((segment(name), name, start, end)),
            }
        }
        let Some(&((table, first), name, ..)) = numbered.iter().min_by_key(|part| part.0.1) else {
            refuse!("Pick the table's own file along with these.");
        };
        if let Some((_, other, ..)) = numbered.iter().find(|part| part.0.0 != table) {
            refuse!(
                "{name} and {other} are not segments of one table. Pick files such as 16384 and \
                 16384.1, and with them only those of pg_xact."
            );
        }
        for number in (first..).take(numbered.len()) {
            let Some(&(_, _, start, end)) = numbered.iter().find(|part| part.0.1 == number) else {
                refuse!("The segment {table}.{number} is missing. Pick it along with the others.");
            };
            layout.segments.push((String::new(), start, end));
        }
        Ok(Self { name: Some(name.clone()), ..layout })
    }

    pub fn table_size(&self) -> u64 {
        self.segments.iter().map(|(_, start, end)| end - start).sum()
    }

    /// Where the upload has a block, or as much of it as there is.
    pub fn bytes_of(&self, block: u32) -> Range<u64> {
        let mut at = u64::from(block) * BLCKSZ as u64;
        for &(_, start, end) in &self.segments {
            if at < end - start {
                return start + at..end.min(start + at + BLCKSZ as u64);
            }
            at -= end - start;
        }
        0..0
    }
}

/// `16384.2` as `16384` and 2.
fn segment(name: &str) -> (&str, u64) {
    let name = name.strip_suffix(".gz").unwrap_or(name);
    let numbered =
        name.rsplit_once('.').and_then(|(table, n)| Some((table, n.parse::<u32>().ok()?)));
    numbered.map_or((name, 0), |(table, number)| (table, number.into()))
}
