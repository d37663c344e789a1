//! `<pg-tuple-order>`: six tuples close up, which the reader moves in an order of their choice.

mod attempt;
mod attributes;
mod caption;
mod command;
mod draw;
mod view;

pub use command::OrderCommand;
pub use view::OrderView;

use attempt::Attempt;
use compactify::error::Result;
use compactify::page::OffsetNumber;
use compactify_kit::{Files, Play, Player, Timeline, Transport, Work};

const MOVE_SECONDS: f64 = 0.9;

pub struct OrderFigure {
    attempt: Attempt,
    timeline: Timeline,
    player: Player,
}

impl Default for OrderFigure {
    fn default() -> Self {
        let attempt = Attempt::new(Vec::new(), false);
        Self { attempt, timeline: Timeline::default(), player: Player::default() }
    }
}

impl OrderFigure {
    /// Shows `attempt` from its start.
    fn load(&mut self, attempt: Attempt) {
        self.timeline = Timeline::default();
        self.timeline.even_chapter(attempt.steps(), MOVE_SECONDS);
        self.player.load([&self.timeline]);
        self.attempt = attempt;
    }

    /// Shows `attempt`, and plays it from the end of `steps` on.
    fn play_from(&mut self, steps: usize, attempt: Attempt) {
        self.load(attempt);
        self.player.apply(Transport::Step(steps as f64));
        if !self.player.is_finished() {
            self.player.play();
        }
    }

    /// The moves that have begun. A new one takes the place of any that were rewound.
    fn moves_so_far(&self) -> &[OffsetNumber] {
        let begun = self.player.view().step.saturating_sub(self.attempt.has_buffer.into());
        &self.attempt.order[..begun]
    }

    fn can_move(&self, lp: OffsetNumber) -> bool {
        let moves = self.moves_so_far();
        let is_lost = self.attempt.victim.is_some() && moves.len() == self.attempt.order.len();
        !is_lost && !moves.contains(&lp)
    }

    fn move_next(&mut self, lp: OffsetNumber) {
        let order = [self.moves_so_far(), &[lp]].concat();
        let attempt = Attempt::new(order, self.attempt.has_buffer);
        self.play_from(attempt.steps() - 1, attempt);
    }
}

impl Play for OrderFigure {
    fn player(&self) -> Option<&Player> {
        Some(&self.player)
    }

    fn drive(&mut self, transport: Transport) -> Result<()> {
        self.player.apply(transport);
        Ok(())
    }

    /// Moves the highest tuple that is left, which is always safe.
    fn go_on(&mut self) -> Result<bool> {
        let next = attempt::FALLING.into_iter().find(|&lp| self.can_move(lp));
        Ok(next.inspect(|&lp| self.move_next(lp)).is_some())
    }
}

impl Work for OrderFigure {}

impl Files for OrderFigure {}
