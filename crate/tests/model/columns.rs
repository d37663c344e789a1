//! Decoded values, against what the server printed for the same rows.

use crate::input::{form, read};
use crate::support::*;
use compactify::page::columns::{Columns, DecodedTuple, FieldKind};
use compactify::page::{HeapPage, Row, Tid, Value, Xid};
use compactify::vacuum::export::items_csv;
use proptest::prelude::*;

const TYPES: &str = "int, bool, int8, smallint, varchar(20), numeric(12, 4), double precision, float(24), \
                     date, time, timestamp(3) with time zone, interval, uuid, bytea, char(3), point, text";

fn page() -> HeapPage {
    read(recording("forms/columns/page.bin"), 0).unwrap().page
}

fn decode(page: &HeapPage, lp: u16, columns: &str) -> DecodedTuple {
    columns.parse::<Columns>().unwrap().decode(page, lp).unwrap()
}

#[test]
fn values_read_as_the_server_prints_them() {
    let create = String::from_utf8(recording("forms/columns/table.sql")).unwrap();
    for columns in [TYPES, &create, &form("columns/described")] {
        for (lp, row) in (1..).zip(form("columns/values").lines()) {
            let DecodedTuple { fields, stopped } = decode(&page(), lp, columns);
            assert_eq!((fields.len(), stopped), (17, None));
            assert_eq!(fields[4].name, if columns == TYPES { "column 5" } else { "Mixed, Case" });
            for (field, printed) in fields.iter().zip(row.split('|')) {
                let text = field.text.as_deref().unwrap_or("NULL");
                match (lp, printed.len(), field.kind) {
                    (3, 9000, FieldKind::Compressed) => assert!(text.contains("pglz: 9,000 bytes")),
                    (4, 9600, FieldKind::Toast) => assert!(text.contains("pointer: 9,600 bytes")),
                    _ if printed == "(1,2)" => {
                        assert_eq!(text, "\\x000000000000f03f0000000000000040")
                    }
                    _ => assert_eq!(text, printed),
                }
            }
        }
    }
}

#[test]
fn fields_account_for_padding_and_for_added_columns() {
    let mut page = empty_page(18);
    page.insert(&Row::new(&[Value::Bool(true), Value::BigInt(5)]).unwrap()).unwrap();
    let fields = decode(&page, 1, "date bool, n bigint, later text[]").fields;
    assert_eq!((fields[1].offset, fields[1].length, fields[1].padding), (8184, 8, 7));
    assert_eq!((fields[0].name.as_str(), fields[2].kind), ("date", FieldKind::Missing));
}

#[test]
fn decoding_stops_with_a_reason() {
    for (columns, decoded, cause) in
        [("int, m mood, int8", 1, "\"mood\" of m is unknown"), ("int, bool", 2, "has 17 columns")]
    {
        let tuple = decode(&page(), 1, columns);
        assert_eq!(tuple.fields.len(), decoded);
        assert!(tuple.stopped.unwrap().contains(cause), "{cause}");
    }
    assert_refused(" ".parse::<Columns>(), "no columns");
    assert_refused("create table c (a int) inherits (p)".parse::<Columns>(), "does not list all");
    let rebuilt = read(form("partial/items-four-columns"), 0).unwrap().page;
    assert_refused(TYPES.parse::<Columns>().unwrap().decode(&rebuilt, 1), "unknown");
}

#[test]
fn bytes_that_are_no_numeric_are_shown_as_they_are() {
    let mut page = empty_page(18);
    page.insert(&Row::new(&[Value::Text("abcdef".to_owned())]).unwrap()).unwrap();
    assert_eq!(decode(&page, 1, "numeric").fields[0].text.as_deref(), Some("\\x616263646566"));
}

#[test]
fn exported_cells_stay_text() {
    let csv = items_csv(&page(), Some(&TYPES.parse().unwrap())).unwrap();
    for cell in [",'=1+1,", ",\"'(0,1)\",", ",'-9000000000000000000,", ",'2024-02-29,"] {
        assert!(csv.contains(cell), "{cell} in {csv}");
    }
}

