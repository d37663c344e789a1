//! PostgreSQL 17 and later: TidStore (`tidstore.c`), an adaptive radix tree (`radixtree.h`) that
//! spends one byte of the block number on each level.

mod bounds;
mod footprint;
mod node;
mod shared;
mod slabs;
mod steps;

pub use bounds::Outline;
pub use footprint::Footprint;
pub use node::{Child, MAX_EMBEDDED, NodeId, SizeClass};
pub use shared::SharedFootprint;

use super::bitmap::{Bitmap, set_bits};
use super::context::{Bump, KB, Slab};
use super::explain::Area;
use super::reserve::{position, reserve_tightly};
use super::{LookupStep, Store};
use crate::error::Result;
use crate::observer::Observer;
use crate::page::{BlockNumber, MAX_TUPLES, OffsetNumber, Tid};
use slabs::Slabs;
use std::hint::black_box;

const MAX_LEVELS: usize = size_of::<BlockNumber>();
/// `RT_SPAN`: the bits of a block number that one level branches on.
pub const SPAN: usize = u8::BITS as usize;
const WORD_SIZE: usize = 8;
const BITS_PER_BITMAPWORD: usize = 64;
const MAX_BITMAP_WORDS: usize = bitmap_words(MAX_TUPLES as OffsetNumber);
/// Only 17 has these two.
const ITERATOR_CONTEXT_SIZE: u64 = KB;
const HEADERS_SIZE: u64 = 72 + 32;

pub struct Radix {
    slabs: Slabs,
    /// Each leaf is a header word, which counts the words of the bitmap that follows.
    leaves: Vec<[u8; WORD_SIZE]>,
    leaf_context: Bump,
    /// The bytes of any other context.
    overhead: u64,
    /// 0 while the tree is empty. Level 0 is the lowest.
    levels: usize,
    /// The newest block, and the nodes on the way to it by level. The top one is the root.
    last_block: BlockNumber,
    path: [NodeId; MAX_LEVELS],
}

/// The byte of `block` that a level branches on.
#[inline(always)]
pub fn chunk_of(block: BlockNumber, level: usize) -> u8 {
    (block >> (SPAN * level)) as u8
}

/// The highest level at which `bits` has a byte that is not zero, or else 0.
fn top_level(bits: u32) -> usize {
    (bits | 1).ilog2() as usize / SPAN
}

/// The length of a leaf's bitmap, which ends with the highest offset.
#[inline(always)]
const fn bitmap_words(highest: OffsetNumber) -> usize {
    highest as usize / BITS_PER_BITMAPWORD + 1
}

impl Radix {
    /// 17 keeps the tree's two header structs among the leaves, and has a context for iterators.
    pub(super) fn as_in_17(budget: u64) -> Self {
        let mut tree = Self { overhead: ITERATOR_CONTEXT_SIZE, ..Self::new(budget) };
        tree.leaf_context.alloc(HEADERS_SIZE);
        tree
    }

    pub fn levels(&self) -> usize {
        self.levels
    }

    pub fn root(&self) -> Option<NodeId> {
        self.levels.checked_sub(1).map(|top| self.path[top])
    }

    /// A node's chunks in order, with their children.
    pub fn children(&self, node: NodeId) -> Vec<(u8, Child)> {
        self.slabs.entries(node)
    }

    /// The number of nodes of a class.
    pub fn nodes(&self, class: SizeClass) -> usize {
        self.slabs.in_use(class)
    }

