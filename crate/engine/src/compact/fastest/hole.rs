//! Most real prunes leave one hole. A sum finds it, with no map of the runs.

use super::survey::{Columns, PointerSurvey};
use crate::compact::lanes::Lanes;
use crate::page::MAXALIGN;
use std::ops::Range;
use wide::i32x4;

/// The hole, if all the free bytes above `old_upper` are in one piece.
#[inline(always)]
pub fn find_only(
    columns: &Columns,
    survey: &PointerSurvey<'_>,
    old_upper: usize,
) -> Option<Range<usize>> {
    let size = survey.upper.checked_sub(old_upper).filter(|&size| size > 0)?;
    let groups = || {
        let pairs = columns.offsets[..survey.groups()].iter().zip(&columns.lengths);
        pairs.map(|(&offsets, &lengths)| (Lanes::new(offsets), Lanes::new(lengths)))
    };
    // Over pieces that tile the tuple space, end² − start² adds up to special² − upper². What the
    // tuples lack of that is the hole's: its size times (2 × start + size).
    let squares = groups().fold(i32x4::ZERO, |sum, (offsets, lengths)| {
        sum + lengths.dot(offsets.plus(offsets).plus(lengths))
    });
    let all = survey.special.pow(2) - old_upper.pow(2) - size.pow(2);
    let lacking = all.checked_sub(squares.reduce_add() as usize)?;
    let start = (lacking as u32 / (2 * size) as u32) as usize;
    let end = start + size;
    if start * 2 * size != lacking || !start.is_multiple_of(MAXALIGN) || end > survey.special {
        return None;
    }
    // Several holes give their centre of gravity, where some tuple lies.
    let intruders = groups().fold(Lanes::ZERO, |all, (offsets, lengths)| {
        all.or(offsets
            .below(Lanes::splat(end))
            .and(Lanes::splat(start).below(offsets.plus(lengths))))
    });
    (start >= old_upper && !intruders.any()).then_some(start..end)
}
