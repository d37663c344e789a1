//! The four kinds of node in `radixtree.h`. Keys only ascend here, so a new child always goes last.

use crate::page::OffsetNumber;
use crate::store::simd::{equal_bytes, load};

/// `NUM_FULL_OFFSETS`: what fits in a pointer beside its tag.
pub const MAX_EMBEDDED: usize = 3;
pub(super) const POINTER_SIZE: usize = 8;
/// `RT_NODE_MAX_SLOTS`: one for each value of a chunk.
const MAX_SLOTS: usize = 256;

/// Each has a bit of its own, so that a lookup can test for it, and need not jump through a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeClass {
    Node4 = 1,
    Node16Lo = 2,
    Node16Hi = 4,
    Node48 = 8,
    Node256 = 16,
}

impl SizeClass {
    pub const ALL: [Self; 5] =
        [Self::Node4, Self::Node16Lo, Self::Node16Hi, Self::Node48, Self::Node256];

    pub fn name(self) -> &'static str {
        ["node4", "node16_lo", "node16_hi", "node48", "node256"][self.ordinal()]
    }

    /// The names come from the paper; PostgreSQL makes room for more children than they say.
    pub const fn fanout(self) -> usize {
        [4, 16, 32, 64, 256][self.ordinal()]
    }

    /// Where the child pointers start in the C struct.
    pub(super) fn children_at(self) -> usize {
        [8, 40, 40, 272, 40][self.ordinal()]
    }

    pub const fn ordinal(self) -> usize {
        (self as u8).trailing_zeros() as usize
    }

    #[inline(always)]
    pub(super) fn is(self, other: Self) -> bool {
        self as u8 & other as u8 != 0
    }

    pub fn bytes(self) -> usize {
        self.children_at() + self.fanout() * POINTER_SIZE
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId {
    pub class: SizeClass,
    pub(super) index: u32,
}

/// What a slot holds, in eight bytes like PostgreSQL's tagged pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Child {
    Absent,
    Node(SizeClass, u32),
    /// Where a bitmap leaf starts.
    Leaf(u32),
    /// Up to three offsets, padded with zeroes.
    Embedded([OffsetNumber; MAX_EMBEDDED]),
}

const _: () = assert!(size_of::<Child>() == POINTER_SIZE);

impl Child {
    pub fn node(self) -> Option<NodeId> {
        match self {
            Self::Node(class, index) => Some(NodeId { class, index }),
            _ => None,
        }
    }
}

impl From<NodeId> for Child {
    fn from(node: NodeId) -> Self {
        Self::Node(node.class, node.index)
    }
}

pub trait Node {
    const EMPTY: Self;

    /// The slot of the child under `chunk`, one byte of a key.
    fn search(&self, chunk: u8) -> Option<usize>;
    /// Takes a slot for a chunk above all others, if there is one left.
    fn claim(&mut self, chunk: u8) -> Option<usize>;
    /// The chunks in use, in order, with their children.
    fn entries(&self) -> impl Iterator<Item = (u8, Child)>;
}

/// Node 4 and both classes of node 16: a list of chunks beside a list of children.
#[repr(C)]
pub struct Listed<const CHUNKS: usize, const FANOUT: usize> {
    count: u8,
    chunks: [u8; CHUNKS],
    pub children: [Child; FANOUT],
}

impl<const CHUNKS: usize, const FANOUT: usize> Node for Listed<CHUNKS, FANOUT> {
    const EMPTY: Self = Self { count: 0, chunks: [0; CHUNKS], children: [Child::Absent; FANOUT] };

    #[inline(always)]
    fn search(&self, chunk: u8) -> Option<usize> {
        // Unused chunks come last, so the first match is the only one that can be in use.
        let slot = match self.chunks.first_chunk() {
            Some(&four) if FANOUT == 4 => {
                first_zero_byte(u32::from_le_bytes(four) ^ u32::from_le_bytes([chunk; 4]))
            }
            _ => {
                let half = |at| equal_bytes(load(&self.chunks, at), chunk) << at;
                (half(0) | half(16)).trailing_zeros()
            }
        };
        (slot < self.count.into()).then_some(slot as usize)
    }

    fn claim(&mut self, chunk: u8) -> Option<usize> {
        let slot = usize::from(self.count);
        *self.chunks[..FANOUT].get_mut(slot)? = chunk;
        self.count += 1;
        Some(slot)
    }

    fn entries(&self) -> impl Iterator<Item = (u8, Child)> {
        (0..self.count.into()).map(|slot: usize| (self.chunks[slot], self.children[slot]))
    }
}

/// Counted from the lowest, or 4 if no byte is zero.
#[inline(always)]
fn first_zero_byte(word: u32) -> u32 {
    const LOW_BITS: u32 = 0x0101_0101;
    const HIGH_BITS: u32 = 0x8080_8080;
    // Taking 1 from a byte turns its high bit on only if it was zero, or a lower one borrowed.
    (word.wrapping_sub(LOW_BITS) & !word & HIGH_BITS).trailing_zeros() / u8::BITS
}

/// Node 48: the chunk indexes a table of slot numbers.
#[repr(C)]
pub struct Indexed {
    count: u8,
    slots: [u8; MAX_SLOTS],
    pub children: [Child; SizeClass::Node48.fanout()],
}

impl Node for Indexed {
    const EMPTY: Self = Self {
        count: 0,
        slots: [u8::MAX; MAX_SLOTS],
        children: [Child::Absent; SizeClass::Node48.fanout()],
    };

    #[inline(always)]
    fn search(&self, chunk: u8) -> Option<usize> {
        Some(self.slots[usize::from(chunk)].into()).filter(|&slot| slot < self.children.len())
    }

    fn claim(&mut self, chunk: u8) -> Option<usize> {
        let slot = Some(self.count.into()).filter(|&slot| slot < self.children.len())?;
        self.slots[usize::from(chunk)] = self.count;
        self.count += 1;
        Some(slot)
    }

    fn entries(&self) -> impl Iterator<Item = (u8, Child)> {
        (0..=u8::MAX).filter_map(|chunk| Some((chunk, self.children[self.search(chunk)?])))
    }
}

/// Node 256: the chunk is the slot.
pub struct Direct {
    pub children: [Child; MAX_SLOTS],
}

impl Node for Direct {
    const EMPTY: Self = Self { children: [Child::Absent; MAX_SLOTS] };

    #[inline(always)]
    fn search(&self, chunk: u8) -> Option<usize> {
        Some(chunk.into()).filter(|&slot: &usize| !matches!(self.children[slot], Child::Absent))
    }

    fn claim(&mut self, chunk: u8) -> Option<usize> {
        Some(chunk.into())
    }

    fn entries(&self) -> impl Iterator<Item = (u8, Child)> {
        (0..=u8::MAX).filter_map(|chunk| Some((chunk, self.children[self.search(chunk)?])))
    }
}
