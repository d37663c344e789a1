//! The pass that is ready to play, and the conditions under which it runs.

use super::comparison::Comparison;
use super::lane::Lane;
use super::{State, pace};
use compactify::compact::Algorithm;
use compactify::page::{HeapPage, Version, Visibility, Xid};
use std::cell::OnceCell;

pub struct Conditions {
    pub version: Version,
    /// `None` follows the version.
    pub algorithm: Option<Algorithm>,
    pub rival: Option<Algorithm>,
    pub old_transaction: bool,
}

impl Default for Conditions {
    fn default() -> Self {
        Self { version: Version::DEFAULT, algorithm: None, rival: None, old_transaction: false }
    }
}

impl Conditions {
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm.unwrap_or(Algorithm::of(self.version))
    }

    pub fn natural_rival(&self) -> Algorithm {
        if self.algorithm() == Algorithm::Sort { Algorithm::CopyBuffer } else { Algorithm::Sort }
    }

    /// The old transaction began before any of the page's deletes.
    fn oldest_xmin(&self, page: &HeapPage) -> Option<Xid> {
        self.old_transaction.then(|| Visibility::new(&page.page, None).oldest_deleter())?
    }
}

#[derive(Default)]
pub struct Plan {
    /// One for each algorithm on show.
    pub lanes: Vec<Lane>,
    /// The time at which each [`pace::Act`] ends.
    pub act_ends: [f64; 4],
    oldest_xmin: Option<Xid>,
    /// It runs every algorithm, so it waits until it is shown, and is kept for the next view.
    comparison: OnceCell<Comparison>,
}

impl Plan {
    pub fn new(State { page, pass, .. }: &State, conditions: &Conditions) -> Self {
        let oldest_xmin = conditions.oldest_xmin(page);
        let algorithms = [conditions.algorithm()].into_iter().chain(conditions.rival);
        let mut lanes: Vec<_> =
            algorithms.map(|algorithm| Lane::new(page, *pass, algorithm, oldest_xmin)).collect();
        let act_ends = pace::schedule(&mut lanes);
        Self { lanes, act_ends, oldest_xmin, comparison: OnceCell::new() }
    }

    pub fn lane(&self, pane: usize) -> &Lane {
        self.lanes.get(pane).unwrap_or(&self.lanes[0])
    }

    /// If there are two lanes, and they have something to do.
    pub fn comparison(&self) -> Option<&Comparison> {
        let [first, rival] = &self.lanes[..] else { return None };
        let compare = || Comparison::new(first, rival, self.oldest_xmin);
        (!first.steps.is_empty()).then(|| self.comparison.get_or_init(compare))
    }
}
