//! What the element can ask of the figure.

use super::attributes::described;
use super::{RaceFigure, RaceView};
use compactify::bench::stores::{Heat, Scoreboard, WorkloadPreset};
use compactify::error::Result;
use compactify_kit::{Attributes, Figure, JobCommand};
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum RaceCommand {
    Job(JobCommand<Scoreboard>),
    Start,
    /// The form, with its fields named and written as the attributes are.
    Fields(Attributes),
    Preset(String),
}

impl Figure for RaceFigure {
    const TAG: &str = "pg-store-race";
    type Command = RaceCommand;
    type View = RaceView;

    fn apply(&mut self, command: RaceCommand) -> Result<()> {
        match command {
            RaceCommand::Job(command) => {
                if let Some(board) = self.runner.apply(command) {
                    (self.board, self.finished) = (Some(board), self.runner.view().is_none());
                }
            }
            RaceCommand::Start => self.start(),
            RaceCommand::Fields(fields) => self.set_up(described(self.heat.workload, &fields)?)?,
            RaceCommand::Preset(name) => {
                self.set_up(Heat {
                    workload: name.parse::<WorkloadPreset>()?.workload(),
                    ..self.heat
                })?;
            }
        }
        Ok(())
    }

    fn view(&self) -> RaceView {
        RaceView::of(self)
    }
}
