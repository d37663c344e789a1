//! `packed`: a directory of headers, one chunk's bytes, and one block's container.

use super::container::{self, Entry};
use super::window::Slots;
use super::{Picture, Subject};
use crate::tid_store::draw::sheet::{Sheet, Target};
use compactify::page::Tid;
use compactify::store::Focus;
use compactify::store::bitmap::Bitmap;
use compactify::store::packed::{
    CHUNK_BLOCKS, Chunk, Container, Encoding, Extent, Packed, join, split,
};
use compactify::words::{count, number};
use compactify_kit::scene::{Grid, Ink, Rect};

impl Picture for Packed {
    fn about(&self) -> &'static str {
        "Each chunk of 256 blocks keeps its TIDs in the encoding that suits them."
    }

    fn keeping(&self, subject: &Subject) -> String {
        let (number, slot) = split(subject.tid.block);
        let chunk = self.chunk(number);
        let Some(Extent { container, len, .. }) = chunk.extent(slot) else {
            return format!("Chunk {number} has so few that it lists them as pairs.");
        };
        let state = match self.chunks().last() {
            Some((last, _)) if last == number => "is open until the next one starts".to_owned(),
            _ => format!("is sealed as {}", chunk.header.encoding.name()),
        };
        format!(
            "It gets a {} of {} in chunk {number}, which {state}.",
            container.name(),
            count(len, "byte")
        )
    }

    fn draw(&self, sheet: &mut Sheet, subject: &Subject) {
        directory(self, sheet, subject);
        let (number, slot) = split(subject.tid.block);
        let (chunk, title) = (self.chunk(number), format!("Chunk {number}"));
        let height = sheet.by_width(126, 150) as f32;
        if chunk.header.encoding == Encoding::Empty {
            sheet.blank_card(&title, "An empty chunk takes no bytes.", height);
            return container::missing(sheet, subject);
        }
        let next = self.chunks().find(|&(other, _)| other > number);
        let size = next.map_or(self.used(), |(_, next)| next.header.at as usize)
            - chunk.header.at as usize;
        let (encoding, bytes) = (chunk.header.encoding, count(size, "byte"));
        let has_index = matches!(encoding, Encoding::Indexed | Encoding::Ranked);
        let brief = if has_index { "hatched: its index" } else { &bytes };
        let notes = [&format!("{bytes}; {}", layout_of(encoding)), brief];
        let room =
            sheet.card(&format!("{title}: {}", encoding.name()), &notes, height, subject.shown(1));
        if encoding == Encoding::Pairs {
            pairs(chunk, sheet, subject, room);
            return sheet.blank_card(
                "No container",
                "The pairs say it all.",
                container::height(sheet),
            );
        }
        chunk_bytes(chunk, size, sheet, subject, room);
        match chunk.extent(slot).filter(|extent| extent.len > 0) {
            Some(extent) => contents(chunk, extent, sheet, subject),
            None => container::missing(sheet, subject),
        }
    }
}

fn layout_of(encoding: Encoding) -> &'static str {
    match encoding {
        Encoding::Pairs => "the low byte of each TID's block, then each offset",
        Encoding::Indexed => "an index of all blocks (hatched), then L lists, B bitmaps, R ranges",
        Encoding::Ranked => "an index of dirty blocks (hatched), then L lists, B bitmaps, R ranges",
        _ => "every block takes the same room, so its place is a multiplication",
    }
}

/// A container's initial and colour.
fn look(container: Container) -> (&'static str, Ink) {
    match container {
        Container::List | Container::WideList => ("L", Ink::Ramp(255)),
        Container::Bitmap => ("B", Ink::Ramp(85)),
        Container::Range => ("R", Ink::Ramp(170)),
    }
}

fn directory(store: &Packed, sheet: &mut Sheet, subject: &Subject) {
    let chunk_of = |block| split(block).0 as usize;
    let all = chunk_of(subject.blocks.start)..chunk_of(subject.blocks.end - 1) + 1;
    let width = (subject.tid_width() + 30.0).max(sheet.width() / all.len().max(4) as f32 - 0.5);
    let slots =
        Slots { name: "chunks", all, around: chunk_of(subject.tid.block), width, most_rows: 3 };
    let size = count(store.directory_bytes(), "byte");
    let notes = [&format!("{size}; a header of 8 for each chunk of {CHUNK_BLOCKS} blocks"), &*size];
    let window = slots.open(sheet, "The directory", &notes);
    for nth in window.slots.clone() {
        let (rect, chunk) = (window.cell(nth), store.chunk(nth as u32));
        let encoding = chunk.header.encoding;
        let ink = match encoding.container() {
            Some(container) => look(container).1,
            None if encoding == Encoding::Empty => Ink::Paper,
            None if encoding == Encoding::Pairs => Ink::DeadTint,
            None => Ink::Neutral,
        };
        sheet.cell(rect, ink, &[&format!("{}: {}", number(nth), encoding.name()), encoding.name()]);
        let dirty = (0..=u8::MAX)
            .find(|&slot| encoding != Encoding::Empty && !chunk.offsets(slot).is_empty());
        sheet
            .link(rect, Target::Block((nth * CHUNK_BLOCKS) as u32 + u32::from(dirty.unwrap_or(0))));
    }
    if let Some(rect) = window.get(slots.around) {
        sheet.follow(rect, subject.shown(0));
    }
}

