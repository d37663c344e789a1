//! Turns a sheet into sprites, each with its place and its look.

use super::columns::Columns;
use super::layout::{INDEX_GAP, SEAM, stair};
use super::look::Look;
use super::{Aside, Card, Entry, Layout, Part, Sheet};
use crate::IS_FULL;
use crate::scene::{Font, Ink, Key, Pen, Rect, Sprite};
use compactify::page::{LpState, OffsetNumber};
use compactify::words::number;
use std::rc::Rc;

/// From the back to the front.
#[derive(Clone, Copy)]
enum Layer {
    Panel,
    Label,
    Offset,
    Gap,
    Leftover,
    Wire,
    Chain,
    EntryArrow,
    Entry,
    Pointer,
    Card,
    Token,
    Ring,
}

/// The things of which a sheet has only one, or one for each index.
#[derive(Clone, Copy)]
enum Fixture {
    Page,
    PageHead,
    Absence,
    Aside,
    Title,
    PointersName,
    Free,
    Heads,
    OffsetHead,
    AsideTitle,
    Scale,
    ScaleName,
    FirstIndex,
}

pub fn sprites(layout: &Layout<'_>, sheet: &Sheet) -> Vec<Sprite<Look>> {
    let width = layout.rows(sheet, &(0..1)).width;
    let columns = Rc::new(Columns::fit(&sheet.heads, layout.needs, width, layout.font.size));
    let mut placing = Placing { layout, sheet, columns, sprites: Vec::new() };
    if let Some(reason) = &sheet.absence {
        placing.add(Layer::Panel, Fixture::Absence as u32, layout.page, Look::Aside);
        placing.label(Fixture::Absence as u32, layout.page, &[reason], layout.font.centered());
        return placing.sprites;
    }
    placing.page();
    placing.pointers();
    sheet.cards.iter().for_each(|card| placing.card(card));
    placing.indexes();
    sheet.aside.iter().for_each(|aside| placing.aside(aside));
    placing.rings();
    placing.sprites
}

struct Placing<'a> {
    layout: &'a Layout<'a>,
    sheet: &'a Sheet,
    columns: Rc<Columns>,
    sprites: Vec<Sprite<Look>>,
}

