//! What the element can ask of the figure.

use super::attempt::{Attempt, NAMES};
use super::{OrderFigure, OrderView};
use compactify::error::Result;
use compactify::page::OffsetNumber;
use compactify_kit::{Figure, Play, Spot, Transport};
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum OrderCommand {
    Player(Transport),
    Press(Spot),
    Move(u16),
    Buffer(bool),
    Reset,
}

impl Figure for OrderFigure {
    const TAG: &str = "pg-tuple-order";
    type Command = OrderCommand;
    type View = OrderView;

    fn apply(&mut self, command: OrderCommand) -> Result<()> {
        match command {
            OrderCommand::Player(transport) => self.drive(transport)?,
            OrderCommand::Press(spot) => {
                let part = self.layout(spot.width).part_at(self.sheet(), spot.point());
                part.and_then(|part| part.lp()).into_iter().for_each(|lp| self.try_to_move(lp));
            }
            OrderCommand::Move(lp) => self.try_to_move(lp),
            OrderCommand::Buffer(on) => self.play_from(0, Attempt::new(Vec::new(), on)),
            OrderCommand::Reset => {
                self.play_from(0, Attempt::new(Vec::new(), self.attempt.has_buffer))
            }
        }
        Ok(())
    }

    fn view(&self) -> OrderView {
        OrderView::of(self)
    }
}

impl OrderFigure {
    fn try_to_move(&mut self, lp: OffsetNumber) {
        if (1..=NAMES.len()).contains(&lp.into()) && self.can_move(lp) {
            self.move_next(lp);
        }
    }
}
