//! The output of `xxd`, `hexdump` and `od`.
//!
//! A dump does not say which options made it: `0000020 000400` may be hex, octal or decimal, in
//! either byte order. So each reading is tried. Few survive the rule that every line starts
//! where the one before it ended; the column of characters and the page header decide the rest.

mod cells;

use super::block::{Block, Blocks};
use super::text::MAX_TEXT_BYTES;
use super::{Form, identify};
use crate::error::{Error, Result, refuse};
use crate::input::units::{DECIMAL, HEX, MB, OCTAL};
use crate::page::BLCKSZ;
use crate::words::number;
pub use cells::Cells;
use std::cmp::Reverse;

/// `xxd` goes no wider.
const WIDEST_LINE: usize = 256;
/// The digits of a line's offset. Without a colon after them, it takes more to be sure.
const FEWEST_DIGITS_BEFORE_COLON: usize = 4;
const FEWEST_DIGITS: usize = 6;
const MOST_DIGITS: usize = 16;
/// No dump within the limit on text has more, so further ones would only take memory.
const MOST_LINES: usize = MAX_TEXT_BYTES / 16;

enum Line<'a> {
    Bytes {
        offset: &'a str,
        cells: &'a str,
    },
    /// `*`: the line before, as often as it takes to reach the next offset.
    Repeat,
}

#[derive(Default)]
struct Reading {
    start: u64,
    bytes: Vec<u8>,
    /// The lines that were understood.
    lines: usize,
    /// The lines whose column of characters says otherwise.
    contradictions: usize,
    fault: Option<Error>,
}

pub fn read(text: &str) -> Option<Blocks> {
    let lines: Vec<Line> = text.lines().filter_map(Line::parse).take(MOST_LINES).collect();
    let has_cells =
        |line: &Line| matches!(line, Line::Bytes { cells, .. } if !cells.trim_ascii().is_empty());
    let radixes: &[u32] = if lines.iter().any(has_cells) { &[HEX, OCTAL, DECIMAL] } else { &[] };
    // `xxd` alone prints groups of bytes in the file's order, and puts a colon after its offsets.
    let mut spellings = Cells::ALL;
    if !text.contains("0: ") {
        spellings.swap(0, 1);
    }

    let mut best = Reading::default();
    let mut consider = |reading: Reading| {
        if reading.merit() > best.merit() {
            best = reading;
        }
    };
    for cells in spellings {
        for &radix in radixes {
            let mut reading = Reading::default();
            reading.fault = reading.follow(&lines, radix, cells).err();
            consider(reading);
        }
        consider(Reading::without_offsets(text, cells));
    }
    if text.contains(" nul nul ") && best.lines < 2 {
        let message = "od -a drops the top bit of each byte. Dump the page with od -A x -t x1.";
        return Some(Blocks { form: Form::Dump, blocks: vec![Err(Error(message.to_owned()))] });
    }
    (best.lines > 0).then(|| Blocks { form: Form::Dump, blocks: best.blocks() })
}

impl<'a> Line<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        if line.trim_ascii() == "*" {
            return Some(Self::Repeat);
        }
        let line = line.trim_start();
        let digits = line.bytes().take_while(u8::is_ascii_hexdigit).count();
        let (offset, rest) = line.split_at(digits);
        let cells = rest.strip_prefix(':').unwrap_or(rest);
        let shortest =
            if cells.len() < rest.len() { FEWEST_DIGITS_BEFORE_COLON } else { FEWEST_DIGITS };
        let stands_alone = cells.is_empty() || cells.starts_with([' ', '\t']);
        ((shortest..=MOST_DIGITS).contains(&digits) && stands_alone)
            .then_some(Self::Bytes { offset, cells })
    }
}

