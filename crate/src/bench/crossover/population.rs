//! A kind of page, of which any number can be drawn.

use crate::bench::stopwatch::POOL_PAGES;
use crate::error::Result;
use crate::page::tuple::MIN_TUPLE_SIZE;
use crate::page::{HeapPage, Page, Version, largest_tuple_size};
use crate::random::share_of;
use crate::sample::Recipe;
use crate::words::count;
use serde::{Deserialize, Serialize};

/// Full pages: their tuples are as large as that many can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Population {
    pub tuples: usize,
    pub dead: usize,
    /// In percent.
    pub disorder: u8,
    pub mixed: bool,
}

impl Population {
    /// At least one tuple is dead and one alive, or there would be nothing to compact.
    pub fn new(tuples: usize, dead_percent: usize, disorder: u8, mixed: bool) -> Self {
        let dead = share_of(tuples, dead_percent as f64 / 100.0).clamp(1, tuples - 1);
        Self { tuples, dead, disorder, mixed }
    }

    pub fn live(&self) -> usize {
        self.tuples - self.dead
    }

    /// The mean, if sizes are mixed.
    pub fn tuple_size(&self) -> usize {
        largest_tuple_size(self.tuples)
    }

    pub fn recipe(&self, seed: u32) -> Recipe {
        let size = self.tuple_size();
        let spread = if self.mixed { (size / 2).min(size - MIN_TUPLE_SIZE) } else { 0 };
        Recipe {
            tuples: Some(self.tuples),
            tuple_size: size - spread,
            max_tuple_size: Some(size + spread),
            deleted: self.dead as f64 / self.tuples as f64,
            disorder: f64::from(self.disorder) / 100.0,
            seed,
            block: None,
        }
    }

    pub fn page(&self, seed: u32) -> Result<HeapPage> {
        self.recipe(seed).generate(Version::DEFAULT)
    }

    /// Pruned pages that are ready for compaction. Each `round` gets other ones.
    pub fn pool(&self, round: usize) -> Result<Vec<Page>> {
        let pruned = |i: u32| {
            let mut page = self.page(round as u32 * POOL_PAGES + i)?;
            page.prune_chains(None);
            Ok(*page.page)
        };
        (1..=POOL_PAGES).map(pruned).collect()
    }

    pub fn describe(&self) -> String {
        let about = if self.mixed && self.tuple_size() > MIN_TUPLE_SIZE { "about " } else { "" };
        let order = match self.disorder {
            0 => "in pointer order".to_owned(),
            100 => "shuffled".to_owned(),
            percent => format!("{percent}% out of order"),
        };
        format!(
            "{} tuples of {about}{}, {order}, {} dead",
            self.tuples,
            count(self.tuple_size(), "byte"),
            self.dead
        )
    }
}
