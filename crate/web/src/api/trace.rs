//! Backs `www/api/trace-csv.ts`.

use crate::convert::{field, whole};
use compactify::compact::{Area, Copy};
use compactify::error::{Result, refuse};
use compactify::vacuum::export;
use js_sys::Array;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn copies_csv(copies: &JsValue) -> Result<String> {
    let Some(copies) = copies.dyn_ref::<Array>() else {
        refuse!("Give a trace, as prune() and vacuum() return it.");
    };
    let copy = |copy: JsValue| {
        let get = |name: &str| field(&copy, name);
        let area = |name| if get(name) == "scratch" { Area::Scratch } else { Area::Page };
        let number = |name| whole(&get(name), name);
        Ok(Copy {
            from: area("from"),
            from_offset: number("fromOffset")?,
            to: area("to"),
            to_offset: number("toOffset")?,
            length: number("length")?,
        })
    };
    Ok(export::copies_csv(&copies.iter().map(copy).collect::<Result<Vec<_>>>()?))
}
