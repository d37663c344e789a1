//! `<pg-catalog-scan>`: who holds `datfrozenxid` back, and what the scan that finds out costs.

mod attributes;
mod calls;
mod caption;
mod command;
mod draw;
mod own;
mod search;
mod times;
mod view;

pub use command::CatalogCommand;
pub use view::CatalogView;

use calls::Calls;
use compactify::error::Result;
use compactify::input::MAX_PG_CLASS_BYTES;
use compactify::page::Tid;
use compactify::vacuum::catalog::{Horizon, PgClass, ScanJob, ScanTimes, Server, example};
use compactify_kit::measured::Place;
use compactify_kit::{Attributes, Figure, Files, Play, Player, Runner, Transport, Upload, Work};
use own::{Listing, Own};
use search::Search;
use serde::{Deserialize, Serialize};
use std::ops::Range;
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

pub struct CatalogFigure {
    class: PgClass,
    server: Server,
    /// The server's counters, as far as the reader's file tells them.
    guess: Option<Horizon>,
    /// In place of a file.
    listing: Option<Listing>,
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
    place: Place,
    /// The reader's catalog as it was opened, for Reset.
    opened: Option<PgClass>,
    /// The counters that the reader has typed, which also hold for what they open next.
    typed: Attributes,
    /// Whether the search has been played, and does not merely stand at its answer.
    is_watched: bool,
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
            listing: None,
            fingerprint: 0,
            frozen: Vec::new(),
            declared: Attributes::default(),
            question: CatalogQuestion::Horizon,
            player: Player::default(),
            runner: Runner::default(),
            times: None,
            place: Place::Here,
            opened: None,
            typed: Attributes::default(),
            is_watched: false,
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

impl Play for CatalogFigure {
    fn player(&self) -> Option<&Player> {
        Some(&self.player).filter(|_| self.question != CatalogQuestion::Time)
    }

    fn drive(&mut self, transport: Transport) -> Result<()> {
        self.player.apply(transport);
        self.is_watched |= !self.player.is_finished();
        Ok(())
    }

    /// The search from its start, and then one freezing. More would never let a deck go on.
    fn go_on(&mut self) -> Result<bool> {
        match self.question {
            CatalogQuestion::Horizon if !self.is_watched => {
                self.drive(Transport::Seek(0.0))?;
                self.player.apply(Transport::Advance);
            }
            CatalogQuestion::Horizon
                if self.frozen.is_empty() && !self.search.oldest.is_empty() =>
            {
                self.apply(CatalogCommand::Freeze(0))?;
            }
            CatalogQuestion::Time if self.times.is_none() && self.runner.view().is_none() => {
                self.apply(CatalogCommand::Start)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}

impl Work for CatalogFigure {}

impl Files for CatalogFigure {
    /// One byte past the limit is enough to refuse a file.
    fn bytes_to_read(&self, _head: &[u8], upload: &Upload) -> Result<Range<u64>> {
        Ok(0..upload.size.min(MAX_PG_CLASS_BYTES as u64 + 1))
    }

    fn open(&mut self, input: &[u8], upload: Upload) -> Result<()> {
        let attributes = if upload.declared { &self.declared } else { &self.typed }.clone();
        self.start_with(Some(Own::read(input, &attributes)?), &attributes)
    }
}
