//! A whole table's report. `test/api/table-report.test.js` holds it against a live server.

use crate::support::*;
use compactify::compact::Algorithm;
use compactify::page::tuple::*;
use compactify::page::*;
use compactify::store::TidStore;
use compactify::store::radix::Footprint;
use compactify::vacuum::report::{Options, Outcomes, TableReport, TableSurvey};
use compactify::vacuum::table::{Census, Deletes, Table};
use compactify::vacuum::{first_pass, second_pass};
use compactify::words::hex;
use compactify_engine::survey::is_sound;
use proptest::prelude::*;

fn report_with(input: &[u8], options: Options, outcomes: Outcomes) -> TableReport {
    let mut survey = TableSurvey::new(options, outcomes).unwrap();
    input.chunks(5000).for_each(|slice| survey.add(slice).unwrap());
    survey.finish().unwrap()
}

fn report(input: &[u8], told: &str) -> TableReport {
    let mut outcomes = Outcomes::default();
    if !told.is_empty() {
        outcomes.read(told).unwrap();
    }
    report_with(input, Options::default(), outcomes)
}

/// A full block of rows of 32 bytes, whose headers `edit` has been over.
fn block(number: u32, edit: impl Fn(OffsetNumber, &mut TupleHeader)) -> Page {
    let mut page = HeapPage::new(Page::empty(), number, Version::DEFAULT);
    while page.insert(&Row::of_size(32, 1)).is_ok() {}
    for lp in 1..=page.page.max_offset() {
        page.page.edit_header(lp, |header| {
            (header.xmin, header.infomask) = (Xid(700), HEAP_XMIN_COMMITTED | HEAP_XMAX_INVALID);
            edit(lp, header);
        });
    }
    *page.page
}

fn delete(header: &mut TupleHeader, xmax: u32, flags: u16) {
    (header.xmax, header.infomask) = (Xid(xmax), HEAP_XMIN_COMMITTED | flags);
}

/// Blocks from `first_dead` on have only dead rows.
fn with_dead_tail(blocks: u32, first_dead: u32, all_visible: bool) -> Vec<u8> {
    let (mut live, dead) =
        (block(0, |_, _| {}), block(0, |_, header| delete(header, 800, HEAP_XMAX_COMMITTED)));
    live.set_flag(PD_ALL_VISIBLE, all_visible);
    (0..blocks).flat_map(|nth| if nth < first_dead { live.0 } else { dead.0 }).collect()
}

