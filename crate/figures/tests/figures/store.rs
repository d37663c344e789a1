mod marking;
mod pictures;

use crate::support::*;
use compactify::store::StoreKind;
use compactify_figures::tid_store::{Phase, StoreCommand as C, StoreFigure};
use compactify_kit::handover::PrunedPage;
use compactify_kit::scene::Shape;
use compactify_kit::*;

/// Sends a command, and then lets the stores catch up, as the element does.
fn send(figure: &mut StoreFigure, command: C) {
    figure.apply(command).unwrap();
    while figure.view().filling {
        figure.apply(C::Fill).unwrap();
    }
}

fn seek(figure: &mut StoreFigure, share: f64) {
    send(figure, C::Player(Transport::Seek(share)));
}

fn finish(figure: &mut StoreFigure, command: C) {
    send(figure, command);
    seek(figure, 1.0);
}

fn page(block: u32, pointers: &str) -> C {
    C::Page(PrunedPage { block, pointers: pointers.to_owned() })
}

fn counter(figure: &StoreFigure, name: &str) -> usize {
    fact(&figure.view().counters, name)
}

/// All that is written on the canvas.
fn texts(figure: &StoreFigure) -> Vec<String> {
    let text = |shape| if let Shape::Text { text, .. } = shape { Some(text) } else { None };
    figure.scene(0, WIDTH).shapes.into_iter().filter_map(text).collect()
}

fn kinds() -> impl Iterator<Item = &'static str> {
    StoreKind::ALL.iter().map(|kind| kind.name()).chain(["all"])
}

#[test]
fn lookups_find_the_pages_dead_tids_and_no_others() {
    let mut figure = StoreFigure::default();
    finish(&mut figure, page(9, "idnid"));
    for (offset, dead) in (1..).zip([false, true, false, false, true, false]) {
        finish(&mut figure, C::Lookup(format!("(9,{offset})")));
        assert_eq!(figure.view().caption.ends_with("found."), dead, "offset {offset}");
    }
    let spot = spot_of(&figure, "(9,5)");
    finish(&mut figure, C::Press(spot));
    assert_eq!(figure.view().tid, "(9,5)");
}

#[test]
fn the_scan_removes_an_index_entry_for_each_dead_tid() {
    let mut figure: StoreFigure = configured(&[("phase", "scan")]);
    assert!(!figure.view().indexes_clean);
    finish(&mut figure, C::Phase(Phase::Scan));
    let view = figure.view();
    assert!(view.indexes_clean);
    assert_eq!(fact(&view.counters, "entries removed"), fact(&view.counters, "dead TIDs"));
    assert_eq!(fact(&view.counters, "lookups"), 7 * 110);
}

#[test]
fn side_by_side_each_store_has_the_numbers_that_it_has_alone() {
    let mut all: StoreFigure = configured(&[("kind", "all")]);
    finish(&mut all, C::Lookup("(300,9)".into()));
    let rows = all.view().comparison.unwrap().rows;
    assert_eq!(rows.len(), StoreKind::ALL.len());
    for row in rows {
        let mut one: StoreFigure = configured(&[("kind", &row[0]), ("blocks", "2000")]);
        finish(&mut one, C::Lookup("(300,9)".into()));
        let alone: Vec<_> = one.view().counters.into_iter().map(|fact| fact.value).collect();
        assert_eq!(alone[2..], row[1..], "{}", row[0]);
    }
}

#[test]
fn a_large_table_is_read_in_slices_and_only_once() {
    let mut figure: StoreFigure = configured(&[("kind", "radix"), ("blocks", "300000")]);
    assert!(figure.view().caption.starts_with("Reading the table"));
    assert!(counter(&figure, "blocks read") < 30_000);
    send(&mut figure, C::Fill);
    assert!(counter(&figure, "dead TIDs") > 2_000_000);

    for command in [C::Lookup("(299999,1)".into()), C::Phase(Phase::Scan), C::Phase(Phase::Collect)]
    {
        figure.apply(command).unwrap();
        assert!(!figure.view().filling);
        assert!(figure.scene(0, WIDTH).shapes.len() < 4000);
    }
    finish(&mut figure, C::Phase(Phase::Scan));
    assert_eq!(counter(&figure, "lookups"), 800);
    assert!(figure.view().caption.starts_with("The other 32,999,200 entries"));
}

#[test]
fn a_frame_of_collecting_is_the_same_from_either_direction() {
    let [mut forward, mut back] = [0, 1].map(|_| configured::<StoreFigure>(&[("kind", "packed")]));
    seek(&mut forward, 0.2);
    seek(&mut back, 0.95);
    let later = counter(&back, "dead TIDs");
    seek(&mut forward, 0.6);
    seek(&mut back, 0.6);
    assert!(counter(&back, "dead TIDs") < later);
    assert_eq!(forward.scene(0, WIDTH), back.scene(0, WIDTH));
}

#[test]
fn a_wrong_attribute_is_named_and_changes_nothing() {
    for (name, value, cause) in [
        ("kind", "btree", "array, array-encoded, tbm"),
        ("blocks", "0", "from 1 to 300,000 blocks"),
        ("blocks", "300001", "from 1 to 300,000 blocks"),
        ("blocks", "many", "not a whole number"),
    ] {
        let mut figure = StoreFigure::default();
        let wrong = attributes(&[("phase", "scan"), (name, value)]);
        let error = figure.configure(&wrong, &Attributes::default()).unwrap_err().0;
        assert!(error.contains(name) && error.contains(cause), "{error}");
        assert_eq!(figure.view().phase, Phase::Collect);
    }
}
