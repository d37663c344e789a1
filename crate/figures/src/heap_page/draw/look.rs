//! How each kind of byte looks, on the page and in the key.

use super::Frame;
use super::badge::Badge;
use compactify::page::{Fate, ItemId, LpState, OffsetNumber};
use compactify_kit::scene::between;
use compactify_kit::scene::{Font, Grid, Ink, Pen, Point, Rect, Scene};
use std::ops::Range;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Header,
    Free,
    /// Tuple space that no pointer leads to.
    Hole,
    /// A live tuple or a normal pointer, in the tint that ties them together.
    Tinted(Ink),
    DeadTuple,
    KeptTuple,
    DeadPointer,
    Redirect,
    Unused,
    /// In the key only.
    Badged(Badge),
}

impl Look {
    pub fn paint(self, scene: &mut Scene, rect: Rect) {
        let middle = rect.center();
        match self {
            Self::Header => scene.fill(rect, Ink::Muted),
            Self::Free => scene.fill(rect, Ink::Panel),
            Self::Hole => scene.fill(rect, Ink::Neutral),
            Self::Tinted(ink) => scene.fill(rect, ink),
            Self::DeadTuple => {
                scene.fill(rect, Ink::DeadTint);
                scene.hatch(rect, Ink::Dead);
            }
            Self::KeptTuple => {
                scene.fill(rect, Ink::KeptTint);
                scene.outline(rect.inset(1.0), Pen::new(Ink::Kept, 1.5).dashed());
            }
            Self::DeadPointer => {
                scene.fill(rect, Ink::Dead);
                let (from, to) = (
                    Point::new(rect.x, rect.bottom() - 2.0),
                    Point::new(rect.right(), rect.y + 2.0),
                );
                scene.line(from, to, Pen::new(Ink::Paper, 1.25));
            }
            Self::Redirect => {
                scene.fill(rect, Ink::Redirect);
                scene.fill(Rect::new(rect.x, middle.y - 1.0, rect.width, 2.0), Ink::Paper);
            }
            Self::Unused => scene.outline(rect.inset(0.5), Pen::new(Ink::Rule, 1.0)),
            Self::Badged(badge) => {
                scene.fill(rect, Ink::Neutral);
                badge.paint(scene, rect, rect);
            }
        }
    }

    /// Paints bytes that may wrap over rows, and numbers the widest piece.
    pub fn paint_bytes(
        self,
        scene: &mut Scene,
        grid: &Grid,
        bytes: Range<usize>,
        lp: Option<OffsetNumber>,
    ) {
        let mut widest: Option<Rect> = None;
        for rect in grid.spans(bytes).map(Rect::tile) {
            self.paint(scene, rect);
            widest = widest.filter(|widest| widest.width >= rect.width).or(Some(rect));
        }
        if let (Some(rect), Some(lp)) = (widest, lp) {
            self.number(scene, rect, lp);
        }
    }

    /// Paints a copy that is no longer the one that counts.
    pub fn paint_faded(self, scene: &mut Scene, grid: &Grid, bytes: Range<usize>) {
        let ink = if let Self::Tinted(ink) = self { ink } else { Ink::Neutral };
        for rect in grid.spans(bytes) {
            scene.wash(rect.tile(), ink, 0.25);
        }
    }

    pub fn number(self, scene: &mut Scene, rect: Rect, lp: OffsetNumber) {
        let font = Font::new(between(rect.height - 2.0, 9.0, 12.0) as u8, Ink::Text);
        let text = lp.to_string();
        match self {
            Self::Tinted(ink) => scene.label(rect, text, Font { ink: ink.lettering(), ..font }),
            Self::DeadTuple => {
                // Clear the stripes from behind the digits.
                let width = font.width_of(&text) + 4.0;
                if width <= rect.width && f32::from(font.size) <= rect.height {
                    scene.fill(
                        Rect { x: rect.center().x - width / 2.0, width, ..rect },
                        Ink::DeadTint,
                    );
                    scene.label(rect, text, font);
                }
            }
            Self::KeptTuple => scene.label(rect, text, font),
            _ => {}
        }
    }
}

impl Frame<'_> {
    pub fn tint(&self, lp: OffsetNumber) -> Ink {
        Ink::ramp(usize::from(lp) - 1, self.lane.pass.before.page.max_offset().into())
    }

    pub fn tuple_look(&self, lp: Option<OffsetNumber>) -> Look {
        match lp
            .filter(|&lp| self.stage.page.item_id(lp).holds_space())
            .map(|lp| (lp, self.lane.fate(lp)))
        {
            None => Look::Hole,
            Some((_, Some(Fate::Dead))) => Look::DeadTuple,
            Some((_, Some(Fate::RecentlyDead))) => Look::KeptTuple,
            Some((lp, _)) => Look::Tinted(self.tint(lp)),
        }
    }

    pub fn pointer_look(&self, lp: OffsetNumber, id: ItemId) -> Look {
        match id.state() {
            LpState::Normal => Look::Tinted(self.tint(lp)),
            LpState::Redirect => Look::Redirect,
            LpState::Dead => Look::DeadPointer,
            LpState::Unused => Look::Unused,
        }
    }
}
