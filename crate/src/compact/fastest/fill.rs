//! Tuples of one size lie in slots, counted from the end of the page. Those below the new
//! `pd_upper` move into the empty slots above it, and no other tuple is touched.

use super::set::Set;
use super::survey::{Columns, Survey};
use super::{FILL, ONE_SIZE};
use crate::compact::lanes::{LANES, Lanes, top_bits};
use crate::compact::{Area, Event, Work};
use crate::observer::Observer;
use crate::page::OffsetNumber;
use crate::words::{count, number};

/// Tells whether the page suited this method. If not, it is untouched.
#[inline(always)]
pub fn fill(work: &mut Work<'_, impl Observer<Event>>, survey: &Survey) -> bool {
    let (tuples, size) = (survey.tuples, survey.longest);
    if tuples * size != survey.total {
        return false;
    }
    let (movers, first_mover, taken, how);
    if in_own_slots(work.columns, survey) {
        (movers, first_mover, taken) = (work.columns.stored, tuples, work.columns.stored);
        how = "Each lies in the slot of its pointer, so the pointers show the holes.";
    } else if super::gather::is_cheaper_than_fill(survey) {
        return false;
    } else {
        let Some(slots) = find_slots(work.columns, survey) else {
            work.remark(ONE_SIZE, || {
                format!("All tuples take {} bytes, but some hole has another size.", number(size))
            });
            return false;
        };
        if let Some((mover, hole)) = slots.only_move {
            explain(work, survey, "The sum of their offsets shows where the hole is.");
            move_to_slot(work, survey, mover, hole);
            return true;
        }
        (movers, first_mover, taken) = (slots.movers, 0, mark_slots(work.columns, survey));
        how = "Ticking off their slots shows the holes.";
    }
    explain(work, survey, how);

    let (mut found, mut filled) = (0, 0);
    taken.each_absent(
        tuples,
        #[inline(always)]
        |slot| {
            work.columns.spare.as_flattened_mut()[found] = slot as u16;
            found += 1;
        },
    );
    // Overlapping tuples can only leave more holes than movers, never fewer.
    movers.each_from(
        first_mover,
        survey.line_pointers,
        #[inline(always)]
        |mover| {
            let hole = work.columns.spare.as_flattened()[filled];
            move_to_slot(work, survey, mover, hole.into());
            filled += 1;
        },
    );
    true
}

#[inline(always)]
fn explain(work: &mut Work<'_, impl Observer<Event>>, survey: &Survey, how: &str) {
    let columns = &*work.columns;
    let text = || {
        let offsets = &columns.offsets.as_flattened()[..survey.line_pointers];
        let low = offsets.iter().filter(|&&offset| (1..survey.upper).contains(&offset.into()));
        format!(
            "All tuples take {} bytes, so only the {} below offset {} must move. {how}",
            number(survey.longest),
            count(low.count(), "tuple"),
            number(survey.upper)
        )
    };
    work.observer.see(|| Event { line: ONE_SIZE, action: crate::compact::Action::Remark(text()) });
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
    work.copy(FILL, (Area::Page, from), (Area::Page, to), survey.longest);
    work.repoint(index as OffsetNumber + 1, to);
}

/// Whether each tuple is where it would be on a page that was only ever appended to.
#[inline(always)]
fn in_own_slots(columns: &Columns, survey: &Survey) -> bool {
    let size = Lanes::splat(survey.longest);
    // With this, the offsets below cannot wrap around.
    if survey.line_pointers * survey.longest > survey.special {
        return false;
    }
    let mut own = Lanes::splat(survey.special - survey.longest).minus(Lanes::INDEXES.times(size));
    let step = size.times(Lanes::splat(LANES));
    columns.offsets[..survey.groups()].iter().all(|&offsets| {
        let offsets = Lanes::new(offsets);
        let strays = offsets.minus(own).without(offsets.equals(Lanes::ZERO));
        own = own.minus(step);
        !strays.any()
    })
}

struct Slots {
    /// The pointers whose tuples lie below the new `pd_upper`.
    movers: Set,
    /// If that is just one: its index, and the empty slot.
    only_move: Option<(usize, usize)>,
}

/// Writes each tuple's slot plus one into the spare column, unless some tuple straddles two.
#[inline(always)]
fn find_slots(columns: &mut Columns, survey: &Survey) -> Option<Slots> {
    let tuples = survey.tuples;
    let (special, size) = (Lanes::splat(survey.special), Lanes::splat(survey.longest));
    // SIMD cannot divide. Over one page, this is off by less than a quarter of a slot.
    let reciprocal = Lanes::splat(32768 / survey.longest);
    let mut movers = Set::EMPTY;
    let [mut remainders, mut moving, mut sum] = [Lanes::ZERO; 3];
    for group in 0..survey.groups() {
        let offsets = Lanes::new(columns.offsets[group]);
        let depths = special.minus(offsets).without(offsets.equals(Lanes::ZERO));
        let slots = depths.scaled(reciprocal);
        remainders = remainders.or(slots.times(size).minus(depths));
        let low = Lanes::splat(tuples).below(slots);
        moving = moving.minus(low);
        sum = sum.plus(slots.without(low));
        movers.0[group] = low.bits();
        columns.spare[group] = slots.numbers();
    }
    if remainders.any() {
        return None;
    }
    let mut only_move = None;
    if moving.reduce(Lanes::plus) == 1 {
        // The others take all of the slots but one, which is what their sum lacks.
        let hole = (tuples * (tuples + 1) / 2).wrapping_sub(sum.reduce(Lanes::plus) + 1);
        only_move = movers.first().zip((hole < tuples).then_some(hole));
    }
    Some(Slots { movers, only_move })
}

/// The slots above the new `pd_upper` that hold a tuple.
#[inline(always)]
fn mark_slots(columns: &mut Columns, survey: &Survey) -> Set {
    // A byte for each slot: setting bits would make each store wait for the one before.
    let marks = &mut columns.marks;
    for chunk in &mut marks.as_chunks_mut::<16>().0[..20] {
        *chunk = [0; 16];
    }
    for slots in &columns.spare[..survey.groups()] {
        for &slot in slots {
            marks[usize::from(slot) % marks.len()] = u8::MAX;
        }
    }
    let mut taken = Set::EMPTY;
    for (bits, marks) in taken.0.as_chunks_mut().0.iter_mut().zip(marks[1..].as_chunks().0) {
        *bits = top_bits(marks).to_le_bytes();
    }
    taken
}
