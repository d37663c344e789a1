//! `<pg-store-race>`: the benchmark of the dead-tuple storage thread, in the reader's browser.

mod chart;
mod faults;
mod measure;
mod view;

pub use view::RaceView;

use super::attributes::{range, share, whole_number};
use super::share::NO_TIMES;
use super::{Attributes, Description, Fact, Figure, JobCommand, Panel, Runner};
use crate::bench::stores::{Heat, RaceJob, Score, Scoreboard, Workload, WorkloadPreset};
use crate::error::Result;
use crate::scene::Scene;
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

pub struct RaceFigure {
    heat: Heat,
    runner: Runner<RaceJob>,
    board: Option<Scoreboard>,
    finished: bool,
}

impl Default for RaceFigure {
    fn default() -> Self {
        let heat = Heat { workload: WorkloadPreset::W1.workload(), full: false };
        Self { heat, runner: Runner::default(), board: None, finished: false }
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

    fn scores(&self) -> &[Score] {
        self.board.as_ref().map_or(&[], |board| &board.scores)
    }

    /// Only there do the mail's figures apply.
    fn is_test_1(&self) -> bool {
        self.heat.workload == WorkloadPreset::W1.workload()
    }
}

/// `base`, with whatever the attributes say instead.
fn described(base: Workload, attributes: &Attributes) -> Result<Heat> {
    let mut workload = base;
    workload.blocks = attributes.read("blocks", whole_number)?.unwrap_or(base.blocks);
    workload.spacing = attributes.read("spacing", whole_number)?.unwrap_or(base.spacing);
    workload.dirty_share = attributes.read("dirty", share)?.unwrap_or(base.dirty_share);
    let dead = attributes.read("dead", range)?;
    if let Some((fewest, most)) = dead.filter(|&dead| dead != (base.fewest_dead, base.most_dead)) {
        (workload.fewest_dead, workload.most_dead, workload.most_dead_when_hot) = (fewest, most, 0);
    }
    Ok(Heat { workload, full: attributes.has("full") })
}

impl Figure for RaceFigure {
    type Command = RaceCommand;
    type View = RaceView;

    fn configure(&mut self, now: &Attributes, _before: &Attributes) -> Result<()> {
        let preset = now.parsed("workload")?.unwrap_or(WorkloadPreset::W1);
        self.set_up(described(preset.workload(), now)?)
    }

    fn describe(&self, _with_data: bool) -> Result<Description> {
        let Heat { workload, full } = self.heat;
        let mut attributes = view::fields(&workload);
        let fields = attributes[..].into();
        let leads_here = |preset: &&WorkloadPreset| {
            described(preset.workload(), &fields).is_ok_and(|heat| heat.workload == workload)
        };
        let exact = WorkloadPreset::ALL.iter().find(|preset| preset.workload() == workload);
        if exact.is_some() {
            attributes.clear();
        }
        let base = exact.or_else(|| WorkloadPreset::ALL.iter().find(leads_here));
        attributes.extend(Fact::flag("full", full));
        attributes.extend(base.map(|preset| Fact::new("workload", preset.name())));
        Ok(Description::new(attributes).noting(self.board.is_some(), NO_TIMES))
    }

    fn apply(&mut self, command: RaceCommand) -> Result<()> {
        match command {
            RaceCommand::Job(command) => {
                if let Some(board) = self.runner.apply(command) {
                    (self.board, self.finished) = (Some(board), self.runner.view().is_none());
                }
            }
            RaceCommand::Start => {
                (self.board, self.finished) = (None, false);
                self.runner.start(self.heat);
            }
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

    fn scene(&self, _pane: usize, width: f32) -> Scene {
        chart::scene(self.scores(), self.is_test_1(), width)
    }

    fn panels(&self) -> Vec<Panel> {
        let RaceView { caption, footnote, .. } = self.view();
        let caption = if self.is_test_1() { format!("{caption} {footnote}") } else { caption };
        vec![Panel::new("The race of the dead-tuple stores", caption, Vec::new())]
    }
}
