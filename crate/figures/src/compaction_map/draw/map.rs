//! The heat map.

use crate::compaction_map::cell::Outcome;
use crate::compaction_map::{MapFigure, Metric, workloads};
use compactify::bench::crossover::{DEAD_PERCENT, TUPLES};
use compactify_kit::scene::{Font, Grid, Ink, Pen, Point, Rect, Room, Scene, Shape};

/// The two rivals' colours, here and in the other experiments.
pub const RIVAL_INKS: [Ink; 2] = [Ink::Accent, Ink::Dead];
pub const LEGEND_HEIGHT: f32 = 46.0;
const CROSSOVER: Pen = Pen::new(Ink::Text, 2.0);
/// The ratio at which a cell has its strongest colour.
const SATURATION: f64 = 8.0;

pub fn grid(width: f32) -> Grid {
    let fitting = (Room::now().height - LEGEND_HEIGHT - 58.0) / DEAD_PERCENT.len() as f32;
    let row_height = fitting.floor().min(if width < 560.0 { 30.0 } else { 38.0 }).max(26.0);
    let left = Font::NOTE.width_of("97%").round() + 17.0;
    let rect = Rect::new(
        left,
        LEGEND_HEIGHT + 16.0,
        width.max(200.0) - left - 2.0,
        row_height * DEAD_PERCENT.len() as f32,
    );
    Grid::new(rect, TUPLES.len(), DEAD_PERCENT.len())
}

pub fn scene(figure: &MapFigure, width: f32) -> Scene {
    let grid = grid(width);
    let mut scene = Scene::new(width, grid.rect.bottom() + 42.0);
    let outcomes: Vec<_> = figure.cells.iter().map(|cell| cell.outcome(figure.metric)).collect();
    for (index, outcome) in outcomes.iter().enumerate() {
        let rect = grid.cell(index).tile();
        scene.fill(rect, Ink::Panel);
        if let Some(outcome) = outcome {
            cell(&mut scene, rect, outcome);
        }
    }

    let wins = |rival| outcomes.iter().flatten().any(|outcome| outcome.winner == Some(rival));
    let crosses = wins(0) && wins(1);
    if crosses {
        let segments = border(&grid, &|cell| Some(lead(&outcomes, cell)? > 0.0));
        scene.shapes.push(Shape::Lines { segments, pen: CROSSOVER });
    }
    for (nth, &cell) in workloads::CELLS.iter().enumerate() {
        let rect = grid.cell(cell);
        let mark = Rect::new(rect.right() - 12.0, rect.y - 6.0, 13.0, 13.0);
        scene.rounded(mark, Some(Ink::Text), None);
        scene.label(mark, workloads::letter(nth), Font { bold: true, ..Font::new(9, Ink::Paper) });
    }
    if let Some(cursor) = figure.cursor {
        scene.outline(grid.cell(cursor).tile(), Pen::FOCUS);
    }
    axes(&mut scene, &grid);
    legend(&mut scene, figure.labels(), figure.metric, crosses);
    scene
}

/// The edges between neighbours that are on different sides, which keep clear of their numbers.
fn border(grid: &Grid, side: &dyn Fn(usize) -> Option<bool>) -> Vec<[Point; 2]> {
    let (cells, mut segments) = (grid.columns * grid.rows, Vec::new());
    for cell in 0..cells {
        let differs = |other| side(cell).zip(side(other)).is_some_and(|(own, other)| own != other);
        let rect = grid.cell(cell);
        let corner = Point::new(rect.right(), rect.bottom());
        if (cell + 1) % grid.columns != 0 && differs(cell + 1) {
            segments.push([Point::new(rect.right(), rect.y), corner]);
        }
        if cell + grid.columns < cells && differs(cell + grid.columns) {
            segments.push([Point::new(rect.x, rect.bottom()), corner]);
        }
    }
    segments
}

/// A tie takes after the cells around it, so that noise draws no islands.
fn lead(outcomes: &[Option<Outcome>], cell: usize) -> Option<f64> {
    let outcome = outcomes[cell]?;
    if outcome.winner.is_some() {
        return Some(outcome.lead());
    }
    let columns = TUPLES.len();
    let is_near = |other: usize| {
        (other / columns).abs_diff(cell / columns) <= 1
            && (other % columns).abs_diff(cell % columns) <= 1
    };
    let near =
        (0..outcomes.len()).filter(|&other| is_near(other)).filter_map(|other| outcomes[other]);
    Some(
        near.filter(|outcome| outcome.winner.is_some()).map(|outcome| outcome.lead()).sum::<f64>()
            / 9.0,
    )
}

fn cell(scene: &mut Scene, rect: Rect, outcome: &Outcome) {
    match outcome.winner {
        Some(winner) => {
            swatch(scene, rect, winner, (outcome.lead().abs() / SATURATION.ln()).min(1.0) as f32)
        }
        None => scene.fill(rect, Ink::Neutral),
    }
    let (label, roomy) = (outcome.label(), rect.width >= 44.0);
    let label = if roomy { &label } else { label.trim_end_matches('×') };
    scene.label(rect, label, Font::new(if roomy { 12 } else { 9 }, Ink::Text));
}

/// The first rival's cells also have a mark, for those who cannot tell by the colour.
fn swatch(scene: &mut Scene, rect: Rect, rival: usize, strength: f32) {
    scene.wash(rect, RIVAL_INKS[rival], 0.14 + 0.48 * strength);
    if rival == 0 {
        scene.fill(Rect::new(rect.x + 2.0, rect.y + 2.0, 5.0, 5.0), RIVAL_INKS[0]);
    }
}

fn axes(scene: &mut Scene, grid: &Grid) {
    let font = Font::new(if grid.rect.width < 400.0 { 10 } else { 11 }, Ink::Muted);
    for (column, tuples) in TUPLES.iter().enumerate() {
        let at = Point::new(grid.cell(column).center().x, grid.rect.bottom() + 11.0);
        scene.text(at, tuples.to_string(), font.centered());
    }
    for (row, percent) in DEAD_PERCENT.iter().enumerate() {
        let at = Point::new(grid.rect.x - 6.0, grid.cell(row * grid.columns).center().y);
        scene.text(at, format!("{percent}%"), font.right());
    }
    scene.text(Point::new(0.0, grid.rect.y - 8.0), "dead", Font::TITLE);
    let below = Point::new(grid.rect.center().x, grid.rect.bottom() + 31.0);
    scene.text(below, "tuples on a full page", Font::TITLE.centered());
}

/// Flows over two lines where one is too short.
fn legend(scene: &mut Scene, labels: [&str; 2], metric: Metric, crosses: bool) {
    let wide = scene.width >= 620.0;
    let mut at = Point::new(0.0, if wide { 20.0 } else { 10.0 });
    for (rival, label) in labels.into_iter().enumerate() {
        let text = format!("{label} {}", metric.virtue());
        swatch(scene, Rect::new(at.x, at.y - 7.0, 20.0, 14.0), rival, 0.8);
        let advance = Font::LABEL.width_of(&text) + 40.0;
        scene.text(Point::new(at.x + 26.0, at.y), text, Font::LABEL);
        at = if wide { Point::new(at.x + advance, at.y) } else { Point::new(0.0, at.y + 20.0) };
    }
    if crosses {
        let y = if wide { at.y } else { LEGEND_HEIGHT + 6.0 };
        let x = scene.width - Font::LABEL.width_of("crossover");
        scene.line(Point::new(x - 26.0, y), Point::new(x - 6.0, y), CROSSOVER);
        scene.text(Point::new(x, y), "crossover", Font::LABEL);
    }
}
