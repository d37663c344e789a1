//! Backs `TidStore` in `www/api/tid-store.ts`, which documents the methods.

use super::convert::*;
use crate::error::{Result, refuse};
use crate::page::Tid;
use crate::store::{DEFAULT_BUDGET, Explanation, TidStore};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct StoreHandle(TidStore);

#[wasm_bindgen]
impl StoreHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(kind: &JsValue, budget: &JsValue) -> Result<Self> {
        let budget = optional(budget, |budget| whole(budget, "The budget"))?;
        Ok(Self(TidStore::new(named(kind)?, budget.unwrap_or(DEFAULT_BUDGET))))
    }

    pub fn add_block(&mut self, block: &JsValue, offsets: &[f64]) -> Result<()> {
        let offset = |&number: &f64| match exactly(number) {
            Some(offset) => Ok(offset),
            None => refuse!("Offset {} is not the number of a line pointer.", show(&number.into())),
        };
        let offsets = offsets.iter().map(offset).collect::<Result<Vec<_>>>()?;
        self.0.add_block(whole(block, "Block")?, &offsets)
    }

    pub fn has(&self, block: f64, offset: f64) -> bool {
        tid(block, offset).is_some_and(|tid| self.0.has(tid))
    }

    pub fn has_many(&self, blocks: &[u32], offsets: &[u16]) -> Result<Vec<u8>> {
        self.0.has_many(blocks, offsets)
    }

    #[wasm_bindgen(unchecked_return_type = "Explanation")]
    pub fn explain(&self, block: f64, offset: f64) -> JsValue {
        let absent = Explanation { found: false, steps: Vec::new() };
        to_js(&tid(block, offset).map_or(absent, |tid| self.0.explain(tid)))
    }

    pub fn memory_bytes(&self) -> f64 {
        self.0.memory_bytes() as f64
    }
}

/// Numbers that make no TID are in no store.
fn tid(block: f64, offset: f64) -> Option<Tid> {
    Some(Tid::new(exactly(block)?, exactly(offset)?))
}
