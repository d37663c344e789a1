//! Logs against what real servers wrote, and the advice against what they needed.

use crate::support::*;
use compactify::page::{MAX_TUPLES, Version};
use compactify::store::TidStore;
use compactify::store::radix::{Outline, SharedFootprint};
use compactify::vacuum::log::*;
use compactify::vacuum::table::{KB, MB};
use proptest::prelude::*;
use serde_json::Value as Json;
use std::sync::LazyLock;

fn read(text: &str) -> Vec<LogEntry> {
    read_vacuum_log(text.as_bytes(), None).unwrap()
}

fn read_as(text: &Json, major: u32) -> Vec<LogEntry> {
    read_vacuum_log(text.as_str().unwrap().as_bytes(), Version::new(major).ok()).unwrap()
}

fn with_major(server: &Json) -> (u32, &Json) {
    (server["postgres"].as_str().unwrap()[..2].parse().unwrap(), server)
}

fn servers() -> impl Iterator<Item = (u32, &'static Json)> {
    static LOGS: LazyLock<Vec<Json>> = LazyLock::new(|| recorded_cases("logs"));
    LOGS.iter().map(with_major)
}

fn form(major: u32, name: &str) -> String {
    let (_, server) = servers().find(|(own, _)| *own == major).unwrap();
    server["forms"][name].as_str().unwrap().to_owned()
}

fn all(json: &Json) -> &[Json] {
    json.as_array().unwrap()
}

fn of<'a>(entries: &'a [LogEntry], table: &str) -> &'a LogEntry {
    let is_of = |entry: &&LogEntry| entry.table.as_ref().is_some_and(|name| name.ends_with(table));
    entries.iter().find(is_of).unwrap_or_else(|| panic!("no {table} in {entries:?}"))
}

#[track_caller]
fn assert_says(entry: &LogEntry, words: &str) {
    let answer = entry.answer.join("\n");
    assert!(answer.contains(words), "\"{words}\" is not in:\n{answer}");
}

/// Each setting that was tried on the table, with whether it gave one pass.
#[track_caller]
fn assert_brackets(entry: &LogEntry, trials: &[Json], about: &str) {
    let MemoryRange { least, most } = entry.memory_for_one_pass.expect(about);
    for trial in trials {
        let (setting, is_enough) = (trial["kB"].as_u64().unwrap() * KB, trial["indexScans"] == 1);
        assert!(is_enough || setting < most.unwrap(), "{about}: {setting} failed, {entry:?}");
        assert!(!is_enough || setting >= least, "{about}: {setting} sufficed, {entry:?}");
    }
}

#[test]
fn the_range_holds_what_each_real_table_needed() {
    let mut logs = 0;
    for (major, server) in servers() {
        for table in all(&server["tables"]) {
            let about = format!("{major}, {}, parallel {}", table["pattern"], table["parallel"]);
            let trials = all(&table["trials"]);
            let enough = trials.iter().filter(|trial| trial["indexScans"] == 1);
            let needed = enough.map(|trial| trial["kB"].as_u64().unwrap() * KB).min().unwrap();
            for trial in trials {
                let entry = &read_as(&trial["verbose"], major)[0];
                assert_eq!(entry.index_scans, trial["indexScans"].as_u64(), "{about}");
                assert_eq!(entry.parallel, table["parallel"].as_bool(), "{about}");
                assert_brackets(entry, trials, &about);
                assert_brackets(&read(trial["verbose"].as_str().unwrap())[0], trials, &about);
                let most = entry.memory_for_one_pass.unwrap().most.unwrap();
                let limit = if major < 17 { needed + 2 * KB } else { needed * 4 };
                assert!(most <= limit, "{about}: {most} for {needed}");
                logs += 1;
            }
        }
    }
    assert!(logs > 400, "{logs}");
}

