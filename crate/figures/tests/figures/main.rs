//! The figures, driven by the commands that their elements send.
#![cfg(not(target_arch = "wasm32"))]

mod catalog;
mod heap;
mod heap_close_up;
mod heap_own;
mod heap_visibility;
mod lessons;
mod measuring;
mod monkey;
mod sharing;
mod store;
mod story;
mod support;
