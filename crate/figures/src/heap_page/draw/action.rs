//! What goes on top: the step in progress, and the pointer that the reader is pointing at.

use super::Frame;
use compactify::compact::{Action, Area, Copy};
use compactify::page::{LpState, OffsetNumber, PAGE_HEADER_SIZE, item_id_bytes};
use compactify_kit::IS_FULL;
use compactify_kit::replay::{Stage, Step};
use compactify_kit::scene::{Grid, Ink, Pen, Point, Rect, Scene};
use std::ops::Range;

const THREAD: Pen = Pen::new(Ink::Text, 1.25);

/// `before` is the stage on which the step began.
pub fn draw(scene: &mut Scene, frame: &Frame<'_>, before: &Stage) {
    let grid = &frame.layout.page;
    match (frame.step, frame.action()) {
        (Some(Step::Prune(index)), _) => {
            for (lp, _) in frame.lane.pass.pruned[index].changes() {
                let bytes = before.page.item_id(lp).extent();
                for rect in grid.spans(bytes.clone()) {
                    scene.wash(rect.tile(), Ink::Neutral, frame.progress);
                }
                link(scene, grid, lp, bytes);
            }
        }
        (Some(Step::Free(lp)), _) => ring(scene, grid, item_id_bytes(lp), Pen::FOCUS),
        (Some(Step::Freeze), _) if IS_FULL => {
            let frozen = frame.lane.pass.frozen.iter().flat_map(|freezing| &freezing.lps);
            for rect in frozen.flat_map(|&lp| grid.spans(before.page.item_id(lp).extent())) {
                scene.wash(rect.tile(), Ink::Paper, 2.4 * frame.progress * (1.0 - frame.progress));
            }
        }
        (Some(Step::MarkAllVisible), _) => ring(scene, grid, 0..PAGE_HEADER_SIZE, Pen::FOCUS),
        (_, Some(&Action::Compare(a, b))) => {
            for item in [a, b].map(|slot| before.sorted[slot]) {
                ring(scene, grid, item.offset()..item.end(), Pen::FOCUS);
            }
        }
        (_, Some(Action::Copy(copy))) => travel(scene, frame, before, copy),
        _ => {}
    }
}

/// Lights a pointer, its tuple, and the way on along its HOT chain.
pub fn point_out(scene: &mut Scene, frame: &Frame<'_>, lp: OffsetNumber) {
    let (grid, page) = (&frame.layout.page, &frame.stage.page);
    if lp > page.max_offset() {
        return;
    }
    let id = page.item_id(lp);
    link(scene, grid, lp, id.extent());

    let (from, next) = match id.state() {
        LpState::Redirect => (item_id_bytes(lp), Some(id.target())),
        LpState::Normal => (id.extent(), frame.lane.pass.before.page.hot_successor(lp)),
        LpState::Dead | LpState::Unused => return,
    };
    let to = next.map_or(0..0, |next| page.item_id(next).extent());
    if let (Some(start), Some(end)) = (anchor(grid, from), anchor(grid, to.clone())) {
        ring(scene, grid, to, Pen::FOCUS.dashed());
        // Along the tuples' lower edges, it keeps clear of their numbers.
        let lowered = |at: Point| Point::new(at.x + 14.0, at.y + grid.row_height() / 2.0 - 1.0);
        let is_tuple = id.state() == LpState::Normal;
        scene.arrow(
            if is_tuple { lowered(start) } else { start },
            lowered(end),
            Pen::new(Ink::Text, 1.5),
        );
    }
}

fn travel(scene: &mut Scene, frame: &Frame<'_>, before: &Stage, copy: &Copy) {
    let (from, to) = (frame.layout.grid(copy.from), frame.layout.grid(copy.to));
    let source = copy.from_offset..copy.from_offset + copy.length;
    let target = copy.to_offset..copy.to_offset + copy.length;
    // An outline for each of many rows would bury what it marks.
    let is_short = copy.length <= 4 * from.columns;
    if is_short {
        ring(scene, &from, source.clone(), THREAD.dashed());
        ring(
            scene,
            &to,
            target.clone(),
            if frame.progress < 1.0 { THREAD.dashed() } else { Pen::FOCUS },
        );
    }
    if copy.to == Area::Page {
        for (lp, _) in before.cargo(copy) {
            ring(scene, &to, item_id_bytes(lp), if is_short { Pen::FOCUS } else { THREAD });
        }
    }
    if frame.progress >= 1.0 {
        if let (Some(start), Some(end)) = (anchor(&from, source), anchor(&to, target)) {
            scene.arrow(start, end, Pen::new(Ink::Text, 1.5));
        }
        return;
    }
    fly(scene, frame, before, copy, is_short);
}

fn fly(scene: &mut Scene, frame: &Frame<'_>, before: &Stage, copy: &Copy, outlined: bool) {
    let (from, to) = (frame.layout.grid(copy.from), frame.layout.grid(copy.to));
    // A little hop shows even the copy of a tuple onto itself.
    let hop =
        -2.8 * frame.progress * (1.0 - frame.progress) * to.row_height().min(from.row_height());
    // Flying straight, the pieces of a long run would cross. So it snakes along its rows for the
    // part of the way that is less than a row.
    let distance = copy.to_offset as isize - copy.from_offset as isize;
    let snake = if copy.length > from.columns { distance % from.columns as isize } else { 0 };
    let snaked =
        |offset: usize| offset.wrapping_add_signed((snake as f32 * frame.progress) as isize);

    for run in before.runs(copy.from, copy.from_offset..copy.from_offset + copy.length) {
        let look = frame.tuple_look(run.lp);
        let (mut at, end) = (snaked(run.bytes.start), snaked(run.bytes.end));
        while at < end {
            // Cut wherever either end wraps to a new row, so that each piece stays a rectangle.
            let landing = at.wrapping_add_signed(distance - snake);
            let length = (end - at).min(from.left_in_row(at)).min(to.left_in_row(landing));
            let (start, goal) = (from.piece(at..at + length), to.piece(landing..landing + length));
            let rect = start.toward(goal, frame.progress).shifted(0.0, hop).tile();
            look.paint(scene, rect);
            if outlined {
                scene.outline(rect, THREAD);
            }
            if let Some(lp) = run.lp.filter(|_| 2 * length > run.bytes.len()) {
                look.number(scene, rect, lp);
            }
            at += length;
        }
    }
}

/// Rings a pointer and the bytes that it leads to, with a thread between them.
fn link(scene: &mut Scene, grid: &Grid, lp: OffsetNumber, bytes: Range<usize>) {
    let pointer = grid.piece(item_id_bytes(lp));
    if let Some(tuple) = grid.spans(bytes.clone()).next() {
        scene.line(
            Point::new(pointer.center().x, pointer.bottom()),
            Point::new(tuple.center().x, tuple.y),
            THREAD,
        );
    }
    ring(scene, grid, item_id_bytes(lp), Pen::FOCUS);
    ring(scene, grid, bytes, Pen::FOCUS);
}

fn ring(scene: &mut Scene, grid: &Grid, bytes: Range<usize>, pen: Pen) {
    for rect in grid.spans(bytes) {
        scene.outline(rect.tile(), pen);
    }
}

/// Where an arrow meets these bytes: the middle of their middle row.
fn anchor(grid: &Grid, bytes: Range<usize>) -> Option<Point> {
    let rows: Vec<Rect> = grid.spans(bytes).collect();
    rows.get(rows.len() / 2).map(|rect| rect.center())
}
