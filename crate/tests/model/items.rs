//! Pages rebuilt from lists of their items.

use crate::input::{form, forms, passed_on, read, wrapped_by_terminal};
use crate::support::*;
use compactify::compact::Algorithm;
use compactify::input::{Opened, Options, ReadJob, read_slice};
use compactify::job::Job;
use compactify::page::inspect::{HeapPageItem, ITEM_COLUMNS, page_header};
use compactify::page::*;
use compactify::sample::Preset;
use compactify::vacuum::export::items_csv;
use compactify::vacuum::first_pass;
use compactify::words::hex;
use proptest::prelude::*;
use serde_json::Value as Json;

fn rows(page: &HeapPage) -> Vec<Json> {
    page.items().iter().map(|item| serde_json::to_value(item).unwrap()).collect()
}

fn pointers(page: &HeapPage) -> Vec<ItemId> {
    page.page.item_ids().map(|(_, id)| id).collect()
}

#[track_caller]
fn assert_shows(page: &HeapPage, original: &HeapPage, given: &[&str]) {
    let mut expected = rows(original);
    for row in &mut expected {
        for column in ITEM_COLUMNS.iter().filter(|column| !given.contains(column)) {
            row[column] = Json::Null;
        }
    }
    assert_eq!(rows(page), expected);
}

fn table(page: &HeapPage, columns: &[&str]) -> String {
    let cell = |value: &Json| value.to_string().replace("null", "");
    let line =
        |row: &Json| columns.iter().map(|name| cell(&row[name])).collect::<Vec<_>>().join("|");
    let lines: Vec<String> = rows(page).iter().rev().map(line).collect();
    format!("{}\n{}", columns.join("|"), lines.join("\n"))
}

#[test]
fn every_partial_form_gives_its_columns_and_no_others() {
    let original = read(recording("forms/page.bin"), 0).unwrap().page;
    let forms = forms("partial");
    assert_eq!(forms.len(), 10);
    for (name, text) in forms {
        let given = match name.as_str() {
            "items-four-columns" => 4,
            "pg_filedump-items" => 12,
            _ => 14,
        };
        let mut inputs = passed_on(&text);
        if ["items-aligned", "items-csv", "items-expanded", "items-json"].contains(&name.as_str()) {
            inputs
                .extend([57, 80, 132].map(|width| wrapped_by_terminal(&text, width).into_bytes()));
        }
        for (way, input) in inputs.into_iter().enumerate() {
            let opened =
                read(input, 0).unwrap_or_else(|error| panic!("{name}, way {way}: {error}"));
            assert_shows(&opened.page, &original, &ITEM_COLUMNS[..given]);
            assert_eq!(opened.source.checksum, None);
            // Without headers, nothing is dead.
            let expected = if given == 4 { original.clone() } else { vacuumed(&original) };
            assert_eq!(pointers(&vacuumed(&opened.page)), pointers(&expected), "{name}");
        }
    }
}

#[test]
fn any_set_of_columns_makes_a_sound_page() {
    let original = read(recording("forms/page.bin"), 0).unwrap().page;
    for set in 0..1 << 10 {
        let chosen = |&(index, _): &(usize, &str)| index < 4 || set >> (index - 4) & 1 == 1;
        let columns: Vec<&str> = ITEM_COLUMNS
            .into_iter()
            .enumerate()
            .rev()
            .filter(chosen)
            .map(|(_, name)| name)
            .collect();
        let page = read(table(&original, &columns), 0).unwrap().page;
        assert_shows(&page, &original, &columns);
        let after = vacuumed(&page);
        assert_eq!(after.page.problems(), [], "{columns:?}");
        for lp in original.live_tuples() {
            assert!(after.page.tuple(lp).is_some(), "{columns:?} lose tuple {lp}");
        }
    }
}

#[test]
fn exported_items_read_back_and_vacuum_as_the_server_did() {
    for case in recorded_cases("pages-pg18") {
        let original = page_from(&case["before"], 18);
        if original.page.max_offset() > 0 {
            let page = read(items_csv(&original, None).unwrap(), 0).unwrap().page;
            assert_shows(&page, &original, &ITEM_COLUMNS);
            assert_eq!(pointers(&vacuumed(&page)), pointers(&page_from(&case["vacuumed"], 18)));
        }
    }
}

