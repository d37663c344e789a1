//! Bitmaps of one block's offsets.

use super::explain::{Area, verdict};
use super::simd::LANES;
use super::{Focus, LookupStep};
use crate::bitwise::{BITS_PER_BYTE, BitNumber, BitSet};
use crate::observer::Observer;
use crate::page::{MAX_TUPLES, OffsetNumber};
use crate::words::count;

/// Room for any offset, in whole SIMD vectors. Bit `n` stands for offset `n`.
pub type PageBitmap = [u8; (MAX_TUPLES + 1).div_ceil(BITS_PER_BYTE).next_multiple_of(LANES)];

/// A bitmap in a store.
#[derive(Clone, Copy)]
pub struct Bitmap<'a> {
    pub bytes: &'a [u8],
    /// The offset that bit 0 stands for: TIDBitmap and its heirs start at 1, TidStore at 0.
    pub first: OffsetNumber,
}

impl<'a> Bitmap<'a> {
    pub fn offsets(self) -> impl Iterator<Item = OffsetNumber> + 'a {
        (self.first..).step_by(BITS_PER_BYTE).zip(self.bytes).flat_map(|(base, &byte)| {
            let rests = std::iter::successors(Some(byte), |&rest| Some(rest.without_lowest_bit()));
            rests.take_while(|&rest| rest != 0).map(move |rest| base + rest.trailing_zeros() as u16)
        })
    }

    /// Tests an offset's bit. The bitmap starts at byte `at` of `area`.
    #[inline(always)]
    pub(super) fn lookup(
        self,
        offset: OffsetNumber,
        (area, at): (Area, usize),
        observer: &mut impl Observer<LookupStep>,
    ) -> bool {
        let bit = usize::from(offset.wrapping_sub(self.first));
        let found = is_set(self.bytes, bit);
        observer.see(|| {
            let size = count(self.bytes.len(), "byte");
            let inside = bit.byte_index() < self.bytes.len();
            let place = match inside {
                true => {
                    format!(
                        "is bit {} of byte {}, which is {}",
                        bit.bit_in_byte(),
                        bit.byte_index(),
                        u8::from(found)
                    )
                }
                false => "has no bit".to_owned(),
            };
            let caption =
                format!("In the bitmap of {size}, offset {offset} {place}: {}.", verdict(found));
            LookupStep::new(Focus::Bit(bit), 1, caption).reading(
                area,
                at + bit.byte_index(),
                inside.into(),
            )
        });
        found
    }
}

#[inline(always)]
pub fn is_set(bytes: &[u8], bit: usize) -> bool {
    bytes.get(bit.byte_index()).is_some_and(|byte| byte.has_bit(bit.bit_in_byte()))
}

/// Sets the bits of `offsets`, where bit 0 stands for offset `first`.
#[inline]
pub fn set_bits(bytes: &mut [u8], first: OffsetNumber, offsets: &[OffsetNumber]) {
    for offset in offsets {
        let bit = usize::from(offset - first);
        bytes[bit.byte_index()] |= 1 << bit.bit_in_byte();
    }
}

pub fn flip(bytes: &mut [u8], bit: usize) {
    bytes[bit.byte_index()] ^= 1 << bit.bit_in_byte();
}

/// The bytes of the shortest bitmap that holds ascending `offsets`.
pub fn bitmap_size(first: OffsetNumber, offsets: &[OffsetNumber]) -> usize {
    offsets.last().map_or(0, |last| usize::from(last - first).byte_index() + 1)
}
