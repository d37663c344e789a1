//! Reading a scene as a viewer would.

use compactify::figure::{Attributes, Fact, Figure, Spot};
use compactify::scene::{Align, Rect, Scene, Shape};

pub const WIDTH: f32 = 800.0;

pub fn attributes(pairs: &[(&str, &str)]) -> Attributes {
    Attributes(pairs.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect())
}

pub fn configured<F: Figure + Default>(pairs: &[(&str, &str)]) -> F {
    let mut figure = F::default();
    figure.configure(&attributes(pairs), &Attributes::default()).unwrap();
    figure
}

pub fn fact(facts: &[Fact], name: &str) -> usize {
    facts.iter().find(|fact| fact.name == name).unwrap().value.replace(',', "").parse().unwrap()
}

/// Where a shape is labelled `label`.
pub fn spot_of(figure: &impl Figure, label: &str) -> Spot {
    let labelled = |shape| match shape {
        Shape::Text { at, text, font } if text == label && font.align == Align::Center => Some(at),
        _ => None,
    };
    let at = figure.scene(0, WIDTH).shapes.into_iter().find_map(labelled).expect(label);
    Spot { pane: 0, width: WIDTH, x: at.x, y: at.y }
}

/// Nothing is clipped by the edge of the canvas.
#[track_caller]
pub fn assert_fits(scene: &Scene, context: &str) {
    for shape in &scene.shapes {
        let rect = match shape {
            Shape::Fill { rect, .. } | Shape::Outline { rect, .. } => *rect,
            Shape::Lines { .. } => continue,
            Shape::Text { at, text, font } => {
                let (width, height) = (font.width_of(text), f32::from(font.size));
                let x = at.x - width * font.align as u8 as f32 / 2.0;
                Rect::new(x, at.y - height / 2.0, width, height)
            }
        };
        let inside = rect.x >= -0.5 && rect.right() <= scene.width + 0.5 && rect.y >= -0.5;
        assert!(inside && rect.bottom() <= scene.height + 0.5, "{context}: {shape:?}");
    }
}
