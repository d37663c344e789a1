//! One step of a pass in plain words, with its real numbers.

use super::{Stage, Step};
use crate::IS_FULL;
use compactify::compact::{Action, Area, Copy};
use compactify::page::{ChainPruning, LpState, Page};
use compactify::vacuum::{FreezeCause, Freezing, Pass};
use compactify::words::{agree, count, number};

const ALL_VISIBLE: &str = "Every snapshot sees every tuple, so the page is marked all visible: \
    the next VACUUM can skip it, and an index-only scan need not read it.";

/// `stage` is the one on which `step` begins.
pub fn narrate(pass: &Pass, step: Step, stage: &Stage) -> String {
    let (before, after) = (&pass.before.page, &pass.after.page);
    let lacks_layout = IS_FULL && !pass.before.knows_layout();
    match step {
        Step::Prune(index) => pruning(&pass.pruned[index], before, lacks_layout),
        Step::MoveUpper if lacks_layout => {
            "Compaction closes the holes. How many bytes it moves and frees is unknown.".to_owned()
        }
        Step::Free(lp) => format!("No index leads to pointer {lp} any more, so it becomes unused."),
        Step::Event(index) => action(&pass.events[index].action, stage),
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
        Step::Freeze | Step::MarkAllVisible if !IS_FULL => String::new(),
        Step::Freeze => pass.frozen.as_ref().map(freezing).unwrap_or_default(),
        Step::MarkAllVisible => ALL_VISIBLE.to_owned(),
    }
}

fn pruning(chain: &ChainPruning, page: &Page, lacks_layout: bool) -> String {
    let root = chain.root;
    let bytes = chain.changes().map(|(lp, _)| page.item_id(lp).extent().len()).sum();
    let hole = if lacks_layout { "space".to_owned() } else { count(bytes, "byte") };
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
