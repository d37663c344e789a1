//! When each step of a pass happens. Lanes wait for each other after each of its four acts.

use super::lane::Lane;
use compactify::compact::{Action, Area};
use compactify_kit::replay::Step;

/// A key moment ends each of these.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Act {
    Prune,
    /// Sorting, or filling the buffer.
    Prepare,
    Move,
    Close,
}

/// Steps of one kind in a row make a chapter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chapter {
    Pointers,
    Remark,
    Sorting,
    Filling,
    Moving,
    Upper,
    Lower,
    Freezing,
    AllVisible,
}

/// Gives the time at which each act ends.
pub fn schedule(lanes: &mut [Lane]) -> [f64; 4] {
    [Act::Prune, Act::Prepare, Act::Move, Act::Close].map(|act| schedule_act(lanes, act))
}

pub fn schedule_act(lanes: &mut [Lane], act: Act) -> f64 {
    for lane in &mut *lanes {
        for run in plot(lane).chunk_by(|a, b| a == b).filter(|run| run[0].0 == act) {
            let (slowest, budget) = match run[0].1 {
                Chapter::Pointers => (0.6, 2.0),
                Chapter::Sorting => (0.4, 3.0),
                Chapter::Filling => (1.3, 2.5),
                Chapter::Moving => (1.0, 5.0),
                Chapter::Remark | Chapter::Upper | Chapter::Lower => (1.0, 3.0),
                Chapter::Freezing | Chapter::AllVisible => (2.0, 3.0),
            };
            lane.timeline.chapter(run.len(), slowest, budget);
        }
    }
    let end = lanes.iter().map(|lane| lane.timeline.duration()).fold(0.0, f64::max);
    lanes.iter_mut().for_each(|lane| lane.timeline.meet_at(end));
    end
}

/// The act whose last step this is.
pub fn act_ending_with(lane: &Lane, step: usize) -> Option<Act> {
    let plot = plot(lane);
    Some(plot[step].0).filter(|&act| plot.get(step + 1).is_none_or(|next| next.0 != act))
}

pub fn plot(lane: &Lane) -> Vec<(Act, Chapter)> {
    let mut act = Act::Prune;
    let place = |&step: &Step| {
        let chapter = chapter(lane, step);
        act = act.max(match chapter {
            Chapter::Pointers => Act::Prune,
            Chapter::Remark | Chapter::Sorting | Chapter::Filling => Act::Prepare,
            Chapter::Moving => Act::Move,
            Chapter::Upper | Chapter::Lower | Chapter::Freezing | Chapter::AllVisible => Act::Close,
        });
        (act, chapter)
    };
    lane.steps.iter().map(place).collect()
}

fn chapter(lane: &Lane, step: Step) -> Chapter {
    match step {
        Step::Prune(_) | Step::Free(_) => Chapter::Pointers,
        Step::Event(index) => match &lane.pass.events[index].action {
            Action::Remark(_) | Action::Sort(_) => Chapter::Remark,
            Action::Compare(..) | Action::Swap(..) => Chapter::Sorting,
            Action::Copy(copy) if copy.to == Area::Scratch => Chapter::Filling,
            Action::Copy(_) => Chapter::Moving,
        },
        Step::MoveUpper => Chapter::Upper,
        Step::Truncate => Chapter::Lower,
        Step::Freeze => Chapter::Freezing,
        Step::MarkAllVisible => Chapter::AllVisible,
    }
}
