//! Any commands in any order. A figure accepts most, and one that it refuses changes nothing. It
//! always has something to show, and a link brings that back.

use crate::support::*;
use compactify::bench::crossover::Experiment;
use compactify::compact::Algorithm;
use compactify::error::Result;
use compactify::page::{BLCKSZ, Page, Version};
use compactify::random::Random;
use compactify::sample::{Preset, Recipe};
use compactify::store::StoreKind;
use compactify::vacuum::table::Table;
use compactify_figures::catalog_scan::{CatalogCommand, CatalogFigure, CatalogQuestion};
use compactify_figures::compaction_map::{MapCommand, MapFigure, Metric};
use compactify_figures::heap_page::{HeapCommand, HeapFigure, HexJump, Tool};
use compactify_figures::store_race::{RaceCommand, RaceFigure};
use compactify_figures::story::{StoryCommand, StoryFigure};
use compactify_figures::tid_lookup::{LookupCommand, LookupFigure};
use compactify_figures::tid_store::{Phase, StoreCommand, StoreFigure};
use compactify_figures::tuple_order::{OrderCommand, OrderFigure};
use compactify_figures::vacuum::{Question, VacuumCommand, VacuumFigure};
use compactify_kit::handover::Batch;
use compactify_kit::scene::Scene;
use compactify_kit::*;
use std::fmt::Debug;

const LINK_EVERY: usize = 13;

fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len())].clone()
}

fn spot(random: &mut Random) -> Spot {
    let (x, y) = (random.below(900) as f32 - 50.0, random.below(600) as f32 - 20.0);
    Spot { pane: random.below(2), width: WIDTH, x, y }
}

fn transport(random: &mut Random) -> Transport {
    use Transport::*;
    let share = random.below(101) as f64 / 100.0;
    pick(random, &[Toggle, Forward, Back, NextChapter, Seek(share), Seek(1.0), Tick(share)])
}

fn direction(random: &mut Random) -> Direction {
    use Direction::*;
    pick(random, &[Left, Right, Up, Down, First, Last])
}

/// Some fields of a form. Each is given with its values, of which the last is wrong.
fn form(random: &mut Random, fields: &[(&str, &[&str])]) -> Attributes {
    let wrong = random.below(4 * fields.len());
    let mut pairs = Vec::new();
    for (index, &(name, values)) in fields.iter().enumerate() {
        let (bad, good) = values.split_last().unwrap();
        pairs.push((name, if index == wrong { bad } else { pick(random, good) }));
    }
    attributes(&pairs)
}

/// All that can be seen of a figure, or taken away from it.
fn appearance<F: Figure>(figure: &F) -> (serde_json::Value, [Scene; 2], Result<Description>) {
    let scenes = [0, 1].map(|pane| figure.scene(pane, WIDTH));
    (serde_json::to_value(figure.view()).unwrap(), scenes, figure.describe(false))
}

/// Gives the figure `turns` commands, and returns how many it refused. `between` runs before each.
fn handle<F: Figure<Command: Debug>>(
    turns: usize,
    command: impl Fn(&mut Random) -> F::Command,
    between: impl Fn(&mut Controller<F>, usize, &mut Random),
) -> usize {
    let (mut shown, mut random) = (controlled::<F>(attributes(&[])).unwrap(), Random::new(1));
    let declared: Vec<_> = F::attributes().iter().map(|attribute| attribute.name).collect();
    let mut refused = 0;
    for turn in 0..turns {
        between(&mut shown, turn, &mut random);
        if turn % LINK_EVERY == 0 {
            assert_survives_a_link(&mut shown, &format!("before turn {turn}"));
        }
        let (figure, command) = (&mut *shown.figure, command(&mut random));
        let (context, before) = (format!("turn {turn}, {command:?}"), appearance(figure));
        if figure.apply(command).is_err() {
            refused += 1;
            assert!(appearance(figure) == before, "{context} was refused, but changed something");
        }
        assert!(figure.panels().iter().all(|panel| !panel.caption.is_empty()), "{context}");
        assert_fits(&figure.scene(random.below(2), pick(&mut random, &[300.0, WIDTH])), &context);
        for Fact { name, .. } in figure.describe(true).unwrap().attributes {
            assert!(declared.contains(&name), "{context}: {name} is not declared");
        }
    }
    assert!(refused < turns / 5, "{refused} of {turns} commands were refused");
    refused
}

