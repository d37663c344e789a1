//! Backs `HeapPage` in `www/api/heap-page.ts`, which documents the methods.

pub(super) mod server;

use super::misplaced::{Subject, blame};
use crate::convert::*;
use crate::planner::plan;
use compactify::compact::Algorithm;
use compactify::error::{Result, refuse};
use compactify::input::{self, Opened, Source};
use compactify::own;
use compactify::page::columns::Columns;
use compactify::page::*;
use compactify::sample::{Deletes, Preset, Recipe};
use compactify::vacuum::{Pass, check_prediction, export, first_pass_under, second_pass};
use js_sys::{Array, Function, JsString, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct PageHandle {
    page: HeapPage,
    /// Only a page that was read has one.
    source: Option<Source>,
}

/// A pass by the user's own algorithm. It is made apart from its page, which that may then read.
#[wasm_bindgen]
pub struct Planned(Pass);

impl From<HeapPage> for PageHandle {
    fn from(page: HeapPage) -> Self {
        Self { page, source: None }
    }
}

#[wasm_bindgen]
impl PageHandle {
    pub fn open(
        input: &JsValue,
        block: &JsValue,
        postgres: &JsValue,
        block_number: &JsValue,
        file_name: &JsValue,
        facts: &JsValue,
    ) -> Result<Self> {
        let file_name = optional(file_name, |name| text(name, "The file name"))?;
        let options = input::Options {
            block: optional(block, |block| whole(block, "Block"))?.unwrap_or(0),
            version: version(postgres)?,
            block_number: optional(block_number, |number| whole(number, "Block number"))?,
            file_name: file_name.as_deref(),
        };
        let Opened { mut page, source } = read(input, &options)?;
        if !postgres.is_null_or_undefined() {
            page.version = options.version;
        }
        page.set_server(server::facts(page.server().clone(), facts)?);
        Ok(Self { page, source: Some(source) })
    }

    pub fn preset(name: &JsValue, postgres: &JsValue) -> Result<Self> {
        Ok(Self { page: named::<Preset>(name)?.build(version(postgres)?), source: None })
    }

    pub fn generate(recipe: JsValue, postgres: &JsValue) -> Result<Self> {
        let page = from_js::<Recipe>(recipe, "this recipe")?.generate(version(postgres)?)?;
        Ok(Self { page, source: None })
    }

    #[wasm_bindgen(unchecked_return_type = "Source | null")]
    pub fn source(&self) -> JsValue {
        to_js(&self.source)
    }

    #[wasm_bindgen(unchecked_return_type = "PageHeader")]
    pub fn header(&self) -> JsValue {
        let header = to_js(&inspect::page_header(&self.page.page));
        self.page.unknown.iter().for_each(|name| forget(&header, name));
        header
    }

    #[wasm_bindgen(unchecked_return_type = "HeapPageItem[]")]
    pub fn items(&self) -> JsValue {
        to_js(&self.page.items())
    }

    #[wasm_bindgen(unchecked_return_type = "DecodedTuple")]
    pub fn decode(&self, lp: &JsValue, columns: &JsValue) -> Result<JsValue> {
        let told = self.source.as_ref().and_then(|source| source.server.as_ref());
        let columns = match told {
            Some(server) if columns.is_undefined() => server.columns.parse()?,
            _ => table_columns(columns)?,
        };
        Ok(to_js(&columns.decode(&self.page, line_pointer(lp)?)?))
    }

    pub fn items_csv(&self, columns: &JsValue) -> Result<String> {
        export::items_csv(&self.page, optional(columns, table_columns)?.as_ref())
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.page.page.0.to_vec()
    }

    #[wasm_bindgen(unchecked_return_type = "Problem[]")]
    pub fn problems(&self) -> JsValue {
        to_js(&self.page.page.problems())
    }

    #[wasm_bindgen(unchecked_return_type = "Doubt[]")]
    pub fn doubts(&self) -> JsValue {
        to_js(&self.page.doubts())
    }

    pub fn settle(&mut self, lp: &JsValue, outcome: JsValue) -> Result<()> {
        self.page.settle(line_pointer(lp)?, from_js(outcome, "this outcome")?)
    }

    pub fn insert(&mut self, values: &JsValue) -> Result<u16> {
        self.page.ensure_layout()?;
        let row = optional(values, row)?.unwrap_or_else(|| self.page.typical_row());
        self.page.insert(&row)
    }

    pub fn update(&mut self, lp: &JsValue, values: &JsValue, hot: bool) -> Result<u16> {
        self.page.ensure_layout()?;
        let kind = if hot { Update::Hot } else { Update::NonHot };
        self.page.update(line_pointer(lp)?, optional(values, row)?, kind)
    }

    pub fn delete(&mut self, lp: &JsValue) -> Result<()> {
        self.page.delete(&[line_pointer(lp)?])
    }

    pub fn delete_many(&mut self, which: &JsValue, seed: &JsValue) -> Result<usize> {
        let seed = optional(seed, |seed| whole(seed, "Seed"))?.unwrap_or(Deletes::DEFAULT_SEED);
        let deletes: Deletes = text(which, "What to delete")?.parse()?;
        // A later transaction may be refused, so the page changes only at the end.
        let mut page = self.page.clone();
        let deleted = deletes.run(&mut page, seed)?;
        self.page = page;
        Ok(deleted)
    }

    pub fn undelete(&mut self, lp: &JsValue) -> Result<()> {
        self.page.undelete(line_pointer(lp)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Trace")]
    pub fn prune(&mut self, algorithm: &JsValue, options: &JsValue) -> Result<JsValue> {
        let conditions = server::conditions(self.page.server().conditions, options)?;
        Ok(self.adopt(first_pass_under(&self.page, self.algorithm(algorithm)?, &conditions)?))
    }

    pub fn plan_prune(&self, algorithm: &Function, options: &JsValue) -> Result<Planned> {
        let conditions = server::conditions(self.page.server().conditions, options)?;
        let attempt =
            own::first_pass(&self.page, &mut |tuples| plan(algorithm, tuples), &conditions);
        attempt?.accept().map(Planned)
    }

    pub fn plan_vacuum(&self, algorithm: &Function) -> Result<Planned> {
        own::second_pass(&self.page, &mut |tuples| plan(algorithm, tuples))?.accept().map(Planned)
    }

    #[wasm_bindgen(unchecked_return_type = "Trace")]
    pub fn carry_out(&mut self, planned: Planned) -> JsValue {
        self.adopt(planned.0)
    }

    #[wasm_bindgen(unchecked_return_type = "Verdict")]
    pub fn check_prediction(&self, after: &Self, options: &JsValue) -> Result<JsValue> {
        let conditions = server::conditions(self.page.server().conditions, options)?;
        Ok(to_js(&check_prediction(&self.page, &conditions, &after.page)?))
    }

    #[wasm_bindgen(unchecked_return_type = "number[]")]
    pub fn transactions(&self) -> JsValue {
        to_js(&self.page.transactions())
    }

    #[wasm_bindgen(unchecked_return_type = "Snapshot")]
    pub fn snapshot_before(&self, xid: &JsValue) -> Result<JsValue> {
        Ok(to_js(&self.page.snapshot_before(server::xid(xid, "The transaction")?)))
    }

    #[wasm_bindgen(unchecked_return_type = "Trace")]
    pub fn vacuum(&mut self, algorithm: &JsValue) -> Result<JsValue> {
        Ok(self.adopt(second_pass(&self.page, self.algorithm(algorithm)?)?))
    }
}

#[wasm_bindgen]
pub fn page_query(table: &JsValue, block: &JsValue) -> Result<String> {
    Ok(input::page_query(&text(table, "The table's name")?, whole(block, "Block")?))
}

impl PageHandle {
    fn algorithm(&self, name: &JsValue) -> Result<Algorithm> {
        Ok(optional(name, named)?.unwrap_or(Algorithm::of(self.page.version)))
    }

    fn adopt(&mut self, pass: Pass) -> JsValue {
        let trace = to_js(&pass.trace());
        if !pass.before.knows_layout() {
            let counts = "bytesMoved lowerBound bytesCopied comparisons scratchBytes bytesFreed";
            counts.split(' ').for_each(|name| forget(&trace, name));
        }
        self.page = pass.after;
        trace
    }
}

/// Takes no more of the input into WebAssembly memory than is needed: of a file, one block.
fn read(input: &JsValue, options: &input::Options) -> Result<Opened> {
    const BLOCK: u32 = BLCKSZ as u32;
    if let Some(file) = input.dyn_ref::<Uint8Array>() {
        let block = |start: u32| file.subarray(start, start.saturating_add(BLOCK)).to_vec();
        if !input::is_text(&block(0)) {
            let slice = block(options.block.saturating_mul(BLOCK));
            return input::read_slice(&slice, file.length().into(), options);
        }
        input::ensure_within_limit(file.length() as usize)?;
    } else if let Some(text) = input.dyn_ref::<JsString>() {
        input::ensure_within_limit(text.length() as usize)?;
    }
    let input = input_bytes(input)?;
    input::read(&input, options).map_err(|error| blame(&input, Subject::Page, error))
}

/// Sets a property to null, if the object has it.
fn forget(object: &JsValue, name: &str) {
    let name = JsValue::from(name);
    if name.js_in(object) {
        Reflect::set(object, &name, &JsValue::NULL).expect("a plain object");
    }
}

fn table_columns(columns: &JsValue) -> Result<Columns> {
    text(columns, "The list of columns")?.parse()
}

fn line_pointer(lp: &JsValue) -> Result<OffsetNumber> {
    whole(lp, "Line pointer")
}

fn row(values: &JsValue) -> Result<Row> {
    let Some(values) = values.dyn_ref::<Array>() else {
        refuse!("A row is an array of values, not {}.", show(values));
    };
    Row::new(&values.iter().map(column).collect::<Result<Vec<_>>>()?)
}

fn column(value: JsValue) -> Result<Value> {
    let int = |number: f64| (f64::from(number as i32) == number).then_some(number as i32);
    let known = (value.is_null().then_some(Value::Null))
        .or_else(|| value.as_bool().map(Value::Bool))
        .or_else(|| value.as_string().map(Value::Text))
        .or_else(|| value.as_f64().and_then(int).map(Value::Int))
        .or_else(|| i64::try_from(value.clone()).ok().map(Value::BigInt));
    match known {
        Some(column) => Ok(column),
        None => refuse!(
            "Cannot store {}. A column is null, a boolean, a string, a 32-bit integer or a \
             64-bit BigInt.",
            show(&value)
        ),
    }
}