/// The chunk to scale, wrapped like text.
fn chunk_bytes(chunk: Chunk, size: usize, sheet: &mut Sheet, subject: &Subject, room: Rect) {
    let rows = (size as f32 * room.height / room.width / 2.0).sqrt().ceil();
    let rows = (rows as usize).clamp(2, (room.height / 13.0) as usize);
    // With a stride, whole containers to a row make the multiplication plain to see.
    let stride = usize::from(chunk.header.stride).max(1);
    let grid = Grid::new(room, size.div_ceil(rows).next_multiple_of(stride), rows);
    let (start, (chunk_number, _)) = (chunk.header.at as usize, split(subject.tid.block));
    let mut index_end = size;
    for slot in 0..=u8::MAX {
        let Some(extent) = chunk.extent(slot).filter(|extent| extent.len > 0) else { continue };
        let (at, (initial, ink)) = (extent.at - start, look(extent.container));
        let block = join(chunk_number, slot);
        let label =
            if chunk.header.encoding.container().is_some() { &*block.to_string() } else { initial };
        index_end = index_end.min(at);
        for rect in grid.spans(at..at + extent.len) {
            // Where no letter fits, the height tells the kinds apart.
            let is_tiny = rect.width < 10.0 && label == initial;
            let height = rect.height
                * if is_tiny { [0.4, 1.0, 0.7, 0.4][extent.container as usize] } else { 1.0 };
            sheet.cell(Rect { y: rect.bottom() - height, height, ..rect }.tile(), ink, &[label]);
            sheet.link(rect, Target::Block(block));
        }
    }
    for rect in grid.spans(0..index_end) {
        sheet.scene.fill(rect.tile(), Ink::Neutral);
        sheet.scene.hatch(rect.tile(), Ink::Panel);
    }
    for (nth, step) in subject.path.iter().enumerate() {
        let Focus::ChunkBytes(bytes) = &step.focus else { continue };
        for rect in grid.spans(bytes.clone()) {
            if bytes.start >= index_end {
                sheet.follow(rect.tile(), subject.shown(nth));
            } else if subject.searching {
                sheet.ring(rect.tile(), subject.shown(nth));
            }
        }
    }
}

fn pairs(chunk: Chunk, sheet: &mut Sheet, subject: &Subject, room: Rect) {
    let pairs = usize::from(chunk.header.pairs);
    let (slots, offsets) = chunk.bytes[chunk.header.at as usize..][..2 * pairs].split_at(pairs);
    let grid = Grid::new(room, pairs, 2);
    for (nth, (&slot, &offset)) in slots.iter().zip(offsets).enumerate() {
        let tid = Tid::new(join(split(subject.tid.block).0, slot), offset.into());
        let (upper, lower) = (grid.cell(nth).tile(), grid.cell(pairs + nth).tile());
        sheet.cell(
            upper,
            Ink::Neutral,
            &[&format!("{slot}: block {}", tid.block), &slot.to_string()],
        );
        sheet.cell(lower, Ink::DeadTint, &[&format!("offset {offset}"), &offset.to_string()]);
        sheet.link(upper, Target::Tid(tid));
        sheet.link(lower, Target::Tid(tid));
    }
    let hit = sheet.place_of(Target::Tid(subject.tid));
    sheet.ring(
        hit.map_or(room, |cell| Rect { x: cell.x, width: cell.width, ..room }),
        subject.shown(1),
    );
}

fn contents(chunk: Chunk, extent: Extent, sheet: &mut Sheet, subject: &Subject) {
    let (name, mut offsets) = (extent.container.name(), extent.offsets(chunk.bytes));
    let entry_size = match extent.container {
        Container::Bitmap => {
            let bytes = &chunk.bytes[extent.at..][..extent.len];
            return container::bitmap(sheet, subject, Bitmap { bytes, first: 0 });
        }
        Container::Range => {
            let run =
                offsets.first().map_or(Entry::offset(0), |&first| Entry::run(first, offsets.len()));
            return container::list(sheet, subject, (name, "a start and a length"), &[run], (4, 1));
        }
        Container::List => 1,
        Container::WideList => 2,
    };
    offsets.resize(extent.len / entry_size, 0);
    let entries: Vec<_> = offsets.into_iter().map(Entry::offset).collect();
    let name = (name, "one SIMD instruction compares them all");
    container::list(sheet, subject, name, &entries, (entry_size, entries.len()));
}
