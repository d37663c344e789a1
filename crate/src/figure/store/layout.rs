//! The table on top, the store below it, and at the bottom the search or the index.

use super::table::Table;
use crate::scene::{Font, Grid, HEADING, Rect};

const MARGIN: f32 = 2.0;
const GAP: f32 = HEADING + 12.0;

pub struct Layout {
    pub width: f32,
    pub height: f32,
    /// A row for each block, and a cell for each line pointer.
    pub table: Grid,
    pub store: Rect,
    pub below: Rect,
}

impl Layout {
    pub fn new(width: f32, table: &Table) -> Self {
        let width = width.max(200.0);
        let panel = |y: f32, height: f32| Rect::new(MARGIN, y, width - 2.0 * MARGIN, height);
        let last = table.blocks.last().map_or(0, |block| block.number);
        let ruler = Font::TITLE.width_of(&last.to_string()).ceil() + 8.0;
        let rows = panel(HEADING, table.blocks.len() as f32 * 14.0);
        let rows = Rect { x: rows.x + ruler, width: rows.width - ruler, ..rows };
        let store = panel(rows.bottom() + GAP, if width < 480.0 { 170.0 } else { 132.0 });
        let below = panel(store.bottom() + GAP, 140.0);
        let table = Grid::new(rows, table.columns(), table.blocks.len());
        Self { width, height: below.bottom() + MARGIN, table, store, below }
    }
}
