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
mod survey;
mod trace;
mod vacuum;

pub use canvas::paint;