impl Reading {
    fn follow(&mut self, lines: &[Line], radix: u32, spelling: Cells) -> Result<()> {
        let offset_of = |line: Option<&Line>| match line? {
            Line::Bytes { offset, .. } => u64::from_str_radix(offset, radix).ok(),
            Line::Repeat => None,
        };
        let (mut width, mut repeats) = (None, false);
        for (index, line) in lines.iter().enumerate() {
            let Line::Bytes { offset: label, cells } = line else {
                repeats = true;
                continue;
            };
            let Some(offset) = offset_of(Some(line)) else {
                refuse!("The dump's offset {label} is unlike the others. Copy the dump again.");
            };
            if self.bytes.is_empty() {
                self.start = offset;
            }
            let at = offset.wrapping_sub(self.start);
            if let Some(width) = width.filter(|_| repeats) {
                self.repeat(width, at)?;
            }
            if at != self.bytes.len() as u64 {
                refuse!(
                    "The dump breaks off after {} bytes: the line before offset {label} is \
                     missing, repeated or mangled. Copy the dump again, whole.",
                    number(self.bytes.len())
                );
            }
            let step = offset_of(lines.get(index + 1)).and_then(|next| next.checked_sub(offset));
            let step = step.filter(|&step| step <= WIDEST_LINE as u64).map(|step| step as usize);
            let mut length = self.add_line(cells, spelling, width.or(step));
            // Mail and editors trim the spaces at the end of a line, even those that are data.
            let was_trimmed = spelling == Cells::Characters && cells.len() == 4 * length;
            if let Some(width) = width.filter(|_| was_trimmed && index + 1 < lines.len()) {
                self.bytes.resize(self.bytes.len() - length + width, b' ');
                length = width;
            }
            if length > 0 {
                width.get_or_insert(length);
                self.lines += 1;
            } else if !cells.trim_ascii().is_empty() {
                refuse!("The dump's line at offset {label} is mangled. Copy the dump again.");
            }
            repeats = false;
        }
        Ok(())
    }

    /// Returns how many bytes the line held.
    fn add_line(&mut self, line: &str, spelling: Cells, width: Option<usize>) -> usize {
        let start = self.bytes.len();
        // What `xxd` prints after two spaces is characters, even if they look like digits.
        let is_xxd =
            matches!(spelling, Cells::Hex) && !line.starts_with("  ") && !line.contains('|');
        let end =
            line.split_once("  ").filter(|_| is_xxd).map_or(line.len(), |(digits, _)| digits.len());
        let unread = spelling.read(&line[..end], width.unwrap_or(WIDEST_LINE), &mut self.bytes);
        let rest = line[end - unread.len()..].trim_ascii();

        let added = &self.bytes[start..];
        let shown = |&byte: &u8| if (b' '..=b'~').contains(&byte) { char::from(byte) } else { '.' };
        if !rest.is_empty()
            && !rest.contains(added.iter().map(shown).collect::<String>().trim_ascii())
        {
            self.contradictions += 1;
        }
        added.len()
    }

    fn repeat(&mut self, width: usize, until: u64) -> Result<()> {
        if until > MAX_TEXT_BYTES as u64 {
            let limit = MAX_TEXT_BYTES / MB;
            refuse!("This dump stands for more than {limit} MB. Open the file itself.");
        }
        while (self.bytes.len() as u64) < until {
            self.bytes.extend_from_within(self.bytes.len() - width..);
        }
        Ok(())
    }

    /// `od -A n`, `xxd -i`, or the bytes from a hex editor.
    fn without_offsets(text: &str, spelling: Cells) -> Self {
        let mut reading = Self::default();
        for line in text.lines() {
            let start = reading.bytes.len();
            if line.trim_ascii() == "*" && start > 0 {
                let message = "This dump has no offsets to tell how many lines its * stands for. \
                               Dump the page again with -v.";
                reading.fault = Some(Error(message.to_owned()));
                break;
            }
            let is_cells = line.trim_ascii().contains([' ', '\t'])
                && spelling.read(line, usize::MAX, &mut reading.bytes).trim_ascii().is_empty();
            reading.lines += usize::from(is_cells);
            if !is_cells {
                reading.bytes.truncate(start);
            }
        }
        // With no offsets to vouch for it, only a page header makes this a dump.
        if identify::likeness(&reading.bytes) > 0 { reading } else { Self::default() }
    }

    /// Orders the readings. In a dump of zeros only the last two tell one from another.
    fn merit(&self) -> impl PartialOrd + use<> {
        let likeness = identify::likeness(&self.bytes);
        let is_unbroken = self.lines > 0 && self.fault.is_none();
        let understood = (2 * self.lines).saturating_sub(self.contradictions);
        let size = self.bytes.len();
        (
            likeness > 0,
            is_unbroken,
            understood,
            likeness,
            size.is_multiple_of(BLCKSZ),
            Reverse(size),
        )
    }

    fn blocks(self) -> Vec<Result<Block>> {
        let skipped = (self.start % BLCKSZ as u64) as usize;
        if skipped > 0 && identify::likeness(&self.bytes) == 0 {
            return vec![Err(Error(format!(
                "This dump starts {} bytes into a block. Copy it from its first line, or start it \
                 at a multiple of {BLCKSZ}.",
                number(skipped)
            )))];
        }
        let first = (self.start / BLCKSZ as u64).try_into().unwrap_or(0);
        let mut blocks = Block::from_dump(&self.bytes, first);
        if let Some(fault) = self.fault {
            blocks.truncate(self.bytes.len() / BLCKSZ);
            blocks.push(Err(fault));
        }
        blocks
    }
}
