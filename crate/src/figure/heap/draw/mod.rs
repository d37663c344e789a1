//! Draws one lane at one moment.

mod action;
mod key;
mod look;
mod page;
mod workspace;

use super::lane::{Lane, Step};
use super::layout::Layout;
use super::stage::Stage;
use crate::compact::{Action, Area, Copy};
use crate::figure::Moment;
use crate::page::OffsetNumber;
use crate::scene::{Scene, ease};

/// What all parts of the drawing work from.
struct Frame<'a> {
    lane: &'a Lane,
    layout: &'a Layout,
    /// After the complete steps only.
    stage: Stage,
    step: Option<Step>,
    /// Of `step`, eased.
    progress: f32,
}

impl Frame<'_> {
    fn action(&self) -> Option<&Action> {
        self.lane.action(self.step?)
    }

    /// The copy whose bytes are between source and destination.
    fn flight(&self) -> Option<&Copy> {
        match self.action() {
            Some(Action::Copy(copy)) if self.progress < 1.0 => Some(copy),
            _ => None,
        }
    }
}

pub fn lane(
    lane: &Lane,
    moment: Option<Moment>,
    pointed: Option<OffsetNumber>,
    layout: &Layout,
) -> Scene {
    let progress =
        |moment: Moment| if moment.is_complete() { 1.0 } else { ease(moment.progress).min(0.999) };
    let frame = Frame {
        lane,
        layout,
        stage: lane.stage(moment),
        step: moment.map(|moment| lane.steps[moment.step]),
        progress: moment.map_or(0.0, progress),
    };
    let mut scene = Scene::new(layout.width, layout.height);
    page::draw(&mut scene, &frame);

    // The panel beside the page shows the algorithm's own memory for as long as it is in use.
    let fills_scratch = frame.flight().is_some_and(|copy| copy.to == Area::Scratch);
    match frame.action() {
        Some(_) if fills_scratch || frame.stage.uses_scratch() => {
            workspace::scratch(&mut scene, &frame)
        }
        Some(Action::Sort(items)) => workspace::sort_array(&mut scene, &frame, items),
        Some(_) if !frame.stage.sorted.is_empty() => {
            workspace::sort_array(&mut scene, &frame, &frame.stage.sorted)
        }
        _ => key::draw(&mut scene, &frame),
    }

    if let Some(moment) = moment.filter(|&moment| !lane.is_over(moment)) {
        action::draw(&mut scene, &frame, &lane.stage_after(moment.step));
    }
    if let Some(lp) = pointed {
        action::point_out(&mut scene, &frame, lp);
    }
    scene
}
