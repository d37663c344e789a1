//! Each step in plain words, with its real numbers.

use super::lane::{Lane, Step, Which};
use super::pace::{Act, act_ending_with};
use super::snapshot::not_yet_removable;
use super::stage::Stage;
use compactify::compact::{Action, Area, Copy, Trace};
use compactify::page::{ChainPruning, Fate, LpState, Page};
use compactify::vacuum::{FreezeCause, Freezing};
use compactify::words::{agree, count, number};
use compactify_kit::Moment;

const ALL_VISIBLE: &str = "Every snapshot sees every tuple, so the page is marked all visible: \
    the next VACUUM can skip it, and an index-only scan need not read it.";

/// `so_far` counts what has been done up to `moment`.
pub fn caption(lane: &Lane, moment: Option<Moment>, so_far: &Trace) -> String {
    let Some(moment) = moment else {
        return opening(lane);
    };
    let (step, stage) = (lane.steps[moment.step], lane.stage_after(moment.step));
    let (before, after) = (&lane.pass.before.page, &lane.pass.after.page);
    let text = match step {
        Step::Prune(index) => pruning(&lane.pass.pruned[index], before),
        Step::Free(lp) => format!("No index leads to pointer {lp} any more, so it becomes unused."),
        Step::Event(index) => action(&lane.pass.events[index].action, &stage),
        Step::MoveUpper if before.upper() == after.upper() => {
            format!("pd_upper stays at {}: there was no hole to close.", number(after.upper()))
        }
        Step::MoveUpper => format!(
            "pd_upper moves from {} to {}: the free space is one piece of {}.",
            number(before.upper()),
            number(after.upper()),
            count(after.upper() - before.lower(), "byte")
        ),
        Step::Truncate => format!(
            "The array ends in {}, so pd_lower drops from {} to {}.",
            count((before.max_offset() - after.max_offset()).into(), "unused pointer"),
            number(before.lower()),
            number(after.lower())
        ),
        Step::Freeze => lane.pass.frozen.as_ref().map(freezing).unwrap_or_default(),
        Step::MarkAllVisible => ALL_VISIBLE.to_owned(),
    };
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
    match (after.pointers_in(LpState::Dead).count(), after.pointers_in(LpState::Unused).count()) {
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

fn pruning(chain: &ChainPruning, page: &Page) -> String {
    let root = chain.root;
    let hole = count(chain.changes().map(|(lp, _)| page.item_id(lp).extent().len()).sum(), "byte");
    let members = match chain.unused[..] {
        [] => String::new(),
        [lp] => format!(" Heap-only pointer {lp} is unused at once."),
        ref lps => format!(" {} heap-only pointers are unused at once.", lps.len()),
    };
    match chain.becomes.state() {
        LpState::Redirect => format!(
            "Pointer {root} now redirects to {}, the first survivor of its HOT chain, which gives up {hole}.{members}",
            chain.becomes.target()
        ),
        LpState::Dead if chain.unused.is_empty() => {
            format!("Tuple {root} is dead. Its pointer becomes LP_DEAD, and its {hole} a hole.")
        }
        LpState::Dead => {
            format!(
                "The whole HOT chain of pointer {root} is dead: it becomes LP_DEAD, and gives up {hole}.{members}"
            )
        }
        _ if page.item_id(root).state() == LpState::Dead => {
            format!("The table has no index, so dead pointer {root} becomes unused at once.")
        }
        _ if chain.unused.is_empty() => format!(
            "Tuple {root} is dead and no index knows it. Its pointer becomes unused, and its {hole} a hole."
        ),
        _ => format!(
            "The whole HOT chain of pointer {root} is dead, and no index knows it: it becomes unused, and gives up {hole}.{members}"
        ),
    }
}

fn freezing(Freezing { cause, lps }: &Freezing) -> String {
    let why = match cause {
        FreezeCause::Asked => "FREEZE was asked for",
        FreezeCause::Multixact => "The page holds a multixact that has ended",
        FreezeCause::FullPageImage => "After a checkpoint the WAL takes the whole page anyway",
        _ => "The page has IDs that are past the freeze age",
    };
    let (tuples, verb) = (count(lps.len(), "tuple"), agree(lps.len(), "is", "are"));
    format!("{why}, so {tuples} {verb} frozen: rid of old IDs, which could otherwise wrap around.")
}

fn action(action: &Action, stage: &Stage) -> String {
    match action {
        Action::Remark(text) => text.clone(),
        Action::Sort(items) => format!(
            "A tuple must not land on one that has yet to move, so {} sorted by offset first.",
            match items.len() {
                1 => "even a single survivor is".to_owned(),
                n => format!("the {n} survivors are"),
            }
        ),
        Action::Compare(a, b) | Action::Swap(a, b) => {
            let [a, b] = [a, b].map(|&slot| stage.sorted[slot]);
            let (first, second) = (number(a.offset()), number(b.offset()));
            format!(
                "The sort compares tuple {} (offset {first}) with tuple {} (offset {second}).",
                a.lp, b.lp
            )
        }
        Action::Copy(copy) => copying(copy, stage),
    }
}

fn copying(copy: &Copy, stage: &Stage) -> String {
    let lps: Vec<_> = stage.cargo(copy).map(|(lp, _)| lp).collect();
    let (bytes, to) = (count(copy.length, "byte"), number(copy.to_offset));
    let cargo = match lps[..] {
        [] => format!("A stretch of {bytes}"),
        [lp] => format!("Tuple {lp} ({bytes})"),
        _ => format!("A run of {} tuples ({bytes})", lps.len()),
    };
    let pointers = match lps.len() {
        0 => "",
        1 => ", and its pointer is rewritten",
        _ => " in one call, and their pointers are rewritten",
    };
    match (copy.from, copy.to) {
        (_, Area::Scratch) if copy.from_offset != copy.to_offset && !lps.is_empty() => {
            let lp = lps[lps.len() - 1];
            format!("Tuple {lp} takes its final place in the buffer, in a copy of a fixed {bytes}.")
        }
        (_, Area::Scratch) if lps.len() > 1 => {
            format!(
                "One call copies {bytes} to the buffer: {} tuples, and any holes between them.",
                lps.len()
            )
        }
        (_, Area::Scratch) => format!("{cargo} is copied to the buffer."),
        (Area::Scratch, _) => format!("{cargo} returns from the buffer to offset {to}{pointers}."),
        _ if copy.from_offset == copy.to_offset => {
            format!("{cargo} is in place at offset {to}, but is copied onto itself all the same.")
        }
        _ => format!("{cargo} moves from offset {} to {to}{pointers}.", number(copy.from_offset)),
    }
}
