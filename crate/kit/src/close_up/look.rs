//! How each part of a close-up is painted.

use super::columns::Columns;
use super::layout::ROOMY_FONT;

use super::{Condition, Entry, Face, Gap, Head, Stretch, card};
use crate::scene::{Font, Ink, Paint, Pen, Point, Rect, Scene};
use compactify::page::{BLCKSZ, LpState, OffsetNumber};
use compactify::words::{count, number};
use std::rc::Rc;

/// Less free space than this is not drawn as folded.
const FOLDED_FROM: usize = 512;
const ARROW_HEAD: f32 = 5.0;
/// A curve is drawn as so many straight pieces.
const PIECES: u8 = 4;

/// A line's rectangle leads from its start to its end, so it may have a negative size.
#[derive(Clone, PartialEq)]
pub enum Look {
    Panel,
    Aside,
    Text(String, Font),
    Heads(Rc<[Head]>, &'static str, Rc<Columns>),
    Free(usize, Font),
    ToScale(Vec<Stretch>),
    Gap(Gap, Font),
    /// `state` comes with a redirect's target. A fold has none.
    Pointer {
        lp: OffsetNumber,
        state: Option<(LpState, OffsetNumber)>,
        hue: u8,
        size: u8,
    },
    Card {
        lp: OffsetNumber,
        face: Rc<Face>,
        columns: Rc<Columns>,
        full_width: f32,
    },
    /// A copy that is no longer the one that counts.
    Leftover(Box<Look>),
    /// From a pointer, down to its `stair`, `sideways` to its lane, and down to its card.
    Wire {
        sideways: f32,
        stair: f32,
        pen: Pen,
    },
    /// From one version of a row to the next.
    Chain(Pen),
    Arrow(Pen),
    Entry(Entry, u8),
    Token(String, Ink, u8),
    Ring,
}

impl Paint for Look {
    fn is_opaque(&self) -> bool {
        matches!(self, Self::Card { .. } | Self::Pointer { .. } | Self::Entry(..) | Self::Token(..))
    }

