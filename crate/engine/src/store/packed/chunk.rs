//! Reading a chunk: the dead TIDs of 256 consecutive blocks, in one of a few encodings.

use super::bits::Bits;
use super::container::{Container, Extent, halves};
use super::steps;
use crate::bitwise::{BITS_PER_BYTE, BITS_PER_WORD, BYTES_PER_WORD, BitNumber, BitSet};
use crate::observer::{Observer, Unobserved};
use crate::page::OffsetNumber;
use crate::store::LookupStep;
use crate::store::bitmap::{Bitmap, PageBitmap};
use crate::store::simd::{equal_bytes, first_lanes, load};
use std::hint::select_unpredictable;

pub const CHUNK_BLOCKS: usize = 256;
/// A ranked chunk starts with a bit for each block, then the count of bits before each word.
pub const RANKS_AT: usize = CHUNK_BLOCKS / BITS_PER_BYTE;
pub const RANKED_INDEX_AT: usize = RANKS_AT + CHUNK_BLOCKS / BITS_PER_WORD;
/// An index entry has a container's start above two bits for its kind. The next entry ends it.
pub const ENTRY_SIZE: usize = 2;
pub const KIND_BITS: u32 = 2;
pub const KIND_MASK: u16 = (1 << KIND_BITS) - 1;

/// Each has a bit of its own, so that code can test for it. A `match` would become a jump
/// through a table, which costs as much as the rest of a lookup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    // Every block has a container of one kind and length, so its address is a multiplication.
    Lists = 1,
    Bitmaps = 2,
    Ranges = 4,
    WideLists = 8,
    /// An index with an entry for every block, then the smallest container for each.
    Indexed = 16,
    /// The same, but only dirty blocks have an entry, which is found by counting bits.
    Ranked = 32,
    /// Up to 16 TIDs: the low byte of each block, then each offset.
    Pairs = 64,
    Empty = 128,
}

impl Encoding {
    pub fn name(self) -> &'static str {
        ["lists", "bitmaps", "ranges", "wide lists", "indexed", "ranked", "pairs", "empty"]
            [self.ordinal()]
    }

    /// The container that every block has, if there is one.
    pub fn container(self) -> Option<Container> {
        Container::ALL.get(self.ordinal()).copied()
    }

    pub(super) fn all_of(container: Container) -> Self {
        [Self::Lists, Self::Bitmaps, Self::Ranges, Self::WideLists][container as usize]
    }

    #[inline(always)]
    fn is(self, other: Self) -> bool {
        self as u8 & other as u8 != 0
    }

    fn ordinal(self) -> usize {
        (self as u8).trailing_zeros() as usize
    }
}

/// The eight bytes that the directory keeps for a chunk.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(8))]
pub struct Header {
    /// Where the chunk starts among the store's bytes.
    pub at: u32,
    /// A lookup of the chunk's block `n` first reads at `at + n * stride`.
    pub stride: u8,
    pub encoding: Encoding,
    /// The number of pairs.
    pub pairs: u16,
}

impl Header {
    pub(super) const EMPTY: Self = Self { at: 0, stride: 0, encoding: Encoding::Empty, pairs: 0 };
}

/// A chunk's blocks go by `slot`, the low byte of their number.
#[derive(Clone, Copy)]
pub struct Chunk<'a> {
    pub header: Header,
    /// All the store's bytes. Headers and extents count from their start.
    pub bytes: &'a [u8],
}

