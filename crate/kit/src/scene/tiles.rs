//! Finds the parts of a scene that have changed since the last frame. In most frames that is a
//! few tuples out of hundreds, and painting only those is what keeps a frame short.

use super::{Align, Pen, Point, Rect, Scene, Shape, Theme};
use crate::HAS_CLOSE_UP;

const WIDTH: f32 = 64.0;
const HEIGHT: f32 = 16.0;

/// For each tile, a hash of the shapes that touch it, in order.
#[derive(Default)]
pub struct Tiles {
    columns: usize,
    hashes: Vec<u64>,
}

impl Tiles {
    pub fn of(scene: &Scene, theme: Theme) -> Self {
        let columns = (scene.width / WIDTH) as usize + 1;
        let mut tiles =
            Self { columns, hashes: vec![0; columns * ((scene.height / HEIGHT) as usize + 1)] };
        for shape in &scene.shapes {
            let hash = hash(shape, theme);
            for tile in tiles.under(shape) {
                tiles.hashes[tile] = mix(tiles.hashes[tile], hash);
            }
        }
        tiles
    }

    pub fn changes<'a>(&'a self, before: &'a Self) -> Changes<'a> {
        Changes { now: self, before }
    }

    fn under(&self, shape: &Shape) -> impl Iterator<Item = usize> + use<> {
        let (bounds, columns) = (bounds(shape), self.columns);
        let span = |from: f32, to: f32, size: f32, end: usize| {
            (from / size) as usize..((to / size) as usize + 1).min(end)
        };
        let across = span(bounds.x, bounds.right(), WIDTH, columns);
        let down = span(bounds.y, bounds.bottom(), HEIGHT, self.hashes.len() / columns);
        down.flat_map(move |row| across.clone().map(move |column| row * columns + column))
    }
}

pub struct Changes<'a> {
    now: &'a Tiles,
    before: &'a Tiles,
}

impl Changes<'_> {
    pub fn rects(&self) -> impl Iterator<Item = Rect> {
        let columns = self.now.columns;
        let rect = move |tile: usize| {
            Rect::new(
                (tile % columns) as f32 * WIDTH,
                (tile / columns) as f32 * HEIGHT,
                WIDTH,
                HEIGHT,
            )
        };
        (0..self.now.hashes.len()).filter(|&tile| self.has_changed(tile)).map(rect)
    }

    pub fn touch(&self, shape: &Shape) -> bool {
        self.now.under(shape).any(|tile| self.has_changed(tile))
    }

    fn has_changed(&self, tile: usize) -> bool {
        self.now.columns != self.before.columns
            || self.before.hashes.get(tile) != Some(&self.now.hashes[tile])
    }
}

/// Generous, to allow for the width of lines, for rounding, and for any font.
fn bounds(shape: &Shape) -> Rect {
    match shape {
        Shape::Fill { rect, .. } => rect.inset(-1.0),
        Shape::Outline { rect, pen } => rect.inset(-pen.width - 1.0),
        Shape::Path { .. } | Shape::Rounded { .. } | Shape::Faded { .. } if !HAS_CLOSE_UP => {
            around(&[])
        }
        Shape::Rounded { rect, pen, .. } => rect.inset(-pen.map_or(0.0, |pen| pen.width) - 1.0),
        Shape::Lines { segments, pen } => around(segments.as_flattened()).inset(-pen.width - 1.0),
        Shape::Path { points, pen } => around(points).inset(-pen.width - 1.0),
        Shape::Faded { shapes, .. } => {
            let corners =
                |rect: Rect| [Point::new(rect.x, rect.y), Point::new(rect.right(), rect.bottom())];
            around(&shapes.iter().map(bounds).flat_map(corners).collect::<Vec<_>>())
        }
        Shape::Text { at, text, font } => {
            let (width, height) = (1.3 * font.width_of(text) + 2.0, 1.4 * f32::from(font.size));
            let before = match font.align {
                Align::Left => 0.0,
                Align::Center => width / 2.0,
                Align::Right => width,
            };
            Rect::new(at.x - before, at.y - height / 2.0, width, height).inset(-1.0)
        }
    }
}

fn around(points: &[Point]) -> Rect {
    let extent = |along: fn(&Point) -> f32| {
        let values = points.iter().map(along);
        (values.clone().fold(f32::MAX, f32::min), values.fold(0.0, f32::max))
    };
    let ((left, right), (top, bottom)) = (extent(|point| point.x), extent(|point| point.y));
    Rect::new(left, top, right - left, bottom - top)
}

fn hash(shape: &Shape, theme: Theme) -> u64 {
    let numbers = |hash: u64, numbers: &[f32]| {
        numbers.iter().fold(hash, |hash, n| mix(hash, n.to_bits().into()))
    };
    let with_rect =
        |hash: u64, rect: &Rect| numbers(hash, &[rect.x, rect.y, rect.width, rect.height]);
    let of_pen =
        |pen: &Pen| numbers(mix(pen.ink.rgb(theme).into(), pen.dashed.into()), &[pen.width]);
    let through = |points: &[Point], pen: &Pen| {
        points.iter().fold(!of_pen(pen), |hash, point| numbers(hash, &[point.x, point.y]))
    };
    match shape {
        Shape::Fill { rect, ink, opacity } => {
            with_rect(numbers(ink.rgb(theme).into(), &[*opacity]), rect)
        }
        Shape::Outline { rect, pen } => with_rect(of_pen(pen), rect),
        Shape::Path { .. } | Shape::Rounded { .. } | Shape::Faded { .. } if !HAS_CLOSE_UP => 0,
        Shape::Rounded { rect, fill, pen } => {
            let fill = fill.map_or(u64::MAX, |ink| ink.rgb(theme).into());
            with_rect(mix(fill, pen.as_ref().map_or(0, of_pen)), rect)
        }
        Shape::Lines { segments, pen } => through(segments.as_flattened(), pen),
        Shape::Path { points, pen } => through(points, pen),
        Shape::Faded { opacity, shapes } => {
            shapes.iter().fold(numbers(0, &[*opacity]), |sum, shape| mix(sum, hash(shape, theme)))
        }
        Shape::Text { at, text, font } => {
            let style = [font.size, font.align as u8, font.bold.into(), font.mono.into()];
            let hash = text
                .bytes()
                .chain(style)
                .fold(font.ink.rgb(theme).into(), |hash, byte| mix(hash, byte.into()));
            numbers(hash, &[at.x, at.y])
        }
    }
}

fn mix(hash: u64, value: u64) -> u64 {
    (hash.rotate_left(23) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
