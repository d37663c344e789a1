//! Times two rivals on pages of all kinds, for a rule to choose by and for the worst case of each.

use super::{Finding, Loss, Population, Rule, Sample, Stopwatch, quantile};
use crate::compact::Algorithm;
use crate::error::Result;
use crate::job::Clock;
use crate::page::MAX_TUPLES;
use crate::random::Random;
use serde::{Deserialize, Serialize};

/// Random kinds of page. The rule is fitted to the first half, and judged on the second.
pub const SAMPLES: usize = 200;
/// Worst cases lie in corners, which chance seldom hits.
const CORNER_TUPLES: [usize; 7] = [2, 4, 16, 64, 136, 226, MAX_TUPLES];
const CORNERS: usize = CORNER_TUPLES.len() * 4;
/// The worst of many noisy timings is also the unluckiest, so these are timed afresh.
const FINALISTS: usize = 3;
const FINAL_ROUNDS: usize = 5;
pub const SLICES: usize = SAMPLES + CORNERS + 2 * FINALISTS + 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Verdict {
    pub rule: Rule,
    /// On the pages that the rule was not fitted to: its own, and that of always using each rival.
    pub losses: [Loss; 3],
    /// For each rival, the kind of page on which it falls furthest behind.
    pub worst: [Sample; 2],
}

#[derive(Default)]
pub struct Sampler {
    samples: Vec<Sample>,
    finalists: [Vec<Sample>; 2],
}

impl Sampler {
    pub fn advance(
        &mut self,
        rivals: [Algorithm; 2],
        slice: usize,
        stopwatch: &mut Stopwatch,
        clock: Clock<'_>,
    ) -> Result<Finding> {
        if slice < SAMPLES + CORNERS {
            let population =
                slice.checked_sub(SAMPLES).map_or_else(|| random_population(slice), corner);
            let sample =
                Sample { population, times: stopwatch.duel(rivals, &population.pool(0)?, clock)? };
            self.samples.push(sample);
            return Ok(Finding::Sample(sample));
        }
        let Some(rival) = self.finalists.iter().position(|finalists| finalists.len() < FINALISTS)
        else {
            return Ok(Finding::Verdict(Box::new(self.verdict())));
        };

        let is_new = |sample: &&Sample| {
            self.finalists[rival].iter().all(|known| known.population != sample.population)
        };
        let population = worst_for(rival, self.samples.iter().filter(is_new)).population;
        let mut rounds = [Vec::new(), Vec::new()];
        for round in 1..=FINAL_ROUNDS {
            let times = stopwatch.duel(rivals, &population.pool(round)?, clock)?;
            rounds.iter_mut().zip(times).for_each(|(rounds, time)| rounds.push(time));
        }
        self.finalists[rival]
            .push(Sample { population, times: rounds.map(|times| quantile(&times, 0.5)) });
        Ok(Finding::Nothing)
    }

    fn verdict(&self) -> Verdict {
        let (seen, unseen) = self.samples[..SAMPLES].split_at(SAMPLES / 2);
        let rule = Rule::fit(seen);
        Verdict {
            rule,
            losses: [rule, Rule::always(0), Rule::always(1)].map(|rule| rule.loss(unseen)),
            worst: [0, 1].map(|rival| worst_for(rival, self.finalists[rival].iter())),
        }
    }
}

fn worst_for<'a>(rival: usize, samples: impl Iterator<Item = &'a Sample>) -> Sample {
    let handicap = |sample: &Sample| sample.times[rival] / sample.times[1 - rival];
    *samples.max_by(|a, b| handicap(a).total_cmp(&handicap(b))).expect("there are samples")
}

/// Every doubling of the tuples is equally likely, and a third of the pages are in pointer order.
fn random_population(index: usize) -> Population {
    let mut random = Random::new(index as u32);
    let octave = 2 << random.below(7);
    let tuples = random.within(octave + 1..=2 * octave + octave / 4).min(MAX_TUPLES);
    let disorder = [0, random.within(10..=90) as u8, 100][random.below(3)];
    let mut population =
        Population::new(tuples, random.within(1..=99), disorder, random.below(2) == 0);
    // It takes two strays to trade places.
    if tuples * usize::from(disorder) < 150 {
        population.disorder = 0;
    }
    population
}

fn corner(index: usize) -> Population {
    let (dead_percent, disorder) = ([0, 100][index % 2], [0, 100][index / 2 % 2]);
    Population::new(CORNER_TUPLES[index / 4], dead_percent, disorder, false)
}
