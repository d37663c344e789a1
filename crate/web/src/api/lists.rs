//! Backs `www/api/lists.ts`, and tells the build what it must not say a second time.

use crate::contents::FIGURES;
use crate::convert::to_js;
use compactify::compact::Algorithm;
use compactify::page::Version;
use compactify::store::StoreKind;
use compactify_kit::Attribute;
use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(unchecked_return_type = "Algorithm[]")]
pub fn algorithms() -> JsValue {
    to_js(&Algorithm::ALL)
}

#[wasm_bindgen(unchecked_return_type = "StoreKind[]")]
pub fn store_kinds() -> JsValue {
    to_js(&StoreKind::ALL)
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Declarations {
    versions: Vec<u32>,
    default_version: u32,
    common_attributes: Vec<Attribute>,
    /// Each tag with its own attributes.
    figures: Vec<(&'static str, Vec<Attribute>)>,
}

/// For `scripts/build/declarations.js`.
#[wasm_bindgen]
pub fn declarations() -> JsValue {
    to_js(&Declarations {
        versions: Version::MAJORS.collect(),
        default_version: Version::DEFAULT.major(),
        common_attributes: Attribute::common(),
        figures: FIGURES.iter().map(|kind| (kind.tag, (kind.attributes)())).collect(),
    })
}
