//! The heap page with a list of copies, and against the clock.

use crate::support::*;
use compactify_figures::heap_page::{HeapCommand, HeapFigure};
use compactify_kit::scene::Room;
use compactify_kit::*;

/// Three tuples of 64 bytes, at 8128, 8064 and 8000. The first is dead.
const PAGE: [(&str, &str); 3] = [("tuples", "3"), ("delete", "1"), ("step", "end")];
/// The sort takes 4,000 ns, and the buffer 1,000.
const TIMES: &str = "500_3000_500 500_2000_500 400_100_500 400_100_500 100_200 500_2000_100";

fn with_copies(copies: &str) -> Controller<HeapFigure> {
    shown(&[&PAGE[..], &[("copies", copies)]].concat())
}

fn words(shown: &Controller<HeapFigure>) -> String {
    shown.poster(None, Room::STILL).1
}

#[test]
fn a_sound_list_is_counted_like_ours_and_travels_in_a_link() {
    let mut own = with_copies("page,8000,page,8128,64");
    let counters = &own.figure.panels()[0].counters;
    assert_eq!([fact(counters, "bytes moved"), fact(counters, "copy calls")], [64, 1]);
    assert_survives_a_link(&mut own, "one copy");
}

#[test]
fn a_faulty_list_names_its_copy_and_leaves_the_page_as_it_was() {
    let mut own = with_copies("page,8000,page,8064,64\npage,8064,page,8128,64");
    assert!(words(&own).contains("Copy 1"), "{}", words(&own));
    assert!(words(&own).contains("overwrites tuple 2"), "{}", words(&own));
    assert_eq!(fact(&own.figure.panels()[0].counters, "lower bound"), 64);
    own.figure.apply(HeapCommand::Insert).unwrap();
    assert_eq!(own.figure.view().problems, [""; 0]);
}

#[test]
fn by_the_clock_the_faster_lane_is_done_while_the_other_still_sorts() {
    let mut race = shown::<HeapFigure>(&[
        ("algorithm", "sort"),
        ("compare", "copy-buffer"),
        ("clock", ""),
        ("times", TIMES),
        ("timed-on", "a laptop"),
    ]);
    race.drive(Transport::Seek(0.6)).unwrap();
    let panels = race.figure.panels();
    assert_eq!(fact(&panels[0].counters, "bytes moved"), 0);
    assert!(panels[1].caption.contains("as fast"), "{}", panels[1].caption);
    assert!(link_to(&race, false).contains("timed-on=a%20laptop"));
}

#[test]
fn times_are_forgotten_when_the_page_changes() {
    let mut race = shown::<HeapFigure>(&[("compare", "sort"), ("clock", ""), ("times", TIMES)]);
    assert!(link_to(&race, false).contains("times="));
    race.figure.apply(HeapCommand::Delete("every 3".to_owned())).unwrap();
    assert!(!link_to(&race, false).contains("times="));
}

#[test]
fn times_of_another_shape_are_refused() {
    let refusal = controlled::<HeapFigure>(attributes(&[("times", "1_2")])).err().unwrap();
    assert!(refusal.0.contains("do not fit"), "{refusal}");
}
