//! `<pg-heap-page view="close-up">`.

use crate::support::*;
use compactify::compact::Algorithm;
use compactify_figures::heap_page::{HeapCommand, HeapFigure};
use compactify_kit::*;

fn close_up(more: &[(&str, &str)]) -> HeapFigure {
    let page = [("view", "close-up"), ("tuples", "5"), ("tuple-size", "32"), ("delete", "2")];
    configured(&[more, &page].concat())
}

fn shown(figure: &HeapFigure) -> String {
    lines(&figure.scene(0, WIDTH)).join("\n")
}

/// The first and the last word on each card, from the top.
fn cards(figure: &HeapFigure) -> Vec<String> {
    let card = |line: String| {
        let words: Vec<_> = line.split(' ').collect();
        (line.contains(" live ") || line.contains(" dead "))
            .then(|| format!("{}@{}", words[0], words[words.len() - 1]))
    };
    lines(&figure.scene(0, WIDTH)).into_iter().filter_map(card).collect()
}

fn middle_of(figure: &HeapFigure, label: &str) -> Spot {
    let texts = texts(&figure.scene(0, WIDTH));
    let at = texts.iter().find(|(text, _)| text == label).expect(label).1.center();
    Spot { pane: 0, width: WIDTH, x: at.x, y: at.y }
}

#[test]
fn the_cards_follow_the_pass() {
    let mut figure = close_up(&[]);
    assert_eq!(cards(&figure), ["5@8,032", "4@8,064", "3@8,096", "2@8,128", "1@8,160"]);
    figure.drive(Transport::Step(1.0)).unwrap();
    assert!(shown(&figure).contains("a hole of 32 bytes"));
    figure.drive(Transport::Seek(1.0)).unwrap();
    assert_eq!(cards(&figure), ["5@8,064", "4@8,096", "3@8,128", "1@8,160"]);
    assert!(shown(&figure).contains("8,020 bytes free"));
}

#[test]
fn every_algorithm_can_be_read_at_every_step() {
    for algorithm in Algorithm::ALL {
        let page =
            [("tuples", "9"), ("tuple-size", "24-200"), ("disorder", "70%"), ("delete", "2,3,7")];
        let mut figure = close_up(&[&page[..], &[("algorithm", algorithm.name())]].concat());
        let (mut all, mut heights) = (String::new(), Vec::new());
        for step in 0..=figure.view().player.steps {
            figure.drive(Transport::Step(step as f64)).unwrap();
            for width in [335.0, WIDTH] {
                let (scene, context) =
                    (figure.scene(0, width), format!("{algorithm:?} {step} {width}"));
                assert_fits(&scene, &context);
                assert_no_text_overlaps(&scene, &context);
            }
            all += &shown(&figure);
            heights.push(figure.scene(0, WIDTH).height);
        }
        assert!(heights.iter().all(|&height| height == heights[0]));
        let counters = &figure.view().lanes[0].counters;
        assert_eq!(all.contains("sort's list"), fact(counters, "comparisons") > 0, "{algorithm:?}");
        assert_eq!(
            all.contains("scratch buffer"),
            fact(counters, "scratch bytes") > 0,
            "{algorithm:?}"
        );
    }
}

#[test]
fn a_click_and_a_drag_delete_the_cards_under_them() {
    let mut figure = close_up(&[]);
    let [top, next] =
        ["8,032", "8,064"].map(|offset| Spot { x: WIDTH / 2.0, ..middle_of(&figure, offset) });
    figure.apply(HeapCommand::Press(top)).unwrap();
    figure.apply(HeapCommand::Drag(next)).unwrap();
    let delete =
        figure.describe(false).unwrap().attributes.into_iter().find(|fact| fact.name == "delete");
    assert_eq!(delete.unwrap().value, "2;5;4");
}

#[test]
fn the_keys_follow_a_pointer_down_to_its_card() {
    let mut figure = close_up(&[]);
    let mut title_after = |direction| {
        figure.apply(HeapCommand::Move(direction)).unwrap();
        figure.view().inspector.unwrap().title
    };
    assert!(title_after(Direction::First).starts_with("Line pointer 1:"));
    assert!(title_after(Direction::Right).starts_with("Line pointer 2:"));
    assert!(title_after(Direction::Down).starts_with("Line pointer 2:"));
    assert!(title_after(Direction::Up).starts_with("Line pointer 3:"));
}

#[test]
fn columns_give_the_cards_their_values() {
    let mut figure = close_up(&[]);
    assert!(shown(&figure).contains("lp lp_len t_data xmin xmax"));
    figure.apply(HeapCommand::Columns("id int, name text".to_owned())).unwrap();
    assert!(
        shown(&figure).contains("id name xmin xmax") && shown(&figure).contains("3 ddd 750 0 live")
    );
}

#[test]
fn freezing_and_the_old_snapshot_show() {
    let mut figure = close_up(&[("freeze", ""), ("delete", "")]);
    assert!(!shown(&figure).contains("frozen"));
    figure.drive(Transport::Seek(1.0)).unwrap();
    assert_eq!(shown(&figure).matches("frozen").count(), 5);
    assert!(shown(&figure).contains("all-visible"));
    assert!(shown(&close_up(&[("old-transaction", "")])).contains("S dead, but kept"));
}

#[test]
fn a_page_with_many_pointers_stays_to_scale() {
    let (plain, wanted) =
        (configured::<HeapFigure>(&[]), configured::<HeapFigure>(&[("view", "close-up")]));
    assert!(wanted.scene(0, WIDTH) == plain.scene(0, WIDTH));
    assert_eq!([wanted.view().close_up, close_up(&[]).view().close_up], [None, Some(true)]);
}