/// Each pointer, each byte freed and each count is as the figures' own two passes have it.
fn assert_agrees_with_both_passes(page: &HeapPage) {
    let mut outcomes = Outcomes::default();
    outcomes.told = page.server().clone();
    let options = Options { version: Some(page.version), ..Options::default() };
    let algorithm = Algorithm::of(page.version);
    let first = first_pass(page, algorithm, None).unwrap();
    let (pruned, vacuumed) = (&first.after.page, second_pass(&first.after, algorithm).unwrap());
    let mut survey = TableSurvey::new(options, outcomes).unwrap();
    let mut visits = 0;
    let visited = survey.add_visiting(&page.page.0, &mut |_, _, found| {
        for (lp, id) in (1..).zip(&found.pointers) {
            let expected = pruned.item_id(lp);
            assert!(id.state() == expected.state(), "{lp}");
            assert!(id.state() == LpState::Normal || *id == expected, "{lp}");
        }
        assert_eq!(found.live, Visibility::of(page, None).tuples_that_are(Fate::Live).count());
        assert_eq!(found.bytes_freed, first.trace().bytes_freed);
        assert_eq!(found.bytes_freed_later, pruned.lower() - vacuumed.after.page.lower());
        assert_eq!(found.live + found.not_yet_removable, pruned.tuples().count());
        visits += 1;
    });
    assert_eq!((visited, visits), (Ok(()), 1));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn prunes_any_page_as_vacuum_does(mut page in any_page(), age in prop::option::of(0..300u32)) {
        prop_assume!(page.page.max_offset() > 0);
        let mut server = ServerFacts::default();
        server.conditions.oldest_xmin = age.map(|age| Xid(750 + age));
        page.set_server(server);
        assert_agrees_with_both_passes(&page);
    }

    #[test]
    fn finds_the_same_pages_damaged(page in any_page(), bits in prop::collection::vec(any::<u16>(), 200)) {
        let headers: Vec<_> = (page.page.item_ids().filter(|(_, id)| id.has_storage()))
            .flat_map(|(_, id)| id.offset()..id.offset() + HEADER_SIZE)
            .collect();
        let places = [Vec::from_iter(0..page.page.lower()), headers];
        for (bit, places) in bits.into_iter().map(usize::from).zip(places.iter().cycle()) {
            let mut damaged = Page::clone(&page.page);
            damaged.0[*places.get(bit / 8 % places.len().max(1)).unwrap_or(&0)] ^= 1 << (bit % 8);
            prop_assert_eq!(is_sound(&damaged), damaged.problems().is_empty());
            // Whatever it makes of the page, it must come to an end.
            let mut survey = TableSurvey::new(Options::default(), Outcomes::default()).unwrap();
            drop(survey.add(&damaged.0).and_then(|()| survey.finish()));
        }
    }

    #[test]
    fn counts_what_a_tid_store_allocates(
        major in 17..=18u32,
        budget in 16..30u32,
        stride in prop_oneof![Just(1u32), 1..80u32, 1..70_000u32],
        blocks in prop::collection::vec((any::<u32>(), 1..9u16, 9..=291u16), 0..4000),
    ) {
        let version = Version::new(major).unwrap();
        let (mut store, mut footprint) = (TidStore::of(version, 1 << budget), Footprint::new(version));
        let mut block = 0;
        for (gap, dead, highest) in blocks {
            prop_assert_eq!(footprint.memory_bytes(1 << budget), store.memory_bytes());
            block += 1 + gap % stride;
            store.add_block(block, &Vec::from_iter((1..dead).chain([highest]))).unwrap();
            footprint.add_block(block, dead.into(), highest);
        }
    }
}

/// Real pages with rollbacks, locks and multixacts: by their bytes alone, and with their server.
#[test]
fn judges_recorded_histories_as_the_page_figure_does() {
    for major in [13, 18] {
        for case in recorded_cases(&format!("histories-pg{major}")) {
            let pages = case["before"].as_array().unwrap().iter();
            for mut page in pages.map(|hex| page_from(hex, major)) {
                if page.page.max_offset() == 0 {
                    continue;
                }
                assert_agrees_with_both_passes(&page);
                let in_doubt = report(&page.page.0, "").range.is_some();
                assert_eq!(in_doubt, !page.doubts().is_empty());
                let mut server = ServerFacts::default();
                for (xid, outcome) in case["transactions"].as_object().unwrap() {
                    let outcome = outcome.as_str().unwrap().parse().unwrap();
                    server.transactions.set(xid.parse().unwrap(), outcome);
                }
                page.set_server(server);
                assert_agrees_with_both_passes(&page);
            }
        }
    }
}

#[test]
fn a_cycle_of_versions_is_damage() {
    let page = block(0, |lp, header| {
        if lp <= 3 {
            delete(header, 700, HEAP_XMAX_COMMITTED);
            header.ctid.offset = lp % 3 + 1;
            header.infomask2 |= HEAP_HOT_UPDATED;
        }
    });
    assert_eq!(report(&page.0, "").unreadable_blocks, 1);
}

