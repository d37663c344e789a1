//! The hash table of blocks that `tbm`, `vtbm` and `rtbm` start with.

use super::Subject;
use super::window::Slots;
use crate::tid_store::draw::sheet::{Sheet, Target};
use compactify::page::BlockNumber;
use compactify::store::Focus;
use compactify::store::simplehash::SimpleHash;
use compactify::words::{count, number};
use compactify_kit::scene::{Font, Ink, Pen, Point, Rect};

/// A hash table, whatever its values are.
pub trait Buckets {
    /// The numbers of buckets and of members, and the bytes in a bucket.
    fn sizes(&self) -> [usize; 3];

    /// The block in a bucket, and the number of buckets by which it missed its home.
    fn occupant(&self, bucket: usize) -> Option<(BlockNumber, usize)>;

    fn bucket_of(&self, block: BlockNumber) -> Option<usize>;
}

impl<V: Copy + Default> Buckets for SimpleHash<V> {
    fn sizes(&self) -> [usize; 3] {
        [self.size(), self.members(), self.bucket_size()]
    }

    fn occupant(&self, bucket: usize) -> Option<(BlockNumber, usize)> {
        let (block, _) = self.entry(bucket)?;
        Some((block, (bucket + self.size() - self.home(block)) % self.size()))
    }

    fn bucket_of(&self, block: BlockNumber) -> Option<usize> {
        let mut bucket = self.home(block);
        while self.entry(bucket)?.0 != block {
            bucket = (bucket + 1) % self.size();
        }
        Some(bucket)
    }
}

pub fn keeping(table: &dyn Buckets, block: BlockNumber) -> String {
    let Some(bucket) = table.bucket_of(block) else { return String::new() };
    let place = format!("bucket {} of {}", number(bucket), number(table.sizes()[0]));
    match table.occupant(bucket) {
        Some((_, missed @ 1..)) => {
            format!("Others collide with it, so it sits in {place}, {missed} past its home.")
        }
        _ => format!("It hashes to {place}."),
    }
}

pub fn draw(table: &dyn Buckets, sheet: &mut Sheet, subject: &Subject) {
    let mut probes = Vec::new();
    for step in &subject.path {
        if let Focus::Bucket { bucket, .. } = step.focus {
            probes.push(bucket);
        }
    }
    let [size, members, bucket_size] = table.sizes();
    let now = probes[..probes.len().min(subject.steps().len())].last().or(probes.first());
    let slots = Slots {
        name: "buckets",
        all: 0..size,
        around: now.copied().unwrap_or(0),
        width: Font::new(10, Ink::Text).width_of(&subject.blocks.end.to_string()) + 20.0,
        most_rows: sheet.by_width(12, 8),
    };
    let load = format!("{} in {}", count(members, "block"), count(size, "bucket"));
    let key = "+2: a collision put it 2 past its home";
    let notes = [&format!("{load} of {bucket_size} bytes; {key}"), key, "+2: 2 past its home"];
    let window = slots.open(sheet, "A hash table", &notes);

    for bucket in window.slots.clone() {
        let rect = window.cell(bucket);
        match table.occupant(bucket) {
            None => sheet.scene.fill(rect, Ink::Paper),
            Some((block, missed)) => draw_entry(sheet, rect, block, missed),
        }
    }
    for (step, &bucket) in probes.iter().enumerate() {
        let Some(rect) = window.get(bucket) else { continue };
        if step + 1 == probes.len() {
            sheet.follow(rect, subject.shown(step));
        } else if subject.shown(step + 1) > 0.0 {
            sheet.scene.outline(rect, Pen::new(Ink::Text, 1.0).dashed());
        } else {
            sheet.ring(rect, subject.shown(step));
        }
    }
}

fn draw_entry(sheet: &mut Sheet, rect: Rect, block: BlockNumber, missed: usize) {
    let (name, font) = (block.to_string(), Font::new(10, Ink::Text));
    let at = Point::new(rect.x + 3.0, rect.center().y);
    sheet.scene.fill(rect, if missed == 0 { Ink::Neutral } else { Ink::KeptTint });
    sheet.scene.text(at, &name, font);
    if missed > 0 {
        let raised = Point::new(at.x + font.width_of(&name), at.y - 3.0);
        let small = Font::new(if missed < 10 { 9 } else { 7 }, Ink::Dead);
        sheet.scene.text(raised, format!("+{missed}"), small);
    }
    sheet.link(rect, Target::Block(block));
}
