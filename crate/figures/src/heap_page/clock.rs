//! The algorithms' measured times, and the race in which each stage lasts its share of them.

use super::HeapFigure;
use super::lane::Lane;
use super::pace::{self, Act};
use compactify::bench::race::{Entrant, Timing, TimingJob, duration};
use compactify::compact::Algorithm;
use compactify::error::Result;
use compactify::job::Clock;
use compactify::words::times;
use compactify_kit::measured::{Place, misfit, read_rows};
use compactify_kit::replay::Step;
use compactify_kit::{Fact, IS_FULL, JobCommand, Runner, Timeline, Transport, Work};

/// How long the slower lane's compaction is shown for.
const RACE_SECONDS: f64 = 9.0;
const CLOSING_STEP_SECONDS: f64 = 0.4;

#[derive(Default)]
pub struct Times {
    pub runner: Runner<TimingJob>,
    /// The page that is or was timed, with each algorithm.
    entrants: Vec<Entrant>,
    /// One for each of [`Algorithm::ALL`], or none yet.
    pub timings: Vec<Timing>,
    pub place: Place,
}

/// How the player's time maps to the processor's.
pub struct Race {
    start: f64,
    seconds_for_a_nanosecond: f64,
    /// Of each lane.
    pub timings: Vec<Timing>,
}

impl Times {
    /// Forgets the times of another page.
    pub fn follow(&mut self, lane: &Lane) {
        let entrant = |&algorithm| Entrant::of(&lane.pass, algorithm);
        let entrants: Vec<_> = Algorithm::ALL.iter().filter_map(entrant).collect();
        if entrants != self.entrants {
            self.runner.cancel();
            (self.entrants, self.timings) = (entrants, Vec::new());
        }
    }

    pub fn are_due(&self) -> bool {
        self.timings.is_empty() && !self.entrants.is_empty()
    }

    pub fn measure(&mut self) {
        if !self.entrants.is_empty() && self.runner.view().is_none() {
            self.runner.start(self.entrants.clone());
        }
    }

    pub fn of(&self, lane: &Lane) -> Option<&Timing> {
        self.timings.get(lane.algorithm as usize).filter(|_| lane.own().is_none())
    }

    pub fn describe(&self) -> Vec<Fact> {
        let row = |timing: &Timing| timing.stages.iter().map(|stage| stage.nanoseconds).collect();
        let rows: Vec<_> = self.timings.iter().map(row).collect();
        if rows.is_empty() { Vec::new() } else { self.place.describe(&rows) }
    }
}

/// A row for each algorithm, with the nanoseconds of each of its stages.
pub fn read_timings(text: &str) -> Result<Vec<Timing>> {
    let rows = read_rows(text)?;
    let fits = |(row, algorithm): (&Vec<f64>, &Algorithm)| row.len() == algorithm.stages().len();
    if rows.len() != Algorithm::ALL.len() || !rows.iter().zip(Algorithm::ALL).all(fits) {
        return misfit();
    }
    let timing = |(row, &algorithm): (&Vec<f64>, _)| {
        let marks: Vec<f64> = (0..=row.len()).map(|stages| row[..stages].iter().sum()).collect();
        Timing::new(algorithm, &marks)
    };
    Ok(rows.iter().zip(Algorithm::ALL).map(timing).collect())
}

impl Race {
    /// Lays the lanes out against one clock, and gives the time at which each act ends.
    pub fn schedule(lanes: &mut [Lane], times: &Times) -> Option<(Self, [f64; 4])> {
        let timings =
            lanes.iter().map(|lane| times.of(lane).cloned()).collect::<Option<Vec<_>>>()?;
        let slowest = timings.iter().map(|timing| timing.nanoseconds).fold(0.0, f64::max);
        lanes.iter_mut().for_each(|lane| lane.timeline = Timeline::default());
        let start = pace::schedule_act(lanes, Act::Prune);
        let race = Self { start, seconds_for_a_nanosecond: RACE_SECONDS / slowest, timings };

        let (mut act_ends, mut ends) = ([start; 4], Vec::new());
        for (lane, timing) in lanes.iter_mut().zip(&race.timings) {
            race.lay_out(lane, timing, &mut act_ends);
            ends.push(lane.timeline.duration());
        }
        let [first, last] =
            [f64::min, f64::max].map(|pick| ends.iter().copied().fold(ends[0], pick));
        for lane in lanes {
            lane.timeline.meet_at(first);
            lane.timeline.meet_at(last);
        }
        Some((race, act_ends))
    }

    fn lay_out(&self, lane: &mut Lane, timing: &Timing, act_ends: &mut [f64; 4]) {
        let seconds = |nanoseconds| self.start + nanoseconds * self.seconds_for_a_nanosecond;
        let (moments, plot) = (timing.moments(&lane.pass.events), pace::plot(lane));
        // Reading the pointers takes time, but has no step to show.
        let mut now = seconds(timing.stages[0].nanoseconds);
        for (i, &step) in lane.steps.iter().enumerate().filter(|&(i, _)| plot[i].0 != Act::Prune) {
            let start =
                if plot[i].0 == Act::Close { now.max(seconds(timing.nanoseconds)) } else { now };
            now = match step {
                Step::Event(index) => seconds(moments[index]),
                _ => start + CLOSING_STEP_SECONDS,
            };
            lane.timeline.timed_step(start, now);
            if plot.get(i + 1) != Some(&plot[i]) {
                lane.timeline.end_chapter();
            }
            let end = lane.timeline.duration();
            act_ends[plot[i].0 as usize..].iter_mut().for_each(|time| *time = time.max(end));
        }
    }

    /// The nanoseconds that have passed at the player's `time`.
    pub fn elapsed(&self, time: f64) -> f64 {
        (time - self.start).max(0.0) / self.seconds_for_a_nanosecond
    }

    pub fn longest(&self) -> f64 {
        RACE_SECONDS / self.seconds_for_a_nanosecond
    }

    /// What a lane has to say once it is over.
    pub fn result(&self, pane: usize) -> String {
        let own = self.timings[pane].nanoseconds;
        match self.timings.get(1 - pane).map(|rival| rival.nanoseconds / own) {
            Some(ratio) if ratio > 1.1 => {
                format!("Done first, in {}: {} as fast.", duration(own), times(ratio))
            }
            _ => format!("Done in {}.", duration(own)),
        }
    }
}

impl HeapFigure {
    pub(super) fn take_in_times(&mut self, command: JobCommand<Vec<Timing>>) {
        let timings = self.times.runner.apply(command);
        if let Some(timings) = timings.filter(|timings| timings.len() == Algorithm::ALL.len()) {
            (self.times.timings, self.times.place) = (timings, Place::Here);
            if self.conditions.races {
                let was_over = self.player.is_finished();
                self.replan();
                self.player.apply(Transport::Seek(f64::from(was_over)));
            }
        }
    }
}

impl Work for HeapFigure {
    fn prepare(&mut self) -> Result<()> {
        if self.is_provisional() {
            self.times.measure();
        }
        Ok(())
    }

    fn is_busy(&self) -> bool {
        self.is_provisional() && self.times.runner.view().is_some()
    }

    fn is_provisional(&self) -> bool {
        self.shows_clock() && self.times.are_due()
    }

    fn work(&mut self, clock: Clock<'_>) -> Result<()> {
        if IS_FULL {
            for (report, progress) in self.times.runner.run_here(clock)? {
                self.take_in_times(JobCommand::Report(report, progress));
            }
        }
        Ok(())
    }
}
