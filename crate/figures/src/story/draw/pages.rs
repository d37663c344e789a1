//! The table's file as a strip of pages, each to scale, with what the two maps say of it.

use crate::story::beats::Beat;
use crate::story::faces::{condition, hue};
use crate::story::plot::Instant;
use compactify::page::{BLCKSZ, BlockNumber};
use compactify::story::{Block, Moment, Story};
use compactify::words::{count, number};
use compactify_kit::close_up::{Face, Stretch, paint_to_scale};
use compactify_kit::scene::{Font, Ink, Key, Paint, Pen, Point, Rect, Scene, Sprite};
use std::cell::OnceCell;

const MARGIN: f32 = 4.0;
/// In a table with no more tuples than this, each has its row's colour, and is seen to move.
const FEW_TUPLES: usize = 64;
/// These are in ems. A narrower page is drawn upright, and without words.
const NARROWEST_BOX: f32 = 6.0;
const WIDEST_BOX: f32 = 13.0;
const NAME: f32 = 7.5;
/// From this width on, the table's name stands beside its pages.
const NAME_BESIDE: f32 = 40.0;

/// For each step of a story, the tuples of all its pages. Each is worked out when it is first shown.
pub struct Thumbnails(Vec<OnceCell<Vec<Vec<Speck>>>>);

struct Speck {
    /// The same for one version of a row wherever it goes.
    id: u64,
    stretch: Stretch,
}

impl Thumbnails {
    pub fn new(story: &Story) -> Self {
        Self(story.steps().iter().map(|_| OnceCell::new()).collect())
    }

    fn at(&self, moment: Moment<'_>) -> &[Vec<Speck>] {
        self.0[moment.number()].get_or_init(|| {
            let is_folded = moment.versions().nth(FEW_TUPLES).is_some();
            let speck = |version: compactify::story::TupleVersion| {
                let (hue, condition) = (hue(moment, version.tid), condition(version.state));
                let ink = Face { hue, condition, is_folded, ..Face::default() }.ink();
                let id = u64::from(version.row.0) << u32::BITS | u64::from(version.header.xmin.0);
                Speck { id, stretch: (moment.pointer(version.tid).extent(), ink) }
            };
            (0..moment.blocks().len() as BlockNumber)
                .map(|block| moment.versions_in(block).map(speck).collect())
                .collect()
        })
    }
}

#[derive(Clone, Copy)]
enum Layer {
    Frame,
    Page,
    Words,
    Tuple,
    Ring,
}

#[derive(PartialEq)]
enum Look {
    Frame,
    /// Where a page was before the statement.
    Gone(Font),
    ToScale(Vec<Stretch>),
    Text(String, Font),
    /// A bit of the visibility map, where there is no room for words.
    Mark(Ink),
    Tuple(Ink),
    Ring,
}

impl Paint for Look {
    fn is_opaque(&self) -> bool {
        matches!(self, Self::Tuple(_) | Self::ToScale(_))
    }

    fn paint(&self, scene: &mut Scene, rect: Rect) {
        match self {
            Self::Frame => scene.rounded(rect, Some(Ink::Panel), None),
            Self::Gone(font) => {
                scene.rounded(rect, None, Some(Pen::HAIRLINE.dashed()));
                scene.label(rect, "given back", *font);
            }
            Self::ToScale(stretches) => paint_to_scale(scene, rect, stretches),
            Self::Text(text, _) if text.is_empty() => {}
            Self::Text(text, font) => {
                let x = [rect.x, rect.center().x, rect.right()][font.align as usize];
                scene.text(Point::new(x, rect.center().y), text, *font);
            }
            Self::Tuple(Ink::Dead) => {
                scene.fill(rect, Ink::DeadTint);
                scene.hatch(rect, Ink::Dead);
            }
            Self::Mark(ink) | Self::Tuple(ink) => scene.fill(rect, *ink),
            Self::Ring => scene.rounded(rect, None, Some(Pen::new(Ink::Text, 1.5))),
        }
    }
}

pub struct Strip<'a> {
    now: Instant<'a>,
    beat: &'a Beat,
    /// For the pages that there are, and those that the statement has taken away.
    slots: usize,
    width: f32,
    font: Font,
    /// 0 if the story has no strip.
    pub height: f32,
    /// Where the table is named.
    name: Rect,
    first_page: Rect,
    pitch: f32,
}

