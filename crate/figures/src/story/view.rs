//! Everything that the element shows outside its canvas.

use super::StoryFigure;
use super::faces::{sessions, state};
use super::plot::Instant;
use super::transcript::{StatementView, transcript};
use compactify::page::{LpState, Tid};
use compactify::words::{count, number};
use compactify_kit::close_up::{Part, Pointer};
use compactify_kit::{Choice, PlayerView};
use serde::Serialize;
use tsify::Tsify;

pub const NO_STORY: &str = "There is no story to show.";

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StoryView {
    pub statements: Vec<StatementView>,
    pub caption: String,
    /// The writer's longest, for which room is kept.
    pub longest_caption: String,
    /// What the present beat does, or what the reader is pointing at.
    pub note: String,
    pub player: PlayerView,
    /// Empty unless the statement compacts the page.
    pub algorithms: Vec<Choice>,
    pub algorithm: &'static str,
    /// Empty if the table never has a second page.
    pub blocks: Vec<Choice>,
    pub block: String,
    /// One sentence for each pointer on show.
    pub items: Vec<String>,
}

impl StoryView {
    pub fn of(figure: &StoryFigure) -> Self {
        let Some(now) = figure.instant() else {
            return Self { caption: NO_STORY.to_owned(), ..Self::default() };
        };
        let pointers = || now.beat.sheet.pointers.iter().filter(|pointer| pointer.id.is_some());
        let pointed =
            pointers().find(|pointer| Some(pointer.lp) == figure.pointed.and_then(Part::lp));
        let comments = now
            .story
            .steps()
            .iter()
            .filter(|step| !step.hidden)
            .filter_map(|step| step.comment.as_ref());

        let pages =
            (0..now.plot.most_pages).map(|block| Choice::new(block.to_string(), block.to_string()));
        let follow = (now.plot.most_pages > 0).then(|| Choice::new("", "Auto"));
        Self {
            statements: transcript(now),
            caption: now.caption().to_owned(),
            longest_caption: comments
                .max_by_key(|comment| comment.len())
                .cloned()
                .unwrap_or_default(),
            note: pointed.map_or_else(|| now.beat.note.clone(), |pointer| item(now, pointer)),
            player: figure.player.view(),
            algorithms: if now.statement.is_replayed { Choice::algorithms() } else { Vec::new() },
            algorithm: figure.directions.algorithm_for(now.story).name(),
            blocks: follow.into_iter().chain(pages).collect(),
            block: figure.directions.given("block").unwrap_or_default().to_owned(),
            items: pointers().map(|pointer| item(now, pointer)).collect(),
        }
    }
}

/// A pointer and its tuple in words, with the values that a card may have had to cut.
fn item(now: Instant<'_>, &Pointer { lp, id, .. }: &Pointer) -> String {
    let (sheet, moment) = (&now.beat.sheet, now.moment_of(now.beat));
    let tid = Tid::new(now.statement.focus.block, lp);
    let (Some(id), Some(card)) = (id, sheet.card(lp)) else {
        return match id.map(|id| (id.state(), id.target())) {
            Some((LpState::Redirect, target)) => {
                format!("Pointer {tid} sends the indexes on to pointer {target}.")
            }
            Some((LpState::Dead, _)) => format!(
                "Pointer {tid} is dead: its tuple is gone, but indexes may still lead here."
            ),
            _ => format!("Pointer {tid} is unused, and free for the next tuple."),
        };
    };
    let cells = sheet
        .heads
        .iter()
        .zip(&card.face.cells)
        .map(|(head, (text, _))| format!("{} = {text}", head.name));
    let state = moment.version(tid).map(|version| format!(", {}", state(&version)[0]));
    let mut text = format!(
        "Tuple {tid}{}: {}. It has {} at offset {}.",
        state.unwrap_or_default(),
        cells.collect::<Vec<_>>().join(", "),
        count(id.length(), "byte"),
        number(id.offset())
    );
    for session in sessions(moment) {
        let sees = if moment.sees(Some(session), tid) { "sees" } else { "does not see" };
        text += &format!(" “{}” {sees} it.", session.name);
    }
    text
}
