//! A picture as a list of shapes, in CSS pixels. Figures make scenes; painters only trace them.

mod geometry;
mod grid;
mod palette;
mod room;
mod scale;
mod sprite;
mod svg;
mod tiles;

pub use geometry::{Point, Rect, between, ease, lerp};
pub use grid::Grid;
pub use palette::{Ink, Theme};
pub use room::Room;
pub use scale::{Plot, Scale};
pub use sprite::{Key, Paint, Sprite};
pub use svg::{escape, svg};
pub use tiles::Tiles;

#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Fill {
        rect: Rect,
        ink: Ink,
        opacity: f32,
    },
    /// Straight lines between pairs of points.
    Lines {
        segments: Vec<[Point; 2]>,
        pen: Pen,
    },
    Outline {
        rect: Rect,
        pen: Pen,
    },
    /// One line through all the points.
    Path {
        points: Vec<Point>,
        pen: Pen,
    },
    /// A rectangle with corners of [`CORNER`].
    Rounded {
        rect: Rect,
        fill: Option<Ink>,
        pen: Option<Pen>,
    },
    Faded {
        opacity: f32,
        shapes: Vec<Shape>,
    },
    /// `at` is halfway up the line of text.
    Text {
        at: Point,
        text: String,
        font: Font,
    },
}

/// The radius of a rounded corner.
pub const CORNER: f32 = 5.0;