impl<'a> Strip<'a> {
    /// As `beat` leaves it.
    pub fn new(now: Instant<'a>, beat: &'a Beat, width: f32, font: Font) -> Self {
        let (em, most, moment) = (f32::from(font.size), now.plot.most_pages, now.moment_of(beat));
        let slots = moment
            .blocks()
            .len()
            .max(moment.before().map_or(0, |before| before.blocks().len()))
            .min(most);
        let (line, box_height) = (1.5 * em, 2.0 * em + 29.0);
        let (name, x, y) = match width >= NAME_BESIDE * em {
            true => {
                (Rect::new(MARGIN, 2.0, NAME * em, box_height), MARGIN + (NAME + 0.5) * em, 2.0)
            }
            false => (Rect::new(MARGIN, 0.0, width - 2.0 * MARGIN, line), MARGIN, line),
        };
        // Pages keep one size all through a story, unless that would cost them their words.
        let pitch_of = |pages: usize| ((width - x) / pages.max(1) as f32).min(WIDEST_BOX * em);
        let pitch =
            pitch_of(if pitch_of(most) >= NARROWEST_BOX * em + MARGIN { most } else { slots });
        let first_page = Rect::new(x, y, pitch - MARGIN.min(pitch / 5.0), box_height);
        let height = if most > 0 { first_page.bottom() + MARGIN } else { 0.0 };
        Self { now, beat, slots, width, font, height, name, first_page, pitch }
    }

    pub fn page_at(&self, point: Point) -> Option<BlockNumber> {
        let pages = self.now.moment_of(self.beat).blocks().len().min(self.slots);
        (0..pages as BlockNumber)
            .find(|&block| Rect { width: self.pitch, ..self.frame(block) }.contains(point))
    }

    pub fn draw(&self, scene: &mut Scene) {
        if self.height > 0.0 {
            let Instant { previous, progress, .. } = self.now;
            let from = (progress < 1.0)
                .then(|| Self::new(self.now, previous, self.width, self.font).sprites());
            scene.tween(&from.unwrap_or_default(), &self.sprites(), progress);
        }
    }

    fn frame(&self, block: BlockNumber) -> Rect {
        self.first_page.shifted(block as f32 * self.pitch, 0.0)
    }

    fn has_words(&self) -> bool {
        self.first_page.width >= NARROWEST_BOX * f32::from(self.font.size)
    }

    fn sprites(&self) -> Vec<Sprite<Look>> {
        let (moment, mut sprites) = (self.now.moment_of(self.beat), Vec::new());
        let mut add = |layer: Layer, id: u64, rect, look| {
            sprites.push(Sprite::new(Key { layer: layer as u8, id }, rect, look))
        };
        let thumbnails = self.now.plot.thumbnails.at(moment);
        let are_few =
            thumbnails.iter().map(Vec::len).sum::<usize>() <= FEW_TUPLES && self.has_words();

        let mut words = self.name(moment);

        for block in 0..self.slots {
            let (id, frame) = (block as u64, self.frame(block as BlockNumber));
            if block as BlockNumber == self.beat.block {
                add(Layer::Ring, 0, frame, Look::Ring);
            }
            let Some((page, specks)) = moment.blocks().get(block).zip(thumbnails.get(block)) else {
                add(Layer::Frame, id, frame, Look::Gone(self.font));
                continue;
            };
            let (bar, labels) = if self.has_words() {
                self.boxed(block, page, frame)
            } else {
                self.upright(block, page, frame)
            };
            words.extend(labels);
            add(Layer::Frame, id, frame, Look::Frame);
            let pointers = [(0..page.page.lower(), Ink::Text)].into_iter();
            let tuples = specks.iter().filter(|_| !are_few).map(|speck| speck.stretch.clone());
            add(Layer::Page, id, bar, Look::ToScale(pointers.chain(tuples).collect()));
            for Speck { id, stretch: (bytes, ink) } in specks.iter().filter(|_| are_few) {
                let along = |offset: usize| offset as f32 / BLCKSZ as f32 * bar.width;
                let rect = Rect { x: bar.x + along(bytes.start), width: along(bytes.len()), ..bar };
                add(
                    Layer::Tuple,
                    *id,
                    Rect { height: bar.height, ..rect.tile() },
                    Look::Tuple(*ink),
                );
            }
        }
        for (rect, look) in words {
            // Words never move, so their place tells them apart.
            let is_right = matches!(&look, Look::Text(_, font) if *font == font.right());
            add(
                Layer::Words,
                u64::from((rect.x + f32::from(is_right)).to_bits()) << u32::BITS
                    | u64::from(rect.y.to_bits()),
                rect,
                look,
            );
        }
        sprites
    }

