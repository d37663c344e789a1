//! The steps of each phase, worked out once, before it plays.

use super::table::Table;
use compactify::page::Tid;
use compactify::store::{Explanation, LookupStep, TidStore};
use compactify_kit::Timeline;

/// Blocks are read one to a step up to here, and then in ever longer strides.
const SINGLE_BLOCKS: u32 = 256;

/// The work of some lookups.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub comparisons: usize,
    pub cache_lines: usize,
}

impl Cost {
    pub fn plus(self, steps: &[LookupStep]) -> Self {
        steps.iter().fold(self, |sum, step| Self {
            comparisons: sum.comparisons + step.comparisons,
            cache_lines: sum.cache_lines + step.cache_lines,
        })
    }
}

pub struct Entry {
    pub tid: Tid,
    pub dead: bool,
    /// For each store, the cost of the scan up to and including this entry.
    pub costs: Vec<Cost>,
}

#[derive(Default)]
pub struct Script {
    pub timeline: Timeline,
    /// Collecting: the number of blocks that have been read after each step.
    pub reads: Vec<u32>,
    /// Scanning: an entry for each step but the last, which is the second pass.
    pub entries: Vec<Entry>,
}

impl Script {
    pub fn collect(table: &Table) -> Self {
        let size = table.size();
        let next = |&read: &u32| {
            (read < size).then(|| size.min(read + if read < SINGLE_BLOCKS { 1 } else { read / 12 }))
        };
        let reads: Vec<_> = std::iter::successors(Some(1), next).collect();
        let mut timeline = Timeline::default();
        // The start is slow enough to follow, and the first radix node grows once in each stage.
        let mut done = 0;
        for (end, slowest, budget) in
            [(7, 1.2, 7.0), (24, 0.3, 2.0), (48, 0.2, 1.5), (256, 0.1, 4.0), (usize::MAX, 0.1, 5.0)]
        {
            timeline.chapter(reads.len().min(end) - done, slowest, budget);
            done = reads.len().min(end);
        }
        Self { timeline, reads, entries: Vec::new() }
    }

    pub fn lookup(stores: &[TidStore], tid: Tid) -> Self {
        let steps = stores.iter().map(|store| store.explain(tid).steps.len()).max();
        let mut script = Self::default();
        script.timeline.chapter(steps.unwrap_or(0), 1.2, 12.0);
        script
    }

    pub fn scan(stores: &[TidStore], table: &Table) -> Self {
        let mut script = Self::default();
        let mut costs = vec![Cost::default(); stores.len()];
        for tid in table.index() {
            let mut dead = false;
            for (store, cost) in stores.iter().zip(&mut costs) {
                let Explanation { found, steps } = store.explain(tid);
                (dead, *cost) = (found, cost.plus(&steps));
            }
            script.entries.push(Entry { tid, dead, costs: costs.clone() });
        }
        script.timeline.chapter(script.entries.len(), 1.0, 8.0);
        script.timeline.chapter(1, 1.5, 6.0);
        script
    }
}
