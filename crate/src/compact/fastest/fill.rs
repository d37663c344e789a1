//! Tuples of one size lie in slots, counted from the end of the page. Those below the new
//! `pd_upper` move into the empty slots above it, and no other tuple is touched.

use super::set::{Cursor, Set};
use super::survey::{Columns, Survey};
use super::{FILL, ONE_SIZE};
use crate::compact::lanes::{LANES, Lanes, top_bits};
use crate::compact::{Action, Area, Event, Work};
use crate::observer::Observer;
use crate::page::OffsetNumber;
use crate::words::{count, number};

/// Tells whether the page suited this method. If not, it is untouched.
#[inline(always)]
pub fn fill(work: &mut Work<'_, impl Observer<Event>>, survey: &Survey) -> bool {
    if survey.tuples * survey.longest != survey.total {
        return false;
    }
    if !in_own_slots(work.columns, survey) {
        // The rest looks at every pointer twice more, which a few short tuples do not repay.
        let sparse = survey.longest <= 64 && survey.total < survey.line_pointers * 8;
        return !sparse && fill_shuffled(work, survey);
    }
    explain(work, survey, "Each lies in the slot of its pointer, so the pointers show the holes.");
    pair_off(work, survey, Cursor::members(&survey.stored, survey.tuples), &survey.stored);
    true
}

#[inline(never)]
fn fill_shuffled(work: &mut Work<'_, impl Observer<Event>>, survey: &Survey) -> bool {
    let mut movers = Set::EMPTY;
    let Some(slots) = find_slots(work.columns, survey, &mut movers) else {
        work.remark(ONE_SIZE, || {
            format!(
                "All tuples take {} bytes, but some hole has another size.",
                number(survey.longest)
            )
        });
        return false;
    };
    if slots.movers == 1
        && let Some(mover) = Cursor::members(&movers, 0).next()
    {
        // The others take all of the slots but one, which is what their sum lacks.
        let others = slots.sum.wrapping_sub(work.columns.slots.as_flattened()[mover]);
        let all = survey.tuples * (survey.tuples + 1) / 2;
        let hole = usize::from((all as u16).wrapping_sub(others).wrapping_sub(1));
        explain(work, survey, "The sum of the other offsets shows where the hole is.");
        // Only overlapping tuples can make the sum point elsewhere.
        move_to_slot(work, survey, mover, hole.min(survey.tuples - 1));
    } else {
        let taken = mark_slots(work.columns, survey);
        explain(work, survey, "Ticking off the slots of the others shows the holes.");
        pair_off(work, survey, Cursor::members(&movers, 0), &taken);
    }
    true
}

#[inline(always)]
fn explain(work: &mut Work<'_, impl Observer<Event>>, survey: &Survey, how: &str) {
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

/// Gives each slot that is not `taken` one of the `movers`.
#[inline(always)]
fn pair_off(
    work: &mut Work<'_, impl Observer<Event>>,
    survey: &Survey,
    movers: Cursor<'_>,
    taken: &Set,
) {
    for (hole, mover) in Cursor::absent(taken).take_while(|&hole| hole < survey.tuples).zip(movers)
    {
        move_to_slot(work, survey, mover, hole);
    }
}

#[inline(always)]
fn move_to_slot(
    work: &mut Work<'_, impl Observer<Event>>,
    survey: &Survey,
    index: usize,
    slot: usize,
) {
    let from = work.columns.offsets.as_flattened()[index].into();
    let to = survey.special - (slot + 1) * survey.longest;
    work.repoint(index as OffsetNumber + 1, to);
    work.copy(FILL, (Area::Page, from), (Area::Page, to), survey.longest);
}

/// Whether each tuple is where it would be on a page that was only ever appended to.
#[inline(always)]
fn in_own_slots(columns: &Columns, survey: &Survey) -> bool {
    // With this, the offsets below cannot wrap around.
    if survey.line_pointers * survey.longest > survey.special {
        return false;
    }
    let size = Lanes::splat(survey.longest);
    let mut own = Lanes::splat(survey.special - survey.longest).minus(Lanes::INDEXES.times(size));
    let step = Lanes::splat(survey.longest * LANES);
    columns.offsets[..survey.groups()].iter().all(|&offsets| {
        let offsets = Lanes::new(offsets);
        // Zero if the pointer has no tuple, or has it in its own slot.
        let strays = offsets.minus(own).min(offsets);
        own = own.minus(step);
        !strays.any()
    })
}

struct Slots {
    /// How many tuples lie below the new `pd_upper`.
    movers: usize,
    /// The sum of the column of slots, modulo 2^16.
    sum: u16,
}

/// Writes each tuple's slot plus one into the column of slots, unless some tuple straddles two.
#[inline(always)]
fn find_slots(columns: &mut Columns, survey: &Survey, movers: &mut Set) -> Option<Slots> {
    let (last_byte, size) = (Lanes::splat(survey.special - 1), Lanes::splat(survey.longest));
    // SIMD cannot divide. Over one page, this is off by less than a quarter of a slot.
    let reciprocal = Lanes::splat(32768 / survey.longest);
    let [mut remainders, mut moving, mut sum] = [Lanes::ZERO; 3];
    for group in 0..survey.groups() {
        // An offset of zero wraps around, which gives a pointer without a tuple no depth.
        let before = Lanes::new(columns.offsets[group]).minus(Lanes::splat(1));
        let depths = last_byte.saturating_minus(before);
        let slots = depths.scaled(reciprocal);
        remainders = remainders.or(slots.times(size).minus(depths));
        let low = Lanes::splat(survey.tuples).below(slots);
        moving = moving.minus(low);
        sum = sum.plus(slots);
        movers.0[group] = low.bits();
        columns.slots[group] = slots.numbers();
    }
    let slots = Slots { movers: moving.reduce(Lanes::plus), sum: sum.reduce(Lanes::plus) as u16 };
    (!remainders.any()).then_some(slots)
}

/// The slots that hold a tuple, as far as the new `pd_upper`.
#[inline(always)]
fn mark_slots(columns: &mut Columns, survey: &Survey) -> Set {
    // A byte for each slot: setting bits would make each store wait for the one before.
    let marks = &mut columns.marks;
    marks[..=survey.tuples].fill(0);
    for slots in &columns.slots[..survey.groups()] {
        for &slot in slots {
            marks[usize::from(slot) % marks.len()] = u8::MAX;
        }
    }
    let mut taken = Set::EMPTY;
    let chunks = taken.0.as_chunks_mut().0.iter_mut().zip(marks[1..].as_chunks().0);
    for (bits, marks) in chunks.take(survey.tuples.div_ceil(16)) {
        *bits = top_bits(marks).to_le_bytes();
    }
    taken
}