#[test]
fn a_remark_between_rows_loses_none() {
    let text = form("partial/items-csv").replace("\n30,", "\nLook at this one:\n30,");
    assert_eq!(read(text, 0).unwrap().page.page.max_offset(), 62);
}

#[test]
fn a_hole_between_tuples_is_noted() {
    let notes = read("lp,lp_off,lp_flags,lp_len\n1,8000,1,32", 0).unwrap().source.notes;
    assert!(notes.iter().any(|note| note.contains("items may be missing")));
}

#[test]
fn a_table_that_cannot_be_read_is_refused_with_its_cause() {
    for (rows, cause) in [
        ("1,8160,1,32\n1,8128,1,32", "listed twice"),
        ("0,8160,1,32", "no line pointer 0"),
        ("1,8160,7,32", "from 0 to 3"),
        ("1,8160,1,32\n2,8128", "Row 2 has 2 cells"),
        ("1,8160,1,32\n2,\"8128,1,32\n3,8096,1,32", "Row 2 opens a quotation"),
        ("1,9,2,0\n3,8160,1,32", "redirects to 9"),
        ("1,8160,1,32\n400,8128,1,32", "at most 291 items"),
    ] {
        assert_refused(read(format!("lp,lp_off,lp_flags,lp_len\n{rows}"), 0), cause);
    }
    assert_refused(read("lp,t_infomask\n1,2304\n2,12q", 0), "Row 2 has \"12q\" as its t_infomask");
    let visible =
        "select ctid, xmin, xmax, id from t;\n ctid | xmin | xmax | id\n (0,1) | 7 | 8 | 1";
    assert_refused(read(visible, 0), "rows that a SELECT sees");
}

fn listing(name: &str) -> String {
    String::from_utf8(recording(&format!("listings/{name}"))).unwrap()
}

/// A letter for each listed pointer after the first pass, or the pointer that it redirects to.
fn pruned(page: &HeapPage) -> String {
    let after = first_pass(page, Algorithm::Sort, None).unwrap().after;
    let state = |item: &HeapPageItem| match after.page.item_id(item.lp) {
        id if id.state() == LpState::Redirect => id.target().to_string(),
        id => ["u", "n", "", "d"][id.state() as usize].to_owned(),
    };
    after.items().iter().map(state).collect()
}

#[track_caller]
fn assert_noted(opened: &Opened, words: &str) {
    let notes = &opened.source.notes;
    assert!(notes.iter().any(|note| note.contains(words)), "no \"{words}\" in {notes:#?}");
}

#[test]
fn recorded_listings_give_their_items_and_prune_as_the_server_did() {
    let cases: Vec<Json> = serde_json::from_str(&listing("expected.json")).unwrap();
    assert_eq!(cases.len(), 18);
    for case in cases {
        let name = case["file"].as_str().unwrap();
        for (way, input) in passed_on(&listing(name)).into_iter().enumerate() {
            let page = read(input, 0).unwrap_or_else(|it| panic!("{name}, way {way}: {it}")).page;
            let number =
                |value: &Json| value.as_str().map_or(value.clone(), |it| it.parse().unwrap());
            let fields = ["lp", "lp_flags", "lp_off", "lp_len", "t_xmin", "t_xmax"];
            let item =
                |row: &Json| fields.iter().map(|field| number(&row[field])).collect::<Json>();
            assert_eq!(rows(&page).iter().map(item).collect::<Json>(), case["items"], "{name}");
            // The names of flags do not give the number of columns, which is in t_infomask2.
            for mask in
                &["t_infomask", "t_infomask2"][..2 - usize::from(name.contains("flag-names"))]
            {
                let masks: Json = rows(&page).iter().map(|row| row[mask].clone()).collect();
                assert!(case[mask].is_null() || case[mask] == masks, "{name}: {masks}");
            }
            if case["t_dataKnown"] == true {
                assert_eq!(rows(&page)[1]["t_data"], "\\x020000000e000000", "{name}");
            }
            let after = first_pass(&page, Algorithm::Sort, None).unwrap().after;
            let flags: Json = after.items().iter().map(|item| item.lp_flags).collect();
            assert!(
                case["flagsAfterPrune"].is_null() || case["flagsAfterPrune"] == flags,
                "{name}"
            );
        }
    }
}

