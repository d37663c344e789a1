//! TidStore: a node for each byte of the block number, and below them the block's offsets.

use super::container::{self, Entry};
use super::{Picture, Subject};
use crate::tid_store::draw::sheet::{Sheet, Target};
use compactify::page::BlockNumber;
use compactify::store::Focus;
use compactify::store::radix::{Child, MAX_EMBEDDED, NodeId, Radix, SPAN, SizeClass, chunk_of};
use compactify::words::{count, number};
use compactify_kit::scene::{Font, Grid, Ink, Pen, Rect};

impl Picture for Radix {
    fn about(&self) -> &'static str {
        "From PostgreSQL 17 a radix tree keeps them, with a level for each byte of a block number."
    }

    fn keeping(&self, subject: &Subject) -> String {
        let (nodes, value) = descend(self, subject);
        let Some(&node) = nodes.last() else { return String::new() };
        let (class, children) = (node.class, self.children(node).len());
        let outgrown = class.ordinal().checked_sub(1).map(|smaller| SizeClass::ALL[smaller]);
        let place = match outgrown.filter(|smaller| children == smaller.fanout() + 1) {
            Some(smaller) => {
                format!(
                    "Child {children} overflows a {}, which grows into a {}",
                    smaller.name(),
                    class.name()
                )
            }
            None => {
                format!("Its {} has {children} of {} slots in use", class.name(), class.fanout())
            }
        };
        match value {
            Child::Leaf(_) => format!("{place}. More than three offsets need a bitmap."),
            _ => format!("{place}. Up to three offsets fit in the pointer itself."),
        }
    }

    fn draw(&self, sheet: &mut Sheet, subject: &Subject) {
        let (nodes, value) = descend(self, subject);
        census(self, sheet, nodes.last().map(|node| node.class));
        for level in (self.levels()..=(subject.blocks.end - 1).max(1).ilog2() as usize / SPAN).rev()
        {
            let reason = if level == 0 {
                "The tree is empty."
            } else {
                "No block has needed this byte yet."
            };
            sheet.blank_card(&format!("Byte {level}"), reason, node_height(sheet, level));
        }
        for (step, level) in (0..self.levels()).rev().enumerate() {
            match nodes.get(step) {
                Some(&id) => node(self, sheet, subject, id, level, subject.shown(step)),
                None => {
                    let title = format!("Byte {level}");
                    sheet.blank_card(&title, "No node is on the way.", node_height(sheet, level));
                }
            }
        }
        match value {
            Child::Leaf(at) => container::bitmap(sheet, subject, self.leaf(at)),
            Child::Embedded(offsets) => {
                let hit = offsets.iter().position(|&met| met != 0 && met == subject.tid.offset);
                let name = ("in the pointer", "beside a tag, so no leaf is allocated");
                let read = hit.map_or(MAX_EMBEDDED, |at| at + 1);
                container::list(sheet, subject, name, &offsets.map(Entry::offset), (2, read));
            }
            Child::Absent | Child::Node(..) => container::missing(sheet, subject),
        }
    }
}

/// The nodes that the lookup visits, and what it finds in the last.
fn descend(tree: &Radix, subject: &Subject) -> (Vec<NodeId>, Child) {
    let (mut nodes, mut value) = (Vec::new(), Child::Absent);
    for step in &subject.path {
        if let Focus::Node { node, chunk } = step.focus {
            nodes.push(node);
            let child = tree.children(node).into_iter().find(|&(key, _)| key == chunk);
            value = child.map_or(Child::Absent, |(_, child)| child);
        }
    }
    (nodes, value)
}

fn ink_of(class: SizeClass) -> Ink {
    Ink::Ramp(60 + 48 * class.ordinal() as u8)
}

/// The five size classes with their numbers of nodes. It is also the key to their colours.
fn census(tree: &Radix, sheet: &mut Sheet, present: Option<SizeClass>) {
    let notes =
        ["a full node grows into the next; below each, the number in the tree", "nodes of each"];
    let grid = Grid::new(sheet.card("Size classes", &notes, 34.0, 1.0), SizeClass::ALL.len(), 1);
    for (nth, class) in SizeClass::ALL.into_iter().enumerate() {
        let (cell, nodes) = (grid.cell(nth), tree.nodes(class));
        let rect = Rect { width: cell.width - 3.0, height: 18.0, ..cell };
        let name = class.name();
        let full = format!("{name}: {} slots, {}", class.fanout(), count(class.bytes(), "byte"));
        let labels = [
            &*full,
            &format!("{name}: {} slots", class.fanout()),
            name,
            name.trim_start_matches("node"),
        ];
        sheet.cell(rect, if nodes > 0 { ink_of(class) } else { Ink::Neutral }, &labels);
        let below = Rect { y: rect.bottom() + 3.0, height: 14.0, ..rect };
        sheet.scene.text(below.center(), number(nodes), Font::TITLE.centered());
        if present == Some(class) {
            sheet.scene.outline(rect, Pen::new(Ink::Text, 1.0));
        }
    }
}

