//! Backs `www/api/bench.ts`.

use crate::convert::{named, now, show, whole};
use compactify::bench;
use compactify::error::{Result, refuse};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn time_compaction(pages: &JsValue, algorithm: &JsValue, rounds: &JsValue) -> Result<f64> {
    let Some(pages) = pages.dyn_ref::<Uint8Array>() else {
        refuse!("A pool of pages is one Uint8Array, not {}.", show(pages));
    };
    bench::time_compaction(&pages.to_vec(), named(algorithm)?, whole(rounds, "Rounds")?, &now)
}
