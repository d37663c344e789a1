//! `<pg-story>`: plays a recorded script of SQL, one statement to a step.

mod attributes;
mod beats;
mod command;
mod directions;
mod draw;
mod faces;
mod focus;
mod plot;
mod shot;
mod transcript;
mod view;

pub use command::StoryCommand;
pub use view::StoryView;

use compactify::error::Result;
use compactify::story::Story;
use compactify_kit::close_up::Part;
use compactify_kit::share::packed;
use compactify_kit::{Play, Player, Transport, Work};
use directions::Directions;
use plot::{Instant, Plot};

#[derive(Default)]
pub struct StoryFigure {
    /// There is none until an attribute or a file has brought one.
    loaded: Option<Loaded>,
    directions: Directions,
    player: Player,
    pointed: Option<Part>,
}

struct Loaded {
    /// The story's file, without its line breaks.
    text: String,
    story: Story,
    /// Follows from the story and the directions.
    plot: Plot,
}

impl StoryFigure {
    /// Puts another story on show. If the directions do not suit it, nothing changes.
    fn load(&mut self, text: &str, directions: &Directions) -> Result<()> {
        let story = Story::read(text, packed::inflate)?;
        directions.check_against(&story)?;
        let plot = Plot::new(&story, directions);
        self.player.load([&plot.timeline]);
        self.player.apply(Transport::Step(plot.first_step() as f64));
        let text = text.chars().filter(char::is_ascii_graphic).collect();
        (self.loaded, self.pointed) = (Some(Loaded { text, story, plot }), None);
        Ok(())
    }

    /// Shows the same story in another way, at the same step.
    fn direct(&mut self, directions: Directions) -> Result<()> {
        if let Some(Loaded { story, plot, .. }) = &mut self.loaded {
            directions.check_against(story)?;
            let step = self.player.view().step;
            *plot = Plot::new(story, &directions);
            self.player.load([&plot.timeline]);
            self.player.apply(Transport::Step(step as f64));
        }
        (self.directions, self.pointed) = (directions, None);
        Ok(())
    }

    fn instant(&self) -> Option<Instant<'_>> {
        let Loaded { story, plot, .. } = self.loaded.as_ref()?;
        Some(plot.instant(story, self.player.moment(&plot.timeline)))
    }
}

impl Play for StoryFigure {
    fn player(&self) -> Option<&Player> {
        Some(&self.player)
    }

    /// The player's steps are statements. Its keys for single steps go by the beats within them.
    fn drive(&mut self, transport: Transport) -> Result<()> {
        if !matches!(transport, Transport::Calm(_) | Transport::Speed(_)) {
            self.pointed = None;
        }
        let (plot, place) = (self.loaded.as_ref().map(|loaded| &loaded.plot), self.player.place());
        self.player.apply(match (transport, plot) {
            (Transport::Forward, Some(plot)) => Transport::Step(plot.beat_after(place)),
            (Transport::Back, Some(plot)) => Transport::Step(plot.beat_before(place)),
            _ => transport,
        });
        Ok(())
    }
}

impl Work for StoryFigure {}
