//! Tables with dead tuples, described by a few numbers. Any block's offsets can be worked out
//! from its number alone, so a workload takes no memory, and can referee every lookup.

use crate::error::{Error, Result, choose, refuse};
use crate::page::{BlockNumber, MAX_TUPLES, OffsetNumber};
use crate::random::Random;
use crate::store::bitmap::{PageBitmap, is_set, set_bits};
use crate::store::simplehash::murmurhash32;
use crate::words::{count, number};
use serde::{Deserialize, Serialize};

/// A table of 76 GB.
pub const MAX_RACE_BLOCKS: u32 = 10_000_000;
/// One dirty block in this many is a hot one.
const HOT_ODDS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Workload {
    pub blocks: u32,
    /// The tuples in each block. An index has an entry, and so a lookup, for each.
    pub tuples: u32,
    /// The share of blocks that have dead tuples, from 0 to 1.
    pub dirty_share: f64,
    /// A dirty block has from `fewestDead` to `mostDead` dead tuples, evenly spread...
    pub fewest_dead: u32,
    pub most_dead: u32,
    /// ...except that one in twenty has up to this many, if it is more.
    pub most_dead_when_hot: u32,
    /// Dead offsets are the first multiples of this. With 0 they lie at random.
    pub spacing: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub enum WorkloadPreset {
    /// The mail's test 1: every twentieth tuple of a million blocks.
    W1,
    /// As many dead tuples, at random.
    W2,
    /// A large table with few.
    W3,
    /// Every tuple is dead.
    W4,
    /// Blocks that differ widely.
    W5,
}

impl WorkloadPreset {
    pub const ALL: &[Self] = &[Self::W1, Self::W2, Self::W3, Self::W4, Self::W5];

    pub fn name(self) -> &'static str {
        ["W1", "W2", "W3", "W4", "W5"][self as usize]
    }

    pub fn workload(self) -> Workload {
        let (blocks, dirty_share, fewest_dead, most_dead, most_dead_when_hot, spacing) = match self
        {
            Self::W1 => (1_000_000, 1.0, 10, 10, 0, 20),
            Self::W2 => (1_000_000, 1.0, 10, 10, 0, 0),
            Self::W3 => (10_000_000, 0.01, 1, 3, 0, 0),
            Self::W4 => (100_000, 1.0, 200, 200, 0, 1),
            Self::W5 => (1_000_000, 0.5, 1, 20, 100, 0),
        };
        Workload {
            blocks,
            tuples: 200,
            dirty_share,
            fewest_dead,
            most_dead,
            most_dead_when_hot,
            spacing,
        }
    }
}

impl std::str::FromStr for WorkloadPreset {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("workload", name, Self::ALL, Self::name)
    }
}

impl Workload {
    pub fn check(&self) -> Result<()> {
        let Self { blocks, tuples, fewest_dead, most_dead, spacing, .. } = *self;
        if !(1..=MAX_RACE_BLOCKS).contains(&blocks) {
            let (limit, blocks) = (number(MAX_RACE_BLOCKS as usize), number(blocks as usize));
            refuse!("A race takes from 1 to {limit} blocks, not {blocks}.");
        }
        if !(1..=MAX_TUPLES).contains(&(tuples as usize)) {
            refuse!("A block holds from 1 to {MAX_TUPLES} tuples, not {tuples}.");
        }
        if !(0.0..=1.0).contains(&self.dirty_share) {
            refuse!("The share of dirty blocks must be from 0 to 1.");
        }
        if !(1..=most_dead).contains(&fewest_dead) {
            refuse!("A dirty block cannot have from {fewest_dead} to {most_dead} dead tuples.");
        }
        let most = self.most_when_hot();
        let last = u64::from(most) * u64::from(spacing.max(1));
        if last > tuples.into() {
            refuse!(
                "{} would reach offset {last}, but a block has only {}.",
                count(most as usize, "dead tuple"),
                count(tuples as usize, "tuple")
            );
        }
        Ok(())
    }

    /// The number of TIDs in the table, dead or alive.
    pub fn tids(&self) -> u64 {
        u64::from(self.blocks) * u64::from(self.tuples)
    }

    /// The mean number of dead TIDs in a table of this description.
    pub fn expected_dead(&self) -> f64 {
        let hot = f64::from(self.most_when_hot() - self.most_dead) / HOT_ODDS as f64;
        let per_block = (f64::from(self.fewest_dead + self.most_dead) + hot) / 2.0;
        f64::from(self.blocks) * self.dirty_share * per_block
    }

    /// A block's dead offsets, or none if it is clean. The workload must have passed its check.
    pub fn dead(&self, block: BlockNumber) -> Option<PageBitmap> {
        let hash = murmurhash32(block + 1);
        if f64::from(hash) >= self.dirty_share * 2f64.powi(32) {
            return None;
        }
        let mut random = Random::new(hash);
        let most = if random.below(HOT_ODDS) == 0 { self.most_when_hot() } else { self.most_dead };
        let count = random.within(self.fewest_dead as usize..=most as usize);
        let mut bitmap = [0; size_of::<PageBitmap>()];
        for nth in 1..=count {
            let offset = if self.spacing > 0 {
                nth * self.spacing as usize
            } else {
                // Floyd's sampling: one draw for each offset, and no repeats.
                let top = self.tuples as usize - count + nth;
                Some(random.within(1..=top)).filter(|&drawn| !is_set(&bitmap, drawn)).unwrap_or(top)
            };
            set_bits(&mut bitmap, 0, &[offset as OffsetNumber]);
        }
        Some(bitmap)
    }

    /// Whether every block has the same dead offsets.
    pub fn is_regular(&self) -> bool {
        self.dirty_share == 1.0 && self.spacing > 0 && self.fewest_dead == self.most_when_hot()
    }

    fn most_when_hot(&self) -> u32 {
        self.most_dead.max(self.most_dead_when_hot)
    }
}
