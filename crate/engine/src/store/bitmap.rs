//! Bitmaps of one block's offsets.

use super::explain::{Area, verdict};
use super::{Focus, LookupStep};
use crate::observer::Observer;
use crate::page::OffsetNumber;
use crate::words::count;

/// Room for any offset, in whole SIMD vectors. Bit `n` stands for offset `n`.
pub type PageBitmap = [u8; 48];

/// A bitmap in a store.
#[derive(Clone, Copy)]
pub struct Bitmap<'a> {
    pub bytes: &'a [u8],
    /// The offset that bit 0 stands for: TIDBitmap and its heirs start at 1, TidStore at 0.
    pub first: OffsetNumber,
}

impl<'a> Bitmap<'a> {
    pub fn offsets(self) -> impl Iterator<Item = OffsetNumber> + 'a {
        (self.first..).step_by(8).zip(self.bytes).flat_map(|(base, &byte)| {
            let rests =
                std::iter::successors(Some(byte), |&rest| Some(rest & rest.wrapping_sub(1)));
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
            let inside = bit / 8 < self.bytes.len();
            let place = match inside {
                true => {
                    format!("is bit {} of byte {}, which is {}", bit % 8, bit / 8, u8::from(found))
                }
                false => "has no bit".to_owned(),
            };
            let caption =
                format!("In the bitmap of {size}, offset {offset} {place}: {}.", verdict(found));
            LookupStep::new(Focus::Bit(bit), 1, caption).reading(area, at + bit / 8, inside.into())
        });
        found
    }
}

#[inline(always)]
pub fn is_set(bytes: &[u8], bit: usize) -> bool {
    bytes.get(bit / 8).is_some_and(|byte| byte >> (bit % 8) & 1 != 0)
}

/// Sets the bits of `offsets`, where bit 0 stands for offset `first`.
#[inline]
pub fn set_bits(bytes: &mut [u8], first: OffsetNumber, offsets: &[OffsetNumber]) {
    for offset in offsets {
        let bit = usize::from(offset - first);
        bytes[bit / 8] |= 1 << (bit % 8);
    }
}

/// The bytes of the shortest bitmap that holds ascending `offsets`.
pub fn bitmap_size(first: OffsetNumber, offsets: &[OffsetNumber]) -> usize {
    offsets.last().map_or(0, |last| usize::from(last - first) / 8 + 1)
}
