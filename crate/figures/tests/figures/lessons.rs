//! The two figures that teach one thing each: `<pg-tuple-order>` and `<pg-tid-lookup>`.

use crate::support::*;
use compactify_figures::tid_lookup::LookupFigure;
use compactify_figures::tuple_order::OrderFigure;
use compactify_kit::*;

fn outcome(pairs: &[(&str, &str)]) -> String {
    let pairs = [pairs, &[("step", "end")]].concat();
    shown::<OrderFigure>(&pairs).figure.view().caption
}

/// All 720, as the attribute takes them.
fn orders() -> Vec<String> {
    (0..6).fold(vec![String::new()], |orders, _| {
        let longer = |order: &String| {
            let unused = ('1'..='6').filter(|&lp| !order.contains(lp));
            unused.map(|lp| format!("{order} {lp}")).collect::<Vec<_>>()
        };
        orders.iter().flat_map(longer).collect()
    })
}

#[test]
fn pointer_order_destroys_a_row_on_the_second_move() {
    assert!(outcome(&[("order", "1")]).contains("nothing is lost"));
    assert!(outcome(&[("order", "1 2")]).contains("destroyed"));
}

#[test]
fn most_orders_destroy_a_row_and_one_is_by_falling_offset() {
    let outcomes: Vec<_> = orders().iter().map(|order| outcome(&[("order", order)])).collect();
    let count = |words| outcomes.iter().filter(|outcome| outcome.contains(words)).count();
    assert_eq!(count("destroyed") + count("No hole is left"), 720);
    assert!(count("destroyed") > 600);
    assert_eq!(count("You went by falling offset"), 1);
}

#[test]
fn with_a_buffer_any_order_works() {
    for order in orders() {
        assert!(outcome(&[("order", &order), ("buffer", "")]).contains("No hole"), "{order}");
    }
}

#[test]
fn an_entry_drops_out_just_if_its_tid_is_in_the_stores() {
    let mut shown = shown::<LookupFigure>(&[]);
    let contents = shown.figure.view().contents;
    let (_, dead) = contents.split_once("both hold").unwrap();
    let mut verdicts = Vec::new();
    for step in shown.key_steps().into_iter().skip(1) {
        shown.go_to(&step.to_string()).unwrap();
        let caption = shown.figure.view().caption;
        let tid = &caption[caption.find('(').unwrap()..=caption.find(')').unwrap()];
        assert_eq!(caption.contains("drops out"), dead.contains(tid), "{caption}");
        verdicts.push(dead.contains(tid));
        for width in [320.0, WIDTH] {
            assert_no_text_overlaps(&shown.figure.scene(0, width), &caption);
        }
    }
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}
