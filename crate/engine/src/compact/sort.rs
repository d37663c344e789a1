//! PostgreSQL 13 and older: sort the tuples by offset, then move each toward the end.

use super::qsort::qsort;
use super::{About, Area, Event, Item, Pointers, Stage, Work};
use crate::error::Result;
use crate::observer::Observer;
use std::cmp::Ordering;

pub const ABOUT: About = About {
    label: "Sort + memmove",
    summary: "PostgreSQL 13 and older. Sorts the tuples by offset, so that each can slide toward \
              the end without landing on one that has yet to move.",
    code: &["sort tuples by falling offset", "for each tuple:", "  memmove it, fix its pointer"],
};
const SORT: u8 = 0;
const MOVE: u8 = 2;

pub const STAGES: &[Stage] = &[Stage::Collect, Stage::Sort, Stage::Copy];

pub fn compact(work: &mut Work<'_, impl Observer<Event>>) -> Result<Pointers> {
    // C's qsort reaches its comparator through a pointer. Keep the optimiser from seeing through it.
    let comparator: fn(&Item, &Item) -> Ordering = std::hint::black_box(by_falling_offset);
    sort_and_move(work, comparator)
}

pub fn by_falling_offset(a: &Item, b: &Item) -> Ordering {
    b.offset().cmp(&a.offset())
}

pub fn sort_and_move(
    work: &mut Work<'_, impl Observer<Event>>,
    compare: impl Fn(&Item, &Item) -> Ordering,
) -> Result<Pointers> {
    let survivors = work.collect_items()?;
    if work.stops_before(Stage::Sort) {
        return Ok(survivors.pointers);
    }
    qsort(&mut work.items[..survivors.count], compare, work.observer, SORT);
    if work.stops_before(Stage::Copy) {
        return Ok(survivors.pointers);
    }
    work.pack_one_by_one(MOVE, Area::Page, survivors.count);
    Ok(survivors.pointers)
}
