use crate::support::*;
use compactify::compact::Algorithm;
use compactify::page::{BLCKSZ, Version, inspect};
use compactify::random::Random;
use compactify::sample::Preset;
use compactify::vacuum::first_pass;
use compactify_figures::heap_page::{HeapCommand as C, HeapFigure, Tool};
use compactify_kit::*;

fn send(figure: &mut HeapFigure, commands: impl IntoIterator<Item = C>) {
    for command in commands {
        figure.apply(command).unwrap();
    }
}

fn seek(share: f64) -> C {
    C::Player(Transport::Seek(share))
}

fn caption(figure: &HeapFigure) -> String {
    figure.view().lanes.remove(0).caption
}

fn dead_tuples(figure: &mut HeapFigure) -> Vec<usize> {
    send(figure, [C::ListItems(true)]);
    (1..)
        .zip(figure.view().items)
        .filter(|(_, item)| item.contains("Dead:"))
        .map(|(lp, _)| lp)
        .collect()
}

#[test]
fn every_animation_fits_its_canvas_and_ends_where_the_model_does() {
    for &preset in Preset::ALL {
        for &algorithm in Algorithm::ALL {
            let context = format!("{preset:?} by {algorithm:?}");
            let mut figure: HeapFigure =
                configured(&[("page", preset.name()), ("algorithm", algorithm.name())]);
            for moment in 0..=40 {
                send(&mut figure, [seek(f64::from(moment) / 40.0)]);
                assert!(caption(&figure).ends_with('.'), "{context}");
                for width in [300.0, 530.0, 1100.0] {
                    assert_fits(&figure.scene(0, width), &context);
                }
            }

            let pass = first_pass(&preset.build(Version::DEFAULT), algorithm, None).unwrap();
            let (trace, counters) = (pass.trace(), figure.view().lanes.remove(0).counters);
            let shown = ["bytes moved", "bytes copied", "copy calls", "comparisons", "bytes freed"]
                .map(|name| fact(&counters, name));
            assert_eq!(
                shown,
                [
                    trace.bytes_moved,
                    trace.bytes_copied,
                    trace.copies.len(),
                    trace.comparisons,
                    trace.bytes_freed
                ],
                "{context}"
            );

            send(&mut figure, [C::Move(Direction::First)]);
            for item in inspect::heap_page_items(&pass.after.page) {
                assert_eq!(
                    fact(&figure.view().inspector.unwrap().fields, "lp_off"),
                    item.lp_off,
                    "{context}"
                );
                send(&mut figure, [C::Move(Direction::Right)]);
            }
        }
    }
}

#[test]
fn a_frame_does_not_depend_on_how_it_was_reached() {
    let [mut direct, mut roundabout] =
        [(); 2].map(|()| configured::<HeapFigure>(&[("algorithm", "sort")]));
    send(&mut direct, [seek(0.7)]);
    send(&mut roundabout, [seek(1.0), C::Player(Transport::Back), seek(0.2), seek(0.7)]);
    assert_eq!(direct.scene(0, WIDTH), roundabout.scene(0, WIDTH));
    assert_ne!(direct.scene(0, WIDTH), HeapFigure::default().scene(0, WIDTH));
}

#[test]
fn a_stroke_deletes_all_that_it_crosses_and_is_undone_at_once() {
    let mut figure: HeapFigure = configured(&[("page", "fresh")]);
    let [first, middle, last] = ["1", "2", "4"].map(|label| spot_of(&figure, label));
    send(&mut figure, [C::Press(first), C::Drag(middle), C::Drag(last)]);
    assert_eq!(dead_tuples(&mut figure), [1, 2, 3, 4]);
    send(&mut figure, [C::Press(middle)]);
    assert_eq!(dead_tuples(&mut figure), [1, 3, 4]);
    send(&mut figure, [C::Undo, C::Undo]);
    assert_eq!(dead_tuples(&mut figure), [0; 0]);
    assert!(!figure.view().can_undo);
}

#[test]
fn an_edit_after_a_pass_goes_on_from_its_result() {
    let mut figure: HeapFigure = configured(&[("delete", "5")]);
    send(&mut figure, [seek(1.0), C::SecondPass, seek(1.0), C::Insert]);
    assert!(caption(&figure).starts_with("Tuple 5 goes to offset 2,032, and reuses"));
    send(&mut figure, [C::Undo, C::Undo, C::Undo]);
    assert_eq!(dead_tuples(&mut figure), [5]);
}

#[test]
fn an_old_transaction_keeps_the_dead() {
    let mut figure: HeapFigure = configured(&[("delete", "1-3"), ("old-transaction", "")]);
    assert!(caption(&figure).starts_with("3 tuples are dead but not yet removable"));
    assert_eq!(figure.view().player.steps, 0);
    send(&mut figure, [C::OldTransaction(false)]);
    assert!(figure.view().player.steps > 0);
}

#[test]
fn a_wrong_attribute_is_named_and_changes_nothing() {
    let mut figure = HeapFigure::default();
    let before = figure.scene(0, WIDTH);
    for (name, value, hint) in [
        ("algorithm", "quick", "copy-buffer"),
        ("postgres", "9", "13 to 19"),
        ("delete", "200", "no line pointer 200"),
        ("disorder", "1", "100%"),
    ] {
        let error = figure
            .configure(&attributes(&[("seed", "2"), (name, value)]), &Attributes::default())
            .unwrap_err()
            .0;
        assert!(error.contains(name) && error.contains(hint), "{error}");
    }
    assert_eq!(figure.scene(0, WIDTH), before);
}

#[test]
fn any_damage_can_be_shown_and_poked_at() {
    let mut random = Random::new(1);
    let mut damaged = 0;
    for round in 0..150 {
        let mut page = Preset::HotChains.build(Version::DEFAULT).page;
        for _ in 0..3 {
            page.0[random.within(12..=[17, 340, BLCKSZ - 1][round % 3])] = random.below(256) as u8;
        }
        let mut figure = HeapFigure::default();
        if figure.open(&page.0, Upload { size: BLCKSZ as u64, ..Upload::default() }).is_err() {
            continue;
        }
        let view = figure.view();
        damaged += usize::from(!view.problems.is_empty());
        assert!(view.problems.is_empty() || view.player.steps == 0);
        for command in [
            C::ListItems(true),
            C::ShowHex(true),
            C::Move(Direction::Last),
            C::Use(Some(Tool::Delete)),
            C::Move(Direction::Up),
            seek(0.8),
            C::Churn,
            C::SecondPass,
        ] {
            let _refused = figure.apply(command);
            assert_fits(&figure.scene(0, WIDTH), "a damaged page");
            assert!(!caption(&figure).is_empty());
        }
    }
    assert!(damaged > 50, "only {damaged} pages were damaged");
}
