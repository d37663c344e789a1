//! `<pg-tid-lookup>`: a small index asks about each of its TIDs, which goes down the array and the
//! radix tree side by side.

mod caption;
mod command;
mod draw;
mod scan;
mod view;

pub use command::LookupCommand;
pub use view::LookupView;

use compactify::error::Result;
use compactify_kit::{
    Attribute, Attributes, Configure, Description, Files, Play, Player, Timeline, Transport, Work,
};
use scan::{Question, Scan};

const STEP_SECONDS: f64 = 1.1;

pub struct LookupFigure {
    scan: Scan,
    timeline: Timeline,
    player: Player,
}

/// How far the scan has come.
#[derive(Clone, Copy)]
struct Progress<'a> {
    /// The entry that is asking, and its place in the index.
    question: &'a Question,
    nth: usize,
    /// Of its steps, with a fraction for the one under way. The last is the answer.
    taken: f32,
}

impl Default for LookupFigure {
    fn default() -> Self {
        let (scan, mut timeline, mut player) =
            (Scan::new(), Timeline::default(), Player::default());
        for question in &scan.questions {
            timeline.even_chapter(question.steps(), STEP_SECONDS);
            timeline.meet_at(timeline.duration());
        }
        player.load([&timeline]);
        Self { scan, timeline, player }
    }
}

impl LookupFigure {
    fn progress(&self) -> Option<Progress<'_>> {
        let moment = self.player.moment(&self.timeline)?;
        let nth = (0..self.scan.questions.len())
            .rfind(|&nth| self.scan.steps_before(nth) <= moment.step)?;
        let taken = (moment.step - self.scan.steps_before(nth)) as f32 + moment.progress;
        Some(Progress { question: &self.scan.questions[nth], nth, taken })
    }
}

impl Progress<'_> {
    /// The steps that have begun.
    fn begun(self) -> usize {
        self.taken.ceil() as usize
    }

    fn is_answered(self) -> bool {
        self.begun() == self.question.steps()
    }
}

/// The step is all of its state.
impl Configure for LookupFigure {
    fn attributes() -> Vec<Attribute> {
        Vec::new()
    }

    fn configure(&mut self, _now: &Attributes, _before: &Attributes) -> Result<()> {
        Ok(())
    }

    fn describe(&self, _with_data: bool) -> Result<Description> {
        Ok(Description::new(Vec::new()))
    }
}

impl Play for LookupFigure {
    fn player(&self) -> Option<&Player> {
        Some(&self.player)
    }

    fn drive(&mut self, transport: Transport) -> Result<()> {
        self.player.apply(transport);
        Ok(())
    }
}

impl Work for LookupFigure {}

impl Files for LookupFigure {}
