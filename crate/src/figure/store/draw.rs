//! Draws the table, the store and the index.

use super::layout::Layout;
use super::table::{Block, Pointer, Table};
use super::{Phase, StoreFigure, array};
use crate::page::Tid;
use crate::scene::{Font, Grid, Ink, Pen, Point, Rect, Scene, ease};
use crate::store::Contents;
use crate::words::count;

const INDEX_CELL: (f32, f32) = (14.0, 14.0);

pub fn figure(figure: &StoreFigure, layout: &Layout) -> Scene {
    let mut scene = Scene::new(layout.width, layout.height);
    let (table, moment, search) = (&figure.table, figure.moment(), figure.search());
    // The scan's last step is the second pass.
    let second_pass =
        moment.filter(|moment| figure.phase == Phase::Scan && moment.step == table.index.len());
    map(&mut scene, &layout.table, table, second_pass.map_or(0.0, |moment| ease(moment.progress)));
    if figure.phase != Phase::Lookup {
        index(&mut scene, figure, layout.below);
    }

    let Contents::Array(contents) = figure.store.contents() else { return scene };
    let array = array::Picture::new(contents, layout.store, table.own);
    match (&search, moment) {
        (Some((tid, explanation)), _) => {
            array.draw(&mut scene, |_| true);
            array.draw_search(&mut scene, &explanation.steps);
            if figure.phase == Phase::Lookup {
                array.draw_ladder(&mut scene, layout.below, *tid, &explanation.steps);
            }
            if let Some(cell) = table.cell_of(*tid) {
                scene.outline(layout.table.cell(cell).inset(-1.0), Pen::FOCUS);
            }
        }
        (None, Some(moment)) if figure.phase == Phase::Collect => {
            let block = &table.blocks[moment.step];
            array.draw(&mut scene, |tid| tid.block < block.number);
            let first = moment.step * table.columns();
            scene.outline(
                layout.table.piece(first..first + table.columns()).inset(-1.0),
                Pen::FOCUS,
            );
            let origin = |tid| table.cell_of(tid).map(|cell| layout.table.cell(cell));
            array.draw_arrivals(&mut scene, block.number, origin, ease(moment.progress));
        }
        (None, _) => array.draw(&mut scene, |_| figure.phase != Phase::Collect),
    }
    scene
}

/// The TID that is drawn at `point`.
pub fn tid_at(figure: &StoreFigure, layout: &Layout, point: Point) -> Option<Tid> {
    let table = &figure.table;
    let Contents::Array(contents) = figure.store.contents() else { return None };
    let in_table = |cell: usize| {
        Some(table.blocks.get(cell / table.columns())?.tids().nth(cell % table.columns())?.0)
    };
    let in_index = || {
        index_grid(table, layout.below).index_at(point).filter(|_| figure.phase != Phase::Lookup)
    };
    (layout.table.index_at(point).and_then(in_table))
        .or_else(|| array::Picture::new(contents, layout.store, table.own).tid_at(point))
        .or_else(|| table.index.get(in_index()?).copied())
}

/// `freed` is how far the second pass has come, from 0 to 1.
fn map(scene: &mut Scene, grid: &Grid, table: &Table, freed: f32) {
    let notes = ["a row for each block; orange pointers are dead", "orange pointers are dead"];
    scene.heading(
        Rect { x: 2.0, width: grid.rect.right() - 2.0, ..grid.rect },
        "The table",
        &notes,
    );
    for (row, block) in table.blocks.iter().enumerate() {
        let is_own = block.number == table.own;
        let at = Point::new(grid.rect.x - 6.0, grid.cell(row * grid.columns).center().y);
        scene.text(
            at,
            block.number.to_string(),
            if is_own { Font::TITLE } else { Font::NOTE }.right(),
        );
        map_row(scene, grid, row * grid.columns, block, is_own, freed);
    }
}

fn map_row(scene: &mut Scene, grid: &Grid, first: usize, block: &Block, is_own: bool, freed: f32) {
    for (column, &pointer) in block.pointers.iter().enumerate() {
        let cell = grid.cell(first + column).tile();
        // Dead pointers also stand taller, for those who cannot tell by the colour.
        let stub = Rect { y: cell.y + 3.0, height: cell.height - 6.0, ..cell };
        match pointer {
            Pointer::Dead => {
                scene.fill(stub, Ink::Panel);
                scene.wash(Rect { height: cell.height - 1.0, ..cell }, Ink::Dead, 1.0 - freed);
            }
            Pointer::Indexed if is_own => scene.fill(stub, Ink::ramp(column, block.pointers.len())),
            Pointer::Indexed => scene.fill(stub, Ink::Neutral),
            Pointer::NotIndexed => scene.fill(stub, Ink::Panel),
        }
    }
}

fn index_grid(table: &Table, room: Rect) -> Grid {
    Grid::fitted(room, table.index.len(), INDEX_CELL)
}

fn index(scene: &mut Scene, figure: &StoreFigure, room: Rect) {
    let (entries, grid) = (&figure.table.index, index_grid(&figure.table, room));
    let size = count(entries.len(), "entry");
    scene.heading(
        room,
        "An index",
        &[&format!("{size} in key order; blue ones were checked and stay"), &size],
    );

    let moment = figure.moment().filter(|_| figure.phase == Phase::Scan);
    let done = moment.map_or(0, |moment| moment.steps_done());
    for (i, &(dead, _)) in figure.scan.iter().enumerate().take(done) {
        let cell = grid.cell(i).tile();
        if dead {
            scene.fill(cell.inset(cell.width * 0.34), Ink::Dead);
        } else {
            scene.wash(cell, Ink::Accent, 0.55);
        }
    }
    for i in done..entries.len() {
        scene.fill(grid.cell(i).tile(), Ink::Neutral);
    }
    if let Some(moment) = moment.filter(|moment| moment.step < entries.len()) {
        let cell = grid.cell(moment.step).tile();
        if figure.scan[moment.step].0 && !moment.is_complete() {
            let fall = moment.progress * moment.progress * 3.0 * cell.height;
            scene.wash(cell.shifted(0.0, fall), Ink::Dead, 1.0 - moment.progress * moment.progress);
        }
        scene.outline(cell, Pen::FOCUS);
    }
}
