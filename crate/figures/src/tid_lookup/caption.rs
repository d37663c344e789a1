//! What each store has just done.

use super::{LookupFigure, Progress};
use compactify::words::count;
use std::cmp::Ordering;

pub fn caption(figure: &LookupFigure) -> String {
    let Some(progress) = figure.progress() else {
        let dead = count(figure.scan.array.len(), "dead TID");
        return format!(
            "Both stores hold the same {dead}. Each index entry will ask whether its own is among them."
        );
    };
    let question = progress.question;
    let (key, tid) = (question.key, question.tid);
    match (progress.is_answered(), question.is_dead) {
        (true, true) => format!(
            "Both stores have {tid}. So the entry for {key} leads to a dead tuple, and drops out of the index."
        ),
        (true, false) => format!("Neither store has {tid}, so the entry for {key} stays."),
        _ => format!("Is {tid} dead? {} {}", array(figure, progress), tree(progress)),
    }
}

fn array(figure: &LookupFigure, progress: Progress<'_>) -> String {
    let Some((probe, left)) = progress.question.probes.get(progress.begun() - 1) else {
        return "The array is done.".to_owned();
    };
    let (met, left) = (figure.scan.array[*probe], count(left.len(), "slot"));
    match met.cmp(&progress.question.tid) {
        Ordering::Equal => "The array finds it.".to_owned(),
        Ordering::Less => format!("The array tries {met}: too low, which leaves {left}."),
        Ordering::Greater => format!("The array tries {met}: too high, which leaves {left}."),
    }
}

fn tree(progress: Progress<'_>) -> String {
    let (question, level) = (progress.question, progress.begun());
    let [high, low, offset] = question.way();
    match level {
        _ if level > question.levels => "The tree is done.".to_owned(),
        1 => format!(
            "Block {} is {high} × 256 + {low}, so the tree takes branch {high}.",
            question.tid.block
        ),
        2 if question.levels == 2 => format!("The tree has no branch {low} there."),
        2 => format!("The tree takes branch {low}."),
        _ => format!(
            "The tree {} offset {offset}.",
            if question.is_dead { "finds" } else { "lacks" }
        ),
    }
}
