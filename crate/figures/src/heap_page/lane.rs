//! One pass by one algorithm, cut into the steps that people watch.

use super::own::{self, Outcome};
use compactify::compact::{About, Action, Algorithm};
use compactify::error::Result;
use compactify::page::{
    Conditions, Fate, HeapPage, OffsetNumber, Pending, Problem, Snapshot, Visibility,
};
use compactify::vacuum::{Pass, first_pass_under, second_pass};
use compactify_kit::replay::{Stage, Step, steps};
use compactify_kit::{IS_FULL, Moment, Timeline};
use std::cell::RefCell;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Which {
    First,
    Second,
}

impl Which {
    pub fn run(
        self,
        page: &HeapPage,
        algorithm: Algorithm,
        conditions: &Conditions,
    ) -> Result<Pass> {
        match self {
            Self::First => first_pass_under(page, algorithm, conditions),
            Self::Second => second_pass(&Self::as_pruned(page, conditions), algorithm),
        }
    }

    /// A link brings the pruned page, but not the horizon that it was pruned at.
    pub fn as_pruned(page: &HeapPage, conditions: &Conditions) -> HeapPage {
        let mut page = page.clone();
        page.pruned_at = conditions.oldest_xmin;
        page
    }
}

/// The circumstances of a pass, and how much of it to show.
#[derive(Clone, Default)]
pub struct Setting {
    pub vacuum: Conditions,
    /// The old transaction's.
    pub snapshot: Option<Snapshot>,
    /// Whether [`Step::Freeze`] and [`Step::MarkAllVisible`] are among the steps.
    pub shows_visibility: bool,
}

pub struct Lane {
    pub algorithm: Algorithm,
    /// If the user's own algorithm ran in its place.
    own: Option<Box<Outcome>>,
    pub which: Which,
    pub setting: Setting,
    pub pass: Pass,
    pub steps: Vec<Step>,
    /// Laid out for all lanes together, by `pace`.
    pub timeline: Timeline,
    pub problems: Vec<Problem>,
    /// Known from the start, unlike the other counters.
    pub lower_bound: usize,
    /// Of each tuple before the pass, by its number.
    fates: Vec<(Option<Fate>, Option<Pending>)>,
    /// The stage after so many steps. The next frame is seldom far past it.
    bookmark: RefCell<(usize, Stage)>,
}

impl Lane {
    pub fn new(
        page: &HeapPage,
        which: Which,
        algorithm: Algorithm,
        own: Option<&own::Function>,
        setting: Setting,
    ) -> Self {
        let (pass, own) = match own.filter(|_| IS_FULL && page.ensure_sound().is_ok()) {
            Some(function) => {
                let (pass, outcome) = own::run(function, which, page, &setting.vacuum);
                (pass, Some(Box::new(outcome)))
            }
            // A damaged page is shown as it is, with its problems, and has nothing to play.
            None => (
                which.run(page, algorithm, &setting.vacuum).unwrap_or_else(|_| Pass::over(page)),
                None,
            ),
        };
        let mut steps = steps(&pass, setting.shows_visibility);
        let mut lower_bound = if steps.is_empty() { 0 } else { pass.trace().lower_bound };
        if IS_FULL && own.as_ref().is_some_and(|own| own.fault.is_some()) {
            // The bound is the page's, and a pass that broke off cannot tell it.
            let sound = which.run(page, algorithm, &setting.vacuum);
            lower_bound = sound.map_or(0, |pass| pass.trace().lower_bound);
            steps.retain(|step| matches!(step, Step::Prune(_) | Step::Free(_) | Step::Event(_)));
        }

        let visibility = Visibility::of(page, setting.vacuum.oldest_xmin);
        let fates = (0..=page.page.max_offset())
            .map(|lp| (visibility.fate(lp), visibility.pending(lp)))
            .collect();
        let (problems, bookmark) =
            (page.page.problems(), RefCell::new((0, Stage::new(&page.page))));
        let timeline = Timeline::default();
        Self {
            algorithm,
            own,
            which,
            setting,
            pass,
            steps,
            timeline,
            problems,
            lower_bound,
            fates,
            bookmark,
        }
    }

    #[inline(always)] // So that a light script sees that there never is one.
    pub fn own(&self) -> Option<&Outcome> {
        self.own.as_deref().filter(|_| IS_FULL)
    }

