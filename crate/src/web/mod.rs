//! The bridge to JavaScript. Nothing else in the crate calls into it.

mod bench;
mod canvas;
mod catalog;
mod convert;
mod figure;
mod job;
mod lists;
mod page;
mod reader;
mod share;
mod store;
mod story;
mod survey;
mod trace;
mod vacuum;

pub use canvas::paint;

/// A panic is a bug of ours. Without the hook, a report of it could only say "unreachable".
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}
