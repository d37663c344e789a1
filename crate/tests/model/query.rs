//! The query that brings a page with its server's facts. `histories.rs` checks that they suffice.

use crate::support::*;
use compactify::input::{self, Opened, Options, page_query, read_server_facts};
use compactify::page::columns::Columns;
use compactify::page::*;

fn read(text: &str) -> compactify::error::Result<Opened> {
    input::read(text.as_bytes(), &Options::default())
}

#[test]
fn it_names_the_table_and_the_block() {
    let query = page_query("sales.\"Bob's\"", 7);
    assert!(query.starts_with("WITH target AS (SELECT 'sales.\"Bob''s\"'::regclass AS rel, 7 AS"));
}

#[test]
fn the_manual_gives_the_same_query() {
    let manual = std::fs::read_to_string(format!("{RECORDINGS}/../docs/query.md")).unwrap();
    assert!(manual.replace("\r\n", "\n").contains(&page_query("my_table", 0)));
}

#[test]
fn it_can_stand_between_a_shells_double_quotes() {
    assert!(!page_query("my_table", 0).contains(['"', '$', '`', '\\', '!']));
}

#[test]
fn its_columns_decode_domains_enums_unknown_types_and_dropped_columns() {
    let Opened { page, source } = read(&query_output(18, "columns")).unwrap();
    let columns: Columns = source.server.unwrap().columns.parse().unwrap();
    let decoded = columns.decode(&page, 3).unwrap();
    assert_eq!(decoded.stopped, None);
    let shown: Vec<_> = (decoded.fields.iter())
        .map(|field| format!("{} = {}", field.name, field.text.as_ref().unwrap()))
        .collect();
    assert_eq!(
        [0, 2, 4, 6, 7].map(|at| shown[at].as_str()),
        ["id = 3", "check = t", "cost = 3.00", "mark = x", "Odd, \"name\" = row 3"]
    );
}

#[test]
fn only_a_transaction_in_the_same_database_holds_the_horizon() {
    let horizon = |name| read(&query_output(18, name)).unwrap().source.server.unwrap().oldest_xmin;
    assert!(horizon("reader").is_some());
    assert_eq!(horizon("another database"), None);
}

#[test]
fn what_follows_the_value_is_not_taken_for_more_of_it() {
    let output = query_output(18, "too old");
    let page = read(&output).unwrap().page;
    assert_eq!(read(&format!("{output}cafe\n")).unwrap().page, page);
}

#[test]
fn an_output_that_is_cut_short_or_spoilt_is_refused() {
    let output = query_output(18, "too old");
    assert_refused(read(&output[..output.len() - 101]), "paste all of its output");
    let hex = |text: &str| compactify::words::hex(text.as_bytes());
    assert_refused(read(&output.replace(&hex("indexes"), &hex("indices"))), "spoilt");
}

#[test]
fn a_block_that_vacuum_has_cut_off_is_explained() {
    let error = "ERROR:  block number 5 is out of range for relation \"t\"";
    assert_refused(read(error), "TRUNCATE OFF");
}

#[test]
fn facts_that_make_no_sense_are_refused() {
    assert_refused(read_server_facts("committed=12,x"), "\"x\" is no whole number");
    assert_refused(read_server_facts("multixact=1:12/share"), "multixact mode \"share\"");
    assert_refused(read_server_facts("after-checkpoint=false"), "takes no value");
    assert_refused(read_server_facts(&"running=7 ".repeat(99_999)), "limit");
}

#[test]
fn an_edit_comes_after_every_transaction_that_the_server_named() {
    let mut page = empty_page(18);
    page.insert(&Row::of_size(40, 1)).unwrap();
    page.set_server(read_server_facts("multixact=1:900/keysh running=900").unwrap());
    assert_eq!(page.begin(), Xid(901));
}
