//! Everything that the element shows outside its canvas.

use super::attributes::EXPERIMENTS;
use super::cell::EXAMPLE_SEED;
use super::{MapFigure, Metric, caption, tables};
use compactify::bench::crossover::{Experiment, Population, Setup};
use compactify_kit::handover::attributes_for;
use compactify_kit::{Choice, Fact, JobView, Nested, TableView};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct MapView {
    pub experiments: Vec<Choice>,
    pub algorithms: Vec<Choice>,
    pub metrics: Vec<Choice>,
    pub setup: Setup,
    pub metric: Metric,
    pub job: Option<JobView<Setup>>,
    pub caption: String,
    /// A sentence for each rival.
    pub worst: Vec<String>,
    pub table: Option<TableView>,
    pub opened: Option<Nested>,
}

impl MapView {
    pub fn of(figure: &MapFigure) -> Self {
        let (setup, labels) = (figure.setup, figure.labels());
        let verdict = figure.verdict.as_ref().filter(|_| setup.experiment == Experiment::Rule);
        let (caption, table) = match setup.experiment {
            Experiment::Map => (
                caption::map_caption(figure),
                figure.lists_cells.then(|| tables::map_table(figure)),
            ),
            Experiment::Rule => (
                caption::rule_caption(figure),
                verdict.map(|verdict| tables::rule_table(verdict, labels)),
            ),
            Experiment::Replay => (
                caption::replay_caption(),
                (!figure.rounds.is_empty()).then(|| tables::replay_table(&figure.rounds)),
            ),
        };
        Self {
            experiments: EXPERIMENTS
                .iter()
                .map(|&(_, name, label)| Choice::new(name, label))
                .collect(),
            algorithms: Choice::algorithms(),
            metrics: Metric::ALL
                .iter()
                .map(|metric| Choice::new(metric.name(), metric.label()))
                .collect(),
            setup,
            metric: figure.metric,
            job: figure.runner.view(),
            caption,
            worst: verdict
                .iter()
                .flat_map(|verdict| [0, 1].map(|rival| caption::worst_page(verdict, rival, labels)))
                .collect(),
            table,
            opened: figure.opened.map(|population| opened(&population, &setup)),
        }
    }
}

fn opened(population: &Population, setup: &Setup) -> Nested {
    let mut attributes = attributes_for(&population.recipe(EXAMPLE_SEED));
    attributes.push(Fact::new("algorithm", setup.rivals[0].name()));
    attributes.push(Fact::new("compare", setup.rivals[1].name()));
    Nested { tag: "pg-heap-page", title: population.describe(), attributes }
}
