//! The steps of an `intset` lookup, in words.

use super::{FANOUT, IntSet, Item, bisect};
use crate::page::Tid;
use crate::store::array_encoded::{decode, encode};
use crate::store::explain::{Area, verdict};
use crate::store::{Focus, LookupStep};
use crate::words::count;

const KEY_SIZE: usize = size_of::<u64>();
/// A leaf's header also points to the next leaf.
const INTERNAL_HEADER_SIZE: usize = 8;
const LEAF_HEADER_SIZE: usize = 16;

pub fn buffer_or_tree(set: &IntSet, tid: Tid, buffered: bool) -> LookupStep {
    let first = set.buffer.first().map_or(tid, |&key| decode(key));
    let outcome = match (buffered, set.levels) {
        (true, _) => "does not come before that, so it can only be there",
        (false, 0) => "comes before that, and there is no tree yet: not in the store",
        (false, _) => "comes before that, so it can only be in the tree",
    };
    let waiting = count(set.buffer.len(), "TID");
    let caption = format!("The buffer holds the newest {waiting}, from {first}. {tid} {outcome}.");
    LookupStep::new(Focus::Buffer { slot: 0 }, 1, caption).reading(Area::Index, 0, KEY_SIZE)
}

pub fn buffer(set: &IntSet, tid: Tid, slot: usize) -> LookupStep {
    let met = decode(set.buffer[slot]);
    let caption = format!("A binary search of the buffer ends at {met}: {}.", verdict(met == tid));
    let step = LookupStep::new(Focus::Buffer { slot }, 1, caption);
    with_probes(step, set.buffer.len(), slot + 1, Area::Index, |i| i * KEY_SIZE)
}

pub fn node(set: &IntSet, tid: Tid, level: usize, node: usize, rank: usize) -> LookupStep {
    let (slots, slot) = (set.slots(level, node), rank.checked_sub(1));
    let (name, noun) = match level {
        0 => ("leaf", "item"),
        _ if level + 1 == set.levels => ("root", "downlink"),
        _ => ("inner node", "downlink"),
    };
    let start = decode(set.key(level, slots.start + slot.unwrap_or(0)));
    let outcome = match slot {
        Some(_) => format!("picks the one that starts at {start}"),
        None => format!("shows that even the first, {start}, comes after {tid}: not in the store"),
    };
    let caption =
        format!("A binary search of the {name}'s {} {outcome}.", count(slots.len(), noun));
    let area = Area::Node(level);
    let step =
        LookupStep::new(Focus::TreeNode { level, node, slot }, 0, caption).reading(area, 0, 4);
    match (level, slot) {
        (0, _) | (_, None) => with_probes(step, slots.len(), rank, area, |i| key_at(level, i)),
        (_, Some(slot)) => with_probes(step, slots.len(), rank, area, |i| key_at(level, i))
            .reading(area, key_at(level, FANOUT + slot), 8),
    }
}

pub fn word(set: &IntSet, tid: Tid, item: usize, decoded: usize, found: bool) -> LookupStep {
    let Item { first, codeword } = set.items[item];
    let is_first = first == encode(tid);
    let reading = match codeword.values(first).take(decoded).last() {
        _ if is_first => format!("The item starts with {tid} itself"),
        None => format!("Its word says that the next {} offsets all follow", codeword.count()),
        Some(reached) => format!(
            "Its word packs {} of {}. Adding up {decoded} leads to {}",
            count(codeword.count(), "gap"),
            count(codeword.bits(), "bit"),
            decode(reached)
        ),
    };
    let comparisons = if is_first { 1 } else { 1 + decoded.max(1) };
    LookupStep::new(
        Focus::Word { item, decoded },
        comparisons,
        format!("{reading}: {}.", verdict(found)),
    )
    .reading(Area::Node(0), key_at(0, item % FANOUT), size_of::<Item>())
}

/// Where a slot's key lies in the C struct. An inner node's downlinks follow its keys.
fn key_at(level: usize, slot: usize) -> usize {
    if level == 0 {
        LEAF_HEADER_SIZE + slot * size_of::<Item>()
    } else {
        INTERNAL_HEADER_SIZE + slot * KEY_SIZE
    }
}

/// Adds the probes of a binary search, which its result determines.
fn with_probes(
    step: LookupStep,
    len: usize,
    rank: usize,
    area: Area,
    at: impl Fn(usize) -> usize,
) -> LookupStep {
    let mut probes = Vec::new();
    bisect(len, |slot| {
        probes.push(slot);
        slot < rank
    });
    probes.into_iter().fold(step, |mut step, slot| {
        step.comparisons += 1;
        step.reading(area, at(slot), 8)
    })
}
