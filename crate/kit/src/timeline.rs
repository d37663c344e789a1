//! When each step of an animation happens.

/// The steps of one animation, grouped in chapters. Times are seconds at normal speed.
#[derive(Clone, Debug, Default)]
pub struct Timeline {
    /// When each step begins, and when it is complete.
    starts: Vec<f64>,
    pub(super) ends: Vec<f64>,
    pub(super) chapter_ends: Vec<f64>,
    /// Where a speaker would pause. If there are none, the player picks some.
    pub(super) key_moments: Vec<f64>,
}

/// A point in a timeline, once it has begun.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub step: usize,
    /// Above 0, and 1 when the step is complete.
    pub progress: f32,
}

impl Moment {
    pub fn is_complete(self) -> bool {
        self.progress >= 1.0
    }

    pub fn steps_done(self) -> usize {
        self.step + usize::from(self.is_complete())
    }
}

impl Timeline {
    /// Adds steps of one kind. The first takes `slowest`, so that people see what happens; the
    /// rest speed up until all of them fit in about `budget`.
    pub fn chapter(&mut self, steps: usize, slowest: f64, budget: f64) {
        const DECAY: f64 = 0.6;
        let lead_in = slowest / (1.0 - DECAY);
        let floor = (budget - lead_in).max(budget / 4.0) / steps as f64;
        let (mut time, mut extra) = (self.duration(), slowest);
        for _ in 0..steps {
            self.starts.push(time);
            time += (floor + extra).min(slowest);
            extra *= DECAY;
            self.ends.push(time);
        }
        if steps > 0 {
            self.chapter_ends.push(time);
        }
    }

    /// Adds a chapter whose steps all take the same time.
    pub fn even_chapter(&mut self, steps: usize, each: f64) {
        self.chapter(steps, each, f64::INFINITY);
    }

    /// Adds a step at a time of the caller's choosing. It lasts an instant at least.
    pub fn timed_step(&mut self, start: f64, end: f64) {
        const INSTANT: f64 = 1e-4;
        let start = start.max(self.ends.last().copied().unwrap_or(0.0));
        self.starts.push(start);
        self.ends.push(end.max(start + INSTANT));
    }

    pub fn end_chapter(&mut self) {
        let end = self.ends.last().filter(|&end| Some(end) != self.chapter_ends.last());
        self.chapter_ends.extend(end);
    }

    /// Makes `time` a key moment, and lets the next step wait for it.
    pub fn meet_at(&mut self, time: f64) {
        if time > self.key_moments.last().copied().unwrap_or(0.0) {
            self.key_moments.push(time);
        }
    }

    pub fn duration(&self) -> f64 {
        let last = |times: &[f64]| times.last().copied().unwrap_or(0.0);
        last(&self.ends).max(last(&self.key_moments))
    }

    /// The step that is under way at `time`, or has just been completed.
    pub fn moment(&self, time: f64) -> Option<Moment> {
        let step = self.starts.partition_point(|&start| start < time).checked_sub(1)?;
        let start = self.starts[step];
        Some(Moment {
            step,
            progress: ((time - start) / (self.ends[step] - start)).min(1.0) as f32,
        })
    }
}
