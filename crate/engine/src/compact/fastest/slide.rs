//! Tuples start on 8-byte boundaries, so 1,024 bits can say where each run of neighbours starts
//! and ends. That gives the runs in order, with no sort, and each slides up in one copy.

use super::set::Set;
use super::survey::{Columns, GROUPS, PointerSurvey, item_id_groups};
use super::{MAP_RUNS, SLIDE};
use crate::bitwise::{BITS_PER_WORD, BitNumber, BitSet};
use crate::compact::lanes::{LANES, Lanes};
use crate::compact::{Area, Event, Work};
use crate::observer::Observer;
use crate::page::{BLCKSZ, MAXALIGN, Page};
use crate::words::{count, number};
use std::ops::Range;

const WORDS: usize = BLCKSZ / MAXALIGN / BITS_PER_WORD;

/// The pointers whose tuple does not end where that of the pointer before starts, unless there
/// are more than `most`. A page in pointer order has breaks only at its holes.
#[inline(always)]
pub fn find_breaks(columns: &Columns, survey: &PointerSurvey<'_>, most: usize) -> Option<Set> {
    let (mut breaks, mut found, mut previous) = (Set::EMPTY, 0, Lanes::ZERO);
    // The last tuple starts at a break too, so this looks at least one lane past its pointer.
    for group in 0..(survey.line_pointers / LANES + 1).min(GROUPS) {
        let offsets = Lanes::new(columns.offsets[group]);
        let ends = offsets.plus(Lanes::new(columns.lengths[group]));
        breaks.0[group] = !ends.equals(offsets.delayed(previous)).bits();
        found += breaks.0[group].count_ones() as usize;
        if found > most {
            return None;
        }
        previous = offsets;
    }
    Some(breaks)
}

/// Slides all that lies below the only hole.
#[inline(always)]
pub fn close(
    work: &mut Work<'_, impl Observer<Event>>,
    survey: &PointerSurvey<'_>,
    hole: Range<usize>,
) {
    work.remark(MAP_RUNS, || {
        format!(
            "The tuples take up to {} bytes. A sum over their offsets shows the one hole, at {}, \
             without a sort.",
            number(survey.longest),
            number(hole.start)
        )
    });
    let lowest = work.page.upper();
    work.copy(SLIDE, (Area::Page, lowest), (Area::Page, survey.upper), hole.start - lowest);
    repoint(work.page, work.columns, survey, &[[hole.start as u16, hole.len() as u16]]);
}

#[inline(never)]
pub fn slide(work: &mut Work<'_, impl Observer<Event>>, survey: &PointerSurvey<'_>, breaks: &Set) {
    let edges = map_edges(work.columns, survey, breaks);
    work.remark(MAP_RUNS, || {
        let runs = edges.iter().map(|word| word.count_ones() as usize).sum::<usize>() / 2;
        format!(
            "The tuples take up to {} bytes. A map of where they start and end shows {} of \
             neighbours, in order, without a sort.",
            number(survey.longest),
            count(runs, "run")
        )
    });

    let mut edges = falling(edges, survey.special);
    let (mut upper, mut slid) = (survey.special, 0);
    while let (Some(end), Some(start)) = (edges.next(), edges.next()) {
        upper -= end - start;
        if upper != start {
            work.copy(SLIDE, (Area::Page, start), (Area::Page, upper), end - start);
            work.columns.runs[slid] = [end as u16, (upper - start) as u16];
            slid += 1;
        }
    }

    repoint(work.page, work.columns, survey, &work.columns.runs[..slid]);
}

/// `runs` has where each ended, and how far it slid.
#[inline(always)]
fn repoint(page: &mut Page, columns: &Columns, survey: &PointerSurvey<'_>, runs: &[[u16; 2]]) {
    for (ids, &offsets) in item_id_groups(page).iter_mut().zip(&columns.offsets[..survey.groups()])
    {
        let offsets = Lanes::new(offsets);
        // Lower runs slid further, so the longest step that claims a tuple is its own.
        let steps = runs.iter().fold(Lanes::ZERO, |steps, &[end, step]| {
            steps.max(offsets.below(Lanes::splat(end.into())).and(Lanes::splat(step.into())))
        });
        steps.without(offsets.equals(Lanes::ZERO)).add_to(ids);
    }
}

/// A bit for each place where a run starts or ends, counted from the end of the page. Where two
/// tuples touch, their flips cancel, and so do the zeros of pointers without a tuple.
#[inline(always)]
fn map_edges(columns: &Columns, survey: &PointerSurvey<'_>, breaks: &Set) -> [u64; WORDS] {
    let (offsets, lengths) = (columns.offsets.as_flattened(), columns.lengths.as_flattened());
    let mut edges = [0; WORDS];
    breaks.each(
        #[inline(always)]
        |index| {
            let start_before = index.checked_sub(1).map_or(0, |before| offsets[before]);
            for edge in [start_before, offsets[index] + lengths[index]] {
                let cell = (survey.special - usize::from(edge)) / MAXALIGN;
                edges[cell.word_index() % WORDS] ^= 1 << cell.bit_in_word();
            }
        },
    );
    edges
}

/// The offsets that `edges` marks. Empty words are skipped without a branch, which would be
/// mispredicted.
#[inline(always)]
fn falling(mut edges: [u64; WORDS], special: usize) -> impl Iterator<Item = usize> {
    let mut occupied = (0..WORDS).fold(0u32, |all, i| all | u32::from(edges[i] != 0) << i);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let i = (occupied != 0).then(|| occupied.trailing_zeros() as usize % WORDS)?;
            let cell = i * BITS_PER_WORD + edges[i].trailing_zeros() as usize;
            edges[i] = edges[i].without_lowest_bit();
            // Drops its lowest bit too, if that word is now empty.
            occupied &= occupied - u32::from(edges[i] == 0);
            Some(special - cell * MAXALIGN)
        },
    )
}
