//! The measured map or replay as the rows of the attribute `times`.

use super::cell::Outcome;
use super::{MapFigure, Metric};
use compactify::bench::crossover::{CELLS, Experiment, ROUNDS};
use compactify::compact::Algorithm;
use compactify::error::Result;
use compactify_kit::Fact;
use compactify_kit::measured::{Place, misfit, read_rows};

const MOST_REPLAY_ROUNDS: usize = 200;

/// A cell's row has both times, and a third number if they tie. A round's has each algorithm's.
pub fn read(text: &str, experiment: Experiment) -> Result<Vec<Vec<f64>>> {
    let rows = read_rows(text)?;
    let all = |lengths: &[usize]| {
        rows.iter().all(|row| lengths.contains(&row.len()) && row.iter().all(|&time| time > 0.0))
    };
    let fits = match experiment {
        Experiment::Map => rows.len() == CELLS && all(&[2, 3]),
        Experiment::Replay => rows.len() <= MOST_REPLAY_ROUNDS && all(&[Algorithm::ALL.len()]),
        Experiment::Rule => false,
    };
    if fits { Ok(rows) } else { misfit() }
}

impl MapFigure {
    pub(super) fn take_recorded(&mut self, rows: Vec<Vec<f64>>, place: Place) {
        self.place = place;
        if self.setup.experiment == Experiment::Replay {
            self.rounds = rows;
            return;
        }
        for (cell, row) in self.cells.iter_mut().zip(rows) {
            let winner = (row.len() == 2).then(|| usize::from(row[1] < row[0]));
            cell.forget_times();
            cell.recorded = Some(Outcome { costs: [row[0], row[1]], winner });
        }
    }

    /// Nothing while the times are incomplete, or from two machines.
    pub(super) fn describe_times(&self) -> Vec<Fact> {
        let row = |Outcome { costs, winner }| {
            costs.into_iter().chain(winner.is_none().then_some(1.0)).collect()
        };
        let cells = || self.cells.iter().filter_map(|cell| cell.outcome(Metric::Time)).map(row);
        let (rows, place): (Vec<_>, _) = match self.setup.experiment {
            Experiment::Map if self.cells[CELLS - 1].rounds() == ROUNDS => {
                (cells().collect(), &Place::Here)
            }
            Experiment::Map if self.cells[0].rounds() == 0 => (cells().collect(), &self.place),
            Experiment::Replay if self.runner.view().is_none() => {
                (self.rounds.clone(), &self.place)
            }
            _ => return Vec::new(),
        };
        if rows.is_empty() { Vec::new() } else { place.describe(&rows) }
    }
}
