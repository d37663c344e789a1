//! The one query that brings a page with all that its server knows, and the reading of its result.
//!
//! The result is a single value in hex, so that no client's quoting or wrapping can spoil it:
//! [`MAGIC`], the length of a text, that text, and the page. The text's lines are the major
//! version, the block's number, the [facts](super::server), and one for each column.

mod columns;

use super::block::{Block, unhex};
use super::server::read_server_facts;
use crate::error::{Error, Result, refuse};
use crate::page::{BLCKSZ, BlockNumber, ServerFacts, Version};
use crate::words::number;
use serde::Serialize;

const QUERY: &str = include_str!("page.sql");
const MAGIC: &[u8] = b"compactify";
const PREFIX_SIZE: usize = MAGIC.len() + size_of::<u32>();
const REMEDY: &str = "Run the query again, and paste all of its output.";

/// The query for one block of `table`, which is a name as SQL spells it.
pub fn page_query(table: &str, block: BlockNumber) -> String {
    let target = format!("'{}'::regclass AS rel, {block}", table.replace('\'', "''"));
    QUERY.trim_ascii_end().replacen("'my_table'::regclass AS rel, 0", &target, 1)
}

/// What the query told of the server and the table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ServerSummary {
    pub postgres: u32,
    pub indexes: u32,
    /// Null if nothing holds the horizon back.
    #[cfg_attr(feature = "javascript", tsify(type = "number | null"))]
    pub oldest_xmin: Option<u32>,
    pub after_checkpoint: bool,
    /// The table's columns, as `decode` takes them.
    pub columns: String,
}

pub struct Answer {
    pub version: Version,
    pub facts: ServerFacts,
    pub summary: ServerSummary,
    /// From which all this was read.
    pub text: String,
}

/// How many hex digits the whole value has, if `digits` are the start of the query's result.
pub fn expected_digits(digits: &str) -> Option<usize> {
    let prefix = unhex(digits.as_bytes().get(..2 * PREFIX_SIZE)?)?;
    let text_size = u32::from_be_bytes(prefix.strip_prefix(MAGIC)?.try_into().ok()?);
    Some((text_size as usize).saturating_add(PREFIX_SIZE + BLCKSZ).saturating_mul(2))
}

pub fn read(digits: &str, expected: usize) -> Result<Block> {
    let bytes = unhex(digits.as_bytes()).filter(|_| digits.len() == expected);
    let Some(bytes) = bytes else {
        let found = number(digits.bytes().filter(u8::is_ascii_hexdigit).count());
        refuse!("The query's value has {found} hex digits, not {}. {REMEDY}", number(expected));
    };
    let (text, page) = bytes[PREFIX_SIZE..].split_at(bytes.len() - PREFIX_SIZE - BLCKSZ);
    let mut block = Block::from_bytes(page, &|_| String::new())?;
    read_text(&String::from_utf8_lossy(text), &mut block)
        .map_err(|Error(cause)| Error(format!("The query's value is spoilt. {cause} {REMEDY}")))?;
    Ok(block)
}

pub fn read_text(text: &str, block: &mut Block) -> Result<()> {
    let mut lines = text.split('\n');
    let mut number = || lines.next()?.parse::<u32>().ok();
    let (Some(major), Some(block_number)) = (number(), number()) else {
        refuse!("It lacks the version or the block's number.");
    };
    let facts = read_server_facts(lines.next().unwrap_or_default())?;
    let columns = columns::list(lines)?;

    let version = Version::new(major.clamp(*Version::MAJORS.start(), *Version::MAJORS.end()))?;
    if version.major() != major {
        let nearest = version.major();
        block.notes.push(format!("PostgreSQL {major} is not modelled, so {nearest} stands in."));
    }
    let conditions = facts.conditions;
    let summary = ServerSummary {
        postgres: major,
        indexes: conditions.indexes,
        oldest_xmin: conditions.oldest_xmin.map(|xid| xid.0),
        after_checkpoint: conditions.after_checkpoint,
        columns,
    };
    block.label = Some(block_number);
    block.answer = Some(Answer { version, facts, summary, text: text.to_owned() });
    Ok(())
}

impl ServerSummary {
    pub fn sentence(&self) -> String {
        let indexes = match self.indexes {
            0 => "no index".to_owned(),
            1 => "1 index".to_owned(),
            many => format!("{many} indexes"),
        };
        let horizon = match self.oldest_xmin {
            Some(xid) => format!("an open transaction holds the horizon at {xid}"),
            None => "nothing holds the horizon back".to_owned(),
        };
        format!(
            "The server is PostgreSQL {}. The table has {indexes}, and {horizon}.",
            self.postgres
        )
    }
}