#[test]
fn the_well_known_view_follows_its_chain_and_doubts_a_lock() {
    let opened = read(listing("helper-view.txt"), 0).unwrap();
    assert_eq!(pruned(&opened.page), "n8nddnun");
    assert_eq!(opened.page.doubts().iter().map(|it| it.xmax).collect::<Vec<_>>(), [730]);
    assert!(!opened.page.knows_layout());
    assert_noted(&opened, "only a lock");
    assert_noted(&opened, "all counts of bytes are unknown");
}

#[test]
fn every_limit_is_stated() {
    let opened = read(listing("xmin-xmax-only.txt"), 0).unwrap();
    for limit in [
        "order of the rows",
        "no lp_flags",
        "layout",
        "none for a lock",
        "every insert",
        "no HOT chain",
    ] {
        assert_noted(&opened, limit);
    }
}

#[test]
fn rows_that_are_missing_are_counted_and_never_shown() {
    let text = listing("limit-with-header.txt");
    let opened = read(&text, 0).unwrap();
    assert_noted(&opened, "6 of 30 pointers");
    assert_eq!((opened.page.page.lower(), opened.page.page.upper()), (144, 6032));
    assert_eq!(page_header(&opened.page.page).lsn, "0/157C248");
    let after = vacuumed(&opened.page);
    assert_eq!((after.items().len(), after.page.max_offset()), (6, 30));
    assert!(!after.knows("upper") && !after.page.has_flag(PD_ALL_VISIBLE));

    let (header, items) = text.split_once("\n\n").unwrap();
    assert_noted(&read(format!("{items}\n{header}"), 0).unwrap(), "6 of 30 pointers");
    assert_noted(&read(items, 0).unwrap(), "LIMIT 6");
    assert_noted(&read(text.replace("  144 |", "   28 |"), 0).unwrap(), "does not fit");
    assert_noted(
        &read(items.replace("(6 rows)", "...\n(30 rows)"), 0).unwrap(),
        "6 of at least 30",
    );
    let last = read("lp|t_xmin|t_xmax\n77|9|0\n76|8|9", 0).unwrap();
    assert_noted(&last, "2 of at least 77 pointers");
    assert_eq!(pruned(&last.page), "dn");
}

