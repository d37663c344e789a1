//! Each step in plain words, with its real numbers.

use super::lane::{Lane, Which};
use super::pace::{Act, act_ending_with};
use super::snapshot::not_yet_removable;
use compactify::compact::Trace;
use compactify::page::{Fate, LpState};
use compactify::words::{agree, count};
use compactify_kit::replay::{Step, narrate};
use compactify_kit::{IS_FULL, Moment};

/// `so_far` counts what has been done up to `moment`.
pub fn caption(lane: &Lane, moment: Option<Moment>, so_far: &Trace) -> String {
    let Some(moment) = moment else {
        return opening(lane);
    };
    let (step, stage) = (lane.steps[moment.step], lane.stage_after(moment.step));
    let mut text = narrate(&lane.pass, step, &stage);
    if step == Step::Truncate && !lane.lacks_layout() {
        text.push_str(" The bytes freed include theirs.");
    }
    if let Some(fault) = lane.fault().filter(|_| lane.is_over(moment)) {
        return format!("{fault} The result is refused, and the page stays as it was.");
    }
    if lane.is_over(moment) {
        return format!("{text} {}", closing(lane));
    }
    let act = moment.is_complete().then(|| act_ending_with(lane, moment.step)).flatten();
    match act.and_then(|act| summary(lane, act, so_far)) {
        Some(summary) => format!("{text} {summary}"),
        None => text,
    }
}

/// What an act has come to. It is what an audience reads while the speaker pauses.
fn summary(lane: &Lane, act: Act, so_far: &Trace) -> Option<String> {
    let (before, after) = (&lane.pass.before.page, &lane.pass.after.page);
    let calls = count(so_far.copies.len(), "call");
    Some(match act {
        Act::Prune if lane.which == Which::First && lane.lacks_layout() => {
            "Pruning is done.".to_owned()
        }
        Act::Prune if lane.which == Which::First => format!(
            "Pruning is done, and leaves holes of {} in all.",
            count(after.upper().saturating_sub(before.upper()), "byte")
        ),
        Act::Prepare if so_far.comparisons > 0 => {
            format!("The sort is done, after {}.", count(so_far.comparisons, "comparison"))
        }
        Act::Prepare if so_far.scratch_bytes > 0 => {
            format!("The buffer holds {}, with no sort.", count(so_far.scratch_bytes, "byte"))
        }
        Act::Move => {
            format!("All are in place: {} copied in {calls}.", count(so_far.bytes_copied, "byte"))
        }
        _ => return None,
    })
}

fn opening(lane: &Lane) -> String {
    let page = &lane.pass.before.page;
    let tuples = |fate| page.tuples().filter(|&(lp, _)| lane.fate(lp) == Some(fate)).count();
    let (dead, kept) = (tuples(Fate::Dead), tuples(Fate::RecentlyDead));
    let waiting = page.pointers_in(LpState::Dead).count();
    if !lane.problems.is_empty() {
        "This page is damaged, so it cannot be edited or compacted.".to_owned()
    } else if let Some(fault) = lane.fault().filter(|_| lane.steps.is_empty()) {
        fault.to_owned()
    } else if lane.which == Which::Second && lane.setting.vacuum.indexes == 0 {
        format!("There is no index to clean, so VACUUM frees {}.", count(waiting, "dead pointer"))
    } else if lane.which == Which::Second {
        format!("The indexes are clean. VACUUM comes back for {}.", count(waiting, "dead pointer"))
    } else if kept > 0 {
        not_yet_removable(lane, kept)
    } else if !lane.pass.pruned.is_empty() && dead == 0 {
        "No tuple is dead, but some pointers lead nowhere.".to_owned()
    } else if !lane.pass.pruned.is_empty() {
        let (verb, rest) = agree(dead, ("is", "takes"), ("are", "take"));
        format!("{} {verb} dead, but still {rest} up space.", count(dead, "tuple"))
    } else if lane.steps.contains(&Step::Freeze) {
        "No tuple is dead, but there are some to freeze.".to_owned()
    } else if lane.steps.contains(&Step::MarkAllVisible) {
        "No tuple is dead, but the page is not yet marked all visible.".to_owned()
    } else if page.tuples().any(|(lp, _)| lane.pending(lp).is_some()) {
        "No tuple is dead yet: VACUUM leaves alone what a running transaction has changed."
            .to_owned()
    } else if page.tuples().next().is_none() {
        "The page has no tuples.".to_owned()
    } else {
        "No tuple is dead, so there is nothing to compact.".to_owned()
    }
}

pub fn invitation(lane: &Lane) -> &'static str {
    match (lane.steps.is_empty(), lane.which) {
        (false, Which::First) if lane.pass.pruned.is_empty() => "Press play.",
        (false, Which::First) => "Press play to prune and compact.",
        (true, Which::First) if lane.problems.is_empty() => "Click tuples, or drag across them.",
        _ => "",
    }
}

fn closing(lane: &Lane) -> String {
    let after = &lane.pass.after.page;
    let is_listed = |&lp: &_| !IS_FULL || lane.pass.after.is_listed(lp);
    let unused = after.pointers_in(LpState::Unused).filter(is_listed).count();
    match (after.pointers_in(LpState::Dead).count(), unused) {
        (0, 0) => "The page is done.".to_owned(),
        (0, unused) => format!("Inserts can reuse {}.", count(unused, "pointer")),
        (dead, _) if lane.setting.vacuum.indexes == 0 => {
            format!("With no index to clean, {} can go next.", count(dead, "dead pointer"))
        }
        (dead, _) => {
            format!("{} must wait until the indexes are clean.", count(dead, "dead pointer"))
        }
    }
}

/// What the winner and the loser of a race have each done in their time.
pub fn copying(trace: &Trace) -> String {
    let (bytes, comparisons) =
        (count(trace.bytes_copied, "byte"), count(trace.comparisons, "comparison"));
    format!("It copied {bytes}, and made {comparisons}.")
}