fn heap_command(random: &mut Random) -> HeapCommand {
    use HeapCommand as C;
    let on = random.below(2) == 0;
    match random.below(24) {
        0..6 => C::Player(transport(random)),
        6..9 => C::Press(spot(random)),
        9 => C::Drag(spot(random)),
        10 => C::Hover(spot(random)),
        11 => C::Move(direction(random)),
        12 => C::Tool(pick(random, &[Tool::Delete, Tool::HotUpdate, Tool::Update])),
        13 => C::Delete(pick(random, &["20%", "100%", "every 3", "tail 90%"]).to_owned()),
        14..17 => pick(
            random,
            &[C::Insert, C::Churn, C::SecondPass, C::SecondPass, C::Undo, C::Use(None)],
        ),
        17 => C::Preset(pick(random, Preset::ALL)),
        18 => C::Generate(Recipe {
            tuples: pick(random, &[None, Some(0), Some(1), Some(2)]),
            tuple_size: pick(random, &[24, 25, 190, 4000, 8160]),
            disorder: 1.0,
            ..Recipe::default()
        }),
        19 => C::Algorithm(pick(random, Algorithm::ALL)),
        20 => C::Rival(pick(random, Algorithm::ALL)),
        21 => {
            C::Postgres(*Version::MAJORS.start() + random.below(Version::MAJORS.count() + 1) as u32)
        }
        22 => pick(
            random,
            &[C::OldTransaction(on), C::Compare(on), C::Reset, C::ListItems(on), C::CloseUp(true)],
        ),
        _ => pick(
            random,
            &[
                C::Freeze(on),
                C::ShowVisibility(on),
                C::Snapshot(760),
                C::ShowHex(true),
                C::Hex(HexJump::Later),
                C::Hex(HexJump::FreeSpace),
                C::Columns("a int, b text".to_owned()),
            ],
        ),
    }
}

#[test]
fn the_heap_page_stays_sound() {
    let refused = handle::<HeapFigure>(2000, heap_command, |shown, turn, _| {
        assert_eq!(shown.figure.view().problems, [""; 0], "before turn {turn}");
        if turn % 500 == 499 {
            let upload = Upload { size: BLCKSZ as u64, ..Upload::default() };
            shown.figure.open(&Page::NEW.0, upload).unwrap();
        }
    });
    assert!(refused > 0);
}

#[test]
fn a_small_page_stays_sound_close_up() {
    handle::<HeapFigure>(900, heap_command, |shown, turn, random| {
        if turn % 12 == 0 {
            let (tuples, seed) = ((1 + random.below(12)).to_string(), turn.to_string());
            let page = [
                ("tuples", &*tuples),
                ("tuple-size", "24-600"),
                ("disorder", "60%"),
                ("seed", &seed),
            ];
            shown.configure(attributes(&[&page[..], &[("view", "close-up")]].concat())).unwrap();
        }
    });
}

#[test]
fn any_list_of_copies_can_be_played() {
    handle::<HeapFigure>(900, heap_command, |shown, turn, random| {
        if turn % 6 == 0 {
            let mut copy = |_| {
                let [from, to] = [(); 2].map(|()| pick(random, &["page", "page", "scratch"]));
                let [source, target] = [(); 2].map(|()| 8200 - 8 * random.below(70));
                format!("{from},{source},{to},{target},{}\n", pick(random, &[0, 3, 64, 128, 9000]))
            };
            let copies: String = (0..1 + turn % 5).map(&mut copy).collect();
            let view = pick(random, &["scale", "close-up"]);
            let page = [("tuples", "8"), ("delete", "2, 5"), ("view", view), ("copies", &copies)];
            shown.configure(attributes(&page)).unwrap();
        }
    });
}

