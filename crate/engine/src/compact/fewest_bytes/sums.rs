//! Subset sums: which sizes some of a set of tuples add up to, as a bit for each multiple of 8.

use crate::bitwise::{BITS_PER_WORD, BitNumber, BitSet};
use crate::page::{BLCKSZ, MAXALIGN};

const CELLS: usize = BLCKSZ / MAXALIGN;

#[derive(Clone, Copy)]
pub struct Sums {
    words: [u64; CELLS / BITS_PER_WORD],
    /// How many words are kept up to date.
    used: usize,
}

impl Sums {
    /// The sums of no tuples, to be asked only about sizes up to `limit`.
    pub fn up_to(limit: usize) -> Self {
        let mut words = [0; CELLS / BITS_PER_WORD];
        words[0] = 1;
        Self { words, used: (limit / MAXALIGN).word_index() + 1 }
    }

    pub fn has(&self, size: usize) -> bool {
        let cell = size / MAXALIGN;
        self.words[cell.word_index()].has_bit(cell.bit_in_word())
    }

    pub fn add(&mut self, length: usize) {
        self.add_and_list(length, |_| {});
    }

    /// Adds a tuple, and reports each sum, in cells, that was out of reach without it.
    #[inline(always)]
    fn add_and_list(&mut self, length: usize, mut reached: impl FnMut(usize)) {
        let (skip, shift) = ((length / MAXALIGN).word_index(), (length / MAXALIGN).bit_in_word());
        for i in (skip..self.used).rev() {
            let carry = if i > skip { shifted_out(self.words[i - skip - 1], shift) } else { 0 };
            let mut new = (self.words[i - skip] << shift | carry) & !self.words[i];
            self.words[i] |= new;
            while new != 0 {
                reached(i * BITS_PER_WORD + new.trailing_zeros() as usize);
                new = new.without_lowest_bit();
            }
        }
    }
}

/// The bits that `word << shift` loses. It takes two steps, since no shift may be a whole word.
#[inline(always)]
fn shifted_out(word: u64, shift: usize) -> u64 {
    word >> 1 >> (BITS_PER_WORD - 1 - shift)
}

/// Finds subsets. It keeps its table, so that no search pays for zeroing one.
pub struct Picker {
    /// For each sum, the tuple that first reached it.
    last: [u16; CELLS],
}

impl Picker {
    pub const NEW: Self = Self { last: [0; CELLS] };

    /// Some of `candidates` whose lengths add up to `size`, from as early in the list as can be.
    pub fn pick(
        &mut self,
        size: usize,
        mut candidates: impl Iterator<Item = usize>,
        length: impl Fn(usize) -> usize,
    ) -> Option<impl Iterator<Item = usize>> {
        let mut sums = Sums::up_to(size);
        while !sums.has(size) {
            let tuple = candidates.next()?;
            sums.add_and_list(length(tuple), |cell| self.last[cell] = tuple as u16);
        }
        let mut left = size;
        Some(std::iter::from_fn(move || {
            let tuple = (left > 0).then(|| usize::from(self.last[left / MAXALIGN]))?;
            left -= length(tuple);
            Some(tuple)
        }))
    }
}
