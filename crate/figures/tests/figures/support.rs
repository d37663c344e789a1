//! Reading a scene as a viewer would.

use compactify::error::Result;
use compactify_kit::scene::{Align, Rect, Room, Scene, Shape};
use compactify_kit::share::link;
use compactify_kit::*;

pub const WIDTH: f32 = 800.0;

pub fn attributes(pairs: &[(&str, &str)]) -> Attributes {
    Attributes(pairs.iter().map(|&(name, value)| (name.to_owned(), value.to_owned())).collect())
}

pub fn configured<F: Figure>(pairs: &[(&str, &str)]) -> F {
    let mut figure = F::default();
    figure.configure(&attributes(pairs), &Attributes::default()).unwrap();
    figure
}

pub fn shown<F: Figure>(pairs: &[(&str, &str)]) -> Controller<F> {
    controlled(attributes(pairs)).unwrap()
}

pub fn controlled<F: Figure>(attributes: Attributes) -> Result<Controller<F>> {
    let mut controller = Controller::new(Box::<F>::default());
    controller.configure(attributes)?;
    controller.finish_work(&clock)?;
    Ok(controller)
}

pub fn link_to(controller: &Controller<impl Figure>, with_data: bool) -> String {
    link::write("pg-figure", 0, &controller.describe(with_data).unwrap().attributes).unwrap()
}

pub fn opened<F: Figure>(link: &str) -> Result<Controller<F>> {
    controlled(link::read(link)?.attributes)
}

/// A link to the nearest whole step gives the same picture and words, and the same link again.
#[track_caller]
pub fn assert_survives_a_link<F: Figure>(original: &mut Controller<F>, context: &str) {
    if let Some(player) = original.player() {
        original.figure.drive(Transport::Step(player.step as f64)).unwrap();
    }
    original.finish_work(&clock).unwrap();
    let link = link_to(original, true);
    let copy = opened::<F>(&link).unwrap_or_else(|error| panic!("{context}: {error} {link}"));
    assert_eq!(
        copy.poster(None, Room::STILL).1,
        original.poster(None, Room::STILL).1,
        "{context}: {link}"
    );
    assert!(
        copy.poster(None, Room::STILL).0 == original.poster(None, Room::STILL).0,
        "{context}: {link}"
    );
    assert_eq!(link_to(&copy, true), link, "{context}");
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
            Shape::Fill { rect, .. }
            | Shape::Outline { rect, .. }
            | Shape::Rounded { rect, .. } => *rect,
            Shape::Lines { .. } | Shape::Path { .. } => continue,
            Shape::Faded { shapes, .. } => {
                assert_fits(&Scene { shapes: shapes.clone(), ..*scene }, context);
                continue;
            }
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

/// Each text that is not fading, with about the room that it takes.
pub fn texts(scene: &Scene) -> Vec<(String, Rect)> {
    let text = |shape: &Shape| {
        let Shape::Text { at, text, font } = shape else { return None };
        let (width, height) = (font.width_of(text), f32::from(font.size));
        let x = at.x - width * font.align as u8 as f32 / 2.0;
        Some((text.clone(), Rect::new(x, at.y - height / 2.0, width, height)))
    };
    scene.shapes.iter().filter_map(text).collect()
}

/// The texts of each line of the picture, from the top, with blanks between them.
pub fn lines(scene: &Scene) -> Vec<String> {
    let mut texts = texts(scene);
    let level = |rect: &Rect| rect.center().y.round() as i32;
    texts.sort_by_key(|(_, rect)| (level(rect), rect.x as i32));
    let line = |line: &[(String, Rect)]| {
        line.iter().map(|(text, _)| &**text).collect::<Vec<_>>().join(" ")
    };
    texts.chunk_by(|a, b| level(&a.1) == level(&b.1)).map(line).collect()
}

#[track_caller]
pub fn assert_no_text_overlaps(scene: &Scene, context: &str) {
    let texts = texts(scene);
    for (index, (text, a)) in texts.iter().enumerate() {
        for (other, b) in &texts[..index] {
            let (a, b) = (a.inset(1.0), b.inset(1.0));
            let are_apart =
                a.right() <= b.x || b.right() <= a.x || a.bottom() <= b.y || b.bottom() <= a.y;
            assert!(are_apart, "{context}: {text:?} lies on {other:?}");
        }
    }
}

/// Each reading is a millisecond later than the last, so that timings are quick and the same.
pub fn clock() -> f64 {
    thread_local!(static NOW: std::cell::Cell<f64> = const { std::cell::Cell::new(0.0) });
    NOW.replace(NOW.get() + 1.0)
}
