//! As many slots of a long array as there is room for, and a bar that shows where they lie in it.

use crate::tid_store::draw::sheet::Sheet;
use compactify::words::number;
use compactify_kit::scene::{Font, Grid, Ink, Point, Rect};
use std::ops::Range;

const ROW_HEIGHT: f32 = 19.0;
const LOCATOR_HEIGHT: f32 = 18.0;

/// An array to look into.
pub struct Slots {
    /// What they are called.
    pub name: &'static str,
    pub all: Range<usize>,
    /// The slot to keep in view.
    pub around: usize,
    pub width: f32,
    pub most_rows: usize,
}

pub struct Window {
    pub slots: Range<usize>,
    grid: Grid,
}

impl Slots {
    pub fn columns(&self, sheet: &Sheet) -> usize {
        ((sheet.width() / self.width) as usize).max(1)
    }

    /// Adds the array's card.
    pub fn open(&self, sheet: &mut Sheet, title: &str, notes: &[&str]) -> Window {
        let (all, columns) = (&self.all, self.columns(sheet));
        let all_rows = all.len().div_ceil(columns).max(1);
        let rows = all_rows.min(self.most_rows);
        let row = self.around.saturating_sub(all.start) / columns;
        let start = all.start + row.saturating_sub(rows / 2).min(all_rows - rows) * columns;
        let slots = start..all.end.min(start + rows * columns);

        let above = if rows < all_rows { LOCATOR_HEIGHT } else { 0.0 };
        let height = rows as f32 * ROW_HEIGHT;
        let room = sheet.card(title, notes, above + height, 1.0);
        if rows < all_rows {
            self.draw_locator(sheet, room, &slots);
        }
        Window { slots, grid: Grid::new(Rect { y: room.y + above, height, ..room }, columns, rows) }
    }

    fn draw_locator(&self, Sheet { scene, .. }: &mut Sheet, room: Rect, slots: &Range<usize>) {
        let text = |from, to| format!("{} {} to {}", self.name, number(from), number(to));
        let width = room.width - Font::NOTE.width_of(&text(self.all.end, self.all.end)) - 4.0;
        let bar = Rect { y: room.y + 3.0, width: width.max(20.0), height: 6.0, ..room };
        let part = Grid::new(Rect { width: bar.width - 3.0, ..bar }, self.all.len(), 1)
            .piece(slots.start - self.all.start..slots.end - self.all.start);
        scene.fill(bar, Ink::Neutral);
        scene.fill(Rect { width: part.width + 3.0, ..part }, Ink::Text);
        let at = Point::new(room.right(), bar.center().y);
        scene.text(at, text(slots.start, slots.end - 1), Font::NOTE.right());
    }
}

impl Window {
    /// The place of a slot that is in view.
    pub fn cell(&self, slot: usize) -> Rect {
        self.grid.cell(slot - self.slots.start).tile()
    }

    pub fn get(&self, slot: usize) -> Option<Rect> {
        self.slots.contains(&slot).then(|| self.cell(slot))
    }
}
