//! What the element can ask of the figure.

use super::{LookupFigure, LookupView, draw};
use compactify::error::Result;
use compactify_kit::{Figure, Spot, Transport};
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum LookupCommand {
    Player(Transport),
    /// Lets the index entry at this spot ask.
    Press(Spot),
}

impl Figure for LookupFigure {
    const TAG: &str = "pg-tid-lookup";
    type Command = LookupCommand;
    type View = LookupView;

    fn apply(&mut self, command: LookupCommand) -> Result<()> {
        match command {
            LookupCommand::Player(transport) => self.player.apply(transport),
            LookupCommand::Press(spot) => {
                if let Some(nth) = draw::index_grid(self, spot.width).index_at(spot.point()) {
                    self.player.apply(Transport::Step(self.scan.steps_before(nth) as f64));
                    self.player.apply(Transport::Advance);
                }
            }
        }
        Ok(())
    }

    fn view(&self) -> LookupView {
        LookupView::of(self)
    }
}
