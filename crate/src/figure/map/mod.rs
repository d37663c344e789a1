//! `<pg-compaction-map>`: where one algorithm overtakes another, measured on the reader's machine.

mod cell;
mod contour;
mod draw_map;
mod draw_replay;
mod draw_rule;
mod report;
mod settings;
mod view;

pub use cell::Metric;
pub use view::MapView;

use super::{Attributes, Description, Direction, Export, Figure, JobCommand, Panel, Runner, Spot};
use crate::bench::crossover::*;
use crate::compact::Algorithm;
use crate::error::Result;
use crate::scene::Scene;
use cell::Cell;
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum MapCommand {
    Job(JobCommand<Finding>),
    Measure,
    Experiment(Experiment),
    Rival(usize, Algorithm),
    Metric(Metric),
    Disorder(u8),
    Mixed(bool),
    Hover(Spot),
    Press(Spot),
    Move(Direction),
    /// Opens the cell under the cursor.
    Open,
    OpenWorst(usize),
    Close,
    ListCells(bool),
}

pub struct MapFigure {
    setup: Setup,
    metric: Metric,
    runner: Runner<Study>,

    cells: Vec<Cell>,
    samples: Vec<Sample>,
    verdict: Option<Verdict>,
    /// Of the replay: for each round, each algorithm's time.
    rounds: Vec<Vec<f64>>,

    cursor: Option<usize>,
    /// The kind of page that is open in the animation.
    opened: Option<Population>,
    lists_cells: bool,
}

impl Default for MapFigure {
    fn default() -> Self {
        Self {
            setup: settings::DEFAULT_SETUP,
            metric: settings::DEFAULT_METRIC,
            runner: Runner::default(),
            cells: Cell::grid(&settings::DEFAULT_SETUP),
            samples: Vec::new(),
            verdict: None,
            rounds: Vec::new(),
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
            self.opened = None;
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
            Experiment::Replay => self.rounds.clear(),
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

    fn point_at(&mut self, spot: Spot) {
        self.cursor = draw_map::grid(spot.width).index_at(spot.point());
    }

    fn move_cursor(&mut self, direction: Direction) {
        let (columns, here) = (TUPLES.len(), self.cursor.unwrap_or(0));
        let (row, column) = (here / columns, here % columns);
        self.cursor = Some(match direction {
            _ if self.cursor.is_none() => 0,
            Direction::Left => row * columns + column.saturating_sub(1),
            Direction::Right => row * columns + (column + 1).min(columns - 1),
            Direction::Up => row.saturating_sub(1) * columns + column,
            Direction::Down => (row + 1).min(DEAD_PERCENT.len() - 1) * columns + column,
            Direction::First => 0,
            Direction::Last => CELLS - 1,
        });
    }

    fn open_cell(&mut self) {
        self.opened = self.cursor.map(|cell| self.cells[cell].population).or(self.opened);
    }

    fn labels(&self) -> [&'static str; 2] {
        self.setup.rivals.map(|rival| rival.about().label)
    }
}

impl Figure for MapFigure {
    type Command = MapCommand;
    type View = MapView;

    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()> {
        self.follow(now, before)
    }

    fn describe(&self, _with_data: bool) -> Result<Description> {
        Ok(self.description())
    }

    fn apply(&mut self, command: MapCommand) -> Result<()> {
        let mut setup = self.setup;
        match command {
            MapCommand::Job(command) => {
                if let Some(finding) = self.runner.apply(command) {
                    self.take_in(finding);
                }
            }
            MapCommand::Measure => self.measure(),
            MapCommand::Experiment(experiment) => setup.experiment = experiment,
            MapCommand::Rival(side, algorithm) => setup.rivals[side.min(1)] = algorithm,
            MapCommand::Metric(metric) => self.metric = metric,
            MapCommand::Disorder(percent) => setup.disorder = percent.min(100),
            MapCommand::Mixed(mixed) => setup.mixed = mixed,
            MapCommand::Hover(spot) => self.point_at(spot),
            MapCommand::Press(spot) if setup.experiment == Experiment::Rule => {
                self.opened = draw_rule::sample_at(self, spot)
                    .map(|sample| sample.population)
                    .or(self.opened);
            }
            MapCommand::Press(spot) => {
                self.point_at(spot);
                self.open_cell();
            }
            MapCommand::Move(direction) => self.move_cursor(direction),
            MapCommand::Open => self.open_cell(),
            MapCommand::OpenWorst(side) => {
                self.opened =
                    self.verdict.as_ref().map(|verdict| verdict.worst[side.min(1)].population);
            }
            MapCommand::Close => self.opened = None,
            MapCommand::ListCells(on) => self.lists_cells = on,
        }
        self.set_up(setup);
        Ok(())
    }

    fn view(&self) -> MapView {
        MapView::of(self)
    }

    fn scene(&self, _pane: usize, width: f32) -> Scene {
        match self.setup.experiment {
            Experiment::Map => draw_map::scene(self, width),
            Experiment::Rule => draw_rule::scene(self, width),
            Experiment::Replay => draw_replay::scene(&self.rounds, width),
        }
    }

    fn panels(&self) -> Vec<Panel> {
        let ([first, second], Setup { disorder, mixed, .. }) = (self.labels(), self.setup);
        let sizes = if mixed { "mixed" } else { "equal" };
        let (title, caption) = match self.setup.experiment {
            Experiment::Map => (
                format!(
                    "{first} against {second}: {}, at {disorder}% disorder and {sizes} sizes",
                    self.metric.label()
                ),
                report::map_score(self),
            ),
            Experiment::Rule => (format!("{first} against {second}"), report::rule_caption(self)),
            Experiment::Replay => ("A replay of HOT updates".to_owned(), report::replay_caption()),
        };
        vec![Panel::new(title, caption, Vec::new())]
    }

    fn export(&self, _name: &str) -> Result<Export> {
        Ok(Export::Text(report::map_csv(self)))
    }
}
