//! Axes for charts.

use super::{Font, Pen, Point, Rect, Scene};
use crate::scene::between;

/// Maps values to a share of an axis, from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub enum Scale {
    /// From zero.
    Linear {
        max: f64,
    },
    Log {
        min: f64,
        max: f64,
    },
}

impl Scale {
    /// A linear scale that ends on the first round number at or above `most`, and its ticks.
    pub fn up_to(most: f64) -> (Self, Vec<f64>) {
        let mut steps = (0..15)
            .flat_map(|power| [1, 2, 5].map(|digit| f64::from(digit) * 10u64.pow(power) as f64));
        let step = steps.find(|step| step * 5.0 >= most).unwrap_or(most);
        let ticks = (most / step).ceil().max(1.0) as u32;
        (
            Self::Linear { max: step * f64::from(ticks) },
            (0..=ticks).map(|tick| step * f64::from(tick)).collect(),
        )
    }

    pub fn share(self, value: f64) -> f32 {
        let share = match self {
            Self::Linear { max } => value / max,
            Self::Log { min, max } => (value / min).ln() / (max / min).ln(),
        };
        between(share, 0.0, 1.0) as f32
    }
}

/// The area of a chart, with its two scales.
#[derive(Clone, Copy, Debug)]
pub struct Plot {
    pub rect: Rect,
    pub x: Scale,
    pub y: Scale,
}

impl Plot {
    pub fn point(&self, x: f64, y: f64) -> Point {
        let Rect { width, height, .. } = self.rect;
        Point::new(
            self.rect.x + width * self.x.share(x),
            self.rect.bottom() - height * self.y.share(y),
        )
    }

    /// A line across the chart, named on the left.
    pub fn rule(&self, scene: &mut Scene, y: f64, label: String, pen: Pen) {
        let y = self.point(1.0, y).y;
        scene.line(Point::new(self.rect.x, y), Point::new(self.rect.right(), y), pen);
        scene.text(Point::new(self.rect.x - 6.0, y), label, Font::NOTE.right());
    }

    /// A value named below the chart.
    pub fn tick(&self, scene: &mut Scene, x: f64, label: String) {
        let at = Point::new(self.point(x, 1.0).x, self.rect.bottom());
        scene.line(at, Point::new(at.x, at.y + 4.0), Pen::HAIRLINE);
        scene.text(Point::new(at.x, at.y + 13.0), label, Font::NOTE.centered());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_linear_axis_ends_on_a_round_number() {
        assert_eq!(Scale::up_to(7300.0).1, [0.0, 2000.0, 4000.0, 6000.0, 8000.0]);
        assert_eq!(Scale::up_to(0.0).1, [0.0, 1.0]);
    }
}
