//! Backs `HeapPage` in `www/api/heap-page.ts`, which documents the methods.

use super::convert::*;
use crate::compact::Algorithm;
use crate::error::{Result, refuse};
use crate::input;
use crate::page::*;
use crate::sample::{Preset, Recipe};
use crate::vacuum::{Pass, first_pass, second_pass};
use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct PageHandle(HeapPage);

#[wasm_bindgen]
impl PageHandle {
    pub fn open(input: &JsValue, block: &JsValue, postgres: &JsValue) -> Result<Self> {
        let block = optional(block, |block| whole(block, "Block"))?.unwrap_or(0);
        input::open(&input_bytes(input)?, block, version(postgres)?).map(Self)
    }

    pub fn preset(name: &JsValue, postgres: &JsValue) -> Result<Self> {
        Ok(Self(named::<Preset>(name)?.build(version(postgres)?)))
    }

    pub fn generate(recipe: JsValue, postgres: &JsValue) -> Result<Self> {
        from_js::<Recipe>(recipe, "this recipe")?.generate(version(postgres)?).map(Self)
    }

    #[wasm_bindgen(unchecked_return_type = "PageHeader")]
    pub fn header(&self) -> JsValue {
        to_js(&inspect::page_header(&self.0.page))
    }

    #[wasm_bindgen(unchecked_return_type = "HeapPageItem[]")]
    pub fn items(&self) -> JsValue {
        to_js(&inspect::heap_page_items(&self.0.page))
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.page.0.to_vec()
    }

    #[wasm_bindgen(unchecked_return_type = "Problem[]")]
    pub fn problems(&self) -> JsValue {
        to_js(&self.0.page.problems())
    }

    #[wasm_bindgen(unchecked_return_type = "Doubt[]")]
    pub fn doubts(&self) -> JsValue {
        to_js(&Visibility::new(&self.0.page, None).doubts())
    }

    pub fn settle(&mut self, lp: &JsValue, outcome: JsValue) -> Result<()> {
        self.0.settle(line_pointer(lp)?, from_js(outcome, "this outcome")?)
    }

    pub fn insert(&mut self, values: &JsValue) -> Result<u16> {
        let row = optional(values, row)?.unwrap_or_else(|| self.0.typical_row());
        self.0.insert(&row)
    }

    pub fn update(&mut self, lp: &JsValue, values: &JsValue, hot: bool) -> Result<u16> {
        let kind = if hot { Update::Hot } else { Update::NonHot };
        self.0.update(line_pointer(lp)?, optional(values, row)?, kind)
    }

    pub fn delete(&mut self, lp: &JsValue) -> Result<()> {
        self.0.delete(&[line_pointer(lp)?])
    }

    pub fn undelete(&mut self, lp: &JsValue) -> Result<()> {
        self.0.undelete(line_pointer(lp)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Trace")]
    pub fn prune(&mut self, algorithm: &JsValue, oldest_xmin: &JsValue) -> Result<JsValue> {
        let oldest_xmin = optional(oldest_xmin, xid)?;
        Ok(self.adopt(first_pass(&self.0, self.algorithm(algorithm)?, oldest_xmin)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Trace")]
    pub fn vacuum(&mut self, algorithm: &JsValue) -> Result<JsValue> {
        Ok(self.adopt(second_pass(&self.0, self.algorithm(algorithm)?)?))
    }
}

impl PageHandle {
    fn algorithm(&self, name: &JsValue) -> Result<Algorithm> {
        Ok(optional(name, named)?.unwrap_or(Algorithm::of(self.0.version)))
    }

    fn adopt(&mut self, pass: Pass) -> JsValue {
        let trace = to_js(&pass.trace());
        self.0 = pass.after;
        trace
    }
}

fn line_pointer(lp: &JsValue) -> Result<OffsetNumber> {
    whole(lp, "Line pointer")
}

/// `items()` gives transaction IDs as strings, so those are welcome back.
fn xid(value: &JsValue) -> Result<Xid> {
    let digits = value.as_string().and_then(|text| text.parse().ok());
    digits.map_or_else(|| whole(value, "oldestXmin"), Ok).map(Xid)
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