#[test]
fn six_tuples_take_any_order() {
    let command = |random: &mut Random| match random.below(12) {
        0..3 => OrderCommand::Player(transport(random)),
        3..5 => OrderCommand::Press(spot(random)),
        5..11 => OrderCommand::Move(random.below(8) as u16),
        _ => pick(
            random,
            &[OrderCommand::Reset, OrderCommand::Buffer(true), OrderCommand::Buffer(false)],
        ),
    };
    assert_eq!(handle::<OrderFigure>(600, command, |_, _, _| {}), 0);
}

#[test]
fn any_index_entry_may_ask() {
    let command = |random: &mut Random| match random.below(2) {
        0 => LookupCommand::Player(transport(random)),
        _ => LookupCommand::Press(spot(random)),
    };
    assert_eq!(handle::<LookupFigure>(300, command, |_, _, _| {}), 0);
}

#[test]
fn a_story_takes_every_command() {
    let command = |random: &mut Random| {
        use StoryCommand as C;
        match random.below(14) {
            0..5 => C::Player(transport(random)),
            5 => C::Run(random.below(16)),
            6 => C::Hover(spot(random)),
            7..9 => C::Press(spot(random)),
            9..11 => C::Move(direction(random)),
            11 => C::Algorithm(pick(random, Algorithm::ALL)),
            12 => C::Block(pick(random, &["", "0", "1", "3", "300", "x"]).to_owned()),
            _ => C::Dismiss,
        }
    };
    let refused = handle::<StoryFigure>(640, command, |shown, turn, random| {
        if turn % 40 == 20 {
            let (_, data) = crate::story::STORIES[turn / 40 % crate::story::STORIES.len()];
            let parts = pick(random, &["", "+hints +ctid", "-index -scale", "none"]);
            shown.configure(attributes(&[("data", data), ("parts", parts)])).unwrap();
        }
        // A link holds no cursor.
        if turn % LINK_EVERY == 0 {
            shown.figure.apply(StoryCommand::Dismiss).unwrap();
        }
    });
    assert!(refused > 0);
}

fn store_command(random: &mut Random) -> StoreCommand {
    use StoreCommand as C;
    match random.below(11) {
        0..4 => C::Player(transport(random)),
        4 => C::Press(spot(random)),
        5 => C::Sweep(spot(random), spot(random)),
        6 => C::Move(direction(random)),
        7 => C::Phase(pick(random, &[Phase::Collect, Phase::Lookup, Phase::Scan])),
        8 => C::Kind(pick(random, StoreKind::ALL).name().to_owned()),
        9 => C::Lookup(
            pick(random, &["(0,0)", "(4,17)", "(4294967295,65535)", "(3,291)", "4;17"]).to_owned(),
        ),
        _ => pick(
            random,
            &[C::Use, C::Reset, C::Blocks("1".to_owned()), C::Blocks("300".to_owned())],
        ),
    }
}

/// Part of the table of a whole VACUUM.
fn batch(random: &mut Random) -> Attributes {
    let deletes = pick(random, &["every 1", "every 500", "oldest 1%"]).parse().unwrap();
    let table = Table::with_tuple_size(3000, pick(random, &[8160, 2000, 32, 24]), deletes).unwrap();
    let first = random.below(table.pages() as usize) as u32;
    let blocks = (table.pages() - first).min(300);
    Batch { table, first, blocks, budget: 1 << 20 }.attributes()[..].into()
}

#[test]
fn the_store_always_has_a_picture() {
    let refused = handle::<StoreFigure>(1500, store_command, |shown, turn, random| {
        if turn > 300 && turn % 15 == 0 {
            shown.configure(batch(random)).unwrap();
        }
    });
    assert!(refused > 0);
}

