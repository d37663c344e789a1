//! Eight 16-bit numbers at once: wasm SIMD where there is some, and plain loops elsewhere, so that
//! `cargo test` runs the same logic. A comparison gives all ones in the lanes where it holds.

use crate::page::ITEM_ID_SIZE;
#[cfg(target_feature = "simd128")]
use core::arch::wasm32::*;
use std::mem::transmute;

pub const LANES: usize = 8;
pub const VECTOR_SIZE: usize = 16;
/// What stands for 1 in a factor of [`Lanes::scaled`], which has 15 binary places.
pub const Q15_ONE: usize = 1 << 15;

/// One line pointer for each lane.
pub type ItemIds = [u8; LANES * ITEM_ID_SIZE];

#[cfg(target_feature = "simd128")]
type Vector = v128;
#[cfg(not(target_feature = "simd128"))]
type Vector = [u16; LANES];

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Lanes(Vector);

/// Picks one of two bodies that mean the same.
macro_rules! either {
    (simd: $simd:expr, plain: $plain:expr $(,)?) => {{
        #[cfg(target_feature = "simd128")]
        let result = $simd;
        #[cfg(not(target_feature = "simd128"))]
        let result = $plain;
        result
    }};
}

macro_rules! lanewise {
    ($($(#[$doc:meta])* $name:ident: $simd:ident, $plain:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(self, other: Self) -> Self {
            either! {
                simd: Self($simd(self.0, other.0)),
                plain: Self(std::array::from_fn(|i| $plain(self.0[i], other.0[i]))),
            }
        }
    )*};
}

impl Lanes {
    pub const ZERO: Self = Self::new([0; LANES]);
    pub const INDEXES: Self = Self::new([0, 1, 2, 3, 4, 5, 6, 7]);

    #[inline(always)]
    pub const fn new(numbers: [u16; LANES]) -> Self {
        // SAFETY: both types are 16 bytes, in which every bit pattern is valid.
        unsafe { transmute(numbers) }
    }

    #[inline(always)]
    pub const fn numbers(self) -> [u16; LANES] {
        // SAFETY: as in `new`.
        unsafe { transmute(self) }
    }

    #[inline(always)]
    pub fn splat(number: usize) -> Self {
        either! { simd: Self(u16x8_splat(number as u16)), plain: Self([number as u16; LANES]) }
    }

    lanewise! {
        plus: u16x8_add, u16::wrapping_add;
        saturating_plus: u16x8_add_sat, u16::saturating_add;
        minus: u16x8_sub, u16::wrapping_sub;
        saturating_minus: u16x8_sub_sat, u16::saturating_sub;
        times: u16x8_mul, u16::wrapping_mul;
        /// Multiplies by `other / Q15_ONE`, and rounds. Both must be below `Q15_ONE`.
        scaled: i16x8_q15mulr_sat, |a, b| ((usize::from(a) * usize::from(b) + Q15_ONE / 2) / Q15_ONE) as u16;
        min: u16x8_min, u16::min;
        max: u16x8_max, u16::max;
        and: v128_and, |a, b| a & b;
        or: v128_or, |a, b| a | b;
        without: v128_andnot, |a: u16, b: u16| a & !b;
        equals: u16x8_eq, |a, b| if a == b { u16::MAX } else { 0 };
        /// Compares as signed numbers, which takes x86 one instruction instead of three.
        below: i16x8_lt, |a, b| if (a as i16) < b as i16 { u16::MAX } else { 0 };
    }

    #[inline(always)]
    pub fn halved(self) -> Self {
        either! { simd: Self(u16x8_shr(self.0, 1)), plain: Self(self.0.map(|number| number / 2)) }
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        either! { simd: v128_any_true(self.0), plain: self.0 != [0; LANES] }
    }

    /// The result of a comparison, as a bit for each lane.
    #[inline(always)]
    pub fn bits(self) -> u8 {
        either! {
            simd: u16x8_bitmask(self.0),
            plain: (0..LANES).map(|i| ((self.0[i] >> (u16::BITS - 1)) as u8) << i).sum(),
        }
    }

    /// Each lane takes the number of the one before it, and the first the last of `previous`.
    #[inline(always)]
    pub fn delayed(self, previous: Self) -> Self {
        either! {
            simd: Self(u16x8_shuffle::<7, 8, 9, 10, 11, 12, 13, 14>(previous.0, self.0)),
            plain: Self(std::array::from_fn(|i| [previous.0, self.0].as_flattened()[LANES - 1 + i])),
        }
    }

    /// Combines all lanes into one number.
    #[inline(always)]
    pub fn reduce(self, combine: impl Fn(Self, Self) -> Self) -> usize {
        either! {
            simd: {
                let four = combine(self, Self(u32x4_shuffle::<2, 3, 0, 1>(self.0, self.0)));
                let two = combine(four, Self(u32x4_shuffle::<1, 0, 3, 2>(four.0, four.0)));
                u16x8_extract_lane::<0>(combine(two, Self(u32x4_shr(two.0, u16::BITS))).0).into()
            },
            plain: {
                let [first, rest @ ..] = self.0.map(|number| Self([number; LANES]));
                rest.into_iter().fold(first, combine).0[0].into()
            },
        }
    }

    /// The first two bytes of each line pointer, and the last two.
    #[inline(always)]
    pub fn unzip(ids: &ItemIds) -> [Self; 2] {
        either! {
            simd: {
                let [low, high] = halves(ids);
                let front = u16x8_shuffle::<0, 2, 4, 6, 8, 10, 12, 14>(low, high);
                [Self(front), Self(u16x8_shuffle::<1, 3, 5, 7, 9, 11, 13, 15>(low, high))]
            },
            plain: [0, 1].map(|half| {
                Self(std::array::from_fn(|i| u16::from_le_bytes(ids.as_chunks().0[2 * i + half])))
            }),
        }
    }

    /// Adds each lane, as a signed number, to the `lp_off` of its line pointer.
    #[inline(always)]
    pub fn add_to(self, ids: &mut ItemIds) {
        either! {
            simd: {
                let [low, high] = halves(ids);
                let low = i32x4_add(low, i32x4_extend_low_i16x8(self.0));
                let high = i32x4_add(high, i32x4_extend_high_i16x8(self.0));
                // SAFETY: as in `halves`.
                *ids = unsafe { transmute::<[v128; 2], ItemIds>([low, high]) };
            },
            plain: for (id, step) in ids.as_chunks_mut().0.iter_mut().zip(self.0) {
                *id = i32::from_le_bytes(*id).wrapping_add((step as i16).into()).to_le_bytes();
            },
        }
    }
}

#[cfg(target_feature = "simd128")]
#[inline(always)]
fn halves(ids: &ItemIds) -> [v128; 2] {
    // SAFETY: both types are 32 bytes, in which every bit pattern is valid.
    unsafe { transmute(*ids) }
}

/// A bit for each of 16 bytes, set where its top bit is.
#[inline(always)]
pub fn top_bits(bytes: &[u8; VECTOR_SIZE]) -> u16 {
    either! {
        // SAFETY: as in `Lanes::new`.
        simd: u8x16_bitmask(unsafe { transmute::<[u8; VECTOR_SIZE], v128>(*bytes) }),
        plain: (0..VECTOR_SIZE).map(|i| u16::from(bytes[i] >> (u8::BITS - 1)) << i).sum(),
    }
}
