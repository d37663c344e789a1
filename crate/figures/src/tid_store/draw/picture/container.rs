//! The last card of most pictures: one block's dead offsets, as bits or as a list.

use super::Subject;
use crate::tid_store::draw::sheet::{Sheet, Target};
use compactify::page::{OffsetNumber, Tid};
use compactify::store::bitmap::{Bitmap, is_set};
use compactify::words::count;
use compactify_kit::scene::{Font, Grid, Ink, Pen, Point, Rect};

const BITS_PER_BYTE: usize = u8::BITS as usize;

/// What a list holds in one place.
pub struct Entry {
    pub label: String,
    /// The first offset that it stands for. Padding has none.
    pub offset: Option<OffsetNumber>,
}

impl Entry {
    /// Offset 0 is padding.
    pub fn offset(offset: OffsetNumber) -> Self {
        Self { label: offset.to_string(), offset: Some(offset).filter(|&offset| offset != 0) }
    }

    pub fn run(first: OffsetNumber, length: usize) -> Self {
        Self {
            label: format!("{first} to {}", usize::from(first) + length - 1),
            offset: Some(first),
        }
    }
}

pub fn height(sheet: &Sheet) -> f32 {
    sheet.by_width(52, 72) as f32
}

pub fn missing(sheet: &mut Sheet, subject: &Subject) {
    let reason = if subject.is_over() { "The store has nothing for this block." } else { "" };
    sheet.blank_card(&format!("Block {}", subject.tid.block), reason, height(sheet));
}

fn open(sheet: &mut Sheet, subject: &Subject, name: &str, bytes: usize, note: &str) -> Rect {
    let (title, size) = (format!("Block {}: {name}", subject.tid.block), count(bytes, "byte"));
    sheet.card(&title, &[&format!("{size}; {note}"), &size], height(sheet), subject.last().1)
}

pub fn bitmap(sheet: &mut Sheet, subject: &Subject, Bitmap { bytes, first }: Bitmap) {
    let note = "a bit for each offset, tall if it is set";
    let room = open(sheet, subject, "bitmap", bytes.len(), note);
    let (grid, labelled) = byte_grid(room, bytes.len());
    let wanted = subject.tid.offset.checked_sub(first).map(usize::from);
    let mut ringed = None;
    for byte in 0..bytes.len() {
        let cell = grid.cell(byte);
        let height = cell.height - if labelled { 13.0 } else { 2.0 };
        let bits = Grid::new(Rect { width: cell.width - 3.0, height, ..cell }, BITS_PER_BYTE, 1);
        if labelled {
            let at = Point::new(cell.x, cell.bottom() - 7.0);
            sheet.scene.text(
                at,
                (byte * BITS_PER_BYTE + usize::from(first)).to_string(),
                Font::new(9, Ink::Muted),
            );
        }
        for bit in byte * BITS_PER_BYTE..(byte + 1) * BITS_PER_BYTE {
            let (rect, offset) =
                (bits.cell(bit % BITS_PER_BYTE).tile(), bit as OffsetNumber + first);
            if is_set(bytes, bit) {
                sheet.cell(rect, Ink::Dead, &[&offset.to_string()]);
            } else {
                let stub =
                    Rect { y: rect.y + rect.height * 0.5, height: rect.height * 0.5, ..rect };
                sheet.scene.fill(stub, Ink::Neutral);
            }
            sheet.link(rect, Target::Tid(Tid { offset, ..subject.tid }));
            ringed = ringed.or((wanted == Some(bit)).then_some(rect));
        }
    }
    if let Some(rect) = ringed {
        sheet.ring(rect, subject.last().1);
    }
}

/// As few rows as leave each bit wide enough to see, and whether there is room to number them.
fn byte_grid(room: Rect, bytes: usize) -> (Grid, bool) {
    let widest = if room.width < 600.0 { 36.0 } else { 44.0 };
    let rows = bytes.div_ceil((room.width / widest) as usize).max(1);
    let grid = Grid::new(room, bytes.div_ceil(rows), rows);
    (grid, grid.row_height() >= 22.0)
}

/// A list whose entries take `entry_size` bytes each, and of which the lookup reads `read`.
pub fn list(
    sheet: &mut Sheet,
    subject: &Subject,
    (name, note): (&str, &str),
    entries: &[Entry],
    (entry_size, read): (usize, usize),
) {
    let room = open(sheet, subject, name, entries.len() * entry_size, note);
    let rows =
        entries.len().div_ceil((room.width / (entry_size as f32 * 16.0 + 12.0)) as usize).max(1);
    let grid = Grid::new(room, entries.len().div_ceil(rows), rows);
    let shown = subject.last().1;
    for (nth, Entry { label, offset }) in entries.iter().enumerate() {
        let rect = grid.cell(nth).inset(2.0);
        let Some(offset) = *offset else {
            sheet.cell(rect, Ink::Neutral, &["padding", "0"]);
            continue;
        };
        let is_read = nth < read && shown > 0.0;
        sheet.cell(rect, if is_read { Ink::Dead } else { Ink::DeadTint }, &[label]);
        sheet.scene.outline(rect.inset(0.5), Pen::new(Ink::Dead, 1.0));
        sheet.link(rect, Target::Tid(Tid { offset, ..subject.tid }));
    }
    for rect in grid.spans(0..read) {
        sheet.ring(rect, shown);
    }
}
