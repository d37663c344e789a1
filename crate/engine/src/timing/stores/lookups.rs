//! What the stores are given, generated a bounded piece at a time, outside the timing.

use super::{Order, Workload};
use crate::error::Result;
use crate::page::{BlockNumber, OffsetNumber};
use crate::store::bitmap::{Bitmap, is_set};
use crate::store::reserve::filled;
use std::ops::Range;

/// A piece of an index scan, with the right answers, and room for a store's.
pub struct Lookups {
    pub blocks: Vec<BlockNumber>,
    pub offsets: Vec<OffsetNumber>,
    pub expected: Vec<u8>,
    pub answers: Vec<u8>,
}

impl Lookups {
    pub fn with_room(len: usize) -> Result<Self> {
        Ok(Self {
            blocks: filled(0, len)?,
            offsets: filled(0, len)?,
            expected: filled(0, len)?,
            answers: filled(0, len)?,
        })
    }

    /// Fills `slots` from a scan that visits every TID once. Slot 0 has lookup number `first`.
    pub fn generate(&mut self, workload: &Workload, order: Order, first: u64, slots: Range<usize>) {
        let (tids, tuples) = (workload.tids(), u64::from(workload.tuples));
        let mut current = (BlockNumber::MAX, None);
        // Where all blocks are alike, working one out is enough.
        let alike = workload.is_regular().then(|| workload.dead(0));
        for slot in slots {
            let nth = (first + slot as u64) % tids;
            let tid = if order == Order::Shuffled { shuffle(nth, tids) } else { nth };
            let (block, offset) =
                ((tid / tuples) as BlockNumber, (tid % tuples) as OffsetNumber + 1);
            if current.0 != block {
                current = (block, alike.unwrap_or_else(|| workload.dead(block)));
            }
            (self.blocks[slot], self.offsets[slot]) = (block, offset);
            self.expected[slot] =
                current.1.as_ref().is_some_and(|dead| is_set(dead, offset.into())).into();
        }
    }
}

/// A permutation of `0..len` that needs no table. Each step of the mix can be undone, so it
/// permutes the numbers below a power of two; repeating it steps over those that are too large.
fn shuffle(mut n: u64, len: u64) -> u64 {
    let bits = len.next_power_of_two().ilog2();
    loop {
        for odd in [0x9e37_79b9_7f4a_7c15, 0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb] {
            n = (n + 1).wrapping_mul(odd) & ((1 << bits) - 1);
            n ^= n >> (bits / 2 + 1);
        }
        if n < len {
            return n;
        }
    }
}

/// A piece of VACUUM's first pass: dirty blocks and their offsets.
#[derive(Default)]
pub struct DeadBlocks {
    /// Each block, and where its offsets end.
    blocks: Vec<(BlockNumber, usize)>,
    offsets: Vec<OffsetNumber>,
}

impl DeadBlocks {
    /// Takes blocks from `first` on, until it has enough to time, and tells where it stopped.
    pub fn generate(&mut self, workload: &Workload, first: BlockNumber) -> BlockNumber {
        const ENOUGH_TIDS: usize = 1 << 18;
        const ENOUGH_BLOCKS: u32 = 1 << 20;
        self.blocks.clear();
        self.offsets.clear();
        let (mut block, end) = (first, workload.blocks.min(first + ENOUGH_BLOCKS));
        while block < end && self.offsets.len() < ENOUGH_TIDS {
            if let Some(dead) = workload.dead(block) {
                Bitmap { bytes: &dead, first: 0 }
                    .offsets()
                    .for_each(|offset| self.offsets.push(offset));
                self.blocks.push((block, self.offsets.len()));
            }
            block += 1;
        }
        block
    }

    pub fn iter(&self) -> impl Iterator<Item = (BlockNumber, &[OffsetNumber])> {
        let mut start = 0;
        self.blocks.iter().map(move |&(block, end)| {
            (block, &self.offsets[std::mem::replace(&mut start, end)..end])
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shuffle_visits_everything_once_and_far_apart() {
        for len in [1, 2, 3, 200, 4096, 50_001] {
            let mut visited: Vec<_> = (0..len).map(|n| shuffle(n, len)).collect();
            let travelled: u64 = visited.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
            // Two random points lie a third of the range apart, on average.
            assert!(len < 4096 || (32..35).contains(&(travelled * 100 / len / len)), "{len}");
            visited.sort_unstable();
            assert!(visited.into_iter().eq(0..len));
        }
    }
}