impl Shape {
    fn shift(&mut self, by: Point) {
        let shift = |point: &mut Point| *point = Point::new(point.x + by.x, point.y + by.y);
        match self {
            Self::Fill { rect, .. } | Self::Outline { rect, .. } | Self::Rounded { rect, .. } => {
                *rect = rect.shifted(by.x, by.y);
            }
            Self::Lines { segments, .. } => segments.iter_mut().flatten().for_each(shift),
            Self::Path { points, .. } => points.iter_mut().for_each(shift),
            Self::Faded { shapes, .. } => shapes.iter_mut().for_each(|shape| shape.shift(by)),
            Self::Text { at, .. } => shift(at),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pen {
    pub ink: Ink,
    pub width: f32,
    pub dashed: bool,
}

impl Pen {
    /// Marks whatever the present step is about.
    pub const FOCUS: Self = Self::new(Ink::Text, 2.0);
    pub const HAIRLINE: Self = Self::new(Ink::Rule, 1.0);

    pub const fn new(ink: Ink, width: f32) -> Self {
        Self { ink, width, dashed: false }
    }

    pub const fn dashed(self) -> Self {
        Self { dashed: true, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Center,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub size: u8,
    pub ink: Ink,
    pub align: Align,
    pub bold: bool,
    pub mono: bool,
}

impl Font {
    /// For stills. In a page, the CSS decides.
    pub const FAMILY: &str = "Inter, system-ui, sans-serif";
    pub const MONO_FAMILY: &str = "ui-monospace, Menlo, Consolas, monospace";
    pub const TITLE: Self = Self { bold: true, ..Self::new(12, Ink::Text) };
    pub const LABEL: Self = Self::new(12, Ink::Text);
    pub const NOTE: Self = Self::new(11, Ink::Muted);

    pub const fn new(size: u8, ink: Ink) -> Self {
        Self { size, ink, align: Align::Left, bold: false, mono: false }
    }

    pub const fn centered(self) -> Self {
        Self { align: Align::Center, ..self }
    }

    pub const fn right(self) -> Self {
        Self { align: Align::Right, ..self }
    }

    /// An estimate that holds for wide system fonts too: layout cannot ask the browser.
    pub fn width_of(self, text: &str) -> f32 {
        let ems = |c: char| match c {
            // Ideographs and emoji.
            '\u{2e80}'.. => 1.1,
            _ if self.mono => 0.61,
            '0'..='9' => 0.64,
            ' ' | ',' | '.' | ':' | '(' | ')' | 'i' | 'l' | 't' | 'f' | 'r' => 0.38,
            'A'..='Z' | 'm' | 'w' => 0.75,
            _ => 0.61,
        };
        text.chars().map(ems).sum::<f32>()
            * f32::from(self.legible().size)
            * if self.bold { 1.12 } else { 1.0 }
    }

    /// As much of `text` as fits in `width`, with an ellipsis for the rest.
    pub fn shorten(self, text: &str, width: f32) -> String {
        if self.width_of(text) <= width {
            return text.to_owned();
        }
        let mut room = width - self.width_of("…");
        let fits = |c: &char| {
            room -= self.width_of(c.encode_utf8(&mut [0; 4]));
            room >= 0.0
        };
        text.chars().take_while(fits).chain(['…']).collect()
    }

    /// Breaks `text` between words, into lines that fit in `width`.
    pub fn wrap(self, text: &str, width: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width_of(&format!("{line} {word}")) <= width => {
                    line.extend([" ", word]);
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub width: f32,
    pub height: f32,
    /// From the back to the front.
    pub shapes: Vec<Shape>,
}

impl Scene {
    pub fn new(width: f32, height: f32) -> Self {
        Self { width, height, shapes: Vec::new() }
    }

    pub fn fill(&mut self, rect: Rect, ink: Ink) {
        self.wash(rect, ink, 1.0);
    }

    pub fn wash(&mut self, rect: Rect, ink: Ink, opacity: f32) {
        if opacity > 0.0 {
            self.shapes.push(Shape::Fill { rect, ink, opacity });
        }
    }

    pub fn outline(&mut self, rect: Rect, pen: Pen) {
        self.shapes.push(Shape::Outline { rect, pen });
    }

    pub fn rounded(&mut self, rect: Rect, fill: Option<Ink>, pen: Option<Pen>) {
        self.shapes.push(Shape::Rounded { rect, fill, pen });
    }

    pub fn path(&mut self, points: Vec<Point>, pen: Pen) {
        self.shapes.push(Shape::Path { points, pen });
    }

    /// Lets what lies behind show through the shapes from `first` on.
    pub fn fade(&mut self, first: usize, opacity: f32) {
        if opacity < 1.0 {
            let shapes = self.shapes.split_off(first);
            self.shapes.extend((opacity > 0.0).then_some(Shape::Faded { opacity, shapes }));
        }
    }

    pub fn line(&mut self, from: Point, to: Point, pen: Pen) {
        self.shapes.push(Shape::Lines { segments: vec![[from, to]], pen });
    }

    pub fn arrow(&mut self, from: Point, to: Point, pen: Pen) {
        const HEAD: f32 = 7.0;
        let length = from.distance(to);
        if length > HEAD {
            let (dx, dy) = ((to.x - from.x) * HEAD / length, (to.y - from.y) * HEAD / length);
            let barb = |side: f32| [Point::new(to.x - dx + side * dy, to.y - dy - side * dx), to];
            self.shapes
                .push(Shape::Lines { segments: vec![[from, to], barb(0.5), barb(-0.5)], pen });
        }
    }

    /// Diagonal stripes, so that colour is never the only signal.
    pub fn hatch(&mut self, rect: Rect, ink: Ink) {
        const SPACING: f32 = 6.0;
        // Stripes are lines of constant x + y, so those of neighbouring shapes join up.
        let first = ((rect.x + rect.y) / SPACING).ceil() as i32;
        let last = ((rect.right() + rect.bottom()) / SPACING).floor() as i32;
        let stripe = |n: i32| {
            let sum = n as f32 * SPACING;
            [rect.x.max(sum - rect.bottom()), rect.right().min(sum - rect.y)]
                .map(|x| Point::new(x, sum - x))
        };
        let segments = (first..=last).map(stripe).collect();
        self.shapes.push(Shape::Lines { segments, pen: Pen::new(ink, 1.25) });
    }

    pub fn text(&mut self, at: Point, text: impl Into<String>, font: Font) {
        self.shapes.push(Shape::Text { at, text: text.into(), font: font.legible() });
    }

    /// Writes in the middle of `rect`, if the text fits there.
    pub fn label(&mut self, rect: Rect, text: impl Into<String>, font: Font) {
        let text = text.into();
        if font.width_of(&text) + 2.0 <= rect.width && f32::from(font.legible().size) <= rect.height
        {
            self.text(rect.center(), text, font.centered());
        }
    }

    /// Draws all of `other`, with its top left corner `at`.
    pub fn place(&mut self, other: Self, at: Point) {
        for mut shape in other.shapes {
            shape.shift(at);
            self.shapes.push(shape);
        }
    }

    /// Moves the text among the shapes from `first` on to the front. A painter then changes its
    /// colour half as often.
    pub fn raise_text(&mut self, first: usize) {
        let text: Vec<_> =
            self.shapes.extract_if(first.., |shape| matches!(shape, Shape::Text { .. })).collect();
        self.shapes.extend(text);
    }

    /// Heads `panel` with a title, and on the right with the first of the notes that fits.
    pub fn heading(&mut self, panel: Rect, title: &str, notes: &[&str]) {
        let y = panel.y - HEADING / 2.0 - 1.0;
        self.text(Point::new(panel.x, y), title, Font::TITLE);
        let room = panel.width - Font::TITLE.width_of(title) - 8.0;
        if let Some(&note) = notes.iter().find(|note| Font::NOTE.width_of(note) <= room) {
            self.text(Point::new(panel.right(), y), note, Font::NOTE.right());
        }
    }
}

/// The room that [`Scene::heading`] needs above a panel.
pub const HEADING: f32 = 22.0;
