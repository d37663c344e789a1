//! What every reader yields: blocks, each with what the input says about it.

use super::query::Answer;
use super::text::MAX_TEXT_BYTES;
use super::units::HEX;
use super::{Form, identify};
use crate::error::{Error, Result, refuse};
use crate::page::{BLCKSZ, BlockNumber, OffsetNumber, Page};
use crate::words::number;

pub const REMEDY: &str = "Paste the whole output of: SELECT get_raw_page('my_table', 0);";

pub const MAX_BLOCKS: usize = MAX_TEXT_BYTES / BLCKSZ;

pub struct Block {
    pub page: Box<Page>,
    /// The block's number in its table, from a column beside it.
    pub label: Option<BlockNumber>,
    /// The block's place in the file that was dumped.
    pub position: Option<BlockNumber>,
    /// See [`HeapPage::unknown`](crate::page::HeapPage::unknown).
    pub unknown: Vec<&'static str>,
    /// The pointers that a listing left out.
    pub unlisted: Vec<OffsetNumber>,
    pub notes: Vec<String>,
    /// What the query told besides the page.
    pub answer: Option<Answer>,
}

/// One bad block does not keep the others from opening.
pub struct Blocks {
    pub form: Form,
    pub blocks: Vec<Result<Block>>,
}

impl Blocks {
    /// `None` if there are none. A few words can stand for a block, so their number has a limit.
    pub fn of(form: Form, blocks: &mut dyn Iterator<Item = Result<Block>>) -> Option<Self> {
        let mut blocks: Vec<_> = blocks.take(MAX_BLOCKS + 1).collect();
        if blocks.len() > MAX_BLOCKS {
            let limit = number(MAX_BLOCKS);
            blocks = vec![Err(Error(format!("This text has over {limit} blocks. Paste fewer.")))];
        }
        (!blocks.is_empty()).then_some(Self { form, blocks })
    }
}

impl Block {
    pub fn new(page: Page) -> Self {
        let (page, unknown, notes) = (Box::new(page), Vec::new(), Vec::new());
        Self {
            page,
            label: None,
            position: None,
            unknown,
            unlisted: Vec::new(),
            notes,
            answer: None,
        }
    }

    /// Puts a field of the page's header in place of its filling.
    pub fn set_header_field(&mut self, name: &str, at: usize, bytes: &[u8]) {
        self.page.0[at..at + bytes.len()].copy_from_slice(bytes);
        self.unknown.retain(|&unknown| unknown != name);
    }

    /// Its number in its table, if the input tells.
    pub fn own_number(&self) -> Option<BlockNumber> {
        let by_ctid = || self.page.own_block().filter(|_| !self.unknown.contains(&"t_ctid"));
        self.label.or(self.position).or_else(by_ctid)
    }

    /// The block that `bytes` hold. `shortfall` words how much is missing, if they are too few.
    pub fn from_bytes(bytes: &[u8], shortfall: &dyn Fn(usize) -> String) -> Result<Self> {
        identify::ensure_supported_format(bytes)?;
        let bytes = bytes.try_into().map_err(|_| Error(shortfall(bytes.len())))?;
        Ok(Self::new(Page(bytes)))
    }

    /// The blocks of a dump that starts at block `first` of its file.
    pub fn from_dump(bytes: &[u8], first: BlockNumber) -> Vec<Result<Self>> {
        let shortfall = |found| {
            let (found, wanted) = (number(found), number(BLCKSZ));
            format!("This dump has {found} of a page's {wanted} bytes. Dump and copy all of it.")
        };
        let block = |(index, bytes)| {
            let position = first.checked_add(index).filter(|_| first > 0);
            Ok(Self { position, ..Self::from_bytes(bytes, &shortfall)? })
        };
        (0..).zip(bytes.chunks(BLCKSZ)).map(block).collect()
    }
}

/// Refuses a block that an input of `blocks` does not have.
pub fn ensure_present(block: BlockNumber, blocks: usize) -> Result<()> {
    if block as usize >= blocks {
        let blocks = crate::words::count(blocks, "block");
        refuse!("There is no block {block}: the input has {blocks}, counted from 0.");
    }
    Ok(())
}

/// The block number in the cell before or after a value: `7 | `, `7,` or `"blkno":7,"page":"`.
pub fn label_beside(before: &str, after: &str) -> Option<BlockNumber> {
    let cells = [before, after].into_iter().flat_map(|side| side.split(['|', ',', '\t', ':', '}']));
    let mut numbers = cells.filter_map(|cell| cell.trim_ascii().parse().ok());
    numbers.next().filter(|_| numbers.next().is_none())
}

/// Whether `word` is what people call a column of block numbers.
pub fn names_block(word: &str) -> bool {
    const NAMES: [&str; 9] = [
        "blkno",
        "blk",
        "block",
        "blockno",
        "blknum",
        "block_no",
        "block_number",
        "pageno",
        "page_no",
    ];
    NAMES.iter().any(|name| name.eq_ignore_ascii_case(word))
}

pub fn unhex(digits: &[u8]) -> Option<Vec<u8>> {
    let digit = |byte: u8| char::from(byte).to_digit(HEX);
    let (pairs, rest) = digits.as_chunks();
    let bytes = pairs.iter().map(|&[high, low]| Some((digit(high)? * HEX + digit(low)?) as u8));
    if rest.is_empty() { bytes.collect() } else { None }
}
