//! Our inserts, updates and deletes against pages that a server built with the same SQL.

use crate::support::*;
use compactify::page::{Value::*, *};

/// A statement's rows share a transaction there and not here, so transaction IDs are left out.
fn shape(page: &Page) -> (usize, bool, Vec<inspect::HeapPageItem>) {
    let mut items = inspect::heap_page_items(page);
    for item in &mut items {
        item.t_xmin = None;
        item.t_xmax = item.t_xmax.take().filter(|xmax| xmax == "0");
    }
    (page.upper(), page.has_flag(PD_HAS_FREE_LINES), items)
}

fn assert_builds(name: &str, build: impl Fn(&mut HeapPage)) {
    for major in TRACED_MAJORS {
        let mut page = empty_page(major);
        build(&mut page);
        let recorded = page_from(&recorded_case(major, name)["before"], major);
        assert_eq!(shape(&page.page), shape(&recorded.page), "{name} on {major}");
    }
}

fn insert(
    page: &mut HeapPage,
    ids: std::ops::RangeInclusive<i32>,
    row: impl Fn(i32) -> Vec<Value>,
) {
    for id in ids {
        page.insert(&Row::new(&row(id)).unwrap()).unwrap();
    }
}

/// The live tuples whose first column is a multiple of `n` plus `rest`, and that column.
fn matching(page: &HeapPage, n: i32, rest: i32) -> Vec<(OffsetNumber, i32)> {
    let first_column = |lp| {
        i32::from_le_bytes(*page.page.tuple(lp).unwrap().data().unwrap().first_chunk().unwrap())
    };
    page.live_tuples()
        .into_iter()
        .map(|lp| (lp, first_column(lp)))
        .filter(|(_, a)| a % n == rest)
        .collect()
}

fn delete(page: &mut HeapPage, n: i32, rest: i32) {
    let lps: Vec<_> = matching(page, n, rest).into_iter().map(|(lp, _)| lp).collect();
    page.delete(&lps).unwrap();
}

fn update(page: &mut HeapPage, n: i32, kind: Update, row: impl Fn(i32) -> [Value; 2]) {
    for (lp, a) in matching(page, n, 0) {
        page.update(lp, Some(Row::new(&row(a)).unwrap()), kind).unwrap();
    }
}

#[test]
fn rows_have_the_servers_bitmaps_padding_and_lengths() {
    assert_builds("mixed-with-nulls", |page| {
        insert(page, 1..=55, |g| {
            let text = Text("x".repeat(g as usize * 7 % 150));
            vec![
                Int(g),
                text,
                if g % 3 == 0 { Null } else { BigInt((g % 3).into()) },
                Bool(g % 2 == 0),
            ]
        });
        delete(page, 4, 1);
    });
}

#[test]
fn inserts_reuse_freed_pointers() {
    assert_builds("refilled-few-dead", |page| {
        insert(page, 1..=226, |a| vec![Int(a)]);
        delete(page, 2, 0);
        *page = vacuumed(page);
        insert(page, 301..=400, |a| vec![Int(a)]);
        delete(page, 25, 0);
    });
}

#[test]
fn hot_updates_make_chains() {
    assert_builds("hot-second-round", |page| {
        insert(page, 1..=60, |a| vec![Int(a), Int(0)]);
        update(page, 2, Update::Hot, |a| [Int(a), Int(1)]);
        *page = vacuumed(page);
        update(page, 3, Update::Hot, |a| [Int(a), Int(2)]);
        delete(page, 10, 0);
    });
}

#[test]
fn other_updates_do_not() {
    assert_builds("non-hot-update", |page| {
        insert(page, 1..=60, |a| vec![Int(a), Int(0)]);
        update(page, 3, Update::NonHot, |a| [Int(a + 1000), Int(0)]);
    });
}

#[test]
fn a_full_page_says_so_and_stays_as_it_is() {
    for (name, cause) in [("nothing-dead", "needs 32 bytes"), ("no-columns", "291 line pointers")] {
        let mut page = page_from(&recorded_case(18, name)["before"], 18);
        let before = page.clone();
        assert_refused(page.insert(&page.typical_row()), cause);
        assert_refused(page.update(1, None, Update::Hot), "The page is full");
        assert_eq!(page, before);
    }
}

#[test]
fn a_delete_is_all_or_nothing() {
    let mut page = page_from(&recorded_case(18, "hot-chains")["pruned"], 18);
    page.delete(&[3]).unwrap();
    let before = page.clone();
    for (lp, cause) in [
        (0, "no line pointer 0"),
        (999, "no line pointer"),
        (2, "redirects"),
        (3, "already dead"),
        (12, "LP_DEAD"),
    ] {
        assert_refused(page.delete(&[1, lp]), cause);
    }
    assert_eq!(page, before);
}

#[test]
fn only_a_delete_can_be_rolled_back() {
    let mut page = empty_page(18);
    insert(&mut page, 1..=2, |a| vec![Int(a)]);
    page.delete(&[1]).unwrap();
    page.update(2, None, Update::Hot).unwrap();
    assert_refused(page.undelete(2), "updated, not deleted");
    assert_refused(page.undelete(3), "not deleted");
    page.undelete(1).unwrap();
    assert_eq!(vacuumed(&page).live_tuples(), [1, 3]);
}

#[test]
fn a_new_page_is_initialised_by_its_first_insert() {
    let mut page = HeapPage::new(Page::NEW, 70_000, Version::DEFAULT);
    assert_eq!(vacuumed(&page), page);
    assert_eq!(page.insert(&Row::of_size(MAX_TUPLE_SIZE, 1)), Ok(1));
    assert_eq!(page.page.problems(), []);
    assert_eq!(HeapPage::new(*page.page, 0, page.version).block, 70_000);
}
