//! `simplehash.h`, keyed by block: open addressing, linear probing and Robin Hood insertion.

use super::context::AllocSet;
use super::explain::Area;
use super::reserve::filled;
use super::{Focus, LookupStep};
use crate::error::Result;
use crate::observer::{Observer, Unobserved};
use crate::page::BlockNumber;
use crate::words::number;

/// Each user asks for room for 128 entries, which at the fill factor rounds up to this.
const FIRST_SIZE: usize = 256;
/// `sizeof(SH_TYPE)`.
const HEADER_SIZE: u64 = 48;
/// `SH_GROW_MAX_DIB`: the table grows early rather than put an entry further from home...
const MAX_DISTANCE: usize = 25;
/// `SH_GROW_MAX_MOVE`: ...or shift more entries than this.
const MAX_MOVE: usize = 150;
/// `InvalidBlockNumber` marks an empty bucket.
const EMPTY: BlockNumber = BlockNumber::MAX;

#[derive(Clone, Copy)]
struct Bucket<V> {
    block: BlockNumber,
    value: V,
}

pub struct SimpleHash<V> {
    /// None until the first entry, then a power of two.
    buckets: Vec<Bucket<V>>,
    members: usize,
    /// The size of the C struct that a bucket stands for.
    bucket_size: usize,
}

/// MurmurHash3's finalizer.
pub fn murmurhash32(key: u32) -> u32 {
    const MULTIPLIERS: [u32; 2] = [0x85eb_ca6b, 0xc2b2_ae35];
    const SHIFTS: [u32; 3] = [16, 13, 16];
    let hash = (key ^ key >> SHIFTS[0]).wrapping_mul(MULTIPLIERS[0]);
    let hash = (hash ^ hash >> SHIFTS[1]).wrapping_mul(MULTIPLIERS[1]);
    hash ^ hash >> SHIFTS[2]
}

impl<V: Copy + Default> SimpleHash<V> {
    pub(super) fn new(bucket_size: usize) -> Self {
        Self { buckets: Vec::new(), members: 0, bucket_size }
    }

    /// The number of buckets.
    pub fn size(&self) -> usize {
        self.buckets.len().max(FIRST_SIZE)
    }

    pub fn members(&self) -> usize {
        self.members
    }

    pub fn bucket_size(&self) -> usize {
        self.bucket_size
    }

    /// The block in a bucket and its value, unless it is empty.
    pub fn entry(&self, bucket: usize) -> Option<(BlockNumber, &V)> {
        let Bucket { block, value } = self.buckets.get(bucket)?;
        (*block != EMPTY).then_some((*block, value))
    }

    /// The bucket that a block hashes to. An entry anywhere else has collided.
    pub fn home(&self, block: BlockNumber) -> usize {
        murmurhash32(block) as usize & (self.size() - 1)
    }

    /// Enters in `context` what `SH_CREATE` allocates.
    pub(super) fn create_in(&self, context: &mut AllocSet) {
        context.alloc(HEADER_SIZE);
        context.alloc(self.bytes_of(FIRST_SIZE));
    }

    /// Adds a block that is not yet there.
    pub(super) fn insert(
        &mut self,
        block: BlockNumber,
        value: V,
        context: &mut AllocSet,
    ) -> Result<()> {
        if self.buckets.is_empty() {
            self.buckets = Self::empty_buckets(FIRST_SIZE)?;
        }
        let (place, mut gap) = loop {
            match self.find_room(block) {
                Some(room) => break room,
                None => self.grow(context)?,
            }
        };
        while gap != place {
            let previous = self.wrap(gap.wrapping_sub(1));
            self.buckets[gap] = self.buckets[previous];
            gap = previous;
        }
        self.buckets[place] = Bucket { block, value };
        self.members += 1;
        Ok(())
    }

