//! What the recorder wrote down after one statement.

use super::{Layout, RowId, Session};
use crate::page::{OffsetNumber, Page};
use std::rc::Rc;

#[derive(Debug)]
#[non_exhaustive]
pub struct Step {
    /// As the writer typed it, with its line breaks and semicolon.
    pub sql: String,
    pub session: String,
    /// The writer's caption.
    pub comment: Option<String>,
    /// A set-up step, which a figure passes over.
    pub hidden: bool,
    /// Comments such as `-- columns: id, name`. See [`Moment::direction`](super::Moment::direction).
    pub directions: Vec<(String, String)>,
    /// The server's command tag, such as `UPDATE 3`. Empty after an error.
    pub tag: String,
    pub error: Option<Failure>,
    /// Such as `INFO: vacuuming "accounts"`. One may have several lines.
    pub notices: Vec<String>,
    pub result: QueryResult,
    /// Those that are inside a transaction afterwards.
    pub sessions: Vec<Session>,
    /// `None` before the table is created, and after it is dropped.
    pub table: Option<Table>,
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Failure {
    pub message: String,
    /// Often empty.
    pub detail: String,
}

/// A statement that returns no rows has no columns.
#[derive(Debug)]
#[non_exhaustive]
pub struct QueryResult {
    pub columns: Vec<String>,
    /// The first few. A null is `None`.
    pub rows: Vec<Vec<Option<String>>>,
    pub row_count: usize,
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Table {
    pub name: String,
    pub oid: u32,
    /// The `relfilenode`, which a rewrite changes.
    pub file: u32,
    pub fillfactor: u32,
    pub layout: Layout,
    pub blocks: Vec<Block>,
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Block {
    /// Sound, or all zeros. Steps that leave it alone share it.
    pub page: Rc<Page>,
    /// What the free space map says, in bytes. It lags behind the page.
    pub free_space: usize,
    /// The visibility map's two bits.
    pub all_visible: bool,
    pub all_frozen: bool,
    /// For each line pointer, from the first.
    pub(super) rows: Rc<[Option<RowId>]>,
}

impl Block {
    /// The row of which `lp` holds a version, or to which it redirects. A dead pointer keeps the
    /// row that it had.
    pub fn row(&self, lp: OffsetNumber) -> Option<RowId> {
        *self.rows.get(usize::from(lp).checked_sub(1)?)?
    }
}

/// The steps after which something existed: from `first`, up to but not including `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lifetime {
    pub first: usize,
    pub end: Option<usize>,
}

impl Lifetime {
    pub fn includes(self, step: usize) -> bool {
        self.first <= step && self.end.is_none_or(|end| step < end)
    }
}
