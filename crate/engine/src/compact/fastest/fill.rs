//! Tuples of one size lie in slots, counted from the end of the page. Those below the new
//! `pd_upper` move into the empty slots above it, and no other tuple is touched.

use super::set::Set;
use super::survey::{Columns, PointerSurvey};
use super::{FILL, ONE_SIZE};
use crate::compact::lanes::{LANES, Lanes, Q15_ONE, VECTOR_SIZE, top_bits};
use crate::compact::{Action, Area, Event, Work};
use crate::observer::Observer;
use crate::page::OffsetNumber;
use crate::words::{count, number};

const SHORT_TUPLE: usize = 64;
const FEW_BYTES_FOR_A_POINTER: usize = 8;

/// Tells whether the page suited this method. If not, it is untouched.
#[inline(always)]
pub fn fill(work: &mut Work<'_, impl Observer<Event>>, survey: &PointerSurvey<'_>) -> bool {
    if survey.tuples * survey.longest != survey.total {
        return false;
    }
    if in_own_slots(work.columns, survey) {
        explain(work, survey, "Each lies in the slot of its pointer, which shows the holes.");
        pair_off(work, survey, survey.stored, survey.tuples, survey.stored);
        return true;
    }
    if work.page.upper() + survey.longest == survey.upper
        && let Some((mover, hole)) = find_only_hole(work.columns, survey)
    {
        explain(work, survey, "The sum of all offsets shows where the one hole is.");
        move_tuple(work, mover, hole, survey.longest);
        return true;
    }
    // The rest looks at every pointer twice more, which a few short tuples do not repay.
    let sparse = survey.longest <= SHORT_TUPLE
        && survey.total < survey.line_pointers * FEW_BYTES_FOR_A_POINTER;
    !sparse && fill_shuffled(work, survey)
}

#[inline(never)]
fn fill_shuffled(work: &mut Work<'_, impl Observer<Event>>, survey: &PointerSurvey<'_>) -> bool {
    let (mut movers, mut taken) = (Set::EMPTY, Set::EMPTY);
    if !mark_slots(work.columns, survey, &mut movers, &mut taken) {
        let size = survey.longest;
        work.remark(ONE_SIZE, || {
            format!("All tuples take {} bytes, but some hole has another size.", number(size))
        });
        return false;
    }
    explain(work, survey, "Ticking off the slots of the others shows the holes.");
    pair_off(work, survey, &movers, 0, &taken);
    true
}

#[inline(always)]
fn explain(work: &mut Work<'_, impl Observer<Event>>, survey: &PointerSurvey<'_>, how: &str) {
    work.observer.see(|| {
        let offsets = &work.columns.offsets.as_flattened()[..survey.line_pointers];
        let low = offsets.iter().filter(|&&offset| (1..survey.upper).contains(&offset.into()));
        let text = format!(
            "All tuples take {} bytes, so only the {} below offset {} must move. {how}",
            number(survey.longest),
            count(low.count(), "tuple"),
            number(survey.upper)
        );
        Event { line: ONE_SIZE, action: Action::Remark(text) }
    });
}

/// Gives each slot that is not `taken` one of the `movers`, from the `first` on.
#[inline(always)]
fn pair_off(
    work: &mut Work<'_, impl Observer<Event>>,
    survey: &PointerSurvey<'_>,
    movers: &Set,
    first: usize,
    taken: &Set,
) {
    let (size, mut found) = (survey.longest, 0);
    let holes = &mut work.columns.holes;
    taken.each_absent(
        survey.tuples,
        #[inline(always)]
        |slot| {
            holes[found % holes.len()] = (survey.special - (slot + 1) * size) as u16;
            found += 1;
        },
    );
    // Overlapping tuples can only leave more holes than movers, never fewer.
    let mut filled = 0;
    movers.each_in(
        first..survey.line_pointers,
        #[inline(always)]
        |mover| {
            let holes = &work.columns.holes;
            move_tuple(work, mover, holes[filled % holes.len()].into(), size);
            filled += 1;
        },
    );
}

#[inline(always)]
fn move_tuple(work: &mut Work<'_, impl Observer<Event>>, index: usize, to: usize, size: usize) {
    let from = work.columns.offsets.as_flattened()[index].into();
    work.repoint(index as OffsetNumber + 1, to);
    work.copy(FILL, (Area::Page, from), (Area::Page, to), size);
}

