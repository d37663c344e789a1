//! Backs `www/api/bench.ts`.

use super::convert::{named, show, whole};
use crate::bench;
use crate::error::{Result, refuse};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The global one, which windows, workers and Node all have.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}

#[wasm_bindgen]
pub fn time_compaction(pages: &JsValue, algorithm: &JsValue, rounds: &JsValue) -> Result<f64> {
    let Some(pages) = pages.dyn_ref::<Uint8Array>() else {
        refuse!("A pool of pages is one Uint8Array, not {}.", show(pages));
    };
    bench::time_compaction(&pages.to_vec(), named(algorithm)?, whole(rounds, "Rounds")?, &now)
}
