//! Sixteen bytes at a time: WebAssembly's SIMD, and plain loops that mean the same elsewhere.

pub use lanes::{and, equal_bytes, equal_halves, leading_equal, narrow, test_bits, xor};

pub const LANES: usize = 16;

/// The `N` bytes from `at`, for the price of one comparison.
#[inline(always)]
pub fn load<const N: usize>(bytes: &[u8], at: usize) -> &[u8; N] {
    assert!(bytes.len() >= N && at <= bytes.len() - N);
    // SAFETY: those bytes lie within the slice, and an array of bytes needs no alignment.
    unsafe { &*bytes.as_ptr().add(at).cast() }
}

/// The first lane that holds `wanted`, or else 32.
#[inline(always)]
pub fn find_byte(bytes: &[u8; LANES], wanted: u8) -> u32 {
    equal_bytes(bytes, wanted).trailing_zeros()
}

/// A mask of the first `count` lanes, for a count below 32.
#[inline(always)]
pub fn first_lanes(count: usize) -> u32 {
    (1 << count) - 1
}

#[cfg(not(target_feature = "simd128"))]
mod lanes {
    use super::LANES;
    use crate::store::bitmap::{PageBitmap, is_set};

    /// Bit `n` tells whether byte `n` is `wanted`.
    pub fn equal_bytes(bytes: &[u8; LANES], wanted: u8) -> u32 {
        bytes.iter().rev().fold(0, |mask, &byte| mask << 1 | u32::from(byte == wanted))
    }

    /// Bit `n` tells whether little-endian pair `n` is `wanted`.
    pub fn equal_halves(bytes: &[u8; LANES], wanted: u16) -> u32 {
        let halves = bytes.as_chunks().0.iter().map(|&half| u16::from_le_bytes(half));
        halves.rev().fold(0, |mask, half| mask << 1 | u32::from(half == wanted))
    }

    /// How many of `words` are `wanted`, up to the first that is not.
    pub fn leading_equal(words: &[u32; LANES], wanted: u32) -> usize {
        words.iter().take_while(|&&word| word == wanted).count()
    }

    /// The words, which are below 256, as bytes.
    pub fn narrow(words: &[u32; LANES]) -> [u8; LANES] {
        words.map(|word| word as u8)
    }

    pub fn xor(a: [u8; LANES], b: [u8; LANES]) -> [u8; LANES] {
        std::array::from_fn(|lane| a[lane] ^ b[lane])
    }

    pub fn and(a: [u8; LANES], b: [u8; LANES]) -> [u8; LANES] {
        std::array::from_fn(|lane| a[lane] & b[lane])
    }

    /// The value of each of `bits`, as 0 or 1. Those past the bitmap's end are 0.
    pub fn test_bits(bitmap: &PageBitmap, bits: &[u16; LANES]) -> [u8; LANES] {
        bits.map(|bit| is_set(bitmap, bit.into()).into())
    }
}

#[cfg(target_feature = "simd128")]
mod lanes {
    use super::LANES;
    use crate::store::bitmap::PageBitmap;
    use bytemuck::must_cast as cast;
    use std::arch::wasm32::*;

    #[inline(always)]
    pub fn equal_bytes(bytes: &[u8; LANES], wanted: u8) -> u32 {
        u8x16_bitmask(u8x16_eq(cast(*bytes), u8x16_splat(wanted))).into()
    }

    #[inline(always)]
    pub fn equal_halves(bytes: &[u8; LANES], wanted: u16) -> u32 {
        u16x8_bitmask(u16x8_eq(cast(*bytes), u16x8_splat(wanted))).into()
    }

    #[inline(always)]
    pub fn leading_equal(words: &[u32; LANES], wanted: u32) -> usize {
        let [a, b, c, d]: [v128; 4] = cast(*words);
        let equal = |words| u32x4_eq(words, u32x4_splat(wanted));
        let halves = |low, high| i16x8_narrow_i32x4(equal(low), equal(high));
        u8x16_bitmask(i8x16_narrow_i16x8(halves(a, b), halves(c, d))).trailing_ones() as usize
    }

    #[inline(always)]
    pub fn narrow(words: &[u32; LANES]) -> [u8; LANES] {
        let [a, b, c, d]: [v128; 4] = cast(*words);
        cast(u8x16_narrow_i16x8(u16x8_narrow_i32x4(a, b), u16x8_narrow_i32x4(c, d)))
    }

    #[inline(always)]
    pub fn and(a: [u8; LANES], b: [u8; LANES]) -> [u8; LANES] {
        cast(v128_and(cast(a), cast(b)))
    }

    #[inline(always)]
    pub fn xor(a: [u8; LANES], b: [u8; LANES]) -> [u8; LANES] {
        cast(v128_xor(cast(a), cast(b)))
    }

    #[inline(always)]
    pub fn test_bits(bitmap: &PageBitmap, bits: &[u16; LANES]) -> [u8; LANES] {
        /// Byte `n` has just bit `n` set.
        const SINGLE_BITS: u64 = 0x8040_2010_0804_0201;
        const TO_BYTE_INDEX: u32 = u8::BITS.ilog2();
        let [low, high]: [v128; 2] = cast(*bits);
        // Narrowing saturates, and a swizzle gives 0 for a lane past 15: no bounds to check.
        let byte =
            u8x16_narrow_i16x8(u16x8_shr(low, TO_BYTE_INDEX), u16x8_shr(high, TO_BYTE_INDEX));
        let [a, b, c]: [v128; 3] = cast(*bitmap);
        let from = |part, start| u8x16_swizzle(part, u8x16_sub(byte, u8x16_splat(start)));
        let bytes = v128_or(v128_or(from(a, 0), from(b, LANES as u8)), from(c, 2 * LANES as u8));
        let within_byte = u16x8_splat(u8::BITS as u16 - 1);
        let bit = u8x16_narrow_i16x8(v128_and(low, within_byte), v128_and(high, within_byte));
        let masks = u8x16_swizzle(u64x2(SINGLE_BITS, 0), bit);
        cast(u8x16_min(v128_and(bytes, masks), u8x16_splat(1)))
    }
}
