//! `<pg-catalog-scan>`: who holds `datfrozenxid` back, and what the scan that finds out costs.

mod calls;
mod draw_calls;
mod draw_circle;
mod draw_search;
mod search;
mod settings;
mod story;
mod times;
mod view;

pub use view::CatalogView;

use super::{
    Attributes, Description, Figure, JobCommand, Panel, Player, Runner, Transport, Upload,
};
use crate::error::Result;
use crate::input::read_pg_class;
use crate::page::Tid;
use crate::scene::Scene;
use crate::vacuum::catalog::{Horizon, Path, PgClass, ScanJob, ScanTimes, Server, example};
use calls::Calls;
use search::Search;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum CatalogQuestion {
    Horizon,
    Calls,
    Time,
}

const QUESTIONS: [(CatalogQuestion, &str, &str); 3] = [
    (CatalogQuestion::Horizon, "horizon", "Who is oldest?"),
    (CatalogQuestion::Calls, "calls", "Which calls?"),
    (CatalogQuestion::Time, "time", "How long?"),
];
const COUNTERS: [&str; 2] = ["next-xid", "next-multixact"];

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum CatalogCommand {
    Player(Transport),
    Job(JobCommand<ScanTimes>),
    Start,
    Question(CatalogQuestion),
    /// The form, with its fields named and written as the attributes are.
    Fields(Attributes),
    /// The relation at this place in the list of the oldest.
    Freeze(usize),
    FreezeHolders,
    /// Back to the built-in example.
    Reset,
}

pub struct CatalogFigure {
    class: PgClass,
    server: Server,
    /// The server's counters, as far as the reader's file tells them.
    guess: Option<Horizon>,
    /// Of that file, as it was opened.
    fingerprint: u32,
    /// The relations that the user has frozen, each with the counters of that moment.
    frozen: Vec<(Tid, Horizon)>,
    /// The attributes, to apply to the file that `src` brings.
    declared: Attributes,
    question: CatalogQuestion,

    search: Search,
    calls: Calls,
    player: Player,
    runner: Runner<ScanJob>,
    times: Option<ScanTimes>,
}

impl Default for CatalogFigure {
    fn default() -> Self {
        let (class, server) = example();
        let mut figure = Self {
            search: Search::new(&class, server),
            calls: Calls::new(&class, server.next),
            class,
            server,
            guess: None,
            fingerprint: 0,
            frozen: Vec::new(),
            declared: Attributes::default(),
            question: CatalogQuestion::Horizon,
            player: Player::default(),
            runner: Runner::default(),
            times: None,
        };
        figure.rewind();
        figure
    }
}

impl CatalogFigure {
    fn rescan(&mut self) {
        self.search = Search::new(&self.class, self.server);
        self.calls = Calls::new(&self.class, self.server.next);
        self.rewind();
    }

    /// The search opens on its answer, which makes the better still.
    fn rewind(&mut self) {
        if self.question == CatalogQuestion::Horizon {
            self.player.load([&self.search.timeline]);
            self.player.apply(Transport::Seek(1.0));
        } else {
            self.player.load([&self.calls.timeline]);
        }
    }

    fn ask(&mut self, question: CatalogQuestion) {
        if std::mem::replace(&mut self.question, question) != question {
            self.runner.cancel();
            self.rewind();
        }
    }

    /// Freezes these relations, and plays only the step in which the horizon moves.
    fn freeze(&mut self, tids: &[Tid]) -> Result<()> {
        for &tid in tids {
            self.class.freeze(tid, self.server.next)?;
            self.frozen.push((tid, self.server.next));
        }
        self.server.current = self.search.updated;
        self.rescan();
        self.player.apply(Transport::Back);
        self.player.play();
        Ok(())
    }
}

impl Figure for CatalogFigure {
    type Command = CatalogCommand;
    type View = CatalogView;

    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()> {
        self.follow(now, before)
    }

    fn describe(&self, with_data: bool) -> Result<Description> {
        self.description(with_data)
    }

    fn apply(&mut self, command: CatalogCommand) -> Result<()> {
        match command {
            CatalogCommand::Player(transport) => self.player.apply(transport),
            CatalogCommand::Job(command) => {
                let report = self.runner.apply(command).filter(|times| times.rounds > 0);
                self.times = report.or(self.times);
            }
            CatalogCommand::Start => {
                self.times = None;
                self.runner.start(times::ROWS);
            }
            CatalogCommand::Question(question) => self.ask(question),
            CatalogCommand::Fields(fields) => self.set_counters(&fields)?,
            CatalogCommand::Freeze(place) => {
                if let Some(reading) = self.search.oldest.get(place) {
                    self.freeze(&[reading.tid])?;
                }
            }
            CatalogCommand::FreezeHolders => {
                let holders = self.class.holders(self.search.scanned);
                self.freeze(&holders.map(|row| row.tid).collect::<Vec<_>>())?;
            }
            CatalogCommand::Reset => {
                ((self.class, self.server), self.guess) = (example(), None);
                self.frozen.clear();
                self.rescan();
            }
        }
        Ok(())
    }

    fn view(&self) -> CatalogView {
        CatalogView::of(self)
    }

    fn scene(&self, pane: usize, width: f32) -> Scene {
        match self.question {
            CatalogQuestion::Horizon => {
                draw_search::scene(&self.class, &self.search, &self.player, width)
            }
            CatalogQuestion::Calls => {
                draw_calls::scene(&self.calls, Path::ALL[pane.min(1)], &self.player, width)
            }
            CatalogQuestion::Time => times::scene(self.times, width),
        }
    }

    fn panels(&self) -> Vec<Panel> {
        let panel = |pane: view::CatalogPane| Panel::new(pane.title, pane.caption, pane.counters);
        self.view().panes.into_iter().map(panel).collect()
    }

    fn player(&self) -> Option<&Player> {
        Some(&self.player).filter(|_| self.question != CatalogQuestion::Time)
    }

    fn drive(&mut self, transport: Transport) -> Result<()> {
        self.apply(CatalogCommand::Player(transport))
    }

    fn private_data(&self) -> Option<u32> {
        self.guess.map(|_| self.fingerprint)
    }

    fn picture_note(&self) -> &'static str {
        if self.guess.is_some() { "It shows the names of some of your tables." } else { "" }
    }

    fn open(&mut self, input: &[u8], upload: Upload) -> Result<()> {
        let class = read_pg_class(input, None)?;
        let attributes =
            if upload.declared { self.declared.clone() } else { Attributes::default() };
        self.start_with(Some(class), &attributes)
    }
}
