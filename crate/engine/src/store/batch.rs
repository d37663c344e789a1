//! Lookups in batches, for a store that can do better than one at a time.
//!
//! A batch is split into runs, which ask about one block, and scattered groups. A run reads its
//! block once, and answers sixteen offsets at a time.

use super::bitmap::PageBitmap;
use super::simd::{LANES, leading_equal, test_bits};
use crate::page::{BlockNumber, OffsetNumber, Tid};

/// The lookups in a scattered group.
pub const GROUP: usize = 256;
pub type Group<T> = [T; GROUP];
/// Fewer lookups than this do not pay for a block's bitmap.
const SHORTEST_RUN: usize = 6;

pub trait Batched {
    fn page_bitmap(&self, block: BlockNumber) -> PageBitmap;

    /// Answers lookups that are likely to miss the cache. There may be many groups of them.
    fn lookup_groups(
        &self,
        blocks: &[Group<BlockNumber>],
        offsets: &[Group<OffsetNumber>],
        answers: &mut [Group<u8>],
    );

    fn lookup_one(&self, tid: Tid) -> bool;
}

#[inline(always)]
pub fn lookup_each(
    blocks: &[BlockNumber],
    offsets: &[OffsetNumber],
    answers: &mut [u8],
    has: impl Fn(Tid) -> bool,
) {
    for ((&block, &offset), answer) in blocks.iter().zip(offsets).zip(answers) {
        *answer = has(Tid::new(block, offset)).into();
    }
}

pub fn lookup_many(
    store: &impl Batched,
    blocks: &[BlockNumber],
    offsets: &[OffsetNumber],
    answers: &mut [u8],
) {
    let mut at = 0;
    while at < blocks.len() {
        let (blocks, offsets, answers) = (&blocks[at..], &offsets[at..], &mut answers[at..]);
        at += if starts_run(blocks) {
            lookup_run(&store.page_bitmap(blocks[0]), blocks, offsets, answers)
        } else if blocks.len() >= GROUP {
            let blocks: &[Group<_>] = blocks.as_chunks().0;
            let groups = blocks.iter().take_while(|&group| !starts_run(group)).count();
            store.lookup_groups(
                &blocks[..groups],
                offsets.as_chunks().0,
                answers.as_chunks_mut().0,
            );
            groups * GROUP
        } else {
            return lookup_each(blocks, offsets, answers, |tid| store.lookup_one(tid));
        };
    }
}

#[inline(always)]
fn starts_run(blocks: &[BlockNumber]) -> bool {
    blocks.len() >= LANES && blocks[0] == blocks[SHORTEST_RUN - 1]
}

/// Answers the leading lookups of the first block, and counts them. Answers written past
/// those are wrong, and the caller's next call overwrites them.
#[inline(always)]
fn lookup_run(
    bitmap: &PageBitmap,
    blocks: &[BlockNumber],
    offsets: &[OffsetNumber],
    answers: &mut [u8],
) -> usize {
    let block = blocks[0];
    let lookups = blocks.as_chunks().0.iter().zip(offsets.as_chunks().0);
    let mut done = 0;
    for ((blocks, offsets), answers) in lookups.zip(answers.as_chunks_mut().0) {
        *answers = test_bits(bitmap, offsets);
        match leading_equal(blocks, block) {
            LANES => done += LANES,
            fewer => return done + fewer,
        }
    }
    done
}
