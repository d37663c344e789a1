//! The line along which a field of numbers changes its sign (marching squares).

use compactify_kit::scene::between;
use compactify_kit::scene::{Grid, Point};

/// `value` is known at the centres of some of the grid's cells.
pub fn zero_line(grid: &Grid, value: impl Fn(usize) -> Option<f64>) -> Vec<[Point; 2]> {
    // A ring of corners on the border, repeating the values inside it, carries the line to the edge.
    let corner = |column: usize, row: usize| {
        let cell = (row.clamp(1, grid.rows) - 1) * grid.columns + column.clamp(1, grid.columns) - 1;
        let along = |n: usize, of: usize| between(n as f32 - 0.5, 0.0, of as f32) / of as f32;
        let x = grid.rect.x + grid.rect.width * along(column, grid.columns);
        let y = grid.rect.y + grid.rect.height * along(row, grid.rows);
        Some((Point::new(x, y), value(cell)?))
    };
    let mut segments = Vec::new();
    for row in 0..=grid.rows {
        for column in 0..=grid.columns {
            let around =
                [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(dx, dy)| corner(column + dx, row + dy));
            let [Some(a), Some(b), Some(c), Some(d)] = around else {
                continue;
            };
            let crossings: Vec<Point> = [(a, b), (b, c), (c, d), (d, a)]
                .into_iter()
                .filter(|((_, from), (_, to))| (*from > 0.0) != (*to > 0.0))
                // Away from the centres, where the cells have their labels.
                .map(|((start, from), (end, to))| {
                    start.toward(end, between(from / (from - to), 0.36, 0.64) as f32)
                })
                .collect();
            segments.extend(crossings.as_chunks().0);
        }
    }
    segments
}

#[cfg(test)]
mod tests {
    use super::*;
    use compactify_kit::scene::Rect;

    #[test]
    fn runs_from_edge_to_edge_between_the_signs() {
        let grid = Grid::new(Rect::new(0.0, 0.0, 40.0, 20.0), 4, 2);
        let line = zero_line(&grid, |cell| Some(if cell % 4 < 1 { 1.0 } else { -1.0 }));
        assert!(line.as_flattened().iter().all(|point| point.x == 10.0));
        assert_eq!(line.iter().map(|[from, to]| from.distance(*to)).sum::<f32>(), 20.0);
        assert!(zero_line(&grid, |_| Some(1.0)).is_empty());
    }
}
