//! Tries an algorithm on many pages, beside ours.

use super::layout::Layout;
use super::{Planner, Survivor, ensure_few_enough, replay, survivors};
use crate::compact::{Algorithm, Trace, Workspace, repair_fragmentation};
use crate::error::{Error, Result, refuse};
use crate::page::{Page, Version};
use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct AlgorithmCheck {
    pub pages: usize,
    /// On how many of them it fails.
    pub failures: usize,
    /// Over the pages on which it works: first its own as `yours`, and then each of ours.
    pub costs: Vec<MeanCost>,
    /// A page on which it fails, with all taken away that the failure does not need.
    pub smallest: Option<Failure>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct MeanCost {
    pub algorithm: &'static str,
    pub bytes_moved: f64,
    pub bytes_copied: f64,
    pub copy_calls: f64,
    pub scratch_bytes: f64,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Failure {
    /// What the algorithm is given.
    pub tuples: Vec<Survivor>,
    pub message: String,
}

/// `pages` are pruned, and not yet compacted. Only their pointers are read.
pub fn check(planner: Planner, pages: &[Page]) -> Result<AlgorithmCheck> {
    let names = ["yours"].into_iter().chain(Algorithm::ALL.iter().map(|ours| ours.name()));
    let mut costs: Vec<_> =
        names.map(|algorithm| MeanCost { algorithm, ..MeanCost::default() }).collect();
    let (mut failed, mut workspace) = (Vec::new(), Workspace::default());
    for (i, page) in pages.iter().enumerate() {
        if let Some(problem) = page.layout_problems().first() {
            refuse!("Page {i} is damaged. {}", problem.message);
        }
        match run(planner, page) {
            Ok(trace) => costs[0].add(&trace),
            Err(error) => {
                failed.push((page, error));
                continue;
            }
        }
        for (cost, &algorithm) in costs[1..].iter_mut().zip(Algorithm::ALL) {
            let (mut after, mut events) = (page.clone(), Vec::new());
            repair_fragmentation(
                &mut after,
                algorithm,
                Version::DEFAULT,
                &mut workspace,
                &mut events,
            )?;
            cost.add(&Trace::new(page, &events, &after));
        }
    }
    costs.iter_mut().for_each(|cost| cost.divide((pages.len() - failed.len()).max(1) as f64));
    let failures = failed.len();
    let least = failed.into_iter().min_by_key(|(page, _)| survivors(page).len());
    let smallest = least.map(|(page, error)| {
        let shrunk = Layout::of(page).shrunk(&mut |page| run(planner, page).is_err()).page();
        // An algorithm with a memory, or with dice, need not fail again.
        let (page, Error(message)) =
            run(planner, &shrunk).err().map_or((page, error), |error| (&shrunk, error));
        Failure { tuples: survivors(page), message }
    });
    Ok(AlgorithmCheck { pages: pages.len(), failures, costs, smallest })
}

fn run(planner: Planner, page: &Page) -> Result<Trace> {
    let (tuples, mut after, mut events) = (survivors(page), page.clone(), Vec::new());
    let copies = planner(&tuples)?;
    ensure_few_enough(copies.len())?;
    match replay::replay(&mut after, Version::DEFAULT, &tuples, &copies, &mut events)? {
        Some(fault) => Err(Error(fault.message)),
        None => Ok(Trace::new(page, &events, &after)),
    }
}

impl MeanCost {
    fn add(&mut self, trace: &Trace) {
        self.bytes_moved += trace.bytes_moved as f64;
        self.bytes_copied += trace.bytes_copied as f64;
        self.copy_calls += trace.copies.len() as f64;
        self.scratch_bytes += trace.scratch_bytes as f64;
    }

    fn divide(&mut self, pages: f64) {
        self.bytes_moved /= pages;
        self.bytes_copied /= pages;
        self.copy_calls /= pages;
        self.scratch_bytes /= pages;
    }
}