impl Chunk<'_> {
    #[inline(always)]
    pub(super) fn lookup(
        self,
        slot: u8,
        offset: OffsetNumber,
        observer: &mut impl Observer<LookupStep>,
    ) -> bool {
        let contains =
            |extent, container| Extent { container, ..extent }.contains(self.bytes, offset);
        let strided = |container| {
            let extent = self.strided(container, slot);
            (extent, contains(extent, container))
        };
        let encoding = self.header.encoding;
        let (extent, found) = if encoding.is(Encoding::Lists) {
            strided(Container::List)
        } else if encoding.is(Encoding::Indexed) || encoding.is(Encoding::Ranked) {
            let Some(extent) = self.indexed(slot, observer) else { return false };
            // A clean block reads what is surely in the cache, where a branch would be a gamble.
            let read = Extent { at: select_unpredictable(extent.len == 0, 0, extent.at), ..extent };
            let is_list = extent.container == Container::List;
            // These two mix unpredictably: trying both costs less than guessing wrong.
            let found = if is_list | (extent.container == Container::Bitmap) {
                is_list & contains(read, Container::List)
                    | !is_list & contains(read, Container::Bitmap)
            } else {
                extent.contains(self.bytes, offset)
            };
            (extent, found)
        } else if encoding.is(Encoding::Pairs) {
            let found = self.has_pair(slot, offset);
            observer.see(|| steps::pairs(self, slot, offset, found));
            return found;
        } else if encoding.is(Encoding::Ranges) {
            strided(Container::Range)
        } else if encoding.is(Encoding::Bitmaps) {
            strided(Container::Bitmap)
        } else if encoding.is(Encoding::WideLists) {
            strided(Container::WideList)
        } else {
            return false;
        };
        observer.see(|| steps::container(self, extent, offset, found));
        found
    }

    /// A block's container, which may be empty. Pairs have none.
    #[inline(always)]
    pub fn extent(self, slot: u8) -> Option<Extent> {
        let encoding = self.header.encoding;
        if encoding.is(Encoding::Indexed) || encoding.is(Encoding::Ranked) {
            return self.indexed(slot, &mut Unobserved);
        }
        Some(self.strided(encoding.container()?, slot))
    }

    pub fn offsets(self, slot: u8) -> Vec<OffsetNumber> {
        Bitmap { bytes: &self.bitmap(slot), first: 0 }.offsets().collect()
    }

    #[inline(always)]
    pub(super) fn bitmap(self, slot: u8) -> PageBitmap {
        if let Some(extent) = self.extent(slot) {
            return extent.bitmap(self.bytes);
        }
        let mut bits = Bits::NONE;
        let mut lanes = self.pairs_of(slot);
        while lanes != 0 {
            let offset = self.bytes[self.pair_offsets_at() + lanes.trailing_zeros() as usize];
            bits = bits.xor(Bits::only(offset.into()));
            lanes = lanes.without_lowest_bit();
        }
        bits.into_bitmap()
    }

    /// The slots that have a bit in a ranked chunk, in order.
    pub(super) fn ranked_slots(self) -> impl Iterator<Item = u8> {
        let mut words = [0, 1, 2, 3].map(|word| self.ranked_word(word));
        let mut word = 0;
        std::iter::from_fn(move || {
            while *words.get(word)? == 0 {
                word += 1;
            }
            let bit = words[word].trailing_zeros();
            words[word] = words[word].without_lowest_bit();
            Some(word as u8 * BITS_PER_WORD as u8 + bit as u8)
        })
    }

    #[inline(always)]
    pub(super) fn start(self) -> usize {
        self.header.at as usize
    }

    #[inline(always)]
    pub(super) fn strided(self, container: Container, slot: u8) -> Extent {
        let len = usize::from(self.header.stride);
        Extent { container, at: self.start() + usize::from(slot) * len, len }
    }

    #[inline(always)]
    fn indexed(self, slot: u8, observer: &mut impl Observer<LookupStep>) -> Option<Extent> {
        let entry_at = if self.header.encoding == Encoding::Ranked {
            let rank = self.rank(slot);
            observer.see(|| steps::rank(self, slot, rank));
            RANKED_INDEX_AT + rank? * ENTRY_SIZE
        } else {
            usize::from(slot) * ENTRY_SIZE
        };
        let extent = self.entry(entry_at);
        observer.see(|| steps::entry(self, entry_at, extent));
        Some(extent)
    }

    /// The container of the index entry at byte `at` of the chunk.
    #[inline(always)]
    pub(super) fn entry(self, at: usize) -> Extent {
        let (entry, next) = halves(self.bytes, self.start() + at);
        let (start, end) = (usize::from(entry >> KIND_BITS), usize::from(next >> KIND_BITS));
        let container = match entry & KIND_MASK {
            0 => Container::List,
            1 => Container::Bitmap,
            2 => Container::Range,
            _ => Container::WideList,
        };
        Extent { container, at: self.start() + start, len: end - start }
    }

    /// The number of dirty blocks before this one, if it is dirty itself.
    #[inline(always)]
    fn rank(self, slot: u8) -> Option<usize> {
        const TOP_BIT: u8 = BITS_PER_WORD as u8 - 1;
        let word = usize::from(slot.word_index());
        let up_to_slot = self.ranked_word(word) << (TOP_BIT - slot.bit_in_word());
        let before_word = usize::from(self.bytes[self.start() + RANKS_AT + word]);
        (up_to_slot >> TOP_BIT == 1).then(|| before_word + up_to_slot.count_ones() as usize - 1)
    }

    #[inline(always)]
    fn ranked_word(self, word: usize) -> u64 {
        u64::from_le_bytes(*load(self.bytes, self.start() + word * BYTES_PER_WORD))
    }

    #[inline(always)]
    pub(super) fn has_pair(self, slot: u8, offset: OffsetNumber) -> bool {
        let offsets = load(self.bytes, self.pair_offsets_at());
        (self.pairs_of(slot) & equal_bytes(offsets, offset as u8) != 0) & (offset <= u8::MAX.into())
    }

    /// A bit for each pair of this block.
    #[inline(always)]
    fn pairs_of(self, slot: u8) -> u32 {
        equal_bytes(load(self.bytes, self.start()), slot) & first_lanes(self.header.pairs.into())
    }

    #[inline(always)]
    fn pair_offsets_at(self) -> usize {
        self.start() + usize::from(self.header.pairs)
    }
}
