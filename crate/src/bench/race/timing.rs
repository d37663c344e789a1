//! What a race found, in numbers and in words.

use crate::compact::{Action, Algorithm, Area, Event, Stage};
use crate::words::{decimal, number, times};
use compactify_engine::timing::LEAST_NS;
use serde::{Deserialize, Serialize};

/// Closer than this, two times may be in either order the next time.
const TIE: f64 = 1.1;

/// The mean time that an algorithm takes for one page.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Timing {
    pub algorithm: Algorithm,
    pub nanoseconds: f64,
    /// In the order in which they run. They add up to the whole.
    pub stages: Vec<StageTime>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct StageTime {
    pub stage: Stage,
    pub nanoseconds: f64,
}

impl Timing {
    /// From the time to the start of each of the algorithm's stages, and to the end.
    pub fn new(algorithm: Algorithm, marks: &[f64]) -> Self {
        let total = (marks[marks.len() - 1] - marks[0]).max(LEAST_NS);
        let (mut stages, mut start) = (Vec::new(), 0.0);
        for (i, &stage) in algorithm.stages().iter().enumerate() {
            // Noise can put the marks around a short stage in the wrong order.
            let end = (marks[i + 1] - marks[0]).max(start).min(total);
            let end = if i + 2 == marks.len() { total } else { end };
            stages.push(StageTime { stage, nanoseconds: end - start });
            start = end;
        }
        Self { algorithm, nanoseconds: total, stages }
    }

    /// The nanoseconds of `stage`, which are none if the algorithm lacks it.
    pub fn of(&self, stage: Stage) -> f64 {
        self.stages.iter().find(|time| time.stage == stage).map_or(0.0, |time| time.nanoseconds)
    }

    /// The stage in which the algorithm does `action`.
    pub fn stage_of(&self, action: &Action) -> Stage {
        let buffers = self.algorithm.stages().contains(&Stage::Buffer);
        match action {
            Action::Remark(_) => Stage::Collect,
            Action::Sort(_) | Action::Compare(..) | Action::Swap(..) => Stage::Sort,
            Action::Copy(copy) if copy.to == Area::Scratch && buffers => Stage::Buffer,
            Action::Copy(_) => Stage::Copy,
        }
    }

    /// The nanosecond at which each of a trace's events ends. The events of a stage share its time
    /// equally, and remarks take none.
    pub fn moments(&self, events: &[Event]) -> Vec<f64> {
        let stages = || events.iter().map(|event| self.stage_of(&event.action));
        let (mut moments, mut start) = (vec![self.of(Stage::Collect); events.len()], 0.0);
        for &StageTime { stage, nanoseconds } in &self.stages {
            let (all, mut done) = (stages().filter(|&own| own == stage).count(), 0);
            for (moment, own) in moments.iter_mut().zip(stages()) {
                done += usize::from(own == stage && stage != Stage::Collect);
                if done > 0 {
                    *moment = start + nanoseconds * (done as f64 / all as f64);
                }
            }
            start += nanoseconds;
        }
        moments
    }

    fn label(&self) -> &'static str {
        self.algorithm.about().label
    }
}

/// `840 ns`, `7.9 µs`.
pub fn duration(nanoseconds: f64) -> String {
    match nanoseconds.round() as usize {
        whole @ ..1000 => format!("{} ns", number(whole)),
        _ => format!("{} µs", decimal(nanoseconds / 1000.0)),
    }
}

/// One sentence. Of several timings it takes the quickest and the slowest, and names the stage in
/// which the slowest loses most.
pub fn where_time_went(timings: &[Timing]) -> String {
    let by_time = |a: &&Timing, b: &&Timing| a.nanoseconds.total_cmp(&b.nanoseconds);
    let (Some(quick), Some(slow)) =
        (timings.iter().min_by(by_time), timings.iter().max_by(by_time))
    else {
        return String::new();
    };
    let ratio = slow.nanoseconds / quick.nanoseconds;
    let loss =
        |time: &&StageTime| time.nanoseconds - if ratio < TIE { 0.0 } else { quick.of(time.stage) };
    let Some(worst) = slow.stages.iter().max_by(|a, b| loss(a).total_cmp(&loss(b))) else {
        return String::new();
    };
    let share = (worst.nanoseconds / slow.nanoseconds * 100.0).round() as usize;
    let spends = format!("spends {share}% of its time {}", worst.stage.label());
    let (winner, loser) = (quick.label(), slow.label());
    match timings.len() {
        1 => format!("{loser} takes {}, and {spends}.", duration(slow.nanoseconds)),
        _ if ratio < TIE => format!("{winner} is about as fast as {loser}, which {spends}."),
        _ => format!("{winner} is {} as fast as {loser}, which {spends}.", times(ratio)),
    }
}
