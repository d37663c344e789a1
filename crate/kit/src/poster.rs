//! A figure as one picture, for stills and films: its panes, and the words that HTML would show.

use crate::Fact;
use crate::scene::{Font, Ink, Point, Rect, Scene};

const MARGIN: f32 = 24.0;
const GUTTER: f32 = 32.0;
const NARROWEST_PANE: f32 = 320.0;
const TITLE: Font = Font { bold: true, ..Font::new(18, Ink::Text) };
const CAPTION: Font = Font::new(17, Ink::Text);
const NOTE: Font = Font::new(14, Ink::Muted);
const VALUE: Font = Font { bold: true, ..Font::new(20, Ink::Text) };
const NAME: Font = Font::new(11, Ink::Muted);
const LINE: f32 = 24.0;

pub struct Panel {
    pub title: String,
    pub caption: String,
    /// A lesser line below the caption. Often empty.
    pub note: String,
    pub counters: Vec<Fact>,
}

impl Panel {
    pub fn new(title: impl Into<String>, caption: String, counters: Vec<Fact>) -> Self {
        Self { title: title.into(), caption, note: String::new(), counters }
    }
}

/// Panes stand side by side if there is room. By default there is.
pub fn poster(panels: &[Panel], pane: &dyn Fn(usize, f32) -> Scene, width: Option<f32>) -> Scene {
    let width = width.unwrap_or(if panels.len() > 1 { 1280.0 } else { 960.0 });
    let room = width - 2.0 * MARGIN + GUTTER;
    let columns = ((room / (NARROWEST_PANE + GUTTER)) as usize).min(panels.len()).max(1);
    let pitch = (room / columns as f32).floor();

    let mut content = Scene::new(width, MARGIN);
    let mut top = MARGIN;
    for (index, panel) in panels.iter().enumerate() {
        if index > 0 && index % columns == 0 {
            top = content.height + MARGIN;
        }
        let column = column(panel, pane(index, pitch - GUTTER));
        content.height = content.height.max(top + column.height);
        content.place(column, Point::new(MARGIN + (index % columns) as f32 * pitch, top));
    }
    let mut poster = Scene::new(width, (content.height + MARGIN / 2.0).ceil());
    poster.fill(Rect::new(0.0, 0.0, poster.width, poster.height), Ink::Paper);
    poster.place(content, Point::new(0.0, 0.0));
    poster
}

/// The caption comes last, so that nothing moves when its length changes.
fn column(panel: &Panel, picture: Scene) -> Scene {
    let mut column = Scene::new(picture.width, 0.0);
    paragraph(&mut column, &panel.title, TITLE);
    let top = column.height + 8.0;
    column.height = top + picture.height + 12.0;
    column.place(picture, Point::new(0.0, top));
    counters(&mut column, &panel.counters);
    paragraph(&mut column, &panel.caption, CAPTION);
    if !panel.note.is_empty() {
        paragraph(&mut column, &panel.note, NOTE);
    }
    column
}

fn paragraph(column: &mut Scene, text: &str, font: Font) {
    for line in font.wrap(text, column.width) {
        column.text(Point::new(0.0, column.height + LINE / 2.0), line, font);
        column.height += LINE;
    }
}

fn counters(column: &mut Scene, counters: &[Fact]) {
    let width = |fact: &Fact| NAME.width_of(fact.name).max(VALUE.width_of(&fact.value)) + 4.0;
    let across = ((column.width / counters.iter().map(width).fold(80.0, f32::max)) as usize).max(1);
    let pitch = (column.width / across.min(counters.len()) as f32).min(200.0);
    for row in counters.chunks(across) {
        for (index, fact) in row.iter().enumerate() {
            let x = index as f32 * pitch;
            column.text(Point::new(x, column.height + 12.0), &fact.value, VALUE);
            column.text(Point::new(x, column.height + 32.0), fact.name, NAME);
        }
        column.height += 50.0;
    }
}
