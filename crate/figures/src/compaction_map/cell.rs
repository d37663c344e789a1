//! One cell of the map: what two rivals cost on one kind of page, and who wins.

use compactify::bench::crossover::{CELLS, Population, Setup, cell_population, quantile};
use compactify::compact::{Algorithm, Trace};
use compactify::vacuum::first_pass;
use compactify::words::{number, times};
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use tsify::Tsify;

/// The seed of the page that a cell's counts come from, and that a click on it opens.
pub const EXAMPLE_SEED: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    Time,
    Moved,
    Copied,
    Calls,
    Comparisons,
}

impl Metric {
    pub const ALL: &[Self] =
        &[Self::Time, Self::Moved, Self::Copied, Self::Calls, Self::Comparisons];

    pub fn name(self) -> &'static str {
        ["time", "moved", "copied", "calls", "comparisons"][self as usize]
    }

    pub fn label(self) -> &'static str {
        ["time", "bytes moved", "bytes copied", "copy calls", "comparisons"][self as usize]
    }

    /// What the winner does.
    pub fn virtue(self) -> &'static str {
        ["is faster", "moves less", "copies less", "calls less", "compares less"][self as usize]
    }
}

pub struct Cell {
    pub population: Population,
    rivals: [Algorithm; 2],
    /// Each rival's time in each round so far.
    times: [Vec<f64>; 2],
    /// Stands until there is a round of our own.
    pub recorded: Option<Outcome>,
    traces: OnceCell<[Trace; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Outcome {
    pub costs: [f64; 2],
    /// `None` for a tie.
    pub winner: Option<usize>,
}

impl Cell {
    pub fn grid(setup: &Setup) -> Vec<Self> {
        let cell = |cell| Self {
            population: cell_population(setup, cell),
            rivals: setup.rivals,
            times: Default::default(),
            recorded: None,
            traces: OnceCell::new(),
        };
        (0..CELLS).map(cell).collect()
    }

    pub fn add_round(&mut self, times: Vec<f64>) {
        self.times.iter_mut().zip(times).for_each(|(rounds, time)| rounds.push(time));
    }

    pub fn forget_times(&mut self) {
        self.times = Default::default();
    }

    pub fn rounds(&self) -> usize {
        self.times[0].len()
    }

    /// `None` until there is something to tell.
    pub fn outcome(&self, metric: Metric) -> Option<Outcome> {
        let count: fn(&Trace) -> usize = match metric {
            Metric::Time => {
                return (self.rounds() > 0).then(|| timed_outcome(&self.times)).or(self.recorded);
            }
            Metric::Moved => |trace| trace.bytes_moved,
            Metric::Copied => |trace| trace.bytes_copied,
            Metric::Calls => |trace| trace.copies.len(),
            Metric::Comparisons => |trace| trace.comparisons,
        };
        let [first, second] = self.traces().each_ref().map(count);
        let winner = (first != second).then_some(usize::from(second < first));
        Some(Outcome { costs: [first as f64, second as f64], winner })
    }

    fn traces(&self) -> &[Trace; 2] {
        self.traces.get_or_init(|| {
            let page = self.population.page(EXAMPLE_SEED).expect("the map's pages fit");
            self.rivals.map(|rival| first_pass(&page, rival, None).expect("and are sound").trace())
        })
    }
}

/// A rival wins only if it does so, by a margin, in all but the most extreme rounds.
fn timed_outcome(times: &[Vec<f64>; 2]) -> Outcome {
    let ratios: Vec<f64> =
        times[0].iter().zip(&times[1]).map(|(first, second)| second / first).collect();
    // Fewer than three rounds say little about their own spread.
    let margin = if ratios.len() < 3 { 1.15 } else { 1.03 };
    let winner = if quantile(&ratios, 0.24) > margin {
        Some(0)
    } else {
        (quantile(&ratios, 0.76) < 1.0 / margin).then_some(1)
    };
    let costs = times.each_ref().map(|rounds| quantile(rounds, 0.5));
    // On a busy machine the rounds' votes and the medians can disagree.
    Outcome { costs, winner: winner.filter(|&winner| costs[winner] < costs[1 - winner]) }
}

impl Outcome {
    /// The logarithm of the ratio: above zero where the first rival is cheaper.
    pub fn lead(&self) -> f64 {
        // A count can be zero.
        (self.costs[1].max(0.5) / self.costs[0].max(0.5)).ln()
    }

    /// The loser's cost as a multiple of the winner's, or in full if the winner has none.
    pub fn label(&self) -> String {
        match self.winner.map(|winner| (self.costs[winner], self.costs[1 - winner])) {
            None => "tie".to_owned(),
            Some((0.0, loser)) => format!("+{}", number(loser as usize)),
            Some((winner, loser)) => times(loser / winner),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn winner(second: &[f64]) -> Option<usize> {
        timed_outcome(&[vec![100.0; second.len()], second.to_vec()]).winner
    }

    #[test]
    fn a_difference_within_the_noise_is_a_tie() {
        assert_eq!(winner(&[110.0, 108.0, 109.0, 60.0, 111.0]), Some(0));
        assert_eq!(winner(&[90.0, 91.0, 92.0, 93.0, 300.0]), Some(1));
        assert_eq!(winner(&[130.0, 95.0, 120.0, 90.0, 115.0]), None);
        assert_eq!(winner(&[101.0, 102.0, 101.0, 102.0, 101.0]), None);
        assert_eq!(winner(&[110.0]), None);
    }
}
