//! Every recorded VACUUM of versions 13 to 18, byte for byte and copy for copy.

use crate::support::*;
use compactify::compact::Algorithm;
use compactify::page::tuple::{HEAP_XMAX_COMMITTED, HEAP_XMAX_INVALID, HEAP_XMIN_FROZEN};
use compactify::page::*;
use compactify::vacuum::{Pass, first_pass, second_pass};
use serde_json::{Value as Json, json};

fn for_each_case(check: impl Fn(&Json, u32, &str)) {
    for major in TRACED_MAJORS {
        let cases = recorded_cases(&format!("pages-pg{major}"));
        assert!(!cases.is_empty());
        for case in &cases {
            check(case, major, &format!("{} on {major}", case["name"]));
        }
    }
}

/// Blanks what only a running server knows.
fn comparable(page: &Page) -> Page {
    let mut page = page.clone();
    page.0[pd::LSN..pd::FLAGS].fill(0);
    page.set_flag(!PD_HAS_FREE_LINES, false);
    page.set_prune_xid(Xid::INVALID);
    for lp in 1..=page.max_offset() {
        page.edit_header(lp, |header| {
            header.infomask &= !(HEAP_XMIN_FROZEN | HEAP_XMAX_COMMITTED | HEAP_XMAX_INVALID);
        });
    }
    page
}

fn assert_as_recorded(pass: &Pass, page: &Json, copies: &Json, name: &str) {
    let (ours, theirs) = (comparable(&pass.after.page), comparable(&page_from(page, 18).page));
    let difference = ours.0.iter().zip(&theirs.0).position(|(ours, theirs)| ours != theirs);
    assert_eq!(difference, None, "{name}: the first offset at which the pages differ");

    let copies: Vec<_> =
        copies.as_array().unwrap().iter().filter(|copy| copy["length"] != 0).collect();
    assert_eq!(json!(pass.trace().copies), json!(copies), "{name}");
}

#[test]
fn header_and_items_are_those_of_pageinspect() {
    for_each_case(|case, major, name| {
        let page = page_from(&case["before"], major).page;
        assert_eq!(json!(inspect::page_header(&page)), case["header"], "{name}");
        assert_eq!(json!(inspect::heap_page_items(&page)), case["items"], "{name}");
        assert_eq!(page.problems(), [], "{name}");
    });
}

#[test]
fn both_passes_leave_the_servers_page_by_the_servers_copies() {
    for_each_case(|case, major, name| {
        let page = page_from(&case["before"], major);
        let algorithm = Algorithm::of(page.version);
        let first = first_pass(&page, algorithm, None).unwrap();
        assert_as_recorded(&first, &case["pruned"], &case["pruneCopies"], name);
        let second = second_pass(&first.after, algorithm).unwrap();
        assert_as_recorded(&second, &case["vacuumed"], &case["vacuumCopies"], name);
    });
}

#[test]
fn both_sorts_make_the_comparisons_of_pg_qsort() {
    for case in recorded_cases("pages-pg13") {
        let page = page_from(&case["before"], 13);
        let [sort, inlined] = [Algorithm::Sort, Algorithm::SortInlined]
            .map(|algorithm| first_pass(&page, algorithm, None).unwrap().trace());
        let recorded = case["pruneComparisons"].as_u64().unwrap_or(0);
        assert_eq!(sort.comparisons as u64, recorded, "{}", case["name"]);
        assert_eq!(sort, inlined, "{}", case["name"]);
    }
}
