//! Reads `get_raw_page` output: `\x` and hex digits, inside whatever psql prints around them.

use crate::error::{Result, refuse};
use crate::page::BLCKSZ;
use crate::words::number;

const PAGE_DIGITS: usize = 2 * BLCKSZ;
const REMEDY: &str = "Paste the whole output of: SELECT get_raw_page('my_table', 0);";

/// The bytes of all the pages in `text`, one after another.
pub fn read(text: &str) -> Result<Vec<u8>> {
    if text.trim().is_empty() {
        refuse!("The input is empty. {REMEDY}");
    }
    if text.contains("lp_off") {
        refuse!("This is a table of heap_page_items, not the page itself. {REMEDY}");
    }
    let mut bytes = Vec::new();
    // psql's own \x command is followed by no digits.
    for digits in text.split("\\x").skip(1).map(leading_digits).filter(|digits| !digits.is_empty())
    {
        if digits.len() != PAGE_DIGITS {
            let (found, wanted) = (number(digits.len()), number(PAGE_DIGITS));
            refuse!("This value has {found} hex digits, and a page has {wanted}. {REMEDY}");
        }
        bytes.extend(digits.chunks(2).map(|pair| pair[0] << 4 | pair[1]));
    }
    if bytes.is_empty() {
        refuse!("This text holds no page: nothing in it starts with \\x and hex digits. {REMEDY}");
    }
    Ok(bytes)
}

/// The digits up to the end of the value, across the breaks of a wrapped line.
fn leading_digits(text: &str) -> Vec<u8> {
    let mut digits = Vec::new();
    for line in text.lines() {
        let line = line.trim_matches(|c: char| c == '.' || c.is_whitespace());
        let before = digits.len();
        digits.extend(line.chars().map_while(|c| c.to_digit(16)).map(|digit| digit as u8));
        if line.is_empty() || digits.len() - before < line.len() || digits.len() >= PAGE_DIGITS {
            break;
        }
    }
    digits
}
