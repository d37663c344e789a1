//! What the screen allows a scene, besides its width. Every layout and every text is subject to
//! it, so it is set around the drawing and not passed to each of them.

use super::{Align, Font, Point, Rect, Scene, Shape};
use std::cell::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    /// For the picture, if its caption and its player are to be in view with it.
    pub height: f32,
    /// Smaller text is enlarged to this, and dropped where it then does not fit.
    pub least_text: u8,
    /// False in a still, in a film and on a slide, where nobody can click.
    pub is_at_hand: bool,
    /// With the part `choice`, a picture leaves out what its one idea does not need.
    pub is_plain: bool,
}

thread_local!(static NOW: Cell<Room> = const { Cell::new(Room::ANY) });

impl Room {
    pub const ANY: Self =
        Self { height: f32::INFINITY, least_text: 0, is_at_hand: true, is_plain: false };
    pub const STILL: Self = Self { is_at_hand: false, ..Self::ANY };

    pub fn now() -> Self {
        NOW.get()
    }

    /// Words on what to click, for a reader who can.
    pub fn hint(words: &str) -> &str {
        if Self::now().is_at_hand { words } else { "" }
    }

    /// For whatever lays a scene out, or finds a place in one.
    pub fn around<T>(self, work: impl FnOnce() -> T) -> T {
        let outer = NOW.replace(self);
        let result = work();
        NOW.set(outer);
        result
    }

    pub fn draw(self, draw: impl FnOnce() -> Scene) -> Scene {
        let mut scene = self.around(draw);
        if self.least_text > 0 {
            drop_collisions(&mut scene);
        }
        scene
    }
}

impl Font {
    pub(super) fn legible(self) -> Self {
        Self { size: self.size.max(Room::now().least_text), ..self }
    }

    /// About what the letters of `text` cover.
    pub fn ink_of(self, text: &str, at: Point) -> Rect {
        let (width, height) = (self.width_of(text) * 0.88, f32::from(self.size) * 0.85);
        let before = match self.align {
            Align::Left => 0.0,
            Align::Center => 0.5,
            Align::Right => 1.0,
        };
        Rect::new(at.x - width * before, at.y - height / 2.0, width, height)
    }
}

/// Of two texts that collide, the first stays.
fn drop_collisions(scene: &mut Scene) {
    let (width, mut taken) = (scene.width, Vec::<Rect>::new());
    scene.shapes.retain(|shape| {
        let Shape::Text { at, text, font } = shape else { return true };
        let own = font.ink_of(text, *at);
        let meets = |other: &Rect| {
            own.x < other.right()
                && other.x < own.right()
                && own.y < other.bottom()
                && other.y < own.bottom()
        };
        let fits = own.x > -2.0 && own.right() < width + 2.0 && !taken.iter().any(meets);
        taken.extend(fits.then_some(own));
        fits
    });
}
