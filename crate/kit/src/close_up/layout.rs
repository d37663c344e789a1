//! The measures of a close-up, at any width.

use super::columns::Columns;
use super::placing::sprites;
use super::{Head, Needs, Part, Pointer, Sheet};
use crate::scene::{Font, Ink, Point, Rect, Scene, between};
use std::ops::Range;

/// Room for rings that reach past the edge of what they mark.
const MARGIN: f32 = 4.0;
const NARROWEST: f32 = 240.0;
/// From this width on, all text is large enough for a slide.
const ROOMY: f32 = 560.0;
pub(super) const ROOMY_FONT: u8 = 14;
/// Between neighbouring cards, and between neighbouring pointers.
pub(super) const SEAM: f32 = 4.0;
/// From an index entry down to the page.
pub(super) const INDEX_GAP: f32 = 8.0;
/// Below the pointers, each line crosses to its lane this much lower than the one before.
const STAIR: f32 = 3.5;
const FIRST_STAIR: f32 = 5.0;
const NARROWEST_LANE: f32 = 4.0;
/// Between the last lane and the cards.
const ARROW: f32 = 12.0;

pub struct Layout<'a> {
    pub(super) needs: &'a Needs,
    pub width: f32,
    pub height: f32,
    pub(super) is_roomy: bool,
    pub(super) shows_offsets: bool,
    pub(super) font: Font,
    /// From one row to the next.
    pub(super) pitch: f32,
    /// With nothing beside it.
    pub(super) page: Rect,
    pub(super) padding: f32,
    pointer_pitch: f32,
    pub(super) lane_pitch: f32,
    cards_at: f32,
    aside_width: f32,
}

impl<'a> Layout<'a> {
    /// For all the sheets that `needs` includes, whose columns are mostly those of `heads`.
    pub fn new(needs: &'a Needs, heads: &[Head], width: f32) -> Self {
        let width = width.max(NARROWEST);
        let is_roomy = width >= ROOMY;
        let (size, pitch, padding, aside_width) =
            if is_roomy { (ROOMY_FONT, 30.0, 8.0, 112.0) } else { (12, 26.0, 5.0, 54.0) };
        let (font, em) = (Font::new(size, Ink::Muted), f32::from(size));
        let top =
            MARGIN + needs.indexes as f32 * pitch + if needs.indexes > 0 { INDEX_GAP } else { 0.0 };
        let scale = if needs.has_scale { em + MARGIN } else { MARGIN };
        let above_cards = padding + pitch - SEAM + stair(needs.pointers) + 3.0 * em;
        let page = Rect::new(
            MARGIN,
            top,
            width - MARGIN - scale,
            above_cards + needs.rows as f32 * pitch + padding,
        );

        let pointers = needs.pointers.max(1) as f32;
        let inner = page.width - 2.0 * padding;
        let wanted = between(needs.key + 1.2, 3.0, 5.6) * em;
        // The title gives way only to pointers that could not be read otherwise.
        let beside_title = ((inner - 4.5 * em) / pointers).max(2.0 * em);
        let pointer_pitch = wanted.min(beside_title).min(inner / pointers).floor();

        let mut layout = Self {
            needs,
            width,
            height: page.bottom() + MARGIN,
            is_roomy,
            shows_offsets: needs.has_offsets,
            font,
            pitch,
            page,
            padding,
            pointer_pitch,
            lane_pitch: 0.0,
            cards_at: 0.0,
            aside_width,
        };
        let aside = if needs.has_aside { aside_width } else { 0.0 };
        let room = inner - aside - Columns::natural_width(heads, needs, size);
        // On a phone the columns come first.
        layout.shows_offsets &=
            is_roomy || room - layout.right_of_cards() >= ARROW + pointers * NARROWEST_LANE;
        let spare = room - layout.right_of_cards();
        let narrowest = if is_roomy { 1.5 * NARROWEST_LANE } else { NARROWEST_LANE };
        layout.lane_pitch = ((spare - ARROW) / pointers).max(narrowest).min(pointer_pitch).floor();
        layout.cards_at = (page.x + padding + pointers * layout.lane_pitch + ARROW).round();
        layout
    }

