//! The bridge to JavaScript: the bindings, and the painter for a canvas.
//!
//! The feature `full` makes the full script. A figure's own feature, alone, makes a light one.
#![cfg(target_arch = "wasm32")]
// The conversions serve all scripts, and a light one needs only some.
#![cfg_attr(not(feature = "full"), allow(dead_code))]

#[cfg(feature = "full")]
pub mod api;
mod canvas;
mod contents;
pub mod convert;
mod deserializer;
#[cfg(feature = "complete")]
mod export;
mod figure;
#[cfg(feature = "complete")]
mod job;
mod machine;
#[cfg(feature = "heap-page")]
mod planner;
mod share;

pub use canvas::paint;
pub use figure::FigureHandle;

/// A panic is a bug of ours. Without the hook, a report of it could only say "unreachable".
#[cfg(feature = "complete")]
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// It is smaller than Rust's own, on which the stores' times and memory were measured.
#[cfg(not(feature = "complete"))]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