#[test]
fn any_types_over_any_bytes_stay_within_the_tuple() {
    let words: Vec<&str> =
        TYPES.split(", ").chain(["(", ")", "[", "\"é", "--", "create table", "name"]).collect();
    let list = prop::collection::vec(
        (prop::sample::select(words), prop::sample::select(vec![",", ",", " "])),
        1..12,
    );
    proptest!(seeded(2000), |(list in list, data in prop::collection::vec(any::<u8>(), 100))| {
        let mut page = empty_page(18);
        page.insert(&Row::new(&vec![Value::BigInt(0); 13]).unwrap()).unwrap();
        page.page.0[8092..].copy_from_slice(&data);
        let text: String = list.into_iter().flat_map(<[&str; 2]>::from).collect();
        for columns in text.parse::<Columns>().iter() {
            for field in columns.decode(&page, 1).unwrap().fields {
                prop_assert!(field.offset >= 8088 && field.offset + field.length <= 8192);
            }
        }
    });
}

/// The value of a tuple whose only column holds `datum`.
fn printed(datum: &[u8], type_name: &str, major: u32) -> String {
    let mut tuple = Row::new(&[Value::Bool(true)]).unwrap().stamped(Xid(3), Tid::new(0, 1));
    tuple.splice(tuple.len() - 1.., datum.iter().copied());
    let mut page = empty_page(major);
    page.page.add_item(1, &tuple);
    let DecodedTuple { mut fields, stopped } = decode(&page, 1, type_name);
    assert_eq!(stopped, None);
    fields.remove(0).text.unwrap()
}

#[test]
fn random_values_of_each_type_read_as_the_server_prints_them() {
    for case in recorded_cases("values") {
        let type_name = case["type"].as_str().unwrap();
        for value in case["values"].as_array().unwrap() {
            assert_eq!(printed(&unhex(&value[0]), type_name, 18), value[1], "{type_name} {value}");
        }
    }
}

#[test]
fn the_longest_interval_is_infinite_only_from_17() {
    let datum = [&i64::MAX.to_le_bytes()[..], &i32::MAX.to_le_bytes(), &i32::MAX.to_le_bytes()];
    assert_eq!(
        [16, 17].map(|major| printed(&datum.concat(), "interval", major)),
        ["178956970 years 7 mons 2147483647 days 2562047788:00:54.775807", "infinity"]
    );
}

#[test]
fn a_description_reads_the_same_in_each_of_psqls_styles() {
    let case = &recorded_cases("descriptions")[0];
    let page = page_from(&case["page"], 18);
    let texts = case["texts"].as_object().unwrap().iter().map(|(style, text)| (&**style, text));
    for (style, text) in texts.chain([("CREATE TABLE", &case["create"])]) {
        let text = text.as_str().unwrap();
        let each_line = |edit: fn(&str) -> String| text.lines().map(edit).collect::<String>();
        let mut pastes = vec![
            text.to_owned(),
            text.replace('\n', "\r"),
            "\u{feff}".to_owned() + &each_line(|line| format!("{}\r\n", line.trim_end())),
            each_line(|line| format!("    {line}  \n")),
            format!("```\npostgres=# \\d d\n{text}\n\npostgres=# \n```\n"),
        ];
        if style.contains("linestyle") {
            pastes.push(each_line(|line| format!("> {line}\n")));
        }
        for paste in pastes {
            let columns: Columns = paste.parse().unwrap();
            assert_eq!(
                serde_json::json!(Vec::from_iter(columns.names())),
                case["names"],
                "{style}\n{paste}"
            );
            for (lp, row) in (1..).zip(case["rows"].as_array().unwrap()) {
                let DecodedTuple { fields, stopped } = columns.decode(&page, lp).unwrap();
                assert_eq!(stopped, None, "{style}\n{paste}");
                // An array is shown as bytes.
                for (nth, field) in
                    fields.into_iter().enumerate().filter(|(_, it)| it.name != "spans")
                {
                    assert_eq!(field.text.unwrap(), row[nth], "{style}\n{paste}");
                }
            }
        }
    }
}

#[test]
fn tables_are_told_from_statements_that_look_like_them() {
    for text in [
        "| Column | Type |\n| --- | --- |\n| a | int |\n| b | text |",
        "column_name | data_type\n------------+-----------\na | integer\nb | text\n(2 rows)",
        "create table t (a int,\n-- ------ ------\n b text default 'a' || 'b' || 'c' || 'd')",
        "create table t (\n------ ------\na      int,\nb      text)",
        "a int, b text default 'a' || 'b' || 'c' || 'd'",
    ] {
        assert!(text.parse::<Columns>().unwrap().names().eq(["a", "b"]), "{text}");
    }
    assert!("\"a|b|c|d|e\" int".parse::<Columns>().unwrap().names().eq(["a|b|c|d|e"]));
}
