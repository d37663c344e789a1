//! The opened page's origin and its file, in words.

use super::OpenFile;
use super::layout::Layout;
use compactify::input::{BlockNumberFrom, Checksum, Form, Source};
use compactify::page::HeapPage;
use compactify::words::{count, large};
use compactify_kit::TableView;
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct SourceView {
    pub text: String,
    pub notes: Vec<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct FileView {
    pub name: String,
    pub block: u32,
    pub blocks: usize,
    pub block_number: Option<u32>,
    pub wanted: Option<u32>,
    pub table: Option<TableReportView>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TableReportView {
    pub summary: Vec<String>,
    pub notes: Vec<String>,
    /// How to close the range, and the query for that. Both are empty if there is none.
    pub remedy: &'static str,
    pub query: String,
    pub fillfactor: u32,
    pub tables: Vec<TableView>,
    /// Changes whenever there are other pointers for a store, and is 0 before there are any.
    pub edition: u32,
}

const REMEDY: &str = "Run CHECKPOINT, and pick or drop the files of the server's pg_xact folder. \
    Or paste the output of this query, which needs no extension. Or open a block that is in doubt, \
    and say how its transaction ended.";

impl SourceView {
    /// For someone's page that came in a link or an embed.
    pub fn linked(page: &HeapPage) -> Self {
        let left_out = format!("It was shared without these parts: {}.", page.unknown.join(", "));
        Self {
            text: format!("This is block {} of a real table.", large(page.block.into())),
            notes: (!page.unknown.is_empty()).then_some(left_out).into_iter().collect(),
        }
    }

    pub fn new(source: &Source) -> Self {
        if let Some(server) = &source.server {
            let number = large(source.block_number.into());
            let text = format!("This is block {number}, from the query. {}", server.sentence());
            return Self { text, notes: source.notes.clone() };
        }
        let form = match source.form {
            Form::Binary => "binary",
            Form::Hex => "hex",
            Form::Base64 => "base64",
            Form::Escape => "an escaped bytea",
            Form::Dump => "a dump",
            Form::Filedump => "pg_filedump's output",
            Form::Items => "heap_page_items",
        };
        let clue = match source.block_number_from {
            BlockNumberFrom::Option => "as you set it",
            BlockNumberFrom::Column => "by its column",
            BlockNumberFrom::FileName => "by the file's name",
            BlockNumberFrom::Offsets => "by the dump's offsets",
            BlockNumberFrom::Ctid => "by its tuples' t_ctid",
            BlockNumberFrom::Position => "by its place in the input",
        };
        let checksum = match source.checksum {
            Some(Checksum { stored: 0, calculated }) => {
                format!(" Checksum: none stored, calculated {calculated}.")
            }
            Some(Checksum { stored, calculated }) => {
                format!(" Checksum: stored {stored}, calculated {calculated}.")
            }
            None => String::new(),
        };
        let number = large(source.block_number.into());
        Self {
            text: format!("Read as {form}. It is block {number} of its table, {clue}.{checksum}"),
            notes: source.notes.clone(),
        }
    }
}

impl FileView {
    pub fn new(file: &OpenFile) -> Self {
        let Layout { name, segments, logs } = &file.layout;
        let mut name = name.clone().unwrap_or_else(|| "Pasted text".to_owned());
        if segments.len() > 1 {
            name += &format!(" in {}", count(segments.len(), "segment"));
        }
        if !logs.is_empty() {
            name += ", with pg_xact";
        }
        Self {
            name,
            block: file.upload.block,
            blocks: file.blocks,
            block_number: file.upload.block_number,
            wanted: file.wanted,
            table: file.table.as_ref().map(|table| TableReportView {
                summary: table.summary.clone(),
                notes: table.notes.clone(),
                remedy: if table.query.is_empty() { "" } else { REMEDY },
                query: table.query.clone(),
                fillfactor: table.fillfactor,
                tables: table.tables.clone(),
                edition: table.edition,
            }),
        }
    }
}
