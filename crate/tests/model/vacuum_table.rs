//! Whole VACUUMs against real servers', and the stores alone against whole VACUUMs.

use crate::support::*;
use compactify::page::Version;
use compactify::store::StoreKind;
use compactify::store::radix::SharedFootprint;
use compactify::vacuum::table::*;
use proptest::prelude::*;

fn server(major: u32, memory: u64) -> Settings {
    Settings::new(Version::new(major).unwrap(), memory)
}

fn table(rows: u64, deletes: &str) -> Table {
    Table::with_tuple_size(rows, 32, deletes.parse().unwrap()).unwrap()
}

#[test]
fn the_stores_alone_give_every_recorded_report() {
    let cases = recorded_cases("vacuums");
    assert!(!cases.is_empty());
    for case in cases {
        let number = |name: &str| case[name].as_u64().unwrap();
        let deletes = Deletes::Every(number("deleteEvery") as u32);
        let table =
            Table::with_rows_per_page(number("rows"), number("rowsPerPage") as u32, deletes)
                .unwrap();
        let major = case["postgres"].as_str().unwrap()[..2].parse().unwrap();
        let result =
            vacuum_table(&table, &server(major, number("maintenanceWorkMem")), true).unwrap();
        // Index scans, pages and tuples are all in these lines.
        for line in result.verbose.replace("\"t\"", "\"postgres.public.t\"").lines() {
            assert!(case["verbose"].as_str().unwrap().contains(line), "{line}\n{case}");
        }
    }
}

fn any_deletes() -> impl Strategy<Value = Deletes> {
    let share = prop_oneof![0.0..0.03, 0.0..=1.0];
    prop_oneof![
        (1..400u32).prop_map(Deletes::Every),
        share.clone().prop_map(Deletes::Random),
        share.clone().prop_map(Deletes::Clustered),
        share.prop_map(Deletes::Oldest),
    ]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn real_pages_and_the_stores_alone_agree(
        (pages, rows_per_page, deletes) in (0..260u64, 1..=291u32, any_deletes()),
        (major, kb, indexes, flags) in (Version::MAJORS, 64..80u64, 0..3u32, 0..16u8),
    ) {
        let table = Table::with_rows_per_page(pages * u64::from(rows_per_page) * 99 / 100, rows_per_page, deletes).unwrap();
        let settings = Settings {
            indexes,
            shuffled: flags & 1 != 0,
            may_skip_indexes: flags & 2 != 0,
            old_transaction: flags >> 2 == 0,
            ..server(major, if major < 17 { MB } else { kb << 10 })
        };
        prop_assert_eq!(vacuum_table(&table, &settings, false), vacuum_table(&table, &settings, true));
    }

    #[test]
    fn the_memory_for_one_pass_is_enough_and_a_kb_less_is_not(
        rows in 100_000..6_000_000u64, deletes in any_deletes(), major in 16..=Version::LATEST.major(),
    ) {
        let table = Table::with_tuple_size(rows, 32, deletes).unwrap();
        let mut census = Census::new(&table);
        census.take(table.pages()).unwrap();
        let version = Version::new(major).unwrap();
        let enough = census.memory_for_one_pass(version).unwrap().unwrap();
        let passes = |memory| census.vacuum(&server(major, memory)).unwrap().index_scans;
        prop_assert!(passes(enough) <= 1);
        prop_assert!(enough == Settings::least_memory(version) || passes(enough - 1024) > 1);
    }
}

#[test]
fn each_pass_looks_up_what_the_last_one_left_in_every_index() {
    let settings = Settings { indexes: 2, ..server(16, MB) };
    let mut run = Run::new(&table(200_000, "every 1"), &settings).unwrap();
    let end = std::iter::repeat_with(|| run.step().unwrap())
        .find(|step| step.phase == VacuumPhase::Done)
        .unwrap();
    // The array is full after 772 pages of 226.
    assert_eq!(
        (end.index_scans, end.lookups, end.entries),
        (2, 2 * (200_000 + 200_000 - 772 * 226), 0)
    );
}

