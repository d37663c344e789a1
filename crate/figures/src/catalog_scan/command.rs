//! What the element can ask of the figure.

use super::{COUNTERS, CatalogFigure, CatalogQuestion, CatalogView, times};
use compactify::error::Result;
use compactify::vacuum::catalog::{ScanTimes, example};
use compactify_kit::measured::Place;
use compactify_kit::{Attributes, Figure, JobCommand, Transport};
use serde::Deserialize;
use tsify::Tsify;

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
    /// Thaws what the user has frozen.
    Reset,
}

impl Figure for CatalogFigure {
    const TAG: &str = "pg-catalog-scan";
    type Command = CatalogCommand;
    type View = CatalogView;

    fn apply(&mut self, command: CatalogCommand) -> Result<()> {
        match command {
            CatalogCommand::Player(transport) => self.player.apply(transport),
            CatalogCommand::Job(command) => {
                let report = self.runner.apply(command).filter(|times| times.rounds > 0);
                self.times = report.or(self.times);
            }
            CatalogCommand::Start => {
                (self.times, self.place) = (None, Place::Here);
                self.runner.start(times::ROWS);
            }
            CatalogCommand::Question(question) => self.ask(question),
            CatalogCommand::Fields(fields) => {
                let before = self.server.next;
                self.set_counters(&fields)?;
                // The form sends both counters, also the one that the user has left as it was.
                let changes =
                    [before.xid != self.server.next.xid, before.multi != self.server.next.multi];
                for (name, _) in
                    COUNTERS.into_iter().zip(changes).filter(|&(_, has_changed)| has_changed)
                {
                    self.typed = self.typed.without(&[name]);
                    self.typed
                        .0
                        .extend(fields.text(name).map(|text| (name.to_owned(), text.to_owned())));
                }
            }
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
                match &self.opened {
                    Some(class) => (self.class, self.server.current) = (class.clone(), None),
                    None => {
                        ((self.class, self.server), self.typed) = (example(), Attributes::default())
                    }
                }
                self.frozen.clear();
                self.rescan();
            }
        }
        Ok(())
    }

    fn view(&self) -> CatalogView {
        CatalogView::of(self)
    }
}