    fn name(&self, moment: Moment<'_>) -> Vec<(Rect, Look)> {
        let Some(table) = moment.table() else { return Vec::new() };
        let (pages, bytes) = (
            count(table.blocks.len(), "page"),
            format!("{} kB", number(table.blocks.len() * BLCKSZ / 1024)),
        );
        let (bold, room) = (Font { bold: true, ink: Ink::Text, ..self.font }, self.name);
        if self.first_page.y >= room.bottom() {
            let name = Look::Text(bold.shorten(&table.name, room.width / 2.0), bold);
            return vec![
                (room, name),
                (room, Look::Text(format!("{pages}, {bytes}"), self.font.right())),
            ];
        }
        let line = |number: f32| Rect {
            y: room.y + number * room.height / 3.0,
            height: room.height / 3.0,
            ..room
        };
        vec![
            (line(0.0), Look::Text(bold.shorten(&table.name, room.width), bold)),
            (line(1.0), Look::Text(pages, self.font)),
            (line(2.0), Look::Text(bytes, self.font)),
        ]
    }

    /// Where a page's bytes go, and the words around them.
    fn boxed(&self, block: usize, page: &Block, frame: Rect) -> (Rect, Vec<(Rect, Look)>) {
        let (font, inner) = (self.font, frame.inset(5.0));
        let line = Rect { height: f32::from(font.size), ..inner };
        let (name, free) = (format!("page {block}"), number(page.free_space));
        let fitting = |texts: &[&str], room: f32| {
            texts.iter().find(|text| font.width_of(text) <= room).map_or("", |text| text).to_owned()
        };
        let visibility: &[&str] = match page {
            Block { all_frozen: true, .. } => &["all-frozen", "frozen", "F"],
            Block { all_visible: true, .. } => &["all-visible", "visible", "V"],
            _ => &[],
        };
        let visibility = fitting(visibility, line.width - font.width_of(&name) - 4.0);
        // The map says 0 of any page that no VACUUM has told it about.
        let free: &[&str] = match page.free_space {
            0 => &["not in the FSM", "no FSM"],
            _ => &[&format!("{free} free in the FSM"), &format!("FSM {free}"), &free],
        };
        let free = fitting(free, line.width + 4.0);
        let words = vec![
            (line, Look::Text(name, Font { ink: Ink::Text, ..font })),
            (line, Look::Text(visibility, Font { ink: Ink::Accent, ..font.right() })),
            (Rect { y: inner.bottom() - line.height, ..line }, Look::Text(free, font)),
        ];
        (Rect { y: inner.center().y - 5.0, height: 11.0, ..inner }, words)
    }

    fn upright(&self, block: usize, page: &Block, frame: Rect) -> (Rect, Vec<(Rect, Look)>) {
        let (em, number) = (f32::from(self.font.size), block.to_string());
        let has_numbers = self.font.width_of(&self.slots.to_string()) + 2.0 <= frame.width;
        let width = (frame.width * 0.7).min(1.8 * em);
        let height = frame.height - 11.0 - if has_numbers { em + 1.0 } else { 0.0 };
        let bar = Rect::new(frame.center().x - width / 2.0, frame.y + 3.0, width, height);
        let mut words = Vec::new();
        if page.all_visible {
            let (ink, height) = if page.all_frozen { (Ink::Text, 4.0) } else { (Ink::Accent, 2.0) };
            words.push((Rect { y: bar.bottom() + 2.0, height, ..bar }, Look::Mark(ink)));
        }
        if has_numbers {
            words.push((
                Rect { y: frame.bottom() - em - 2.0, height: em, ..frame },
                Look::Text(number, self.font.centered()),
            ));
        }
        (bar, words)
    }
}
