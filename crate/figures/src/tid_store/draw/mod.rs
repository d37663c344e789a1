//! Draws the table, below it the store, and during a scan the index.

mod lineup;
pub mod map;
pub mod picture;
pub mod sheet;

use super::choices::Lineup;
use super::{Phase, StoreFigure, caption, view};
use compactify::page::Tid;
use compactify::store::TidStore;
use compactify::words::{count, number};
use compactify_kit::scene::Room;
use compactify_kit::scene::{Grid, Ink, Pen, Rect, Scene, ease};
use compactify_kit::{Draw, Panel};
use map::Map;
use sheet::{Sheet, Target};

impl Draw for StoreFigure {
    fn scene(&self, _pane: usize, width: f32) -> Scene {
        figure(self, width).scene
    }

    fn panels(&self) -> Vec<Panel> {
        let title = match self.lineup {
            Lineup::One(kind) => format!("The dead-tuple store {}", kind.name()),
            Lineup::All => "All the dead-tuple stores".to_owned(),
        };
        vec![Panel::new(title, caption::of(self), view::counters(self))]
    }
}

pub fn figure(figure: &StoreFigure, width: f32) -> Sheet {
    let map = Map::new(&figure.table, figure.anchor().block, width);
    let mut sheet = Sheet::new(width, map.bottom());
    table(&mut sheet, figure, &map);
    match &figure.shown().stores[..] {
        [shown] => {
            store(&mut sheet, figure, shown);
            if figure.blocks_collected().is_some() {
                // Room for all that it will grow to, so that the player's buttons stay put.
                let mut grown = Sheet::new(width, map.bottom());
                store(&mut grown, figure, &figure.whole.stores[0]);
                sheet.scene.height = sheet.scene.height.max(grown.scene.height);
            }
            arrivals(&mut sheet, figure, &map);
        }
        _ => lineup::draw(&mut sheet, figure),
    }
    if figure.phase == Phase::Scan && figure.is_read() {
        index(&mut sheet, figure);
    }
    sheet
}

fn store(sheet: &mut Sheet, figure: &StoreFigure, store: &TidStore) {
    picture::of(store).draw(sheet, &figure.subject(store));
    sheet.finish_card();
}

fn table(sheet: &mut Sheet, figure: &StoreFigure, map: &Map) {
    let [hint, short] = match figure.phase {
        Phase::Collect => ["; click or drag to mark more", "tap or drag to mark tuples dead"],
        _ => ["; click one to look it up", "tap a pointer to look it up"],
    }
    .map(Room::hint);
    let notes = [&format!("a row for each block; tall orange pointers are dead{hint}"), short];
    let moment = figure.moment();
    let second_pass = moment
        .filter(|moment| figure.phase == Phase::Scan && moment.step == figure.script.entries.len());
    let freed = second_pass.map_or(0.0, |moment| ease(moment.progress));
    map.draw(sheet, &notes, figure.shown().read, freed);

    let focus = figure.focus();
    let ringed = match (figure.phase, figure.cursor) {
        (_, Some(cursor)) => map.cell(cursor),
        (Phase::Collect, _) if moment.is_some() => map.row(focus.block),
        (Phase::Scan, _) if moment.is_none() || second_pass.is_some() => None,
        _ => map.cell(focus),
    };
    if let Some(rect) = ringed {
        sheet.scene.outline(rect.inset(-1.0), Pen::FOCUS);
    }
}

/// The dead TIDs of the block that is being read, on their way from the map into the store.
fn arrivals(sheet: &mut Sheet, figure: &StoreFigure, map: &Map) {
    let Some(moment) = figure.moment().filter(|moment| !moment.is_complete()) else { return };
    let block = figure.focus().block;
    let last_read =
        figure.script.reads.get(moment.step).map(|read| figure.table.blocks.start + read - 1);
    if last_read != Some(block) {
        return;
    }
    let mut flights = Vec::new();
    for offset in figure.table.dead(block) {
        let tid = Tid::new(block, offset);
        let own_place = sheet.place_of(Target::Tid(tid));
        if let Some(place) = own_place {
            sheet.scene.wash(place, Ink::Paper, 0.9);
        }
        flights.extend(map.cell(tid).zip(own_place.or(sheet.place_of(Target::Block(block)))));
    }
    for (from, place) in flights {
        let (width, height) = (place.width.min(56.0), place.height.min(20.0));
        let to = Rect::new(
            place.center().x - width / 2.0,
            place.center().y - height / 2.0,
            width,
            height,
        );
        sheet.scene.wash(from.tile().toward(to, ease(moment.progress)), Ink::Dead, 0.85);
    }
}

fn index(sheet: &mut Sheet, figure: &StoreFigure) {
    let (entries, all) = (&figure.script.entries, figure.table.index_len());
    let mut size = count(all, "entry");
    if entries.len() < all {
        size = format!("first {} of {size}", number(entries.len()));
    }
    let notes = [&format!("{size} in key order; squares that shrink to a dot are removed"), &*size];
    let room = sheet.card("An index", &notes, sheet.by_width(72, 110) as f32, 1.0);
    let grid = Grid::fitted(room, entries.len(), (14.0, 14.0));
    let moment = figure.moment();
    let done = moment.map_or(0, |moment| moment.steps_done());
    for (nth, entry) in entries.iter().enumerate() {
        let cell = grid.cell(nth).tile();
        match (nth < done, entry.dead) {
            (false, _) => sheet.scene.fill(cell, Ink::Neutral),
            (true, true) => sheet.scene.fill(cell.inset(cell.width * 0.3), Ink::Dead),
            (true, false) => sheet.scene.wash(cell, Ink::Accent, 0.55),
        }
        sheet.link(cell, Target::Tid(entry.tid));
    }
    if let Some(moment) = moment.filter(|moment| moment.step < entries.len()) {
        let cell = grid.cell(moment.step).tile();
        if entries[moment.step].dead && !moment.is_complete() {
            sheet.scene.fill(cell.inset(cell.width * 0.3 * moment.progress), Ink::Dead);
        }
        sheet.scene.outline(cell, Pen::FOCUS);
    }
}
