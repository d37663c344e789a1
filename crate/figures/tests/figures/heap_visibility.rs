//! The heap page's snapshot, its freezing, and what a server has told it.

use crate::support::*;
use compactify_figures::heap_page::{HeapCommand as C, HeapFigure, Tool};
use compactify_kit::*;

fn caption_at(figure: &mut HeapFigure, step: usize) -> String {
    figure.apply(C::Player(Transport::Step(step as f64))).unwrap();
    figure.view().lanes.remove(0).caption
}

fn captions(pairs: &[(&str, &str)]) -> Vec<String> {
    let mut figure: HeapFigure = configured(pairs);
    (0..=figure.view().player.steps).map(|step| caption_at(&mut figure, step)).collect()
}

/// One row, HOT-updated three times under an old transaction.
fn four_versions() -> HeapFigure {
    let pairs = [("tuples", "1"), ("delete", ""), ("old-transaction", "")];
    let mut figure: HeapFigure = configured(&pairs);
    figure.apply(C::Tool(Tool::HotUpdate)).unwrap();
    for version in ["1", "2", "3"] {
        figure.apply(C::Press(spot_of(&figure, version))).unwrap();
    }
    figure.apply(C::ListItems(true)).unwrap();
    figure
}

fn seen(figure: &HeapFigure) -> Vec<usize> {
    let items = (1..).zip(figure.view().items);
    items.filter(|(_, item)| item.contains("snapshot sees it")).map(|(lp, _)| lp).collect()
}

#[test]
fn a_snapshot_sees_one_version_of_a_row_wherever_it_sits() {
    let mut figure = four_versions();
    let caption = caption_at(&mut figure, 0);
    assert!(caption.contains("3 tuples are dead but not yet removable"), "{caption}");
    assert!(caption.contains("can still see 1 of them"), "{caption}");

    let places = figure.view().snapshot.unwrap().places;
    let sights = places.iter().map(|place| {
        figure.apply(C::Snapshot(place.value.parse().unwrap())).unwrap();
        seen(&figure)
    });
    assert_eq!(sights.collect::<Vec<_>>(), [vec![], vec![1], vec![2], vec![3], vec![4]]);
}

#[test]
fn vacuum_removes_only_the_versions_before_the_snapshot() {
    let mut figure = four_versions();
    let places = figure.view().snapshot.unwrap().places;
    figure.apply(C::Snapshot(places[2].value.parse().unwrap())).unwrap();
    assert!(caption_at(&mut figure, 1).starts_with("Pointer 1 now redirects to 2"));
}

#[test]
fn freezing_and_all_visible_are_steps_only_when_asked_for_and_come_last() {
    let plain = captions(&[("page", "wide-rows")]);
    assert_eq!(captions(&[("page", "wide-rows"), ("visibility", "")]), plain);

    let frozen = captions(&[("page", "wide-rows"), ("freeze", "")]);
    assert_eq!(frozen[..plain.len() - 1], plain[..plain.len() - 1]);
    assert!(frozen[plain.len()].starts_with("FREEZE was asked for, so 3 tuples are frozen"));

    let second = captions(&[("page", "wide-rows"), ("pass", "second")]);
    let marked = captions(&[("page", "wide-rows"), ("pass", "second"), ("visibility", "")]);
    assert_eq!(marked.len(), second.len() + 1);
    assert!(marked[second.len()].contains("marked all visible"));
}

#[test]
fn a_pass_without_steps_leaves_nothing_to_undo() {
    let mut figure: HeapFigure = configured(&[("page", "fresh")]);
    figure.apply(C::Delete("1".to_owned())).unwrap();
    figure.apply(C::Undo).unwrap();
    assert!(!figure.view().can_undo);
}

#[test]
fn the_servers_facts_apply_and_survive_a_link() {
    let pairs = [("page", "wide-rows"), ("server", "indexes=0")];
    assert!(captions(&pairs)[1].contains("Its pointer becomes unused"));
    let mut figure = shown::<HeapFigure>(&pairs);
    figure.figure.drive(Transport::Step(1.0)).unwrap();
    assert_survives_a_link(&mut figure, "without an index");
}

#[test]
fn every_badge_and_its_key_fit_the_canvas() {
    let pairs = [("page", "hot-chains"), ("freeze", ""), ("snapshot", "838"), ("postgres", "19")];
    let mut figure: HeapFigure = configured(&pairs);
    for moment in 0..=20 {
        figure.apply(C::Player(Transport::Seek(f64::from(moment) / 20.0))).unwrap();
        for width in [300.0, 480.0, 1100.0] {
            assert_fits(&figure.scene(0, width), "badges");
        }
    }
}
