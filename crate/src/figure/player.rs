//! The clock of a figure: play, pause, step and scrub, over one timeline or several side by side.

use super::{Moment, Timeline};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A step asked for by hand takes this long, however brief it is in the full animation.
const STEP_SECONDS: f64 = 0.45;

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Transport {
    Toggle,
    Forward,
    Back,
    NextChapter,
    PreviousChapter,
    /// To this share of the whole.
    Seek(f64),
    Speed(f64),
    /// This many seconds have passed on the wall.
    Tick(f64),
    /// Whether the reader has asked for less motion: steps then cut instead of gliding.
    Calm(bool),
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct PlayerView {
    /// The share of the whole that has been played.
    pub position: f64,
    pub step: usize,
    pub steps: usize,
    pub playing: bool,
    /// Whether ticks are wanted. An idle figure gets none.
    pub moving: bool,
    pub speed: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Motion {
    Paused,
    Playing,
    Stepping { until: f64, rate: f64 },
}

#[derive(Clone, Debug)]
pub struct Player {
    stops: Vec<f64>,
    chapters: Vec<f64>,
    time: f64,
    motion: Motion,
    speed: f64,
    calm: bool,
}

impl Default for Player {
    fn default() -> Self {
        let (stops, chapters) = (Vec::new(), Vec::new());
        Self { stops, chapters, time: 0.0, motion: Motion::Paused, speed: 1.0, calm: false }
    }
}

impl Player {
    /// Rewinds to the start of these timelines. It stops wherever any of them does.
    pub fn load<'a>(&mut self, timelines: impl IntoIterator<Item = &'a Timeline>) {
        (self.stops, self.chapters) = (Vec::new(), Vec::new());
        for timeline in timelines {
            merge(&mut self.stops, &timeline.ends);
            merge(&mut self.chapters, &timeline.chapter_ends);
        }
        self.pause_at(0.0);
    }

    pub fn apply(&mut self, command: Transport) {
        // A press during a step counts from that step's end, so that fast presses add up.
        let from = if let Motion::Stepping { until, .. } = self.motion { until } else { self.time };
        match command {
            Transport::Toggle if self.motion == Motion::Playing => self.pause_at(self.time),
            Transport::Toggle => self.play(),
            Transport::Forward => self.step(from, after(&self.stops, from)),
            Transport::Back => self.pause_at(before(&self.stops, from)),
            Transport::NextChapter => self.pause_at(after(&self.chapters, from)),
            Transport::PreviousChapter => self.pause_at(before(&self.chapters, from)),
            Transport::Seek(share) => self.pause_at(share.clamp(0.0, 1.0) * self.duration()),
            Transport::Speed(speed) => self.speed = speed.clamp(0.01, 100.0),
            Transport::Tick(seconds) => self.tick(seconds),
            Transport::Calm(calm) => self.calm = calm,
        }
    }

    pub fn play(&mut self) {
        self.pause_at(if self.is_finished() { 0.0 } else { self.time });
        if !self.stops.is_empty() {
            self.motion = Motion::Playing;
        }
    }

    pub fn moment(&self, timeline: &Timeline) -> Option<Moment> {
        let moment = timeline.moment(self.time)?;
        let cuts = self.calm && self.motion != Motion::Paused;
        Some(if cuts { Moment { progress: 1.0, ..moment } } else { moment })
    }

    /// True also if there is nothing to play.
    pub fn is_finished(&self) -> bool {
        self.time >= self.duration()
    }

    pub fn view(&self) -> PlayerView {
        let begun = self.time > 0.0;
        PlayerView {
            position: if begun { self.time / self.duration() } else { 0.0 },
            step: self.stops.partition_point(|&stop| stop < self.time) + usize::from(begun),
            steps: self.stops.len(),
            playing: self.motion == Motion::Playing,
            moving: self.motion != Motion::Paused,
            speed: self.speed,
        }
    }

    fn duration(&self) -> f64 {
        self.stops.last().copied().unwrap_or(0.0)
    }

    fn pause_at(&mut self, time: f64) {
        (self.time, self.motion) = (time, Motion::Paused);
    }

    fn step(&mut self, from: f64, until: f64) {
        self.pause_at(if self.calm { until } else { from });
        if self.time < until {
            self.motion = Motion::Stepping { until, rate: (until - from) / STEP_SECONDS };
        }
    }

    fn tick(&mut self, seconds: f64) {
        let (until, rate) = match self.motion {
            Motion::Paused => return,
            Motion::Playing => (self.duration(), 1.0),
            Motion::Stepping { until, rate } => (until, rate),
        };
        self.time += seconds.max(0.0) * rate * self.speed;
        if self.time >= until {
            self.pause_at(until);
        }
    }
}

fn merge(times: &mut Vec<f64>, more: &[f64]) {
    let mut known = std::mem::take(times).into_iter().peekable();
    for &time in more {
        times.extend(std::iter::from_fn(|| known.next_if(|&earlier| earlier < time)));
        known.next_if_eq(&time);
        times.push(time);
    }
    times.extend(known);
}

fn after(times: &[f64], time: f64) -> f64 {
    times.iter().copied().find(|&later| later > time).unwrap_or(time)
}

fn before(times: &[f64], time: f64) -> f64 {
    times.iter().copied().rfind(|&earlier| earlier < time).unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::{Transport::*, *};

    fn after_commands(commands: &[Transport]) -> Option<(usize, f32)> {
        let mut timeline = Timeline::default();
        timeline.chapter(3, 1.0, 100.0);
        timeline.chapter(2, 1.0, 100.0);
        let mut player = Player::default();
        player.load([&timeline]);
        commands.iter().for_each(|&command| player.apply(command));
        player.moment(&timeline).map(|moment| (moment.step, moment.progress))
    }

    #[test]
    fn steps_both_ways() {
        assert_eq!(after_commands(&[Forward, Forward, Tick(9.0)]), Some((1, 1.0)));
        assert_eq!(after_commands(&[Forward, Forward, Back]), Some((0, 1.0)));
        assert_eq!(after_commands(&[Forward, Back, Back]), None);
        assert_eq!(after_commands(&[NextChapter, NextChapter, PreviousChapter]), Some((2, 1.0)));
    }

    #[test]
    fn plays_at_its_speed_and_stops_at_the_end() {
        assert_eq!(after_commands(&[Speed(2.0), Toggle, Tick(0.75)]), Some((1, 0.5)));
        assert_eq!(after_commands(&[Toggle, Tick(60.0)]), Some((4, 1.0)));
        assert_eq!(after_commands(&[Seek(1.0), Toggle, Tick(0.5)]), Some((0, 0.5)));
    }

    #[test]
    fn cuts_when_asked_for_less_motion() {
        assert_eq!(after_commands(&[Calm(true), Toggle, Tick(0.5)]), Some((0, 1.0)));
        assert_eq!(after_commands(&[Calm(true), Forward]), Some((0, 1.0)));
    }
}
