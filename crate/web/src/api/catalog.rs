//! Backs `www/api/frozen-horizon.ts`, which documents the options.

use super::misplaced::{Subject, blame};
use crate::convert::*;
use compactify::error::Result;
use compactify::input::{ClassListing, read_pg_class};
use compactify::page::Xid;
use compactify::vacuum::catalog::{FrozenHorizon, Horizon, Path, Server};
use js_sys::Reflect;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(unchecked_return_type = "FrozenHorizon & { notes?: string[] }")]
pub fn frozen_horizon(input: &JsValue, options: &JsValue) -> Result<JsValue> {
    let get = |name: &str| field(options, name);
    let next_xid = |value: &JsValue| whole(value, "nextXid");
    let next_multi = |value: &JsValue| whole(value, "nextMultiXid");

    let input = input_bytes(input)?;
    let version = optional(&get("postgres"), version)?;
    let current = optional(&get("current"), |current| {
        Ok(Horizon {
            xid: Xid(whole(&field(current, "datfrozenxid"), "current.datfrozenxid")?),
            multi: whole(&field(current, "datminmxid"), "current.datminmxid")?,
        })
    })?;
    let path = optional(&get("path"), named)?.unwrap_or(Path::Layered);
    let (xid, multi) = (get("nextXid"), get("nextMultiXid"));

    let listing =
        ClassListing::find(&input, optional(&xid, next_xid)?, optional(&multi, next_multi)?)?;
    if let Some(listing) = listing {
        let horizon = to_js(&listing.horizon(current, path));
        _ = Reflect::set(&horizon, &"notes".into(), &to_js(&listing.notes));
        return Ok(horizon);
    }
    let class =
        read_pg_class(&input, version).map_err(|error| blame(&input, Subject::PgClass, error))?;
    let next = Horizon::next(next_xid(&xid)?, next_multi(&multi)?)?;
    Ok(to_js(&FrozenHorizon::of(&class, Server { next, current }, path)))
}
