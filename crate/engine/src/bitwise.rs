//! Names for the arithmetic of bitmaps and packed words. All of it is inlined, for timed loops.

pub const BITS_PER_BYTE: usize = u8::BITS as usize;
/// Bitmaps are read a `u64` at a time.
pub const BITS_PER_WORD: usize = u64::BITS as usize;
pub const BYTES_PER_WORD: usize = size_of::<u64>();

/// A number that counts the bits of a bitmap, from the lowest of its first byte.
pub trait BitNumber {
    fn byte_index(self) -> Self;
    fn bit_in_byte(self) -> Self;
    fn word_index(self) -> Self;
    fn bit_in_word(self) -> Self;
}

macro_rules! bit_numbers {
    ($($number:ty),*) => {$(
        impl BitNumber for $number {
            #[inline(always)]
            fn byte_index(self) -> Self {
                self / BITS_PER_BYTE as Self
            }

            #[inline(always)]
            fn bit_in_byte(self) -> Self {
                self % BITS_PER_BYTE as Self
            }

            #[inline(always)]
            fn word_index(self) -> Self {
                self / BITS_PER_WORD as Self
            }

            #[inline(always)]
            fn bit_in_word(self) -> Self {
                self % BITS_PER_WORD as Self
            }
        }
    )*};
}
bit_numbers!(u8, u16, u32, usize);

/// A number that is itself a small bitmap.
pub trait BitSet {
    fn has_bit(self, bit: usize) -> bool;
    /// Zero stays zero.
    fn without_lowest_bit(self) -> Self;
}

macro_rules! bit_sets {
    ($($set:ty),*) => {$(
        impl BitSet for $set {
            #[inline(always)]
            fn has_bit(self, bit: usize) -> bool {
                self >> bit & 1 != 0
            }

            #[inline(always)]
            fn without_lowest_bit(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}
bit_sets!(u8, u32, u64);

#[inline(always)]
pub fn low_half(both: u32) -> u32 {
    both & u32::from(u16::MAX)
}

#[inline(always)]
pub fn high_half(both: u32) -> u32 {
    both >> u16::BITS
}

#[inline(always)]
pub fn join_halves(high: u32, low: u32) -> u32 {
    high << u16::BITS | low
}
