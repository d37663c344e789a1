use crate::support::*;
use compactify::page::Xid;
use compactify::vacuum::catalog::{Builder, Horizon, Layout};
use compactify_figures::catalog_scan::{CatalogCommand::*, *};
use compactify_kit::*;

fn finish(figure: &mut CatalogFigure) {
    figure.apply(Player(Transport::Seek(1.0))).unwrap();
}

fn counter(figure: &CatalogFigure, pane: usize, name: &str) -> usize {
    fact(&figure.view().panes[pane].counters, name)
}

/// Sixty pages, with the longest names that there can be.
fn long_file() -> Vec<u8> {
    let mut builder = Builder::new(Layout::Until17);
    for n in 0..2_700 {
        builder.add(&"é".repeat(31), b'r', Horizon { xid: Xid(9_000 - n / 2), multi: 1 });
    }
    builder.class.pages().iter().flat_map(|page| page.0).collect()
}

#[test]
fn only_freezing_the_oldest_moves_the_horizon() {
    let mut figure: CatalogFigure = configured(&[]);
    let before = counter(&figure, 0, "datfrozenxid");
    figure.apply(Freeze(1)).unwrap();
    finish(&mut figure);
    assert_eq!(counter(&figure, 0, "datfrozenxid"), before);

    figure.apply(Freeze(0)).unwrap();
    assert!(figure.view().player.playing);
    finish(&mut figure);
    assert_eq!(counter(&figure, 0, "datfrozenxid"), before + 680_000_000);
    assert!(figure.view().panes[0].caption.contains("sales_by_month holds it back"));

    while !figure.view().oldest.is_empty() {
        figure.apply(FreezeHolders).unwrap();
    }
    finish(&mut figure);
    assert_eq!(counter(&figure, 0, "datfrozenxid"), 700_000_000);
}

#[test]
fn a_value_from_the_future_stops_the_scan_until_it_is_frozen() {
    let mut figure: CatalogFigure = configured(&[("next-xid", "650,000,000")]);
    let view = figure.view();
    assert!(view.panes[0].caption.contains("from the future"));
    assert_eq!((view.oldest[0].age.as_str(), view.oldest[0].holds), ("in the future", true));
    figure.apply(Freeze(0)).unwrap();
    assert_ne!(figure.view().oldest[0].name, view.oldest[0].name);
}

#[test]
fn the_lanes_are_at_the_same_row_after_each_stage() {
    let mut figure: CatalogFigure = configured(&[("question", "calls")]);
    for row in 1..=100 {
        figure.apply(Player(Transport::NextChapter)).unwrap();
        let panes = figure.view().panes;
        assert!(panes[0].caption.starts_with(&format!("Row {row} is")));
        assert_eq!(panes[0].caption, panes[1].caption);
    }
    finish(&mut figure);
    assert_eq!([0, 1].map(|pane| counter(&figure, pane, "buffer pins")), [6, 3]);
    assert_eq!([0, 1].map(|pane| counter(&figure, pane, "tuples copied")), [0, 0]);
}

#[test]
fn nothing_is_clipped() {
    for question in ["horizon", "calls", "time"] {
        for file in [None, Some(long_file())] {
            let mut figure: CatalogFigure = configured(&[("question", question)]);
            file.inspect(|file| figure.open(file, Upload::default()).unwrap());
            for share in 0..=40 {
                figure.apply(Player(Transport::Seek(f64::from(share) / 40.0))).unwrap();
                for (pane, width) in [(0, 290.0), (1, 290.0), (0, 620.0), (0, 1200.0)] {
                    assert_fits(&figure.scene(pane, width), &format!("{question} at {width}"));
                }
            }
        }
    }
}
