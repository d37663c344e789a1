//! The close-up, on its way from one move to the next.

use super::OrderFigure;
use super::caption::caption;
use compactify_kit::close_up::{Layout, Sheet};
use compactify_kit::scene::{Scene, ease};
use compactify_kit::{Draw, Moment, Panel};

impl OrderFigure {
    pub(super) fn layout(&self, width: f32) -> Layout<'_> {
        Layout::new(&self.attempt.needs, &self.attempt.sheets[0].heads, width)
    }

    /// After the steps that are complete.
    pub(super) fn sheet(&self) -> &Sheet {
        &self.attempt.sheets[self.player.moment(&self.timeline).map_or(0, Moment::steps_done)]
    }
}

impl Draw for OrderFigure {
    fn scene(&self, _pane: usize, width: f32) -> Scene {
        let moment = self.player.moment(&self.timeline);
        let next = &self.attempt.sheets[moment.map_or(0, |moment| moment.step + 1)];
        self.layout(width).draw(
            self.sheet(),
            next,
            moment.map_or(1.0, |moment| ease(moment.progress)),
        )
    }

    fn panels(&self) -> Vec<Panel> {
        vec![Panel::new("In which order?", caption(self), Vec::new())]
    }
}
