//! The memory of a TidStore under every budget at once, for tables of any size.

use super::slabs::slab_of;
use super::*;
use crate::page::Version;

const CLASSES: usize = SizeClass::ALL.len();
/// Budgets differ only in the leaves' largest block, which doubles with each of these.
const BUDGETS: std::ops::RangeInclusive<u32> = 17..=27;

/// Follows what a [`Radix`] allocates, and holds no TIDs.
#[derive(Clone)]
pub struct Footprint {
    /// One for each power of two in [`BUDGETS`].
    leaf_contexts: Vec<Bump>,
    overhead: u64,
    /// By size class, the nodes in use now, and the most that ever were.
    nodes: [(usize, usize); CLASSES],
    /// 0 while the tree is empty.
    levels: usize,
    last_block: BlockNumber,
    /// By level, the children of the node on the way to the last block. No other can still grow.
    children: [usize; MAX_LEVELS],
}

impl Footprint {
    pub fn new(version: Version) -> Self {
        let (overhead, headers) =
            if version.major() == 17 { (ITERATOR_CONTEXT_SIZE, HEADERS_SIZE) } else { (0, 0) };
        let mut footprint = Self {
            leaf_contexts: BUDGETS.map(|power| Bump::within(1 << power)).collect(),
            overhead,
            nodes: [(0, 0); CLASSES],
            levels: 0,
            last_block: 0,
            children: [0; MAX_LEVELS],
        };
        footprint.add_leaf(headers);
        footprint.add_node(0);
        footprint
    }

    /// `block` is above all earlier ones, and has `dead` TIDs, of which the last is `highest`.
    pub fn add_block(&mut self, block: BlockNumber, dead: usize, highest: OffsetNumber) {
        let top = top_level(block);
        // The root that an empty tree has can serve at any level.
        let fork = if self.levels == 0 { top } else { top_level(block ^ self.last_block) };
        if self.levels > 0 {
            (self.levels..=top).for_each(|level| self.start_node(level));
        }
        let is_full = |class: &SizeClass| class.fanout() == self.children[fork];
        if let Some(outgrown) = SizeClass::ALL.iter().position(is_full) {
            self.add_node(outgrown + 1);
            self.nodes[outgrown].0 -= 1;
        }
        self.children[fork] += 1;
        (0..fork).for_each(|level| self.start_node(level));
        if dead > MAX_EMBEDDED {
            self.add_leaf(((1 + bitmap_words(highest)) * WORD_SIZE) as u64);
        }
        (self.levels, self.last_block) = (top + 1, block);
    }

    pub fn memory_bytes(&self, budget: u64) -> u64 {
        let power = budget.ilog2().clamp(*BUDGETS.start(), *BUDGETS.end());
        let leaves = &self.leaf_contexts[(power - BUDGETS.start()) as usize];
        let slab = |&class: &SizeClass| slab_of(class).allocated(self.nodes[class.ordinal()].1);
        self.overhead + leaves.allocated() + SizeClass::ALL.iter().map(slab).sum::<u64>()
    }

    #[inline(never)]
    fn add_leaf(&mut self, size: u64) {
        self.leaf_contexts.iter_mut().for_each(|context| context.alloc(size));
    }

    fn start_node(&mut self, level: usize) {
        self.add_node(0);
        self.children[level] = 1;
    }

    fn add_node(&mut self, ordinal: usize) {
        let (in_use, peak) = &mut self.nodes[ordinal];
        *in_use += 1;
        *peak = (*peak).max(*in_use);
    }
}
