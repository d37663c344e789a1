//! The page to scale, with its ruler.

use super::layout::BYTES_PER_ROW;
use super::look::Look;
use super::{Frame, badge};
use compactify::compact::Area;
use compactify::page::{BLCKSZ, MAXALIGN, PAGE_HEADER_SIZE, PD_ALL_VISIBLE, item_id_bytes};
use compactify::words::{count, number};
use compactify_kit::replay::Step;
use compactify_kit::scene::{Font, Grid, Ink, Pen, Point, Rect, Scene, lerp};

pub fn draw(scene: &mut Scene, frame: &Frame<'_>) {
    let (grid, page) = (&frame.layout.page, &frame.stage.page);
    let (lower, upper) = bounds(frame);
    let marks = format!("pd_lower {}   pd_upper {}", number(lower), number(upper));
    let is_marked = frame.lane.setting.shows_visibility && page.has_flag(PD_ALL_VISIBLE);
    let mark = if is_marked { ", all visible" } else { "" };
    let title = format!("Block {}{mark}", frame.lane.pass.before.block);
    scene.heading(grid.rect, &title, &[&marks]);
    scene.fill(grid.rect, Ink::Panel);
    ruler(scene, grid);

    if !page.is_new() {
        tuples(scene, frame, upper);
        Look::Header.paint_bytes(scene, grid, 0..PAGE_HEADER_SIZE, None);
        scene.label(grid.piece(0..PAGE_HEADER_SIZE).tile(), "header", Font::new(10, Ink::Paper));
        for (lp, id) in page.item_ids().take_while(|&(lp, _)| item_id_bytes(lp).end <= lower) {
            frame.pointer_look(lp, id).paint_bytes(scene, grid, item_id_bytes(lp), None);
        }
        free_space(scene, grid, lower, upper);
    }
    scene.outline(grid.rect.inset(-1.0), Pen::HAIRLINE);

    for problem in &frame.lane.problems {
        for rect in grid.spans(problem.offset..problem.offset + problem.length) {
            scene.outline(rect.inset(-1.0), Pen::new(Ink::Dead, 2.5));
        }
    }
}

/// `pd_lower` and `pd_upper`, which glide when a step moves them.
fn bounds(frame: &Frame<'_>) -> (usize, usize) {
    let (now, end) = (&frame.stage.page, &frame.lane.pass.after.page);
    let glide = |step, from: usize, to: usize| {
        let progress = if frame.step == Some(step) { frame.progress } else { 0.0 };
        lerp(from as f32, to as f32, progress).round() as usize
    };
    (
        glide(Step::Truncate, now.lower(), end.lower()),
        glide(Step::MoveUpper, now.upper(), end.upper()),
    )
}

fn ruler(scene: &mut Scene, grid: &Grid) {
    for offset in (0..BLCKSZ).step_by(4 * BYTES_PER_ROW).filter(|_| grid.rect.x > 20.0) {
        let at = Point::new(grid.rect.x - 6.0, grid.cell(offset).center().y);
        scene.text(at, offset.to_string(), Font::new(10, Ink::Muted).right());
    }
}

fn tuples(scene: &mut Scene, frame: &Frame<'_>, upper: usize) {
    let (grid, stage) = (&frame.layout.page, &frame.stage);
    // Bytes that move within the page leave their place as they take off.
    let lifted = frame.flight().filter(|copy| (copy.from, copy.to) == (Area::Page, Area::Page));
    let lifted = lifted.map_or(0..0, |copy| copy.from_offset..copy.from_offset + copy.length);

    let first_shape = scene.shapes.len();
    let mut hole_start = upper.max(stage.page.lower()).next_multiple_of(MAXALIGN);
    for run in stage.runs(Area::Page, 0..BLCKSZ) {
        let Some(lp) = stage.owner(&run).filter(|_| !lifted.contains(&run.bytes.start)) else {
            continue;
        };
        Look::Hole.paint_bytes(scene, grid, hole_start..run.bytes.start, None);
        hole_start = hole_start.max(run.bytes.end);
        let look = frame.tuple_look(Some(lp));
        if stage.in_buffer[usize::from(lp)] {
            // Safe in the buffer, it may be overwritten here.
            look.paint_faded(scene, grid, run.bytes);
        } else {
            look.paint_bytes(scene, grid, run.bytes.clone(), Some(lp));
            badge::draw(scene, frame, lp, &grid.spans(run.bytes).collect::<Vec<_>>());
        }
    }
    Look::Hole.paint_bytes(scene, grid, hole_start..BLCKSZ, None);
    scene.raise_text(first_shape);
}

fn free_space(scene: &mut Scene, grid: &Grid, lower: usize, upper: usize) {
    if lower > upper || upper > BLCKSZ {
        return;
    }
    let (first, last) = (grid.cell(lower.min(BLCKSZ - 1)), grid.cell(upper.max(1) - 1));
    for (x, row) in [(first.x, first), (last.right(), last)] {
        scene.fill(Rect::new(x - 1.0, row.y, 2.0, row.height), Ink::Text);
    }
    // Each mark is named where the free space beside it has room for that.
    let font = Font::new(10, Ink::Muted);
    let needed = font.width_of("pd_lower") + 10.0;
    if upper - lower >= BYTES_PER_ROW {
        if grid.rect.right() - first.x >= needed {
            scene.text(Point::new(first.x + 5.0, first.center().y), "pd_lower", font);
        }
        if last.right() - grid.rect.x >= needed {
            scene.text(Point::new(last.right() - 5.0, last.center().y), "pd_upper", font.right());
        }
    }
    let whole_rows = Rect { y: first.bottom(), height: last.y - first.bottom(), ..grid.rect };
    scene.label(
        whole_rows,
        format!("free space: {}", count(upper - lower, "byte")),
        Font::new(12, Ink::Muted),
    );
}