#[test]
fn the_map_takes_every_command() {
    let command = |random: &mut Random| {
        use {Experiment::*, MapCommand as C};
        let on = random.below(2) == 0;
        match random.below(9) {
            0 => C::Experiment(pick(random, &[Map, Map, Rule, Replay])),
            1 => C::Rival(random.below(3), pick(random, Algorithm::ALL)),
            2 => C::Metric(pick(random, Metric::ALL)),
            3 => C::Disorder(pick(random, &[0, 30, 100, 255])),
            4 => C::Hover(spot(random)),
            5 => C::Press(spot(random)),
            6 => C::Move(direction(random)),
            7 => pick(random, &[C::Measure, C::Job(JobCommand::Cancel), C::Mixed(on)]),
            _ => pick(random, &[C::Open, C::OpenWorst(1), C::Close, C::ListCells(on)]),
        }
    };
    // A link holds no cursor.
    let leave = Spot { pane: 0, width: WIDTH, x: -1.0, y: -1.0 };
    let refused = handle::<MapFigure>(120, command, |shown, turn, _| {
        if turn % LINK_EVERY == 0 {
            shown.figure.apply(MapCommand::Hover(leave)).unwrap();
        }
    });
    assert_eq!(refused, 0);
}

#[test]
fn the_race_keeps_its_workload_through_a_refusal() {
    let command = |random: &mut Random| match random.below(4) {
        0 => pick(random, &[RaceCommand::Start, RaceCommand::Job(JobCommand::Cancel)]),
        1 => RaceCommand::Preset(pick(random, &["W1", "W2", "W3", "W4", "W5", "W9"]).to_owned()),
        _ => RaceCommand::Fields(form(
            random,
            &[
                ("blocks", &["1", "900", "50,000", "99999999"]),
                ("dead", &["1", "10", "1-20", "300"]),
                ("spacing", &["0", "5", "x"]),
                ("dirty", &["1%", "100%", "2"]),
            ],
        )),
    };
    assert!(handle::<RaceFigure>(300, command, |_, _, _| {}) > 0);
}

#[test]
fn a_whole_vacuum_keeps_its_run_through_a_refusal() {
    let fields: &[(&str, &[&str])] = &[
        ("rows", &["1", "3000", "20,000", "0"]),
        ("delete", &["every 2", "random 20%", "oldest 1%", "some"]),
        ("memory", &["1MB", "64MB", "1B"]),
        ("indexes", &["0", "1", "2", "99"]),
        ("postgres", &["13", "16", "18", "12"]),
        ("compare", &["none", "17", "packed", "heap"]),
    ];
    let command = |random: &mut Random| {
        use VacuumCommand as C;
        match random.below(10) {
            0..3 => C::Player(transport(random)),
            3..5 => C::Start,
            5 => C::Fields(form(random, fields)),
            6 => C::Question(pick(random, &[Question::Run, Question::Run, Question::Memory])),
            7 => C::Press(spot(random)),
            _ => pick(random, &[C::OpenPage(0), C::OpenStore(1), C::Close]),
        }
    };
    let refused = handle::<VacuumFigure>(300, command, |shown, turn, _| match turn {
        0 => shown.configure(attributes(&[("rows", "3000")])).unwrap(),
        _ => shown.finish_work(&clock).unwrap(),
    });
    assert!(refused > 0);
}

#[test]
fn the_catalog_keeps_its_horizon_through_a_refusal() {
    let fields: &[(&str, &[&str])] = &[
        ("next-xid", &["650000000", "700000100", "4294967295", "soon"]),
        ("next-multixact", &["1", "9000", "-1"]),
    ];
    let command = |random: &mut Random| {
        use {CatalogCommand as C, CatalogQuestion::*};
        match random.below(8) {
            0..3 => C::Player(transport(random)),
            3 => C::Question(pick(random, &[Horizon, Horizon, Calls, Time])),
            4 => C::Freeze(random.below(8)),
            5 => C::Fields(form(random, fields)),
            _ => pick(random, &[C::FreezeHolders, C::Reset, C::Start, C::Job(JobCommand::Cancel)]),
        }
    };
    assert!(handle::<CatalogFigure>(300, command, |_, _, _| {}) > 0);
}
