//! Backs `www/api/vacuum-log.ts`, which documents the options.

use super::misplaced::{Subject, blame};
use crate::convert::*;
use compactify::error::Result;
use compactify::vacuum::log;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(unchecked_return_type = "LogEntry[]")]
pub fn read_vacuum_log(input: &JsValue, postgres: &JsValue) -> Result<JsValue> {
    let input = input_bytes(input)?;
    let entries = log::read_vacuum_log(&input, optional(postgres, version)?);
    Ok(to_js(&entries.map_err(|error| blame(&input, Subject::VacuumLog, error))?))
}
