//! IntegerSet (`integerset.c`): a B-tree over Simple-8b words, keyed `block << 16 | offset`.
//!
//! Values only ascend, so every node but the last of its level is full. A level is therefore
//! one array, and slot `s` of node `n` leads to node `64 * n + s` of the level below.

mod simple8b;
mod steps;

pub use simple8b::Codeword;

use super::array::keep_branch;
use super::array_encoded::{decode, encode};
use super::context::AllocSet;
use super::reserve::reserve;
use super::{LookupStep, Store};
use crate::error::Result;
use crate::observer::Observer;
use crate::page::{BlockNumber, OffsetNumber, Tid};
use std::ops::Range;

/// `MAX_INTERNAL_ITEMS` and `MAX_LEAF_ITEMS`.
pub const FANOUT: usize = 64;
const MAX_VALUES_PER_ITEM: usize = 1 + simple8b::MAX_VALUES;
pub const MAX_BUFFERED_VALUES: usize = 2 * MAX_VALUES_PER_ITEM;
/// Enough levels above the leaves for every possible TID.
const MAX_UPPER_LEVELS: usize = 6;
/// `sizeof(IntegerSet)`, which includes the buffer.
const HEADER_SIZE: u64 = 5976;
/// An internal node takes 1,032 bytes and a leaf 1,040. The allocator doubles both.
const NODE_SIZE: u64 = 1040;

/// `leaf_item`: a value in full, and those after it as gaps.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub first: u64,
    pub codeword: Codeword,
}

impl Item {
    pub fn values(self) -> impl Iterator<Item = u64> {
        std::iter::once(self.first).chain(self.codeword.values(self.first))
    }
}

pub struct IntSet {
    /// The newest values, which wait until there are enough to fill words.
    buffer: Vec<u64>,
    items: Vec<Item>,
    /// `upper[l]` has the first key of each node on level `l`: the slots of level `l + 1`.
    upper: [Vec<u64>; MAX_UPPER_LEVELS],
    levels: usize,
}

impl IntSet {
    pub fn buffer(&self) -> &[u64] {
        &self.buffer
    }

    /// The items of all leaves.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The height of the tree: 0 while all values are in the buffer. Leaves are level 0.
    pub fn levels(&self) -> usize {
        self.levels
    }

    pub fn nodes(&self, level: usize) -> usize {
        self.upper[level].len()
    }

    /// The slots of a node, numbered across its level.
    #[inline(always)]
    pub fn slots(&self, level: usize, node: usize) -> Range<usize> {
        let all = if level == 0 { self.items.len() } else { self.nodes(level - 1) };
        node * FANOUT..all.min((node + 1) * FANOUT)
    }

    /// The lowest value under a slot.
    pub fn key(&self, level: usize, slot: usize) -> u64 {
        if level == 0 { self.items[slot].first } else { self.upper[level - 1][slot] }
    }

    fn flush(&mut self) {
        let mut packed = 0;
        while self.buffer.len() - packed >= MAX_VALUES_PER_ITEM {
            let values = &self.buffer[packed..];
            let item = Item { first: values[0], codeword: Codeword::encode(values) };
            packed += 1 + item.codeword.count();
            self.push(item);
        }
        self.buffer.drain(..packed);
    }

    fn push(&mut self, item: Item) {
        let mut slot = self.items.len();
        self.items.push(item);
        self.levels = self.levels.max(1);
        for (level, keys) in self.upper.iter_mut().enumerate() {
            if !slot.is_multiple_of(FANOUT) {
                break;
            }
            // The slot starts a node, and a level's second node needs a parent.
            slot = keys.len();
            keys.push(item.first);
            if slot == 1 {
                self.levels = level + 2;
            }
        }
    }
}

/// A binary search for the number of slots that are `at_most` the key.
#[inline(always)]
fn bisect(len: usize, mut at_most: impl FnMut(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, len);
    while low < high {
        let middle = (low + high) / 2;
        if at_most(middle) {
            low = middle + 1;
        } else {
            high = middle;
            keep_branch();
        }
    }
    low
}

impl Store for IntSet {
    fn new(_budget: u64) -> Self {
        Self { buffer: Vec::new(), items: Vec::new(), upper: Default::default(), levels: 0 }
    }

    fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()> {
        let values = self.buffer.len() + offsets.len();
        reserve(&mut self.buffer, offsets.len())?;
        if values > MAX_BUFFERED_VALUES {
            reserve(&mut self.items, values)?;
            for keys in &mut self.upper {
                reserve(keys, values.div_ceil(FANOUT))?;
            }
        }
        for &offset in offsets {
            if self.buffer.len() == MAX_BUFFERED_VALUES {
                self.flush();
            }
            self.buffer.push(encode(Tid::new(block, offset)));
        }
        Ok(())
    }

    fn lookup(&self, tid: Tid, observer: &mut impl Observer<LookupStep>) -> bool {
        let key = encode(tid);
        let buffered = self.buffer.first().is_some_and(|&first| key >= first);
        observer.see(|| steps::buffer_or_tree(self, tid, buffered));
        if buffered {
            let slot = bisect(self.buffer.len(), |i| self.buffer[i] <= key) - 1;
            observer.see(|| steps::buffer(self, tid, slot));
            return self.buffer[slot] == key;
        }
        if self.levels == 0 {
            return false;
        }
        let mut below = 0;
        for level in (0..self.levels).rev() {
            let slots = self.slots(level, below);
            let rank = if level == 0 {
                let items = &self.items[slots.clone()];
                bisect(items.len(), |i| items[i].first <= key)
            } else {
                let keys = &self.upper[level - 1][slots.clone()];
                bisect(keys.len(), |i| keys[i] <= key)
            };
            observer.see(|| steps::node(self, tid, level, below, rank));
            if rank == 0 {
                return false;
            }
            below = slots.start + rank - 1;
        }
        let Item { first, codeword } = self.items[below];
        let (found, decoded) = if first == key { (true, 0) } else { codeword.contains(first, key) };
        observer.see(|| steps::word(self, tid, below, decoded, found));
        found
    }

    fn for_each_block(&self, visit: &mut dyn FnMut(BlockNumber, &[OffsetNumber])) {
        let keys = self.items.iter().flat_map(|item| item.values());
        let mut tids = keys.chain(self.buffer.iter().copied()).map(decode).peekable();
        let mut offsets = Vec::new();
        while let Some(Tid { block, offset }) = tids.next() {
            offsets.push(offset);
            if tids.peek().is_none_or(|next| next.block != block) {
                visit(block, &offsets);
                offsets.clear();
            }
        }
    }

    /// `intset_memory_usage` sums its chunks, not its context's blocks.
    fn memory_bytes(&self) -> u64 {
        let nodes: usize = (0..self.levels).map(|level| self.nodes(level)).sum();
        AllocSet::chunk_space(HEADER_SIZE) + nodes as u64 * AllocSet::chunk_space(NODE_SIZE)
    }
}
