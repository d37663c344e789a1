//! What a race measures.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// As the TIDs lie in the heap.
    Ordered,
    Shuffled,
}

/// One rival's figures so far.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    pub name: String,
    pub dead_tids: u64,
    pub memory_bytes: u64,
    pub build_ms: Spread,
    pub timings: Vec<Timing>,
}

/// Lookups of one order, made one at a time or in batches.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Timing {
    pub order: Order,
    pub batched: bool,
    pub lookups: u64,
    /// Every answer has been checked against the workload.
    pub hits: u64,
    /// The time that all the lookups took.
    pub ms: f64,
    /// Nanoseconds for a lookup, by round.
    pub ns: Spread,
}

/// The rounds of one measure, in ascending order, and their quartiles. All 0 before the first.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Spread {
    pub rounds: Vec<f64>,
    pub low: f64,
    pub median: f64,
    pub high: f64,
}

impl Spread {
    pub(super) fn add(&mut self, round: f64) {
        self.rounds.insert(self.rounds.partition_point(|&other| other < round), round);
        [self.low, self.median, self.high] = [0.25, 0.5, 0.75].map(|share| {
            let at = share * (self.rounds.len() - 1) as f64;
            let (below, above) =
                (self.rounds[at.floor() as usize], self.rounds[at.ceil() as usize]);
            below + (above - below) * at.fract()
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_are_interpolated() {
        let mut spread = Spread::default();
        [9.0, 1.0, 3.0, 5.0].into_iter().for_each(|round| spread.add(round));
        assert_eq!([spread.low, spread.median, spread.high], [2.5, 4.0, 6.0]);
    }
}
