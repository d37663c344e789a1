//! The four ways to write one block's offsets. In each, zero bytes stand for no offset, so a
//! container can be padded to any length.

use super::bits::Bits;
use crate::bitwise::{BITS_PER_BYTE, BitNumber, BitSet, high_half};
use crate::page::OffsetNumber;
use crate::store::bitmap::{Bitmap, PageBitmap, set_bits};
use crate::store::simd::{LANES, equal_halves, find_byte, first_lanes, load};

/// Reads of a fixed size may run this far past the end of a container.
pub const OVERRUN: usize = size_of::<PageBitmap>();
const RANGE_SIZE: usize = 2 * size_of::<OffsetNumber>();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Container {
    /// Up to 16 offsets below 256, a byte each: one SIMD comparison.
    List,
    /// Bit `n` stands for offset `n`.
    Bitmap,
    /// The first of consecutive offsets, and their number.
    Range,
    /// Up to 8 offsets, two bytes each.
    WideList,
}

/// All that decides which containers can hold a block, or each of many blocks.
#[derive(Clone, Copy)]
pub struct Shape {
    pub count: usize,
    pub last: usize,
    pub consecutive: bool,
}

impl Shape {
    pub const EMPTY: Self = Self { count: 0, last: 0, consecutive: true };

    #[inline]
    pub fn of(offsets: &[OffsetNumber]) -> Self {
        let (count, last) = (offsets.len(), usize::from(offsets[offsets.len() - 1]));
        Self { count, last, consecutive: usize::from(offsets[0]) + count - 1 == last }
    }

    #[inline]
    pub fn or(self, other: Self) -> Self {
        Self {
            count: self.count.max(other.count),
            last: self.last.max(other.last),
            consecutive: self.consecutive & other.consecutive,
        }
    }

    /// The smallest container that fits, and its size.
    #[inline]
    pub fn smallest(self) -> (Container, usize) {
        let mut best = (Container::Bitmap, self.last.byte_index() + 1);
        let mut consider = |container, fits: bool, size| {
            if fits && size <= best.1 {
                best = (container, size);
            }
        };
        consider(Container::WideList, self.count <= LANES / 2, 2 * self.count);
        consider(Container::Range, self.consecutive, RANGE_SIZE);
        consider(Container::List, self.count <= LANES && self.last <= u8::MAX.into(), self.count);
        best
    }
}

/// A container in a chunk.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub container: Container,
    pub at: usize,
    pub len: usize,
}

impl Container {
    pub(super) const ALL: [Self; 4] = [Self::List, Self::Bitmap, Self::Range, Self::WideList];

    pub fn name(self) -> &'static str {
        ["list", "bitmap", "range", "wide list"][self as usize]
    }

    /// Fills `zeroes`, which are enough.
    #[inline]
    pub(super) fn write(self, offsets: &[OffsetNumber], zeroes: &mut [u8]) {
        let mut write_halves = |halves: &[u16]| {
            for (to, half) in zeroes.as_chunks_mut().0.iter_mut().zip(halves) {
                *to = half.to_le_bytes();
            }
        };
        match self {
            Self::WideList => write_halves(offsets),
            Self::Range => write_halves(&[offsets[0], offsets.len() as u16]),
            Self::Bitmap => set_bits(zeroes, 0, offsets),
            Self::List => {
                zeroes.iter_mut().zip(offsets).for_each(|(to, &offset)| *to = offset as u8)
            }
        }
    }
}

impl Extent {
    /// Branches on nothing but the container, so that a mispredicted branch never has to wait
    /// for bytes that missed the cache.
    #[inline(always)]
    pub(super) fn contains(self, bytes: &[u8], offset: OffsetNumber) -> bool {
        let Self { container, at, len } = self;
        match container {
            Container::List => {
                (find_byte(load(bytes, at), offset as u8) < len as u32) & fits_list(offset.into())
            }
            Container::Bitmap => {
                let byte = usize::from(offset.byte_index());
                bytes[at + byte.min(len)].has_bit(offset.bit_in_byte().into()) & (byte < len)
            }
            Container::Range => {
                let (first, count) = halves(bytes, at);
                offset.wrapping_sub(first) < count
            }
            Container::WideList => {
                (equal_halves(load(bytes, at), offset) & first_lanes(len / 2) != 0) & (offset != 0)
            }
        }
    }

    pub fn offsets(self, bytes: &[u8]) -> Vec<OffsetNumber> {
        Bitmap { bytes: &self.bitmap(bytes), first: 0 }.offsets().collect()
    }

    #[inline(always)]
    pub(super) fn bitmap(self, bytes: &[u8]) -> PageBitmap {
        let own = &bytes[self.at..][..self.len];
        let bits = match self.container {
            Container::List => {
                own.iter().fold(Bits::NONE, |bits, &offset| bits.xor(Bits::only(offset.into())))
            }
            Container::Bitmap => {
                Bits::read(bytes, self.at).and(Bits::below(BITS_PER_BYTE as u16 * self.len as u16))
            }
            Container::Range => {
                let (first, count) = halves(own, 0);
                Bits::below(first + count).xor(Bits::below(first))
            }
            Container::WideList => {
                let offsets = own.as_chunks().0.iter().map(|&half| u16::from_le_bytes(half));
                offsets.fold(Bits::NONE, |bits, offset| bits.xor(Bits::only(offset)))
            }
        };
        bits.into_bitmap()
    }
}

/// Offset 0 would match padding, and one above 255 would pass for a lower one.
#[inline(always)]
pub fn fits_list(offset: u32) -> bool {
    offset.wrapping_sub(1) < u8::MAX.into()
}

/// The two 16-bit numbers from `at`.
#[inline(always)]
pub fn halves(bytes: &[u8], at: usize) -> (u16, u16) {
    let both = u32::from_le_bytes(*load(bytes, at));
    (both as u16, high_half(both) as u16)
}
