//! Everything that the element shows outside its canvas.

use super::attributes::EXPERIMENTS;
use super::cell::EXAMPLE_SEED;
use super::workloads::letter;
use super::{MapFigure, Metric, caption, tables};
use compactify::bench::crossover::{Experiment, Setup};
use compactify::sample::Preset;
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
    /// The real workloads that are marked on the map.
    pub workloads: Vec<Choice>,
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
                caption::replay_caption(figure),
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
            workloads: (Preset::REAL.iter().enumerate())
                .map(|(nth, it)| Choice::new(it.name(), format!("{}: {}", letter(nth), it.name())))
                .collect(),
            opened: opened(figure),
        }
    }
}

fn opened(figure: &MapFigure) -> Option<Nested> {
    let (title, mut attributes) = match (figure.opened, figure.opened_workload) {
        (Some(population), _) => {
            (population.describe(), attributes_for(&population.recipe(EXAMPLE_SEED)))
        }
        (None, preset) => (preset?.label().to_owned(), vec![Fact::new("page", preset?.name())]),
    };
    attributes.push(Fact::new("algorithm", figure.setup.rivals[0].name()));
    attributes.push(Fact::new("compare", figure.setup.rivals[1].name()));
    Some(Nested { tag: "pg-heap-page", title, attributes })
}