    /// What is wrong with the user's own algorithm here.
    #[inline(always)]
    pub fn fault(&self) -> Option<&str> {
        self.own()?.fault.as_deref()
    }

    pub fn about(&self) -> &'static About {
        if self.own().is_some() { &compactify::own::ABOUT } else { self.algorithm.about() }
    }

    /// The page after the pass. A faulty one is only shown, and changes nothing.
    pub fn result(&self) -> &HeapPage {
        if self.fault().is_some() { &self.pass.before } else { &self.pass.after }
    }

    /// Whether the page's offsets and lengths are only filling. That takes the full script.
    #[inline(always)]
    pub fn lacks_layout(&self) -> bool {
        IS_FULL && !self.pass.before.knows_layout()
    }

    pub fn fate(&self, lp: OffsetNumber) -> Option<Fate> {
        self.fates.get(usize::from(lp))?.0
    }

    pub fn pending(&self, lp: OffsetNumber) -> Option<Pending> {
        self.fates.get(usize::from(lp))?.1
    }

    /// The old transaction's, which takes the full script.
    #[inline(always)]
    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.setting.snapshot.as_ref().filter(|_| IS_FULL)
    }

    /// Whether the old transaction's snapshot sees tuple `lp`, if one is open.
    pub fn is_seen(&self, lp: OffsetNumber) -> Option<bool> {
        self.snapshot().map(|snapshot| snapshot.seen.contains(&lp))
    }

    /// How things stand after the steps that are complete at `moment`.
    pub fn stage(&self, moment: Option<Moment>) -> Stage {
        self.stage_after(moment.map_or(0, Moment::steps_done))
    }

    pub fn stage_after(&self, steps: usize) -> Stage {
        let replay = |stage: &mut Stage, steps: &[Step]| {
            steps.iter().for_each(|&step| stage.apply(step, &self.pass));
        };
        let (done, marked) = &mut *self.bookmark.borrow_mut();
        if *done > steps {
            (*done, *marked) = (0, Stage::new(&self.pass.before.page));
        }
        // It stays a step behind, since a frame asks for both sides of its step.
        let mark = steps.saturating_sub(1).max(*done);
        replay(marked, &self.steps[*done..mark]);
        *done = mark;
        let mut stage = marked.clone();
        replay(&mut stage, &self.steps[mark..steps]);
        // Hints, and whatever else had no step of its own.
        if steps > 0 && steps == self.steps.len() {
            stage.page.clone_from(&self.pass.after.page);
        }
        stage
    }

    pub fn action(&self, step: Step) -> Option<&Action> {
        if let Step::Event(index) = step { Some(&self.pass.events[index].action) } else { None }
    }

    /// Whether `moment` is the very end.
    pub fn is_over(&self, moment: Moment) -> bool {
        moment.steps_done() == self.steps.len()
    }

    /// The whole pass as pseudocode, and the line that `step` runs.
    pub fn code(&self, step: Option<Step>) -> (Vec<&'static str>, Option<usize>) {
        let version = self.pass.before.version;
        let (opening, compacts, truncates) = match self.which {
            Which::First => ("prune each HOT chain", true, version.truncates_when_pruning()),
            Which::Second => {
                let compacts = version.compacts_in_second_pass();
                ("mark each dead pointer unused", compacts, !compacts)
            }
        };
        let mut lines = vec![opening];
        if compacts {
            lines.extend(self.about().code);
            lines.push("move pd_upper to the lowest tuple");
        }
        let upper_line = lines.len() - 1;
        lines.extend(truncates.then_some("drop trailing unused pointers"));
        let lower_line = lines.len() - 1;
        lines.extend(self.setting.shows_visibility.then_some(match self.which {
            Which::First => "maybe freeze, and mark all visible",
            Which::Second => "maybe mark the page all visible",
        }));
        let running = step.map(|step| match step {
            Step::Prune(_) | Step::Free(_) => 0,
            Step::Event(index) => 1 + usize::from(self.pass.events[index].line),
            Step::MoveUpper => upper_line,
            Step::Truncate => lower_line,
            Step::Freeze | Step::MarkAllVisible => lines.len() - 1,
        });
        (lines, running)
    }
}
