//! Backs `www/api/table-report.ts`, which documents the options and the methods.

use super::page::server;
use super::survey::in_steps;
use crate::convert::*;
use compactify::error::{Result, refuse};
use compactify::input;
use compactify::page::{ServerFacts, Version};
use compactify::vacuum::report::{self, Options, Outcomes, TableSurvey};
use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct TableHandle(TableSurvey);

#[wasm_bindgen]
impl TableHandle {
    /// `read_file` must not throw.
    #[wasm_bindgen(constructor)]
    pub fn new(options: &JsValue, read_file: Option<Function>) -> Result<Self> {
        let get = |name: &str| field(options, name);
        let number = |name: &str| optional(&get(name), |value| whole::<u32>(value, name));
        let string = |name: &str| optional(&get(name), |value| text(value, name));
        let version = number("postgres")?.map(Version::new).transpose()?;

        let mut outcomes = Outcomes::default();
        outcomes.told = server::facts(ServerFacts::default(), options)?;
        outcomes.told.conditions = server::conditions(outcomes.told.conditions, options)?;
        if let Some(text) = string("outcomes")? {
            outcomes.read(&text)?;
        }
        if let Some(read_file) = read_file {
            let read = move |path: &str| {
                let file = read_file.call1(&JsValue::UNDEFINED, &path.into()).ok()?;
                file.dyn_ref().map(Uint8Array::to_vec)
            };
            outcomes.use_files(Box::new(read), version.unwrap_or(Version::DEFAULT));
        }
        let first_block = string("fileName")?.as_deref().and_then(input::first_block);
        let (fillfactor, indexes) = (number("fillfactor")?, number("indexes")?);
        TableSurvey::new(Options { version, fillfactor, indexes, first_block }, outcomes).map(Self)
    }

    pub fn add(&mut self, slice: &JsValue) -> Result<()> {
        in_steps(slice, &mut |part| self.0.add(part))
    }

    /// The blocks so far, and then those that were announced, if any were.
    pub fn progress(&self) -> Vec<f64> {
        let (blocks, announced) = self.0.progress();
        [Some(blocks), announced].into_iter().flatten().map(f64::from).collect()
    }

    #[wasm_bindgen(unchecked_return_type = "TableReport")]
    pub fn finish(&mut self) -> Result<JsValue> {
        Ok(to_js(&self.0.finish()?))
    }
}

#[wasm_bindgen]
pub fn table_query(table: &JsValue) -> Result<String> {
    match text(table, "The table's name")?.trim() {
        "" => refuse!("The table's name is empty."),
        name => Ok(report::table_query(name)),
    }
}
