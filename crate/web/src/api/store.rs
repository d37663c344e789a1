//! Backs `TidStore` in `www/api/tid-store.ts`, which documents the methods.

#[cfg(feature = "peers")]
mod race;

use crate::convert::*;
use compactify::error::{Result, refuse};
use compactify::page::Tid;
use compactify::store::reserve::filled;
use compactify::store::{DEFAULT_BUDGET, Explanation, TidStore};
use js_sys::{Uint8Array, Uint16Array, Uint32Array};
use wasm_bindgen::prelude::*;

/// The lookups that cross from JavaScript at once.
const PIECE: u32 = 8192;

#[wasm_bindgen]
pub struct StoreHandle(TidStore);

#[wasm_bindgen]
impl StoreHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(kind: &JsValue, budget: &JsValue) -> Result<Self> {
        let budget = optional(budget, |budget| whole(budget, "The budget"))?;
        Ok(Self(TidStore::new(named(kind)?, budget.unwrap_or(DEFAULT_BUDGET))))
    }

    pub fn add_block(&mut self, block: f64, offsets: &[f64]) -> Result<()> {
        let mut checked = filled(0, offsets.len())?;
        for (offset, &number) in checked.iter_mut().zip(offsets) {
            let Some(exact) = exactly(number) else {
                refuse!("Offset {} is not the number of a line pointer.", show(&number.into()));
            };
            *offset = exact;
        }
        // Only a refusal is worth the calls into JavaScript that `whole` makes.
        let block = exactly(block).map_or_else(|| whole(&block.into(), "Block"), Ok)?;
        self.0.add_block(block, &checked)
    }

    pub fn has(&self, block: f64, offset: f64) -> bool {
        tid(block, offset).is_some_and(|tid| self.0.has(tid))
    }

    /// Copies a piece at a time, which stays in the cache, and takes no memory to speak of.
    pub fn has_many(&self, blocks: &Uint32Array, offsets: &Uint16Array) -> Result<Uint8Array> {
        let len = blocks.length();
        if len != offsets.length() {
            refuse!(
                "Blocks and offsets must pair up, but their lengths are {len} and {}.",
                offsets.length()
            );
        }
        let answers = Uint8Array::new_with_length(len);
        let room = len.min(PIECE) as usize;
        let mut buffers = (filled(0, room)?, filled(0, room)?, filled(0, room)?);
        for start in (0..len).step_by(PIECE as usize) {
            let size = PIECE.min(len - start);
            let (end, size) = (start + size, size as usize);
            let piece = (&mut buffers.0[..size], &mut buffers.1[..size], &mut buffers.2[..size]);
            blocks.subarray(start, end).copy_to(piece.0);
            offsets.subarray(start, end).copy_to(piece.1);
            self.0.has_many(piece.0, piece.1, piece.2)?;
            answers.subarray(start, end).copy_from(piece.2);
        }
        Ok(answers)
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
