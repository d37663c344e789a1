//! The memory of a TidStore that parallel workers share.

use super::node::POINTER_SIZE;
use super::{MAX_EMBEDDED, MAX_LEVELS, SizeClass, WORD_SIZE, bitmap_words, top_level};
use crate::page::{BlockNumber, OffsetNumber};
use crate::store::context::Dsa;

/// `sizeof(RT_RADIX_TREE_CONTROL)`, with its lock.
const CONTROL_SIZE: u64 = 64;
/// By size class. Two have fewer children than in a local tree, to fit a size class of `dsa.c`.
pub const FANOUTS: [usize; SizeClass::ALL.len()] = [4, 15, 32, 62, 256];

/// Follows what the shared tree allocates, and holds no TIDs: a [`Radix`](super::Radix) with the
/// same blocks answers lookups the same way.
pub struct SharedFootprint {
    area: Dsa,
    /// 0 while the tree is empty.
    levels: usize,
    last_block: BlockNumber,
    /// By level, the children of the node on the way to the last block. No other can still grow.
    children: [usize; MAX_LEVELS],
}

impl SharedFootprint {
    pub fn new(budget: u64) -> Self {
        let mut area = Dsa::within(budget);
        area.alloc(CONTROL_SIZE);
        area.alloc(node_size(SizeClass::Node4));
        Self { area, levels: 0, last_block: 0, children: [0; MAX_LEVELS] }
    }

    /// `block` is above all earlier ones, and `offsets` ascend.
    pub fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) {
        let Some(&highest) = offsets.last() else { return };
        let top = top_level(block);
        // The root that an empty tree has can serve at any level.
        let fork = if self.levels == 0 { top } else { top_level(block ^ self.last_block) };
        if self.levels > 0 {
            (self.levels..=top).for_each(|level| self.start_node(level));
        }
        self.add_child(fork);
        (0..fork).for_each(|level| self.start_node(level));
        if offsets.len() > MAX_EMBEDDED {
            self.area.alloc(((1 + bitmap_words(highest)) * WORD_SIZE) as u64);
        }
        (self.levels, self.last_block) = (top + 1, block);
    }

    pub fn memory_bytes(&self) -> u64 {
        self.area.allocated()
    }

    fn start_node(&mut self, level: usize) {
        self.area.alloc(node_size(SizeClass::Node4));
        self.children[level] = 1;
    }

    fn add_child(&mut self, level: usize) {
        let outgrown = FANOUTS.iter().position(|&fanout| fanout == self.children[level]);
        if let Some(&[full, next, ..]) = outgrown.map(|ordinal| &SizeClass::ALL[ordinal..]) {
            self.area.alloc(node_size(next));
            self.area.free(node_size(full));
        }
        self.children[level] += 1;
    }
}

pub fn node_size(class: SizeClass) -> u64 {
    (class.children_at() + FANOUTS[class.ordinal()] * POINTER_SIZE) as u64
}
