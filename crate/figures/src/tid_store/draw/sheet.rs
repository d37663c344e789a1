//! A scene that is filled with cards from the top down, and remembers what can be clicked.

use compactify::page::{BlockNumber, Tid};
use compactify::store::StoreKind;
use compactify_kit::scene::{Font, HEADING, Ink, Pen, Point, Rect, Scene, ease};

pub const MARGIN: f32 = 2.0;
const PADDING: f32 = 7.0;
const GAP: f32 = 12.0;
/// Anything narrower is drawn as if it were this wide.
pub const NARROWEST: f32 = 280.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Tid(Tid),
    /// Stands for the block's first dead TID.
    Block(BlockNumber),
    /// Brings a block onto the map.
    Place(BlockNumber),
    Store(StoreKind),
}

pub struct Sheet {
    /// Its height is that of the cards so far.
    pub scene: Scene,
    targets: Vec<(Rect, Target)>,
    /// The cell that leads to the next card.
    origin: Option<Rect>,
    /// The last card, and how far the lookup has revealed it.
    card: Option<(Rect, f32)>,
}

impl Sheet {
    pub fn new(width: f32, top: f32) -> Self {
        let scene = Scene::new(width.max(NARROWEST), top);
        Self { scene, targets: Vec::new(), origin: None, card: None }
    }

    /// The width inside a card.
    pub fn width(&self) -> f32 {
        self.scene.width - 2.0 * (MARGIN + PADDING)
    }

    /// One value for a wide screen, and one for a phone.
    pub fn by_width(&self, wide: usize, narrow: usize) -> usize {
        if self.scene.width < 600.0 { narrow } else { wide }
    }

    /// Adds a card, and gives the room in it. It is faded until it is `shown`, from 0 to 1.
    pub fn card(&mut self, title: &str, notes: &[&str], height: f32, shown: f32) -> Rect {
        self.finish_card();
        let top = self.scene.height + GAP;
        let room = Rect::new(MARGIN + PADDING, top + HEADING + 2.0, self.width(), height);
        let card =
            Rect::new(MARGIN, top, room.width + 2.0 * PADDING, room.bottom() + PADDING - top);
        self.scene.fill(card, Ink::Panel);
        self.scene.heading(room, title, notes);
        if let Some(cell) = self.origin.take().filter(|_| shown > 0.0) {
            // From an upper row it runs down a seam, so as not to strike out what lies below.
            let is_low = self.scene.height - cell.bottom() < 2.0 * PADDING;
            let from =
                Point::new(if is_low { cell.center().x } else { cell.x - 0.5 }, cell.bottom());
            let to = from.toward(Point::new(from.x, top + 3.0), ease(shown));
            self.scene.arrow(from, to, Pen::new(Ink::Text, 1.5));
        }
        (self.card, self.scene.height) = (Some((card, shown)), card.bottom() + MARGIN);
        room
    }

    /// A card for a part that the store does not have, or that the lookup never comes to.
    pub fn blank_card(&mut self, title: &str, reason: &str, height: f32) {
        self.origin = None;
        let room = self.card(title, &[], height, 1.0);
        self.scene.outline(room, Pen::HAIRLINE.dashed());
        self.scene.label(room, reason, Font::NOTE);
    }

    pub fn finish_card(&mut self) {
        if let Some((card, shown)) = self.card.take() {
            self.scene.wash(card, Ink::Paper, 0.6 * (1.0 - shown));
        }
    }

    /// A filled cell, with the first of the labels that fits.
    pub fn cell(&mut self, rect: Rect, ink: Ink, labels: &[&str]) {
        self.scene.fill(rect, ink);
        let font = Font::new(if rect.height < 17.5 { 10 } else { 11 }, ink.lettering());
        if let Some(&label) = labels.iter().find(|text| font.width_of(text) + 2.0 <= rect.width) {
            self.scene.label(rect, label, font);
        }
    }

    /// Rings what a step reads. The ring closes in as the step is `shown`.
    pub fn ring(&mut self, rect: Rect, shown: f32) {
        if shown > 0.0 {
            self.scene.outline(rect.inset(-0.5 - 5.0 * (1.0 - ease(shown))), Pen::FOCUS);
        }
    }

    /// Rings a cell, and leads an arrow from it to the next card.
    pub fn follow(&mut self, rect: Rect, shown: f32) {
        self.ring(rect, shown);
        self.origin = Some(rect);
    }

    pub fn link(&mut self, rect: Rect, target: Target) {
        self.targets.push((rect, target));
    }

    pub fn target_at(&self, point: Point) -> Option<Target> {
        self.targets.iter().rfind(|(rect, _)| rect.contains(point)).map(|&(_, target)| target)
    }

    pub fn place_of(&self, wanted: Target) -> Option<Rect> {
        self.targets.iter().rfind(|&&(_, target)| target == wanted).map(|&(rect, _)| rect)
    }
}
