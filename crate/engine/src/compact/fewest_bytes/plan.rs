//! Decides which tuples move, and into which gap, before any does.
//!
//! Holes are filled one after another from a pool, which starts as the tuples that must move. A
//! hole that nothing fills exactly is widened, and the neighbours that this evicts join the pool.
//! The pool always adds up to the open holes, so the last one takes just what is left.

use super::list::List;
use super::sums::{Picker, Sums};
use crate::compact::Item;
use crate::page::MAX_TUPLES;
use crate::random::Random;
use std::ops::Range;

/// How many orders of the holes are tried.
const ATTEMPTS: usize = 8;
/// A seam is the space, often empty, above a tuple or between the last one and `pd_upper`.
pub const SEAMS: usize = MAX_TUPLES + 1;

pub struct Arrangement<'a> {
    /// By falling offset.
    pub tuples: &'a [Item],
    /// How many of them lie wholly above `upper`, and so may stay.
    pub high: usize,
    /// What `pd_upper` will be.
    pub upper: usize,
    special: usize,
}

/// The space from one seam down to another, with the tuples between them evicted.
#[derive(Clone, Copy, Default)]
pub struct Gap {
    first: u16,
    last: u16,
}

impl Gap {
    fn new(first: usize, last: usize) -> Self {
        Self { first: first as u16, last: last as u16 }
    }

    fn evicted(self) -> Range<usize> {
        self.first.into()..self.last.into()
    }
}

impl<'a> Arrangement<'a> {
    pub fn new(tuples: &'a [Item], special: usize) -> Self {
        let upper = special - bytes(tuples);
        Self { tuples, high: tuples.partition_point(|item| item.offset() >= upper), upper, special }
    }

    pub fn lower_bound(&self) -> usize {
        bytes(&self.tuples[self.high..])
    }

    pub fn space(&self, gap: Gap) -> Range<usize> {
        let Range { start: first, end: last } = gap.evicted();
        let top = first.checked_sub(1).map_or(self.special, |above| self.tuples[above].offset());
        (if last < self.high { self.tuples[last].end() } else { self.upper })..top
    }

    fn hole(&self, seam: usize) -> usize {
        self.space(Gap::new(seam, seam)).len()
    }

    fn length(&self, tuple: usize) -> usize {
        self.tuples[tuple].length()
    }

    /// The tuple that `upper` cuts through. It occupies the last seam, so like an evicted tuple
    /// it joins the pool only once that is planned.
    fn straddler(&self) -> Option<usize> {
        self.tuples.get(self.high).filter(|item| item.end() > self.upper).map(|_| self.high)
    }
}

fn bytes(tuples: &[Item]) -> usize {
    tuples.iter().map(|item| item.length()).sum()
}

#[derive(Default)]
pub struct Plan {
    /// Each gap, and where its members start.
    gaps: List<(Gap, u16)>,
    members: List<u16>,
    /// The bytes that move beyond the lower bound.
    pub extra: usize,
}

impl Plan {
    /// The best of a few attempts. Some tuple must lie below the new `pd_upper`.
    pub fn search(arrangement: &Arrangement<'_>) -> Self {
        let mut holes = List::default();
        (0..=arrangement.high)
            .filter(|&seam| arrangement.hole(seam) > 0)
            .for_each(|seam| holes.push(seam as u16));
        let mut best = Self::slide(arrangement, holes[0].into());
        let (mut random, mut picker) = (Random::new(0), Picker::NEW);
        for _ in 0..ATTEMPTS {
            if best.extra == 0 {
                break;
            }
            let attempt = Attempt::new(arrangement, best.extra);
            if let Some(plan) = attempt.run(&holes, &mut picker) {
                best = plan;
            }
            random.shuffle(&mut holes);
        }
        best
    }

    /// What the sort does, and so the plan to beat: all below the first hole is one gap.
    fn slide(arrangement: &Arrangement<'_>, first: usize) -> Self {
        let mut plan =
            Self { extra: bytes(&arrangement.tuples[first..arrangement.high]), ..Self::default() };
        plan.gaps.push((Gap::new(first, arrangement.high), 0));
        (first..arrangement.tuples.len()).for_each(|tuple| plan.members.push(tuple as u16));
        plan
    }

