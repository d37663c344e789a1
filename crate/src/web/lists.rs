//! Backs `www/api/lists.ts`.

use super::convert::to_js;
use crate::compact::Algorithm;
use crate::store::StoreKind;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(unchecked_return_type = "Algorithm[]")]
pub fn algorithms() -> JsValue {
    to_js(&Algorithm::ALL)
}

#[wasm_bindgen(unchecked_return_type = "StoreKind[]")]
pub fn store_kinds() -> JsValue {
    to_js(&StoreKind::ALL)
}
