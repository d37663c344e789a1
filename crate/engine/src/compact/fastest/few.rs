//! On a page of wide rows, setting up vectors costs more than reading the few pointers. This is
//! `fill` for such a page in its most common state: rows of one size, as they were appended.

use super::{FILL, ONE_SIZE};
use crate::compact::lanes::LANES;
use crate::compact::{Area, Event, Pointers, Stage, Work};
use crate::observer::Observer;
use crate::page::*;
use crate::words::{count, number};

/// Gives nothing, and leaves the page untouched, if it is any other page or a damaged one.
#[inline(always)]
pub fn fill(work: &mut Work<'_, impl Observer<Event>>) -> Option<Pointers> {
    let (lower, upper, special) = (work.page.lower(), work.page.upper(), work.page.special());
    let pointers = (lower - PAGE_HEADER_SIZE) / ITEM_ID_SIZE;
    if pointers > LANES {
        return None;
    }
    let (mut stored, mut size) = (0u32, 0);
    for slot in 0..pointers {
        let id = ItemId(work.page.u32_at(PAGE_HEADER_SIZE + slot * ITEM_ID_SIZE));
        if id == ItemId::DEAD {
            continue;
        }
        let (offset, length) = (id.offset(), maxalign(id.length()));
        let in_own_slot = offset + (slot + 1) * length == special && offset >= upper;
        let like_the_others = length != 0 && (length == size || stored == 0);
        if id.state() != LpState::Normal || !in_own_slot || !like_the_others {
            return None;
        }
        (stored, size) = (stored | 1 << slot, length);
    }

    let tuples = stored.count_ones() as usize;
    let (mut movers, mut holes) = (stored >> tuples << tuples, !stored);
    let new_upper = special - tuples * size;
    work.remark(ONE_SIZE, || match tuples {
        0 => "No tuple is left, so nothing moves.".to_owned(),
        _ => format!(
            "All tuples take {} bytes, and lie in the slots of their pointers. That leaves {} \
             below offset {} to move.",
            number(size),
            count(movers.count_ones() as usize, "tuple"),
            number(new_upper)
        ),
    });
    while movers != 0 && !work.stops_before(Stage::Copy) {
        let [from, to] = [movers, holes].map(|slots| slots.trailing_zeros() as usize + 1);
        work.repoint(from as OffsetNumber, special - to * size);
        work.copy(
            FILL,
            (Area::Page, special - from * size),
            (Area::Page, special - to * size),
            size,
        );
        (movers, holes) = (movers & (movers - 1), holes & (holes - 1));
    }
    work.page.set_upper(new_upper);
    Some(Pointers { unused: 0, last_used: pointers as OffsetNumber })
}
