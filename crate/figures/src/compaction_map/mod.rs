//! `<pg-compaction-map>`: where one algorithm overtakes another, measured on the reader's machine.

mod attributes;
mod caption;
mod cell;
mod command;
mod draw;
mod recorded;
mod tables;
mod view;
mod workloads;

pub use cell::Metric;
pub use command::MapCommand;
pub use view::MapView;

use cell::Cell;
use compactify::bench::crossover::*;
use compactify::error::Result;
use compactify::sample::Preset;
use compactify_kit::measured::Place;
use compactify_kit::{Play, Runner, Work};

pub struct MapFigure {
    setup: Setup,
    metric: Metric,
    runner: Runner<Study>,

    cells: Vec<Cell>,
    samples: Vec<Sample>,
    verdict: Option<Verdict>,
    /// Of the replay: for each round, each algorithm's time.
    rounds: Vec<Vec<f64>>,

    /// Where the times that were not measured by this figure are from.
    place: Place,

    cursor: Option<usize>,
    /// The kind of page that is open in the animation.
    opened: Option<Population>,
    opened_workload: Option<Preset>,
    lists_cells: bool,
}

impl Default for MapFigure {
    fn default() -> Self {
        Self {
            setup: attributes::DEFAULT_SETUP,
            metric: attributes::DEFAULT_METRIC,
            runner: Runner::default(),
            cells: Cell::grid(&attributes::DEFAULT_SETUP),
            samples: Vec::new(),
            verdict: None,
            rounds: Vec::new(),
            place: Place::Here,
            opened_workload: None,
            cursor: None,
            opened: None,
            lists_cells: false,
        }
    }
}

impl MapFigure {
    /// Drops the results that `setup` outdates. A measurement under way starts again.
    fn set_up(&mut self, setup: Setup) {
        let old = std::mem::replace(&mut self.setup, setup);
        if (old.rivals, old.disorder, old.mixed) != (setup.rivals, setup.disorder, setup.mixed) {
            self.cells = Cell::grid(&setup);
        }
        if old.rivals != setup.rivals {
            (self.samples, self.verdict) = (Vec::new(), None);
        }
        if old.experiment != setup.experiment {
            self.runner.cancel();
            (self.opened, self.opened_workload) = (None, None);
        } else if old != setup && self.runner.view().is_some() {
            self.measure();
        }
    }

    fn measure(&mut self) {
        match self.setup.experiment {
            Experiment::Map => {
                self.metric = Metric::Time;
                self.cells.iter_mut().for_each(Cell::forget_times);
            }
            Experiment::Rule => (self.samples, self.verdict) = (Vec::new(), None),
            Experiment::Replay => (self.rounds, self.place) = (Vec::new(), Place::Here),
        }
        self.runner.start(self.setup);
    }

    fn take_in(&mut self, finding: Finding) {
        match finding {
            Finding::Cell(cell, times) => self.cells[cell].add_round(times),
            Finding::Sample(sample) => self.samples.push(sample),
            Finding::Verdict(verdict) => self.verdict = Some(*verdict),
            Finding::Round(times) => self.rounds.push(times),
            Finding::Nothing => {}
        }
    }

    fn labels(&self) -> [&'static str; 2] {
        self.setup.rivals.map(|rival| rival.about().label)
    }
}

impl Play for MapFigure {
    fn go_on(&mut self) -> Result<bool> {
        let has_times = match self.setup.experiment {
            Experiment::Map => self.cells[0].outcome(Metric::Time).is_some(),
            Experiment::Rule => !self.samples.is_empty(),
            Experiment::Replay => !self.rounds.is_empty(),
        };
        let is_due = !has_times && self.runner.view().is_none();
        if is_due {
            self.measure();
        }
        Ok(is_due)
    }
}

impl Work for MapFigure {}
