//! Makes the copies, and rewrites the pointers.

use super::judge::{Verdict, judge};
use super::ledger::Ledger;
use super::{Fault, Survivor};
use crate::compact::{Action, Algorithm, Copy, Event, Workspace, repair_unobserved};
use crate::error::Result;
use crate::page::{ItemId, Page, Version};

/// Compacts a sound `page`, whose survivors are `tuples`. A fault leaves it as it is at the damage.
pub fn replay(
    page: &mut Page,
    version: Version,
    tuples: &[Survivor],
    copies: &[Copy],
    events: &mut Vec<Event>,
) -> Result<Option<Fault>> {
    let lower = page.lower();
    let Verdict { mut places, fault, playable } = judge(tuples, copies, lower);
    let copies = &copies[..playable];
    // The header and the unused pointers end the same under every algorithm.
    let mut packed = page.clone();
    repair_unobserved(&mut packed, Algorithm::Pg14, version, &mut Workspace::default())?;

    play(page, copies, events);
    if fault.is_some() {
        let mut ledger = Ledger::new(tuples);
        copies.iter().enumerate().for_each(|(index, copy)| drop(ledger.enter(index, copy)));
        places = ledger.homes(tuples);
    } else {
        page.0[..lower].copy_from_slice(&packed.0[..lower]);
    }
    for (tuple, place) in tuples.iter().zip(places) {
        let id = page.item_id(tuple.lp);
        let offset = place.unwrap_or(tuple.offset);
        page.set_item_id(tuple.lp, ItemId::new(offset, id.state(), id.length()));
    }
    Ok(fault)
}

fn play(page: &mut Page, copies: &[Copy], events: &mut Vec<Event>) {
    let areas = [page, &mut Page::NEW.clone()];
    for copy in copies.iter().filter(|copy| copy.length > 0) {
        let bytes = areas[copy.from as usize].0[copy.from_offset..][..copy.length].to_vec();
        areas[copy.to as usize].0[copy.to_offset..][..copy.length].copy_from_slice(&bytes);
        events.push(Event { line: 0, action: Action::Copy(*copy) });
    }
}
