//! The two arrays: a row of TIDs that a search halves.

use super::window::Slots;
use super::{Picture, Subject};
use crate::tid_store::draw::sheet::{Sheet, Target};
use compactify::page::Tid;
use compactify::store::array::Array;
use compactify::store::array_encoded::{ArrayEncoded, encode};
use compactify::store::{Focus, LookupStep};
use compactify::words::{count, hex, number};
use compactify_kit::scene::{Font, Grid, Ink, Pen, Point, Rect, ease};
use std::ops::Range;

/// The ladder zooms in when the range in question has shrunk by this factor.
const ZOOM: usize = 48;

impl Picture for Array {
    fn about(&self) -> &'static str {
        "Up to PostgreSQL 16 their TIDs go into a sorted array."
    }

    fn keeping(&self, _: &Subject) -> String {
        "VACUUM reads blocks in order, so the array is sorted from the start.".to_owned()
    }

    fn draw(&self, sheet: &mut Sheet, subject: &Subject) {
        draw(self, sheet, subject, false);
    }
}

impl Picture for ArrayEncoded {
    fn about(&self) -> &'static str {
        "The array is the same, but a search compares TIDs as integers."
    }

    fn keeping(&self, subject: &Subject) -> String {
        self.array().keeping(subject)
    }

    fn draw(&self, sheet: &mut Sheet, subject: &Subject) {
        draw(self.array(), sheet, subject, true);
    }
}

/// The slots in question, the one that is read, and those that are left.
fn halving(step: &LookupStep) -> Option<(&Range<usize>, usize, &Range<usize>)> {
    let Focus::Halving { range, probe, remaining } = &step.focus else { return None };
    Some((range, *probe, remaining))
}

fn draw(array: &Array, sheet: &mut Sheet, subject: &Subject, encoded: bool) {
    slots(array, sheet, subject);
    if subject.searching {
        ladder(array, sheet, subject, encoded);
    } else {
        anatomy(sheet, subject.tid, encoded);
    }
}

fn slots(array: &Array, sheet: &mut Sheet, subject: &Subject) {
    let mut slots = Slots {
        name: "slots",
        all: 0..subject.tids,
        around: subject.path.last().and_then(halving).map_or(0, |(_, probe, _)| probe),
        width: subject.tid_width(),
        most_rows: if subject.tids > 200 { sheet.by_width(5, 7) } else { sheet.by_width(8, 12) },
    };
    // The view follows the probes until all that is left fits around the last.
    let now = subject.steps().last().and_then(halving).filter(|_| subject.searching);
    let reach = slots.columns(sheet) * (slots.most_rows - 1) / 2;
    if let Some((_, probe, _)) = now.filter(|(range, ..)| range.len() > reach) {
        slots.around = probe;
    }
    let size = format!("{}, 6 bytes each", count(array.tids().len(), "TID"));
    let notes = [&format!("{size}; block {} stands out", subject.tid.block), &*size];
    let window = slots.open(sheet, "A sorted array", &notes);

    for slot in window.slots.clone() {
        let rect = window.cell(slot);
        let Some(tid) = array.get(slot) else {
            sheet.scene.outline(rect.inset(0.5), Pen::HAIRLINE.dashed());
            continue;
        };
        let ink = if tid.block == subject.tid.block { Ink::Dead } else { Ink::DeadTint };
        sheet.cell(rect, ink, &[&tid.to_string()]);
        sheet.link(rect, Target::Tid(tid));
        if let Some((range, probe, remaining)) = now
            && slot != probe
            && !remaining.contains(&slot)
        {
            let shown = subject.shown(subject.steps().len() - 1);
            sheet.scene.wash(
                rect,
                Ink::Panel,
                0.75 * if range.contains(&slot) { shown } else { 1.0 },
            );
        }
    }
    let steps = subject.steps();
    for (nth, (_, probe, _)) in steps.iter().filter_map(halving).enumerate() {
        match window.get(probe) {
            Some(rect) if !subject.searching && array.get(probe) == Some(subject.tid) => {
                sheet.follow(rect, 1.0);
            }
            Some(rect) if subject.searching && nth + 1 == steps.len() => {
                sheet.ring(rect, subject.shown(nth));
            }
            Some(rect) if subject.searching => sheet.scene.outline(rect, Pen::new(Ink::Muted, 1.0)),
            _ => {}
        }
    }
}

