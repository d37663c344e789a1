//! Turns what people bring into a page, or says why it is not one.
//!
//! Text is first unwrapped (`text`), and then offered to one reader for each family of forms.
//! They all yield blocks, of which one is picked, identified and numbered.

mod block;
mod bytea;
mod dump;
mod escape;
mod filedump;
mod identify;
mod items;
mod job;
pub(crate) mod listing;
mod numbering;
mod pg_class;
mod query;
mod rebuild;
mod server;
mod source;
pub(crate) mod survey;
mod text;
mod units;

pub use job::ReadJob;
pub use numbering::{BlockNumberFrom, first_block};
pub use pg_class::{ClassListing, MAX_PG_CLASS_BYTES, read_pg_class};
pub use query::{ServerSummary, page_query};
pub use server::{read_server_facts, write_server_facts};
pub use source::{Checksum, Form, Source, fetch_commands};
pub use survey::{BlockKind, BytesMoved, Survey, SurveyTotals, SurveyedBlock};
pub use text::{MAX_TEXT_BYTES, ensure_within_limit, is_text};

use crate::error::{Result, refuse};
use crate::page::{BLCKSZ, BlockNumber, HeapPage, Version};
use crate::words::number;
use block::{Block, Blocks, REMEDY, ensure_present};

/// With the only method that there is, deflate.
const GZIP_MAGIC: [u8; 3] = [0x1f, 0x8b, 8];

#[derive(Clone, Copy, Debug)]
pub struct Options<'a> {
    /// Which block of the input to open, from 0. If a text has too few, the block whose number
    /// in its table this is.
    pub block: BlockNumber,
    /// The [query](page_query) tells the server's own, which then counts instead.
    pub version: Version,
    /// That block's number in its table, if the user knows it.
    pub block_number: Option<BlockNumber>,
    pub file_name: Option<&'a str>,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { block: 0, version: Version::DEFAULT, block_number: None, file_name: None }
    }
}

#[derive(Clone, Debug)]
pub struct Opened {
    pub page: HeapPage,
    pub source: Source,
}

/// [`read`], for those who want only the page.
///
/// ```
/// use compactify::{input, page::Version, sample::Preset, words::hex};
///
/// let page = Preset::Fresh.build(Version::DEFAULT);
/// let pasted = format!("\\x{}", hex(&page.page.0));
/// assert_eq!(input::open(pasted.as_bytes(), 0, Version::DEFAULT)?.page, page.page);
/// # Ok::<(), compactify::error::Error>(())
/// ```
pub fn open(input: &[u8], block: BlockNumber, version: Version) -> Result<HeapPage> {
    Ok(read(input, &Options { block, version, ..Options::default() })?.page)
}

/// Opens one block of a binary file, or of text in any form.
/// A damaged heap page opens; another kind of page does not.
pub fn read(input: &[u8], options: &Options) -> Result<Opened> {
    if !is_text(input) {
        let start = (options.block as usize).saturating_mul(BLCKSZ);
        let rest = input.get(start..).unwrap_or_default();
        return read_slice(&rest[..rest.len().min(BLCKSZ)], input.len() as u64, options);
    }
    let Picked { block, form, total, index } = pick(input, options.block)?;
    adopt(block, form, total, &Options { block: index, ..*options })
}

/// One of the blocks of a text.
struct Picked {
    block: Block,
    form: Form,
    total: usize,
    index: BlockNumber,
}

/// `wanted` counts from 0. Past the text's last block, it may be a block's number in its table.
fn pick(input: &[u8], wanted: BlockNumber) -> Result<Picked> {
    ensure_within_limit(input.len())?;
    let Blocks { form, mut blocks } = read_text(&listing::plain(input))?;
    let total = blocks.len();
    if let [Err(only)] = &blocks[..] {
        return Err(only.clone());
    }
    let is_numbered =
        |block: &Result<Block>| block.as_ref().is_ok_and(|it| it.own_number() == Some(wanted));
    let by_number = blocks.iter().position(is_numbered).filter(|_| wanted as usize >= total);
    let index = by_number.map_or(wanted, |index| index as BlockNumber);
    ensure_present(index, total)?;
    let unreadable = blocks.iter().enumerate().find_map(|(index, block)| {
        Some(format!("Block {index} of the input cannot be read. {}", block.as_ref().err()?))
    });
    let mut block = blocks.swap_remove(index as usize)?;
    block.notes.extend(unreadable);
    Ok(Picked { block, form, total, index })
}

