//! Our own: one SIMD pass over the line pointers, then the method that suits the page. None of
//! them sorts, and only `gather` restores line pointer order.

mod few;
mod fill;
mod gather;
mod hole;
mod set;
mod slide;
mod survey;

pub use survey::Columns;

use super::{About, Event, Pointers, Stage, Work};
use crate::error::Result;
use crate::observer::Observer;
use crate::words::{count, number};

pub const ABOUT: About = About {
    label: "Fastest",
    summary: "Our own. Reads eight line pointers at a time, then picks a method for the page: \
              fills holes if the tuples are of one size, gathers short ones, slides the rest.",
    code: &[
        "survey the pointers, 8 at a time",
        "if all tuples are of one size:",
        "  move the lowest into the holes",
        "else if short and out of order:",
        "  gather them in the buffer, copy back",
        "else: map where runs start and end,",
        "  and slide each run to the end",
    ],
};
const SURVEY: u8 = 0;
const ONE_SIZE: u8 = 1;
const FILL: u8 = 2;
const SHORT: u8 = 3;
const GATHER: u8 = 4;
const MAP_RUNS: u8 = 5;
const SLIDE: u8 = 6;

pub const STAGES: &[Stage] = &[Stage::Collect, Stage::Copy];

/// Measured: each break costs `slide` about as much as this many bytes cost `gather`.
const BYTES_PER_BREAK: usize = 256;

#[inline(always)]
pub fn compact<O: Observer<Event>>(work: &mut Work<'_, O>) -> Result<Pointers> {
    if O::IS_WATCHING { compact_watched(work) } else { choose_method(work) }
}

/// So that `look_closer` needs no second copy of it all.
#[inline(never)]
fn compact_watched(work: &mut Work<'_, impl Observer<Event>>) -> Result<Pointers> {
    choose_method(work)
}

#[inline(always)]
fn choose_method(work: &mut Work<'_, impl Observer<Event>>) -> Result<Pointers> {
    if let Some(pointers) = few::fill(work) {
        return Ok(pointers);
    }
    let mut stored = set::Set::EMPTY;
    let Some(survey) = survey::survey(work.page, work.columns, &mut stored) else {
        return look_closer(work);
    };
    if work.stops_before(Stage::Copy) {
        return Ok(survey.pointers);
    }
    work.remark(SURVEY, || {
        format!(
            "One pass over {} finds {} in {} bytes, so pd_upper will be {}.{}",
            count(survey.line_pointers, "pointer"),
            count(survey.tuples, "tuple"),
            number(survey.total),
            number(survey.upper),
            if survey.packed { " No tuple lies below that, so nothing moves." } else { "" }
        )
    });
    if !survey.packed && !fill::fill(work, &survey) {
        slide_or_gather(work, &survey);
    }
    work.page.set_upper(survey.upper);
    Ok(survey.pointers)
}

#[inline(always)]
fn slide_or_gather(work: &mut Work<'_, impl Observer<Event>>, survey: &survey::PointerSurvey<'_>) {
    let most_breaks = if gather::is_possible(work.page, survey) {
        survey.tuples * survey.longest / BYTES_PER_BREAK
    } else if let Some(hole) = hole::find_only(work.columns, survey, work.page.upper()) {
        return slide::close(work, survey, hole);
    } else {
        usize::MAX
    };
    match slide::find_breaks(work.columns, survey, most_breaks) {
        Some(breaks) => slide::slide(work, survey, &breaks),
        None => gather::gather(work, survey),
    }
}

/// The survey only knows that something is odd. PostgreSQL's own loop names the damage, or else
/// clears the unused pointers that had bits set, after which a second survey passes.
#[cold]
#[inline(never)]
fn look_closer(work: &mut Work<'_, impl Observer<Event>>) -> Result<Pointers> {
    let count = work.collect_items()?.count;
    work.check_extents(count)?;
    compact(work)
}
