//! Whole VACUUMs against real servers', and the stores alone against whole VACUUMs.

use crate::support::*;
use compactify::page::Version;
use compactify::store::StoreKind;
use compactify::vacuum::table::*;
use proptest::prelude::*;

const MB: u64 = 1 << 20;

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
        rows in 100_000..6_000_000u64, deletes in any_deletes(), major in 16..=18u32,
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
