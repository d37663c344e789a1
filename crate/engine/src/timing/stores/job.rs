//! The race of all stores as a worker runs it.

use super::{Order, Race, RaceOptions, Sample, Spread, Standing, Workload};
use crate::error::Result;
use crate::job::{Clock, Job};
use crate::store::StoreKind;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Heat {
    pub workload: Workload,
    /// Whether every TID is looked up, and not just a sample.
    pub full: bool,
}

/// A store's figures so far, with times as quartiles of their rounds.
/// One that has a way to look up in batches gets a second score.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Score {
    pub store: String,
    pub batched: bool,
    pub memory_bytes: f64,
    pub build_ms: Vec<f64>,
    pub ordered_ns: Vec<f64>,
    pub shuffled_ns: Vec<f64>,
    /// In both orders together. Each answer has been checked.
    pub lookups: f64,
    pub hits: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Scoreboard {
    pub activity: String,
    pub scores: Vec<Score>,
}

impl Heat {
    /// Refuses what is past the limits, before any work is done.
    pub fn check(&self) -> Result<()> {
        self.options().check()
    }

    fn options(&self) -> RaceOptions {
        RaceOptions {
            workload: self.workload,
            rivals: StoreKind::ALL.iter().map(|kind| kind.name().to_owned()).collect(),
            builds: 2,
            sample: (!self.full).then_some(Sample { rounds: 5, turn_ms: 20 }),
        }
    }
}

pub struct RaceJob {
    race: Race,
    progress: f64,
}

impl Job for RaceJob {
    const NAME: &str = "race";
    type Request = Heat;
    type Report = Scoreboard;

    fn new(heat: Heat) -> Result<Self> {
        Ok(Self { race: Race::watched(&heat.options())?, progress: 0.0 })
    }

    fn advance(&mut self, _: &[u8], clock: Clock<'_>) -> Result<Scoreboard> {
        // Each report makes the page paint, which would compete with the race for the cache.
        let until = clock() + 200.0;
        loop {
            let step = self.race.step(clock)?;
            self.progress = step.share;
            if step.share >= 1.0 || clock() >= until {
                let scores = self.race.standings().iter().flat_map(scores).collect();
                return Ok(Scoreboard { activity: step.activity, scores });
            }
        }
    }

    fn progress(&self) -> f64 {
        self.progress
    }
}

fn scores(standing: &Standing) -> impl Iterator<Item = Score> {
    [false, true].into_iter().filter_map(|batched| {
        let timing =
            |order| standing.timings.iter().find(|t| (t.order, t.batched) == (order, batched));
        let (ordered, shuffled) = (timing(Order::Ordered)?, timing(Order::Shuffled)?);
        Some(Score {
            store: standing.name.clone(),
            batched,
            memory_bytes: standing.memory_bytes as f64,
            build_ms: quartiles(&standing.build_ms),
            ordered_ns: quartiles(&ordered.ns),
            shuffled_ns: quartiles(&shuffled.ns),
            lookups: (ordered.lookups + shuffled.lookups) as f64,
            hits: (ordered.hits + shuffled.hits) as f64,
        })
    })
}

/// The lower quartile, the median and the upper quartile, or nothing before the first round.
fn quartiles(spread: &Spread) -> Vec<f64> {
    if spread.rounds.is_empty() { Vec::new() } else { vec![spread.low, spread.median, spread.high] }
}
