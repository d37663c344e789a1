//! Which rows of a table are dead. Any page's can be worked out from its place alone, so that a
//! billion rows need no list.

use crate::error::{Error, Result, refuse};
use crate::page::{MAX_TUPLES, OffsetNumber};
use crate::words::{parse_share, percent};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Clustered deletes take one stretch out of each of this many parts of the table.
const CLUSTERS: u64 = 16;
const BITS_PER_WORD: usize = u64::BITS as usize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub enum Deletes {
    Every(u32),
    /// These three take a share of the rows, from 0 to 1.
    Random(f64),
    Clustered(f64),
    Oldest(f64),
}

/// A bit for each tuple of a page, the first one lowest.
#[derive(Clone, Copy, Default)]
pub struct DeadTuples([u64; MAX_TUPLES.div_ceil(BITS_PER_WORD)]);

impl DeadTuples {
    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn highest(&self) -> Option<OffsetNumber> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        Some((u64::BITS * word as u32 + self.0[word].ilog2() + 1) as OffsetNumber)
    }

    pub fn offsets(&self) -> Vec<OffsetNumber> {
        let is_dead = |&offset: &OffsetNumber| {
            let bit = usize::from(offset - 1);
            has_bit(self.0[bit / BITS_PER_WORD], (bit % BITS_PER_WORD) as u64)
        };
        (1..=self.highest().unwrap_or(0)).filter(is_dead).collect()
    }

    /// Sets those of the bits in `bits` for which the word from `pattern` has one.
    fn set(&mut self, bits: Range<u64>, pattern: impl Fn(u64) -> u64) {
        for (first, word) in (0..).step_by(BITS_PER_WORD).zip(&mut self.0) {
            let below = |end: u64| lowest_bits(end.saturating_sub(first));
            let mask = below(bits.end) & !below(bits.start);
            if mask != 0 {
                *word |= mask & pattern(first);
            }
        }
    }
}

impl Deletes {
    /// The dead among `rows`, which are one page's out of `total`, counted from 0.
    pub fn among(self, rows: Range<u64>, total: u64) -> DeadTuples {
        let (mut dead, len) = (DeadTuples::default(), rows.end - rows.start);
        let on_page = |stretch: Range<u64>| {
            stretch.start.saturating_sub(rows.start)
                ..stretch.end.saturating_sub(rows.start).min(len)
        };
        match self {
            Self::Every(n) => {
                let n = u64::from(n);
                let comb =
                    (0..BITS_PER_WORD).step_by(n as usize).fold(0, |comb, bit| comb | 1u64 << bit);
                let first_tooth = |bit: u64| (n - 1 - (rows.start + bit) % n) as u32;
                dead.set(0..len, |bit| comb.checked_shl(first_tooth(bit)).unwrap_or(0));
            }
            Self::Random(share) => dead.set(0..len, |bit| random_bits(rows.start + bit, share)),
            Self::Oldest(share) => dead.set(on_page(0..part(total, share)), |_| u64::MAX),
            Self::Clustered(share) => {
                let span = total.div_ceil(CLUSTERS);
                for cluster in rows.start / span..=(rows.end - 1) / span {
                    let length = part(span, share);
                    let start = cluster * span + mix(cluster) % (span - length + 1);
                    dead.set(on_page(start..start + length), |_| u64::MAX);
                }
            }
        }
        dead
    }

    pub fn check(self) -> Result<()> {
        match self {
            Self::Every(0) => {
                refuse!("Every 0th row cannot be deleted: the step must be 1 or more.")
            }
            Self::Random(share) | Self::Clustered(share) | Self::Oldest(share)
                if !(0.0..=1.0).contains(&share) =>
            {
                refuse!("The share of deleted rows must lie between 0 and 1.")
            }
            _ => Ok(()),
        }
    }
}

fn has_bit(word: u64, bit: u64) -> bool {
    word >> bit & 1 != 0
}

