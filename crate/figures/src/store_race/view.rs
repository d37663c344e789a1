//! Everything that the element shows outside its canvas.

use super::RaceFigure;
use super::attributes::fields;
use super::caption::caption;
use super::faults::{Fault, faults};
use super::measure::{Measure, figure, row_name};
use compactify::bench::stores::{Heat, Score, Workload, WorkloadPreset};
use compactify::csv::{Csv, LineEnd};
use compactify::words::large;
use compactify_kit::{Choice, Fact, JobView, TableView};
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
            results: race.finished.then(|| RaceResults::new(race.scores(), &workload)),
        }
    }
}

impl RaceResults {
    fn new(scores: &[Score], workload: &Workload) -> Self {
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
        Self { table, csv: csv(scores, workload), scores: scores.to_vec() }
    }
}

fn csv(scores: &[Score], workload: &Workload) -> String {
    let head = "store,batched,memory_bytes,lookups,hits,\
                build_ms_q1,build_ms_median,build_ms_q3,\
                ordered_ns_q1,ordered_ns_median,ordered_ns_q3,\
                shuffled_ns_q1,shuffled_ns_median,shuffled_ns_q3,\
                workload,blocks,dead,spacing,dirty";
    let mut csv = Csv::new(head.split(','), LineEnd::Lf);
    for score in scores {
        let [bytes, lookups, hits] =
            [score.memory_bytes, score.lookups, score.hits].map(|n| n as u64);
        csv.values(&[&score.store, &score.batched, &bytes, &lookups, &hits]);
        for &time in score.build_ms.iter().chain(&score.ordered_ns).chain(&score.shuffled_ns) {
            let thousandths = (time * 1e3).round() as u64;
            csv.values(&[&format!("{}.{:03}", thousandths / 1000, thousandths % 1000)]);
        }
        let preset = WorkloadPreset::ALL.iter().find(|preset| preset.workload() == *workload);
        csv.text(Some(preset.map_or("own", |preset| preset.name())));
        fields(workload).iter().for_each(|field| csv.text(Some(&field.value)));
        csv.end_row();
    }
    csv.into()
}
