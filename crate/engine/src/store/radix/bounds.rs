//! What a TidStore can take when only the counts of its TIDs are known, and not where they lie.
//!
//! Nothing here is timed, so it is `#[inline]`, which leaves it to a crate that is built for size.

use super::node::POINTER_SIZE;
use super::shared::{FANOUTS, node_size};
use super::slabs::slab_of;
use super::{
    BITS_PER_BITMAPWORD, MAX_BITMAP_WORDS, MAX_EMBEDDED, MAX_LEVELS, SPAN, SizeClass, WORD_SIZE,
};
use crate::store::context::{Bump, Dsa, KB};

const CHILDREN_OF_A_NODE: u64 = 1 << SPAN;
const LARGEST_LEAF: u64 = ((1 + MAX_BITMAP_WORDS) * WORD_SIZE) as u64;
/// The tree's own structs, and on 17 a context for iterators.
const OVERHEAD: u64 = 2 * KB;
/// A block of leaves loses under a hundredth to its header and its last few bytes.
const BUMP_LOSS: u64 = 100;
/// In shared memory the tree's control struct has a superblock to itself.
const CONTROL_SUPERBLOCKS: u64 = 1;
/// The spans that describe so many superblocks take less room than one more.
const SUPERBLOCKS_FOR_SPANS: u64 = 512;

/// A set of dead TIDs, as far as a log describes it. Each pair is the least and the most.
#[derive(Clone, Copy, Debug)]
pub struct Outline {
    /// Of the table.
    pub blocks: u64,
    /// The blocks that have dead TIDs.
    pub dirty: (u64, u64),
    pub tids: (u64, u64),
    /// The most bytes that other TIDs, which are not counted above, take in the same store.
    pub besides: u64,
}

/// How the nodes of one size class are allocated.
#[derive(Clone, Copy)]
struct Pool {
    /// With fewer children, a node is of a smaller class.
    fewest_children: u64,
    /// Memory is taken in pieces of this size.
    piece: u64,
    /// A node's share of a full piece.
    node: u64,
}

impl Outline {
    /// With a smaller budget, the store overflows wherever the TIDs lie.
    #[inline]
    pub fn least_budget(&self, is_shared: bool) -> u64 {
        let (dirty, tids) = (self.dirty.0, self.tids.0);
        // Some node has at least the average number of children, and grew through each class.
        let fullest = dirty.div_ceil(self.blocks.div_ceil(CHILDREN_OF_A_NODE).max(1));
        let nodes = first_pieces(fullest, is_shared).max(dirty * POINTER_SIZE as u64);
        let in_bitmaps = tids.saturating_sub(self.dirty.1 * MAX_EMBEDDED as u64);
        let leaves = in_bitmaps / BITS_PER_BITMAPWORD as u64 * WORD_SIZE as u64;
        if !is_shared {
            return nodes + leaves;
        }
        let superblocks = CONTROL_SUPERBLOCKS + (nodes + leaves) / Dsa::SUPERBLOCK_SIZE;
        let power = 1 << (superblocks * Dsa::SUPERBLOCK_SIZE).ilog2();
        Dsa::holding(power, superblocks).min(2 * power)
    }

    /// With this budget or any larger one, the store holds the TIDs wherever they lie.
    #[inline]
    pub fn safe_budget(&self, is_shared: bool) -> u64 {
        let (dirty, tids, embedded) = (self.dirty.1, self.tids.1, MAX_EMBEDDED as u64);
        // A block needs a leaf from its fourth TID on, and the leaf ends with the highest.
        let leaves =
            dirty.min(tids / (embedded + 1)).min(tids.saturating_sub(self.dirty.0) / embedded);
        // The newest piece of each pool may be all but empty.
        let nodes = self.most_node_bytes(is_shared) + first_pieces(dirty, is_shared) + self.besides;
        let leaf_bytes = leaves * LARGEST_LEAF;
        let bytes = OVERHEAD + nodes + leaf_bytes + leaf_bytes / BUMP_LOSS;
        if !is_shared {
            return Bump::budget_for(bytes);
        }
        // Each length of leaf has a pool too, but one shares that of the smallest nodes.
        let leaf_pools = leaves.min(MAX_BITMAP_WORDS as u64 - 1);
        let superblocks = CONTROL_SUPERBLOCKS + leaf_pools + bytes / Dsa::SUPERBLOCK_SIZE;
        let superblocks = superblocks + superblocks / SUPERBLOCKS_FOR_SPANS;
        // Segments grow with each power of two, so a larger budget can overflow where a smaller
        // one does not. From four times the contents on, none does.
        let mut power = 4 << (superblocks * Dsa::SUPERBLOCK_SIZE).ilog2();
        while Dsa::holding(power, superblocks) <= power {
            power /= 2;
        }
        Dsa::holding(power, superblocks).min(2 * power)
    }

    /// A node is dearest for each child when it has only just outgrown the class below.
    #[inline]
    fn most_node_bytes(&self, is_shared: bool) -> u64 {
        let (mut for_a_child, mut bytes) = (0, 0);
        for class in &SizeClass::ALL[1..] {
            let Pool { fewest_children, node, .. } = pool(*class, is_shared);
            for_a_child = node.div_ceil(fewest_children).max(for_a_child);
            // Each level can leave an outgrown node of each class behind.
            bytes += node * MAX_LEVELS as u64;
        }
        let for_a_node = pool(SizeClass::Node4, is_shared).node.saturating_sub(for_a_child);
        let largest = pool(SizeClass::Node256, is_shared).node;
        let (mut places, mut children) = (self.blocks, self.dirty.1);
        for _ in 0..MAX_LEVELS {
            places = places.div_ceil(CHILDREN_OF_A_NODE);
            let nodes = places.min(children);
            bytes += (nodes * largest).min(nodes * for_a_node + children * for_a_child);
            children = nodes;
        }
        bytes
    }
}

/// One piece of each pool that a node passes through on its way to so many children.
#[inline]
fn first_pieces(children: u64, is_shared: bool) -> u64 {
    let pools = SizeClass::ALL.iter().map(|&class| pool(class, is_shared));
    pools.filter(|pool| pool.fewest_children <= children).map(|pool| pool.piece).sum()
}

#[inline]
fn pool(class: SizeClass, is_shared: bool) -> Pool {
    let fanout =
        |below: usize| if is_shared { FANOUTS[below] } else { SizeClass::ALL[below].fanout() };
    let slab = slab_of(class);
    let (piece, nodes) = match is_shared {
        true => (Dsa::SUPERBLOCK_SIZE, Dsa::objects_in_a_superblock(node_size(class))),
        false => (slab.block_size, slab.chunks_in_a_block()),
    };
    let fewest_children = class.ordinal().checked_sub(1).map_or(0, |below| fanout(below) + 1);
    Pool { fewest_children: fewest_children as u64, piece, node: piece.div_ceil(nodes) }
}
