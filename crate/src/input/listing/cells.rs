//! Splits a row into cells, and reads what any cell may hold.

use super::MOST_COLUMNS;
use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// A page in hex, with as much padding, is far shorter. The rest of a longer one is not kept.
const LONGEST_CELL: usize = 1 << 17;
/// What people put between a row and their remark on it.
const REMARK_MARKS: [&str; 8] = ["<-", "<=", "←", "--", "//", "/*", " #", "  "];
const NULLS: [&str; 7] = ["null", "[null]", "(null)", "<null>", "\\n", "¤", "∅"];

/// Takes one row after another, each in any number of pieces.
pub struct Splitter {
    reader: Reader,
    splits_tids: bool,
    cell: Vec<u8>,
    cells: Vec<String>,
    /// Of the cells that have ended, including those that are not kept.
    pub count: usize,
}

impl Splitter {
    pub fn new(separator: u8) -> Self {
        // psql quotes nothing between bars.
        let reader = ReaderBuilder::new().delimiter(separator).quoting(separator != b'|').build();
        Self {
            reader,
            splits_tids: separator == b',',
            cell: Vec::new(),
            cells: Vec::new(),
            count: 0,
        }
    }

    pub fn feed(&mut self, piece: &str) -> Option<Vec<String>> {
        let (mut input, mut output) = (piece.as_bytes(), [0; 256]);
        while !input.is_empty() {
            let (result, read, written) = self.reader.read_field(input, &mut output);
            input = &input[read..];
            if self.cell.len() < LONGEST_CELL {
                self.cell.extend(output[..written].iter().filter(|&&byte| byte != b'\n'));
            }
            match result {
                // A TID that nobody quoted goes on after its comma.
                ReadFieldResult::Field { record_end: false }
                    if self.splits_tids && is_half_a_tid(&self.cell) =>
                {
                    self.cell.push(b',');
                }
                ReadFieldResult::Field { record_end } => {
                    if self.count < MOST_COLUMNS {
                        self.cells.push(String::from_utf8_lossy(&self.cell).into_owned());
                    }
                    self.cell.clear();
                    self.count += 1;
                    if record_end {
                        self.count = 0;
                        return Some(std::mem::take(&mut self.cells));
                    }
                }
                _ => {}
            }
        }
        None
    }

    /// The row's cells, unless the line break is within quotes.
    pub fn end_line(&mut self) -> Option<Vec<String>> {
        self.feed("\n")
    }
}

fn is_half_a_tid(cell: &[u8]) -> bool {
    const LONGEST_HALF_TID: usize = 16;
    cell.len() < LONGEST_HALF_TID
        && matches!(cell.trim_ascii_start(), [b'(', block @ ..]
        if !block.is_empty() && block.iter().all(u8::is_ascii_digit))
}

/// Without padding, quotes and Markdown's emphasis. A null is empty.
pub fn bare(cell: &str) -> &str {
    let cell = cell.trim_matches([' ', '\t', '"', '\'', '`', '*']);
    if NULLS.iter().any(|null| null.eq_ignore_ascii_case(cell)) { "" } else { cell }
}

/// The last cell of a row, without the remark that may follow it.
pub fn without_remark(cell: &str) -> &str {
    let cut = |cell, mark| str::split(cell, mark).next().unwrap_or_default();
    REMARK_MARKS.into_iter().fold(cell.trim_ascii_start(), cut)
}

/// Whether a cell starts as a number, a TID or a bytea does, and so as no name or sentence does.
pub fn is_value(cell: &str) -> bool {
    let cell = bare(cell).trim_start_matches(['(', '\\']);
    cell.strip_prefix('x').unwrap_or(cell).starts_with(|c: char| c.is_ascii_digit())
}

/// A whole number as psql or a spreadsheet writes it: `8160`, `8,160`, `8 160` or `8160.0`.
pub fn whole(cell: &str) -> Option<u64> {
    let (number, rest) = leading_whole(cell)?;
    let goes_on = rest.trim_start_matches(['.', ',', '-', '/']).starts_with(char::is_alphanumeric);
    (!goes_on).then_some(number)
}

/// The [whole] number that a cell starts with, and what follows it.
pub fn leading_whole(cell: &str) -> Option<(u64, &str)> {
    const GROUP: usize = 3;
    fn digits(text: &str) -> (&str, &str) {
        text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
    }
    let (first, mut rest) = digits(cell);
    let mut number: u64 = first.parse().ok()?;
    while let Some((group, after)) = rest.strip_prefix([',', '.', ' ', '\'', '’']).map(digits) {
        if group.len() == GROUP && first.len() <= GROUP {
            number = number.checked_mul(1000)?.checked_add(group.parse().ok()?)?;
        } else if group.parse() != Ok(0u64) {
            break;
        }
        rest = after;
    }
    Some((number, rest))
}
