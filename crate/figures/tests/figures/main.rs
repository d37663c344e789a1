//! The figures, driven by the commands that their elements send.
#![cfg(not(target_arch = "wasm32"))]

mod catalog;
mod heap;
mod heap_visibility;
mod measuring;
mod monkey;
mod sharing;
mod store;
mod support;
