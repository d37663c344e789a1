//! The picture of a store that has none of its own: its lookup, step by step.

use super::{Picture, Subject};
use crate::tid_store::draw::sheet::Sheet;
use compactify::store::TidStore;
use compactify::words::count;
use compactify_kit::scene::{Font, Grid, Ink, Point};

const ROWS: usize = 8;

impl Picture for TidStore {
    fn about(&self) -> &'static str {
        "This store is shown by the steps of its lookups."
    }

    fn keeping(&self, _: &Subject) -> String {
        format!("It now takes {}.", count(self.memory_bytes() as usize, "byte"))
    }

    fn draw(&self, sheet: &mut Sheet, subject: &Subject) {
        let room = sheet.card(&format!("The way to {}", subject.tid), &[], ROWS as f32 * 20.0, 1.0);
        let latest = &subject.steps()[subject.steps().len().saturating_sub(ROWS)..];
        for (index, step) in latest.iter().enumerate() {
            let row = Grid::new(room, 1, ROWS).cell(index).tile();
            let line = Font::NOTE.wrap(&step.caption, row.width - 12.0).swap_remove(0);
            sheet.scene.fill(row, Ink::Paper);
            sheet.scene.text(Point::new(row.x + 6.0, row.center().y), line, Font::NOTE);
        }
    }
}
