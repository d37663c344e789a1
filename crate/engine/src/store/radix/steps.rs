//! The steps of a `radix` lookup, in words, with the comparisons and reads of the C code.

use super::node::POINTER_SIZE;
use super::{Child, MAX_EMBEDDED, NodeId, Radix, SPAN, SizeClass, chunk_of};
use crate::page::{OffsetNumber, Tid};
use crate::store::explain::{Area, listed, verdict};
use crate::store::{Focus, LookupStep};
use crate::words::{agree, count};

/// `sizeof(RT_NODE)`. A list of chunks follows it at once.
const HEADER_SIZE: usize = 3;
/// Where a node48 has its table of slots, and a node256 the bitmap of those in use.
const SLOT_IDXS_AT: usize = 16;
const ISSET_AT: usize = 8;

pub fn beyond(levels: usize, tid: Tid) -> LookupStep {
    let caption = format!(
        "A tree of {} ends at block {}, and {} is past that: not in the store.",
        count(levels, "level"),
        (1u64 << (SPAN * levels)) - 1,
        tid.block
    );
    LookupStep::new(Focus::Whole, 1, caption)
}

pub fn node(
    tree: &Radix,
    tid: Tid,
    level: usize,
    node: NodeId,
    entry: Option<(usize, &Child)>,
) -> LookupStep {
    let (chunk, class, children) =
        (chunk_of(tid.block, level), node.class, tree.children(node).len());
    let (method, comparisons, key_at, key_size) = match class {
        SizeClass::Node4 => (
            "scans its list",
            entry.map_or(children, |(slot, _)| slot + 1),
            HEADER_SIZE,
            class.fanout(),
        ),
        SizeClass::Node16Lo | SizeClass::Node16Hi => {
            ("compares its whole list by SIMD", 2, HEADER_SIZE, SizeClass::Node16Hi.fanout())
        }
        SizeClass::Node48 => {
            ("looks that up in its table of slots", 1, SLOT_IDXS_AT + usize::from(chunk), 1)
        }
        SizeClass::Node256 => {
            ("has a slot for every byte", 1, ISSET_AT + usize::from(chunk) / u8::BITS as usize, 1)
        }
    };
    let outcome = match entry {
        Some((slot, Child::Node(..))) => format!("Slot {slot} points to a node"),
        Some((slot, Child::Leaf(_))) => format!("Slot {slot} points to a bitmap"),
        Some((slot, _)) => format!("Slot {slot} holds offsets, not a pointer"),
        None => "It has no such child: not in the store".to_owned(),
    };
    let caption = format!(
        "Byte {} of block {} is {chunk}. A {} with {children} {} {method}. {outcome}.",
        level,
        tid.block,
        class.name(),
        agree(children, "child", "children")
    );
    let area = Area::Node(level);
    let step = LookupStep::new(Focus::Node { node, chunk }, comparisons, caption)
        .reading(area, 0, HEADER_SIZE)
        .reading(area, key_at, key_size);
    match entry {
        Some((slot, _)) => {
            step.reading(area, class.children_at() + slot * POINTER_SIZE, POINTER_SIZE)
        }
        None => step,
    }
}

pub fn embedded(offsets: &[OffsetNumber], offset: OffsetNumber) -> LookupStep {
    let at = offsets.iter().position(|&met| met == offset);
    let caption = format!(
        "Offset {offset} is compared with {}, in place of the pointer: {}.",
        listed(&mut offsets.iter().copied()),
        verdict(at.is_some())
    );
    LookupStep::new(Focus::Embedded, at.map_or(MAX_EMBEDDED, |at| at + 1), caption)
}
