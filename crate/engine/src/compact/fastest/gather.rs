//! Short tuples go to the buffer in copies of one fixed width, which need no loop and no branch.
//! What a copy takes too much, the next one overwrites. Then all return in one piece.

use super::survey::PointerSurvey;
use super::{GATHER, SHORT};
use crate::compact::{Area, Event, Work};
use crate::observer::Observer;
use crate::page::{OffsetNumber, Page};
use crate::words::count;

const WIDEST: usize = 192;

/// A copy ends where its tuple ends, so it needs up to its width below the tuple space.
#[inline(always)]
pub fn is_possible(page: &Page, survey: &PointerSurvey<'_>) -> bool {
    survey.longest <= WIDEST && page.upper().min(survey.upper) >= WIDEST
}

#[inline(always)]
pub fn gather(work: &mut Work<'_, impl Observer<Event>>, survey: &PointerSurvey<'_>) {
    match survey.longest {
        ..=32 => gather_by::<32>(work, survey),
        33..=48 => gather_by::<48>(work, survey),
        49..=64 => gather_by::<64>(work, survey),
        65..=96 => gather_by::<96>(work, survey),
        97..=128 => gather_by::<128>(work, survey),
        _ => gather_by::<WIDEST>(work, survey),
    }
}

#[inline(never)]
fn gather_by<const WIDTH: usize>(
    work: &mut Work<'_, impl Observer<Event>>,
    survey: &PointerSurvey<'_>,
) {
    work.remark(SHORT, || explain(survey, WIDTH));
    let mut upper = survey.special;
    survey.stored.each(
        #[inline(always)]
        |index| {
            let offset = usize::from(work.columns.offsets.as_flattened()[index]);
            let length = usize::from(work.columns.lengths.as_flattened()[index]);
            work.copy_aside::<WIDTH>(GATHER, offset + length - WIDTH, upper - WIDTH);
            upper -= length;
            work.repoint(index as OffsetNumber + 1, upper);
        },
    );
    work.copy(GATHER, (Area::Scratch, upper), (Area::Page, upper), survey.total);
}

fn explain(survey: &PointerSurvey<'_>, width: usize) -> String {
    format!(
        "No tuple takes more than {} bytes, so {} of a fixed {width} bytes will do. What one \
         takes too much, the next overwrites.",
        survey.longest,
        count(survey.tuples, "copy")
    )
}
