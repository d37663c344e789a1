//! What a program tells of the server, and of the VACUUM to run.

use crate::convert::*;
use compactify::error::{Result, refuse};
use compactify::page::{Conditions, Member, Outcome, ServerFacts, Xid};
use js_sys::{Array, Object};
use wasm_bindgen::prelude::*;

/// Adds `transactions` and `multixacts` to what is known.
pub fn facts(mut facts: ServerFacts, options: &JsValue) -> Result<ServerFacts> {
    for (xid, outcome) in by_id(options, "transactions")? {
        // As `pg_xact_status` gives them: null is too old to tell.
        match outcome.as_string().as_deref() {
            Some("in progress") => facts.transactions.set(xid, Outcome::Running),
            None if outcome.is_null() => {}
            _ => facts.transactions.set(xid, named(&outcome)?),
        }
    }
    for (id, members) in by_id(options, "multixacts")? {
        let Some(members) = members.dyn_ref::<Array>() else {
            refuse!("Multixact {id} must be an array of members, not {}.", show(&members));
        };
        let member = |row: JsValue| {
            let xid = xid(&field(&row, "xid"), "A member's xid")?;
            Ok(Member { xid, mode: named(&field(&row, "mode"))? })
        };
        facts.multixacts.set(id, members.iter().map(member).collect::<Result<_>>()?);
    }
    Ok(facts)
}

/// The `usual` conditions, but for those that `options` name.
pub fn conditions(usual: Conditions, options: &JsValue) -> Result<Conditions> {
    let flag = |name| {
        optional(&field(options, name), |value| match value.as_bool() {
            Some(flag) => Ok(flag),
            None => refuse!("{name} must be true or false, not {}.", show(value)),
        })
    };
    let oldest_xmin = optional(&field(options, "oldestXmin"), |value| xid(value, "oldestXmin"))?;
    let indexes = optional(&field(options, "indexes"), |value| whole(value, "indexes"))?;
    Ok(Conditions {
        oldest_xmin: oldest_xmin.or(usual.oldest_xmin),
        freeze: flag("freeze")?.unwrap_or(usual.freeze),
        after_checkpoint: flag("afterCheckpoint")?.unwrap_or(usual.after_checkpoint),
        indexes: indexes.unwrap_or(usual.indexes),
        ..usual
    })
}

/// `items()` gives transaction IDs as strings, so those are welcome back.
pub fn xid(value: &JsValue, what: &str) -> Result<Xid> {
    let digits = value.as_string().and_then(|text| text.parse().ok());
    digits.map_or_else(|| whole(value, what), Ok).map(Xid)
}

fn by_id(options: &JsValue, name: &str) -> Result<Vec<(u32, JsValue)>> {
    let value = field(options, name);
    if value.is_null_or_undefined() {
        return Ok(Vec::new());
    }
    // An array or a Map would pass for an object that says nothing, or the wrong thing.
    if !value.is_object() || js_sys::Symbol::iterator().js_in(&value) {
        refuse!("{name} must be an object whose keys are IDs, not {}.", show(&value));
    }
    let entry = |entry: JsValue| {
        let entry: Array = entry.unchecked_into();
        Ok((xid(&entry.get(0), &format!("An ID in {name}"))?.0, entry.get(1)))
    };
    Object::entries(value.unchecked_ref()).iter().map(entry).collect()
}
