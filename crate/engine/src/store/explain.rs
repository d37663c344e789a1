//! What an observer sees of a lookup.

use super::radix::NodeId;
use serde::Serialize;
use std::ops::Range;

const CACHE_LINE: usize = 64;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Explanation {
    pub found: bool,
    pub steps: Vec<LookupStep>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct LookupStep {
    pub caption: String,
    /// The comparisons that this step makes. A SIMD instruction counts as one.
    pub comparisons: usize,
    /// The 64-byte cache lines that this step reads, and no earlier step did.
    pub cache_lines: usize,
    #[serde(skip)]
    pub focus: Focus,
    #[serde(skip)]
    lines: Vec<(Area, usize)>,
}

/// The part of a store that a step looks at, for figures to point to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Focus {
    /// No part in particular: the store is empty, or the TID lies outside all of it.
    Whole,
    /// A binary search looks at slot `probe` of `range`, and is left with `remaining`.
    Halving { range: Range<usize>, probe: usize, remaining: Range<usize> },
    /// A hash table reads `bucket`, on its way from the block's `home`.
    Bucket { home: usize, bucket: usize },
    /// A bit of the block's bitmap, which may lie past its end.
    Bit(usize),
    /// The offsets or runs of the block's container that were read.
    Entries(Range<usize>),
    /// `intset` searches its buffer, and ends at `slot`.
    Buffer { slot: usize },
    /// `intset` searches a node (leaves are level 0), and follows `slot`, if any.
    TreeNode { level: usize, node: usize, slot: Option<usize> },
    /// `intset` decodes the first `decoded` integers of an item's Simple-8b word.
    Word { item: usize, decoded: usize },
    /// `radix` looks for the child of `node` under the byte `chunk`.
    Node { node: NodeId, chunk: u8 },
    /// `radix` compares the offsets that stand in place of a child pointer.
    Embedded,
    /// `packed` looks for the header of this chunk number.
    Header { chunk: u32 },
    /// `packed` reads these bytes, counted from the start of that chunk.
    ChunkBytes(Range<usize>),
}

/// An allocation of a 64-bit server. Each is taken to start on a cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Area {
    /// The array, hash table, buffer or directory where a lookup starts.
    Index,
    /// A tree's node. A lookup meets one on each level.
    Node(usize),
    /// Bitmaps and other containers.
    Data,
}

impl LookupStep {
    pub(super) fn new(focus: Focus, comparisons: usize, caption: String) -> Self {
        Self { caption, comparisons, cache_lines: 0, focus, lines: Vec::new() }
    }

    /// Notes that the step reads `length` bytes from byte `at` of `area`.
    pub(super) fn reading(mut self, area: Area, at: usize, length: usize) -> Self {
        if length > 0 {
            let lines = at / CACHE_LINE..=(at + length - 1) / CACHE_LINE;
            self.lines.extend(lines.map(|line| (area, line)));
        }
        self
    }
}

impl Explanation {
    pub(super) fn new(found: bool, mut steps: Vec<LookupStep>) -> Self {
        let mut cached = Vec::new();
        for step in &mut steps {
            for &line in &step.lines {
                if !cached.contains(&line) {
                    cached.push(line);
                    step.cache_lines += 1;
                }
            }
        }
        Self { found, steps }
    }
}

/// How a lookup's last caption ends.
pub(super) fn verdict(found: bool) -> &'static str {
    if found { "found" } else { "not in the store" }
}

/// `3, 17, 40`.
pub(super) fn listed(numbers: &mut dyn Iterator<Item = u16>) -> String {
    numbers.map(|n| n.to_string()).collect::<Vec<_>>().join(", ")
}
