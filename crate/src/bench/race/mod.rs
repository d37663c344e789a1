//! Times algorithms on pages like those given, stage by stage.

mod pool;
mod timing;

pub use pool::{Pool, has_holes, uncompacted};
pub use timing::{StageTime, Timing, duration, where_time_went};

use super::stopwatch::Stopwatch;
use crate::compact::Algorithm;
use crate::error::{Result, refuse};
use crate::job::{Clock, Job};
use crate::page::{ItemId, Page};
use crate::vacuum::Pass;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Each gives every stage of every algorithm a turn. The first few only warm the engine up, since
/// the best turn counts.
const MOST_ROUNDS: f64 = 16.0;
/// On a coarse clock the turns are long, and there are fewer.
const LEAST_ROUNDS: f64 = 4.0;
const MS_FOR_A_STAGE: f64 = 64.0;

/// An algorithm, and the page that it is about to compact.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Entrant {
    algorithm: Algorithm,
    /// The header and the line pointers. No algorithm looks inside a tuple.
    bytes: Vec<u8>,
}

impl Entrant {
    /// Gives nothing if `pass` compacts nothing, or if its page's layout is unknown.
    pub fn of(pass: &Pass, algorithm: Algorithm) -> Option<Self> {
        let Pass { before, pruned, freed, .. } = pass;
        let compacts =
            !pruned.is_empty() || !freed.is_empty() && before.version.compacts_in_second_pass();
        (compacts && before.knows_layout()).then(|| {
            let mut page = before.page.clone();
            pruned.iter().for_each(|chain| chain.apply(&mut page));
            freed.iter().for_each(|&lp| page.set_item_id(lp, ItemId::UNUSED));
            Self { algorithm, bytes: page.0[..page.lower()].to_vec() }
        })
    }
}

/// Reports nothing until it is over, and then a [`Timing`] for each entrant.
pub struct TimingJob {
    lanes: Vec<Lane>,
    stopwatch: Stopwatch,
    rounds_done: f64,
    rounds: f64,
}

struct Lane {
    algorithm: Algorithm,
    pool: Rc<[Page]>,
    /// The best time to the start of each stage, and to the end. The first is that of restoring.
    best: Vec<f64>,
}

impl Lane {
    fn new(algorithm: Algorithm, pool: Rc<[Page]>) -> Self {
        Self { algorithm, pool, best: vec![f64::INFINITY; algorithm.stages().len() + 1] }
    }
}

impl TimingJob {
    fn of(lanes: Vec<Lane>) -> Self {
        Self { lanes, stopwatch: Stopwatch::default(), rounds_done: 0.0, rounds: MOST_ROUNDS }
    }
}

impl Job for TimingJob {
    const NAME: &str = "timing";
    type Request = Vec<Entrant>;
    type Report = Vec<Timing>;

    fn new(entrants: Vec<Entrant>) -> Result<Self> {
        let mut lanes = Vec::new();
        for Entrant { algorithm, bytes } in entrants {
            let mut page = Page::NEW;
            page.0.iter_mut().zip(bytes).for_each(|(to, byte)| *to = byte);
            lanes.push(Lane::new(algorithm, Pool::like(page)?.filled().into()));
        }
        Ok(Self::of(lanes))
    }

    fn advance(&mut self, _: &[u8], clock: Clock<'_>) -> Result<Vec<Timing>> {
        for Lane { algorithm, pool, best } in &mut self.lanes {
            for (i, best) in best.iter_mut().enumerate() {
                let (running, stop) = ((i > 0).then_some(*algorithm), algorithm.stages().get(i));
                *best = best.min(self.stopwatch.turn(pool, running, stop.copied(), clock)?);
            }
        }
        self.rounds_done += 1.0;
        let fitting = (MS_FOR_A_STAGE / self.stopwatch.turn_ms(clock)).round();
        self.rounds = LEAST_ROUNDS.max(fitting).min(MOST_ROUNDS);
        let finished = self.lanes.iter().filter(|_| self.rounds_done >= self.rounds);
        Ok(finished.map(|lane| Timing::new(lane.algorithm, &lane.best)).collect())
    }

    fn progress(&self) -> f64 {
        self.rounds_done / self.rounds
    }
}

/// Times each of `algorithms` on `pool`, here and now.
pub fn time_algorithms(
    pool: Pool,
    algorithms: &[Algorithm],
    clock: Clock<'_>,
) -> Result<Vec<Timing>> {
    if pool.is_empty() {
        refuse!("There is nothing to time: no page has a hole, or a dead tuple to prune.");
    }
    if algorithms.is_empty() {
        refuse!("Name at least one algorithm to time.");
    }
    let pool: Rc<[Page]> = pool.filled().into();
    let lanes = algorithms.iter().map(|&algorithm| Lane::new(algorithm, pool.clone()));
    let mut job = TimingJob::of(lanes.collect());
    loop {
        let timings = job.advance(&[], clock)?;
        if job.progress() >= 1.0 {
            return Ok(timings);
        }
    }
}
