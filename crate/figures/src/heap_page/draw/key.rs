//! The key: what each look means, and how much of the page has it.

use super::Frame;
use super::badge::Badge;
use super::look::Look;
use compactify::page::{Fate, LpState, PAGE_HEADER_SIZE};
use compactify::words::number;
use compactify_kit::scene::{Font, HEADING, Ink, Pen, Point, Rect, Room, Scene};

type Row = (Look, &'static str, usize);

const ANY_TINT: Look = Look::Tinted(Ink::Ramp(0));

pub fn draw(scene: &mut Scene, frame: &Frame<'_>) {
    let (bytes, pointers) = (bytes(frame), pointers(frame));
    let panel = frame.layout.aside;
    let rows = bytes.len().max(pointers.len()) as f32;
    let is_cramped = frame.layout.stacked && (panel.width < 260.0 || panel.height < rows * 13.0);
    if Room::now().is_plain || is_cramped {
        return plain(scene, panel, frame.layout.stacked);
    }
    let (first, second, pitch) = if frame.layout.stacked {
        let (left, right) = (panel.width * 0.52, panel.width * 0.42);
        (
            Rect { width: left, ..panel },
            Rect { x: panel.right() - right, width: right, ..panel },
            (panel.height / rows).floor().min(18.0),
        )
    } else {
        let room = panel.height - HEADING - 12.0;
        let pitch = (room / (bytes.len() + pointers.len()) as f32).floor().min(22.0);
        (panel, panel.shifted(0.0, bytes.len() as f32 * pitch + HEADING + 12.0), pitch)
    };
    table(scene, first, "Bytes", &bytes, pitch);
    table(scene, second, "Line pointers", &pointers, pitch);
    if !frame.layout.stacked {
        ramp(scene, frame, second.shifted(0.0, pointers.len() as f32 * pitch + HEADING + 12.0));
    }
}

fn bytes(frame: &Frame<'_>) -> Vec<Row> {
    let page = &frame.stage.page;
    let stored = |wanted: Fate| -> usize {
        let tuples = page
            .item_ids()
            .filter(|&(lp, id)| id.holds_space() && frame.lane.fate(lp) == Some(wanted));
        tuples.map(|(_, id)| id.extent().len()).sum()
    };
    let (live, dead, kept) = (stored(Fate::Live), stored(Fate::Dead), stored(Fate::RecentlyDead));
    let tuple_space = page.special().saturating_sub(page.upper());
    let mut rows = vec![
        (Look::Header, "header", page.lower().min(PAGE_HEADER_SIZE)),
        (ANY_TINT, "line pointers", page.lower().saturating_sub(PAGE_HEADER_SIZE)),
        (Look::Free, "free space", page.upper().saturating_sub(page.lower())),
        (ANY_TINT, "live tuples", live),
        (Look::DeadTuple, "dead tuples", dead),
        (Look::KeptTuple, "dead, but kept", kept),
        (Look::Hole, "holes", tuple_space.saturating_sub(live + dead + kept)),
    ];
    rows.retain(|&(look, _, bytes)| look != Look::KeptTuple || bytes > 0);
    rows
}

fn pointers(frame: &Frame<'_>) -> Vec<Row> {
    let states = [
        (ANY_TINT, "normal", LpState::Normal),
        (Look::Redirect, "redirect", LpState::Redirect),
        (Look::DeadPointer, "dead", LpState::Dead),
        (Look::Unused, "unused", LpState::Unused),
    ];
    let page = &frame.stage.page;
    let states = states.map(|(look, name, state)| (look, name, page.pointers_in(state).count()));
    let badges = Badge::ALL.map(|badge| {
        let tuples = page.tuples().filter(|&(lp, _)| badge.is_on(frame, lp));
        (Look::Badged(badge), badge.name(), tuples.count())
    });
    states.into_iter().chain(badges.into_iter().filter(|&(_, _, tuples)| tuples > 0)).collect()
}

fn table(scene: &mut Scene, panel: Rect, title: &str, rows: &[Row], pitch: f32) {
    scene.heading(panel, title, &[]);
    let font = Font::new(if panel.width < 180.0 { 11 } else { 12 }, Ink::Text);
    for (i, &(look, name, amount)) in rows.iter().enumerate() {
        let y = panel.y + (i as f32 + 0.5) * pitch - 2.0;
        let swatch = swatch(scene, Point::new(panel.x, y), look);
        let font = Font { ink: if amount == 0 { Ink::Muted } else { Ink::Text }, ..font };
        scene.text(Point::new(swatch.right() + 6.0, y), name, font);
        scene.text(Point::new(panel.right(), y), number(amount), font.right());
    }
}

/// Only the looks of the tuple space, with no numbers.
fn plain(scene: &mut Scene, panel: Rect, stacked: bool) {
    let mut at = Point::new(panel.x, panel.y + if stacked { -12.0 } else { 8.0 });
    for (look, name) in [(ANY_TINT, "live"), (Look::DeadTuple, "deleted"), (Look::Hole, "hole")] {
        let advance = Font::LABEL.width_of(name) + 36.0;
        if at.x > panel.x && (!stacked || at.x + advance > panel.right()) {
            at = Point::new(panel.x, at.y + 22.0);
        }
        let swatch = swatch(scene, at, look);
        scene.text(Point::new(swatch.right() + 6.0, at.y), name, Font::LABEL);
        at.x += advance;
    }
}

fn swatch(scene: &mut Scene, at: Point, look: Look) -> Rect {
    let swatch = Rect::new(at.x, at.y - 6.0, 15.0, 12.0);
    if look == ANY_TINT {
        gradient(scene, swatch, 3);
    } else {
        look.paint(scene, swatch);
    }
    if look == Look::Free {
        scene.outline(swatch.inset(0.5), Pen::HAIRLINE.dashed());
    }
    swatch
}

fn ramp(scene: &mut Scene, frame: &Frame<'_>, panel: Rect) {
    let pointers = frame.lane.pass.before.page.max_offset();
    let bar = Rect { height: 10.0, ..panel };
    if pointers > 1 && bar.bottom() + 18.0 <= frame.layout.height {
        scene.heading(bar, "Tint by pointer", &[]);
        gradient(scene, bar, 32);
        scene.text(Point::new(bar.x, bar.bottom() + 10.0), "1", Font::NOTE);
        scene.text(
            Point::new(bar.right(), bar.bottom() + 10.0),
            pointers.to_string(),
            Font::NOTE.right(),
        );
    }
}

fn gradient(scene: &mut Scene, rect: Rect, bands: usize) {
    let width = rect.width / bands as f32;
    for band in 0..bands {
        scene.fill(Rect { x: rect.x + band as f32 * width, width, ..rect }, Ink::ramp(band, bands));
    }
}
