//! A picture for each question.

pub mod run;
pub mod sizing;

use super::{Question, VacuumFigure, VacuumView};
use compactify_kit::scene::Scene;
use compactify_kit::{Draw, Panel};

impl Draw for VacuumFigure {
    fn scene(&self, pane: usize, width: f32) -> Scene {
        match self.question {
            Question::Run => run::scene(self.lane(pane), &self.player, width),
            Question::Memory => sizing::scene(&self.curves, self.setup.servers[0].memory, width),
        }
    }

    fn panels(&self) -> Vec<Panel> {
        let VacuumView { lanes, caption, table, .. } = VacuumView::of(self);
        if self.question == Question::Run {
            return lanes.into_iter().map(|l| Panel::new(l.title, l.caption, Vec::new())).collect();
        }
        let rows = table.iter().flat_map(|table| &table.rows);
        let answers: String = rows.map(|row| format!(" {}: {}.", row[0], row[1])).collect();
        vec![Panel::new("The memory for one index pass", caption + &answers, Vec::new())]
    }
}
