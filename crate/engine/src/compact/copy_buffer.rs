//! David Rowley's prototype: with a second copy of the tuples to read from, order is no concern.

use super::{About, Area, Event, Pointers, Stage, Work};
use crate::error::Result;
use crate::observer::Observer;

pub const ABOUT: About = About {
    label: "Copy buffer",
    summary: "The prototype that did away with the sort. Copies the whole tuple space aside, then \
              brings each live tuple back in line pointer order.",
    code: &[
        "copy the tuple space to the buffer",
        "for each tuple, in pointer order:",
        "  copy it back, fix its pointer",
    ],
};
const FILL: u8 = 0;
const COPY_BACK: u8 = 2;

pub const STAGES: &[Stage] = &[Stage::Collect, Stage::Buffer, Stage::Copy];

pub fn compact(work: &mut Work<'_, impl Observer<Event>>) -> Result<Pointers> {
    let survivors = work.collect_items()?;
    if work.stops_before(Stage::Buffer) {
        return Ok(survivors.pointers);
    }
    if survivors.count > 0 {
        let (upper, special) = (work.page.upper(), work.page.special());
        work.copy(FILL, (Area::Page, upper), (Area::Scratch, upper), special - upper);
    }
    if work.stops_before(Stage::Copy) {
        return Ok(survivors.pointers);
    }
    work.pack_one_by_one(COPY_BACK, Area::Scratch, survivors.count);
    Ok(survivors.pointers)
}
