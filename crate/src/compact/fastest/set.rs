//! A set of line pointers or slots, written a vector's worth of bits at a time.

use crate::page::MAX_TUPLES;

const WORDS: usize = MAX_TUPLES.div_ceil(64);

pub struct Set(pub [u8; WORDS * 8]);

impl Set {
    pub const EMPTY: Self = Self([0; WORDS * 8]);

    /// Visits every member, in a tighter loop than a [`Cursor`]'s.
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(usize)) {
        for i in 0..WORDS {
            let mut word = self.word(i);
            while word != 0 {
                visit(i * 64 + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// Writes the last group's bits as a whole word: a load cannot be served from a narrower
    /// store that is still under way, and on a page of few pointers that wait would show.
    #[inline(always)]
    pub fn add_last(&mut self, group: usize, bits: u8) {
        let word = self.word(group / 8) | u64::from(bits) << (group % 8 * 8);
        self.0.as_chunks_mut().0[group / 8] = word.to_le_bytes();
    }

    #[inline(always)]
    fn word(&self, i: usize) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[i])
    }
}

/// Walks a set in rising order.
pub struct Cursor<'a> {
    set: &'a Set,
    base: usize,
    word: u64,
    flip: u64,
}

impl<'a> Cursor<'a> {
    /// Over the members from `start` on.
    #[inline(always)]
    pub fn members(set: &'a Set, start: usize) -> Self {
        let i = (start / 64).min(WORDS - 1);
        Self { set, base: i * 64, word: set.word(i) & u64::MAX << (start % 64), flip: 0 }
    }

    /// Over the numbers that are not members.
    #[inline(always)]
    pub fn absent(set: &'a Set) -> Self {
        Self { set, base: 0, word: !set.word(0), flip: u64::MAX }
    }
}

impl Iterator for Cursor<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.base += 64;
            if self.base >= WORDS * 64 {
                return None;
            }
            self.word = self.set.word(self.base / 64) ^ self.flip;
        }
        let number = self.base + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(number)
    }
}
