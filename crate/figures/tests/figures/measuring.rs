//! The figures that hand work to a worker, with the test as that worker.

use crate::support::*;
use compactify::bench::crossover::{Experiment, Finding, Study};
use compactify::bench::stores::RaceJob;
use compactify::job::Job;
use compactify::vacuum::table::{RunJob, SizingJob};
use compactify_figures::compaction_map::{MapCommand, MapFigure, Metric};
use compactify_figures::heap_page::HeapFigure;
use compactify_figures::store_race::{RaceCommand, RaceFigure};
use compactify_figures::tid_store::StoreFigure;
use compactify_figures::vacuum::{VacuumCommand, VacuumFigure, VacuumReport};
use compactify_kit::*;

/// Runs a job to its end, on a clock that leaps ahead whenever it is read.
fn work<J: Job>(request: J::Request, mut report: impl FnMut(J::Report, f64)) {
    let now = std::cell::Cell::new(0.0);
    let mut job = J::new(request).unwrap();
    while job.progress() < 1.0 {
        let found = job.advance(&[], &|| now.replace(now.get() + 50.0)).unwrap();
        report(found, job.progress());
    }
}

fn assert_fits_everywhere(figure: &impl Figure, context: &str) {
    for width in [300.0, 600.0, 1100.0] {
        assert_fits(&figure.scene(0, width), context);
    }
}

fn heap_figure(opened: &Nested) -> HeapFigure {
    let pairs: Vec<_> =
        opened.attributes.iter().map(|fact| (fact.name, fact.value.as_str())).collect();
    let mut figure: HeapFigure = configured(&pairs);
    figure.apply(compactify_figures::heap_page::HeapCommand::Player(Transport::Seek(1.0))).unwrap();
    figure
}

#[test]
fn a_cell_opens_the_page_that_its_counts_come_from() {
    let mut map: MapFigure = configured(&[
        ("metric", "calls"),
        ("compare", "pg14"),
        ("disorder", "30%"),
        ("mixed-sizes", ""),
    ]);
    map.apply(MapCommand::Press(Spot { pane: 0, width: WIDTH, x: 500.0, y: 300.0 })).unwrap();
    let view = map.view();
    let calls: Vec<_> = heap_figure(&view.opened.unwrap())
        .view()
        .lanes
        .iter()
        .map(|lane| fact(&lane.counters, "copy calls"))
        .collect();
    assert!(
        view.caption.contains(&format!("{} copy calls, PostgreSQL 14+ {}.", calls[0], calls[1])),
        "{}",
        view.caption
    );
    for &metric in Metric::ALL {
        map.apply(MapCommand::Metric(metric)).unwrap();
        assert_fits_everywhere(&map, metric.name());
    }
}

#[test]
fn a_cancelled_map_keeps_its_cells_and_takes_no_more() {
    let mut map = MapFigure::default();
    let report = |cell, times: [f64; 2]| {
        MapCommand::Job(JobCommand::Report(Finding::Cell(cell, times.into()), 0.5))
    };
    for command in [
        MapCommand::Measure,
        report(0, [10.0, 30.0]),
        report(1, [50.0, 51.0]),
        MapCommand::Job(JobCommand::Cancel),
        report(2, [9.0, 1.0]),
    ] {
        map.apply(command).unwrap();
    }
    assert!(map.view().job.is_none());
    assert!(map.view().caption.contains("faster in 1 cell, Copy buffer in 0, with 1 tie"));
}

#[test]
fn the_rule_and_the_replay_end_with_a_table() {
    for (experiment, rows) in
        [(Experiment::Rule, 3), (Experiment::Replay, compactify::compact::Algorithm::ALL.len())]
    {
        let mut map = MapFigure::default();
        map.apply(MapCommand::Experiment(experiment)).unwrap();
        map.apply(MapCommand::Measure).unwrap();
        work::<Study>(map.view().job.unwrap().request, |finding, progress| {
            map.apply(MapCommand::Job(JobCommand::Report(finding, progress))).unwrap();
        });
        assert_eq!(map.view().table.unwrap().rows.len(), rows);
        assert_fits_everywhere(&map, "an experiment");
    }
}

#[test]
fn a_full_race_finds_each_dead_tid_once_in_each_order() {
    let mut race: RaceFigure = configured(&[("blocks", "300"), ("full", "")]);
    assert_fits_everywhere(&RaceFigure::default(), "before a race");
    race.apply(RaceCommand::Start).unwrap();
    work::<RaceJob>(race.view().job.unwrap().request, |board, progress| {
        race.apply(RaceCommand::Job(JobCommand::Report(board, progress))).unwrap();
    });
    let results = race.view().results.unwrap();
    assert!(results.scores.iter().all(|score| (score.lookups, score.hits) == (120_000.0, 6000.0)));
    assert!(results.csv.lines().all(|line| line.split(',').count() == 19));
    assert!(results.csv.lines().skip(1).all(|line| line.contains(",own,300,")));
    assert_fits_everywhere(&race, "after a race");

    let error =
        race.apply(RaceCommand::Fields(attributes(&[("blocks", "10,000,000")]))).unwrap_err();
    assert!(error.0.contains("too many"), "{error}");
    assert!(race.view().results.is_some());
}

