//! A sequence of equal cells that wraps like text: the bytes of a page, the slots of an array.

use super::{Point, Rect};
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub rect: Rect,
    pub columns: usize,
    pub rows: usize,
}

impl Grid {
    pub fn new(rect: Rect, columns: usize, rows: usize) -> Self {
        Self { rect, columns: columns.max(1), rows: rows.max(1) }
    }

    /// Lays `cells` out in `room`. They keep the proportions of the largest size that is wanted,
    /// and shrink until they all fit.
    pub fn fitted(room: Rect, cells: usize, (width, height): (f32, f32)) -> Self {
        let rows = |columns: usize| cells.div_ceil(columns).max(1);
        let cell_height =
            |columns: usize| (room.width / columns as f32 * height / width).min(height);
        let fewest = ((room.width / width) as usize).max(1);
        let fits = |&columns: &usize| rows(columns) as f32 * cell_height(columns) <= room.height;
        let columns = (fewest..cells).find(fits).unwrap_or(cells.max(fewest));
        let height = rows(columns) as f32 * cell_height(columns);
        Self::new(Rect { height, ..room }, columns, rows(columns))
    }

    pub fn row_height(&self) -> f32 {
        self.rect.height / self.rows as f32
    }

    pub fn cell(&self, index: usize) -> Rect {
        self.piece(index..index + 1)
    }

    /// Cells that lie in one row.
    pub fn piece(&self, cells: Range<usize>) -> Rect {
        let (width, height) = (self.rect.width / self.columns as f32, self.row_height());
        let (row, column) = (cells.start / self.columns, cells.start % self.columns);
        let (x, y) = (self.rect.x + column as f32 * width, self.rect.y + row as f32 * height);
        Rect::new(x, y, cells.len() as f32 * width, height)
    }

    /// One rectangle for each row that `cells` touches. What lies past the grid is left out.
    pub fn spans(&self, cells: Range<usize>) -> impl Iterator<Item = Rect> {
        let (mut at, end) = (cells.start, cells.end.min(self.columns * self.rows));
        std::iter::from_fn(move || {
            let start = at;
            at = end.min(start + self.left_in_row(start));
            (start < end).then(|| self.piece(start..at))
        })
    }

    pub fn left_in_row(&self, index: usize) -> usize {
        self.columns - index % self.columns
    }

    pub fn index_at(&self, point: Point) -> Option<usize> {
        let column = (point.x - self.rect.x) / self.rect.width * self.columns as f32;
        let row = (point.y - self.rect.y) / self.row_height();
        self.rect.contains(point).then(|| row as usize * self.columns + column as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_wraps_at_the_end_of_a_row_and_stops_at_the_end_of_the_grid() {
        let grid = Grid::new(Rect::new(10.0, 0.0, 40.0, 20.0), 4, 2);
        let spans: Vec<_> = grid.spans(3..99).collect();
        assert_eq!(spans, [Rect::new(40.0, 0.0, 10.0, 10.0), Rect::new(10.0, 10.0, 40.0, 10.0)]);
        assert_eq!(grid.index_at(grid.cell(6).center()), Some(6));
        assert_eq!(grid.index_at(Point::new(5.0, 5.0)), None);
    }

    #[test]
    fn any_number_of_cells_fits_its_room() {
        let room = Rect::new(0.0, 0.0, 300.0, 100.0);
        for cells in [0, 1, 7, 100, 5000] {
            let grid = Grid::fitted(room, cells, (50.0, 20.0));
            assert!(
                grid.rect.height <= room.height && grid.columns * grid.rows >= cells,
                "{cells}"
            );
        }
    }
}