impl Placing<'_> {
    fn key(&self, layer: Layer, id: u32) -> Key {
        // The page's frame stays, whichever page is in it.
        let page = if let Layer::Panel | Layer::Label = layer { 0 } else { self.sheet.identity };
        Key { layer: layer as u8, id: u64::from(page) << u32::BITS | u64::from(id) }
    }

    fn key_of(&self, part: Part) -> Key {
        match part {
            Part::Pointer(lp) => self.key(Layer::Pointer, lp.into()),
            Part::Card(lp) => self.key(Layer::Card, lp.into()),
            Part::Entry(index, lp) => self.key(Layer::Entry, entry_id(index, Some(lp))),
            Part::Token(id) => self.key(Layer::Token, id),
        }
    }

    fn add(&mut self, layer: Layer, id: u32, rect: Rect, look: Look) -> &mut Sprite<Look> {
        let at = self.sprites.len();
        self.sprites.push(Sprite::new(self.key(layer, id), rect, look));
        &mut self.sprites[at]
    }

    /// Writes the first of `texts` that fits in `room`, and gives its width.
    fn label(&mut self, id: u32, room: Rect, texts: &[&str], font: Font) -> f32 {
        let Some(text) = texts.iter().find(|text| font.width_of(text) <= room.width) else {
            return 0.0;
        };
        self.add(Layer::Label, id, room, Look::Text((*text).to_owned(), font));
        font.width_of(text)
    }

    /// From the end of the pointers to the page's edge.
    fn beside_pointers(&self) -> Rect {
        let first_free = self.layout.pointer(self.sheet.pointers.len()).shifted(SEAM, 0.0);
        Rect { width: self.layout.page.right() - self.layout.padding - first_free.x, ..first_free }
    }

    fn page(&mut self) {
        let Self { layout, sheet, .. } = *self;
        let (panel, em) = (layout.panel(sheet), f32::from(layout.font.size));
        self.add(Layer::Panel, Fixture::Page as u32, panel, Look::Panel);
        // An aside takes room from the cards, but not from the pointers.
        let head = Rect { height: layout.aside().y - layout.padding - panel.y, ..layout.page };
        self.add(Layer::Panel, Fixture::PageHead as u32, head, Look::Panel);
        let (mut room, [long, short]) = (self.beside_pointers(), &sheet.title);
        let mut entries = sheet.indexes.iter().flat_map(|index| &index.entries);
        let has_departure = entries.any(|entry| entry.lp.is_none());
        if has_departure {
            room.width -= layout.pointer(0).width;
        }
        let bold = Font { bold: true, ink: Ink::Text, ..layout.font.right() };
        room.width -= self.label(Fixture::Title as u32, room, &[long, short], bold) + em;
        if !sheet.pointers.is_empty() {
            self.label(
                Fixture::PointersName as u32,
                room,
                &["line pointers", "pointers"],
                layout.font,
            );
        }

        let top_row = layout.rows(sheet, &(sheet.rows()..sheet.rows()));
        let heads = Rect { y: top_row.y - 1.5 * em, height: 1.5 * em, ..top_row };
        if !sheet.cards.is_empty() {
            self.add(
                Layer::Label,
                Fixture::Heads as u32,
                heads,
                Look::Heads(sheet.heads.clone(), sheet.seen_by, self.columns.clone()),
            );
            if layout.shows_offsets {
                self.label(
                    Fixture::OffsetHead as u32,
                    self.offset_beside(heads),
                    &["offset"],
                    layout.font.right(),
                );
            }
        }
        let y = layout.below_stairs();
        let free = Rect {
            y,
            height: heads.y - y,
            width: panel.right() - layout.padding - heads.x,
            ..heads
        };
        if let Some(bytes) = sheet.free {
            self.add(Layer::Label, Fixture::Free as u32, free, Look::Free(bytes, layout.font));
        } else if IS_FULL && sheet.lacks_layout {
            let texts = ["layout and free space unknown", "layout unknown"];
            self.label(Fixture::Free as u32, free, &texts, layout.font.centered());
        }
        for gap in &sheet.gaps {
            // A fold is known by the card below it, and so glides with that.
            let below = sheet
                .cards
                .iter()
                .find(|card| card.rows.end == gap.rows.start && !gap.tuples.is_empty());
            let id = below
                .map_or(gap.rows.start as u32, |card| u32::from(card.lp) << OffsetNumber::BITS);
            self.add(
                Layer::Gap,
                id,
                layout.rows(sheet, &gap.rows),
                Look::Gap(gap.clone(), layout.font),
            );
        }
        if !sheet.to_scale.is_empty() {
            let above = Rect::new(layout.width - 5.0 * em, panel.y - 1.5 * em, 5.0 * em - 2.0, em);
            if layout.is_roomy && above.y > 0.0 && !has_departure && room.width > 7.0 * em {
                self.label(Fixture::ScaleName as u32, above, &["to scale"], layout.font.right());
            }
            let strip = Rect { x: layout.page.right() + 0.4 * em, width: 0.6 * em, ..panel };
            self.add(
                Layer::Label,
                Fixture::Scale as u32,
                strip,
                Look::ToScale(sheet.to_scale.clone()),
            );
        }
    }

    fn offset_beside(&self, rect: Rect) -> Rect {
        Rect { width: rect.width + self.layout.right_of_cards(), ..rect }
    }

    fn pointers(&mut self) {
        let Self { layout, sheet, .. } = *self;
        for (slot, pointer) in sheet.pointers.iter().enumerate() {
            let (rect, lp) = (layout.pointer(slot), pointer.lp);
            // Where a tuple lies does not show on its pointer.
            let state = pointer
                .id
                .map(|id| (id.state(), id.target() * u16::from(id.state() == LpState::Redirect)));
            let look = Look::Pointer { lp, state, hue: pointer.hue, size: layout.font.size };
            self.add(Layer::Pointer, lp.into(), rect, look);

            let Some(card) = sheet.card(lp) else { continue };
            let lane = layout.page.x + layout.padding + (slot as f32 + 0.5) * layout.lane_pitch
                - SEAM / 2.0;
            let pen =
                Pen { dashed: card.buffered.is_some(), ..Pen::new(Ink::Hue(pointer.hue), 1.5) };
            let (start, end) = (rect.center().x, layout.rows(sheet, &card.rows));
            let way =
                Rect::new(start, rect.bottom(), end.x - start, end.center().y - rect.bottom());
            self.add(
                Layer::Wire,
                lp.into(),
                way,
                Look::Wire { sideways: lane - start, stair: stair(slot), pen },
            );
        }
    }

    fn card(&mut self, card: &Card) {
        let Self { layout, sheet, .. } = *self;
        let (id, rect) = (card.lp.into(), layout.rows(sheet, &card.rows));
        let look = Look::Card {
            lp: card.lp,
            face: card.face.clone(),
            columns: self.columns.clone(),
            full_width: rect.width,
        };
        if card.buffered.is_some() && !card.is_overwritten {
            let origin = Some(self.key(Layer::Card, id));
            self.add(Layer::Leftover, id, rect, Look::Leftover(Box::new(look.clone()))).origin =
                origin;
        }
        let place = card.buffered.as_ref().map_or(rect, |rows| layout.rows_aside(sheet, rows));
        let elder = sheet.cards.iter().find(|other| other.face.successor == Some(card.lp));
        let origin = elder.map(|elder| self.key_of(Part::Card(elder.lp)));
        self.add(Layer::Card, id, place, look).origin = origin;
        if card.buffered.is_some() {
            return;
        }
        if let Some(offset) = card.offset.filter(|_| layout.shows_offsets) {
            self.add(
                Layer::Offset,
                id,
                self.offset_beside(rect),
                Look::Text(number(offset), layout.font.right()),
            );
        }
        let next = card
            .face
            .successor
            .and_then(|lp| sheet.card(lp))
            .filter(|next| next.buffered.is_none());
        if let Some(next) = next {
            // It leaves a card a little past the middle, and so misses the arrow that arrives there.
            let (from, to) = (rect.center().y, layout.rows(sheet, &next.rows).center().y);
            let apart = SEAM.copysign(to - from);
            let way = Rect::new(
                rect.right(),
                from + apart,
                layout.chain_width(),
                to - from - 2.0 * apart,
            );
            self.add(Layer::Chain, id, way, Look::Chain(Pen::new(Ink::Hue(card.face.hue), 1.5)));
        }
    }

    fn indexes(&mut self) {
        let Self { layout, sheet, .. } = *self;
        for (number, index) in sheet.indexes.iter().enumerate() {
            let y = layout.page.y - INDEX_GAP - (number + 1) as f32 * layout.pitch + SEAM;
            let mut room = Rect { y, ..self.beside_pointers() };
            for entry in &index.entries {
                let target = match entry.lp.map(|lp| layout.place(sheet, Part::Pointer(lp))) {
                    Some(Some(pointer)) => pointer,
                    Some(None) => continue,
                    None => {
                        let width = layout.pointer(0).width;
                        let x = layout.aside().right() - width;
                        room.width = x - layout.padding - room.x;
                        Rect { x, width, ..layout.aside() }
                    }
                };
                self.entry(number, entry, Rect { y, height: room.height, ..target }, target.y);
            }
            // It keeps clear of the name of the strip to scale.
            room.width -= if layout.is_roomy && number == 0 {
                4.0 * f32::from(layout.font.size)
            } else {
                0.0
            };
            self.label(
                Fixture::FirstIndex as u32 + number as u32,
                room,
                &[
                    &format!("index on {}", index.columns),
                    &format!("on {}", index.columns),
                    "index",
                ],
                layout.font,
            );
        }
    }

    fn entry(&mut self, index: usize, entry: &Entry, rect: Rect, target: f32) {
        let (id, pen) = (entry_id(index, entry.lp), Pen::new(Ink::Hue(entry.hue), 1.5));
        self.add(Layer::Entry, id, rect, Look::Entry(entry.clone(), self.layout.font.size));
        let way = Rect::new(rect.center().x, rect.bottom(), 0.0, target - rect.bottom());
        self.add(Layer::EntryArrow, id, way, Look::Arrow(Pen { dashed: entry.is_killed, ..pen }));
    }

    fn aside(&mut self, aside: &Aside) {
        let Self { layout, sheet, .. } = *self;
        let (rect, form) = (layout.aside(), usize::from(!layout.is_roomy));
        self.add(Layer::Panel, Fixture::Aside as u32, rect, Look::Aside);
        let title = Look::Text(aside.title[form].to_owned(), layout.font.centered());
        self.add(
            Layer::Label,
            Fixture::AsideTitle as u32,
            Rect { height: layout.pitch, ..rect },
            title,
        );
        for (row, token) in aside.tokens.iter().enumerate() {
            let origin = token.origin.map(|part| self.key_of(part));
            let look = Look::Token(token.label[form].clone(), token.ink, layout.font.size);
            self.add(Layer::Token, token.id, layout.rows_aside(sheet, &(row..row + 1)), look)
                .origin = origin;
        }
    }

    fn rings(&mut self) {
        for &part in &self.sheet.ringed {
            let key = self.key_of(part);
            if let Some(rect) = Sprite::find(&self.sprites, key).map(|sprite| sprite.rect) {
                let id = key.id.wrapping_mul(Layer::Ring as u64) + u64::from(key.layer);
                let ring = Sprite::new(Key { layer: Layer::Ring as u8, id }, rect, Look::Ring);
                self.sprites.push(Sprite { origin: Some(key), ..ring });
            }
        }
    }
}

fn entry_id(index: usize, lp: Option<OffsetNumber>) -> u32 {
    (index as u32) << OffsetNumber::BITS | u32::from(lp.unwrap_or(0))
}
