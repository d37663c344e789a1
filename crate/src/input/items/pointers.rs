//! Completes the line pointers: derives what the listing implies, and fills in the rest.

use super::super::rebuild::{HEAP_ONLY, Item};
use super::REMEDY;
use super::cells::Pointer;
use crate::error::{Result, refuse};
use crate::page::tuple::MIN_TUPLE_SIZE;
use crate::page::*;

/// Numbers the rows in their order. A tuple that nobody has deleted names itself in `t_ctid`,
/// which shows where rows were left out.
pub fn number(items: &mut [Item]) {
    let mut lp: OffsetNumber = 0;
    for item in items {
        let own = item.ctid.filter(|_| item.xmax == Some(0)).map(|ctid| ctid.offset);
        lp = own.filter(|&own| usize::from(own) <= MAX_TUPLES).unwrap_or(0).max(lp + 1);
        item.lp = lp;
    }
}

/// Gives each item its state, and its offset and length where those are known. `None` in
/// `has_tuple` says that the columns cannot show it. Returns whether a state had to be guessed.
pub fn identify(item: &mut Item, pointer: Pointer, has_tuple: Option<bool>) -> bool {
    let Pointer { offset, state, length } = pointer;
    let has_storage = (length.map(|length| length > 0))
        .or(offset.map(|offset| offset as usize > MAX_TUPLES).filter(|_| has_tuple.is_none()))
        .or(has_tuple);
    let derived = match (has_storage, offset) {
        (Some(true) | None, _) => LpState::Normal,
        (_, Some(1..)) => LpState::Redirect,
        _ => LpState::Unused,
    };
    item.id = ItemId::from_fields(
        offset.unwrap_or(0),
        state.unwrap_or(derived as u32),
        length.unwrap_or(0),
    );
    state.is_none() && derived == LpState::Unused
}

/// Leads each redirect that has no target to a tuple that no other leads to. Returns whether
/// that was the only way to do so.
pub fn redirect(items: &mut [Item], tells_heap_only: bool) -> Result<bool> {
    let is_open = |item: &Item| item.id == ItemId::redirect(0);
    let is_led_to = |later: &Item| {
        items.iter().any(|item| {
            item.id == ItemId::redirect(later.lp)
                || item.ctid.is_some_and(|ctid| ctid.offset == later.lp)
                    && item.next_version(items).is_some()
        })
    };
    let can_follow = |item: &&Item| {
        item.id.state() == LpState::Normal
            && (!tells_heap_only || item.known_flags() & HEAP_ONLY != 0)
            && !is_led_to(item)
    };
    let open = items.iter().filter(|item| is_open(item)).count();
    if open == 0 {
        return Ok(true);
    }
    let mut targets: Vec<_> = items.iter().filter(can_follow).map(|item| item.lp).collect();
    let is_certain = (open, targets.len()) == (1, 1);
    // New versions mostly get later pointers.
    for item in items.iter_mut().rev().filter(|item| is_open(item)) {
        let Some(target) = targets.pop() else {
            refuse!("Line pointer {} is a redirect, but no row shows its tuple. {REMEDY}", item.lp)
        };
        item.id = ItemId::redirect(target);
    }
    Ok(is_certain)
}

/// Makes up offsets and lengths, where the listing has none, so that the tuples fit in a page.
pub fn lay_out(items: &mut [Item], has_offsets: bool, has_lengths: bool) -> Result<()> {
    let is_tuple = |item: &Item| item.id.state() == LpState::Normal;
    let offsets: Vec<_> = items.iter().filter(|it| is_tuple(it)).map(|it| it.id.offset()).collect();
    let mut upper = BLCKSZ;
    for item in items.iter_mut().filter(|item| is_tuple(item)) {
        let header = item.hoff.map_or(item.least_hoff(), usize::from).max(MIN_TUPLE_SIZE);
        let offset = item.id.offset();
        let length = match &item.data {
            _ if has_lengths => item.id.length(),
            Some(data) => header + data.len(),
            None if has_offsets => {
                let above = offsets.iter().copied().filter(|&other| other > offset);
                above.fold(BLCKSZ, usize::min).saturating_sub(offset)
            }
            None => header,
        };
        let Some(rest) = upper.checked_sub(maxalign(length)).or(has_offsets.then_some(0)) else {
            refuse!("These tuples take more than a page. Paste the rows of one block.")
        };
        upper = rest;
        item.id = ItemId::normal(
            if has_offsets { offset } else { upper },
            length.min(ItemId::OFFSET_MASK as usize),
        );
    }
    Ok(())
}