    fn paint(&self, scene: &mut Scene, rect: Rect) {
        let end = Point::new(rect.right(), rect.bottom());
        match self {
            Self::Panel => scene.rounded(rect, Some(Ink::Panel), None),
            Self::Aside => scene.rounded(rect, None, Some(Pen::new(Ink::Muted, 1.0).dashed())),
            Self::Text(text, font) => {
                let x = [rect.x, rect.center().x, rect.right()][font.align as usize];
                scene.text(Point::new(x, rect.center().y), text, *font);
            }
            Self::Heads(heads, seen_by, columns) => {
                card::heads(scene, rect, heads, seen_by, columns)
            }
            Self::Free(bytes, font) => free_space(scene, rect, *bytes, *font),
            Self::ToScale(stretches) => paint_to_scale(scene, rect, stretches),
            Self::Gap(gap, font) => self::gap(scene, rect, gap, *font),
            &Self::Pointer { lp, state, hue, size } => pointer(scene, rect, lp, state, hue, size),
            Self::Card { lp, face, columns, full_width } if rect.width < full_width / 2.0 => {
                token(scene, rect, &lp.to_string(), Ink::Hue(face.hue), columns.font_size)
            }
            Self::Card { face, columns, .. } => card::paint(scene, rect, face, columns),
            Self::Leftover(look) => {
                let first = scene.shapes.len();
                look.paint(scene, rect);
                scene.fade(first, 0.35);
            }
            Self::Wire { sideways, stair, pen } => {
                wire(scene, rect, Point::new(rect.x + sideways, rect.y + stair), *pen)
            }
            Self::Chain(pen) => {
                let corner = |y| Point::new(rect.right() - 2.0, y);
                let (start, end) = (Point::new(rect.x, rect.y), Point::new(rect.x + 1.0, end.y));
                let radius = (rect.height.abs() / 2.0).min(rect.width / 2.0).copysign(rect.height);
                let level = |y| Point::new(rect.right() - 2.0 - radius.abs(), y);
                let out = bend(level(start.y), corner(start.y), corner(start.y + radius));
                let back = bend(corner(end.y - radius), corner(end.y), level(end.y));
                let points = [start].into_iter().chain(out).chain(back).chain([end]);
                arrow(scene, points.collect(), (-1.0, 0.0), *pen);
            }
            Self::Arrow(pen) => {
                arrow(scene, vec![Point::new(rect.x, rect.y), end], (0.0, 1.0), *pen)
            }
            Self::Entry(entry, size) => {
                let ink = if entry.is_killed { Ink::Dead } else { Ink::Hue(entry.hue) };
                scene.rounded(
                    rect,
                    Some(Ink::Paper),
                    Some(Pen { dashed: entry.is_killed, ..Pen::new(ink, 1.0) }),
                );
                let mut font = Font::new(*size, ink).centered();
                // Only a narrow picture may have small print: a wide one can be a slide.
                if font.width_of(&entry.key) > rect.width && *size < ROOMY_FONT {
                    font.size -= 2;
                }
                let room = if font.width_of(&entry.key) > rect.width {
                    rect.width - 6.0
                } else {
                    rect.width
                };
                scene.text(rect.center(), font.shorten(&entry.key, room), font);
            }
            Self::Token(label, ink, size) => token(scene, rect, label, *ink, *size),
            Self::Ring => scene.rounded(rect.inset(-1.5), None, Some(Pen::FOCUS)),
        }
    }
}

/// A whole page along the longer side of `rect`. However small a stretch is, it shows.
pub fn paint_to_scale(scene: &mut Scene, rect: Rect, stretches: &[Stretch]) {
    scene.fill(rect, Ink::Paper);
    let length = rect.width.max(rect.height);
    let along = |offset: usize| offset as f32 / BLCKSZ as f32 * length;
    let is_one = |(a, ink): &Stretch, (b, other): &Stretch| ink == other && a.start == b.end;
    for run in stretches.chunk_by(is_one) {
        let (first, (last, ink)) = (&run[run.len() - 1].0, &run[0]);
        let size = along(last.end - first.start).max(1.0);
        let start = along(first.start).min(length - size);
        let piece = match rect.width > rect.height {
            true => Rect { x: rect.x + start, width: size, ..rect },
            false => Rect { y: rect.y + start, height: size, ..rect },
        };
        scene.fill(piece, *ink);
    }
    scene.outline(rect, Pen::HAIRLINE);
}

fn token(scene: &mut Scene, rect: Rect, label: &str, ink: Ink, size: u8) {
    scene.rounded(rect, Some(ink), None);
    let font = Font::new(size, ink.lettering()).centered();
    scene.text(rect.center(), font.shorten(label, rect.width), font);
}

fn pointer(
    scene: &mut Scene,
    rect: Rect,
    lp: OffsetNumber,
    state: Option<(LpState, OffsetNumber)>,
    hue: u8,
    size: u8,
) {
    let hue = Ink::Hue(hue);
    let (fill, pen, ink) = match state {
        None => (Ink::Panel, None, Ink::Muted),
        Some((LpState::Normal, _)) => (hue, None, Ink::Paper),
        Some((LpState::Redirect, _)) => (Ink::Paper, Some(Pen::new(hue, 2.0)), hue),
        Some((LpState::Dead, _)) => (Ink::DeadTint, Some(Pen::new(Ink::Dead, 1.5)), Ink::Dead),
        Some((LpState::Unused, _)) => {
            (Ink::Panel, Some(Pen::new(Ink::Muted, 1.0).dashed()), Ink::Muted)
        }
    };
    scene.rounded(rect, Some(fill), pen);
    let font = Font { bold: ink != Ink::Muted, ..Font::new(size, ink).centered() };
    let label = match state {
        None => "…".to_owned(),
        Some((LpState::Redirect, target)) => {
            let whole = format!("{lp}→{target}");
            if font.width_of(&whole) + 4.0 <= rect.width { whole } else { format!("→{target}") }
        }
        Some(_) => lp.to_string(),
    };
    if let Some((LpState::Dead, _)) = state {
        card::hatch(scene, rect);
    }
    scene.text(rect.center(), label, font);
}

fn gap(scene: &mut Scene, rect: Rect, gap: &Gap, font: Font) {
    if gap.tuples.is_empty() {
        scene.rounded(rect, None, Some(Pen::new(Ink::Muted, 1.0).dashed()));
        let label = match gap.bytes {
            0 if crate::IS_FULL => "a hole".to_owned(),
            bytes => format!("a hole of {}", count(bytes, "byte")),
        };
        return scene.label(rect, label, font);
    }
    // The edge of a second card peeps out, as from a pile.
    let top = Rect { height: rect.height - 3.0, ..rect };
    scene.rounded(rect.inset(3.0).shifted(0.0, 3.0), Some(Ink::Paper), Some(Pen::HAIRLINE));
    scene.rounded(top, Some(Ink::Paper), Some(Pen::HAIRLINE));
    let tuples = count(gap.tuples.len(), "more tuple");
    let is_dead = |tuple: &&Condition| matches!(tuple, Condition::Dead | Condition::Kept);
    let label = match gap.tuples.iter().filter(is_dead).count() {
        0 => tuples,
        dead => format!("{tuples}, {} dead", number(dead)),
    };
    scene.text(top.center(), font.shorten(&label, rect.width), font.centered());
}

/// Its size, between two ends of a torn edge.
fn free_space(scene: &mut Scene, rect: Rect, bytes: usize, font: Font) {
    const TOOTH: f32 = 6.0;
    let (label, middle) = (format!("{} free", count(bytes, "byte")), rect.center());
    let teeth = ((rect.width - font.width_of(&label)) / 2.0 / TOOTH - 1.0) as usize;
    if bytes >= FOLDED_FROM && teeth > 1 {
        for (edge, pitch) in [(rect.x, TOOTH), (rect.right(), -TOOTH)] {
            for y in [middle.y - 4.0, middle.y + 1.0] {
                let corner =
                    |n: usize| Point::new(edge + n as f32 * pitch, y + (n % 2) as f32 * 3.0);
                scene.path((0..teeth).map(corner).collect(), Pen::HAIRLINE);
            }
        }
    }
    scene.label(rect, label, font);
}

/// `turn` is where it enters its lane.
fn wire(scene: &mut Scene, way: Rect, turn: Point, pen: Pen) {
    const RADIUS: f32 = 5.0;
    let (start, end) = (Point::new(way.x, way.y), Point::new(way.right() - 1.0, way.bottom()));
    let corners = [start, Point::new(start.x, turn.y), turn, Point::new(turn.x, end.y), end];
    let mut points = vec![start];
    for around in corners.windows(3) {
        let (corner, neighbours) = (around[1], [around[0], around[2]]);
        let near = |other: Point| corner.toward(other, (RADIUS / corner.distance(other)).min(0.5));
        let [from, to] = neighbours.map(near);
        points.extend(bend(from, corner, to));
    }
    points.push(end);
    arrow(scene, points, (1.0, 0.0), pen);
}

/// From `start` to `end`, drawn toward `corner`.
fn bend(start: Point, corner: Point, end: Point) -> impl Iterator<Item = Point> {
    (0..=PIECES).map(move |piece| {
        let t = f32::from(piece) / f32::from(PIECES);
        start.toward(corner, t).toward(corner.toward(end, t), t)
    })
}

/// Its head points along `(dx, dy)`.
fn arrow(scene: &mut Scene, points: Vec<Point>, (dx, dy): (f32, f32), pen: Pen) {
    let tip = points[points.len() - 1];
    let barb = |side: f32| {
        Point::new(tip.x - ARROW_HEAD * (dx + side * dy), tip.y - ARROW_HEAD * (dy + side * dx))
    };
    scene.path(points, pen);
    scene.path(vec![barb(0.7), tip, barb(-0.7)], Pen { dashed: false, ..pen });
}
