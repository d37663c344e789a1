//! A set of line pointers or slots, written a vector's worth of bits at a time.

use crate::bitwise::{BITS_PER_BYTE, BITS_PER_WORD, BYTES_PER_WORD, BitNumber, BitSet};
use crate::page::MAX_TUPLES;
use std::ops::Range;

const WORDS: usize = MAX_TUPLES.div_ceil(BITS_PER_WORD);

pub struct Set(pub [u8; WORDS * BYTES_PER_WORD]);

impl Set {
    pub const EMPTY: Self = Self([0; WORDS * BYTES_PER_WORD]);

    /// Writes the last group's bits as a whole word: a load cannot be served from a narrower
    /// store that is still under way, and on a page of few pointers that wait would show.
    #[inline(always)]
    pub fn add_last(&mut self, group: usize, bits: u8) {
        let word = self.word(group / BYTES_PER_WORD)
            | u64::from(bits) << (group % BYTES_PER_WORD * BITS_PER_BYTE);
        self.0.as_chunks_mut().0[group / BYTES_PER_WORD] = word.to_le_bytes();
    }

    /// Visits every member, in rising order.
    #[inline(always)]
    pub fn each(&self, mut visit: impl FnMut(usize)) {
        for i in 0..WORDS {
            each_bit(i, self.word(i), &mut visit);
        }
    }

    /// Visits the members from the start of `range` on. None may lie past its end.
    #[inline(always)]
    pub fn each_in(&self, range: Range<usize>, mut visit: impl FnMut(usize)) {
        let mut wanted = u64::MAX << range.start.bit_in_word();
        for i in range.start.word_index()..(range.end.word_index() + 1).min(WORDS) {
            each_bit(i, self.word(i) & wanted, &mut visit);
            wanted = u64::MAX;
        }
    }

    /// Visits the numbers below `end` that are not members.
    #[inline(always)]
    pub fn each_absent(&self, end: usize, mut visit: impl FnMut(usize)) {
        let last = end.word_index().min(WORDS - 1);
        for i in 0..last {
            each_bit(i, !self.word(i), &mut visit);
        }
        each_bit(last, !(self.word(last) | u64::MAX << end.bit_in_word()), &mut visit);
    }

    #[inline(always)]
    fn word(&self, i: usize) -> u64 {
        u64::from_le_bytes(self.0.as_chunks().0[i])
    }
}

#[inline(always)]
fn each_bit(i: usize, mut word: u64, visit: &mut impl FnMut(usize)) {
    while word != 0 {
        visit(i * BITS_PER_WORD + word.trailing_zeros() as usize);
        word = word.without_lowest_bit();
    }
}
