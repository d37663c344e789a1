//! Small marks on a tuple, for what its colour has no room to say.

use super::Frame;
use compactify::page::OffsetNumber;
use compactify_kit::IS_FULL;
use compactify_kit::scene::{Ink, Pen, Point, Rect, Scene};

const SIZE: f32 = 7.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Badge {
    /// The old transaction's snapshot sees this version.
    Seen,
    /// Its insert or delete has yet to commit.
    Pending,
    Frozen,
}

impl Badge {
    pub const ALL: [Self; 3] = [Self::Seen, Self::Pending, Self::Frozen];

    pub fn name(self) -> &'static str {
        match self {
            Self::Seen => "in snapshot",
            Self::Pending => "uncommitted",
            Self::Frozen => "frozen",
        }
    }

    pub fn is_on(self, frame: &Frame<'_>, lp: OffsetNumber) -> bool {
        let Some(tuple) = frame.stage.page.tuple(lp) else { return false };
        match self {
            Self::Seen => frame.lane.is_seen(lp) == Some(true),
            Self::Pending => frame.lane.pending(lp).is_some(),
            Self::Frozen => frame.lane.setting.shows_visibility && tuple.header.is_frozen(),
        }
    }

    /// `first` and `last` are the pieces with which the tuple begins and ends.
    pub fn paint(self, scene: &mut Scene, first: Rect, last: Rect) {
        let square = |x: f32, piece: Rect| Rect::new(x, piece.center().y - SIZE / 2.0, SIZE, SIZE);
        match self {
            Self::Seen => {
                let eye = square(first.x + 1.0, first);
                scene.fill(eye, Ink::Paper);
                scene.fill(eye.inset(1.5), Ink::Text);
            }
            _ if !IS_FULL => {}
            Self::Pending => {
                for piece in [first, last] {
                    scene.outline(piece.inset(0.75), Pen::new(Ink::Text, 1.5).dashed());
                }
            }
            Self::Frozen => {
                let flake = square(last.right() - SIZE - 1.0, last);
                scene.fill(flake, Ink::Paper);
                let Point { x, y } = flake.center();
                for (dx, dy) in [(0.0, 3.0), (2.6, 1.5), (2.6, -1.5)] {
                    let (from, to) = (Point::new(x - dx, y - dy), Point::new(x + dx, y + dy));
                    scene.line(from, to, Pen::new(Ink::Text, 1.0));
                }
            }
        }
    }
}

/// Marks tuple `lp`, which lies in these `pieces`.
pub fn draw(scene: &mut Scene, frame: &Frame<'_>, lp: OffsetNumber, pieces: &[Rect]) {
    let (Some(first), Some(last)) = (pieces.first(), pieces.last()) else { return };
    for badge in Badge::ALL.into_iter().filter(|badge| badge.is_on(frame, lp)) {
        badge.paint(scene, first.tile(), last.tile());
    }
}
