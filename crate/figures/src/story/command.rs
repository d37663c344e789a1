//! What the element can ask of the figure.

use super::directions::Directions;
use super::draw::{Picture, Target};
use super::{StoryFigure, StoryView};
use compactify::compact::Algorithm;
use compactify::error::Result;
use compactify_kit::{Direction, Figure, Play, Spot, Transport};
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum StoryCommand {
    Player(Transport),
    /// Plays the statement of this step, from its start.
    Run(usize),
    Hover(Spot),
    Press(Spot),
    Move(Direction),
    Dismiss,
    Algorithm(Algorithm),
    /// As in the attribute. Without a number, each statement chooses the page.
    Block(String),
}

impl Figure for StoryFigure {
    const TAG: &str = "pg-story";
    type Command = StoryCommand;
    type View = StoryView;

    fn apply(&mut self, command: StoryCommand) -> Result<()> {
        use StoryCommand as C;
        match command {
            C::Player(transport) => self.drive(transport)?,
            C::Run(step) => self.run(step)?,
            C::Hover(spot) => self.point_at(self.target(spot)),
            C::Press(spot) => match self.target(spot) {
                Some(Target::Page(block)) => {
                    let block = block.to_string();
                    // A second click lets go of it.
                    let is_chosen = self.directions.given("block") == Some(&block);
                    self.choose_block(if is_chosen { String::new() } else { block })?;
                }
                target => self.point_at(target),
            },
            C::Move(direction) => {
                let next = self
                    .instant()
                    .and_then(|now| now.beat.sheet.next_part(self.pointed, direction));
                self.pointed = next.or(self.pointed);
            }
            C::Dismiss => self.pointed = None,
            C::Algorithm(algorithm) => {
                self.redirect(|directions| directions.algorithm = Some(algorithm))?;
                if self.instant().is_some_and(|now| now.statement.is_replayed) {
                    self.run(self.player.view().step)?;
                }
            }
            C::Block(block) => self.choose_block(block)?,
        }
        Ok(())
    }

    fn view(&self) -> StoryView {
        StoryView::of(self)
    }
}

impl StoryFigure {
    fn run(&mut self, step: usize) -> Result<()> {
        self.drive(Transport::Step(step.saturating_sub(1) as f64))?;
        self.drive(Transport::Advance)
    }

    fn redirect(&mut self, change: impl FnOnce(&mut Directions)) -> Result<()> {
        let mut directions = self.directions.clone();
        change(&mut directions);
        self.direct(directions)
    }

    fn choose_block(&mut self, block: String) -> Result<()> {
        self.redirect(|directions| {
            directions.set("block", Some(block).filter(|block| !block.is_empty()))
        })
    }

    fn target(&self, spot: Spot) -> Option<Target> {
        Picture::new(self.instant()?, spot.width).target_at(spot.point())
    }

    fn point_at(&mut self, target: Option<Target>) {
        self.pointed = match target {
            Some(Target::Part(part)) if !self.player.view().moving => Some(part),
            _ => None,
        };
    }
}