    /// `t` goes from 0 at `from` to 1 at `to`.
    pub fn draw(&self, from: &Sheet, to: &Sheet, t: f32) -> Scene {
        let mut scene = Scene::new(self.width, self.height);
        scene.tween(&sprites(self, from), &sprites(self, to), t);
        scene
    }

    pub fn font(&self) -> Font {
        self.font
    }

    /// The pointer or the card at `point`.
    pub fn part_at(&self, sheet: &Sheet, point: Point) -> Option<Part> {
        let is_hit = |&part: &Part| {
            self.place(sheet, part).is_some_and(|rect| rect.inset(-SEAM / 2.0).contains(point))
        };
        sheet.parts().into_iter().find(is_hit)
    }

    /// Of a pointer or a card.
    pub fn place(&self, sheet: &Sheet, part: Part) -> Option<Rect> {
        match part {
            Part::Pointer(lp) => {
                let is_it = |pointer: &Pointer| pointer.lp == lp && pointer.id.is_some();
                sheet.pointers.iter().position(is_it).map(|slot| self.pointer(slot))
            }
            Part::Card(lp) => sheet.card(lp).map(|card| match &card.buffered {
                Some(rows) => self.rows_aside(sheet, rows),
                None => self.rows(sheet, &card.rows),
            }),
            Part::Entry(..) | Part::Token(_) => None,
        }
    }

    pub(super) fn right_of_cards(&self) -> f32 {
        let offsets = if self.shows_offsets { self.font.width_of("8,888") + 6.0 } else { 0.0 };
        offsets + self.chain_width()
    }

    pub(super) fn panel(&self, sheet: &Sheet) -> Rect {
        let aside = if sheet.aside.is_some() { self.aside_width + self.padding } else { 0.0 };
        Rect { width: self.page.width - aside, ..self.page }
    }

    pub(super) fn below_stairs(&self) -> f32 {
        self.pointer(0).bottom() + stair(self.needs.pointers)
    }

    /// How far the arrow between two versions reaches out from the cards.
    pub(super) fn chain_width(&self) -> f32 {
        if self.needs.has_chains { 1.2 * f32::from(self.font.size) } else { 0.0 }
    }

    /// It leaves the pointers their whole width.
    pub(super) fn aside(&self) -> Rect {
        let top = self.below_stairs() + SEAM;
        Rect::new(
            self.page.right() - self.aside_width,
            top,
            self.aside_width,
            self.page.bottom() - top,
        )
    }

    pub(super) fn pointer(&self, slot: usize) -> Rect {
        let x = self.page.x + self.padding + slot as f32 * self.pointer_pitch;
        Rect::new(x, self.page.y + self.padding, self.pointer_pitch - SEAM, self.pitch - SEAM)
    }

    pub(super) fn rows(&self, sheet: &Sheet, rows: &Range<usize>) -> Rect {
        let right = self.panel(sheet).right() - self.padding - self.right_of_cards();
        let top = self.page.bottom() - self.padding + SEAM - rows.end as f32 * self.pitch;
        Rect::new(
            self.cards_at,
            top,
            (right - self.cards_at).round(),
            rows.len().max(1) as f32 * self.pitch - SEAM,
        )
    }

    pub(super) fn rows_aside(&self, sheet: &Sheet, rows: &Range<usize>) -> Rect {
        let aside = self.aside().inset(SEAM);
        Rect { x: aside.x, width: aside.width, ..self.rows(sheet, rows) }
    }
}

/// How far below the pointers the line of the one in `slot` crosses to its lane.
pub(super) fn stair(slot: usize) -> f32 {
    FIRST_STAIR + slot as f32 * STAIR
}