#[test]
fn two_servers_vacuum_one_table_side_by_side() {
    let mut figure: VacuumFigure =
        configured(&[("rows", "200,000"), ("delete", "every 1"), ("indexes", "1")]);
    figure.apply(VacuumCommand::Start).unwrap();
    work::<RunJob>(figure.view().job.unwrap().request, |recording, progress| {
        figure
            .apply(VacuumCommand::Job(JobCommand::Report(VacuumReport::Run(recording), progress)))
            .unwrap();
    });
    for moment in 0..=20 {
        figure.apply(VacuumCommand::Player(Transport::Seek(f64::from(moment) / 20.0))).unwrap();
        assert_fits_everywhere(&figure, "a VACUUM");
    }
    let lanes = figure.view().lanes;
    assert_eq!([0, 1].map(|lane| fact(&lanes[lane].progress, "index_vacuum_count")), [2, 1]);
    assert_eq!(fact(&lanes[0].progress, "max_dead_tuples"), 174_761);
    assert_eq!(fact(&lanes[1].progress, "max_dead_tuple_bytes"), 1 << 20);

    figure.apply(VacuumCommand::OpenStore(0)).unwrap();
    let described = figure.view().opened.unwrap().attributes[..].into();
    let store = controlled::<StoreFigure>(described).unwrap().figure;
    assert_eq!(fact(&store.view().counters, "dead TIDs"), 200_000 - 772 * 226);

    figure.apply(VacuumCommand::OpenPage(0)).unwrap();
    let last_page = heap_figure(&figure.view().opened.unwrap());
    assert_eq!(fact(&last_page.view().lanes[0].counters, "bytes freed"), 200_000 % 226 * 32);
}

fn vacuumed(pairs: &[(&str, &str)]) -> VacuumFigure {
    let mut figure: VacuumFigure = configured(pairs);
    figure.apply(VacuumCommand::Start).unwrap();
    figure.work(&clock).unwrap();
    figure
}

#[test]
fn the_progress_view_has_each_servers_own_columns() {
    let file = std::fs::File::open(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../recordings/reports.json.gz"
    ));
    let servers: Vec<serde_json::Value> =
        serde_json::from_reader(flate2::read::GzDecoder::new(file.unwrap())).unwrap();
    for server in servers {
        let figure: VacuumFigure =
            configured(&[("postgres", &server["postgres"].as_str().unwrap()[..2])]);
        let shown: Vec<_> = figure.view().lanes[0].progress.iter().map(|fact| fact.name).collect();
        assert_eq!(
            [&["pid", "datid", "datname", "relid"], &shown[..]].concat(),
            server["progressColumns"].as_array().unwrap()[..]
        );
    }
}

#[test]
fn workers_are_offered_where_a_server_would_start_them() {
    let offered = |pair| configured::<VacuumFigure>(&[pair]).view().offers_workers;
    let cases = [("indexes", "2"), ("question", "memory"), ("indexes", "1"), ("rows", "20000")];
    assert_eq!(cases.map(offered), [true, true, false, false]);
}

#[test]
fn workers_scan_indexes_side_by_side_and_fill_the_store_sooner() {
    let mut figure =
        vacuumed(&[("postgres", "19"), ("memory", "512kB"), ("indexes", "4"), ("parallel", "")]);
    let mut captions = String::new();
    for moment in 0..=100 {
        figure.apply(VacuumCommand::Player(Transport::Seek(f64::from(moment) / 100.0))).unwrap();
        captions += &figure.view().lanes[0].caption;
    }
    assert!(
        captions.contains("of indexes 1 to 3, side by side,") && captions.contains("of index 4 is")
    );
    let lane = &figure.view().lanes[0];
    assert_eq!(lane.title, "PostgreSQL 19, radix, 2 workers");
    assert!(lane.verbose.as_ref().unwrap().contains("index scans: 3"));

    let answer =
        vacuumed(&[("question", "memory"), ("memory", "512kB"), ("parallel", "")]).view().table;
    assert_eq!(answer.unwrap().rows[2], ["18 and 19", "768kB", "3"]);
}

#[test]
fn the_least_memory_agrees_with_the_passes_beside_it() {
    let table = [
        ("question", "memory"),
        ("rows", "105,000,000"),
        ("tuple-size", "200"),
        ("memory", "63MB"),
    ];
    let view = vacuumed(&table).view();
    assert_eq!(view.table.unwrap().rows[2], ["18 and 19", "63MB", "1"]);
    assert!(view.caption.ends_with("On 18 and 19, 64MB is too little, and 65MB is enough again."));
}

#[test]
fn the_memory_question_is_answered_for_each_version() {
    let mut figure: VacuumFigure =
        configured(&[("question", "memory"), ("rows", "1000000"), ("memory", "256kB")]);
    figure.apply(VacuumCommand::Start).unwrap();
    work::<SizingJob>(figure.view().job.unwrap().request, |curves, progress| {
        figure
            .apply(VacuumCommand::Job(JobCommand::Report(VacuumReport::Sizing(curves), progress)))
            .unwrap();
        assert_fits_everywhere(&figure, "the memory chart");
    });
    let rows = figure.view().table.unwrap().rows;
    assert_eq!(rows[0], ["13 to 16", "2931kB", "rejected"]);
    assert_eq!(rows.len(), 3);

    let error = figure
        .configure(&attributes(&[("memory", "64kB")]), &attributes(&[("question", "memory")]))
        .unwrap_err();
    assert!(error.0.contains("PostgreSQL 16 rejects"), "{error}");
}
