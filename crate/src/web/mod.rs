//! The bridge to JavaScript. Nothing else in the crate calls into it.

mod bench;
mod convert;
mod page;
mod store;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
