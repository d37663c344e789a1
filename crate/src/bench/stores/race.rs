//! A race, run a short step at a time. To cancel it, drop it.
//!
//! First the rivals take turns to be built. Then each round generates one piece of lookups in
//! each order, and the rivals take turns at it, so that a machine's moods touch all alike.

use super::lookups::{DeadBlocks, Lookups};
use super::rival::{self, Rival, one_at_a_time};
use super::{Order, Spread, Standing, Timing, Workload};
use crate::bench::Clock;
use crate::error::{Result, refuse};
use crate::page::BlockNumber;
use crate::words::number;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use tsify::Tsify;

/// The most dead TIDs that a race may hold, summed over its rivals, who are all kept at once.
pub const MAX_RACE_TIDS: usize = 200_000_000;
const MAX_ROUNDS: u32 = 100;
/// The most lookups in a round. They take eight bytes each.
const PIECE: usize = 1 << 21;
/// The lookups in one call. V8 swaps optimised code in only between calls, so they are short.
const LAP: usize = 1 << 13;
/// The lookups that a step generates.
const GENERATED: usize = 1 << 18;
/// A step's lookups end after this long, and so does a turn in a race that samples.
const STEP_MS: f64 = 25.0;

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct RaceOptions {
    pub workload: Workload,
    /// The names of stores.
    pub rivals: Vec<String>,
    /// How often each rival is built.
    pub builds: u32,
    /// The rounds of sampled lookups. Without it, every TID is looked up once in each order.
    #[tsify(optional)]
    pub rounds: Option<u32>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct RaceProgress {
    /// The share of turns that are over, from 0 to 1. Only a finished race has 1.
    pub share: f64,
    /// What the next step does, in words.
    pub activity: String,
}

#[derive(Clone, Copy)]
enum Turn {
    Build { rival: usize },
    Generate { order: Order, first: u64, len: usize },
    Look { rival: usize, timing: usize, len: usize },
}

pub struct Race {
    workload: Workload,
    sampled: bool,
    rivals: Vec<Box<dyn Rival>>,
    standings: Vec<Standing>,
    turns: VecDeque<Turn>,
    all_turns: usize,
    /// The blocks or lookups that the current turn has behind it, and the time that they took.
    done: usize,
    ms: f64,
    dead: DeadBlocks,
    lookups: Lookups,
}

impl Race {
    /// Refuses at once what is too large, and does no long work.
    pub fn new(options: &RaceOptions) -> Result<Self> {
        options.check()?;
        let RaceOptions { workload, rivals: names, .. } = options;
        let rivals =
            names.iter().map(|name| rival::named(name, workload)).collect::<Result<Vec<_>>>()?;
        let standings: Vec<_> = names
            .iter()
            .zip(&rivals)
            .map(|(name, rival)| standing(name, rival.batches()))
            .collect();
        let turns = options.turns(&standings);
        Ok(Self {
            workload: *workload,
            sampled: options.rounds.is_some(),
            rivals,
            standings,
            all_turns: turns.len(),
            turns,
            done: 0,
            ms: 0.0,
            dead: DeadBlocks::default(),
            lookups: Lookups::with_room(options.piece())?,
        })
    }

    /// Works for some tens of milliseconds, or longer while a large hash table doubles.
    pub fn step(&mut self, clock: Clock<'_>) -> Result<RaceProgress> {
        let over = match self.turns.front() {
            Some(&Turn::Build { rival }) => self.build(rival, clock)?,
            Some(&Turn::Look { rival, timing, len }) => self.look(rival, timing, len, clock)?,
            Some(&Turn::Generate { order, first, len }) => {
                let slots = self.done..len.min(self.done + GENERATED);
                self.done = slots.end;
                self.lookups.generate(&self.workload, order, first, slots);
                self.done == len
            }
            None => true,
        };
        if over {
            self.turns.pop_front();
            (self.done, self.ms) = (0, 0.0);
        }
        Ok(self.progress())
    }

    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    fn progress(&self) -> RaceProgress {
        let activity = match self.turns.front() {
            Some(&Turn::Build { rival }) => format!("Building {}", self.standings[rival].name),
            Some(&Turn::Look { rival, .. }) => format!("Timing {}", self.standings[rival].name),
            Some(Turn::Generate { .. }) => "Generating lookups".to_owned(),
            None => "Finished".to_owned(),
        };
        RaceProgress { share: 1.0 - self.turns.len() as f64 / self.all_turns as f64, activity }
    }

    fn build(&mut self, rival: usize, clock: Clock<'_>) -> Result<bool> {
        let (rival, standing) = (&mut self.rivals[rival], &mut self.standings[rival]);
        if self.done == 0 {
            *rival = rival::named(&standing.name, &self.workload)?;
            standing.dead_tids = 0;
        }
        let next = self.dead.generate(&self.workload, self.done as BlockNumber);
        let over = next == self.workload.blocks;
        let start = clock();
        for (block, offsets) in self.dead.iter() {
            rival.add_block(block, offsets)?;
            standing.dead_tids += offsets.len() as u64;
        }
        if over {
            rival.finish();
        }
        self.ms += clock() - start;
        self.done = next as usize;
        standing.memory_bytes = rival.memory_bytes();
        if over {
            standing.build_ms.add(self.ms);
        }
        Ok(over)
    }

    fn look(&mut self, rival: usize, timing: usize, len: usize, clock: Clock<'_>) -> Result<bool> {
        let (rival, Standing { name, timings, .. }) =
            (&*self.rivals[rival], &mut self.standings[rival]);
        let timing = &mut timings[timing];
        let Lookups { blocks, offsets, expected, answers } = &mut self.lookups;
        let first = self.done;
        // So that an answer which a rival leaves out cannot be the last rival's.
        answers[first..len].fill(u8::MAX);
        let (start, mut ms) = (clock(), 0.0);
        while self.done < len && ms < STEP_MS {
            let lap = self.done..len.min(self.done + LAP);
            self.done = lap.end;
            let (blocks, offsets, answers) =
                (&blocks[lap.clone()], &offsets[lap.clone()], &mut answers[lap]);
            match timing.batched {
                true => rival.has_many(blocks, offsets, answers)?,
                false => one_at_a_time(rival, blocks, offsets, answers),
            }
            ms = clock() - start;
        }
        if let Some(wrong) = (first..self.done).find(|&slot| answers[slot] != expected[slot]) {
            refuse!("{name} is wrong about ({},{}).", blocks[wrong], offsets[wrong]);
        }
        timing.hits += answers[first..self.done].iter().map(|&hit| u64::from(hit)).sum::<u64>();
        timing.lookups += (self.done - first) as u64;
        timing.ms += ms;
        self.ms += ms;
        let over = self.sampled || self.done == len;
        if over {
            timing.ns.add(self.ms * 1e6 / self.done as f64);
        }
        Ok(over)
    }
}

impl RaceOptions {
    fn check(&self) -> Result<()> {
        self.workload.check()?;
        if self.rivals.is_empty() {
            refuse!("A race needs at least one store.");
        }
        for (what, times) in [("builds", self.builds), ("rounds", self.rounds.unwrap_or(1))] {
            if !(1..=MAX_ROUNDS).contains(&times) {
                refuse!("A race takes from 1 to {MAX_ROUNDS} {what}, not {times}.");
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

    /// A sample of a small table goes round it many times, to last long enough for the clock.
    fn piece(&self) -> usize {
        if self.rounds.is_some() { PIECE } else { self.workload.tids().min(PIECE as u64) as usize }
    }

    fn turns(&self, standings: &[Standing]) -> VecDeque<Turn> {
        let mut turns = VecDeque::new();
        for _ in 0..self.builds {
            turns.extend((0..standings.len()).map(|rival| Turn::Build { rival }));
        }
        let (tids, piece) = (self.workload.tids(), self.piece() as u64);
        let rounds = self.rounds.map_or(tids.div_ceil(piece), u64::from);
        for round in 0..rounds {
            // Rounds start evenly spread over the scan. In a full race they meet.
            let (first, next) = (tids * round / rounds, tids * (round + 1) / rounds);
            let len = if self.rounds.is_some() { piece } else { next - first } as usize;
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

fn standing(name: &str, batches: bool) -> Standing {
    let mut timings = Vec::new();
    for batched in [false, true].into_iter().filter(|&batched| batches || !batched) {
        for order in [Order::Ordered, Order::Shuffled] {
            timings.push(Timing {
                order,
                batched,
                lookups: 0,
                hits: 0,
                ms: 0.0,
                ns: Spread::default(),
            });
        }
    }
    Standing {
        name: name.to_owned(),
        dead_tids: 0,
        memory_bytes: 0,
        build_ms: Spread::default(),
        timings,
    }
}
