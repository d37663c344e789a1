//! Short tuples go to the buffer in copies of one fixed width, which need no loop and no branch.
//! What a copy takes too much, the next one overwrites. Then all return in one piece.

use super::survey::Survey;
use super::{COPY_BACK, GATHER};
use crate::compact::{Area, Event, Work};
use crate::observer::Observer;
use crate::page::OffsetNumber;
use crate::words::count;

/// Filling looks at every pointer twice more, which a few short tuples do not repay.
#[inline(always)]
pub fn is_cheaper_than_fill(survey: &Survey) -> bool {
    survey.longest <= 64 && survey.total < survey.line_pointers * 8
}

/// Tells whether the page suited this method. If not, it is untouched.
#[inline(always)]
pub fn gather(work: &mut Work<'_, impl Observer<Event>>, survey: &Survey) -> bool {
    match survey.longest {
        ..=32 => gather_by::<32>(work, survey),
        33..=48 => gather_by::<48>(work, survey),
        49..=64 => gather_by::<64>(work, survey),
        65..=96 => gather_by::<96>(work, survey),
        97..=128 => gather_by::<128>(work, survey),
        129..=192 => gather_by::<192>(work, survey),
        _ => false,
    }
}

#[inline(always)]
fn gather_by<const WIDTH: usize>(
    work: &mut Work<'_, impl Observer<Event>>,
    survey: &Survey,
) -> bool {
    // A copy ends where its tuple ends, so it may start up to its width below the tuple space.
    if work.page.upper().min(survey.upper) < WIDTH {
        return false;
    }
    work.remark(GATHER, || {
        format!(
            "No tuple takes more than {} bytes, so {} of a fixed {WIDTH} bytes will do. Each \
             overwrites what the one before took too much.",
            survey.longest,
            count(survey.tuples, "copy")
        )
    });
    let mut upper = survey.special;
    let stored = work.columns.stored;
    stored.each(
        survey.line_pointers,
        #[inline(always)]
        |index| {
            let offset = usize::from(work.columns.offsets.as_flattened()[index]);
            let length = usize::from(work.columns.lengths.as_flattened()[index]);
            work.copy_aside::<WIDTH>(GATHER, offset + length - WIDTH, upper - WIDTH);
            upper -= length;
            work.repoint(index as OffsetNumber + 1, upper);
        },
    );
    work.copy(COPY_BACK, (Area::Scratch, upper), (Area::Page, upper), survey.total);
    true
}
