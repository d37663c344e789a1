//! The map of the table: a row for each of a few blocks, and a cell for each line pointer.
//! A longer table also gets an outline of all of it, which shows where those rows are.

use super::sheet::{MARGIN, NARROWEST, Sheet, Target};
use crate::tid_store::table::{Pointer, Table};
use compactify::page::{BlockNumber, OffsetNumber, Tid};
use compactify::words::count;
use compactify_kit::scene::{Font, Grid, HEADING, Ink, Pen, Point, Rect};
use std::ops::Range;

const ROWS: u32 = 7;
const OUTLINE_HEIGHT: f32 = 20.0;
/// The blocks that are sampled for each bar of the outline.
const SAMPLES: u32 = 6;
const DEAD_FOR_A_FULL_BAR: f32 = 32.0;

pub struct Map<'a> {
    table: &'a Table,
    rows: Range<BlockNumber>,
    grid: Grid,
}

impl<'a> Map<'a> {
    /// The map turns by whole pages, so that rows stay under the pointer while it marks them.
    pub fn new(table: &'a Table, anchor: BlockNumber, width: f32) -> Self {
        let first = anchor - (anchor - table.blocks.start) % ROWS;
        let rows = first..first.saturating_add(ROWS).min(table.blocks.end);
        let left = MARGIN + Font::TITLE.width_of(&table.blocks.end.to_string()).ceil() + 8.0;
        let top = HEADING + if table.size() > ROWS { OUTLINE_HEIGHT + 8.0 } else { 0.0 };
        let lines = table.size().min(ROWS) as usize;
        let height = lines as f32 * if width < 600.0 { 17.0 } else { 14.0 };
        let rect = Rect::new(left, top, width.max(NARROWEST) - left - MARGIN, height);
        Self { table, rows, grid: Grid::new(rect, table.columns, lines) }
    }

    pub fn bottom(&self) -> f32 {
        self.grid.rect.bottom()
    }

    pub fn cell(&self, tid: Tid) -> Option<Rect> {
        let column = usize::from(tid.offset).checked_sub(1)?;
        (self.rows.contains(&tid.block) && column < self.table.pointers(tid.block))
            .then(|| self.grid.cell(self.row_start(tid.block) + column))
    }

    pub fn row(&self, block: BlockNumber) -> Option<Rect> {
        let start = self.rows.contains(&block).then(|| self.row_start(block))?;
        Some(self.grid.piece(start..start + self.grid.columns))
    }

    pub fn tid_at(&self, point: Point) -> Option<Tid> {
        Some(self.nearest(point)).filter(|&tid| self.cell(tid).is_some_and(|c| c.contains(point)))
    }

    pub fn nearest(&self, point: Point) -> Tid {
        let Grid { rect, columns, .. } = self.grid;
        let row = ((point.y - rect.y) / self.grid.row_height()) as u32;
        let column = ((point.x - rect.x) / rect.width * columns as f32) as usize;
        let block = self.rows.start.saturating_add(row).min(self.rows.end - 1);
        Tid::new(block, column.min(columns - 1) as OffsetNumber + 1)
    }

    /// VACUUM has `read` so many blocks, and its second pass has `freed` from 0 to 1.
    pub fn draw(&self, sheet: &mut Sheet, notes: &[&str], read: u32, freed: f32) {
        let whole = Rect::new(MARGIN, HEADING, self.grid.rect.right() - MARGIN, OUTLINE_HEIGHT);
        sheet.scene.heading(whole, "The table", notes);
        if self.table.size() > ROWS {
            self.draw_outline(sheet, whole, read);
        }
        for block in self.rows.clone() {
            self.draw_row(sheet, block, freed);
        }
    }

    fn row_start(&self, block: BlockNumber) -> usize {
        (block - self.rows.start) as usize * self.grid.columns
    }

    fn draw_row(&self, Sheet { scene, .. }: &mut Sheet, block: BlockNumber, freed: f32) {
        let (start, is_own) = (self.row_start(block), block == self.table.own);
        let at = Point::new(self.grid.rect.x - 6.0, self.grid.cell(start).center().y);
        scene.text(at, block.to_string(), if is_own { Font::TITLE } else { Font::NOTE }.right());
        let pointers = self.table.row(block);
        for (column, pointer) in pointers.iter().enumerate() {
            let cell = self.grid.cell(start + column).tile();
            // Dead pointers also stand taller, for those who cannot tell by the colour.
            let stub = Rect { y: cell.y + 3.0, height: cell.height - 6.0, ..cell };
            match pointer {
                Pointer::Dead => {
                    scene.fill(stub, Ink::Panel);
                    scene.wash(Rect { height: cell.height - 1.0, ..cell }, Ink::Dead, 1.0 - freed);
                }
                Pointer::Indexed if is_own => scene.fill(stub, Ink::ramp(column, pointers.len())),
                Pointer::Indexed => scene.fill(stub, Ink::Neutral),
                Pointer::NotIndexed => scene.fill(stub, Ink::Panel),
            }
        }
    }

    fn draw_outline(&self, sheet: &mut Sheet, whole: Rect, read: u32) {
        let (first, size) = (self.table.blocks.start, self.table.size());
        let name = count(size as usize, "block");
        sheet.scene.text(Point::new(whole.right(), whole.center().y), &name, Font::NOTE.right());
        let width = whole.right() - self.grid.rect.x - Font::NOTE.width_of(&name) - 6.0;
        let rect = Rect { x: self.grid.rect.x, width, ..whole };
        let bars = size.min((width / 5.0) as u32).min(200);
        let grid = Grid::new(rect, bars as usize, 1);
        sheet.scene.fill(rect, Ink::Panel);
        for bar in 0..bars {
            let (start, end) = (bar * size / bars, (bar + 1) * size / bars);
            let samples = SAMPLES.min(end - start);
            let sample = |nth| self.table.dead(first + start + nth * (end - start) / samples).len();
            let mean = (0..samples).map(sample).sum::<usize>() as f32 / samples as f32;
            let cell = grid.cell(bar as usize);
            let height = (mean / DEAD_FOR_A_FULL_BAR).sqrt().min(1.0) * cell.height;
            let rect = Rect { y: cell.bottom() - height, height, ..cell.tile() };
            sheet.scene.wash(rect, Ink::Dead, if start < read { 0.75 } else { 0.2 });
            sheet.link(cell, Target::Place(first + start));
        }
        let x = |block: BlockNumber| rect.x + width * (block - first) as f32 / size as f32;
        let (left, right) = (x(self.rows.start), x(self.rows.end));
        let frame = Rect { x: left, width: right - left, ..rect };
        sheet.scene.outline(frame.inset(-1.5), Pen::new(Ink::Text, 1.5));
    }
}
