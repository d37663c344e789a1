//! The clock of a figure: play, pause, step and scrub, over one timeline or several side by side.

use crate::scene::between;
use crate::{Moment, Timeline};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A step asked for by hand takes this long, however brief it is in the full animation.
const STEP_SECONDS: f64 = 0.45;
/// A speaker has patience for about this many clicks.
const MOST_KEY_MOMENTS: usize = 12;

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Transport {
    Toggle,
    Play,
    Pause,
    /// Plays up to the next key moment.
    Advance,
    /// Jumps back to the last key moment.
    Retreat,
    /// As `Advance`. After the last moment it does what the blue button does.
    ClickOn,
    /// As `Retreat`. From the start it goes back to where `ClickOn` came from.
    ClickBack,
    /// To the end of this many steps. A fraction goes on into the next.
    Step(f64),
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

#[derive(Clone, Debug, Default, Serialize, Tsify)]
pub struct PlayerView {
    /// The share of the whole that has been played.
    pub position: f64,
    pub step: usize,
    pub steps: usize,
    pub playing: bool,
    /// Whether ticks are wanted. An idle figure gets none.
    pub moving: bool,
    pub speed: f64,
    /// How long the whole takes at normal speed.
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Motion {
    Paused,
    Playing,
    Advancing { until: f64 },
    Stepping { until: f64, rate: f64 },
}

#[derive(Clone, Debug)]
pub struct Player {
    stops: Vec<f64>,
    chapters: Vec<f64>,
    key_moments: Vec<f64>,
    time: f64,
    motion: Motion,
    speed: f64,
    calm: bool,
}

impl Default for Player {
    fn default() -> Self {
        let [stops, chapters, key_moments] = Default::default();
        Self {
            stops,
            chapters,
            key_moments,
            time: 0.0,
            motion: Motion::Paused,
            speed: 1.0,
            calm: false,
        }
    }
}

impl Player {
    /// Rewinds to the start of these timelines. It stops wherever any of them does.
    pub fn load<'a>(&mut self, timelines: impl IntoIterator<Item = &'a Timeline>) {
        *self = Self { speed: self.speed, calm: self.calm, ..Self::default() };
        let mut longest = &Timeline::default();
        for timeline in timelines {
            longest = if timeline.duration() > longest.duration() { timeline } else { longest };
            merge(&mut self.stops, &timeline.ends);
            merge(&mut self.chapters, &timeline.chapter_ends);
            merge(&mut self.key_moments, &timeline.key_moments);
        }
        if self.key_moments.is_empty() {
            let is_short = self.stops.len() <= MOST_KEY_MOMENTS;
            self.key_moments = thinned(if is_short { &self.stops } else { &longest.chapter_ends });
        }
    }

    pub fn apply(&mut self, command: Transport) {
        // A press during a step counts from that step's end, so that fast presses add up.
        let from = if let Motion::Stepping { until, .. } = self.motion { until } else { self.time };
        match command {
            Transport::Toggle if self.is_playing() => self.pause_at(self.time),
            Transport::Toggle | Transport::Play => self.play(),
            Transport::Pause => self.pause_at(self.time),
            Transport::Advance | Transport::ClickOn => self.advance(from),
            Transport::Retreat | Transport::ClickBack => {
                self.pause_at(before(&self.key_moments, from))
            }
            Transport::Step(place) => self.pause_at(self.time_at(place)),
            Transport::Forward => self.step(from, after(&self.stops, from)),
            Transport::Back => self.pause_at(before(&self.stops, from)),
            Transport::NextChapter => self.pause_at(after(&self.chapters, from)),
            Transport::PreviousChapter => self.pause_at(before(&self.chapters, from)),
            Transport::Seek(share) => self.pause_at(between(share, 0.0, 1.0) * self.duration()),
            Transport::Speed(speed) => self.speed = between(speed, 0.01, 100.0),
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

    /// The seconds that have been played, at normal speed.
    pub fn time(&self) -> f64 {
        self.time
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
            playing: self.is_playing(),
            moving: self.motion != Motion::Paused,
            speed: self.speed,
            seconds: self.duration(),
        }
    }

    /// Where it stands, as [`Transport::Step`] takes it.
    pub fn place(&self) -> f64 {
        let done = self.steps_done_at(self.time);
        let (start, end) = (self.end_of(done), self.end_of(done + 1));
        done as f64 + if end > start { (self.time - start) / (end - start) } else { 0.0 }
    }

    pub fn key_steps(&self) -> impl Iterator<Item = usize> {
        self.key_moments.iter().map(|&time| self.steps_done_at(time))
    }

    pub fn steps_done_at(&self, time: f64) -> usize {
        self.stops.partition_point(|&stop| stop <= time)
    }

    fn time_at(&self, place: f64) -> f64 {
        let done = (place as usize).min(self.stops.len());
        self.end_of(done) + place.fract() * (self.end_of(done + 1) - self.end_of(done))
    }

    fn end_of(&self, steps: usize) -> f64 {
        self.stops[..steps.min(self.stops.len())].last().copied().unwrap_or(0.0)
    }

    fn is_playing(&self) -> bool {
        matches!(self.motion, Motion::Playing | Motion::Advancing { .. })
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

    /// As in a slide program, a click during the motion only completes it.
    fn advance(&mut self, from: f64) {
        let until = after(&self.key_moments, from);
        let cuts = self.calm || matches!(self.motion, Motion::Advancing { .. });
        self.pause_at(if cuts { until } else { from });
        if self.time < until {
            self.motion = Motion::Advancing { until };
        }
    }

    fn tick(&mut self, seconds: f64) {
        let (until, rate) = match self.motion {
            Motion::Paused => return,
            Motion::Playing => (self.duration(), 1.0),
            Motion::Advancing { until } => (until, 1.0),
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

/// All of `times` if they are few, and else the first in each sixth of the whole, and the last.
fn thinned(times: &[f64]) -> Vec<f64> {
    let Some(&end) = times.last().filter(|_| times.len() > MOST_KEY_MOMENTS) else {
        return times.to_vec();
    };
    let sixth = |time: &f64| (time / end * 6.0) as usize;
    times.chunk_by(|a, b| sixth(a) == sixth(b)).map(|part| part[0]).collect()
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
    fn a_clicker_plays_forward_and_jumps_back() {
        assert_eq!(after_commands(&[Advance, Tick(0.5)]), Some((0, 0.5)));
        assert_eq!(after_commands(&[Advance, Advance, Tick(9.0)]), Some((0, 1.0)));
        assert_eq!(after_commands(&[Step(2.0), Advance, Tick(0.5), Retreat]), Some((1, 1.0)));
    }

    #[test]
    fn cuts_when_asked_for_less_motion() {
        assert_eq!(after_commands(&[Calm(true), Toggle, Tick(0.5)]), Some((0, 1.0)));
        assert_eq!(after_commands(&[Calm(true), Forward]), Some((0, 1.0)));
    }
}
