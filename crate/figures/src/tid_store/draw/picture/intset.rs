//! IntegerSet: a buffer of new values, and a B-tree whose leaves hold Simple-8b words.

use super::window::Slots;
use super::{Picture, Subject};
use crate::tid_store::draw::sheet::{Sheet, Target};
use compactify::store::Focus;
use compactify::store::array_encoded::{decode, encode};
use compactify::store::intset::{FANOUT, IntSet, Item, MAX_BUFFERED_VALUES};
use compactify::words::{count, number};
use compactify_kit::scene::{Font, Grid, Ink, Point, Rect};

const WORD_HEIGHT: f32 = 58.0;

impl Picture for IntSet {
    fn about(&self) -> &'static str {
        "IntegerSet packs the gaps between their TIDs into 64-bit words, under a B-tree."
    }

    fn keeping(&self, subject: &Subject) -> String {
        let waiting = self.buffer().len();
        match subject.last().0 {
            Focus::Word { item, .. } => {
                let word = self.items()[*item].codeword;
                let (gaps, bits) = (count(word.count(), "gap"), count(word.bits(), "bit"));
                format!("Its place is in a word that packs {gaps} of {bits}.")
            }
            _ => format!(
                "The buffer has {waiting} of {MAX_BUFFERED_VALUES}; when it is full, about half \
                 is packed into the tree, which has {}.",
                count(self.items().len(), "word")
            ),
        }
    }

    fn draw(&self, sheet: &mut Sheet, subject: &Subject) {
        buffer(self, sheet, subject);
        if self.levels() == 0 {
            return sheet.blank_card("The B-tree", "None until the buffer overflows.", 40.0);
        }
        // A TID that is not under the tree leaves it open at its newest word.
        let (mut node, mut shown) = (0, if subject.searching { 0.0 } else { 1.0 });
        for level in (0..self.levels()).rev() {
            let step = self.levels() - level;
            let mut slot = self.slots(level, node).len() - 1;
            let mut ring = if subject.searching { 0.0 } else { 1.0 };
            if let Some(Focus::TreeNode { slot: taken, .. }) =
                subject.path.get(step).map(|s| &s.focus)
            {
                (slot, shown) = (taken.unwrap_or(0), subject.shown(step));
                ring = if taken.is_some() { shown } else { 0.0 };
            } else if subject.searching {
                shown = 0.0;
            }
            let cell = tree_node(self, sheet, (level, node), slot, shown);
            sheet.follow(cell, ring);
            node = node * FANOUT + slot;
        }
        match subject.last() {
            (&Focus::Word { decoded, .. }, shown) => {
                word(self.items()[node], sheet, Some(decoded), shown)
            }
            _ => word(self.items()[node], sheet, None, if subject.searching { 0.0 } else { 1.0 }),
        }
    }
}

fn buffer(set: &IntSet, sheet: &mut Sheet, subject: &Subject) {
    let mut probe = None;
    for (nth, step) in subject.steps().iter().enumerate() {
        if let Focus::Buffer { slot } = step.focus {
            probe = Some((slot, subject.shown(nth)));
        }
    }

    let slots = Slots {
        name: "slots",
        all: 0..MAX_BUFFERED_VALUES,
        around: probe.map_or(0, |(slot, _)| slot),
        width: subject.tid_width(),
        most_rows: if set.levels() > 0 { 1 } else { 9 },
    };
    let load = format!("{} of {MAX_BUFFERED_VALUES}", set.buffer().len());
    let notes = [&format!("the newest TIDs wait here to be packed: {load}"), &*load];
    let window = slots.open(sheet, "The buffer", &notes);
    for slot in window.slots.clone() {
        let rect = window.cell(slot);
        let Some(tid) = set.buffer().get(slot).map(|&key| decode(key)) else {
            sheet.scene.fill(rect, Ink::Paper);
            continue;
        };
        let ink = if tid.block == subject.tid.block { Ink::Dead } else { Ink::DeadTint };
        sheet.cell(rect, ink, &[&tid.to_string()]);
        sheet.link(rect, Target::Tid(tid));
    }
    let is_buffered = set.buffer().first().is_some_and(|&first| first <= encode(subject.tid));
    if let Some((slot, shown)) = probe.filter(|_| subject.searching || is_buffered) {
        sheet.ring(window.cell(slot), shown);
    }
}

