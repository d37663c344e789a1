//! A pass over one page, cut into the steps that people watch.

mod narration;
mod stage;

pub use narration::narrate;
pub use stage::{Run, Stage};

use compactify::compact::Action;
use compactify::page::OffsetNumber;
use compactify::vacuum::Pass;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Step {
    /// An index into [`Pass::pruned`].
    Prune(usize),
    Free(OffsetNumber),
    /// An index into [`Pass::events`]. The swaps that follow it belong to the same step.
    Event(usize),
    MoveUpper,
    Truncate,
    Freeze,
    MarkAllVisible,
}

/// Freezing and the mark "all visible" are among them only if it `shows_visibility`.
pub fn steps(pass: &Pass, shows_visibility: bool) -> Vec<Step> {
    let (before, after) = (&pass.before.page, &pass.after.page);
    let is_step = |&index: &usize| !matches!(pass.events[index].action, Action::Swap(..));
    let mut steps: Vec<Step> = (0..pass.pruned.len()).map(Step::Prune).collect();
    steps.extend(pass.freed.iter().copied().map(Step::Free));
    steps.extend((0..pass.events.len()).filter(is_step).map(Step::Event));
    steps.extend(
        (before.upper() != after.upper() || !pass.events.is_empty()).then_some(Step::MoveUpper),
    );
    steps.extend((before.lower() != after.lower()).then_some(Step::Truncate));
    if shows_visibility {
        steps.extend(pass.frozen.is_some().then_some(Step::Freeze));
        steps.extend(pass.sets_all_visible().then_some(Step::MarkAllVisible));
    }
    steps
}