/// Each is of a row that was updated twice within its page, and of another that is alive.
#[test]
fn a_chain_is_followed_in_every_shape_that_people_publish() {
    let view = "
 ctid  | state  | xmin  | xmax  | hhu | hot | t_ctid
-------+--------+-------+-------+-----+-----+--------
 (3,1) | normal | 811 c | 812 c | t   |     | (3,3)
 (3,2) | normal | 811 f | 0 a   |     |     | (3,2)
 (3,3) | normal | 812 c | 813 c | t   | t   | (3,4)
 (3,4) | normal | 813   | 0 a   |     | t   | (3,4)
(4 rows)";
    let each = |edit: &dyn Fn(&str) -> String| view.lines().map(|it| edit(it) + "\n").collect();
    let cells = |line: &str| line.split('|').map(str::trim).map(String::from).collect::<Vec<_>>();
    let records = |write: &dyn Fn(usize, &str, &str) -> String| {
        let lines: Vec<_> = view.lines().filter(|line| line.contains('|')).map(cells).collect();
        let record =
            |row: usize| lines[0].iter().zip(&lines[row]).map(move |(a, b)| write(row, a, b));
        (1..lines.len()).flat_map(record).collect::<String>()
    };
    let mut shapes: Vec<String> = vec![
        view.to_owned(),
        view.replace(" c ", "c  ").replace(" a ", "a  "),
        view.replace(" c ", " (committed) ").replace(" a ", " (aborted) "),
        view.replace('|', "│").replace('-', "─").replace('+', "┼"),
        view.replace("   |", " \t|").to_uppercase().replace(" C ", " c ").replace(" A ", " a "),
        view.replace(['|', '+'], " "),
        view.replace('\n', "\n\n"),
        view.replace("\n (3,3)", "\nNow look at this, and at 4:\n (3,3)"),
        each(&|line| format!("# {line}")),
        each(&|line| {
            format!("{line}{}", if line.contains(',') { "  -- see | here, 2" } else { "" })
        }),
        each(&|line| format!("| {} |", line.replace('+', "|").replace("t_ctid", "`t_ctid`"))),
        each(&|line| cells(line).join("\t")),
        each(&|line| cells(line).join(",")),
        each(&|line| cells(line).join(";")),
        records(&|row, name, value| {
            let heading =
                if name == "ctid" { format!("-[ RECORD {row} ]--\n") } else { String::new() };
            format!("{heading}{name:6} | {value}\n")
        }),
        records(&|_, name, value| match name {
            "ctid" => format!("{{\n  \"{name}\": \"{value}\",\n"),
            "t_ctid" => format!("  \"{name}\": \"{value}\"\n}},\n"),
            _ => format!("  \"{name}\": \"{value}\",\n"),
        }),
    ];
    shapes.extend(
        [
            "slot | xmin | xmax | ctid | xmin_committed | xmax_committed | hot | heap_only
               1 |  811 |  812 | (3,3) | t | t | t | f
               2 |  811 |    0 | (3,2) | t | f | f | f
               3 |  812 |  813 | (3,4) | t | t | t | t
               4 |  813 |    0 | (3,4) | f | f | f | t",
            "lp | t_xmin | t_xmax | t_ctid | infomask | infomask2
              1 | 811 | 812 | (3,3) | XMAX_COMMITTED|XMIN_COMMITTED | HOT_UPDATED
              2 | 811 |   0 | (3,2) | XMAX_INVALID|XMIN_COMMITTED |
              3 | 812 | 813 | (3,4) | UPDATED|XMAX_COMMITTED|XMIN_COMMITTED | HEAP_ONLY_TUPLE|HOT_UPDATED
              4 | 813 |   0 | (3,4) | UPDATED|XMAX_INVALID | HEAP_ONLY_TUPLE",
            "SELECT lp, t_xmin, t_xmax, t_ctid,
                    to_hex(t_infomask2), to_hex(t_infomask)
             FROM heap_page_items(get_raw_page('t', 3));
             lp | t_xmin | t_xmax | t_ctid | to_hex | to_hex
              1 | 811 | 812 | (3,3) | 4002 | 502
              2 | 811 |   0 | (3,2) | 2    | 902
              3 | 812 | 813 | (3,4) | c002 | 2502
              4 | 813 |   0 | (3,4) | 8002 | 2802",
            "lp  t_xmin  t_xmax  t_ctid  t_infomask  t_infomask2
             1   811     812     (3,3)   0x0502      0x4002
             2   811     0       (3,2)   0x0902      0x0002
             3   812     813     (3,4)   0x2502      0xC002
             4   813     0       (3,4)   0x2802      0x8002",
            "lp|lp_off|t_xmin|t_xmax|t_ctid|is_hot_updated
             1|8,160|811|812|(3,3)|true\n2|8,128|811|0|(3,2)|false
             3|8,096|812|813|(3,4)|true\n4|8,064|813|0|(3,4)|false",
        ]
        .map(String::from),
    );
    for shape in shapes {
        let opened = read(&shape, 0).unwrap_or_else(|error| panic!("{error}\n{shape}"));
        assert_eq!(pruned(&opened.page), "4nun", "{shape}");
        assert_eq!((opened.page.block, opened.source.blocks), (3, 1), "{shape}");
    }
}