    /// The bitmap of a [`Child::Leaf`].
    #[inline(always)]
    pub fn leaf(&self, at: u32) -> Bitmap<'_> {
        let words = self.leaves[at as usize][0].into();
        Bitmap { bytes: self.leaves[at as usize + 1..][..words].as_flattened(), first: 0 }
    }

    /// The offsets in a child of level 0.
    pub fn offsets(&self, child: Child) -> Vec<OffsetNumber> {
        match child {
            Child::Leaf(at) => self.leaf(at).offsets().collect(),
            Child::Embedded(offsets) => offsets.into_iter().filter(|&offset| offset != 0).collect(),
            Child::Absent | Child::Node(..) => Vec::new(),
        }
    }

    fn new_value(&mut self, offsets: &[OffsetNumber]) -> Result<Child> {
        if offsets.len() <= MAX_EMBEDDED {
            return Ok(Child::Embedded(std::array::from_fn(|i| {
                offsets.get(i).copied().unwrap_or(0)
            })));
        }
        let words = bitmap_words(offsets[offsets.len() - 1]);
        let at = position(self.leaves.len())?;
        // Writing the longest leaf and cutting it short is quicker than a fill of varying length.
        let longest = [[0; WORD_SIZE]; 1 + MAX_BITMAP_WORDS];
        reserve_tightly(&mut self.leaves, longest.len())?;
        self.leaves.extend_from_slice(&longest);
        self.leaves.truncate(at as usize + 1 + words);
        self.leaves[at as usize][0] = words as u8;
        set_bits(self.leaves[at as usize + 1..].as_flattened_mut(), 0, offsets);
        self.leaf_context.alloc(((1 + words) * WORD_SIZE) as u64);
        Ok(Child::Leaf(at))
    }

    /// Gives the tree enough levels for `block`, and tells on which its path leaves the last one.
    fn extend_up(&mut self, block: BlockNumber) -> usize {
        let top = top_level(block);
        if self.levels == 0 {
            self.path[top] = self.slabs.alloc(SizeClass::Node4);
            self.levels = top + 1;
            return top;
        }
        while self.levels <= top {
            let root = self.slabs.alloc(SizeClass::Node4);
            self.slabs.push(root, 0, self.path[self.levels - 1].into());
            self.path[self.levels] = root;
            self.levels += 1;
        }
        top_level(block ^ self.last_block)
    }

    /// Adds a child to the path's node on `level`, which grows if it must.
    fn insert(&mut self, level: usize, block: BlockNumber, child: Child) {
        while !self.slabs.push(self.path[level], chunk_of(block, level), child) {
            self.path[level] = self.slabs.grow(self.path[level]);
            self.link(level, block);
        }
    }

    /// Points the parent of the path's node on `level` at it.
    fn link(&mut self, level: usize, block: BlockNumber) {
        if level + 1 < self.levels {
            self.slabs.replace(
                self.path[level + 1],
                chunk_of(block, level + 1),
                self.path[level].into(),
            );
        }
    }

    fn walk(&self, node: NodeId, prefix: u32, visit: &mut dyn FnMut(BlockNumber, &[OffsetNumber])) {
        for (chunk, child) in self.children(node) {
            let prefix = prefix << SPAN | u32::from(chunk);
            match child.node() {
                Some(below) => self.walk(below, prefix, visit),
                None => visit(prefix, &self.offsets(child)),
            }
        }
    }
}

impl Store for Radix {
    fn new(budget: u64) -> Self {
        Self {
            slabs: Slabs::default(),
            leaves: Vec::new(),
            leaf_context: Bump::within(budget),
            overhead: 0,
            levels: 0,
            last_block: 0,
            path: [NodeId { class: SizeClass::Node4, index: 0 }; MAX_LEVELS],
        }
    }

    fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()> {
        self.slabs.reserve()?;
        let value = self.new_value(offsets)?;
        // A node grows before the path below it is made, which may then reuse the old node.
        // The value holds each new slot until the node below exists.
        let fork = self.extend_up(block);
        self.insert(fork, block, value);
        for level in (0..fork).rev() {
            self.path[level] = self.slabs.alloc(SizeClass::Node4);
            self.link(level, block);
            self.insert(level, block, value);
        }
        self.last_block = block;
        Ok(())
    }

    fn lookup(&self, tid: Tid, observer: &mut impl Observer<LookupStep>) -> bool {
        if u64::from(tid.block) >> (SPAN * self.levels) != 0 {
            observer.see(|| steps::beyond(self.levels, tid));
            return false;
        }
        let Some(mut node) = self.root() else { return false };
        let mut search = |node, level| {
            // Or the compiler would load all five slabs' bounds up front, to use two of them.
            let entry = black_box(&self.slabs).search(node, chunk_of(tid.block, level));
            observer.see(|| steps::node(self, tid, level, node, entry));
            entry.map(|(_, child)| child)
        };
        let mut level = self.levels - 1;
        let value = loop {
            match search(node, level) {
                Some(&Child::Node(class, index)) => {
                    (node, level) = (NodeId { class, index }, level - 1)
                }
                Some(value) => break value,
                None => return false,
            }
        };
        match *value {
            Child::Leaf(at) => self.leaf(at).lookup(tid.offset, (Area::Data, WORD_SIZE), observer),
            Child::Embedded([a, b, c]) => {
                let offset = tid.offset;
                observer.see(|| steps::embedded(&self.offsets(*value), offset));
                // Offset 0 would match the padding.
                (offset != 0) & ((a == offset) | (b == offset) | (c == offset))
            }
            Child::Absent | Child::Node(..) => false,
        }
    }

    fn for_each_block(&self, visit: &mut dyn FnMut(BlockNumber, &[OffsetNumber])) {
        if let Some(root) = self.root() {
            self.walk(root, 0, visit);
        }
    }

    fn memory_bytes(&self) -> u64 {
        let nodes: u64 = SizeClass::ALL.iter().map(|&class| self.slabs.allocated(class)).sum();
        // PostgreSQL makes the root at once, and with it a slab's first block.
        self.overhead + self.leaf_context.allocated() + nodes.max(Slab::DEFAULT_BLOCK_SIZE)
    }
}
