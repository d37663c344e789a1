//! Everything that the element shows outside its canvas.

use super::LookupFigure;
use super::caption::caption;
use compactify_kit::PlayerView;
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct LookupView {
    /// The picture in words, for a screen reader.
    pub contents: String,
    pub caption: String,
    pub player: PlayerView,
}

impl LookupView {
    pub fn of(figure: &LookupFigure) -> Self {
        let entries =
            figure.scan.questions.iter().map(|entry| format!("{} {}", entry.key, entry.tid));
        let dead = figure.scan.array.iter().map(ToString::to_string);
        let [entries, dead] =
            [entries.collect::<Vec<_>>(), dead.collect()].map(|all| all.join(", "));
        Self {
            contents: format!("An index of {entries}. An array and a tree that both hold {dead}."),
            caption: caption(figure),
            player: figure.player.view(),
        }
    }
}