#[test]
fn so_does_the_range_for_a_row_of_the_progress_view() {
    let mut rows = 0;
    for (major, server) in servers() {
        for table in all(&server["tables"]) {
            for trial in all(&table["trials"]) {
                for row in all(&trial["progress"]) {
                    let entry = &read_as(row, major)[0];
                    if entry.pages > Some(0) {
                        assert_brackets(entry, all(&table["trials"]), row.as_str().unwrap());
                        let setting = trial["kB"].as_u64().unwrap() * KB;
                        assert!(
                            entry.maintenance_work_mem.is_none_or(|own| own == setting),
                            "{row}"
                        );
                        rows += 1;
                    }
                }
            }
        }
    }
    assert!(rows > 400, "{rows}");
}

#[test]
fn verbose_of_every_version_gives_the_counts_of_its_table() {
    for (major, server) in recorded_cases("reports").iter().map(with_major) {
        for case in all(&server["vacuums"]) {
            let number = |name: &str| case[name].as_u64().unwrap();
            let (text, dead) =
                (case["verbose"].as_str().unwrap(), number("rows") / number("deleteEvery"));
            let [entry] = &read(text)[..] else { panic!("{text}") };
            let removed = if case["oldTransaction"] == true { 0 } else { dead };
            assert_eq!(
                (entry.removed, entry.remain),
                (Some(removed), Some(number("rows") - removed))
            );
            assert!((entry.versions.0..=entry.versions.1).contains(&major), "{text}");
            assert!(major < 15 || entry.versions.1 - entry.versions.0 <= 1, "{text}");
            let passes = match text.split_once("index scans: ") {
                Some((_, rest)) => rest.lines().next().unwrap().parse().unwrap(),
                None => text.matches("scanned index \"t_a_idx\"").count() as u64,
            };
            assert_eq!(entry.index_scans, Some(passes), "{text}");
            if major >= 19 {
                assert!(entry.maintenance_work_mem.unwrap().abs_diff(number("kB") * KB) < 6 * KB);
            }
        }
    }
}

#[test]
fn verbose_as_psql_prints_it_has_an_entry_for_each_table_and_its_toast() {
    for (major, server) in servers() {
        let entries = read_as(&server["forms"]["verbose"], major);
        assert_eq!(entries.len(), 4, "{major}");
        let entry = of(&entries, "public.by_hand");
        let counts =
            [entry.pages, entry.removed, entry.remain, entry.not_yet_removable, entry.dead_pages];
        assert_eq!(counts, [2655, 400_000, 200_000, 0, 2655].map(Some), "{major}");
        assert_eq!(entry.index_scans, Some(if major < 17 { 3 } else { 1 }));
        assert_eq!(entry.needs_attention, major < 17);
        match major {
            13 | 14 => assert_eq!(entry.maintenance_work_mem, Some(MB)),
            15 | 16 => assert_says(entry, "between 1MB and 1174kB"),
            _ => assert_says(entry, "More memory would not have helped"),
        }
        if major < 17 {
            assert_says(entry, "set maintenance_work_mem to 2346kB");
        }
        assert_says(
            of(&entries, "few"),
            if major > 13 { "under 2% of the pages" } else { "1 index pass" },
        );
        assert_eq!((entries[1].index_scans, entries[1].memory_for_one_pass), (Some(0), None));
    }
}

#[test]
fn rows_that_an_old_snapshot_keeps_are_explained() {
    for (major, server) in servers() {
        for (name, kind) in
            [("held", LogKind::Verbose), ("log", LogKind::Autovacuum), ("full", LogKind::Full)]
        {
            let entries = read_as(&server["forms"][name], major);
            let entry = of(&entries, "held");
            assert_eq!((entry.kind, entry.not_yet_removable), (kind, Some(1000)), "{major}");
            assert_eq!(entry.cutoff.is_some(), kind != LogKind::Full);
            assert_says(entry, "could not remove 1,000 dead rows");
        }
    }
}

