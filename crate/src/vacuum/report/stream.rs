//! psql's output for a whole table: a page in hex on each line, among whatever else it prints.

use crate::error::{Result, refuse};
use crate::page::{BLCKSZ, Page};
use crate::words::{large, number};
use compactify_engine::survey::decode_page;
use std::io::BufRead;

const PAGE_DIGITS: usize = 2 * BLCKSZ;
/// Room for a page, with the outcomes of all its tuples.
const LONGEST_LINE: usize = 1 << 20;
/// So many hex digits in a row are no number and no word.
const FEWEST_DIGITS: usize = 128;

#[derive(Default)]
pub struct Lines {
    line: Vec<u8>,
    number: u64,
}

impl Lines {
    /// Takes bytes off the front of `slice`. Tells whether they completed a line.
    pub fn fill(&mut self, slice: &mut &[u8]) -> Result<bool> {
        if self.line.ends_with(b"\n") {
            self.line.clear();
        }
        // Reading a slice cannot fail.
        let _ = slice.read_until(b'\n', &mut self.line);
        if self.line.len() > LONGEST_LINE {
            refuse!(
                "Line {} is far too long. Select one page in each row.",
                large(self.number + 1)
            );
        }
        Ok(self.line.ends_with(b"\n"))
    }

    /// Returns the line's words, and whether it has put a page into `page`.
    pub fn read(&mut self, page: &mut Page) -> Result<(String, bool)> {
        self.number += 1;
        let is_digit = |byte: &u8| byte.is_ascii_hexdigit();
        let mut run = 0;
        let found = self.line.iter().position(|byte| {
            run = if is_digit(byte) { run + 1 } else { 0 };
            run == FEWEST_DIGITS
        });
        let (words, rest) =
            self.line.split_at(found.map_or(self.line.len(), |end| end + 1 - FEWEST_DIGITS));
        let words = String::from_utf8_lossy(words).into_owned();
        if words.contains("ERROR:") {
            refuse!("The query failed: {:.200}", words.trim_ascii());
        }
        match rest.split_first_chunk::<PAGE_DIGITS>() {
            _ if rest.is_empty() => Ok((words, false)),
            Some((digits, after)) if decode_page(digits, page) && !is_digit(&after[0]) => {
                Ok((words, true))
            }
            _ => refuse!(
                "Line {} has {} hex digits, where a page has {}. It was wrapped or cut short.",
                large(self.number),
                number(rest.iter().take_while(|byte| is_digit(byte)).count()),
                number(PAGE_DIGITS)
            ),
        }
    }
}
