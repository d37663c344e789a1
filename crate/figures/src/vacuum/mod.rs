//! `<pg-vacuum>`: a table, its indexes and the store on one timeline, and how much memory it takes.

mod attributes;
mod caption;
mod command;
mod draw;
mod lane;
mod likeness;
mod log;
mod memory;
mod view;

pub use command::{VacuumCommand, VacuumReport};
pub use view::VacuumView;

use attributes::Fields;
use compactify::error::Result;
use compactify::job::Clock;
use compactify::page::Version;
use compactify::vacuum::table::{Curve, Lanes, RunJob, Settings, SizingJob};
use compactify_kit::{JobCommand, Nested, Play, Player, Runner, Transport, Work};
use lane::{Lane, Part};
use log::Log;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    /// What happens?
    Run,
    /// How much memory does one index pass take?
    Memory,
}

pub struct VacuumFigure {
    fields: Fields,
    setup: Lanes,
    question: Question,
    runs: Runner<RunJob>,
    sizings: Runner<SizingJob>,

    lanes: Vec<Lane>,
    curves: Vec<Curve>,
    player: Player,
    /// Whether the run under way was asked for by hand, and so should play when it is ready.
    plays_when_ready: bool,
    opened: Option<Nested>,
    log: Option<Log>,
}

impl Default for VacuumFigure {
    fn default() -> Self {
        let fields = Fields::default();
        let setup = fields.setup().expect("the defaults are valid");
        Self {
            fields,
            lanes: Lane::all(&setup),
            setup,
            question: Question::Run,
            runs: Runner::default(),
            sizings: Runner::default(),
            curves: Vec::new(),
            player: Player::default(),
            plays_when_ready: false,
            opened: None,
            log: None,
        }
    }
}

impl VacuumFigure {
    fn set_up(&mut self, fields: Fields, question: Question) -> Result<()> {
        let setup = fields.setup()?;
        for &server in &setup.servers {
            // The question about memory is put to all versions, so one that accepts it will do.
            let version = if question == Question::Run { server.version } else { Version::LATEST };
            Settings { version, ..server }.check()?;
        }
        self.ask(question);
        self.fields = fields;
        if setup != self.setup {
            self.setup = setup;
            self.cancel();
            self.forget_run();
            (self.curves, self.opened) = (Vec::new(), None);
        }
        Ok(())
    }

    fn ask(&mut self, question: Question) {
        if std::mem::replace(&mut self.question, question) != question {
            self.cancel();
            self.player.apply(Transport::Seek(0.0));
            self.opened = None;
        }
    }

    fn start(&mut self, by_hand: bool) -> Result<()> {
        self.plays_when_ready = by_hand;
        match self.question {
            Question::Run => {
                self.setup.table.ensure_buildable()?;
                self.setup.servers.iter().try_for_each(|server| server.check())?;
                self.forget_run();
                self.runs.start(self.setup.clone());
            }
            Question::Memory => {
                self.curves.clear();
                self.sizings.start(self.setup.clone());
            }
        }
        Ok(())
    }

    fn take_in(&mut self, command: JobCommand<VacuumReport>) {
        match command {
            JobCommand::Report(VacuumReport::Run(recording), progress) => {
                if let Some(recording) = self.runs.apply(JobCommand::Report(recording, progress)) {
                    let lane = recording.lane;
                    self.lanes[lane].record(recording);
                    if self.runs.view().is_none() {
                        Lane::schedule(&mut self.lanes);
                        self.player.load(self.lanes.iter().map(|lane| &lane.timeline));
                        if self.plays_when_ready {
                            self.player.play();
                        }
                    }
                }
            }
            JobCommand::Report(VacuumReport::Sizing(curves), progress) => {
                self.curves =
                    self.sizings.apply(JobCommand::Report(curves, progress)).unwrap_or_default();
            }
            JobCommand::Cancel => self.cancel(),
        }
    }

    fn is_answered(&self) -> bool {
        match self.question {
            Question::Run => self.player.view().steps > 0,
            Question::Memory => self.curves.last().is_some_and(|curve| curve.answer.is_some()),
        }
    }

    fn cancel(&mut self) {
        self.runs.cancel();
        self.sizings.cancel();
    }

    fn forget_run(&mut self) {
        self.lanes = Lane::all(&self.setup);
        self.player.load([]);
    }

    fn open_part(&mut self, pane: usize, part: Part) -> Result<()> {
        self.opened = Some(self.lane(pane).open(part, &self.player)?);
        Ok(())
    }

    fn lane(&self, pane: usize) -> &Lane {
        self.lanes.get(pane).unwrap_or(&self.lanes[0])
    }
}

impl Play for VacuumFigure {
    fn player(&self) -> Option<&Player> {
        Some(&self.player).filter(|_| self.question == Question::Run)
    }

    fn drive(&mut self, transport: Transport) -> Result<()> {
        self.player.apply(transport);
        Ok(())
    }

    fn go_on(&mut self) -> Result<bool> {
        let is_due = self.question == Question::Memory && !self.is_busy() && !self.is_answered();
        if is_due { self.start(true).map(|()| true) } else { Ok(false) }
    }
}

impl Work for VacuumFigure {
    fn prepare(&mut self) -> Result<()> {
        let is_due = self.question == Question::Run && !self.is_busy() && !self.is_answered();
        if is_due { self.start(false) } else { Ok(()) }
    }

    fn is_busy(&self) -> bool {
        self.runs.view().is_some() || self.sizings.view().is_some()
    }

    fn work(&mut self, clock: Clock<'_>) -> Result<()> {
        for (recording, progress) in self.runs.run_here(clock)? {
            self.take_in(JobCommand::Report(VacuumReport::Run(recording), progress));
        }
        for (curves, progress) in self.sizings.run_here(clock)? {
            self.take_in(JobCommand::Report(VacuumReport::Sizing(curves), progress));
        }
        Ok(())
    }
}
