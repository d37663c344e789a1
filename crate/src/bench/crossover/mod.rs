//! The questions that David Rowley's mail left open, as experiments: where does one algorithm
//! overtake another, what is the worst case of each, and what rule should choose between them?

mod map;
mod population;
mod replay;
mod rule;
mod sampler;

pub use map::{CELLS, DEAD_PERCENT, ROUNDS, TUPLES, cell_population};
pub use population::Population;
pub use replay::{REPLAY_PAGES, REPLAY_ROUNDS, REPLAY_ROW_SIZE, REPLAY_ROWS};
pub use rule::{Feature, Loss, OrderClause, Rule, Sample};
pub use sampler::{SAMPLES, Verdict};

use super::stopwatch::Stopwatch;
use crate::compact::Algorithm;
use crate::error::Result;
use crate::job::{Clock, Job};
use replay::Replay;
use sampler::Sampler;
use serde::{Deserialize, Serialize};

const WARM_UP_SLICES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Experiment {
    Map,
    Rule,
    Replay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Setup {
    pub experiment: Experiment,
    /// The replay runs all algorithms instead.
    pub rivals: [Algorithm; 2],
    /// Of the map's pages, in percent. The rule's pages have all kinds.
    pub disorder: u8,
    pub mixed: bool,
}

/// What one slice has found. Times are nanoseconds for one page.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub enum Finding {
    /// One more round for a cell of the map, with the time of each rival.
    Cell(usize, Vec<f64>),
    Sample(Sample),
    /// The rule experiment is over.
    Verdict(Box<Verdict>),
    /// The next round of the replay, with the time of each algorithm.
    Round(Vec<f64>),
    Nothing,
}

pub struct Study {
    setup: Setup,
    slice: usize,
    stopwatch: Stopwatch,
    state: State,
}

enum State {
    Map,
    Rule(Sampler),
    Replay(Replay),
}

impl Study {
    /// Gives the engine time to optimise, on pages that take the algorithms' different paths.
    fn warm_up(&mut self, algorithms: &[Algorithm], slice: usize, clock: Clock<'_>) -> Result<()> {
        let (tuples, dead) = [(200, 10), (40, 90), (8, 30)][slice % 3];
        let pool = Population::new(tuples, dead, slice as u8 % 2 * 100, slice >= 3).pool(0)?;
        let entries: Vec<_> = algorithms.iter().map(|&algorithm| (algorithm, &pool[..])).collect();
        self.stopwatch.race(&entries, clock).map(drop)
    }
}

impl Job for Study {
    const NAME: &str = "study";
    type Request = Setup;
    type Report = Finding;

    fn new(setup: Setup) -> Result<Self> {
        let state = match setup.experiment {
            Experiment::Map => State::Map,
            Experiment::Rule => State::Rule(Sampler::default()),
            Experiment::Replay => State::Replay(Replay::new()?),
        };
        Ok(Self { setup, slice: 0, stopwatch: Stopwatch::default(), state })
    }

    fn advance(&mut self, _: &[u8], clock: Clock<'_>) -> Result<Finding> {
        let (slice, rivals) = (self.slice, self.setup.rivals);
        self.slice += 1;
        let Some(slice) = slice.checked_sub(WARM_UP_SLICES) else {
            let all = matches!(self.state, State::Replay(_));
            self.warm_up(if all { Algorithm::ALL } else { &rivals }, slice, clock)?;
            return Ok(Finding::Nothing);
        };
        match &mut self.state {
            State::Map => map::measure(&self.setup, slice, &mut self.stopwatch, clock),
            State::Rule(sampler) => sampler.advance(rivals, slice, &mut self.stopwatch, clock),
            State::Replay(replay) => replay.round(&mut self.stopwatch, clock).map(Finding::Round),
        }
    }

    fn progress(&self) -> f64 {
        let slices = match self.state {
            State::Map => CELLS * ROUNDS,
            State::Rule(_) => sampler::SLICES,
            State::Replay(_) => REPLAY_ROUNDS,
        };
        self.slice as f64 / (WARM_UP_SLICES + slices) as f64
    }
}

/// The value at `share` of the way through `values` in rising order: 0.5 gives the median.
pub fn quantile(values: &[f64], share: f64) -> f64 {
    let rank = ((values.len().saturating_sub(1)) as f64 * share).round() as usize;
    let above = |&value: &f64| values.iter().filter(|&&other| other <= value).count() > rank;
    values.iter().copied().filter(above).fold(f64::INFINITY, f64::min)
}
