//! A picture for each experiment.

pub mod map;
mod replay;
pub mod rule;

use super::{MapFigure, caption};
use compactify::bench::crossover::{Experiment, Setup};
use compactify_kit::scene::Scene;
use compactify_kit::{Draw, Panel};

impl Draw for MapFigure {
    fn scene(&self, _pane: usize, width: f32) -> Scene {
        match self.setup.experiment {
            Experiment::Map => map::scene(self, width),
            Experiment::Rule => rule::scene(self, width),
            Experiment::Replay => replay::scene(&self.rounds, width),
        }
    }

    fn panels(&self) -> Vec<Panel> {
        let ([first, second], Setup { disorder, mixed, .. }) = (self.labels(), self.setup);
        let sizes = if mixed { "mixed" } else { "equal" };
        let (title, caption) = match self.setup.experiment {
            Experiment::Map => (
                format!(
                    "{first} against {second}: {}, at {disorder}% disorder and {sizes} sizes",
                    self.metric.label()
                ),
                caption::map_score(self),
            ),
            Experiment::Rule => (format!("{first} against {second}"), caption::rule_caption(self)),
            Experiment::Replay => {
                ("A replay of HOT updates".to_owned(), caption::replay_caption(self))
            }
        };
        vec![Panel::new(title, caption, Vec::new())]
    }
}