#[test]
fn a_log_reads_the_same_in_every_format_and_disguise() {
    for (major, server) in servers() {
        let forms = &server["forms"];
        let log = forms["log"].as_str().unwrap();
        let entries = read(log);
        let ledger = of(&entries, "postgres.public.ledger");
        assert_eq!((ledger.kind, ledger.removed), (LogKind::Autovacuum, Some(400_000)));
        assert_eq!(ledger.versions, (major, major));
        assert_eq!(ledger.index_scans, Some(if major < 17 { 3 } else { 1 }));

        let each_line =
            |prefix: &str| log.lines().map(|line| format!("{prefix}{line}\n")).collect::<String>();
        let disguises: [String; 7] = [
            log.replace('\n', "\r\n"),
            log.replace("\n\t", "#012#011"),
            each_line("Mar  3 10:00:01 db1 postgres[411]: [7-2] ").replace('\t', "#011"),
            each_line("> > "),
            log.replace('\t', "\u{a0} ")
                .replace("table \"", "table “")
                .replace("\": index", "”: index"),
            log.replace(" remain,", "\nremain,").replace("from table", "from\n table"),
            log.replace("400000", "400,000"),
        ];
        let formats = ["csv", "json"].into_iter().filter_map(|name| forms[name].as_str());
        for text in disguises.iter().map(String::as_str).chain(formats) {
            assert_eq!(read(text), entries, "{major}: {text}");
        }
    }
}

#[test]
fn an_excerpt_never_makes_the_top_unsafe() {
    for (major, server) in servers() {
        for table in &all(&server["tables"])[..2] {
            let trials = all(&table["trials"]);
            let text = trials[0]["verbose"].as_str().unwrap();
            let failed = trials.iter().filter(|trial| trial["indexScans"] != 1);
            let failed = failed.map(|trial| trial["kB"].as_u64().unwrap() * KB).max().unwrap();
            for cut in (0..text.len()).step_by(19) {
                for excerpt in [&text[..cut], &text[cut..]] {
                    for entry in read_vacuum_log(excerpt.as_bytes(), None).unwrap_or_default() {
                        let most = entry.memory_for_one_pass.and_then(|range| range.most);
                        assert!(most.is_none_or(|most| most > failed), "{major}: {excerpt}");
                    }
                }
            }
        }
    }
}

#[test]
fn an_excerpt_says_what_it_lacks() {
    let verbose = form(13, "verbose");
    let entry = &read(&verbose[..verbose.find("index \"by_hand_pkey\" now").unwrap()])[0];
    assert_eq!((entry.index_scans, entry.removed), (Some(3), None));
    assert_says(entry, "cut short");

    let entry = &read("tuples: 0 removed, 90 remain, 40 are dead but not yet removable")[0];
    assert_eq!((&entry.table, entry.index_scans, entry.not_yet_removable), (&None, None, Some(40)));
}

#[test]
fn the_messages_of_two_jobs_are_told_apart() {
    let entries = read(
        "INFO:  vacuuming \"db.public.a\"\nINFO:  vacuuming \"db.public.b\"\n\
         INFO:  launched 1 parallel vacuum worker for index vacuuming (planned: 1)\n\
         INFO:  finished vacuuming \"db.public.a\": index scans: 2\npages: 5 removed, 20 remain\n\
         INFO:  finished vacuuming \"db.public.b\": index scans: 1\npages: 0 removed, 7 remain\n",
    );
    let counts = |entry: &LogEntry| (entry.index_scans, entry.pages);
    assert_eq!(
        [of(&entries, ".a"), of(&entries, ".b")].map(counts),
        [(Some(2), Some(25)), (Some(1), Some(7))]
    );
    assert_eq!(entries[0].parallel, None);
}

#[test]
fn rarer_outcomes_get_their_own_words() {
    let summary = |scans: u32, line: &str| {
        let text = format!(
            "automatic aggressive vacuum to prevent wraparound of table \"d.s.t\": index scans: {scans}\n\
             pages: 0 removed, 9000000 remain, 9000000 scanned (100.00% of total)\n\
             removable cutoff: 9, which was 0 XIDs old when operation ended\n{line}"
        );
        read(&text).remove(0)
    };
    let dirty = "5000000 pages from table (55.56% of total)";
    let huge = summary(
        3,
        &format!("index scan needed: {dirty} had 400000000 dead item identifiers removed"),
    );
    assert_eq!((huge.versions, huge.memory_for_one_pass), ((15, 15), None));
    assert_says(&huge, "out of reach");
    let have = format!("{dirty} have 7000000 dead item identifiers");
    assert_says(&summary(0, &format!("index scan bypassed by failsafe: {have}")), "wraparound");
    assert_says(&summary(0, &format!("index scan bypassed: {have}")), "INDEX_CLEANUP was off");
    let missed = "tuples missed: 12 dead from 3 pages not removed due to cleanup lock contention";
    assert_says(&summary(1, missed), "could not prune 3 pages");
}

