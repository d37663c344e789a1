//! Backs `Story` in `www/api/story.ts`, which documents the methods.

use super::page::PageHandle;
use crate::convert::*;
use compactify::compact::{Algorithm, Trace};
use compactify::error::Result;
use compactify::story::*;
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct StoryHandle(Story);

#[wasm_bindgen]
impl StoryHandle {
    pub fn open(input: &JsValue) -> Result<Self> {
        String::from_utf8_lossy(&input_bytes(input)?).parse().map(Self)
    }

    pub fn major(&self) -> u32 {
        self.0.major()
    }

    pub fn is_from_own_server(&self) -> bool {
        self.0.is_from_own_server()
    }

    #[wasm_bindgen(unchecked_return_type = "StoryStep[]")]
    pub fn steps(&self, algorithm: &JsValue) -> Result<JsValue> {
        let algorithm = optional(algorithm, named)?.unwrap_or(Algorithm::of(self.0.version()));
        let steps = self.0.moments().map(|moment| StoryStep::of(moment, algorithm));
        Ok(to_js(&steps.collect::<Vec<_>>()))
    }

    pub fn page(&self, step: &JsValue, block: &JsValue) -> Result<PageHandle> {
        self.at(step)?.page(whole(block, "Block")?).map(PageHandle::from)
    }

    #[wasm_bindgen(unchecked_return_type = "StoryTable | null")]
    pub fn table(&self, step: &JsValue) -> Result<JsValue> {
        Ok(to_js(&StoryTable::of(self.at(step)?)?))
    }

    fn at(&self, step: &JsValue) -> Result<Moment<'_>> {
        self.0.at(whole(step, "Step")?)
    }
}

/// One statement of a story, and what came of it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
struct StoryStep {
    sql: String,
    session: String,
    /// The writer's comment, or else an account of what changed.
    caption: String,
    /// Whether the writer has marked it as set-up.
    hidden: bool,
    /// The server's message, if the statement failed.
    error: Option<String>,
    notices: Vec<String>,
    /// For a statement that returns rows.
    result: Option<StoryResult>,
    /// How many pages the table has afterwards.
    blocks: usize,
    /// One for each page that it pruned.
    compactions: Vec<StoryCompaction>,
    /// Those that are inside a transaction afterwards.
    open_sessions: Vec<StorySession>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
struct StoryResult {
    columns: Vec<String>,
    /// The first twenty.
    rows: Vec<Vec<Option<String>>>,
    row_count: usize,
}

#[derive(Serialize, Tsify)]
struct StoryCompaction {
    block: u32,
    trace: Trace,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
struct StorySession {
    name: String,
    /// Null until it writes.
    xid: Option<u32>,
    /// Of the snapshot that it keeps between statements, if it keeps one.
    xmin: Option<u32>,
    /// Whether dead tuples must stay on its account.
    holds_vacuum_back: bool,
}

impl StoryStep {
    fn of(moment: Moment, algorithm: Algorithm) -> Self {
        let step = moment.step();
        let QueryResult { columns, rows, row_count, .. } = &step.result;
        let replayed = |block| {
            Some(StoryCompaction { block, trace: moment.replay(block, algorithm)?.trace() })
        };
        let holder = moment.holder();
        let session = |session: &Session| StorySession {
            name: session.name.clone(),
            xid: session.xid.map(|xid| xid.0),
            xmin: session.xmin.map(|xid| xid.0),
            holds_vacuum_back: holder == Some(session),
        };
        Self {
            sql: step.sql.clone(),
            session: step.session.clone(),
            caption: moment.caption(),
            hidden: step.hidden,
            error: step.error.as_ref().map(|error| error.message.clone()),
            notices: step.notices.clone(),
            result: (!columns.is_empty()).then(|| StoryResult {
                columns: columns.clone(),
                rows: rows.clone(),
                row_count: *row_count,
            }),
            blocks: moment.blocks().len(),
            compactions: moment.changed_blocks().into_iter().filter_map(replayed).collect(),
            open_sessions: step.sessions.iter().map(session).collect(),
        }
    }
}

/// A story's table after one step.
#[derive(Serialize, Tsify)]
struct StoryTable {
    name: String,
    columns: Vec<String>,
    blocks: Vec<StoryBlock>,
    indexes: Vec<StoryIndex>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct StoryBlock {
    /// In bytes, as the free space map has it.
    free_space: usize,
    all_visible: bool,
    all_frozen: bool,
    tuples: Vec<StoryTuple>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
struct StoryTuple {
    /// Such as `(0,3)`.
    tid: String,
    /// The same number for every version of a row, throughout the story.
    row: u32,
    #[tsify(
        type = r#""inserting" | "live" | "deleting" | "recently dead" | "dead" | "rolled back""#
    )]
    state: &'static str,
    values: Vec<Option<String>>,
    /// The open sessions whose queries would return it.
    seen_by: Vec<String>,
}

#[derive(Serialize, Tsify)]
struct StoryIndex {
    name: String,
    /// In the index's order. Only a B-tree's are recorded.
    entries: Vec<StoryEntry>,
}

#[derive(Serialize, Tsify)]
struct StoryEntry {
    key: String,
    tid: String,
}

impl StoryTable {
    fn of(moment: Moment) -> Result<Option<Self>> {
        let Some(table) = moment.table() else { return Ok(None) };
        let block = |(number, block): (u32, &Block)| {
            let page = moment.page(number)?;
            let tuple = |TupleVersion { tid, row, state, .. }| StoryTuple {
                tid: tid.to_string(),
                row: row.0,
                state: state.name(),
                values: table
                    .layout
                    .values(&page, tid.offset)
                    .into_iter()
                    .map(|f| f.text)
                    .collect(),
                seen_by: (moment.sessions().iter())
                    .filter(|session| moment.sees(Some(session), tid))
                    .map(|session| session.name.clone())
                    .collect(),
            };
            let &Block { free_space, all_visible, all_frozen, .. } = block;
            let tuples = moment.versions_in(number).map(tuple).collect();
            Ok(StoryBlock { free_space, all_visible, all_frozen, tuples })
        };
        let index = |index: &Index| StoryIndex {
            name: index.name.clone(),
            entries: (index.entries_at(moment.number()))
                .map(|entry| StoryEntry { key: index.key(entry), tid: entry.tid.to_string() })
                .collect(),
        };
        Ok(Some(Self {
            name: table.name.clone(),
            columns: table.layout.names().map(str::to_owned).collect(),
            blocks: (0..).zip(&table.blocks).map(block).collect::<Result<_>>()?,
            indexes: moment.indexes().map(index).collect(),
        }))
    }
}
