//! Our own: leaves every tuple that it can where it is, and needs no buffer. Packing holes
//! exactly is bin packing, so on mixed sizes this is a short search, not the optimum.

mod list;
mod plan;
mod sums;

use super::work::corrupted_line_pointer;
use super::{About, Area, Event, Item, Pointers, Stage, Work};
use crate::bitwise::{BITS_PER_WORD, BitNumber, BitSet};
use crate::error::Result;
use crate::observer::Observer;
use crate::page::{BLCKSZ, MAX_TUPLES, MAXALIGN};
use crate::words::{agree, count, number};
use plan::{Arrangement, Gap, Plan};

pub const ABOUT: About = About {
    label: "Fewest bytes",
    summary: "Our own. Fills the holes with the lowest tuples, which have to move anyway, and \
              leaves the others where they are if it can. Needs no buffer.",
    code: &[
        "take the tuples below the new pd_upper",
        "for each hole, find some that fill it;",
        "  if none do, take a neighbour too",
        "for each hole, last planned first:",
        "  slide what stays in it to its end",
        "  copy the others in, fix pointers",
    ],
};
const BOUND: u8 = 0;
const MATCH: u8 = 1;
const WIDEN: u8 = 2;
const EACH_GAP: u8 = 3;
const SLIDE: u8 = 4;
const FILL: u8 = 5;

pub const STAGES: &[Stage] = &[Stage::Collect, Stage::Plan, Stage::Copy];

pub fn compact(work: &mut Work<'_, impl Observer<Event>>) -> Result<Pointers> {
    let survivors = work.collect_items()?;
    work.check_extents(survivors.count)?;
    if work.stops_before(Stage::Plan) {
        return Ok(survivors.pointers);
    }
    let special = work.page.special();
    let tuples = &by_falling_offset(&work.items[..survivors.count])?[..survivors.count];
    let arrangement = Arrangement::new(tuples, special);

    let (low, bound) = (tuples.len() - arrangement.high, arrangement.lower_bound());
    work.remark(BOUND, || {
        let upper = number(arrangement.upper);
        match low {
            0 => format!("pd_upper will be {upper}. No tuple lies below that, so nothing moves."),
            _ => format!(
                "pd_upper will be {upper}. {} {} below that, so at least {} bytes must move.",
                count(low, "tuple"),
                agree(low, "starts", "start"),
                number(bound)
            ),
        }
    });
    if low > 0 {
        let plan = Plan::search(&arrangement);
        if work.stops_before(Stage::Copy) {
            return Ok(survivors.pointers);
        }
        work.remark(if plan.extra == 0 { MATCH } else { WIDEN }, || match plan.extra {
            0 => "The holes can be filled exactly, so no other tuple moves.".to_owned(),
            extra => format!(
                "No exact fit was found for every hole. The best plan widens some, and moves {} \
                 bytes of their neighbours too.",
                number(extra)
            ),
        });
        for (gap, members) in plan.steps() {
            close(work, &arrangement, gap, members);
        }
    }
    work.page.set_upper(arrangement.upper);
    Ok(survivors.pointers)
}

fn close(
    work: &mut Work<'_, impl Observer<Event>>,
    arrangement: &Arrangement<'_>,
    gap: Gap,
    members: &[u16],
) {
    let space = arrangement.space(gap);
    let members = || members.iter().map(|&i| arrangement.tuples[usize::from(i)]);
    work.remark(EACH_GAP, || {
        format!(
            "The {} bytes at offset {} take {}.",
            number(space.len()),
            number(space.start),
            count(members().count(), "tuple")
        )
    });
    let is_inside = |item: &Item| item.end() > space.start && item.offset() < space.end;
    let mut upper = space.end;
    for (line, inside) in [(SLIDE, true), (FILL, false)] {
        for item in members().filter(|item| is_inside(item) == inside) {
            upper -= item.length();
            if upper != item.offset() {
                work.copy(line, (Area::Page, item.offset()), (Area::Page, upper), item.length());
                work.repoint(item.lp, upper);
            }
        }
    }
}

/// Orders `items` without comparing any: in a map of where tuples start, an item's place is the
/// number of bits above its own. Refuses overlaps, for which no plan could add up.
fn by_falling_offset(items: &[Item]) -> Result<[Item; MAX_TUPLES]> {
    const WORDS: usize = BLCKSZ / MAXALIGN / BITS_PER_WORD;
    let position = |item: &Item| {
        let cell = item.offset() / MAXALIGN;
        (cell.word_index(), cell.bit_in_word())
    };
    let mut starts = [0u64; WORDS];
    for item in items {
        let (word, bit) = position(item);
        if starts[word].has_bit(bit) || !item.offset().is_multiple_of(MAXALIGN) {
            return corrupted_line_pointer(item.offset());
        }
        starts[word] |= 1 << bit;
    }
    let mut above = [0; WORDS];
    for word in (1..WORDS).rev() {
        above[word - 1] = above[word] + starts[word].count_ones();
    }
    let mut ordered = [Item::default(); MAX_TUPLES];
    for item in items {
        let (word, bit) = position(item);
        let higher_bits = starts[word] >> bit >> 1;
        ordered[(above[word] + higher_bits.count_ones()) as usize] = *item;
    }
    match ordered[..items.len()].windows(2).find(|pair| pair[1].end() > pair[0].offset()) {
        Some(pair) => corrupted_line_pointer(pair[1].offset()),
        None => Ok(ordered),
    }
}
