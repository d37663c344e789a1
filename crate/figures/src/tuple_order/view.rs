//! Everything that the element shows outside its canvas.

use super::OrderFigure;
use super::attempt::NAMES;
use super::caption::caption;
use compactify_kit::PlayerView;
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OrderView {
    /// By line pointer: each row's name, and whether it can move next.
    pub rows: Vec<(&'static str, bool)>,
    pub has_buffer: bool,
    /// The picture in words, for a screen reader.
    pub places: String,
    pub caption: String,
    pub player: PlayerView,
}

impl OrderView {
    pub fn of(figure: &OrderFigure) -> Self {
        let sheet = figure.sheet();
        let place = |row| match sheet
            .cards
            .iter()
            .find(|card| card.rows.contains(&row) && !card.is_overwritten)
        {
            Some(card) => super::attempt::name(card.lp),
            None => "a hole",
        };
        let places: Vec<_> = (0..sheet.rows()).map(place).collect();
        Self {
            rows: (1..).zip(NAMES).map(|(lp, name)| (name, figure.can_move(lp))).collect(),
            has_buffer: figure.attempt.has_buffer,
            places: format!("From the end of the page: {}.", places.join(", ")),
            caption: caption(figure),
            player: figure.player.view(),
        }
    }
}
