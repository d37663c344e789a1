//! Draws a story at one instant: the table's pages, one of them close up, and the open sessions.

mod pages;
mod sessions;
mod statements;

pub use pages::Thumbnails;

use super::StoryFigure;
use super::plot::Instant;
use super::view::NO_STORY;
use compactify::page::BlockNumber;
use compactify_kit::close_up::{Layout, Part};
use compactify_kit::scene::{Point, Scene};
use compactify_kit::{Draw, IS_FULL, Panel};
use pages::Strip;

/// What a click can land on.
#[derive(Clone, Copy)]
pub enum Target {
    Page(BlockNumber),
    Part(Part),
}

pub struct Picture<'a> {
    now: Instant<'a>,
    strip: Strip<'a>,
    layout: Layout<'a>,
}

impl<'a> Picture<'a> {
    pub fn new(now: Instant<'a>, width: f32) -> Self {
        let sheets = now.plot.statements.iter().flat_map(|statement| statement.beats.last());
        let heads = sheets.map(|beat| &beat.sheet.heads).max_by_key(|heads| heads.len());
        let layout = Layout::new(&now.plot.needs, heads.map_or(&[], |heads| heads), width);
        Self { now, strip: Strip::new(now, now.beat, layout.width, layout.font()), layout }
    }

    pub fn target_at(&self, point: Point) -> Option<Target> {
        let below = Point::new(point.x, point.y - self.strip.height);
        let part = self.layout.part_at(&self.now.beat.sheet, below);
        part.map(Target::Part).or_else(|| self.strip.page_at(point).map(Target::Page))
    }

    fn draw(&self, pointed: Option<Part>) -> Scene {
        let Self { now, strip, layout } = self;
        let mut sheet = now.beat.sheet.clone();
        pointed.and_then(Part::lp).into_iter().for_each(|lp| sheet.point_out(lp));
        let mut scene = Scene::new(layout.width, strip.height + layout.height);
        strip.draw(&mut scene);
        scene.place(
            layout.draw(&now.previous.sheet, &sheet, now.progress),
            Point::new(0.0, strip.height),
        );
        sessions::append(&mut scene, *now, layout.font());
        scene
    }
}

impl Draw for StoryFigure {
    fn scene(&self, _pane: usize, width: f32) -> Scene {
        self.instant()
            .map_or(Scene::new(width, 1.0), |now| Picture::new(now, width).draw(self.pointed))
    }

    fn still(&self, pane: usize, width: f32) -> Scene {
        // A light script leaves stills to the full one.
        match self.instant().filter(|now| IS_FULL && now.plot.shows_sql) {
            Some(now) => {
                statements::beside(now, width, &|width| Picture::new(now, width).draw(None))
            }
            None => self.scene(pane, width),
        }
    }

    fn panels(&self) -> Vec<Panel> {
        let Some(now) = self.instant() else {
            return vec![Panel::new("A story", NO_STORY.to_owned(), Vec::new())];
        };
        let table = now.moment_of(now.beat).table().map(|table| format!("{}, ", table.name));
        let title = format!("{}PostgreSQL {}", table.unwrap_or_default(), now.story.major());
        let panel = Panel::new(title, now.caption().to_owned(), Vec::new());
        vec![Panel { note: now.beat.note.clone(), ..panel }]
    }

    fn picture_note(&self) -> &'static str {
        let is_private =
            self.loaded.as_ref().is_some_and(|loaded| loaded.story.is_from_own_server());
        if is_private { "It shows rows that were recorded from a server." } else { "" }
    }
}