/// Draws a node, and gives the place of its slot number `followed`.
fn tree_node(
    set: &IntSet,
    sheet: &mut Sheet,
    (level, node): (usize, usize),
    followed: usize,
    shown: f32,
) -> Rect {
    let (slots, nodes) = (set.slots(level, node), set.nodes(level));
    let title = match level {
        0 => format!("Leaf {} of {}", number(node + 1), number(nodes)),
        _ if nodes == 1 => "The root".to_owned(),
        _ => format!("Inner node {} of {}", number(node + 1), number(nodes)),
    };
    let (noun, key) = match level {
        0 => ("item", "each shows how many TIDs its 16 bytes hold"),
        _ => ("downlink", "each has the first TID below it"),
    };
    let load = count(slots.len(), noun);
    let notes = [&format!("{load} of {FANOUT}; {key}"), &*load];
    let rows = if level == 0 { sheet.by_width(2, 4) } else { sheet.by_width(1, 2) };
    let height = if rows == 1 { 24.0 } else { 16.0 * rows as f32 };
    let room = sheet.card(&title, &notes, height, shown);
    let grid = match slots.len() {
        few @ ..=16 if level > 0 => Grid::new(room, few, 1),
        _ => Grid::new(room, FANOUT / rows, rows),
    };
    for nth in 0..grid.columns * grid.rows {
        let (rect, slot) = (grid.cell(nth).tile(), slots.start + nth);
        if slot >= slots.end {
            sheet.scene.fill(rect, Ink::Paper);
            continue;
        }
        let first = decode(set.key(level, slot));
        if level == 0 {
            let word = set.items()[slot].codeword;
            sheet.cell(rect, Ink::ramp(word.selector(), 16), &[&(word.count() + 1).to_string()]);
        } else {
            sheet.cell(rect, Ink::Neutral, &[&first.to_string()]);
        }
        sheet.link(rect, Target::Tid(first));
    }
    grid.cell(followed).tile()
}

/// An item's first TID, and its word to scale, with the TIDs that its gaps lead to.
fn word(item: Item, sheet: &mut Sheet, decoded: Option<usize>, shown: f32) {
    let (word, first) = (item.codeword, decode(item.first));
    let mode = format!("{} of {}", count(word.count(), "gap"), count(word.bits(), "bit"));
    let notes = [
        &format!("selector {}: {mode}; a gap counts the keys that are skipped", word.selector()),
        &*mode,
    ];
    let room = sheet.card("A Simple-8b word", &notes, WORD_HEIGHT, shown);

    let head = Rect { width: Font::NOTE.width_of(&first.to_string()) + 12.0, height: 26.0, ..room };
    sheet.cell(head, Ink::Dead, &[&first.to_string()]);
    sheet.link(head, Target::Tid(first));
    let bits = Grid::new(
        Rect { x: head.right() + 6.0, width: room.width - head.width - 6.0, ..head },
        64,
        1,
    );
    let selector = word.selector().to_string();
    sheet.cell(
        bits.piece(0..4).tile(),
        Ink::ramp(word.selector(), 16),
        &[&format!("selector {selector}"), &selector],
    );
    sheet.scene.fill(bits.piece(4..64).tile(), Ink::Neutral);
    let below = |rect: Rect| Rect { y: rect.bottom() + 3.0, height: 14.0, ..rect };
    sheet.scene.label(below(head), "first", Font::NOTE);

    let mut previous = item.first;
    let mut read = head;
    for (nth, value) in word.values(item.first).enumerate().filter(|_| word.bits() > 0) {
        let rect = bits.piece(4 + nth * word.bits()..4 + (nth + 1) * word.bits()).tile();
        let is_read = shown > 0.0 && nth < (decoded.unwrap_or(0) as f32 * shown).ceil() as usize;
        let (tid, gap) = (decode(value), number((value - previous - 1) as usize));
        sheet.cell(rect, if is_read { Ink::Dead } else { Ink::DeadTint }, &[&gap]);
        let names = [tid.to_string(), tid.offset.to_string()];
        let font = Font::new(10, Ink::Muted);
        if let Some(name) = names.iter().find(|name| font.width_of(name) + 2.0 <= rect.width) {
            sheet.scene.label(below(rect), name, font);
        }
        sheet.link(rect, Target::Tid(tid));
        (previous, read) = (value, if is_read { rect } else { read });
    }
    if word.bits() == 0 {
        sheet.scene.label(bits.piece(4..64), "no gaps, so no bits", Font::LABEL);
    }
    let last = item.values().last().map_or(first, decode);
    let total = format!("{}, up to {last}", count(word.count() + 1, "TID"));
    sheet.scene.text(Point::new(room.right(), room.bottom() - 6.0), total, Font::NOTE.right());
    if decoded.is_some() {
        sheet.ring(read, shown.ceil());
    }
}