#[test]
fn the_cases_that_surprise() {
    let vacuum =
        |deletes, settings| vacuum_table(&table(100_000, deletes), &settings, false).unwrap();
    let usual = server(18, MB);

    let no_index = vacuum("every 2", Settings { indexes: 0, ..usual });
    assert_eq!((no_index.index_scans, no_index.removed, no_index.peak_store_bytes), (0, 50_000, 0));
    assert!(
        no_index
            .verbose
            .ends_with("0 pages from table (0.00% of total) had 0 dead item identifiers removed")
    );
    let held_back = vacuum("every 2", Settings { old_transaction: true, ..usual });
    assert_eq!(
        (held_back.index_scans, held_back.removed, held_back.not_yet_removable),
        (0, 0, 50_000)
    );

    let skipping = |major| Settings { may_skip_indexes: true, ..server(major, MB) };
    assert!(vacuum("oldest 1%", skipping(14)).verbose.contains("index scan bypassed: 5 pages"));
    assert_eq!(
        [vacuum("oldest 1%", skipping(13)), vacuum("random 1%", skipping(18))]
            .map(|result| result.index_scans),
        [1, 1]
    );
}

#[test]
fn any_store_can_stand_in() {
    for &kind in StoreKind::ALL {
        let settings = Settings { store: Some(kind), ..server(18, 64 << 10) };
        let result = vacuum_table(&table(40_000, "every 3"), &settings, false).unwrap();
        assert_eq!(result.removed, 13_333, "{kind:?}");
        assert!(!kind.is_array() || result.index_scans == 2, "{kind:?}");
    }
}

#[test]
fn sizes_are_read_as_postgresql_conf_has_them() {
    for (text, kb) in
        [("64MB", 65_536), (" '1 GB' ", 1 << 20), ("2048", 2048), ("1.5MB", 1536), ("70000B", 68)]
    {
        assert_eq!(parse_memory(text), Ok(kb << 10), "{text}");
    }
    assert_refused(parse_memory("64mb"), "in just that case");
    assert_refused(parse_memory("-1"), "not a size");
    assert_refused(
        server(16, 64 << 10).check(),
        "PostgreSQL 16 rejects a maintenance_work_mem of 64kB",
    );
    assert_refused(server(18, parse_memory("2TB").unwrap()).check(), "2TB");
    assert_refused(Table::with_tuple_size(1 << 40, 32, Deletes::Every(2)), "The limit is");
}

#[test]
fn every_spelling_of_a_size_is_read_as_the_server_read_it() {
    for case in recorded_cases("settings") {
        let bytes = parse_memory(case["text"].as_str().unwrap()).ok();
        let accepted = bytes.filter(|&bytes| server(18, bytes).check().is_ok());
        assert_eq!(accepted.map(|bytes| bytes / KB), case["kB"].as_u64(), "{case}");
    }
    assert_refused(parse_memory("0900"), "octal");
}

fn recorded_vacuum(major: u32, case: &serde_json::Value) -> Vacuum {
    let number = |name: &str| case[name].as_u64().unwrap();
    let deletes = Deletes::Every(number("deleteEvery") as u32);
    let table = Table::with_tuple_size(number("rows"), number("tupleSize") as usize, deletes);
    let settings = Settings {
        indexes: number("indexes") as u32,
        old_transaction: case["oldTransaction"] == true,
        may_skip_indexes: case["skipIndexes"] == true,
        ..server(major, number("kB") * KB)
    };
    Vacuum::new(table.unwrap(), settings).parallel(case["parallel"] == true)
}

#[test]
fn each_line_of_verbose_is_the_servers_own() {
    let servers = recorded_cases("reports");
    assert_eq!(servers.len(), Version::MAJORS.count());
    for (major, recorded) in Version::MAJORS.zip(servers) {
        for case in recorded["vacuums"].as_array().unwrap() {
            let (vacuum, real) = (recorded_vacuum(major, case), case["verbose"].as_str().unwrap());
            let result = vacuum.run_stores().unwrap();
            if vacuum.table.rows < 50_000 {
                assert_eq!(vacuum.run().unwrap(), result, "{major} {case}");
            }
            if result.index_scans > 0 {
                let planned = format!("for index vacuuming (planned: {})", vacuum.workers());
                assert_eq!(real.contains(&planned), vacuum.workers() > 0, "{major} {case}");
                assert_eq!(
                    real.contains("for index vacuuming"),
                    vacuum.workers() > 0,
                    "{major} {case}"
                );
            }
            if major < 15 {
                let scans = real.matches("scanned index \"t_a_idx\"").count();
                assert_eq!(result.index_scans as usize, scans, "{major} {case}");
                continue;
            }
            // PGlite's nodes are smaller than a 64-bit server's, unless there is only the root.
            let comparable = |line: &str| match line.split_once(" MB accumulated") {
                Some((_, resets)) if result.dead_pages > 4 && result.peak_store_bytes > 0 => {
                    resets.to_owned()
                }
                _ => line.replace("postgres.public.", ""),
            };
            let modelled = ["finished", "pages:", "tuples:", "index scan", "parallel", "memory"];
            let real = real.lines().filter(|line| modelled.iter().any(|it| line.starts_with(it)));
            assert_eq!(
                Vec::from_iter(result.verbose.lines().map(comparable)),
                Vec::from_iter(real.map(comparable)),
                "{major} {case}"
            );
        }
    }
}

