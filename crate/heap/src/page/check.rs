//! Finds damage. `PageRepairFragmentation` has three checks of its own, but they let through
//! tuples that overlap, overrun the page or are misaligned, and compacting those destroys data.

use super::tuple::{HEADER_SIZE, MIN_TUPLE_SIZE};
use super::*;
use serde::Serialize;
use std::ops::Range;

/// The routines in which PostgreSQL checks a page, checksums apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub enum Check {
    /// Runs whenever a block is read from disk.
    PageIsVerified,
    /// Runs only when the page is compacted.
    PageRepairFragmentation,
}

/// A fault, and the bytes that hold it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct Problem {
    pub message: String,
    pub offset: usize,
    pub length: usize,
    /// Where PostgreSQL would raise an error for it. Null if those checks let it through.
    pub caught_by: Option<Check>,
}

fn problem(bytes: Range<usize>, message: String) -> Problem {
    Problem { message, offset: bytes.start, length: bytes.len(), caught_by: None }
}

impl Problem {
    fn caught_if(self, caught: bool, check: Check) -> Self {
        Self { caught_by: self.caught_by.or(caught.then_some(check)), ..self }
    }
}

impl Page {
    /// Everything that is wrong with this as a heap page.
    pub fn problems(&self) -> Vec<Problem> {
        if self.is_new() {
            return Vec::new();
        }
        let mut problems = self.layout_problems();
        problems.extend(self.label_problems());
        // What is read through a bad header or pointer would only add noise.
        if self.header_problem().is_none() {
            let is_sound = |&(lp, id): &(_, _)| self.pointer_problem(lp, id).is_none();
            problems.extend(
                self.item_ids().filter(is_sound).filter_map(|(lp, _)| self.tuple_problem(lp)),
            );
            problems.extend(self.chain_problems());
        }
        problems
    }

    /// The faults that matter to compaction, which never looks inside a tuple.
    pub fn layout_problems(&self) -> Vec<Problem> {
        if let Some(problem) = self.header_problem() {
            return vec![problem];
        }
        let mut problems: Vec<_> =
            self.item_ids().filter_map(|(lp, id)| self.pointer_problem(lp, id)).collect();
        problems.extend(self.overlaps());
        problems
    }

    /// The faults in the header's other fields.
    fn label_problems(&self) -> impl Iterator<Item = Problem> {
        let flags = self.u16_at(pd::FLAGS);
        let flags = (flags > PD_HAS_FREE_LINES | PD_PAGE_FULL | PD_ALL_VISIBLE).then(|| {
            let message = format!("pd_flags ({flags:#06x}) has bits that mean nothing.");
            problem(pd::FLAGS..pd::LOWER, message).caught_if(true, Check::PageIsVerified)
        });
        let (size, version) = (self.page_size(), self.layout_version());
        let format = ((size, version) != (BLCKSZ, LAYOUT_VERSION)).then(|| {
            let message =
                format!("The header gives page size {size} and layout version {version}.");
            problem(pd::PAGESIZE_VERSION..pd::PRUNE_XID, message)
        });
        flags.into_iter().chain(format)
    }

    fn is_outside_tuple_space(&self, id: ItemId) -> bool {
        id.holds_space() && !(self.upper()..self.special()).contains(&id.offset())
    }

    /// PostgreSQL notices a wrong length only if all of them together exceed the page.
    fn lengths_exceed_page(&self) -> bool {
        let stored = self.item_ids().filter(|(_, id)| id.holds_space());
        stored.map(|(_, id)| id.extent().len()).sum::<usize>() + self.lower() > self.special()
    }

    fn header_problem(&self) -> Option<Problem> {
        let (lower, upper, special) = (self.lower(), self.upper(), self.special());
        let (field, fault) = if special != BLCKSZ {
            (pd::SPECIAL, format!("pd_special is {special}, where a heap page has {BLCKSZ}"))
        } else if upper > special {
            (pd::UPPER, format!("pd_upper ({upper}) lies past the end of the page"))
        } else if lower < PAGE_HEADER_SIZE {
            (pd::LOWER, format!("pd_lower ({lower}) lies inside the page header"))
        } else if lower > upper {
            (pd::LOWER, format!("pd_lower ({lower}) is above pd_upper ({upper})"))
        } else if !lower.is_multiple_of(ITEM_ID_SIZE) {
            (pd::LOWER, format!("pd_lower ({lower}) lies in the middle of a line pointer"))
        } else if !upper.is_multiple_of(MAXALIGN) {
            (pd::UPPER, format!("pd_upper ({upper}) is not aligned to {MAXALIGN} bytes"))
        } else if usize::from(self.max_offset()) > MAX_TUPLES {
            (pd::LOWER, format!("pd_lower ({lower}) makes more than {MAX_TUPLES} line pointers"))
        } else {
            return None;
        };
        let in_order = 0 < upper && lower <= upper && upper <= special && special <= BLCKSZ;
        let strays = self.item_ids().any(|(_, id)| self.is_outside_tuple_space(id));
        let stops_compaction = lower < PAGE_HEADER_SIZE || strays || self.lengths_exceed_page();
        let problem = problem(field..field + 2, format!("Corrupted page pointers: {fault}."))
            .caught_if(!in_order || !special.is_multiple_of(MAXALIGN), Check::PageIsVerified);
        Some(problem.caught_if(stops_compaction, Check::PageRepairFragmentation))
    }