/// A mask of so many bits, or of all if there are fewer.
fn lowest_bits(count: u64) -> u64 {
    if count < u64::BITS.into() { (1 << count) - 1 } else { u64::MAX }
}

fn part(whole: u64, share: f64) -> u64 {
    (whole as f64 * share).round() as u64
}

/// 64 bits, each set with probability `share`. From its last binary digit up, a one ORs in a fair
/// coin and a zero ANDs one in.
fn random_bits(seed: u64, share: f64) -> u64 {
    const DIGITS: u64 = 20;
    let odds = part(1 << DIGITS, share);
    if odds >> DIGITS != 0 {
        return u64::MAX;
    }
    (odds.trailing_zeros().into()..DIGITS).fold(0, |bits, digit| {
        let coins = mix(seed * DIGITS + digit);
        if has_bit(odds, digit) { bits | coins } else { bits & coins }
    })
}

/// SplitMix64's output function: random access to a random stream.
fn mix(n: u64) -> u64 {
    const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;
    const MULTIPLIERS: [u64; 2] = [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb];
    const SHIFTS: [u32; 3] = [30, 27, 31];
    let n = (n + 1).wrapping_mul(GOLDEN_GAMMA);
    let n = (n ^ n >> SHIFTS[0]).wrapping_mul(MULTIPLIERS[0]);
    let n = (n ^ n >> SHIFTS[1]).wrapping_mul(MULTIPLIERS[1]);
    n ^ n >> SHIFTS[2]
}

impl std::str::FromStr for Deletes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let deletes = match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["every", n] => n.parse().ok().filter(|&n| n > 0).map(Self::Every),
            [share] | ["random", share] => parse_share(share).map(Self::Random),
            ["clustered", share] => parse_share(share).map(Self::Clustered),
            ["oldest", share] => parse_share(share).map(Self::Oldest),
            _ => None,
        };
        match deletes {
            Some(deletes) => Ok(deletes),
            None => refuse!(
                "\"{text}\" does not say what to delete. Write \"every 3\", \"random 20%\", \
                 \"clustered 20%\" or \"oldest 20%\"."
            ),
        }
    }
}

impl std::fmt::Display for Deletes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::Every(n) => write!(f, "every {n}"),
            Self::Random(share) => write!(f, "random {}", percent(share)),
            Self::Clustered(share) => write!(f, "clustered {}", percent(share)),
            Self::Oldest(share) => write!(f, "oldest {}", percent(share)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counted from 1, over pages of 226 rows.
    fn dead_rows(deletes: &str, total: u64) -> Vec<u64> {
        let deletes: Deletes = deletes.parse().unwrap();
        let page = |first: u64| {
            let offsets = deletes.among(first..total.min(first + 226), total).offsets();
            offsets.into_iter().map(move |offset| first + u64::from(offset))
        };
        (0..total).step_by(226).flat_map(page).collect()
    }

    #[test]
    fn every_nth_row_is_a_multiple_of_n() {
        for n in [1, 2, 7, 63, 64, 65, 500] {
            assert!(
                dead_rows(&format!("every {n}"), 2000)
                    .into_iter()
                    .eq((n..=2000).step_by(n as usize)),
                "{n}"
            );
        }
    }

    #[test]
    fn shares_come_out_in_their_own_shapes() {
        let runs = |rows: &[u64]| rows.chunk_by(|a, b| a + 1 == *b).count();
        assert!(dead_rows("oldest 12.5%", 80_000).into_iter().eq(1..=10_000));
        let clustered = dead_rows("clustered 12.5%", 80_000);
        assert_eq!((clustered.len(), runs(&clustered)), (10_000, 16));
        let random = dead_rows("10%", 100_000);
        assert!(random.len().abs_diff(10_000) < 300 && runs(&random).abs_diff(9_000) < 300);
        assert_eq!((dead_rows("100%", 999).len(), dead_rows("0%", 999).len()), (999, 0));
    }
}
