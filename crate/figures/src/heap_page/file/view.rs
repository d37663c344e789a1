//! The opened page's origin and its file, in words.

use super::OpenFile;
use compactify::input::{BlockNumberFrom, Checksum, Form, Source};
use compactify::page::HeapPage;
use compactify::words::large;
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
    pub has_strip: bool,
    pub summary: String,
    pub tables: Vec<TableView>,
}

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
        Self {
            name: file.upload.name.clone().unwrap_or_else(|| "Pasted text".to_owned()),
            block: file.upload.block,
            blocks: file.blocks,
            block_number: file.upload.block_number,
            wanted: file.wanted,
            has_strip: file.strip.is_some(),
            summary: file.summary.clone(),
            tables: file.tables.clone(),
        }
    }
}
