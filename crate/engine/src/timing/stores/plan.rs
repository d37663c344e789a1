//! What a race is asked to do, and the turns that this comes to.

use super::{Order, Standing, Workload};
use crate::error::{Result, refuse};
use crate::words::number;
use serde::Deserialize;
use std::collections::VecDeque;

/// The most dead TIDs that a race may hold, summed over its rivals, who are all kept at once.
pub const MAX_RACE_TIDS: usize = 200_000_000;
/// The most lookups that are generated at once. They take eight bytes each.
const PIECE: usize = 1 << 20;

#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct RaceOptions {
    pub workload: Workload,
    /// The names of stores.
    pub rivals: Vec<String>,
    /// How often each rival is built.
    pub builds: u32,
    /// Without it, every TID is looked up once in each order.
    #[cfg_attr(feature = "javascript", tsify(optional))]
    pub sample: Option<Sample>,
}

/// In each round and order, each rival makes as many lookups as it can in its turn.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Sample {
    pub rounds: u32,
    /// Browsers' clocks are too coarse for less than 20.
    pub turn_ms: u32,
}

#[derive(Clone, Copy)]
pub enum Turn {
    Build { rival: usize },
    Generate { order: Order, first: u64, len: usize },
    Look { rival: usize, timing: usize, len: usize },
}

impl RaceOptions {
    pub(super) fn check(&self) -> Result<()> {
        self.workload.check()?;
        if self.rivals.is_empty() {
            refuse!("A race needs at least one store.");
        }
        let Sample { rounds, turn_ms } = self.sample.unwrap_or(Sample { rounds: 1, turn_ms: 1 });
        for (what, asked, most) in
            [("builds", self.builds, 100), ("rounds", rounds, 100), ("ms for a turn", turn_ms, 250)]
        {
            if !(1..=most).contains(&asked) {
                refuse!("A race takes from 1 to {most} {what}, not {asked}.");
            }
        }
        let (dead, each) =
            (self.workload.expected_dead() as usize, MAX_RACE_TIDS / self.rivals.len());
        if dead > each {
            refuse!(
                "{} dead TIDs are too many: the stores of a race may hold {} between them, or {} each.",
                number(dead),
                number(MAX_RACE_TIDS),
                number(each)
            );
        }
        Ok(())
    }

    /// A sample's piece goes round a small table many times, to last long enough for the clock.
    pub(super) fn piece(&self) -> usize {
        if self.sample.is_some() { PIECE } else { self.workload.tids().min(PIECE as u64) as usize }
    }

    pub(super) fn turns(&self, standings: &[Standing]) -> VecDeque<Turn> {
        let mut turns = VecDeque::new();
        for _ in 0..self.builds {
            turns.extend((0..standings.len()).map(|rival| Turn::Build { rival }));
        }
        let (tids, piece) = (self.workload.tids(), self.piece() as u64);
        let rounds = self.sample.map_or(tids.div_ceil(piece), |sample| sample.rounds.into());
        for round in 0..rounds {
            // Rounds start evenly spread over the scan. In a full race they meet.
            let (first, next) = (tids * round / rounds, tids * (round + 1) / rounds);
            let len = if self.sample.is_some() { piece } else { next - first } as usize;
            for order in [Order::Ordered, Order::Shuffled] {
                turns.push_back(Turn::Generate { order, first, len });
                for (rival, standing) in standings.iter().enumerate() {
                    let timings = (0..standing.timings.len())
                        .filter(|&at| standing.timings[at].order == order);
                    timings.for_each(|timing| turns.push_back(Turn::Look { rival, timing, len }));
                }
            }
        }
        turns
    }
}

/// Reorders `turns` for someone who is watching: each rival makes its first shuffled lookups as soon
/// as it has been built once. Every turn is still taken, on the same lookups.
pub(super) fn hasten(turns: &mut VecDeque<Turn>) {
    let mut rest = Vec::from(std::mem::take(turns));
    let is_shuffling = |turn: &Turn| matches!(turn, Turn::Generate { order: Order::Shuffled, .. });
    let Some(start) = rest.iter().position(is_shuffling) else { return turns.extend(rest) };
    let looks = rest[start + 1..].iter().take_while(|turn| matches!(turn, Turn::Look { .. }));
    let end = start + 1 + looks.count();
    let mut built = 0;
    for turn in rest.drain(start..end) {
        if matches!(turn, Turn::Look { rival, .. } if rival == built) {
            turns.push_back(Turn::Build { rival: built });
            built += 1;
        }
        turns.push_back(turn);
    }
    // The first round in order comes before the second builds, so that every chart has its bars.
    let builds = rest.iter().take_while(|turn| matches!(turn, Turn::Build { .. })).count();
    turns.extend(rest[builds..start].iter().chain(&rest[built..builds]).chain(&rest[start..]));
}
