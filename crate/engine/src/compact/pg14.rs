//! What PostgreSQL has shipped since 14 (commit 19c60ad69a): the copy buffer, used only when it
//! is needed, with neighbouring tuples travelling in one call.

use super::{About, Area, Event, Pointers, Stage, Work};
use crate::error::Result;
use crate::observer::Observer;
use crate::words::{agree, count};
use std::ops::Range;

pub const ABOUT: About = About {
    label: "PostgreSQL 14+",
    summary: "What shipped. Skips tuples that are in place, moves neighbours together, and uses \
              the buffer only if the tuples are out of line pointer order.",
    code: &[
        "if in pointer order: work in place",
        "else if few tuples are left:",
        "  copy each to the buffer",
        "else: copy all to the buffer at once",
        "for each run of neighbours:",
        "  copy it, fix its pointers",
    ],
};
const IN_PLACE: u8 = 0;
const FEW: u8 = 1;
const FILL_EACH: u8 = 2;
const FILL_ALL: u8 = 3;
const COPY_RUN: u8 = 5;

pub const STAGES: &[Stage] = &[Stage::Collect, Stage::Buffer, Stage::Copy];

pub fn compact(work: &mut Work<'_, impl Observer<Event>>) -> Result<Pointers> {
    let survivors = work.collect_items()?;
    if work.stops_before(Stage::Buffer) {
        return Ok(survivors.pointers);
    }
    let (tuples, pointers) = (survivors.count, usize::from(work.page.max_offset()));

    if tuples == 0 {
        work.page.set_upper(work.page.special());
    } else if survivors.presorted {
        let (placed, upper) = skip_placed(work, tuples);
        work.remark(IN_PLACE, || {
            format!("The tuples lie in pointer order, so they need no buffer.{}", skipped(placed))
        });
        pack_runs(work, Area::Page, placed..tuples, upper);
    } else if tuples < pointers / 4 {
        work.remark(FEW, || {
            format!(
                "The tuples are out of pointer order. Only {tuples} are left for {pointers} \
                 pointers, so they go to the buffer one by one."
            )
        });
        for i in 0..tuples {
            let (offset, length) = (work.items[i].offset(), work.items[i].length());
            work.copy(FILL_EACH, (Area::Page, offset), (Area::Scratch, offset), length);
        }
        pack_runs(work, Area::Scratch, 0..tuples, work.page.special());
    } else {
        let (placed, upper) = skip_placed(work, tuples);
        work.remark(FILL_ALL, || {
            format!(
                "The tuples are out of pointer order, so they need the buffer.{}",
                skipped(placed)
            )
        });
        let lowest = work.page.upper();
        work.copy(FILL_ALL, (Area::Page, lowest), (Area::Scratch, lowest), upper - lowest);
        pack_runs(work, Area::Scratch, placed..tuples, upper);
    }
    Ok(survivors.pointers)
}

/// How many leading items are where they will end up, and the offset of the last of them.
fn skip_placed(work: &Work<'_, impl Observer<Event>>, tuples: usize) -> (usize, usize) {
    let mut upper = work.page.special();
    for (placed, item) in work.items[..tuples].iter().enumerate() {
        if item.end() != upper {
            return (placed, upper);
        }
        upper = item.offset();
    }
    (tuples, upper)
}

fn skipped(placed: usize) -> String {
    match placed {
        0 => String::new(),
        _ => {
            format!(" {} {} in place already.", count(placed, "tuple"), agree(placed, "is", "are"))
        }
    }
}

/// Packs `items` below `upper`. Tuples that are neighbours in `source` share one copy.
#[inline(always)]
fn pack_runs(
    work: &mut Work<'_, impl Observer<Event>>,
    source: Area,
    items: Range<usize>,
    mut upper: usize,
) {
    if work.stops_before(Stage::Copy) {
        return;
    }
    if let Some(first) = work.items[items.clone()].first() {
        let mut run = first.end()..first.end();
        for i in items {
            let item = work.items[i];
            if item.end() != run.start {
                work.copy(COPY_RUN, (source, run.start), (Area::Page, upper), run.end - run.start);
                run.end = item.end();
            }
            run.start = item.offset();
            upper -= item.length();
            work.repoint(item.lp, upper);
        }
        work.copy(COPY_RUN, (source, run.start), (Area::Page, upper), run.end - run.start);
    }
    work.page.set_upper(upper);
}
