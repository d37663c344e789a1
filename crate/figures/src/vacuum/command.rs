//! What the element can ask of the figure.

use super::attributes::Fields;
use super::lane::Part;
use super::{Question, VacuumFigure, VacuumView, draw};
use compactify::error::Result;
use compactify::vacuum::table::{Curve, Recording};
use compactify_kit::{Attributes, Figure, JobCommand, Spot, Transport};
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(untagged)]
pub enum VacuumReport {
    Run(Recording),
    Sizing(Vec<Curve>),
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum VacuumCommand {
    Player(Transport),
    Job(JobCommand<VacuumReport>),
    Start,
    Question(Question),
    /// The form, with its fields named and written as the attributes are.
    Fields(Attributes),
    Press(Spot),
    /// The keyboard's way to the page that the scan has reached, and to the store.
    OpenPage(usize),
    OpenStore(usize),
    Close,
    /// The entry at this place in the menu of the log.
    Entry(usize),
    CloseLog,
}

impl Figure for VacuumFigure {
    const TAG: &str = "pg-vacuum";
    type Command = VacuumCommand;
    type View = VacuumView;

    fn apply(&mut self, command: VacuumCommand) -> Result<()> {
        match command {
            VacuumCommand::Player(transport) => self.player.apply(transport),
            VacuumCommand::Job(command) => self.take_in(command),
            VacuumCommand::Start => self.start(true)?,
            VacuumCommand::Question(question) => self.ask(question),
            VacuumCommand::Fields(fields) => {
                self.set_up(Fields::from_attributes(&fields), self.question)?
            }
            VacuumCommand::Press(spot) => {
                let layout = draw::run::LaneLayout::new(self.lane(spot.pane), spot.width);
                layout.hit(spot.point()).map(|part| self.open_part(spot.pane, part)).transpose()?;
            }
            VacuumCommand::OpenPage(pane) => {
                let block = self.lane(pane).progress(&self.player).scanned.saturating_sub(1);
                self.open_part(pane, Part::Page(block))?;
            }
            VacuumCommand::OpenStore(pane) => self.open_part(pane, Part::Store)?,
            VacuumCommand::Close => self.opened = None,
            VacuumCommand::Entry(place) => self.show_entry(place),
            VacuumCommand::CloseLog => self.log = None,
        }
        Ok(())
    }

    fn view(&self) -> VacuumView {
        VacuumView::of(self)
    }
}