#[test]
fn pointers_without_a_tuple_are_read_or_derived() {
    for (text, expected, note) in [
        (
            "ctid|state|xmin\n(0,1)|redirect to 4|\n(0,2)|dead\n(0,3)|unused|\n(0,4)|normal|9 c",
            "4dun",
            "layout",
        ),
        ("lp|lp_flags|t_xmin|t_infomask2\n1|2||\n2|1|9|32770\n3|1|7|2", "2nn", "layout"),
        ("lp|lp_flags|t_xmin\n1|2|\n2|1|7\n3|1|9", "3nn", "is a guess"),
        ("lp|lp_off|lp_len\n1|3|0\n2|0|0\n3|8160|32", "3un", "could as well be dead"),
        ("t_xmin | t_xmax\n---+---\n   |   \n 7 | 0\n(2 rows)", "un", "order of the rows"),
        ("t_xmin|t_xmax|t_ctid\n7|8|(0,5)\n8|0|(0,5)", "dn", "2 of at least 5"),
        ("lp|t_xmin|t_xmax|status\n1|7|8|dead\n2|8|0|live", "dn", "no lp_flags"),
    ] {
        let opened = read(text, 0).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(pruned(&opened.page), expected, "{text}");
        assert_noted(&opened, note);
    }
}

#[test]
fn masks_that_could_be_decimal_or_hex_are_said_to_be() {
    let text = "lp | t_xmin | t_xmax | t_infomask\n 1 | 7 | 8 | 502";
    let mask = |opened: Opened| opened.page.items()[0].t_infomask;
    assert_noted(&read(text, 0).unwrap(), "t_infomask is ambiguous");
    assert_eq!(mask(read(text, 0).unwrap()), Some(502));
    assert_eq!(mask(read(text.replace("502", "0x502"), 0).unwrap()), Some(0x502));
    assert_eq!(
        mask(read(format!("select to_hex(t_infomask) …;\n{text}"), 0).unwrap()),
        Some(0x502)
    );
    assert_eq!(mask(read(format!("{text}\n 2 | 7 | 0 | 902"), 0).unwrap()), Some(0x502));
}

#[test]
fn several_listings_are_several_blocks_and_other_tables_are_passed_over() {
    let index = " itemoffset | ctid | dead\n---+---+---\n 1 | (0,1) | f\n 2 | (0,2) | f\n";
    let (first, second) = (listing("helper-view.txt"), listing("xmin-xmax-only.txt"));
    let text = [&first.replace("(8 rows)", ""), index, "=> VACUUM t;\n", &second].concat();
    let opened = [0, 1].map(|block| read(&text, block).unwrap());
    assert_eq!(opened.each_ref().map(|it| pruned(&it.page)), ["n8nddnun", "ndnddddn"]);
    assert_eq!(opened[0].source.blocks, 2);
}

#[test]
fn a_block_opens_by_its_own_number() {
    let text = "ctid|state|xmin\n(40,1)|normal|7\n(41,1)|normal|8\n(41,2)|dead|";
    assert_eq!([1, 41].map(|block| pruned(&read(text, block).unwrap().page)), ["nd"; 2]);
    assert_refused(read(text, 42), "no block 42");
    let page = Preset::Fresh.build(Version::DEFAULT);
    let opened = read(hex(&page.page.0), page.block).unwrap();
    assert!(page.block > 0 && opened.page.page == page.page);
    assert_eq!(opened.source.block_number, page.block);
}

#[test]
fn values_are_joined_with_their_padding() {
    let mut page = empty_page(18);
    let values = [
        Value::Bool(true),
        Value::Int(9),
        Value::Null,
        Value::Text("abc".into()),
        Value::BigInt(5),
    ];
    page.insert(&Row::new(&values).unwrap()).unwrap();
    let item = &page.items()[0];
    let attrs = r#"{"\\x01","\\x09000000",NULL,"\\x09616263","\\x0500000000000000"}"#;
    let text = format!("lp|lp_off|lp_len|t_attrs\n1|{}|{}|{attrs}", item.lp_off, item.lp_len);
    let found = &read(text, 0).unwrap().page.items()[0];
    assert_eq!((&found.t_data, &found.t_bits), (&item.t_data, &item.t_bits));
}

