use crate::support::*;
use compactify::figure::store::{Phase, PrunedPage, StoreCommand as C, StoreFigure};
use compactify::figure::{Figure, Transport};

fn finish(figure: &mut StoreFigure, command: C) {
    figure.apply(command).unwrap();
    figure.apply(C::Player(Transport::Seek(1.0))).unwrap();
}

fn page(block: u32, pointers: &str) -> C {
    C::Page(PrunedPage { block, pointers: pointers.to_owned() })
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
fn every_phase_fits_its_canvas_for_any_page() {
    for (block, pointers) in
        [(0, String::new()), (4, "di".repeat(50)), (u32::MAX - 1, "d".repeat(291))]
    {
        for phase in [Phase::Collect, Phase::Lookup, Phase::Scan] {
            let mut figure = StoreFigure::default();
            finish(&mut figure, page(block, &pointers));
            figure.apply(C::Phase(phase)).unwrap();
            for moment in 0..=10 {
                figure.apply(C::Player(Transport::Seek(f64::from(moment) / 10.0))).unwrap();
                for width in [300.0, 1100.0] {
                    assert_fits(&figure.scene(0, width), &format!("block {block}, {phase:?}"));
                }
            }
        }
    }
}
