//! A set of line pointers or slots, written a vector's worth of bits at a time.

use crate::page::MAX_TUPLES;

const WORDS: usize = MAX_TUPLES.div_ceil(64);

#[derive(Clone, Copy)]
pub struct Set(pub [u8; WORDS * 8]);

impl Set {
    pub const EMPTY: Self = Self([0; WORDS * 8]);

    #[inline(always)]
    pub fn first(&self) -> Option<usize> {
        let words = self.0.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        let (i, word) = words.enumerate().find(|&(_, word)| word != 0)?;
        Some(i * 64 + word.trailing_zeros() as usize)
    }

    /// Visits the members below `end`, in rising order.
    #[inline(always)]
    pub fn each(&self, end: usize, visit: impl FnMut(usize)) {
        self.each_with(0, 0, end, visit);
    }

    /// Visits the members from `start` up to `end`.
    #[inline(always)]
    pub fn each_from(&self, start: usize, end: usize, visit: impl FnMut(usize)) {
        self.each_with(0, start, end, visit);
    }

    /// Visits the numbers below `end` that are not members.
    #[inline(always)]
    pub fn each_absent(&self, end: usize, visit: impl FnMut(usize)) {
        self.each_with(u64::MAX, 0, end, visit);
    }

    #[inline(always)]
    fn each_with(&self, flip: u64, start: usize, end: usize, mut visit: impl FnMut(usize)) {
        let (words, _) = self.0.as_chunks();
        let mut wanted = u64::MAX << (start % 64);
        for i in start / 64..end.div_ceil(64).min(WORDS) {
            if i == end / 64 {
                wanted &= !(u64::MAX << (end % 64));
            }
            let mut word = (u64::from_le_bytes(words[i]) ^ flip) & wanted;
            while word != 0 {
                visit(i * 64 + word.trailing_zeros() as usize);
                word &= word - 1;
            }
            wanted = u64::MAX;
        }
    }
}
