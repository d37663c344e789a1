//! Eight 16-bit numbers at once, in the SIMD of whichever processor it is built for. A comparison
//! gives all ones in the lanes where it holds.

use crate::page::{ITEM_ID_SIZE, ItemId};
use bytemuck::must_cast as cast;
use wide::{i16x8, i32x4, i32x8, u8x16, u16x8};

pub const LANES: usize = 8;
pub const VECTOR_SIZE: usize = 16;
/// What stands for 1 in a factor of [`Lanes::scaled`], which has 15 binary places.
pub const Q15_ONE: usize = 1 << 15;

/// One line pointer for each lane.
pub type ItemIds = [u8; LANES * ITEM_ID_SIZE];

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Lanes(u16x8);

macro_rules! lanewise {
    ($($(#[$doc:meta])* $name:ident: $kind:ty, $body:expr;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(self, other: Self) -> Self {
            let body: fn($kind, $kind) -> $kind = $body;
            Self(cast(body(cast(self.0), cast(other.0))))
        }
    )*};
}

impl Lanes {
    pub const ZERO: Self = Self::new([0; LANES]);
    pub const INDEXES: Self = Self::new([0, 1, 2, 3, 4, 5, 6, 7]);

    #[inline(always)]
    pub const fn new(numbers: [u16; LANES]) -> Self {
        Self(u16x8::from_array(numbers))
    }

    #[inline(always)]
    pub fn numbers(self) -> [u16; LANES] {
        self.0.to_array()
    }

    #[inline(always)]
    pub fn splat(number: usize) -> Self {
        Self(u16x8::splat(number as u16))
    }

    lanewise! {
        plus: u16x8, |a, b| a + b;
        saturating_plus: u16x8, u16x8::saturating_add;
        minus: u16x8, |a, b| a - b;
        saturating_minus: u16x8, u16x8::saturating_sub;
        times: u16x8, |a, b| a * b;
        /// Multiplies by `other / Q15_ONE`, and rounds. Both must be below `Q15_ONE`.
        scaled: i16x8, i16x8::mul_scale_round;
        and: u16x8, |a, b| a & b;
        or: u16x8, |a, b| a | b;
        without: u16x8, |a, b| a & !b;
        min: u16x8, u16x8::min;
        equals: u16x8, |a, b| a.simd_eq(b);
        /// The rest take the numbers as signed, which x86 does in one instruction.
        capped_plus: i16x8, i16x8::saturating_add;
        below: i16x8, |a, b| a.simd_lt(b);
        max: i16x8, i16x8::max;
    }

    #[inline(always)]
    pub fn shifted_down(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }

    #[inline(always)]
    pub fn shifted_up(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }

    #[inline(always)]
    pub fn any(self) -> bool {
        cast::<_, u8x16>(self.0).simd_eq(u8x16::ZERO).to_bitmask() != u16::MAX.into()
    }

    /// The result of a comparison, as a bit for each lane.
    #[inline(always)]
    pub fn bits(self) -> u8 {
        self.0.to_bitmask() as u8
    }

    /// Each lane takes the number of the one before it, and the first the last of `previous`.
    #[inline(always)]
    pub fn delayed(self, previous: Self) -> Self {
        let both = [previous.numbers(), self.numbers()];
        Self::new(std::array::from_fn(|i| both.as_flattened()[LANES - 1 + i]))
    }

    /// Combines all lanes into one number.
    #[inline(always)]
    pub fn reduce(self, combine: impl Fn(Self, Self) -> Self) -> usize {
        let [a, b, c, d]: [u32; 4] = cast(self.0);
        let four = combine(self, Self(cast([c, d, a, b])));
        let [a, b, c, d]: [u32; 4] = cast(four.0);
        let two = combine(four, Self(cast([b, a, d, c])));
        combine(two, Self(cast(cast::<_, i32x4>(two.0) >> u16::BITS))).numbers()[0].into()
    }

    /// Multiplies lane by lane, and adds neighbours. Both must be below `Q15_ONE`.
    #[inline(always)]
    pub fn dot(self, other: Self) -> i32x4 {
        cast::<_, i16x8>(self.0).dot(cast(other.0))
    }

    /// Each pointer's `lp_off`, and its `lp_flags` with `lp_len` above them. A length that is too
    /// large for the lane reads as another that no page can hold.
    #[inline(always)]
    pub fn unzip(ids: &ItemIds) -> [Self; 2] {
        let ids: i32x8 = cast(*ids);
        let mask = ItemId::OFFSET_MASK;
        let [offsets, rest] = [ids & i32x8::splat(mask as i32), ids >> mask.count_ones()];
        [
            Self(cast(i16x8::from_i32x8_saturate(offsets))),
            Self(cast(i16x8::from_i32x8_saturate(rest))),
        ]
    }

    /// Adds each lane to the `lp_off` of its line pointer.
    #[inline(always)]
    pub fn add_to(self, ids: &mut ItemIds) {
        let steps = [self.0.interleave_low(u16x8::ZERO), self.0.interleave_high(u16x8::ZERO)];
        *ids = cast(cast::<_, i32x8>(*ids) + cast::<_, i32x8>(steps));
    }
}

/// A bit for each of 16 bytes, set where its top bit is.
#[inline(always)]
pub fn top_bits(bytes: &[u8; VECTOR_SIZE]) -> u16 {
    u8x16::from_array(*bytes).to_bitmask() as u16
}
