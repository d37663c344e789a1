//! Pages rebuilt from lists of their items.

use crate::input::{form, forms, passed_on, read, wrapped_by_terminal};
use crate::support::*;
use compactify::page::inspect::ITEM_COLUMNS;
use compactify::page::{HeapPage, ItemId};
use compactify::vacuum::export::items_csv;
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
fn an_incomplete_table_is_refused() {
    for (rows, cause) in [
        ("1,8160,1,32\n3,8128,1,32", "pointer 2 is not listed"),
        ("1,8160,1,32\n1,8128,1,32", "listed twice"),
        ("1,8160,1,32\n(2 rows)", "1 of its 2 rows"),
        ("1,8160,7,32", "from 0 to 3"),
        ("1,8160,1,32\n2,8128", "Row 2 has 2 cells"),
    ] {
        assert_refused(read(format!("lp,lp_off,lp_flags,lp_len\n{rows}"), 0), cause);
    }
    assert_refused(read("lp | lp_len\n1 | 32", 0), "lacks lp_off and lp_flags");
}
