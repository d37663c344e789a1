//! All the blocks of a file in a row, each a column of live, dead and free bytes.

use super::OpenFile;
use super::job::BlockSummary;
use compactify::page::BLCKSZ;
use compactify::words::count;
use compactify_kit::Spot;
use compactify_kit::scene::{Font, Grid, Ink, Pen, Point, Rect, Scene};

/// The lanes have the panes before it.
pub const STRIP_PANE: usize = 2;
const TOP: f32 = 28.0;
const HEIGHT: f32 = 48.0;

fn known(file: &OpenFile) -> &[BlockSummary] {
    file.table.as_ref().map_or(&[], |table| &table.strip)
}

/// The columns, and the blocks in each.
fn columns(file: &OpenFile, width: f32) -> (Grid, usize) {
    let room = width.max(200.0) - 4.0;
    let each = file.blocks.div_ceil((room / 4.0) as usize);
    let columns = file.blocks.div_ceil(each);
    (Grid::new(Rect::new(2.0, TOP, room.min(columns as f32 * 56.0), HEIGHT), columns, 1), each)
}

/// Of several blocks in a column, the one most worth a look.
pub fn block_at(file: &OpenFile, spot: Spot) -> Option<u32> {
    let (grid, each) = columns(file, spot.width);
    let first = grid.index_at(Point::new(spot.x, grid.rect.y))? * each;
    let blocks = known(file).iter().enumerate().skip(first).take(each);
    let notable =
        blocks.min_by_key(|(_, block)| std::cmp::Reverse((block.is_faulty(), block.dead_bytes())));
    Some(notable.map_or(first, |(block, _)| block) as u32)
}

pub fn scene(file: &OpenFile, width: f32) -> Scene {
    let (grid, each) = columns(file, width);
    let mut scene = Scene::new(width, TOP + HEIGHT + 3.0);
    for column in 0..grid.columns {
        scene.fill(grid.cell(column).tile(), Ink::Panel);
    }
    for (column, blocks) in known(file).chunks(each).enumerate() {
        let rect = grid.cell(column).tile();
        let height = |bytes: fn(BlockSummary) -> u32| {
            let share = blocks.iter().map(|&block| bytes(block) as f32).sum::<f32>()
                / (blocks.len() * BLCKSZ) as f32;
            if share > 0.0 { (share * rect.height).max(1.0) } else { 0.0 }
        };
        let (live, dead) = (height(BlockSummary::live_bytes), height(BlockSummary::dead_bytes));
        for (y, height, ink) in [
            (rect.bottom() - live, live, Ink::Ramp(85)),
            (rect.bottom() - live - dead, dead, Ink::Dead),
        ] {
            scene.wash(Rect { y, height, ..rect }, ink, if height > 0.0 { 1.0 } else { 0.0 });
        }
        if blocks.iter().any(|block| block.is_faulty()) {
            scene.fill(Rect { y: TOP - 7.0, height: 5.0, ..rect }, Ink::Text);
        }
    }
    scene.outline(grid.cell(file.upload.block as usize / each).tile(), Pen::FOCUS);

    let mut x = 2.0;
    let has_doubts = file.table.as_ref().is_some_and(|table| !table.query.is_empty());
    for (ink, height, name) in [
        (Ink::Ramp(85), 10.0, "live"),
        (Ink::Dead, 10.0, if has_doubts { "dead or in doubt" } else { "dead" }),
        (Ink::Panel, 10.0, "free"),
        (Ink::Text, 4.0, "faulty"),
    ] {
        scene.fill(Rect::new(x, 9.0 - height / 2.0, 10.0, height), ink);
        scene.text(Point::new(x + 14.0, 9.0), name, Font::NOTE);
        x += Font::NOTE.width_of(name) + 24.0;
    }
    let scale = format!("{} in a column; click to open", count(each, "block"));
    if x + Font::NOTE.width_of(&scale) < width {
        scene.text(Point::new(width - 2.0, 9.0), scale, Font::NOTE.right());
    }
    scene
}