/// Whether each tuple is where it would be on a page that was only ever appended to.
#[inline(always)]
fn in_own_slots(columns: &Columns, survey: &PointerSurvey<'_>) -> bool {
    // With this, the offsets below cannot wrap around.
    if survey.line_pointers * survey.longest > survey.special {
        return false;
    }
    let size = Lanes::splat(survey.longest);
    let mut own = Lanes::splat(survey.special - survey.longest).minus(Lanes::INDEXES.times(size));
    let step = Lanes::splat(survey.longest * LANES);
    columns.batches(survey).iter().all(|batch| {
        let mut strays = Lanes::ZERO;
        for offsets in batch.map(Lanes::new) {
            // Zero if the pointer has no tuple, or has it in its own slot.
            strays = strays.or(offsets.minus(own).min(offsets));
            own = own.minus(step);
        }
        !strays.any()
    })
}

/// For a tuple space with room for just one more tuple: the index of the tuple in its lowest
/// slot, and the offset of the hole, unless that room is in pieces.
#[inline(always)]
fn find_only_hole(columns: &Columns, survey: &PointerSurvey<'_>) -> Option<(usize, usize)> {
    let (size, slots) = (survey.longest, survey.tuples + 1);
    let lowest = survey.upper - size;
    let mut sum = Lanes::ZERO;
    for batch in columns.batches(survey) {
        sum = batch.map(Lanes::new).into_iter().fold(sum, Lanes::plus);
    }
    // The hole is what the sum of the tuples' offsets lacks, to be that of all slots.
    let all = slots * lowest + size * (slots * (slots - 1) / 2);
    let hole = usize::from(all.wrapping_sub(sum.reduce(Lanes::plus)) as u16);
    if !(survey.upper..=survey.special - size).contains(&hole) {
        return None;
    }

    // A tuple reaches into the hole if it starts less than its size away from it.
    let (mut nearest, mut mover, mut indexes) =
        (Lanes::splat(usize::MAX), Lanes::ZERO, Lanes::INDEXES);
    for batch in columns.batches(survey) {
        for offsets in batch.map(Lanes::new) {
            nearest = nearest.min(offsets.minus(Lanes::splat(hole - size + 1)));
            mover = mover.max(indexes.and(offsets.equals(Lanes::splat(lowest))));
            indexes = indexes.plus(Lanes::splat(LANES));
        }
    }
    let mover = mover.reduce(Lanes::max);
    let found = usize::from(columns.offsets.as_flattened()[mover]) == lowest;
    (found && nearest.reduce(Lanes::min) >= 2 * size - 1).then_some((mover, hole))
}

/// Finds the tuples below the new `pd_upper`, and the slots above it that hold one. Tells whether
/// there are slots at all: a hole of another size leaves tuples straddling two.
#[inline(always)]
fn mark_slots(
    columns: &mut Columns,
    survey: &PointerSurvey<'_>,
    movers: &mut Set,
    taken: &mut Set,
) -> bool {
    let (last_byte, size) = (Lanes::splat(survey.special - 1), Lanes::splat(survey.longest));
    // SIMD cannot divide. Over one page, this is off by less than a quarter of a slot.
    let reciprocal = Lanes::splat(Q15_ONE / survey.longest);
    // A byte for each slot, from 1: setting bits would make each store wait for the one before.
    let marks = &mut columns.marks;
    marks[..=survey.tuples].fill(0);
    let mut remainders = Lanes::ZERO;
    for (&offsets, movers) in columns.offsets[..survey.groups()].iter().zip(&mut movers.0) {
        // An offset of zero wraps around, which gives a pointer without a tuple no depth.
        let depths = last_byte.saturating_minus(Lanes::new(offsets).minus(Lanes::splat(1)));
        let slots = depths.scaled(reciprocal);
        remainders = remainders.or(slots.times(size).minus(depths));
        *movers = Lanes::splat(survey.tuples).below(slots).bits();
        for slot in slots.and(Lanes::splat(marks.len() - 1)).numbers() {
            marks[usize::from(slot)] = u8::MAX;
        }
    }
    let chunks = taken.0.as_chunks_mut().0.iter_mut().zip(marks[1..].as_chunks().0);
    for (bits, marks) in chunks.take(survey.tuples.div_ceil(VECTOR_SIZE)) {
        *bits = top_bits(marks).to_le_bytes();
    }
    !remainders.any()
}
