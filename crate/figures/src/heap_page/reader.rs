//! The figure's heavy and seldom used work: reading what people bring, the values of columns, and
//! the check of a prediction.
//!
//! A light script links none of it. There the [`Reader`] passes each call on to the full script,
//! which is why all that goes in and out can be serialised.

pub use super::prediction::{Prediction, VerdictView};

use super::file::SourceView;
use super::{describe, origin};
use compactify::error::Result;
use compactify::input::{self, Form};
use compactify::page::columns::{Columns, DecodedTuple, Field, FieldKind};
use compactify::page::{BLCKSZ, BlockNumber, HeapPage, OffsetNumber, Version};
use compactify::vacuum::export::items_csv;
use compactify::words::count;
use compactify_kit::{Attributes, Upload};
use serde::{Deserialize, Serialize};

pub trait Reader {
    /// The start and the end of what [`Reader::open`] needs of an upload that begins with `head`.
    fn bytes_to_read(&self, head: &[u8], upload: &Upload) -> Result<(u64, u64)>;

    fn open(&self, input: &[u8], upload: &Upload, version: Version) -> Result<OpenedPage>;

    fn check_columns(&self, columns: &str) -> Result<()>;

    /// A line for each column of a tuple.
    fn values(&self, page: &PortablePage, lp: OffsetNumber, columns: &str) -> Result<Vec<String>>;

    fn items_csv(&self, page: &PortablePage, columns: Option<&str>) -> Result<String>;

    fn check(&self, prediction: &Prediction, after: &[u8]) -> Result<VerdictView>;
}

#[derive(Serialize, Deserialize)]
pub struct OpenedPage {
    pub page: PortablePage,
    pub source: SourceView,
    pub block_number: BlockNumber,
    /// How many the input has.
    pub blocks: usize,
    pub is_binary: bool,
    /// The server's version and the table's columns, if the query told them.
    pub told: Option<(Version, String)>,
}

/// A page as the attributes that hold its bytes, and all else that is known of it.
#[derive(Serialize, Deserialize)]
pub struct PortablePage(Attributes);

impl PortablePage {
    pub fn of(page: &HeapPage) -> Self {
        Self(describe::bytes(page)[..].into())
    }

    pub fn unpacked(&self) -> Result<HeapPage> {
        origin::unpacked(&self.0)
    }
}

/// Does the work itself.
pub struct LinkedReader;

impl Reader for LinkedReader {
    fn bytes_to_read(&self, head: &[u8], upload: &Upload) -> Result<(u64, u64)> {
        if input::is_text(head) {
            input::ensure_within_limit(upload.size.try_into().unwrap_or(usize::MAX))?;
            return Ok((0, upload.size));
        }
        let start = u64::from(upload.block) * BLCKSZ as u64;
        Ok((start, start + BLCKSZ as u64))
    }

    fn open(&self, input: &[u8], upload: &Upload, version: Version) -> Result<OpenedPage> {
        let options = input::Options {
            block: upload.block,
            version,
            block_number: upload.block_number,
            file_name: upload.name.as_deref(),
        };
        let input::Opened { page, source } = match input.len() as u64 == upload.size {
            true => input::read(input, &options)?,
            false => input::read_slice(input, upload.size, &options)?,
        };
        Ok(OpenedPage {
            page: PortablePage::of(&page),
            source: SourceView::new(&source),
            block_number: source.block_number,
            blocks: source.blocks,
            is_binary: source.form == Form::Binary,
            told: source.server.map(|server| (page.version, server.columns)),
        })
    }

    fn check_columns(&self, columns: &str) -> Result<()> {
        columns.parse::<Columns>().map(drop)
    }

    fn values(&self, page: &PortablePage, lp: OffsetNumber, columns: &str) -> Result<Vec<String>> {
        let DecodedTuple { fields, stopped } =
            columns.parse::<Columns>()?.decode(&page.unpacked()?, lp)?;
        Ok(fields.into_iter().map(value).chain(stopped).collect())
    }

    fn items_csv(&self, page: &PortablePage, columns: Option<&str>) -> Result<String> {
        items_csv(&page.unpacked()?, columns.map(str::parse).transpose()?.as_ref())
    }

    fn check(&self, prediction: &Prediction, after: &[u8]) -> Result<VerdictView> {
        Ok(prediction.check(after))
    }
}

fn value(Field { name, kind, text, padding, .. }: Field) -> String {
    let text = text.unwrap_or_else(|| {
        if kind == FieldKind::Missing { "its default" } else { "NULL" }.to_owned()
    });
    match padding {
        0 => format!("{name} = {text}"),
        _ => format!("{name} = {text} (after {} of padding)", count(padding, "byte")),
    }
}
