//! What the reader learned about a page, besides its bytes.

use super::Options;
use super::block::Block;
use super::numbering::{BlockNumberFrom, SEGMENT_BLOCKS, block_number};
use super::query::ServerSummary;
use crate::page::{BLCKSZ, BlockNumber, Page, Visibility, pd};
use crate::words::count;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Form {
    Binary,
    Hex,
    Base64,
    Escape,
    /// `xxd`, `hexdump` or `od`.
    Dump,
    #[serde(rename = "pg_filedump")]
    Filedump,
    #[serde(rename = "heap_page_items")]
    Items,
}

/// Both are unsigned, as in the server's log. `page_header()` shows the same bits with a sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Checksum {
    /// 0 if the page has none.
    pub stored: u16,
    pub calculated: u16,
}

/// The page as it was read. Later changes to it do not show here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Source {
    pub form: Form,
    /// How many blocks the input has, including any that is cut short.
    pub blocks: usize,
    /// The block's number in its table.
    pub block_number: u32,
    pub block_number_from: BlockNumberFrom,
    /// Null for a new block, and where some bytes are unknown.
    pub checksum: Option<Checksum>,
    /// The columns that the input did not give, and "free space" if it left out those bytes.
    pub unknown: Vec<&'static str>,
    /// What was assumed or noticed. None of it is damage.
    pub notes: Vec<String>,
    /// What the query told besides the page. Other forms have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub server: Option<ServerSummary>,
}

impl Source {
    pub(super) fn new(block: &Block, form: Form, blocks: usize, options: &Options) -> Self {
        let (number, from) = block_number(block, options);
        let page = &block.page;
        let checksum = (block.unknown.is_empty() && !page.is_new()).then(|| Checksum {
            stored: page.u16_at(pd::CHECKSUM),
            calculated: page.checksum(number),
        });

        let mut notes = block.notes.clone();
        if !block.unknown.is_empty() {
            let unknown = block.unknown.join(", ");
            let is_all =
                block.unlisted.is_empty() && !notes.iter().any(|it| it.contains("more items"));
            let all = if is_all { ", taken to be all that it has" } else { "" };
            notes.insert(
                0,
                format!("The page was rebuilt from these items{all}. Unknown: {unknown}."),
            );
        }
        if page.is_new() {
            notes.push("The block is new and empty: all its bytes are zero.".to_owned());
        }
        if **page == Page::empty() {
            notes.push(
                "The page is empty, as a new page of a table's maps would be too.".to_owned(),
            );
        }
        let unconfirmed = Visibility::new(page, None).unconfirmed_inserts();
        if unconfirmed > 0 && block.answer.is_none() && !block.unknown.contains(&"t_infomask") {
            notes.push(format!(
                "No hint bit confirms the insert of {}, which is taken to have committed. Reading \
                 the table before fetching the page sets the hints.",
                count(unconfirmed, "tuple")
            ));
        }
        let own = page.own_block().filter(|_| !block.unknown.contains(&"t_ctid"));
        if let Some(own) = own.filter(|&own| own != number) {
            notes.push(format!(
                "This is taken as block {number}, but its tuples' t_ctid say {own}."
            ));
        }
        if let Some(Checksum { stored: stored @ 1.., calculated }) = checksum
            && stored != calculated
            && block.answer.is_none()
        {
            notes.push(format!(
                "Checksum mismatch: stored {stored}, calculated {calculated} for block {number}. \
                 That is usual for a page from get_raw_page or the WAL. In a file it means damage, \
                 or another block number."
            ));
        }
        let unknown = block.unknown.clone();
        Self {
            form,
            blocks,
            block_number: number,
            block_number_from: from,
            checksum,
            unknown,
            notes,
            server: block.answer.as_ref().map(|answer| answer.summary.clone()),
        }
    }
}

/// The query and the shell command that fetch a block, ready to copy.
pub fn fetch_commands(table: &str, block: BlockNumber) -> [String; 2] {
    let table = table.replace('\'', "''");
    let (segment, skip) = (block / SEGMENT_BLOCKS, block % SEGMENT_BLOCKS);
    let suffix = if segment > 0 { format!(".{segment}") } else { String::new() };
    let path = format!("SELECT pg_relation_filepath('{table}')").replace('\'', "'\\''");
    [
        format!(
            "CREATE EXTENSION IF NOT EXISTS pageinspect;\nSELECT get_raw_page('{table}', {block});"
        ),
        format!(
            "psql -qc CHECKPOINT\ndd if=\"$PGDATA/$(psql -Atc '{path}'){suffix}\" bs={BLCKSZ} skip={skip} count=1 | xxd"
        ),
    ]
}