    /// The bucket that `block` takes, and the empty one that the entries from there shift into.
    /// None if the table should grow first.
    fn find_room(&self, block: BlockNumber) -> Option<(usize, usize)> {
        /// `SH_FILLFACTOR`.
        const MOST_TENTHS_FULL: u64 = 9;
        let (tenths, size) = (self.members as u64 * 10, self.size() as u64);
        if tenths + 10 > size * MOST_TENTHS_FULL {
            return None;
        }
        let (mut place, mut distance) = (self.home(block), 0);
        // Robin Hood: take the place of the first entry that is nearer to its own home.
        while let Some((other, _)) = self.entry(place)
            && distance <= self.wrap(place.wrapping_sub(self.home(other)))
        {
            (place, distance) = (self.wrap(place + 1), distance + 1);
        }
        let gap = self.next_empty(place);
        let crowded = distance > MAX_DISTANCE || self.wrap(gap.wrapping_sub(place)) > MAX_MOVE + 1;
        // In a table under a tenth full, the hash is to blame, and growing would not help.
        (!crowded || tenths < size).then_some((place, gap))
    }

    fn grow(&mut self, context: &mut AllocSet) -> Result<()> {
        let size = self.size();
        // Starting where no run wraps around, entries arrive in order and displace nothing.
        let starts_run =
            |&at: &usize| self.entry(at).is_none_or(|(block, _)| self.home(block) == at);
        let start = (0..size).find(starts_run).unwrap_or(0);
        let old = std::mem::replace(&mut self.buckets, Self::empty_buckets(size * 2)?);
        for bucket in old[start..].iter().chain(&old[..start]).filter(|b| b.block != EMPTY) {
            let place = self.next_empty(self.home(bucket.block));
            self.buckets[place] = *bucket;
        }
        context.alloc(self.bytes_of(size * 2));
        context.free(self.bytes_of(size));
        Ok(())
    }

    /// A block's bucket and value.
    #[inline(always)]
    pub(super) fn lookup(
        &self,
        block: BlockNumber,
        observer: &mut impl Observer<LookupStep>,
    ) -> Option<(usize, &V)> {
        let home = self.home(block);
        let mut bucket = home;
        loop {
            let entry = self.entry(bucket);
            observer.see(|| {
                let met = entry.map(|(met, _)| met);
                let caption = caption(block, met, (bucket == home).then_some(self.size()), bucket);
                LookupStep::new(Focus::Bucket { home, bucket }, met.is_some().into(), caption)
                    .reading(Area::Index, bucket * self.bucket_size, 8)
            });
            match entry? {
                (met, value) if met == block => return Some((bucket, value)),
                _ => bucket = self.wrap(bucket + 1),
            }
        }
    }

    /// A hash table has no order, so this sorts, as `tbm_begin_iterate` does.
    pub(super) fn ascending(&self) -> impl Iterator<Item = (BlockNumber, &V)> {
        let mut blocks: Vec<_> =
            (0..self.size()).filter_map(|at| Some(self.entry(at)?.0)).collect();
        blocks.sort_unstable();
        blocks.into_iter().filter_map(|block| Some((block, self.lookup(block, &mut Unobserved)?.1)))
    }

    fn next_empty(&self, mut bucket: usize) -> usize {
        while self.entry(bucket).is_some() {
            bucket = self.wrap(bucket + 1);
        }
        bucket
    }

    fn wrap(&self, bucket: usize) -> usize {
        bucket & (self.size() - 1)
    }

    fn bytes_of(&self, buckets: usize) -> u64 {
        buckets as u64 * self.bucket_size as u64
    }

    fn empty_buckets(size: usize) -> Result<Vec<Bucket<V>>> {
        filled(Bucket { block: EMPTY, value: V::default() }, size)
    }
}

/// `size` is that of the table, on the first probe.
fn caption(
    block: BlockNumber,
    met: Option<BlockNumber>,
    size: Option<usize>,
    bucket: usize,
) -> String {
    let place = match size {
        Some(size) => {
            format!("Block {block} hashes to bucket {} of {}, which", number(bucket), number(size))
        }
        None => format!("The next bucket, {},", number(bucket)),
    };
    match met {
        None => format!("{place} is empty: not in the store."),
        Some(met) if met == block => format!("{place} holds block {block}."),
        Some(met) => format!("{place} holds block {met}: a collision."),
    }
}
