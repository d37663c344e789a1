//! Backs `www/api/frozen-horizon.ts`, which documents the options.

use crate::convert::*;
use compactify::error::Result;
use compactify::input::read_pg_class;
use compactify::page::Xid;
use compactify::vacuum::catalog::{FrozenHorizon, Horizon, Path, Server};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(unchecked_return_type = "FrozenHorizon")]
pub fn frozen_horizon(file: &JsValue, options: &JsValue) -> Result<JsValue> {
    let get = |name: &str| field(options, name);

    let class = read_pg_class(&input_bytes(file)?, optional(&get("postgres"), version)?)?;
    let next = Horizon::next(
        whole(&get("nextXid"), "nextXid")?,
        whole(&get("nextMultiXid"), "nextMultiXid")?,
    )?;
    let current = optional(&get("current"), |current| {
        Ok(Horizon {
            xid: Xid(whole(&field(current, "datfrozenxid"), "current.datfrozenxid")?),
            multi: whole(&field(current, "datminmxid"), "current.datminmxid")?,
        })
    })?;
    let path = optional(&get("path"), named)?.unwrap_or(Path::Layered);
    Ok(to_js(&FrozenHorizon::of(&class, Server { next, current }, path)))
}
