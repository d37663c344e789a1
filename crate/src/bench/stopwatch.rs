//! Times rivals against each other on a clock as coarse as a browser's.

use crate::compact::{Algorithm, Stage, Workspace};
use crate::error::Result;
use crate::job::Clock;
use crate::page::Page;
use compactify_engine::timing::{LEAST_NS, run_partial_lap};

/// Enough different pages that no branch predictor can learn them, yet few enough for the cache.
pub const POOL_PAGES: u32 = 96;
/// Each rival gets this many turns, so that a slow spell of the machine falls on all alike.
const TURNS: usize = 3;
const TICKS_IN_A_TURN: f64 = 40.0;
const SHORTEST_TURN_MS: f64 = 4.0;
const LONGEST_TURN_MS: f64 = 40.0;

pub struct Stopwatch {
    page: Box<Page>,
    workspace: Box<Workspace>,
    /// Set from the clock's resolution, the first time that it is needed.
    turn_ms: Option<f64>,
}

impl Default for Stopwatch {
    fn default() -> Self {
        Self { page: Box::new(Page::NEW), workspace: Box::default(), turn_ms: None }
    }
}

impl Stopwatch {
    /// Both rivals on the same pages.
    pub fn duel(
        &mut self,
        rivals: [Algorithm; 2],
        pool: &[Page],
        clock: Clock<'_>,
    ) -> Result<[f64; 2]> {
        let times = self.race(&rivals.map(|algorithm| (algorithm, pool)), clock)?;
        Ok([times[0], times[1]])
    }

    /// Nanoseconds for a page of each entry's pool, less the time that restoring it takes.
    pub fn race(&mut self, entries: &[(Algorithm, &[Page])], clock: Clock<'_>) -> Result<Vec<f64>> {
        // Whatever else the machine does can only add time, so each keeps its best turn.
        let mut restoring = f64::INFINITY;
        let mut times = vec![f64::INFINITY; entries.len()];
        for _ in 0..TURNS {
            restoring = restoring.min(self.turn(entries[0].1, None, None, clock)?);
            for (time, &(algorithm, pool)) in times.iter_mut().zip(entries) {
                *time = time.min(self.turn(pool, Some(algorithm), None, clock)?);
            }
        }
        Ok(times.into_iter().map(|time| (time - restoring).max(LEAST_NS)).collect())
    }

    /// How long each turn lasts on this clock.
    pub fn turn_ms(&mut self, clock: Clock<'_>) -> f64 {
        *self.turn_ms.get_or_insert_with(|| {
            let start = next_tick(clock);
            f64::min(
                SHORTEST_TURN_MS.max((next_tick(clock) - start) * TICKS_IN_A_TURN),
                LONGEST_TURN_MS,
            )
        })
    }

    /// Nanoseconds to restore a page of `pool`, and to run `algorithm` on it up to `stop`.
    pub fn turn(
        &mut self,
        pool: &[Page],
        algorithm: Option<Algorithm>,
        stop: Option<Stage>,
        clock: Clock<'_>,
    ) -> Result<f64> {
        let length = self.turn_ms(clock);
        // Starting on a tick and stopping just after one takes the clock's grain out of the result.
        let start = next_tick(clock);
        let (mut laps, mut elapsed) = (0, 0.0);
        while elapsed < length {
            run_partial_lap(pool, algorithm, stop, &mut self.page, &mut self.workspace)?;
            (laps, elapsed) = (laps + 1, clock() - start);
        }
        Ok(elapsed * 1e6 / (laps * pool.len()) as f64)
    }
}

fn next_tick(clock: Clock<'_>) -> f64 {
    let before = clock();
    loop {
        let now = clock();
        if now > before {
            return now;
        }
    }
}
