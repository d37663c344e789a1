//! Things that keep their identity from one picture to the next, so that any two pictures have an
//! animation between them.

use super::{Rect, Scene};

/// How far above its place a newcomer starts.
const DROP: f32 = 8.0;

pub trait Paint: PartialEq {
    fn paint(&self, scene: &mut Scene, rect: Rect);

    /// Whether it hides what it is painted over.
    fn is_opaque(&self) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    /// What kind of thing it is. Higher layers lie on top.
    pub layer: u8,
    pub id: u64,
}

pub struct Sprite<Look> {
    pub key: Key,
    pub rect: Rect,
    pub look: Look,
    /// The sprite out of which it comes, if the picture before lacks it.
    pub origin: Option<Key>,
}

impl<Look> Sprite<Look> {
    pub fn new(key: Key, rect: Rect, look: Look) -> Self {
        Self { key, rect, look, origin: None }
    }

    pub fn find(sprites: &[Self], key: Key) -> Option<&Self> {
        sprites.iter().find(|sprite| sprite.key == key)
    }
}

impl Scene {
    /// Draws the way from one picture to another. Sprites that are in both glide, the rest fade.
    pub fn tween<Look: Paint>(&mut self, from: &[Sprite<Look>], to: &[Sprite<Look>], t: f32) {
        let from = if t < 1.0 { from } else { &[] };
        // What leaves is gone before what arrives is there, so that no two texts are seen at once.
        let (leaving, arriving) = (1.0 - 2.0 * t, 2.0 * t - 1.0);
        let top = from.iter().chain(to).map(|sprite| sprite.key.layer).max().unwrap_or(0);
        for layer in 0..=top {
            let is_here = |sprite: &&Sprite<Look>| sprite.key.layer == layer;
            for old in from.iter().filter(is_here) {
                if Sprite::find(to, old.key).is_none() {
                    self.paint(&old.look, old.rect, leaving);
                }
            }
            // What moves passes over what stays.
            for moves in [false, true] {
                for new in to.iter().filter(is_here) {
                    let old = Sprite::find(from, new.key);
                    let origin = old.or_else(|| Sprite::find(from, new.origin?));
                    if origin.is_some_and(|origin| origin.rect != new.rect) != moves {
                        continue;
                    }
                    let dropped = new
                        .rect
                        .shifted(0.0, -DROP.min(new.rect.y) * f32::from(new.look.is_opaque()));
                    let start = origin.map_or(dropped, |origin| origin.rect);
                    let rect = if t < 1.0 { start.toward(new.rect, t) } else { new.rect };
                    match old.map(|old| &old.look) {
                        Some(old) if *old == new.look => self.paint(old, rect, 1.0),
                        Some(old) if new.look.is_opaque() => {
                            self.paint(old, rect, 4.0 * (1.0 - t));
                            self.paint(&new.look, rect, 3.0 * t - 1.0);
                        }
                        Some(old) => {
                            self.paint(old, rect, leaving + 0.3);
                            self.paint(&new.look, rect, arriving + 0.3);
                        }
                        None if origin.is_some() => self.paint(&new.look, rect, 4.0 * t),
                        None => self.paint(&new.look, rect, arriving),
                    }
                }
            }
        }
    }

    fn paint(&mut self, look: &impl Paint, rect: Rect, opacity: f32) {
        let first = self.shapes.len();
        look.paint(self, rect);
        self.fade(first, opacity);
    }
}
