//! A race, run a short step at a time. To cancel it, drop it.
//!
//! First the rivals take turns to be built. Then each round generates one piece of lookups in
//! each order, and the rivals take turns at it, so that a machine's moods touch all alike.

use super::lookups::{DeadBlocks, Lookups};
use super::plan::{RaceOptions, Sample, Turn, hasten};
use super::rival::{self, Rival};
use super::{Order, Spread, Standing, Timing, Workload};
use crate::error::{Result, refuse};
use crate::page::BlockNumber;
use crate::timing::Clock;
use serde::Serialize;
use std::collections::VecDeque;

/// The lookups in one call. V8 swaps optimised code in only between calls, so they are short.
const LAP: usize = 1 << 13;
/// The lookups that a step generates.
const GENERATED: usize = 1 << 18;
/// A step's lookups end after this long.
const STEP_MS: f64 = 25.0;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct RaceProgress {
    /// The share of turns that are over, from 0 to 1. Only a finished race has 1.
    pub share: f64,
    /// What the next step does, in words.
    pub activity: String,
}

pub struct Race {
    workload: Workload,
    sample: Option<Sample>,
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
            sample: options.sample,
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

    /// The same race, with its first times as early as they can be had.
    pub(super) fn watched(options: &RaceOptions) -> Result<Self> {
        let mut race = Self::new(options)?;
        hasten(&mut race.turns);
        Ok(race)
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
        // A sample goes round its piece until the turn's time is up.
        let (first, mut next) = (self.done % len, self.done % len);
        let turn_ms = self.sample.map_or(f64::INFINITY, |sample| sample.turn_ms.into());
        // So that an answer which a rival leaves out cannot be the last rival's.
        answers[first..len].fill(u8::MAX);
        let (start, mut ms) = (clock(), 0.0);
        while next < len && ms < STEP_MS && self.ms + ms < turn_ms {
            let lap = next..len.min(next + LAP);
            next = lap.end;
            let (blocks, offsets, answers) =
                (&blocks[lap.clone()], &offsets[lap.clone()], &mut answers[lap]);
            match timing.batched {
                true => rival.has_many(blocks, offsets, answers)?,
                false => rival.has_each(blocks, offsets, answers),
            }
            ms = clock() - start;
        }
        let (mut hits, mut wrong) = (0, 0);
        for (&answer, &right) in answers[first..next].iter().zip(&expected[first..next]) {
            hits += u32::from(answer);
            wrong += u32::from(answer != right);
        }
        if wrong > 0 {
            refuse!("{name} gave {wrong} wrong answers to {} lookups.", next - first);
        }
        timing.hits += u64::from(hits);
        timing.lookups += (next - first) as u64;
        self.done += next - first;
        timing.ms += ms;
        self.ms += ms;
        let over = if self.sample.is_some() { self.ms >= turn_ms } else { self.done == len };
        if over {
            timing.ns.add(self.ms * 1e6 / self.done as f64);
        }
        Ok(over)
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
