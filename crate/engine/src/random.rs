//! Seeded randomness that is the same on every platform and in every release,
//! because a seed in someone's HTML must keep giving the same page.

use std::ops::RangeInclusive;

pub struct Random(oorandom::Rand32);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(oorandom::Rand32::new(seed.into()))
    }

    /// A number from zero up to, but not including, `end`.
    pub fn below(&mut self, end: usize) -> usize {
        self.0.rand_range(0..end as u32) as usize
    }

    pub fn within(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.below(range.end() - range.start() + 1)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// `count` of the items, or all if there are fewer, in random order.
    pub fn sample<T>(&mut self, items: impl IntoIterator<Item = T>, count: usize) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        self.shuffle(&mut items);
        items.truncate(count);
        items
    }
}

/// How many of `total` make up `share` (0 to 1).
pub fn share_of(total: usize, share: f64) -> usize {
    (total as f64 * share).round() as usize
}
