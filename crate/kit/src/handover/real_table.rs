//! The line pointers of a real table after the first pass, on their way to a dead-tuple store.
//!
//! They travel as text, which passes between a worker and a figure far faster than a list. A line
//! has the first block's number, and then each block has a line, with three pointers to a character.

use compactify::error::{Result, refuse};
use compactify::page::{BlockNumber, MAX_BLOCK_NUMBER, MAX_TUPLES};
use std::ops::Range;

const POINTERS_PER_CHAR: usize = 3;
const POINTER_BITS: usize = 2;

/// What the indexes and the store need to know of a line pointer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    Dead,
    Indexed,
    /// Unused, or heap-only.
    NotIndexed,
}

pub struct RealTable {
    pub blocks: Range<BlockNumber>,
    /// The length of the longest line pointer array.
    pub columns: usize,
    text: String,
    /// Where each block's line starts, and the index entries before it. The last is for the end.
    starts: Vec<(usize, usize)>,
}

impl RealTable {
    /// A store figure takes no more of a table than these.
    pub const MOST_BLOCKS: u32 = 300_000;
    pub const MOST_TIDS: usize = 10_000_000;

    pub fn write_block(text: &mut String, pointers: &mut dyn Iterator<Item = Pointer>) {
        while let Some(first) = pointers.next() {
            let [a, b, c] = [Some(first), pointers.next(), pointers.next()];
            let bits = |pointer: Option<Pointer>| pointer.map_or(0, |pointer| pointer as u8 + 1);
            let all = bits(a) | bits(b) << POINTER_BITS | bits(c) << (2 * POINTER_BITS);
            text.push((b'0' + all).into());
        }
        text.push('\n');
    }

    pub fn read(text: String) -> Result<Self> {
        let mut lines = text.split_terminator('\n');
        let number = lines.next().unwrap_or_default();
        let (mut starts, mut columns) = (vec![(number.len() + 1, 0)], 1);
        for line in lines {
            let (start, entries) = starts[starts.len() - 1];
            let indexed = pointers(line.as_bytes()).filter(|&p| p != Pointer::NotIndexed);
            starts.push((start + line.len() + 1, entries + indexed.count()));
            columns = columns.max(line.len() * POINTERS_PER_CHAR);
        }
        let size = starts.len() as u32 - 1;
        match number.parse::<BlockNumber>() {
            Ok(first) if size > 0 && first <= MAX_BLOCK_NUMBER - size && columns <= MAX_TUPLES => {
                Ok(Self { blocks: first..first + size, columns, text, starts })
            }
            _ => refuse!("These are no line pointers of a table."),
        }
    }

    /// `block` is one of the table's.
    pub fn pointers(&self, block: BlockNumber) -> impl Iterator<Item = Pointer> {
        let nth = (block - self.blocks.start) as usize;
        pointers(&self.text.as_bytes()[self.starts[nth].0..self.starts[nth + 1].0 - 1])
    }

    pub fn index_entries(&self, blocks: Range<BlockNumber>) -> usize {
        let before = |block| self.starts[(block - self.blocks.start) as usize].1;
        before(blocks.end) - before(blocks.start)
    }
}

fn pointers(line: &[u8]) -> impl Iterator<Item = Pointer> {
    (0..line.len() * POINTERS_PER_CHAR).map_while(|nth| {
        let all = line[nth / POINTERS_PER_CHAR].wrapping_sub(b'0');
        let bits = all >> (nth % POINTERS_PER_CHAR * POINTER_BITS) & 0b11;
        Some(
            [Pointer::Dead, Pointer::Indexed, Pointer::NotIndexed]
                [usize::from(bits.checked_sub(1)?)],
        )
    })
}
