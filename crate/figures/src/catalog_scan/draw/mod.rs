//! A picture for each question.

mod calls;
mod circle;
mod search;

use super::view::{CatalogPane, CatalogView};
use super::{CatalogFigure, CatalogQuestion, times};
use compactify::vacuum::catalog::Path;
use compactify_kit::scene::Scene;
use compactify_kit::{Draw, Panel};

impl Draw for CatalogFigure {
    fn scene(&self, pane: usize, width: f32) -> Scene {
        match self.question {
            CatalogQuestion::Horizon => {
                search::scene(&self.class, &self.search, &self.player, width)
            }
            CatalogQuestion::Calls => {
                calls::scene(&self.calls, Path::ALL[pane.min(1)], &self.player, width)
            }
            CatalogQuestion::Time => times::scene(self.times, width),
        }
    }

    fn panels(&self) -> Vec<Panel> {
        let panel = |pane: CatalogPane| Panel::new(pane.title, pane.caption, pane.counters);
        CatalogView::of(self).panes.into_iter().map(panel).collect()
    }

    fn picture_note(&self) -> &'static str {
        if self.guess.is_some() { "It shows the names of some of your tables." } else { "" }
    }
}