#[test]
fn the_statistics_view_reads_the_same_in_each_style() {
    for (major, server) in servers() {
        let entries = read_as(&server["forms"]["tables aligned"], major);
        assert_eq!(entries.len(), 5);
        let idle = of(&entries, "public.idle");
        assert_eq!(
            (idle.remain, idle.dead_tuples, idle.needs_attention),
            (Some(3000), Some(6000), true)
        );
        assert_says(idle, "autovacuum starts above 650");
        for style in ["tables expanded", "tables csv"] {
            assert_eq!(read_as(&server["forms"][style], major), entries, "{major} {style}");
        }
    }
}

#[test]
fn a_progress_row_tells_the_setting_and_projects_the_rest() {
    let entry = &read(
        "relid|phase|heap_blks_total|heap_blks_scanned|index_vacuum_count|max_dead_tuples|num_dead_tuples\n\
         24610|scanning heap|90000|41200|2|699049|466010\n",
    )[0];
    assert_eq!((entry.maintenance_work_mem, entry.versions), (Some(4 * MB), (13, 16)));
    assert_says(entry, "about 6 passes in all");
    assert_says(entry, "between 10920kB and 92MB");
}

#[test]
fn what_is_no_log_is_refused_with_the_cause() {
    let refused = |text: &str, cause| assert_refused(read_vacuum_log(text.as_bytes(), None), cause);
    refused("", "no report of a VACUUM");
    refused(
        "ERROR:  canceling autovacuum task\nCONTEXT:  automatic vacuum of table \"a.b.c\"",
        "no report",
    );
    refused("relname,n_live_tup,n_dead_tup\nt,5,many\n", "\"many\" in the column n_dead_tup");
    refused(" pid | phase | heap_blks_total\n-----+-------+----\n(0 rows)\n", "no rows");
    assert_refused(
        read_vacuum_log(form(18, "held").as_bytes(), Version::new(15).ok()),
        "It is of 18",
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    /// Real logs are of small tables. These go up to half a million dirty pages.
    #[test]
    fn the_bounds_hold_wherever_the_tids_lie(
        groups in prop_oneof![1..4u32, 1..60u32, 1..2000u32],
        stride in prop::sample::select(vec![1u32, 1, 3, 256]),
        fills in prop::collection::vec(prop::sample::select(vec![1u32, 4, 5, 16, 17, 33, 63, 65, 256]), 1..4),
        pages in prop::collection::vec((prop::sample::select(vec![1u16, 3, 4, 63, 255, 291]), 0..5u16), 1..6),
        more in prop_oneof![Just(0.0), 0.0..3.0],
    ) {
        let blocks = (0..groups).flat_map(|group| {
            (0..fills[group as usize % fills.len()]).map(move |block| group * stride * 256 + block)
        });
        let dirty: Vec<_> = blocks.zip(pages.iter().cycle()).map(|(block, &(dead, word))| {
            (block, dead, (dead + 64 * word).min(MAX_TUPLES as u16))
        }).collect();
        let (count, tids) = (dirty.len() as u64, dirty.iter().map(|page| u64::from(page.1)).sum());
        let blocks = u64::from(dirty.last().unwrap().0) + 1;
        let outline = Outline { blocks, dirty: (count, count), tids: (tids, tids), besides: 0 };
        let takes = |budget: u64, major: u32, is_shared: bool| {
            let mut local = TidStore::of(Version::new(major).unwrap(), budget);
            let mut shared = SharedFootprint::new(budget);
            for &(block, dead, highest) in &dirty {
                let offsets = &[1, 2, 3, highest][..dead.min(4).into()];
                if is_shared { shared.add_block(block, offsets) } else { local.add_block(block, offsets).unwrap() }
            }
            if is_shared { shared.memory_bytes() } else { local.memory_bytes() }
        };
        for (major, is_shared) in [(17, false), (18, false), (18, true)] {
            let (least, safe) = (outline.least_budget(is_shared), outline.safe_budget(is_shared));
            for budget in [safe + (safe as f64 * more) as u64, safe.next_power_of_two()] {
                prop_assert!(takes(budget, major, is_shared) <= budget, "{outline:?} {budget} {is_shared}");
            }
            for budget in [least - 1, (1 << (least - 1).ilog2()) - 1] {
                prop_assert!(takes(budget, major, is_shared) > budget, "{outline:?} {budget} {is_shared}");
            }
        }
    }

    #[test]
    fn no_numbers_cause_a_panic(
        numbers in prop::collection::vec(prop_oneof![0..3u64, 0..400_000u64, any::<u64>().prop_map(|n| n >> 22), any::<u64>()], 12),
        view in 0..3usize,
    ) {
        let mut text = [
            "vacuuming \"t\" launched # parallel vacuum worker index scans: # pages: # removed, # remain \
             tuples: # removed, # remain needed: # pages from table (1%) had # dead (limit #.# MB each)",
            "heap_blks_total,heap_blks_scanned,index_vacuum_count,max_dead_tuples,num_dead_tuples\n#,#,#,#,#\n",
            "heap_blks_total,heap_blks_scanned,index_vacuum_count,max_dead_tuple_bytes,dead_tuple_bytes,num_dead_item_ids\n#,#,#,#,#,#\n",
        ][view].to_owned();
        for number in numbers {
            text = text.replacen('#', &number.to_string(), 1);
        }
        for entry in read_vacuum_log(text.as_bytes(), None).unwrap_or_default() {
            prop_assert!(entry.memory_for_one_pass.is_none_or(|it| it.most.is_none_or(|most| it.least <= most)));
        }
    }
}

mod pg_class {
    use super::*;
    use compactify::input::ClassListing;
    use compactify::vacuum::catalog::{FrozenHorizon, Path};

    fn horizon(text: &str, next_xid: Option<u64>) -> FrozenHorizon {
        ClassListing::find(text.as_bytes(), next_xid, None)
            .unwrap()
            .unwrap()
            .horizon(None, Path::Layered)
    }

    #[test]
    fn a_whole_listing_gives_the_servers_datfrozenxid() {
        for (_, server) in servers() {
            let forms = &server["forms"];
            let [aligned, expanded, csv] = ["aligned", "expanded", "csv"]
                .map(|style| horizon(forms[format!("pg_class {style}")].as_str().unwrap(), None));
            assert_eq!(aligned.datfrozenxid.map(u64::from), forms["datfrozenxid"].as_u64());
            assert_eq!(aligned.rows, forms["pg_class csv"].as_str().unwrap().lines().count() - 1);
            assert_eq!((aligned.datminmxid, &aligned, &aligned), (Some(1), &expanded, &csv));
        }
    }

    #[test]
    fn ages_alone_tell_who_is_oldest_and_no_id() {
        let text = "table_name | age\n---+---\n orders | 900\n orders_pkey | 2147483647\n s.log | 2000000000\n";
        let bare = horizon(text, None);
        assert_eq!(
            (bare.datfrozenxid, bare.datminmxid, bare.held_by),
            (None, None, vec!["s.log".to_owned()])
        );
        assert_eq!(
            horizon(text, Some(1000)).datfrozenxid,
            Some(1000u32.wrapping_sub(2_000_000_000))
        );
    }

    #[test]
    fn ids_compare_across_wraparound_and_the_future_is_bogus() {
        assert_eq!(horizon("relname,relfrozenxid\na,100\nb,4294967000\n", None).held_by, ["b"]);
        assert_eq!(
            horizon("relname,relfrozenxid,age\na,100,5\nb,120,-15\n", None).bogus.unwrap(),
            "b"
        );
    }

    #[test]
    fn a_bad_row_is_named() {
        let find = |text: &str| ClassListing::find(text.as_bytes(), None, None);
        assert_refused(
            find("relname,relfrozenxid,age\na,100,5\nb,x7,1\n"),
            "\"x7\" in the row of \"b\"",
        );
        assert_refused(find("relname|relfrozenxid|age\na|100|5\nb|10"), "cut short");
    }
}