/// One rung for each comparison, with the range that was still in question, to scale.
fn ladder(array: &Array, sheet: &mut Sheet, subject: &Subject, encoded: bool) {
    let len = array.tids().len();
    let most = (usize::BITS - len.leading_zeros()).max(1) as usize;
    let limit = format!("at most {}", count(most, "comparison"));
    let method = if encoded { "of one integer each" } else { "through a comparator function" };
    let pitch = (160 / most).clamp(13, 20);
    let title = format!("Looking for {}", subject.tid);
    let room =
        sheet.card(&title, &[&format!("{limit}, {method}"), &limit], (pitch * most) as f32, 1.0);

    let font = Font::new(if pitch < 14 { 10 } else { 11 }, Ink::Text);
    let rungs = Grid::new(Rect { width: room.width - subject.tid_width() - 22.0, ..room }, 1, most);
    let mut scale = 0..len;
    for rung in 0..most {
        let track = rungs.cell(rung).inset(1.0);
        sheet.scene.fill(track, Ink::Paper);
        let Some((range, probe, remaining)) = subject.steps().get(rung).and_then(halving) else {
            continue;
        };
        let zooms = range.len() > ZOOM && range.len() * ZOOM < scale.len();
        if zooms {
            scale = range.clone();
            let y = track.y - 1.0;
            let rule = Pen::new(Ink::Text, 1.0).dashed();
            sheet.scene.line(Point::new(track.x, y), Point::new(track.right(), y), rule);
        }
        let bar = |slots: &Range<usize>| {
            let x = |slots: usize| (track.width - 2.0) * slots as f32 / scale.len() as f32;
            Rect { x: track.x + x(slots.start - scale.start), width: x(slots.len()) + 2.0, ..track }
        };
        let left = bar(range).toward(bar(remaining), ease(subject.shown(rung)));
        sheet.scene.fill(bar(range), Ink::Neutral);
        sheet.scene.fill(left, Ink::Accent);
        sheet.scene.fill(bar(&(probe..probe + 1)), Ink::Text);
        let label =
            format!("{}{} left", if zooms { "zoom: " } else { "" }, number(remaining.len()));
        label_rung(sheet, track, bar(range), left, &label);
        if let Some(met) = array.get(probe) {
            let sign = ["<", "=", ">"][(subject.tid.cmp(&met) as isize + 1) as usize];
            let at = Point::new(track.right() + 8.0, track.center().y);
            sheet.scene.text(at, format!("{sign} {met}"), font);
        }
    }
}

/// Inside what is `left` if it fits there, or else beside the `range`, where there is more room.
fn label_rung(sheet: &mut Sheet, track: Rect, range: Rect, left: Rect, text: &str) {
    let (font, y) = (Font::new(10, Ink::Muted), track.center().y);
    let (before, after) = (range.x - track.x, track.right() - range.right());
    let width = font.width_of(text) + 6.0;
    if width <= left.width {
        sheet.scene.text(left.center(), text, Font { ink: Ink::Paper, ..font }.centered());
    } else if width <= after {
        sheet.scene.text(Point::new(range.right() + 5.0, y), text, font);
    } else if width <= before {
        sheet.scene.text(Point::new(range.x - 5.0, y), text, font.right());
    }
}

/// The three fields of an `ItemPointerData`.
fn anatomy(sheet: &mut Sheet, tid: Tid, encoded: bool) {
    let note = match encoded {
        true => format!("compared as one integer, 0x{}", hex(&encode(tid).to_be_bytes()[2..])),
        false => "compared by block, then by offset".to_owned(),
    };
    let room = sheet.card(&tid.to_string(), &[&note], 42.0, 1.0);
    let fields = [
        ("bi_hi", (tid.block >> u16::BITS) as u16),
        ("bi_lo", tid.block as u16),
        ("ip_posid", tid.offset),
    ];
    let grid = Grid::new(Rect { height: 26.0, ..room }, fields.len(), 1);
    for (nth, (name, value)) in fields.into_iter().enumerate() {
        let rect = grid.cell(nth).tile();
        sheet.cell(rect, Ink::DeadTint, &[&value.to_string()]);
        let at = Point::new(rect.center().x, rect.bottom() + 10.0);
        sheet.scene.text(at, format!("{name}, 2 bytes"), Font::NOTE.centered());
    }
}
