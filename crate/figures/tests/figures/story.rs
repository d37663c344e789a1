//! `<pg-story>`, on the gallery and on two stories that do not fit it.

use crate::support::*;
use compactify::compact::Algorithm;
use compactify::story::Story;
use compactify::words::number;
use compactify_figures::story::{StoryCommand, StoryFigure};
use compactify_kit::scene::Room;
use compactify_kit::scene::Shape;
use compactify_kit::*;

macro_rules! stories {
    ($($path:literal),*) => { [$(($path, include_str!(concat!("../../../../", $path, ".story")))),*] };
}

pub const STORIES: [(&str, &str); 8] = stories![
    "gallery/delete",
    "gallery/hot-chain",
    "gallery/fillfactor",
    "gallery/forgotten-transaction",
    "gallery/shrinking",
    "gallery/freezing",
    "recordings/stories/crowded",
    "recordings/stories/wide-table"
];

fn text_of(name: &str) -> &'static str {
    STORIES.iter().find(|(path, _)| path.ends_with(name)).unwrap().1
}

fn story(name: &str, more: &[(&str, &str)]) -> compactify::error::Result<Controller<StoryFigure>> {
    controlled(attributes(&[more, &[("data", text_of(name))]].concat()))
}

fn picture(name: &str, more: &[(&str, &str)]) -> String {
    lines(&story(name, more).unwrap().figure.scene(0, WIDTH)).join("\n")
}

/// The note of each beat of a step.
fn notes(name: &str, step: usize, more: &[(&str, &str)]) -> Vec<String> {
    let mut figure = story(name, more).unwrap().figure;
    figure.drive(Transport::Step(step as f64 - 1.0)).unwrap();
    let mut notes = Vec::new();
    while figure.player().unwrap().place() < step as f64 {
        figure.drive(Transport::Forward).unwrap();
        notes.push(figure.view().note);
    }
    notes.dedup();
    notes
}

#[track_caller]
fn assert_has(picture: &str, wanted: &[&str]) {
    assert!(wanted.iter().all(|line| picture.contains(line)), "{wanted:?} in:\n{picture}");
}

#[test]
fn every_beat_can_be_read_at_any_width_and_nothing_jumps() {
    for (name, _) in STORIES {
        for algorithm in ["pg14", "sort", "copy-buffer"] {
            let mut figure =
                story(name, &[("algorithm", algorithm), ("step", "0")]).unwrap().figure;
            let widths = [300.0, 345.0, 560.0, 680.0, 1100.0];
            let heights = widths.map(|width| figure.scene(0, width).height);
            while !figure.player().unwrap().is_finished() {
                figure.drive(Transport::Forward).unwrap();
                for (width, height) in widths.into_iter().zip(heights) {
                    let context = format!(
                        "{name} at {} by {algorithm}, {width} wide",
                        figure.player().unwrap().place()
                    );
                    assert_eq!(figure.scene(0, width).height, height, "{context}");
                    assert_fits(&figure.still(0, width), &context);
                    assert_no_text_overlaps(&figure.still(0, width), &context);
                }
            }
        }
    }
}

#[test]
fn each_step_ends_on_the_servers_own_page_by_any_algorithm() {
    for (name, text) in &STORIES[..6] {
        let recorded: Story = text.parse().unwrap();
        let shown = recorded.moments().filter(|moment| !moment.step().hidden);
        for (step, moment) in (1..).zip(shown) {
            let step = step.to_string();
            let at = |algorithm: Algorithm| {
                picture(name, &[("step", &step), ("block", "0"), ("algorithm", algorithm.name())])
            };
            let (picture, page) = (at(Algorithm::FewestBytes), &moment.blocks()[0].page);
            for (lp, tuple) in page.tuples() {
                let xids = format!(" {} {} ", tuple.header.xmin.0, tuple.header.xmax.0);
                let offset = number(page.item_id(lp).offset());
                let is_its_card =
                    |line: &str| line.contains(&xids) && line.contains(&format!(" {offset}"));
                assert!(
                    picture.lines().any(is_its_card),
                    "{name} {step}: tuple {lp} in\n{picture}"
                );
            }
            assert_has(&picture, &[&format!("{} bytes free", number(page.upper() - page.lower()))]);
        }
    }
}

#[test]
fn a_vacuum_prunes_compacts_and_asks_its_store_about_each_entry() {
    let notes = notes("delete", 4, &[]).join("\n");
    let in_order = [
        "Tuple 2 is dead",
        "pd_upper moves",
        "1 dead TID in its store, which in PostgreSQL 19 is a radix tree",
        "(0,1). That is not in the store",
        "(0,2). That is in the store",
        "(0,4). That is not in the store",
        "frees 1 dead pointer",
        "80 bytes moved",
    ];
    let places =
        in_order.map(|words| notes.find(words).unwrap_or_else(|| panic!("{words} in {notes}")));
    assert!(places.is_sorted(), "{notes}");
}

