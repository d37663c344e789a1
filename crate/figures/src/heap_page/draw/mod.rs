//! Draws one lane at one moment.

mod action;
mod badge;
mod clock;
mod key;
pub mod layout;
mod look;
mod page;
mod workspace;

use super::HeapFigure;
use super::file::STRIP_PANE;
use super::lane::Lane;
use super::view::LaneView;
use compactify::compact::{Action, Area, Copy};
use compactify::page::OffsetNumber;
use compactify_kit::Moment;
use compactify_kit::replay::{Stage, Step};
use compactify_kit::scene::{Ink, Pen, Room, Scene, ease};
use compactify_kit::{Draw, IS_FULL, Panel, Spot, if_full};
use layout::PageLayout;

/// What all parts of the drawing work from.
struct Frame<'a> {
    lane: &'a Lane,
    layout: &'a PageLayout,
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

impl Draw for HeapFigure {
    fn scene(&self, pane: usize, width: f32) -> Scene {
        if IS_FULL && pane == STRIP_PANE {
            return self.uploads.strip(width);
        }
        let shown = self.plan.lane(pane);
        let pointed = self.hand.cursor.map(|cursor| cursor.lp);
        let moment = self.player.moment(&shown.timeline);
        let picture = match self.close_up() {
            Some(close_up) => close_up.draw(pane, moment, pointed, width),
            None => lane(shown, moment, pointed, &self.layout(pane, width)),
        };
        match self.shows_clock() {
            true => clock::above(picture, self.plan.race.as_ref(), pane, self.player.time()),
            false => picture,
        }
    }

    fn panels(&self) -> Vec<Panel> {
        let panel = |(pane, lane): (usize, &Lane)| {
            let view = LaneView::new(self, pane, "");
            let note =
                if_full(|| self.plan.race.iter().map(|_| self.times.place.sentence()).collect());
            Panel { note, ..Panel::new(lane.about().label, view.caption, view.counters) }
        };
        self.plan.lanes.iter().enumerate().map(panel).collect()
    }
}

impl HeapFigure {
    #[inline(always)]
    pub(super) fn shows_clock(&self) -> bool {
        IS_FULL && self.conditions.races && !self.conditions.uses_own
    }

    pub(super) fn layout(&self, pane: usize, width: f32) -> PageLayout {
        let lane = self.plan.lane(pane);
        let opening =
            self.player.moment(&lane.timeline).map_or(0.0, |moment| opening(lane, moment));
        PageLayout::new(width, Room::now().height - clock::offset(self.shows_clock()), opening)
    }

    /// From a place on the canvas to one on the picture of the page.
    pub(super) fn on_picture(&self, spot: Spot) -> Spot {
        Spot { y: spot.y - clock::offset(self.shows_clock()), ..spot }
    }
}

/// The buffer opens as the first bytes fly into it, and closes as `pd_upper` moves.
fn opening(lane: &Lane, moment: Moment) -> f32 {
    let fills = |&step: &Step| matches!(lane.action(step), Some(Action::Copy(copy)) if copy.to == Area::Scratch);
    match lane.steps[..=moment.step].iter().position(fills) {
        Some(first) if first == moment.step => ease((moment.progress * 2.0).min(1.0)),
        Some(_) if lane.steps[moment.step] == Step::MoveUpper => 1.0 - ease(moment.progress),
        Some(_) if matches!(lane.steps[moment.step], Step::Event(_)) => 1.0,
        _ => 0.0,
    }
}

fn lane(
    lane: &Lane,
    moment: Option<Moment>,
    pointed: Option<OffsetNumber>,
    layout: &PageLayout,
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
    if let Some(own) = lane.own().filter(|_| moment.is_some_and(|moment| lane.is_over(moment))) {
        for rect in layout.page.spans(own.damage.clone()) {
            scene.outline(rect.inset(-1.0), Pen::new(Ink::Dead, 3.0));
        }
    }
    if let Some(lp) = pointed {
        action::point_out(&mut scene, &frame, lp);
    }
    scene
}
