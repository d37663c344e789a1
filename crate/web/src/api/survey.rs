//! Backs `FileSurvey` in `www/api/file-survey.ts`, which documents the methods.

use crate::convert::*;
use compactify::error::{Result, refuse};
use compactify::input::{self, Survey};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct SurveyHandle(Survey);

#[wasm_bindgen]
impl SurveyHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(postgres: &JsValue, block_number: &JsValue, file_name: &JsValue) -> Result<Self> {
        let given = optional(block_number, |number| whole(number, "Block number"))?;
        let file_name = optional(file_name, |name| text(name, "The file name"))?;
        let first_block = given.or(file_name.as_deref().and_then(input::first_block));
        Ok(Self(Survey::new(version(postgres)?, first_block)))
    }

    #[wasm_bindgen(unchecked_return_type = "SurveyedBlock[]")]
    pub fn add(&mut self, slice: &JsValue) -> Result<JsValue> {
        let blocks = Array::new();
        in_steps(slice, &mut |part| {
            for block in self.0.add(part) {
                blocks.push(&to_js(&block));
            }
            Ok(())
        })?;
        Ok(blocks.into())
    }

    #[wasm_bindgen(unchecked_return_type = "SurveyTotals")]
    pub fn totals(&self) -> JsValue {
        to_js(self.0.totals())
    }
}

/// WebAssembly memory never shrinks, so a large slice goes in bit by bit.
pub(super) fn in_steps(slice: &JsValue, add: &mut dyn FnMut(&[u8]) -> Result<()>) -> Result<()> {
    const STEP: u32 = 1 << 18;
    let Some(slice) = slice.dyn_ref::<Uint8Array>() else {
        refuse!("A slice of a file must be a Uint8Array, not {}.", show(slice));
    };
    let mut starts = (0..slice.length()).step_by(STEP as usize);
    starts.try_for_each(|start| add(&slice.subarray(start, start.saturating_add(STEP)).to_vec()))
}
