//! What the element can ask of the figure.

use super::{MapFigure, MapView, Metric, draw};
use compactify::bench::crossover::*;
use compactify::compact::Algorithm;
use compactify::error::Result;
use compactify::sample::Preset;
use compactify_kit::{Direction, Figure, JobCommand, Spot};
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
    OpenWorkload(Preset),
    Close,
    ListCells(bool),
}

impl Figure for MapFigure {
    const TAG: &str = "pg-compaction-map";
    type Command = MapCommand;
    type View = MapView;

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
                self.opened = draw::rule::sample_at(self, spot)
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
            MapCommand::OpenWorkload(preset) => {
                (self.opened, self.opened_workload) = (None, Some(preset))
            }
            MapCommand::Close => (self.opened, self.opened_workload) = (None, None),
            MapCommand::ListCells(on) => self.lists_cells = on,
        }
        self.set_up(setup);
        Ok(())
    }

    fn view(&self) -> MapView {
        MapView::of(self)
    }
}

impl MapFigure {
    fn point_at(&mut self, spot: Spot) {
        self.cursor = draw::map::grid(spot.width).index_at(spot.point());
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
}
