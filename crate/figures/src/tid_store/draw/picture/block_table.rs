//! `vtbm` and `rtbm`: a hash table that points into one array of containers.

use super::buckets::{self, Buckets};
use super::container::{self, Entry};
use super::{Picture, Subject};
use crate::tid_store::draw::sheet::{Sheet, Target};
use compactify::page::BlockNumber;
use compactify::store::Focus;
use compactify::store::bitmap::Bitmap;
use compactify::store::block_table::{BlockTable, Extent};
use compactify::store::rtbm::{Container, Rtbm, runs};
use compactify::store::vtbm::Vtbm;
use compactify::words::{count, number};
use compactify_kit::scene::{Grid, Ink, Rect};

const BYTE_WIDTH: f32 = 5.5;
const STRIP_HEIGHT: f32 = 26.0;
/// How far, in blocks, to look for the containers on either side.
const REACH: u32 = 1024;

impl Picture for Vtbm {
    fn about(&self) -> &'static str {
        "A hash table leads to bitmaps that end at each block's last dead offset."
    }

    fn keeping(&self, subject: &Subject) -> String {
        keeping(self.blocks(), subject.tid.block)
    }

    fn draw(&self, sheet: &mut Sheet, subject: &Subject) {
        draw(self.blocks(), sheet, subject, None);
    }
}

impl Picture for Rtbm {
    fn about(&self) -> &'static str {
        "A hash table leads to the smallest of an array, a bitmap and runs for each block."
    }

    fn keeping(&self, subject: &Subject) -> String {
        keeping(self.blocks(), subject.tid.block)
    }

    fn draw(&self, sheet: &mut Sheet, subject: &Subject) {
        draw(self.blocks(), sheet, subject, Some(self));
    }
}

fn extent_of(blocks: &BlockTable, block: BlockNumber) -> Option<&Extent> {
    Some(blocks.table().entry(blocks.table().bucket_of(block)?)?.1)
}

/// A container's name, initial and colour.
fn look(container: Container) -> (&'static str, &'static str, Ink) {
    match container {
        Container::Array => ("array", "A", Ink::Ramp(255)),
        Container::Bitmap => ("bitmap", "B", Ink::Ramp(85)),
        Container::Runs => ("runs", "R", Ink::Ramp(170)),
    }
}

fn keeping(blocks: &BlockTable, block: BlockNumber) -> String {
    let Some(extent) = extent_of(blocks, block) else { return String::new() };
    let form = ["an array", "a bitmap", "runs"][extent.container as usize];
    let size = count(extent.len.into(), "byte");
    format!("{} Its offsets take {size} as {form}.", buckets::keeping(blocks.table(), block))
}

fn draw(blocks: &BlockTable, sheet: &mut Sheet, subject: &Subject, rtbm: Option<&Rtbm>) {
    buckets::draw(blocks.table(), sheet, subject);
    let title = if rtbm.is_some() { "Containers" } else { "Bitmaps" };
    let Some(extent) = extent_of(blocks, subject.tid.block) else {
        sheet.blank_card(title, "No bucket leads here.", STRIP_HEIGHT);
        return container::missing(sheet, subject);
    };
    let (used, allocated) = blocks.usage();
    let usage =
        format!("{} of {} in use", number(used as usize), count(allocated as usize, "byte"));
    let key = if rtbm.is_some() { "A array, B bitmap, R runs" } else { "end to end, by block" };
    let (focus, shown) = subject.last();
    let room = sheet.card(title, &[&format!("{usage}; {key}"), key], STRIP_HEIGHT, shown);
    strip(blocks, sheet, subject, room, extent, rtbm.is_some());

    let bytes = blocks.bytes(extent);
    let read = if let Focus::Entries(read) = focus { read.len() } else { 0 };
    match (extent.container, rtbm) {
        (Container::Array, Some(rtbm)) => {
            let entries: Vec<_> = rtbm.offsets(extent).into_iter().map(Entry::offset).collect();
            container::list(sheet, subject, ("array", "two for each offset"), &entries, (2, read));
        }
        (Container::Runs, _) => {
            let entries: Vec<_> = runs(bytes).map(|run| Entry::run(run.start, run.len())).collect();
            let name = ("runs", "a start and a length for each");
            container::list(sheet, subject, name, &entries, (4, read));
        }
        _ => container::bitmap(sheet, subject, Bitmap { bytes, first: 1 }),
    }
}

/// The block's container among its neighbours, each as wide as it is long.
fn strip(
    blocks: &BlockTable,
    sheet: &mut Sheet,
    subject: &Subject,
    room: Rect,
    own: &Extent,
    mixed: bool,
) {
    let grid = Grid::new(room, (room.width / BYTE_WIDTH) as usize, 1);
    let last_start = (blocks.usage().0 as usize).saturating_sub(grid.columns);
    let middle = own.at as usize + usize::from(own.len) / 2;
    let start = middle.saturating_sub(grid.columns / 2).min(last_start);
    let place = |extent: &Extent| {
        let at = extent.at as usize;
        grid.spans(at.saturating_sub(start)..(at + usize::from(extent.len)).saturating_sub(start))
            .next()
    };
    sheet.scene.fill(room.tile(), Ink::Paper);
    let block = subject.tid.block;
    for block in block.saturating_sub(REACH)..block.saturating_add(REACH) {
        let Some(extent) = extent_of(blocks, block) else { continue };
        let Some(rect) = place(extent) else { continue };
        let (name, initial, ink) = look(extent.container);
        let labels = [&format!("{block}: {name}"), &format!("{block} {initial}"), initial];
        let plain = [&*block.to_string()];
        sheet.cell(rect.tile(), ink, if mixed { &labels } else { &plain });
        sheet.link(rect, Target::Block(block));
    }
    if let Some(rect) = place(own) {
        sheet.follow(rect.tile(), subject.last().1);
    }
}
