//! An algorithm's own memory: the scratch buffer, or the array that it sorts.

use super::Frame;
use super::look::Look;
use compactify::compact::{Action, Area, Item};
use compactify::page::BLCKSZ;
use compactify::words::count;
use compactify_kit::scene::{Ink, Pen, Rect, Scene};

fn panel(scene: &mut Scene, rect: Rect, title: &str, notes: &[&str]) {
    scene.heading(rect, title, notes);
    scene.fill(rect, Ink::Panel);
    scene.outline(rect.inset(-1.0), Pen::HAIRLINE);
}

pub fn scratch(scene: &mut Scene, frame: &Frame<'_>) {
    let grid = frame.layout.grid(Area::Scratch);
    panel(scene, grid.rect, "Scratch buffer", &[&count(BLCKSZ, "byte"), "8 KB"]);
    let first_shape = scene.shapes.len();
    for run in frame.stage.runs(Area::Scratch, 0..BLCKSZ) {
        let look = frame.tuple_look(run.lp);
        if look == Look::Hole || run.lp.is_some_and(|lp| frame.stage.in_buffer[usize::from(lp)]) {
            look.paint_bytes(scene, &grid, run.bytes, run.lp.filter(|_| look != Look::Hole));
        } else {
            look.paint_faded(scene, &grid, run.bytes);
        }
    }
    scene.raise_text(first_shape);
}

/// One bar for each slot, as long as its tuple's offset: a staircase when it is sorted.
pub fn sort_array(scene: &mut Scene, frame: &Frame<'_>, items: &[Item]) {
    let room = frame.layout.aside;
    panel(scene, room, "Sort array", &["longer bar, higher offset", "bar = offset", "offsets"]);
    let lowest = items.iter().map(|item| item.offset()).min().unwrap_or(0);
    let thickness = (if frame.layout.stacked { room.width } else { room.height }
        / items.len() as f32)
        .min(24.0);
    let bar = |slot: usize, share: f32| {
        let along = slot as f32 * thickness;
        if frame.layout.stacked {
            Rect::new(
                room.x + along,
                room.bottom() - room.height * share,
                thickness,
                room.height * share,
            )
        } else {
            Rect::new(room.x, room.y + along, room.width * share, thickness)
        }
    };
    let in_hand = |slot: usize| match frame.action() {
        Some(&Action::Compare(a, b)) => slot == a || slot == b,
        Some(Action::Copy(copy)) => items[slot].offset() == copy.from_offset,
        _ => false,
    };
    for (slot, item) in items.iter().enumerate() {
        let share = 0.06 + 0.92 * (item.offset() - lowest) as f32 / (BLCKSZ - lowest) as f32;
        if in_hand(slot) {
            scene.wash(bar(slot, 1.0), Ink::Text, 0.25);
        }
        scene.fill(
            bar(slot, share).tile(),
            if in_hand(slot) { Ink::Text } else { frame.tint(item.lp) },
        );
    }
}
