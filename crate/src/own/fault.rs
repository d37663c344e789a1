//! What can be wrong with a list of copies, in words.

use super::Survivor;
use crate::compact::{Area, Copy};
use crate::page::{BLCKSZ, OffsetNumber};
use crate::words::{count, number};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// A copy leaves the page or the buffer, or writes below `pd_lower`.
    Strays,
    /// Bytes of a tuple are lost, or remain only in the buffer or in a place that it had left.
    Overwrites,
    /// All of a tuple is on the page, but not in one piece.
    Tears,
    LeavesHole,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    pub kind: FaultKind,
    /// The first copy at fault, as an index into the list. `None` if the fault is a missing copy.
    pub copy: Option<usize>,
    /// The tuples that are destroyed or torn.
    pub lps: Vec<OffsetNumber>,
    /// Where on the page it shows. Empty if it does not.
    pub bytes: Range<usize>,
    /// It counts copies from 1.
    pub message: String,
}

impl Fault {
    fn new(kind: FaultKind, index: usize, copy: &Copy, lps: Vec<OffsetNumber>, deed: &str) -> Self {
        let &Copy { from, from_offset, to, to_offset, length } = copy;
        let message = format!(
            "Copy {} {deed}. It takes {} bytes from offset {} of the {} to {}{}.",
            number(index + 1),
            signed(length),
            signed(from_offset),
            name(from),
            signed(to_offset),
            if from == to { String::new() } else { format!(" of the {}", name(to)) },
        );
        let written = to_offset.min(BLCKSZ)..to_offset.saturating_add(length).min(BLCKSZ);
        let bytes = if to == Area::Page { written } else { 0..0 };
        Self { kind, copy: Some(index), lps, bytes, message }
    }

    pub(super) fn overrun(index: usize, copy: &Copy, area: Area) -> Self {
        let deed = format!("strays off the {}, which has {} bytes", name(area), number(BLCKSZ));
        Self::new(FaultKind::Strays, index, copy, Vec::new(), &deed)
    }

    pub(super) fn below_lower(index: usize, copy: &Copy, lower: usize) -> Self {
        let deed =
            format!("strays into the header or the line pointers, which end at {}", number(lower));
        Self::new(FaultKind::Strays, index, copy, Vec::new(), &deed)
    }

    /// `lost` has the offsets at which those bytes began.
    pub(super) fn destroyed(
        index: usize,
        copy: &Copy,
        tuples: &[Survivor],
        lost: &[usize],
    ) -> Self {
        let is_hit = |tuple: &&Survivor| lost.iter().any(|origin| tuple.extent().contains(origin));
        let lps: Vec<_> = tuples.iter().filter(is_hit).map(|tuple| tuple.lp).collect();
        let others = match lps.len() - 1 {
            0 => String::new(),
            others => format!(" and {}", count(others, "other")),
        };
        let deed = format!(
            "overwrites tuple {}{others}, and destroys {} of which there is no other copy",
            lps[0],
            count(lost.len(), "byte")
        );
        Self::new(FaultKind::Overwrites, index, copy, lps, &deed)
    }

    pub(super) fn trampled(index: usize, copy: &Copy, tuple: &Survivor) -> Self {
        let deed = format!("overwrites tuple {} where an earlier copy has put it", tuple.lp);
        Self::new(FaultKind::Overwrites, index, copy, vec![tuple.lp], &deed)
    }

    pub(super) fn stranded(index: usize, copy: &Copy, tuple: &Survivor) -> Self {
        let lp = tuple.lp;
        let deed =
            format!("overwrites tuple {lp}, and no later copy brings it back from the buffer");
        Self::new(FaultKind::Overwrites, index, copy, vec![lp], &deed)
    }

    pub(super) fn torn(index: usize, copy: &Copy, tuple: &Survivor) -> Self {
        let lp = tuple.lp;
        let deed = format!("tears tuple {lp} apart, and no later copy makes it whole again");
        Self::new(FaultKind::Tears, index, copy, vec![lp], &deed)
    }

    /// `tuple` lies just before the hole, where the copy `index` has put it.
    pub(super) fn hole(
        index: Option<usize>,
        copies: &[Copy],
        tuple: &Survivor,
        bytes: Range<usize>,
    ) -> Self {
        let (kind, lp) = (FaultKind::LeavesHole, tuple.lp);
        let hole = format!(
            "a hole of {} at offset {}, after tuple {lp}",
            count(bytes.len(), "byte"),
            number(bytes.start)
        );
        let message = match index {
            Some(at) => {
                Self::new(kind, at, &copies[at], Vec::new(), &format!("leaves {hole}")).message
            }
            None => format!(
                "Copy {} is missing: the list leaves {hole}, which it never moves.",
                number(copies.len() + 1)
            ),
        };
        Self { kind, copy: index, lps: Vec::new(), bytes, message }
    }
}

fn name(area: Area) -> &'static str {
    if area == Area::Page { "page" } else { "scratch buffer" }
}

/// Undoes the wrapping of [`copy_from`](super::copy_from).
fn signed(value: usize) -> String {
    let value = value as i32;
    format!("{}{}", if value < 0 { "-" } else { "" }, number(value.unsigned_abs() as usize))
}