#[test]
fn nineteen_adds_up_its_stores_and_its_workers() {
    let settings = Settings { indexes: 4, ..server(19, 512 * KB) };
    let vacuum = Vacuum::new(table(750_000, "every 2"), settings).parallel(true);
    let result = vacuum.run_stores().unwrap();
    assert_eq!(vacuum.run().unwrap(), result);
    // Two stores of three segments, the last of two, and an empty one.
    assert!(
        result.verbose.ends_with(
            "\nparallel workers: index vacuum: 6 planned, 6 launched in total\n\
             memory usage: dead item storage 2.25 MB accumulated across 3 resets (limit 0.50 MB each)"
        ),
        "{}",
        result.verbose
    );
}

#[test]
fn the_shared_store_grows_in_the_steps_of_a_real_one() {
    for case in recorded_cases("shared-stores") {
        let number = |name: &str| case[name].as_u64().unwrap();
        let highest = case["highest"].as_array().unwrap().iter().cycle();
        let mut footprint = SharedFootprint::new(number("budget"));
        let mut steps = Vec::new();
        for (nth, highest) in (0..number("blocks")).zip(highest) {
            let offsets = [1, 2, 3, highest.as_u64().unwrap() as u16];
            let block = (number("first") + nth * number("stride")) as u32;
            footprint.add_block(block, if highest == 0 { &offsets[..1] } else { &offsets });
            steps.push([nth, footprint.memory_bytes()]);
        }
        steps.dedup_by_key(|[_, bytes]| *bytes);
        assert_eq!(serde_json::json!(steps), case["steps"], "{case}");
    }
}

/// Tries the settings at which the answer could change: the nearest powers of two, and the ends of the ranges.
fn assert_just_these_settings_give_one_pass(vacuum: Vacuum) -> OnePass {
    let mut census = Census::new(&vacuum.table);
    census.take(vacuum.table.pages()).unwrap();
    let answer = census.one_pass(&vacuum).unwrap().unwrap();
    let except = answer.except.clone().unwrap_or_default();
    let powers = (answer.least.ilog2() - 2..=answer.least.ilog2() + 2).map(|bit| 1 << bit);
    let edges = powers.chain([answer.least, except.start, except.end]);
    for memory in edges.flat_map(|edge| [edge.saturating_sub(KB), edge]).filter(|&it| it >= 64 * KB)
    {
        let mut vacuum = vacuum;
        vacuum.settings.memory = memory;
        let is_enough = census.result_of(&vacuum).unwrap().index_scans <= 1;
        assert_eq!(
            is_enough,
            memory >= answer.least && !except.contains(&memory),
            "{memory} {answer:?}"
        );
    }
    answer
}

#[test]
fn the_least_memory_can_lie_just_below_a_power_of_two_that_is_too_little() {
    let table = Table::with_tuple_size(105_000_000, 200, Deletes::Every(2)).unwrap();
    let answer = assert_just_these_settings_give_one_pass(Vacuum::new(table, server(18, MB)));
    assert!(answer.least <= 63 * MB);
    assert_eq!(answer.except.unwrap().start, 64 * MB);
}

#[test]
fn no_smaller_setting_gives_one_pass_with_or_without_workers() {
    let tables = (10_000..8_000_000u64, 32..400usize, any_deletes());
    proptest!(seeded(60), |((rows, size, deletes) in tables, major in 17..=18u32, parallel in any::<bool>())| {
        let table = Table::with_tuple_size(rows, size, deletes).unwrap();
        let settings = Settings { indexes: 2, ..server(major, MB) };
        assert_just_these_settings_give_one_pass(Vacuum::new(table, settings).parallel(parallel));
    });
}
