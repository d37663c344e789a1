//! Reads a page, which a story holds as its difference from what can be guessed.

use super::body::{Body, add, damaged, out_of_range};
use crate::error::Result;
use crate::page::*;

/// Where the guess for a tuple comes from.
const FROM_NOTHING: usize = 0;
const FROM_PREVIOUS: usize = 1;
const FROM_PAGE_BEFORE: usize = 2;

pub fn page(body: &mut Body, before: &Page) -> Result<Page> {
    body.count_page()?;
    let mut page = before.clone();
    let mut tuples = Vec::new();
    for lp in 1..=body.up_to(MAX_TUPLES)? as OffsetNumber {
        let last_offset = tuples.last().map_or(BLCKSZ, |(_, id): &(_, ItemId)| id.offset());
        let id = item_id(body, last_offset)?;
        page.set_item_id(lp, id);
        tuples.extend((id.state() == LpState::Normal).then_some((lp, id)));
    }

    let mut tuple = Vec::new();
    for (lp, id) in tuples {
        match body.up_to(FROM_PAGE_BEFORE)? {
            FROM_NOTHING => tuple.clear(),
            FROM_PREVIOUS => {}
            _ => {
                let model = before.item_id(lp.wrapping_add_signed(body.signed()? as i16));
                tuple = before.0.get(model.extent()).ok_or_else(out_of_range)?.to_vec();
            }
        }
        tuple.resize(id.extent().len(), 0);
        add(&mut tuple, body.raw(id.extent().len())?);
        page.0.get_mut(id.extent()).ok_or_else(out_of_range)?.copy_from_slice(&tuple);
    }
    add(&mut page.0, body.bytes()?);

    if page.is_new() || page.layout_problems().is_empty() {
        return Ok(page);
    }
    Err(damaged("one of its pages is not a heap page"))
}

/// A tuple is guessed to lie just below that of the pointer before.
fn item_id(body: &mut Body, last_offset: usize) -> Result<ItemId> {
    const STATES: [LpState; 4] =
        [LpState::Unused, LpState::Normal, LpState::Redirect, LpState::Dead];
    let (state, length) = (STATES[body.up_to(STATES.len() - 1)?], body.up_to(BLCKSZ)?);
    let guess =
        if state == LpState::Normal { last_offset.wrapping_sub(maxalign(length)) } else { 0 };
    let offset = guess.wrapping_add_signed(body.signed()? as isize);
    if offset < BLCKSZ { Ok(ItemId::new(offset, state, length)) } else { Err(out_of_range()) }
}
