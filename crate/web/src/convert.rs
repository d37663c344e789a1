//! Checked conversions. Left to itself, wasm-bindgen would turn 1.5 into 1 and -1 into 65535.

use super::deserializer::Deserializer;
use compactify::error::{Error, Result, refuse};
use compactify::page::Version;
use js_sys::{JSON, Uint8Array};
use serde::{Serialize, de::DeserializeOwned};
use std::str::FromStr;
use wasm_bindgen::prelude::*;

/// Plain objects, with `null` for what is absent.
pub fn to_js(value: &impl Serialize) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).expect("plain data")
}

pub fn from_js<T: DeserializeOwned>(value: JsValue, what: &str) -> Result<T> {
    T::deserialize(Deserializer(value)).or_else(|cause| refuse!("Cannot use {what}: {cause}."))
}

/// A property of an object, or `undefined` if it has none or is no object.
pub fn field(object: &JsValue, name: &str) -> JsValue {
    js_sys::Reflect::get(object, &name.into()).unwrap_or_default()
}

pub fn optional<T>(
    value: &JsValue,
    convert: impl FnOnce(&JsValue) -> Result<T>,
) -> Result<Option<T>> {
    (!value.is_null_or_undefined()).then(|| convert(value)).transpose()
}

/// `number` as an unsigned integer, if it is exactly one.
#[inline(always)]
pub fn exactly<T: TryFrom<u64>>(number: f64) -> Option<T> {
    T::try_from(number as u64).ok().filter(|_| number as u64 as f64 == number)
}

pub fn whole<T: TryFrom<u64>>(value: &JsValue, what: &str) -> Result<T> {
    match value.as_f64().map(|number| (exactly(number), number.fract() == 0.0)) {
        Some((Some(number), _)) => Ok(number),
        Some((None, true)) => refuse!("{what} {} is out of range.", show(value)),
        _ => refuse!("{what} must be a whole number, not {}.", show(value)),
    }
}

/// One of a list of names, such as an algorithm.
pub fn named<T: FromStr<Err = Error>>(value: &JsValue) -> Result<T> {
    value.as_string().unwrap_or_else(|| show(value)).parse()
}

pub fn version(postgres: &JsValue) -> Result<Version> {
    let major = optional(postgres, |value| whole(value, "The PostgreSQL version"))?;
    major.map_or(Ok(Version::DEFAULT), Version::new)
}

/// The bytes of a file, or of pasted text.
pub fn input_bytes(input: &JsValue) -> Result<Vec<u8>> {
    match (input.as_string(), input.dyn_ref::<Uint8Array>()) {
        (Some(text), _) => Ok(text.into_bytes()),
        (_, Some(bytes)) => Ok(bytes.to_vec()),
        _ => refuse!("The input must be a Uint8Array or a string, not {}.", show(input)),
    }
}

/// A value as a message quotes it.
pub fn show(value: &JsValue) -> String {
    const LONGEST: usize = 40;
    // JSON has no word for NaN or Infinity.
    let text = match value.as_f64() {
        Some(number) => js_sys::Number::from(number).to_string_with_radix(10),
        None => JSON::stringify(value),
    };
    let text = text
        .ok()
        .and_then(|text| text.as_string())
        .filter(|text| text.len() <= LONGEST && text != "{}");
    match text {
        Some(text) => text,
        None if value.is_undefined() => "undefined".to_owned(),
        None => match value.dyn_ref::<js_sys::Object>() {
            Some(object) => format!("this {}", String::from(object.constructor().name())),
            None => format!("this {}", value.js_typeof().as_string().unwrap_or_default()),
        },
    }
}

pub fn text(value: &JsValue, what: &str) -> Result<String> {
    match value.as_string() {
        Some(text) => Ok(text),
        None => refuse!("{what} must be a string, not {}.", show(value)),
    }
}

#[wasm_bindgen]
extern "C" {
    /// The global one, which windows, workers and Node all have.
    #[wasm_bindgen(js_namespace = performance)]
    pub fn now() -> f64;
}
