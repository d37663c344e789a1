//! `PD_ALL_VISIBLE`: the promise that every snapshot sees every tuple on the page.

use crate::page::tuple::TupleHeader;
use crate::page::*;

/// Whether the tuples would let the page be all visible, once its dead pointers are gone.
pub fn tuples_are_visible_to_all(page: &HeapPage) -> bool {
    let visibility = Visibility::of(page, page.pruned_at);
    page.page.tuples().all(|(_, tuple)| {
        is_settled(&visibility, &tuple.header) && is_old(&visibility, &tuple.header)
    })
}

pub fn mark_after_pruning(page: &mut HeapPage) {
    if page.page.pointers_in(LpState::Dead).next().is_some() {
        page.page.set_flag(PD_ALL_VISIBLE, false);
    } else if !page.page.is_new() && tuples_are_visible_to_all(page) {
        mark(page);
    }
}

/// `heap_page_is_all_visible` judges the tuples anew, up to the first that fails. On its way it
/// hints each `t_xmax` that freezing took out of a multixact.
pub fn mark_after_freeing(page: &mut HeapPage) {
    let visibility = Visibility::of(page, page.pruned_at);
    let mut missing = Vec::new();
    for (lp, tuple) in page.page.tuples() {
        missing.push((lp, visibility.missing_hints(lp)));
        let is_too_new = !page.version.tests_horizon_once() && !is_old(&visibility, &tuple.header);
        if is_too_new || !is_settled(&visibility, &tuple.header) {
            break;
        }
    }
    for (lp, hints) in missing.into_iter().filter(|&(_, hints)| hints != 0) {
        page.page.edit_header(lp, |header| header.infomask |= hints);
    }
    if tuples_are_visible_to_all(page) {
        mark(page);
    }
}

/// A promise is not made on a guess.
fn is_settled(visibility: &Visibility<'_>, header: &TupleHeader) -> bool {
    visibility.insert_outcome(header) == Some(Outcome::Committed)
        && visibility.delete_outcome(header) == Some(Outcome::Aborted)
}

fn is_old(visibility: &Visibility<'_>, header: &TupleHeader) -> bool {
    header.is_frozen() || visibility.precedes_horizon(header.xmin)
}

fn mark(page: &mut HeapPage) {
    page.page.set_flag(PD_ALL_VISIBLE, true);
    if page.version.prunes_after_inserts() {
        page.page.set_prune_xid(Xid::INVALID);
    }
}
