//! Any commands in any order: a figure may refuse them, but it always has something to show,
//! and a link brings that back.

use crate::support::*;
use compactify::compact::Algorithm;
use compactify::figure::heap::{HeapCommand, HeapFigure, HexJump, Tool};
use compactify::figure::store::{Batch, Phase, StoreCommand, StoreFigure};
use compactify::figure::{Attributes, Direction, Figure, Spot, Transport, Upload};
use compactify::page::{BLCKSZ, Page};
use compactify::random::Random;
use compactify::sample::{Preset, Recipe};
use compactify::store::StoreKind;
use compactify::vacuum::table::Table;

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
        21 => C::Postgres(random.within(13..=18) as u32),
        22 => pick(random, &[C::OldTransaction(on), C::Compare(on), C::Reset, C::ListItems(on)]),
        _ => pick(
            random,
            &[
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
    let (mut shown, mut random) = (exhibit::<HeapFigure>(attributes(&[])).unwrap(), Random::new(1));
    for turn in 0..4000 {
        let figure = &mut shown.figure;
        if turn % 500 == 499 {
            figure.open(&Page::NEW.0, Upload { size: BLCKSZ as u64, ..Upload::default() }).unwrap();
        }
        let command = heap_command(&mut random);
        let context = format!("turn {turn}, {command:?}");
        let _refused = figure.apply(command);
        assert_eq!(figure.view().problems, [""; 0], "{context}");
        assert_fits(&figure.scene(random.below(2), pick(&mut random, &[300.0, WIDTH])), &context);
        if turn % 23 == 0 {
            assert_survives_a_link(&mut shown, &context);
        }
    }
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
            pick(random, &["(0,0)", "(4,17)", "(4294967295,65535)", "(3,291)"]).to_owned(),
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
    let (mut shown, mut random) =
        (exhibit::<StoreFigure>(attributes(&[])).unwrap(), Random::new(1));
    for turn in 0..1500 {
        if turn > 300 && turn % 15 == 0 {
            shown.configure(batch(&mut random)).unwrap();
        }
        let figure = &mut shown.figure;
        let command = store_command(&mut random);
        let context = format!("turn {turn}, {command:?}");
        let _refused = figure.apply(command);
        assert!(!figure.view().caption.is_empty(), "{context}");
        assert_fits(&figure.scene(0, pick(&mut random, &[300.0, WIDTH])), &context);
        if turn % 7 == 0 {
            assert_survives_a_link(&mut shown, &context);
        }
    }
}
