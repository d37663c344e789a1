//! Backs `www/api/vacuum-table.ts`, which documents the options.

use crate::convert::*;
use compactify::error::{Result, refuse};
use compactify::store::DEFAULT_BUDGET;
use compactify::vacuum::table::{Deletes, Settings, Table, Vacuum, parse_memory};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(unchecked_return_type = "VacuumResult")]
pub fn vacuum_table(options: &JsValue) -> Result<JsValue> {
    let get = |name: &str| field(options, name);
    let number = |name: &str| optional(&get(name), |value| whole::<u32>(value, name));
    let flag = |name: &str| optional(&get(name), |value| from_js::<bool>(value.clone(), name));

    let deletes = match (number("deleteEvery")?, optional(&get("delete"), named)?) {
        (Some(n), None) => Deletes::Every(n),
        (None, Some(deletes)) => deletes,
        _ => refuse!("Say which rows are deleted, with either deleteEvery or delete."),
    };
    let rows = whole(&get("rows"), "rows")?;
    let table = match (number("rowsPerPage")?, number("tupleSize")?) {
        (Some(_), Some(_)) => {
            refuse!("Give either rowsPerPage or tupleSize: each decides the other.")
        }
        (Some(rows_per_page), None) => Table::with_rows_per_page(rows, rows_per_page, deletes)?,
        (None, size) => Table::with_tuple_size(rows, size.unwrap_or(32) as usize, deletes)?,
    };

    let memory = |value: &JsValue| {
        value
            .as_string()
            .map_or_else(|| whole(value, "maintenanceWorkMem"), |text| parse_memory(&text))
    };
    let settings = Settings {
        version: version(&get("postgres"))?,
        memory: optional(&get("maintenanceWorkMem"), memory)?.unwrap_or(DEFAULT_BUDGET),
        store: optional(&get("store"), named)?,
        indexes: number("indexes")?.unwrap_or(1),
        shuffled: false,
        old_transaction: flag("oldTransaction")?.unwrap_or(false),
        may_skip_indexes: flag("skipIndexes")?.unwrap_or(false),
    };
    let stores_only = flag("storesOnly")?.unwrap_or(table.ensure_buildable().is_err());
    let vacuum = Vacuum::new(table, settings).parallel(flag("parallel")?.unwrap_or(false));
    Ok(to_js(&if stores_only { vacuum.run_stores() } else { vacuum.run() }?))
}