    fn pointer_problem(&self, lp: OffsetNumber, id: ItemId) -> Option<Problem> {
        let (offset, length) = (id.offset(), id.length());
        let fault = match id.state() {
            LpState::Redirect if id.has_storage() => format!("is a redirect of length {length}"),
            LpState::Normal if length == 0 => "is in use, but has no length".to_owned(),
            _ if !id.holds_space() => return None,
            _ if self.is_outside_tuple_space(id) => {
                format!(
                    "points at {offset}, outside the tuple space ({} to {BLCKSZ})",
                    self.upper()
                )
            }
            _ if id.extent().end > BLCKSZ => {
                format!("has {length} bytes at {offset}, which overrun the end of the page")
            }
            _ if !offset.is_multiple_of(MAXALIGN) => {
                format!("points at {offset}, which is not aligned to {MAXALIGN} bytes")
            }
            _ if length < MIN_TUPLE_SIZE => {
                format!("has {length} bytes, too few for a tuple header")
            }
            _ => return None,
        };
        let caught = self.is_outside_tuple_space(id)
            || id.extent().end > BLCKSZ && self.lengths_exceed_page();
        let problem = problem(item_id_bytes(lp), format!("Corrupted line pointer: {lp} {fault}."));
        Some(problem.caught_if(caught, Check::PageRepairFragmentation))
    }

    fn overlaps(&self) -> Vec<Problem> {
        // Sound pointers are aligned, so each word of the page has at most one rightful owner.
        let mut owners: [OffsetNumber; BLCKSZ / MAXALIGN] = [0; BLCKSZ / MAXALIGN];
        let mut problems = Vec::new();
        for (lp, id) in self.item_ids() {
            if !id.holds_space() || self.pointer_problem(lp, id).is_some() {
                continue;
            }
            let words = &mut owners[id.offset() / MAXALIGN..id.extent().end / MAXALIGN];
            if let Some(first) = words.iter().position(|&owner| owner != 0) {
                let other = words[first];
                let shared = words[first..].iter().take_while(|&&owner| owner == other).count();
                let start = id.offset() + first * MAXALIGN;
                let message = format!("Tuples {other} and {lp} overlap at offset {start}.");
                let overlap = problem(start..start + shared * MAXALIGN, message);
                problems.push(
                    overlap.caught_if(self.lengths_exceed_page(), Check::PageRepairFragmentation),
                );
            }
            words.iter_mut().filter(|owner| **owner == 0).for_each(|owner| *owner = lp);
        }
        problems
    }

    fn tuple_problem(&self, lp: OffsetNumber) -> Option<Problem> {
        let tuple = self.tuple(lp)?;
        let (hoff, length) = (usize::from(tuple.header.hoff), tuple.bytes.len());
        if tuple.data().is_some() && HEADER_SIZE + tuple.header.bitmap_size() <= hoff {
            return None;
        }
        let at = self.item_id(lp).offset();
        let message = format!("Tuple {lp} ({length} bytes) cannot have its data at t_hoff {hoff}.");
        Some(problem(at..at + HEADER_SIZE, message))
    }

    fn chain_problems(&self) -> impl Iterator<Item = Problem> {
        let successors: Vec<_> = (0..=self.max_offset()).map(|lp| self.hot_successor(lp)).collect();
        self.item_ids().filter_map(move |(lp, id)| {
            let message = if id.state() == LpState::Redirect {
                let target = id.target();
                let fault = match self.tuple(target) {
                    Some(_) if (1..lp).any(|earlier| self.item_id(earlier) == id) => {
                        "is the target of another redirect too"
                    }
                    Some(tuple) if tuple.header.is_heap_only() => return None,
                    Some(_) => "is not a heap-only tuple",
                    None => "has no tuple",
                };
                format!("Line pointer {lp} redirects to {target}, which {fault}.")
            } else if starts_cycle(lp, &successors) {
                format!("The HOT chain through tuple {lp} is a cycle.")
            } else {
                return None;
            };
            Some(problem(item_id_bytes(lp), message))
        })
    }
}

/// Whether `lp` is the lowest member of a cycle, so that each cycle is reported once.
fn starts_cycle(lp: OffsetNumber, successors: &[Option<OffsetNumber>]) -> bool {
    let next = |&at: &OffsetNumber| successors[usize::from(at)];
    let later = std::iter::successors(next(&lp), next);
    later.take(MAX_TUPLES).find(|&member| member <= lp) == Some(lp)
}
