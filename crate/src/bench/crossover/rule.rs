//! Fits a rule for choosing between two algorithms, from what is known before any tuple moves.

use super::Population;
use serde::{Deserialize, Serialize};

/// A kind of page, and the nanoseconds that each rival takes on it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Sample {
    pub population: Population,
    pub times: [f64; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub enum Feature {
    LiveTuples,
    LiveBytes,
}

/// How the order of the tuples bears on a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub enum OrderClause {
    Ignored,
    /// Pointer order is reason enough to choose the exception.
    Suffices,
    /// The exception is chosen only for pages in pointer order.
    Required,
}

/// Chooses rival number `exception` if `feature` is at most `limit`, and else the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Rule {
    pub exception: usize,
    pub feature: Feature,
    pub limit: usize,
    pub order: OrderClause,
}

/// How much longer a choice takes than the better rival, as a share of that one's time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Loss {
    pub mean: f64,
    pub worst: f64,
}

impl Feature {
    fn of(self, population: &Population) -> usize {
        match self {
            Self::LiveTuples => population.live(),
            Self::LiveBytes => population.live() * population.tuple_size(),
        }
    }
}

impl Rule {
    pub fn always(rival: usize) -> Self {
        Self {
            exception: 1 - rival,
            feature: Feature::LiveTuples,
            limit: 0,
            order: OrderClause::Ignored,
        }
    }

    /// The rule that loses least. A more involved one has to be clearly better than a plainer one.
    pub fn fit(samples: &[Sample]) -> Self {
        const CLEARLY: f64 = 0.005;
        let loss = |rule: Self| rule.loss(samples).mean;
        let best_of = |rules: &mut dyn Iterator<Item = Self>| {
            rules.min_by(|&a, &b| loss(a).total_cmp(&loss(b)))
        };

        let mut best = best_of(&mut [0, 1].map(Self::always).into_iter()).expect("two rules");
        for order in [OrderClause::Ignored, OrderClause::Suffices, OrderClause::Required] {
            for feature in [Feature::LiveTuples, Feature::LiveBytes] {
                let limits = samples.iter().map(|sample| feature.of(&sample.population)).chain([0]);
                let mut rules = limits.flat_map(|limit| {
                    [0, 1].map(|exception| Self { exception, feature, limit, order })
                });
                best = best_of(&mut rules)
                    .filter(|&rule| loss(rule) + CLEARLY < loss(best))
                    .unwrap_or(best);
            }
        }
        best
    }

    pub fn choose(&self, population: &Population) -> usize {
        let (small, presorted) =
            (self.feature.of(population) <= self.limit, population.disorder == 0);
        let excepted = match self.order {
            OrderClause::Ignored => small,
            OrderClause::Suffices => small || presorted,
            OrderClause::Required => small && presorted,
        };
        if excepted { self.exception } else { 1 - self.exception }
    }

    pub fn loss(&self, samples: &[Sample]) -> Loss {
        let losses = samples.iter().map(|Sample { population, times }| {
            times[self.choose(population)] / times[0].min(times[1]) - 1.0
        });
        Loss {
            mean: losses.clone().sum::<f64>() / samples.len().max(1) as f64,
            worst: losses.fold(0.0, f64::max),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples(first_wins: impl Fn(&Population) -> bool) -> Vec<Sample> {
        let populations = (3..60).flat_map(|tuples| {
            [0, 100].map(|disorder| Population::new(tuples, 30, disorder, false))
        });
        let times =
            |population| if first_wins(&population) { [100.0, 200.0] } else { [300.0, 200.0] };
        populations.map(|population| Sample { population, times: times(population) }).collect()
    }

    #[test]
    fn finds_the_rule_behind_the_timings() {
        let few = samples(|population| population.live() <= 12);
        let expected = Rule {
            exception: 0,
            feature: Feature::LiveTuples,
            limit: 12,
            order: OrderClause::Ignored,
        };
        assert_eq!(Rule::fit(&few), expected);
        let few_or_sorted =
            samples(|population| population.live() <= 12 || population.disorder == 0);
        assert_eq!(Rule::fit(&few_or_sorted), Rule { order: OrderClause::Suffices, ..expected });
        assert_eq!(Rule::fit(&samples(|_| false)), Rule::always(1));
    }

    #[test]
    fn a_loss_is_measured_against_the_better_rival() {
        let half = samples(|population| population.disorder == 0);
        assert_eq!(Rule::always(1).loss(&half), Loss { mean: 0.5, worst: 1.0 });
    }
}
