//! Tuples start on 8-byte boundaries, so 1,024 bits can say where each run of neighbours starts
//! and ends. That gives the runs in order, with no sort, and each slides up in one copy.

use super::survey::{Survey, item_id_groups};
use super::{MAP_RUNS, SLIDE};
use crate::compact::lanes::{LANES, Lanes};
use crate::compact::{Area, Event, Work};
use crate::observer::Observer;
use crate::page::{BLCKSZ, MAXALIGN};
use crate::words::{count, number};

const WORDS: usize = BLCKSZ / MAXALIGN / 64;

#[inline(always)]
pub fn slide(work: &mut Work<'_, impl Observer<Event>>, survey: &Survey) {
    // Bits count from the end of the page. Where two tuples touch, their flips cancel.
    let mut edges = [0u64; WORDS];
    let columns = &mut *work.columns;
    columns.stored.each(
        survey.line_pointers,
        #[inline(always)]
        |index| {
            let offset = usize::from(columns.offsets.as_flattened()[index]);
            let length = usize::from(columns.lengths.as_flattened()[index]);
            for edge in [offset, offset + length] {
                let cell = (survey.special - edge) / MAXALIGN;
                edges[cell / 64 % WORDS] ^= 1 << (cell % 64);
            }
        },
    );
    work.remark(MAP_RUNS, || {
        let runs = edges.iter().map(|word| word.count_ones() as usize).sum::<usize>() / 2;
        format!(
            "The longest tuple takes {} bytes. A map of where tuples start and end shows {} of \
             neighbours, in order, without a sort.",
            number(survey.longest),
            count(runs, "run")
        )
    });

    let groups = survey.groups();
    work.columns.spare[..groups].iter_mut().for_each(|steps| *steps = [0; LANES]);
    let mut occupied = (0..WORDS).fold(0u32, |all, i| all | u32::from(edges[i] != 0) << i);
    let mut next_edge = || {
        let i = occupied.trailing_zeros() as usize % WORDS;
        let cell = i * 64 + edges[i].trailing_zeros() as usize;
        edges[i] &= edges[i].wrapping_sub(1);
        let any = occupied != 0;
        occupied &= occupied.wrapping_sub((edges[i] == 0).into());
        any.then(|| survey.special - cell * MAXALIGN)
    };
    let mut upper = survey.special;
    while let (Some(end), Some(start)) = (next_edge(), next_edge()) {
        upper -= end - start;
        if upper == start {
            continue;
        }
        work.copy(SLIDE, (Area::Page, start), (Area::Page, upper), end - start);
        // Lower runs move further, so the last to claim a tuple is its own.
        let (end, step) = (Lanes::splat(end), Lanes::splat(upper - start));
        for group in 0..groups {
            let claimed = Lanes::new(work.columns.offsets[group]).below(end).and(step);
            let steps = &mut work.columns.spare[group];
            *steps = Lanes::new(*steps).max(claimed).numbers();
        }
    }
    for (group, ids) in item_id_groups(work.page)[..groups].iter_mut().enumerate() {
        let empty = Lanes::new(work.columns.offsets[group]).equals(Lanes::ZERO);
        Lanes::new(work.columns.spare[group]).without(empty).add_to(ids);
    }
}