#[test]
fn an_unhinted_delete_gives_a_range_that_its_outcome_closes() {
    let file: Vec<u8> =
        (0..4).flat_map(|n| block(n, |_, header| delete(header, 809, 0)).0).collect();
    let open = report(&file, "");
    assert_eq!((open.live, open.dead, open.doubtful, open.blocks_after_vacuum), (0, 0, 904, 4));
    let range = open.range.unwrap();
    assert_eq!((range.live, range.blocks_after_vacuum_full), ([0, 904], [0, 4]));
    assert!(open.summary[0].contains("0 to 904 live") && open.notes[0].contains("transaction 809"));

    for (told, live, after) in [
        ("809 aborted", 904, 4),
        ("xid,status\r\n\"809\",\"in progress\"\r\n", 904, 4),
        (" 4294968105 | committed\n(1 row)", 0, 0),
        ("700 to 900 committed", 0, 0),
        ("809 aborted\n700 to 900 committed", 904, 4),
        ("4294967000 to 4294968200 committed", 0, 0),
    ] {
        let closed = report(&file, told);
        assert_eq!((closed.live, closed.dead, closed.doubtful), (live, 904 - live, 0), "{told}");
        assert_eq!((closed.blocks_after_vacuum, closed.range), (after, None), "{told}");
    }
    let held = report(&file, "809 committed horizon 805");
    assert_eq!((held.dead, held.not_yet_removable, held.blocks_after_vacuum_full), (904, 904, 4));
    assert_refused(Outcomes::default().read("(0 rows)"), "names no outcome");
}

#[test]
fn one_update_in_doubt_leaves_the_number_of_rows_certain() {
    let update = |inserter| {
        block(0, move |lp, header| match lp % 2 {
            0 => delete(header, 809, 0),
            _ => (header.xmin, header.infomask) = (Xid(inserter), HEAP_XMAX_INVALID),
        })
    };
    assert_eq!(report(&update(809).0, "").range.unwrap().live, [113, 113]);
    assert_eq!(report(&update(810).0, "").range.unwrap().live, [0, 226]);
}

/// Transactions on both sides of the wraparound, under a multixact whose members wrap too.
#[test]
fn reads_the_servers_logs_across_wraparound() {
    const LAST: u32 = u32::MAX;
    let files = |path: &str| {
        let mut file = vec![0; 32 * BLCKSZ];
        let mut put = |at: usize, bytes: &[u8]| file[at..][..bytes.len()].copy_from_slice(bytes);
        match path {
            // 4294967295 committed. 3 aborted, 4 committed, 5 crashed, 6 is running, 7 is too new.
            "pg_xact/0FFF" => put(32 * BLCKSZ - 1, &[0b01 << 6]),
            "pg_xact/0000" => put(0, &[0b10 << 6, 0b01]),
            "global/pg_control" => [(8, 1800u32), (64, 7), (120, 6)]
                .into_iter()
                .for_each(|(at, field)| put(at, &field.to_le_bytes())),
            "pg_multixact/offsets/0000" => put(9 * 4, &LAST.to_le_bytes()),
            // The last member only locks. The updater is the first after the skipped one.
            "pg_multixact/members/14078" => put(5 * BLCKSZ + 258 * 20 + 16, &[3]),
            "pg_multixact/members/0000" => put(0, &[0, 5, 0, 0, 0, 0, 0, 0, 4]),
            _ => return None,
        }
        Some(file)
    };
    for (xmax, flags, expected) in [
        (LAST, 0, (0, 226, 0)),
        (3, 0, (226, 0, 0)),
        (4, 0, (0, 226, 0)),
        (5, 0, (226, 0, 0)),
        (6, 0, (226, 0, 0)),
        (7, 0, (0, 0, 226)),
        (1 << 20, 0, (0, 0, 226)),
        (9, HEAP_XMAX_IS_MULTI, (0, 226, 0)),
        (10, HEAP_XMAX_IS_MULTI, (0, 0, 226)),
    ] {
        let mut outcomes = Outcomes::default();
        outcomes.use_files(Box::new(files), Version::DEFAULT);
        let page = block(0, |_, header| delete(header, xmax, flags));
        let found = report_with(&page.0, Options::default(), outcomes);
        assert_eq!((found.live, found.dead, found.doubtful), expected, "{xmax}");
        assert_eq!(found.not_yet_removable, 0);
    }
}

