//! Transaction IDs as a clock face: 0 at the top, and later IDs clockwise.

use compactify_kit::scene::{Font, Ink, Pen, Point, Rect, Scene, Shape};
use std::f32::consts::TAU;

/// Of the circle of IDs.
pub const HALF: u32 = 1 << 31;
const SEGMENTS: u32 = 120;

pub struct Dial {
    center: Point,
    radius: f32,
    labels: Vec<Rect>,
}

impl Dial {
    pub fn new(square: Rect) -> Self {
        Self { center: square.center(), radius: square.width / 2.0 - 22.0, labels: Vec::new() }
    }

    /// The place of `id`, at this share of the radius.
    pub fn at(&self, id: u32, reach: f32) -> Point {
        let length = self.radius * reach;
        let (x, y) = (sine(id), -sine(id.wrapping_add(HALF / 2)));
        Point::new(self.center.x + x * length, self.center.y + y * length)
    }

    /// Half of all IDs count as the past of `next`, and half as its future.
    pub fn face(&self, scene: &mut Scene, next: u32) {
        self.half(scene, next.wrapping_add(HALF), Pen::new(Ink::Muted, 2.0), 1);
        self.half(scene, next, Pen::new(Ink::Rule, 2.0), 2);
        let limit = next.wrapping_add(HALF);
        scene.line(self.center, self.at(limit, 1.0), Pen::HAIRLINE.dashed());
        scene.line(self.at(0, 1.0), self.at(0, 1.06), Pen::new(Ink::Muted, 1.0));
        let top = self.at(0, 1.0);
        scene.text(Point::new(top.x, top.y - 15.0), "2³² wraps to 0", Font::NOTE.centered());
    }

    /// Tints the sector of the `length` IDs before `next`.
    pub fn sector(&self, scene: &mut Scene, next: u32, length: u32) {
        let pen = Pen::new(Ink::KeptTint, self.radius * TAU / 2.0 / SEGMENTS as f32 + 1.5);
        let spoke = |id| [self.at(id, 0.04), self.at(id, 1.0)];
        let ages = (HALF / SEGMENTS..length).step_by((HALF / SEGMENTS) as usize);
        let segments = ages.map(|age| spoke(next.wrapping_sub(age))).collect();
        scene.shapes.push(Shape::Lines { segments, pen });
    }

    /// Half of the rim. With a `stride` of 2, every other segment is left out.
    fn half(&self, scene: &mut Scene, from: u32, pen: Pen, stride: usize) {
        let point = |n: u32| self.at(from.wrapping_add(HALF / SEGMENTS * n), 1.0);
        let segments = (0..SEGMENTS).step_by(stride).map(|n| [point(n), point(n + 1)]).collect();
        scene.shapes.push(Shape::Lines { segments, pen });
    }

    pub fn hand(&self, scene: &mut Scene, id: u32, pen: Pen) {
        scene.line(self.center, self.at(id, 1.0), pen);
    }

    /// Writes beside the hand at `id`: clockwise of it for a `side` of 1, and the other way for -1.
    /// Hands may coincide, so a label moves down until it is clear of the earlier ones.
    pub fn label(&mut self, scene: &mut Scene, id: u32, side: f32, text: &str, font: Font) {
        let (at, width) = (self.at(id, 0.56), font.width_of(text) + 4.0);
        let (across, down) = (sine(id.wrapping_add(HALF / 2)), sine(id));
        let clearance = side * (across.abs() * width / 2.0 + down.abs() * 8.0 + 3.0);
        let mut rect = Rect::new(at.x - width / 2.0, at.y - 8.0, width, 16.0)
            .shifted(across * clearance, down * clearance);
        while self.labels.iter().any(|&other| overlap(rect, other)) {
            rect = rect.shifted(0.0, 2.0);
        }
        self.labels.push(rect);

        scene.text(rect.center(), text, font.centered());
    }
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom()
}

/// The sine of `id`'s angle. The library's would add its tables to the wasm, for no visible gain.
fn sine(id: u32) -> f32 {
    let turns = id as i32 as f32 / (2.0 * HALF as f32);
    let x = TAU * turns.abs().min(0.5 - turns.abs()).copysign(turns);
    x * (1.0 - x * x / 6.0 * (1.0 - x * x / 20.0 * (1.0 - x * x / 42.0)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_sine_is_good_to_a_fraction_of_a_pixel() {
        for id in (0..=u32::MAX).step_by(9_999_991) {
            let exact = (f64::from(id) / 2f64.powi(32) * std::f64::consts::TAU).sin();
            assert!((f64::from(super::sine(id)) - exact).abs() < 0.0005, "{id}");
        }
    }
}