    /// Each gap, with the tuples that end up in it by falling offset. A gap's own tuples leave
    /// only for gaps that were planned after it, so those come first.
    pub fn steps(&self) -> impl Iterator<Item = (Gap, &[u16])> {
        let mut rest = &self.members[..];
        self.gaps.iter().rev().map(move |&(gap, start)| {
            let members;
            (rest, members) = rest.split_at(start.into());
            (gap, members)
        })
    }
}

struct Attempt<'a> {
    arrangement: &'a Arrangement<'a>,
    plan: Plan,
    /// The attempt is given up when its extra bytes reach this.
    budget: usize,
    /// Longest first: the short ones are the small change, and best kept for later.
    pool: List<u16>,
    planned: [bool; SEAMS],
}

impl<'a> Attempt<'a> {
    fn new(arrangement: &'a Arrangement<'a>, budget: usize) -> Self {
        let (plan, pool, planned) = (Plan::default(), List::default(), [false; SEAMS]);
        let mut attempt = Self { arrangement, plan, budget, pool, planned };
        let first = arrangement.high + usize::from(arrangement.straddler().is_some());
        (first..arrangement.tuples.len()).for_each(|tuple| attempt.release(tuple));
        attempt
    }

    fn run(mut self, holes: &[u16], picker: &mut Picker) -> Option<Plan> {
        for &seam in holes {
            let seam = usize::from(seam);
            if self.planned[seam] {
                continue;
            }
            let mut gap = Gap::new(seam, seam);
            if seam == self.arrangement.high || self.fill(gap, picker).is_none() {
                gap = self.widen(seam)?;
                self.evict(gap);
                self.fill(gap, picker)?;
            }
        }
        Some(self.plan)
    }

    /// The gap around `seam` that evicts the fewest bytes and can be filled exactly.
    fn widen(&self, seam: usize) -> Option<Gap> {
        let arrangement = self.arrangement;
        let mut sums = Sums::up_to(arrangement.special - arrangement.upper);
        self.pool.iter().for_each(|&tuple| sums.add(arrangement.length(tuple.into())));

        let (mut best, mut limit) = (None, self.budget - self.plan.extra);
        let mut above = 0;
        for first in (0..=seam).rev() {
            if first < seam {
                above += arrangement.length(first);
                sums.add(arrangement.length(first));
            }
            if self.planned[first] || above >= limit {
                break;
            }
            let (mut sums, mut cost) = (sums, above);
            for last in seam..=arrangement.high {
                if last > seam {
                    cost += arrangement.length(last - 1);
                    sums.add(arrangement.length(last - 1));
                }
                if self.planned[last] || cost >= limit {
                    break;
                }
                if let Some(straddler) =
                    arrangement.straddler().filter(|_| last == arrangement.high)
                {
                    sums.add(arrangement.length(straddler));
                }
                if sums.has(arrangement.space(Gap::new(first, last)).len()) {
                    (best, limit) = (Some(Gap::new(first, last)), cost);
                }
            }
        }
        best
    }

    fn evict(&mut self, gap: Gap) {
        let evicted = gap.evicted();
        self.plan.extra += bytes(&self.arrangement.tuples[evicted.clone()]);
        let straddler =
            self.arrangement.straddler().filter(|_| evicted.end == self.arrangement.high);
        evicted.chain(straddler).for_each(|tuple| self.release(tuple));
    }

    fn release(&mut self, tuple: usize) {
        let length = |tuple: u16| self.arrangement.length(tuple.into());
        let place = self.pool.partition_point(|&other| length(other) >= length(tuple as u16));
        self.pool.insert(place, tuple as u16);
    }

    fn fill(&mut self, gap: Gap, picker: &mut Picker) -> Option<()> {
        let (arrangement, pool) = (self.arrangement, self.pool.iter().map(|&tuple| tuple.into()));
        let Plan { gaps, members, .. } = &mut self.plan;
        let start = members.len();
        for tuple in
            picker.pick(arrangement.space(gap).len(), pool, |tuple| arrangement.length(tuple))?
        {
            let place = members[start..].partition_point(|&other| usize::from(other) < tuple);
            members.insert(start + place, tuple as u16);
        }
        members[start..].iter().for_each(|&tuple| self.pool.remove(tuple));
        gaps.push((gap, start as u16));
        self.planned[gap.first.into()..=gap.last.into()].fill(true);
        Some(())
    }
}
