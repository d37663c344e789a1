use super::*;
use compactify_kit::Direction;
use compactify_kit::Spot;
use compactify_kit::scene::Align;

/// A place in the map's row for `block`.
fn on_map(figure: &StoreFigure, block: u32, x: f32) -> Spot {
    let row = |shape| match shape {
        Shape::Text { at, text, font } if font.align == Align::Right => {
            (text == block.to_string()).then_some(at.y)
        }
        _ => None,
    };
    let y = figure.scene(0, WIDTH).shapes.into_iter().find_map(row).unwrap();
    Spot { pane: 0, width: WIDTH, x, y }
}

#[test]
fn a_marked_tuple_is_found_in_every_store_until_it_is_unmarked() {
    let mut figure = StoreFigure::default();
    let (before, spot) = (counter(&figure, "dead TIDs"), on_map(&figure, 6, 400.0));
    send(&mut figure, C::Press(spot));
    assert_eq!(counter(&figure, "dead TIDs"), before + 1);
    let tid = figure.view().tid;
    assert!(tid.starts_with("(6,") && texts(&figure).contains(&tid));

    send(&mut figure, C::Kind("all".into()));
    finish(&mut figure, C::Phase(Phase::Lookup));
    assert!(figure.view().caption.starts_with(&format!("{tid} is in every store")));

    send(&mut figure, C::Kind("array".into()));
    send(&mut figure, C::Phase(Phase::Collect));
    send(&mut figure, C::Press(spot));
    assert_eq!(counter(&figure, "dead TIDs"), before);
}

#[test]
fn a_sweep_marks_whole_rows_but_spares_the_page_of_another_figure() {
    let mut figure = StoreFigure::default();
    send(&mut figure, page(4, &"i".repeat(100)));
    let before = counter(&figure, "dead TIDs");
    let error = figure.apply(C::Press(on_map(&figure, 4, 400.0))).unwrap_err();
    assert!(error.0.contains("delete its tuples there"));

    let sweep = C::Sweep(on_map(&figure, 1, 20.0), on_map(&figure, 7, 9999.0));
    send(&mut figure, sweep);
    assert_eq!(counter(&figure, "dead TIDs"), 6 * 100);
    send(&mut figure, C::Reset);
    assert_eq!(counter(&figure, "dead TIDs"), before);
}

#[test]
fn the_cursor_stays_in_the_table_and_marks_or_looks_up() {
    let mut figure: StoreFigure = configured(&[("kind", "radix"), ("tid", "(0,1)")]);
    for direction in [Direction::Up, Direction::Left, Direction::Last, Direction::Down] {
        send(&mut figure, C::Move(direction));
    }
    assert!(figure.view().caption.starts_with("(1999,1) is alive"));
    finish(&mut figure, C::Use);
    assert!(figure.view().caption.ends_with("not in the store."));

    send(&mut figure, C::Phase(Phase::Collect));
    send(&mut figure, C::Move(Direction::Last));
    send(&mut figure, C::Use);
    finish(&mut figure, C::Phase(Phase::Lookup));
    assert!(figure.view().tid.starts_with("(1999,") && figure.view().caption.ends_with("found."));
}
