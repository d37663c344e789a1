//! The bridge to JavaScript. Nothing else in the crate calls into it.

mod bench;
mod canvas;
mod catalog;
mod convert;
mod figure;
mod job;
mod page;
mod share;
mod store;
mod survey;
mod trace;
mod vacuum;

pub use canvas::paint;

use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
