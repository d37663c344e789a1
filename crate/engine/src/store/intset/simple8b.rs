//! Simple-8b: a 64-bit word whose top four bits say how the other sixty are split into integers.
//! Each integer here is the gap between two values, less one.

/// The bits in each integer, and the number of integers, by selector.
const MODES: [(u8, u8); 16] = [
    (0, 240),
    (0, 120),
    (1, 60),
    (2, 30),
    (3, 20),
    (4, 15),
    (5, 12),
    (6, 10),
    (7, 8),
    (8, 7),
    (10, 6),
    (12, 5),
    (15, 4),
    (20, 3),
    (30, 2),
    (60, 1),
];
const PAYLOAD_BITS: u32 = 60;
pub const MAX_VALUES: usize = MODES[0].1 as usize;

#[derive(Clone, Copy, Debug)]
pub struct Codeword(pub u64);

impl Codeword {
    /// Packs as many as it can of the values that follow `values[0]`. A word is always full, so
    /// [`MAX_VALUES`] must follow. Keys have 48 bits, so any gap fits the last mode.
    pub(super) fn encode(values: &[u64]) -> Self {
        let gap = |i: usize| values[i + 1] - values[i] - 1;
        let (mut selector, mut fitting) = (0, 0);
        while fitting < usize::from(MODES[selector].1) {
            match gap(fitting) >> MODES[selector].0 {
                0 => fitting += 1,
                _ => selector += 1,
            }
        }
        let (bits, count) = MODES[selector];
        let gaps = (0..count.into()).rev().fold(0, |word, i| word << bits | gap(i));
        Self((selector as u64) << PAYLOAD_BITS | gaps)
    }

    pub fn selector(self) -> usize {
        (self.0 >> PAYLOAD_BITS) as usize
    }

    pub fn bits(self) -> usize {
        MODES[self.selector()].0.into()
    }

    pub fn count(self) -> usize {
        MODES[self.selector()].1.into()
    }

    /// The values that follow `base`.
    #[inline(always)]
    pub fn values(self, base: u64) -> impl Iterator<Item = u64> {
        let (bits, mut word, mut value) = (self.bits(), self.0, base);
        (0..self.count()).map(move |_| {
            let gap_mask = (1 << bits) - 1;
            value += 1 + (word & gap_mask);
            word >>= bits;
            value
        })
    }

    /// Whether `key`, which is above `base`, is in the word, and how many values it took to tell.
    #[inline(always)]
    pub(super) fn contains(self, base: u64, key: u64) -> (bool, usize) {
        if self.bits() == 0 {
            return (key - base <= self.count() as u64, 0);
        }
        match self.values(base).enumerate().find(|&(_, value)| value >= key) {
            Some((i, value)) => (value == key, i + 1),
            None => (false, self.count()),
        }
    }
}