fn node_height(sheet: &Sheet, level: usize) -> f32 {
    (if level == 0 { sheet.by_width(60, 88) } else { sheet.by_width(36, 48) }) as f32
}

fn node(tree: &Radix, sheet: &mut Sheet, subject: &Subject, id: NodeId, level: usize, shown: f32) {
    let (class, children) = (id.class, tree.children(id));
    let wanted = chunk_of(subject.tid.block, level);
    let title = format!("Byte {level} is {wanted}: a {}", class.name());
    let load = format!("{} of {}", children.len(), class.fanout());
    let (key, brief) = match level {
        0 => (
            "dots are offsets embedded in the pointer; the other slots point to bitmaps",
            "dots: embedded offsets",
        ),
        _ => ("each points to a node", &*load),
    };
    let notes = [&format!("{load} slots in use; {key}"), brief, &load];
    let is_root = level + 1 == tree.levels();
    let room =
        sheet.card(&title, &notes, node_height(sheet, level), if is_root { 1.0 } else { shown });

    let (wide, narrow) = [(4, 4), (16, 8), (32, 16), (32, 16), (64, 32)][class.ordinal()];
    let columns = sheet.by_width(wide, narrow);
    let grid = Grid::new(room, columns, class.fanout() / columns);
    for slot in 0..class.fanout() {
        sheet.scene.fill(grid.cell(slot).tile(), Ink::Paper);
    }
    // A node256 has a slot for every byte; the others fill theirs in order.
    let is_direct = class == SizeClass::Node256;
    let mut followed = is_direct.then(|| grid.cell(wanted.into()).tile());
    for (nth, &(chunk, child)) in children.iter().enumerate() {
        let rect = grid.cell(if is_direct { chunk.into() } else { nth }).tile();
        draw_child(sheet, rect, chunk, child);
        let prefix = extended(subject.tid.block >> (SPAN * level) >> SPAN, chunk);
        sheet.link(rect, Target::Block(first_block(tree, prefix, child)));
        followed = if chunk == wanted { Some(rect) } else { followed };
    }
    match followed {
        Some(rect) => sheet.follow(rect, shown),
        None => sheet.ring(room, shown.ceil()),
    }
}

/// The key so far, one level further down.
fn extended(prefix: u32, chunk: u8) -> u32 {
    prefix << SPAN | u32::from(chunk)
}

/// The lowest block under a child, whose key so far is `prefix`.
fn first_block(tree: &Radix, prefix: u32, child: Child) -> BlockNumber {
    match child.node().and_then(|node| tree.children(node).first().copied()) {
        Some((chunk, below)) => first_block(tree, extended(prefix, chunk), below),
        None => prefix,
    }
}

fn draw_child(sheet: &mut Sheet, rect: Rect, chunk: u8, child: Child) {
    let key = chunk.to_string();
    // Only some of a node256's numbers would fit, which reads worse than none.
    let is_roomy = rect.width >= 18.0 && rect.height >= 18.0;
    let key = if is_roomy { &*key } else { "" };
    match child {
        Child::Node(class, _) => {
            sheet.cell(rect, ink_of(class), &[&format!("{chunk}: {}", class.name()), key]);
        }
        Child::Embedded(offsets) => {
            sheet.cell(rect, Ink::DeadTint, &[key]);
            let dots = offsets.iter().filter(|&&offset| offset != 0).count();
            let pitch = (rect.width / 3.5).min(7.0);
            let y = if is_roomy { rect.center().y + 7.0 } else { rect.center().y - pitch / 2.0 };
            for dot in 0..dots {
                let x = rect.center().x + (dot as f32 - dots as f32 / 2.0) * pitch + 0.5;
                let size = (pitch - 1.0).min(rect.bottom() - y);
                sheet.scene.fill(Rect::new(x, y, size, size), Ink::Dead);
            }
        }
        Child::Leaf(_) | Child::Absent => sheet.cell(rect, Ink::Neutral, &[key]),
    }
}
