//! `<pg-store-race>`: the benchmark of the dead-tuple storage thread, in the reader's browser.

mod attributes;
mod caption;
mod command;
mod draw;
mod faults;
mod measure;
mod recorded;
mod view;

pub use command::RaceCommand;
pub use view::RaceView;

use compactify::bench::stores::{Heat, RaceJob, Score, Scoreboard, WorkloadPreset};
use compactify::error::Result;
use compactify_kit::measured::Place;
use compactify_kit::{Files, Play, Runner, Work};

pub struct RaceFigure {
    heat: Heat,
    runner: Runner<RaceJob>,
    board: Option<Scoreboard>,
    finished: bool,
    /// Where the scores are from.
    place: Place,
}

impl Default for RaceFigure {
    fn default() -> Self {
        let heat = Heat { workload: WorkloadPreset::W1.workload(), full: false };
        Self { heat, runner: Runner::default(), board: None, finished: false, place: Place::Here }
    }
}

impl RaceFigure {
    fn set_up(&mut self, heat: Heat) -> Result<()> {
        heat.check()?;
        if heat != self.heat {
            self.runner.cancel();
            (self.heat, self.board, self.finished) = (heat, None, false);
        }
        Ok(())
    }

    fn start(&mut self) {
        (self.board, self.finished, self.place) = (None, false, Place::Here);
        self.runner.start(self.heat);
    }

    fn scores(&self) -> &[Score] {
        self.board.as_ref().map_or(&[], |board| &board.scores)
    }

    /// Only there do the mail's figures apply.
    fn is_test_1(&self) -> bool {
        self.heat.workload == WorkloadPreset::W1.workload()
    }
}

impl Play for RaceFigure {
    fn go_on(&mut self) -> Result<bool> {
        let is_due = self.board.is_none() && self.runner.view().is_none();
        if is_due {
            self.start();
        }
        Ok(is_due)
    }
}

impl Work for RaceFigure {}

impl Files for RaceFigure {}