#[test]
fn a_short_empty_end_is_cut_off_only_if_vacuum_does_not_see_what_is_before_it() {
    let after = |first_dead, all_visible, indexes| {
        let options = Options { indexes: Some(indexes), ..Options::default() };
        let file = with_dead_tail(160, first_dead, all_visible);
        report_with(&file, options, Outcomes::default()).blocks_after_vacuum
    };
    assert_eq!([after(150, false, 1), after(151, false, 1), after(151, true, 1)], [150, 160, 151]);
    // For two blocks the index is skipped, and their pointers stay.
    assert_eq!([after(158, true, 1), after(158, true, 0)], [160, 158]);
}

#[test]
fn the_memory_for_one_pass_is_that_of_the_same_table_in_the_vacuum_figure() {
    let page = block(0, |lp, header| {
        if lp % 2 == 0 {
            delete(header, 800, HEAP_XMAX_COMMITTED);
        }
    });
    for (major, blocks) in [(16, 2000), (17, 3000), (18, 300), (18, 3000)] {
        let version = Version::new(major).unwrap();
        let table = Table::with_tuple_size(226 * blocks, 32, Deletes::Every(2)).unwrap();
        let mut census = Census::new(&table);
        census.take(table.pages()).unwrap();
        let options = Options { version: Some(version), ..Options::default() };
        let found = report_with(&page.0.repeat(blocks as usize), options, Outcomes::default());
        assert_eq!(found.memory_for_one_pass, census.memory_for_one_pass(version).unwrap());
    }
}

#[test]
fn psqls_output_gives_the_files_report() {
    let file = recording("forms/table.bin");
    let lines = |before: &str, after: &str| -> String {
        file.chunks(BLCKSZ).map(|page| format!("{before}{}{after}", hex(page))).collect()
    };
    for text in [
        lines("\\x", "\n"),
        lines("\\\\x", "\r\n"),
        lines("", "\n").to_uppercase().trim_end().to_owned(),
        format!(
            " n | get_raw_page\n---+{}\n{}(3 rows)\n",
            "-".repeat(16388),
            lines(" 1 | \\x", " \n")
        ),
        format!("\u{feff}blocks 3\n{}", lines("\"0x", "\",\n")),
    ] {
        assert_eq!(report(text.as_bytes(), ""), report(&file, ""), "{text:.40}");
    }

    let refusal = |text: &[u8]| {
        let mut survey = TableSurvey::new(Options::default(), Outcomes::default())?;
        survey.add(text).and_then(|()| survey.finish())
    };
    let text = lines("\\x", "\n");
    assert_refused(refusal(&text.as_bytes()[..20_000]), "Line 2 has 3,611 hex digits");
    assert_refused(refusal(format!("blocks 5\n{text}").as_bytes()), "3 of the table's 5 blocks");
    assert_refused(refusal(b"ERROR:  permission denied"), "permission denied");
    assert_refused(refusal(b"hello"), "no page in hex");
    assert_refused(refusal(&vec![b','; 2 << 20]), "too long");
    assert_refused(refusal(&recording("forms/not-heap/gin.bin")), "a GIN index");
}

#[test]
fn says_which_blocks_it_left_out() {
    let mut file = recording("forms/table.bin");
    file[BLCKSZ + 24] ^= 1;
    file.extend([vec![0; BLCKSZ], recording("forms/not-heap/gin.bin"), vec![1; 100]].concat());
    let found = report(&file, "");
    assert_eq!((found.blocks, found.unreadable_blocks, found.blocks_after_vacuum), (5, 3, 5));
    let notes = found.notes.join(" ");
    for part in ["Damaged, and left out: 1 block, first block 1", "first block 4", "at 100 of"] {
        assert!(notes.contains(part), "{notes}");
    }
}