#[test]
fn what_a_spreadsheet_leaves_changes_nothing() {
    let sheet = |name: &str| read(recording(&format!("spreadsheets/{name}.csv")), 0).unwrap();
    let clean = read(form("partial/items-csv"), 0).unwrap();
    for name in ["empty-row", "repeated-header", "total-row", "trailing-empty-cells-dropped"] {
        let Opened { page, source } = sheet(name);
        assert_eq!((page, source), (clean.page.clone(), clean.source.clone()), "{name}");
    }
    for (name, items) in [("dollar", 5), ("leading-dot", 5), ("column-named-block", 3)] {
        let Opened { page, source } = sheet(&format!("own-export-{name}"));
        assert_eq!((page.items().len(), source.blocks, source.block_number), (items, 1, 4));
    }
}

#[test]
fn any_page_with_any_text_goes_out_and_comes_back_whole() {
    #[rustfmt::skip]
    let scraps = [
        "$", "*", "=>", "=#", ".", "\"", "'", ",", ";", "|", "\t", "\n", "\r", "\x1b", "\x01", " ", "--", "> ",
        "(3 rows)", "lines ", "lp,lp_off", "lp_off", "Total", "7", "(7", "\\000\\", "Block 1 ***", "é", "\u{feff}",
        "\"lp\":", "-[ RECORD 1 ]", "HEAP_UPDATED", "...",
    ];
    let scrap = prop_oneof![4 => prop::sample::select(scraps.to_vec()).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    let text = prop::collection::vec(scrap, 0..6).prop_map(|scraps| scraps.concat());
    let names = [
        "block", "blkno", "lp", "xmin", "state", "hot", "ctid", "lower", "upper", "a,b", "a|b",
        "a;b", "a\tb", "select", "1st",
    ];
    let names = prop::sample::subsequence(names.to_vec(), 2).prop_shuffle();
    let texts =
        prop::collection::vec([prop::option::of(text.clone()), prop::option::of(text)], 0..12);
    proptest!(seeded(400), |(names in names, texts in texts, doomed: u16)| {
        let mut page = HeapPage::new(Page::empty(), 4, Version::DEFAULT);
        for row in texts {
            let lp = page.insert(&Row::new(&row.map(|it| it.map_or(Value::Null, Value::Text))).unwrap()).unwrap();
            if doomed >> lp & 1 == 1 {
                page.delete(&[lp]).unwrap();
            }
        }
        let columns = format!("\"{}\" text, \"{}\" text", names[0], names[1]).parse().unwrap();
        let opened = read(items_csv(&page, Some(&columns)).unwrap(), 0).unwrap();
        prop_assert_eq!((opened.page.items(), opened.source.blocks), (page.items(), 1));
    });
    proptest!(seeded(40), |(page in any_page())| {
        prop_assert_eq!(read(items_csv(&page, None).unwrap(), 0).unwrap().page.items(), page.items());
    });
}

#[test]
fn a_page_without_a_layout_goes_out_without_one() {
    let page = read(listing("no-layout-flag-names.txt"), 0).unwrap().page;
    let csv = items_csv(&page, None).unwrap();
    assert!(csv.contains("\n2,,1,,726,727,"), "{csv}");
    assert_eq!(read(csv, 0).unwrap().page.items(), page.items());
}

#[test]
fn a_worker_hands_over_what_would_have_been_read() {
    for text in [
        listing("limit-with-header.txt"),
        form("whole/xxd"),
        form("partial/pg_filedump-items"),
        query_output(18, "reader"),
    ] {
        let mut job = ReadJob::new(vec![text.len() as u32, 0]).unwrap();
        let report = job.advance(text.as_bytes(), &|| 0.0).unwrap();
        let handed = read_slice(report.as_bytes(), text.len() as u64, &Options::default()).unwrap();
        let direct = read(&text, 0).unwrap();
        assert_eq!((handed.page, handed.source), (direct.page, direct.source));
    }
}