/// Opens block `options.block` of a binary file of `file_size` bytes, given only that block.
/// For a text, `slice` is the report of a [`ReadJob`].
pub fn read_slice(slice: &[u8], file_size: u64, options: &Options) -> Result<Opened> {
    if let Some(Picked { block, form, total, index }) = job::unpack(slice) {
        return adopt(block, form, total, &Options { block: index, ..*options });
    }
    if options.block == 0 && slice.starts_with(&GZIP_MAGIC) && identify::likeness(slice) == 0 {
        refuse!("This file is compressed with gzip. Unpack it first.");
    }
    let total = file_size.div_ceil(BLCKSZ as u64) as usize;
    ensure_present(options.block, total)?;
    let cut_short = |found| {
        let (last, found, wanted) = (total - 1, number(found), number(BLCKSZ));
        format!(
            "Block {last} is cut short: it has {found} of a page's {wanted} bytes. Copy the file again."
        )
    };
    let mut block = Block::from_bytes(slice, &cut_short)?;
    let excess = (file_size % BLCKSZ as u64) as usize;
    block.notes.extend((excess > 0).then(|| cut_short(excess)));
    adopt(block, Form::Binary, total, options)
}

fn read_text(text: &str) -> Result<Blocks> {
    if text.trim_ascii().is_empty() {
        refuse!("The input is empty. {REMEDY}");
    }
    // Bits of one form can pass for a broken other, so the first to hold a page wins. Failing
    // that, the complaint comes from the form that is the hardest to mistake.
    let holds_page = |found: &Blocks| found.blocks.iter().any(Result::is_ok);
    let (mut complaint, outline) = match items::read(text) {
        Some((found, true)) if holds_page(&found) => return Ok(found),
        Some((found, true)) => (Some(found), None),
        found => (None, found.map(|(found, _)| found)),
    };
    for reader in [filedump::read, dump::read, escape::read, bytea::read] {
        match reader(text) {
            Some(found) if holds_page(&found) => return Ok(found),
            found => complaint = complaint.or(found),
        }
    }
    // A listing without a layout says the least, and pg_filedump's lines can pass for one.
    if complaint.as_ref().is_none_or(|found| !matches!(found.form, Form::Filedump | Form::Items)) {
        complaint = outline.or(complaint);
    }
    match (complaint, text.lines().find(|line| line.contains("ERROR:"))) {
        (Some(found), _) => Ok(found),
        (_, Some(error)) if error.contains("is out of range for relation") => refuse!(
            "This text holds no page, but an error: {:.200}. The table has no such block. VACUUM \
             cuts empty ones off its end, unless it is given TRUNCATE OFF.",
            error.trim_ascii()
        ),
        (_, Some(error)) => {
            refuse!("This text holds no page, but an error: {:.200}", error.trim_ascii())
        }
        _ if text.contains("pagesize") && text.contains("prune_xid") => {
            refuse!(
                "This is the output of page_header(), which tells nothing of the tuples. {REMEDY}"
            )
        }
        _ => refuse!("This text holds no page in any form that is known here. {REMEDY}"),
    }
}

fn adopt(block: Block, form: Form, blocks: usize, options: &Options) -> Result<Opened> {
    identify::ensure_heap(&block.page)?;
    let source = Source::new(&block, form, blocks, options);
    let mut page = HeapPage::new(*block.page, source.block_number, options.version);
    page.unknown = block.unknown;
    block.unlisted.iter().for_each(|&lp| page.set_unlisted(lp));
    if let Some(answer) = block.answer {
        page.version = answer.version;
        page.set_server(answer.facts);
    }
    Ok(Opened { page, source })
}
