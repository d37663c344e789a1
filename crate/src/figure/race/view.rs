//! Everything that the element shows outside its canvas.

use super::RaceFigure;
use super::faults::{Fault, faults};
use super::measure::{Measure, figure, row_name};
use crate::bench::stores::{Heat, Score, Workload, WorkloadPreset};
use crate::figure::{Choice, Fact, JobView, TableView};
use crate::words::{decimal, large, percent};
use serde::Serialize;
use tsify::Tsify;

const PRESET_LABELS: [&str; 5] = [
    "the mail's test 1",
    "10 at random in each block",
    "a large table with few",
    "everything dead",
    "blocks that differ",
];

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub struct RaceView {
    pub presets: Vec<Choice>,
    pub preset: &'static str,
    /// The form's fields, named and written as the attributes are.
    pub fields: Vec<Fact>,
    pub heat: Heat,
    pub job: Option<JobView<Heat>>,
    pub caption: String,
    pub footnote: &'static str,
    pub faults: Vec<Fault>,
    pub results: Option<RaceResults>,
}

#[derive(Serialize, Tsify)]
pub struct RaceResults {
    pub table: TableView,
    pub csv: String,
    pub scores: Vec<Score>,
}

impl RaceView {
    pub fn of(race: &RaceFigure) -> Self {
        let workload = race.heat.workload;
        let preset = WorkloadPreset::ALL.iter().find(|preset| preset.workload() == workload);
        let choice = |(preset, label): (&WorkloadPreset, &str)| {
            Choice::new(preset.name(), format!("{}: {label}", preset.name()))
        };
        let mut presets: Vec<_> =
            WorkloadPreset::ALL.iter().zip(PRESET_LABELS).map(choice).collect();
        presets.extend(preset.is_none().then(|| Choice::new("own", "Your own")));

        Self {
            presets,
            preset: preset.map_or("own", |preset| preset.name()),
            fields: fields(&workload),
            heat: race.heat,
            job: race.runner.view(),
            caption: caption(race),
            footnote: if race.is_test_1() {
                "† Two of the mail's results do not reproduce. Its tbm lookup was a stub that always \
                 said yes. And its array was as fast shuffled as in order, which no rerun has shown; \
                 why is unknown. The mail timed native code on another machine, and gave no sizes."
            } else {
                "The mail's figures appear with W1, its test 1."
            },
            faults: faults(&workload),
            results: race.finished.then(|| RaceResults::new(race.scores())),
        }
    }
}

pub fn fields(workload: &Workload) -> Vec<Fact> {
    let dead = match (workload.fewest_dead, workload.most_dead) {
        (fewest, most) if fewest == most => most.to_string(),
        (fewest, most) => format!("{fewest}-{most}"),
    };
    vec![
        Fact::new("blocks", workload.blocks.to_string()),
        Fact::new("dead", dead),
        Fact::new("spacing", workload.spacing.to_string()),
        Fact::new("dirty", percent(workload.dirty_share)),
    ]
}

fn caption(race: &RaceFigure) -> String {
    let Heat { workload, full } = race.heat;
    let (dead, lookups) = (large(workload.expected_dead().round() as u64), large(workload.tids()));
    let about = if workload.is_regular() { "" } else { "about " };
    let plan = match full {
        true => format!(
            "Each store gets {about}{dead} dead TIDs, and all {lookups} lookups in each order. That can take many minutes."
        ),
        false => format!(
            "Each store gets {about}{dead} dead TIDs. The {lookups} lookups of a full run are sampled."
        ),
    };
    let made: f64 = race.scores().iter().map(|score| score.lookups).sum();
    match (&race.board, race.runner.view()) {
        (Some(board), Some(_)) => format!("{plan} {}…", board.activity),
        (Some(_), None) if race.finished => format!(
            "{plan} All {} answers that the stores gave were right. Only the last row looks up in batches; the others make a call for each TID.",
            large(made as u64)
        ),
        (Some(_), None) => format!("{plan} The race was stopped early."),
        (None, _) => plan,
    }
}

impl RaceResults {
    fn new(scores: &[Score]) -> Self {
        let row = |score: &Score| {
            let cells = Measure::ALL.map(|measure| {
                measure.of(score).map_or("–".to_owned(), |[_, median, _]| figure(median))
            });
            [row_name(score)]
                .into_iter()
                .chain(cells)
                .chain([score.lookups, score.hits].map(|n| large(n as u64)))
                .collect()
        };
        let titles = Measure::ALL.map(|measure| format!("{}, {}", measure.title(), measure.unit()));
        let table = TableView {
            title: "Medians of the rounds".to_owned(),
            head: ["Store".to_owned()]
                .into_iter()
                .chain(titles)
                .chain(["Lookups", "Hits"].map(str::to_owned))
                .collect(),
            rows: scores.iter().map(row).collect(),
        };
        Self { table, csv: csv(scores), scores: scores.to_vec() }
    }
}

fn csv(scores: &[Score]) -> String {
    let mut csv = "store,batched,memory_bytes,lookups,hits".to_owned();
    for measure in ["build_ms", "ordered_ns", "shuffled_ns"] {
        csv += &format!(",{measure}_q1,{measure}_median,{measure}_q3");
    }
    for score in scores {
        let [bytes, lookups, hits] =
            [score.memory_bytes, score.lookups, score.hits].map(|n| n as u64);
        csv += &format!("\n{},{},{bytes},{lookups},{hits}", score.store, score.batched);
        for &time in score.build_ms.iter().chain(&score.ordered_ns).chain(&score.shuffled_ns) {
            csv += &format!(",{}", decimal(time).replace(',', ""));
        }
    }
    csv + "\n"
}
