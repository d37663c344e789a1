//! The nodes of a tree, each size class in a slab of its own.

use super::MAX_LEVELS;
use super::node::{Child, Direct, Indexed, Listed, Node, NodeId, SizeClass};
use crate::error::Result;
use crate::store::context::Slab;
use crate::store::reserve::reserve;

#[derive(Default)]
pub struct Slabs {
    node4: Vec<Listed<4, 4>>,
    node16_lo: Vec<Listed<32, 16>>,
    node16_hi: Vec<Listed<32, 32>>,
    node48: Vec<Indexed>,
    node256: Vec<Direct>,
    /// Outgrown nodes, to be used again.
    free: Vec<NodeId>,
}

/// Runs `$body` on the vector that holds a class, borrowed as `&` or `&mut`.
macro_rules! with_slab {
    ($class:expr, [$($slabs:tt)*], $nodes:ident => $body:expr) => {
        if $class.is(SizeClass::Node256) { let $nodes = $($slabs)*.node256; $body }
        else if $class.is(SizeClass::Node4) { let $nodes = $($slabs)*.node4; $body }
        else if $class.is(SizeClass::Node16Lo) { let $nodes = $($slabs)*.node16_lo; $body }
        else if $class.is(SizeClass::Node48) { let $nodes = $($slabs)*.node48; $body }
        else { let $nodes = $($slabs)*.node16_hi; $body }
    };
}

impl Slabs {
    /// Makes room for all that one key can need: a node grown, and a new path or root.
    pub fn reserve(&mut self) -> Result<()> {
        reserve(&mut self.free, 1)?;
        reserve(&mut self.node4, 2 * MAX_LEVELS)?;
        SizeClass::ALL
            .into_iter()
            .try_for_each(|class| with_slab!(class, [&mut self], nodes => reserve(nodes, 1)))
    }

    pub fn alloc(&mut self, class: SizeClass) -> NodeId {
        let reused = self.free.iter().position(|node| node.class == class);
        let reused = reused.map(|at| self.free.swap_remove(at));
        with_slab!(class, [&mut self], nodes => match reused {
            Some(node) => {
                nodes[node.index as usize] = Node::EMPTY;
                node
            }
            None => {
                nodes.push(Node::EMPTY);
                NodeId { class, index: nodes.len() as u32 - 1 }
            }
        })
    }

    /// The slot of the child under `chunk`, and the child.
    #[inline(always)]
    pub fn search(&self, node: NodeId, chunk: u8) -> Option<(usize, &Child)> {
        with_slab!(node.class, [&self], nodes => {
            let node = &nodes[node.index as usize];
            node.search(chunk).map(|slot| (slot, &node.children[slot]))
        })
    }

    /// Adds a child after all others, unless the node is full.
    #[inline]
    pub fn push(&mut self, node: NodeId, chunk: u8, child: Child) -> bool {
        with_slab!(node.class, [&mut self], nodes => {
            let node = &mut nodes[node.index as usize];
            node.claim(chunk).map(|slot| node.children[slot] = child).is_some()
        })
    }

    pub fn replace(&mut self, node: NodeId, chunk: u8, child: Child) {
        if let Some((slot, _)) = self.search(node, chunk) {
            with_slab!(node.class, [&mut self], nodes => nodes[node.index as usize].children[slot] = child);
        }
    }

    /// Moves a full node's children to one of the next class.
    pub fn grow(&mut self, node: NodeId) -> NodeId {
        let mut entries = [(0, Child::Absent); SizeClass::Node48.fanout()];
        with_slab!(node.class, [&self], nodes => {
            entries.iter_mut().zip(nodes[node.index as usize].entries()).for_each(|(to, from)| *to = from);
        });
        let grown = self.alloc(SizeClass::ALL[node.class.ordinal() + 1]);
        for &(chunk, child) in &entries[..node.class.fanout()] {
            self.push(grown, chunk, child);
        }
        self.free.push(node);
        grown
    }

    pub fn entries(&self, node: NodeId) -> Vec<(u8, Child)> {
        (0..=u8::MAX).filter_map(|chunk| Some((chunk, *self.search(node, chunk)?.1))).collect()
    }

    pub fn in_use(&self, class: SizeClass) -> usize {
        self.peak(class) - self.free.iter().filter(|node| node.class == class).count()
    }

    /// What a class's slab context has allocated.
    pub fn allocated(&self, class: SizeClass) -> u64 {
        slab_of(class).allocated(self.peak(class))
    }

    fn peak(&self, class: SizeClass) -> usize {
        with_slab!(class, [&self], nodes => nodes.len())
    }
}

pub fn slab_of(class: SizeClass) -> Slab {
    /// As in `RT_SLAB_BLOCK_SIZE`.
    const LEAST_NODES_IN_A_BLOCK: u64 = 32;
    let chunk_size = class.bytes() as u64;
    let block_size =
        (chunk_size * LEAST_NODES_IN_A_BLOCK).next_power_of_two().max(Slab::DEFAULT_BLOCK_SIZE);
    Slab { block_size, chunk_size }
}