#[test]
fn an_update_that_prunes_is_replayed_by_the_chosen_algorithm() {
    assert_has(
        &notes("fillfactor", 6, &[]).join("\n"),
        &["now redirects", "checked against the server"],
    );
    let sorted = notes("fillfactor", 6, &[("algorithm", "sort")]).join("\n");
    assert_has(&sorted, &["The sort compares", "had the server used"]);
}

#[test]
fn chains_sessions_and_other_pages_show() {
    assert_has(
        &picture("hot-chain", &[("step", "3")]),
        &["updated → 3", "updated → 4", "live, heap-only"],
    );
    assert_has(&picture("hot-chain", &[("step", "4")]), &["1→4 2 3 4"]);
    let held = picture("forgotten-transaction", &[("step", "5")]);
    assert_has(&held, &["R dead, but kept", " 0 live, heap-only", "It holds VACUUM back"]);
    assert_has(
        &picture("fillfactor", &[("step", "2")]),
        &["updated → (1,1)", "2 pages", "index on id 1"],
    );
    assert_has(
        &picture("shrinking", &[("step", "6")]),
        &["3 pages", "Page 3 is no longer in the file."],
    );
    assert_has(&picture("freezing", &[("step", "4")]), &["page 0, all-frozen", " frozen "]);
}

#[test]
fn a_crowded_page_folds_all_but_what_changes() {
    let picture = picture("crowded", &[("step", "3")]);
    assert_has(&picture, &["100 100 ", "updated → (2,149)"]);
    let folded =
        picture.lines().filter_map(|line| line.split_once(" more tuples")?.0.parse::<usize>().ok());
    let cards = picture.lines().filter(|line| line.contains(" live ") || line.contains("updated"));
    assert_eq!(folded.sum::<usize>() + cards.count(), 226);
}

#[test]
fn a_wide_table_keeps_its_first_column_and_the_one_that_changes() {
    assert_has(&picture("wide-table", &[("step", "4")]), &["1000001 ", " paid ", " new "]);
}

#[test]
fn the_writer_chooses_columns_parts_and_a_row() {
    let chosen =
        picture("delete", &[("columns", "Name, id"), ("parts", "+ctid -index -offsets -xids")]);
    assert_has(&chosen, &["name id t_ctid\n", "bob 2 (0,2) live"]);
    assert!(!chosen.contains("index") && !chosen.contains("8,112"));
    assert_has(&picture("delete", &[("step", "3"), ("parts", "+hints")]), &[" c 0 live"]);

    let thick = |more: &[(&str, &str)]| {
        let scene =
            story("hot-chain", &[more, &[("step", "3")]].concat()).unwrap().figure.scene(0, WIDTH);
        scene
            .shapes
            .iter()
            .filter(
                |shape| matches!(shape, Shape::Rounded { pen: Some(pen), .. } if pen.width > 2.0),
            )
            .count()
    };
    assert_eq!(
        [thick(&[]), thick(&[("highlight", "balance = 80")]), thick(&[("highlight", "2")])],
        [0, 3, 1]
    );
}

#[test]
fn a_wrong_attribute_is_named_with_what_is_right() {
    for (name, value, cause) in [
        ("columns", "id, nom", "no column \"nom\". The table has: id, name, balance."),
        ("highlight", "nom = 1", "no column \"nom\""),
        ("parts", "+sessions -pointers", "sql, pages"),
        ("block", "1", "never has more than 1 page"),
        ("step", "6", "steps 0 to 5"),
    ] {
        let refusal = story("delete", &[(name, value)]).err().expect(name).0;
        assert!(refusal.contains(&format!("\"{name}\"")) && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_damaged_story_leaves_the_last_one_on_show() {
    let mut shown = story("delete", &[("step", "2")]).unwrap();
    let before = shown.poster(None, Room::STILL);
    assert!(shown.configure(attributes(&[("data", &text_of("freezing")[..200])])).is_err());
    assert!(shown.poster(None, Room::STILL) == before);
}

#[test]
fn a_click_chooses_a_page_and_a_second_lets_go_of_it() {
    let mut figure = story("shrinking", &[("step", "2")]).unwrap().figure;
    let at = texts(&figure.scene(0, WIDTH))
        .iter()
        .find(|(text, _)| text == "page 2")
        .unwrap()
        .1
        .center();
    let press = StoryCommand::Press(Spot { pane: 0, width: WIDTH, x: at.x, y: at.y });
    figure.apply(press.clone()).unwrap();
    assert!(figure.view().items[0].starts_with("Tuple (2,1), deleted: id = 9,"));
    assert_eq!(figure.view().player.step, 2);
    figure.apply(press).unwrap();
    assert!(figure.view().items[0].starts_with("Tuple (0,1)"));
}
