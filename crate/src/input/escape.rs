//! bytea's escape format: printable bytes stand for themselves, and all others are `\ooo`.
//!
//! Spaces, bars and quotes can be data here, so nothing marks where a value starts or ends.
//! The page header shows its start, and it ends 8,192 bytes later.

use super::block::*;
use super::identify::FORMAT_BYTES;
use super::units::OCTAL;
use super::{Form, text};
use crate::error::{Error, Result};
use crate::page::{BLCKSZ, pd};
use crate::words::number;

/// A line with fewer escapes of small bytes than this does not start a page.
const FEWEST_ESCAPES: usize = 3;

pub fn read(text: &str) -> Option<Blocks> {
    let mut blocks = Vec::new();
    let mut lines = text.lines().peekable();
    while let Some(first) = lines.next().filter(|_| blocks.len() <= MAX_BLOCKS) {
        if first.matches("\\00").count() < FEWEST_ESCAPES {
            continue;
        }
        let mut value = first.to_owned();
        if lines.peek().is_some_and(|next| before_dot(first).and(after_dot(next)).is_some()) {
            while let Some((kept, rest)) =
                before_dot(&value).zip(lines.peek().and_then(|next| after_dot(next)))
            {
                value.truncate(kept.len());
                value.push_str(rest);
                lines.next();
            }
        } else if first.len() < BLCKSZ {
            // A terminal goes on for as long as lines fill its screen.
            while let Some(next) = lines.next_if(|line| text::row_count(line).is_none()) {
                value.push_str(next);
                if next.len() != first.len() {
                    break;
                }
            }
        }
        read_row(&value, &mut blocks);
    }
    Blocks::of(Form::Escape, &mut blocks.into_iter())
}

/// psql's wrapped format puts a dot on each side of a break.
fn before_dot(line: &str) -> Option<&str> {
    line.strip_suffix('|').unwrap_or(line).strip_suffix('.')
}

fn after_dot(line: &str) -> Option<&str> {
    line.trim_start_matches([' ', '|']).strip_prefix('.')
}

fn read_row(row: &str, blocks: &mut Vec<Result<Block>>) {
    let opening = &row[..row.find('\\').unwrap_or(0)];
    // COPY and JSON escape each backslash once more, and CSV doubles each quote.
    let bytes = if row.matches("\\\\00").count() * 2 > row.matches("\\00").count() {
        unescape(&unescape(row.as_bytes()))
    } else if opening.contains('"') && row.replace("\"\"", "").matches('"').count() == 2 {
        unescape(row.replace("\"\"", "\"").as_bytes())
    } else {
        unescape(row.as_bytes())
    };

    let mut rest = &bytes[..];
    while let Some(first_escape) = rest.iter().position(|byte| !(b' '..=b'~').contains(byte)) {
        let has_header = |&start: &usize| {
            rest.get(start + pd::PAGESIZE_VERSION..).is_some_and(|at| at.starts_with(&FORMAT_BYTES))
        };
        // What comes first may also be the tab after another column.
        let earliest = first_escape.saturating_sub(pd::PAGESIZE_VERSION);
        let start = (earliest..=first_escape + 1).find(has_header).unwrap_or(first_escape);
        let (page, after) = rest[start..].split_at(BLCKSZ.min(rest.len() - start));
        let shortfall = |found| {
            let (found, wanted) = (number(found), number(BLCKSZ));
            format!("This value has about {found} of a page's {wanted} bytes. {REMEDY}")
        };
        let ends_here = after.len() >= BLCKSZ
            || after.iter().all(|b| b" |\"'`,}]+-\t".contains(b) || b.is_ascii_digit());
        if !ends_here {
            return blocks.push(Err(Error(format!(
                "This value is longer than a page: something was added to it. {REMEDY}"
            ))));
        }
        blocks.push(Block::from_bytes(page, &shortfall));
        rest = after;
    }
}

fn unescape(mut text: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    loop {
        let (byte, rest) = match text {
            [b'\\', a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', rest @ ..] => (
                [a, b, c].into_iter().fold(0, |byte, digit| byte * OCTAL as u8 + (digit - b'0')),
                rest,
            ),
            [b'\\', byte @ (b'\\' | b'"' | b'|'), rest @ ..] | [byte, rest @ ..] => (*byte, rest),
            [] => return bytes,
        };
        bytes.push(byte);
        text = rest;
    }
}
