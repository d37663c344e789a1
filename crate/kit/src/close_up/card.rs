//! A tuple as a card, and the headings above the cards.

use super::columns::{BADGE, Columns, PADDING};
use super::{Condition, Face, Head};
use crate::scene::{Font, Ink, Pen, Point, Rect, Scene};
use compactify::words::count;

/// No card shows more of a value, however wide it is.
const LONGEST_VALUE: usize = 40;
const TAB: f32 = 5.0;

pub fn paint(scene: &mut Scene, rect: Rect, face: &Face, columns: &Columns) {
    let (hue, em) = (Ink::Hue(face.hue), f32::from(columns.font_size));
    let (fill, pen, state_ink) = match face.condition {
        Condition::Live => (Ink::Paper, Pen::new(hue, 1.0), Ink::Muted),
        Condition::Pending => (Ink::Paper, Pen::new(hue, 1.5).dashed(), Ink::Text),
        Condition::Kept => (Ink::KeptTint, Pen::new(Ink::Kept, 1.5).dashed(), Ink::Text),
        Condition::Dead => (Ink::DeadTint, Pen::new(Ink::Dead, 1.0), Ink::Dead),
    };
    let fill =
        if face.is_highlighted && fill == Ink::Paper { Ink::HueTint(face.hue) } else { fill };
    scene.rounded(rect, Some(fill), Some(pen));
    if face.condition == Condition::Dead {
        hatch(scene, rect);
    }
    if face.is_highlighted {
        scene.rounded(rect, None, Some(Pen::new(hue, 3.0)));
    }
    scene.rounded(Rect { width: TAB, ..rect }, Some(hue), None);

    let (font, y) = (Font::new(columns.font_size, Ink::Text), rect.center().y);
    // A card that is on its way to the buffer has room for less.
    let mut end = 0.0;
    for &(column, x, width) in columns.cells.iter().filter(|(_, x, width)| x + width <= rect.width)
    {
        let Some((text, ink)) = face.cells.get(column) else { continue };
        scene.text(
            Point::new(rect.x + x, y),
            font.shorten(text, width),
            Font { ink: *ink, ..font },
        );
        end = x + width;
    }
    if let Some(start) = columns.badges_at {
        for (place, &letter) in face.seen_by.iter().enumerate() {
            end = start + (place + 1) as f32 * BADGE * em;
            if let Some(letter) = letter.filter(|_| end <= rect.width) {
                badge(scene, Point::new(rect.x + end - BADGE * em, y), letter, columns.font_size);
            }
        }
    }
    let right = rect.width - PADDING[1] * em;

    if let Some(state) = face.state.iter().find(|state| end + font.width_of(state) <= right + 1.0) {
        scene.text(Point::new(rect.x + right, y), state, Font { ink: state_ink, ..font.right() });
    }
}

/// Faint, since text lies on it.
pub fn hatch(scene: &mut Scene, rect: Rect) {
    let first = scene.shapes.len();
    scene.hatch(rect.inset(1.5), Ink::Dead);
    scene.fade(first, 0.2);
}

/// The letter that stands for a session. `at` is the middle of its left edge.
pub fn badge(scene: &mut Scene, at: Point, letter: char, font_size: u8) {
    let side = BADGE * f32::from(font_size) - 3.0;
    let rect = Rect::new(at.x, at.y - side / 2.0, side, side);
    scene.rounded(rect, Some(Ink::Text), None);
    scene.text(
        rect.center(),
        letter,
        Font { bold: true, ..Font::new(font_size, Ink::Paper).centered() },
    );
}

pub fn heads(scene: &mut Scene, rect: Rect, heads: &[Head], seen_by: &str, columns: &Columns) {
    let (font, y) = (Font::new(columns.font_size, Ink::Muted), rect.center().y - 1.0);
    for &(column, x, width) in &columns.cells {
        scene.text(Point::new(rect.x + x, y), font.shorten(&heads[column].name, width), font);
    }
    let mut end = columns.cells.last().map_or(0.0, |(_, x, width)| x + width);
    if let Some(x) = columns.badges_at {
        let name = [seen_by, "seen"].into_iter().find(|name| x + font.width_of(name) <= rect.width);
        end = x + name.map_or(0.0, |name| font.width_of(name));
        name.into_iter().for_each(|name| scene.text(Point::new(rect.x + x, y), name, font));
    }
    if let left_out @ 1.. = heads.len() - columns.cells.len() {
        let notes = [format!("+{}", count(left_out, "column")), format!("+{left_out}")];
        let note = notes.into_iter().find(|note| end + TAB + font.width_of(note) <= rect.width);
        note.into_iter()
            .for_each(|note| scene.text(Point::new(rect.right(), y), note, font.right()));
    }
}

/// A value as a card can show it.
pub fn one_line(text: &str) -> String {
    let mut line: String = text.chars().take(LONGEST_VALUE).map(|c| c.max(' ')).collect();
    line.extend(text.chars().nth(LONGEST_VALUE).map(|_| '…'));
    line
}
