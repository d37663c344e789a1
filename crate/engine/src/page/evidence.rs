//! How each transaction ended, as far as the server's facts and the page's own bytes prove it.
//!
//! Nothing here is a guess. What one tuple proves about a transaction holds for all its tuples.

use super::Outcome::{Aborted, Committed};
use super::tuple::*;
use super::*;

#[derive(Default)]
pub struct Evidence {
    transactions: ById<Outcome>,
    /// Of the update under each multixact whose updater is not known.
    multixacts: ById<Outcome>,
    updaters: ById<Xid>,
    lessons: usize,
}

impl Evidence {
    /// `is_whole` says that no field of the tuples' headers is mere filling.
    pub fn gather(page: &Page, server: &ServerFacts, is_whole: bool) -> Self {
        let mut evidence = Self {
            transactions: server.transactions.clone(),
            multixacts: server.multixact_updates.clone(),
            ..Self::default()
        };
        let headers: Vec<_> = page.tuples().map(|(lp, tuple)| (lp, tuple.header)).collect();
        for (lp, header) in headers.iter().filter(|(_, header)| header.has_multixact_update()) {
            let told = server.updater(header.xmax.0);
            if let Some(updater) = told.or_else(|| updater_by_chain(page, *lp)) {
                evidence.updaters.set(header.xmax.0, updater);
            }
        }

        // The first word on a transaction stands, so the plainest proofs come first.
        headers.iter().for_each(|(_, header)| evidence.read_commit_hints(header));
        headers.iter().for_each(|(_, header)| evidence.read_rollback_hints(header));
        for (lp, header) in &headers {
            evidence.read_next_version(page, *lp, header, is_whole);
        }
        if is_whole {
            evidence.read_layout(page, &headers);
        }
        loop {
            let lessons = evidence.lessons;
            headers.iter().for_each(|(_, header)| evidence.relate_insert_and_delete(header));
            if evidence.lessons == lessons {
                return evidence;
            }
        }
    }

    pub fn transaction(&self, xid: Xid) -> Option<Outcome> {
        match xid {
            // A failed `INSERT ... ON CONFLICT` takes its tuple back by erasing `t_xmin`.
            Xid::INVALID => Some(Aborted),
            _ if !xid.is_normal() => Some(Committed),
            _ => self.transactions.get(xid.0).copied(),
        }
    }

    /// The transaction behind a `t_xmax` that is no mere lock.
    pub fn updater(&self, header: &TupleHeader) -> Option<Xid> {
        if header.has(HEAP_XMAX_IS_MULTI) {
            self.updaters.get(header.xmax.0).copied()
        } else {
            Some(header.xmax)
        }
    }

    pub fn delete(&self, header: &TupleHeader) -> Option<Outcome> {
        match self.updater(header) {
            Some(xid) => self.transaction(xid),
            None => self.multixacts.get(header.xmax.0).copied(),
        }
    }

    fn learn(&mut self, xid: Xid, outcome: Outcome) {
        if self.transaction(xid).is_none() {
            self.transactions.set(xid.0, outcome);
            self.lessons += 1;
        }
    }

    fn learn_delete(&mut self, header: &TupleHeader, outcome: Outcome) {
        match self.updater(header) {
            Some(xid) => self.learn(xid, outcome),
            None if self.delete(header).is_none() => self.multixacts.set(header.xmax.0, outcome),
            None => {}
        }
    }

    fn read_commit_hints(&mut self, header: &TupleHeader) {
        // A frozen `t_xmin` may be from another epoch, and so another transaction.
        if header.xmin_hint() == Some(Committed) && !header.is_frozen() {
            self.learn(header.xmin, Committed);
        }
        if header.has_deleter() && header.has(HEAP_XMAX_COMMITTED) {
            self.learn_delete(header, Committed);
        }
    }

    fn read_rollback_hints(&mut self, header: &TupleHeader) {
        if header.xmin_hint() == Some(Aborted) {
            self.learn(header.xmin, Aborted);
        }
        // A lock gets this hint however its transaction ends.
        if header.has(HEAP_XMAX_INVALID) && !header.is_only_locked() {
            self.learn_delete(header, Aborted);
        }
    }

    fn read_next_version(
        &mut self,
        page: &Page,
        lp: OffsetNumber,
        header: &TupleHeader,
        is_whole: bool,
    ) {
        if !header.has_deleter() || header.ctid.offset == 0 {
            return;
        }
        let next = page.tuple(header.ctid.offset).map(|next| next.header);
        let rolled_back = if header.is_hot_updated() {
            // Pruning takes a chain's next version before this one only if it never counted.
            let is_gone = next.map_or(is_whole, |next| !next.is_heap_only());
            is_gone || is_whole && page.hot_successor(lp).is_none()
        } else {
            // That is this update's new version, or else it has taken the pointer that the
            // new version left behind.
            is_whole
                && header.has(HEAP_XMAX_IS_MULTI)
                && header.ctid.offset != lp
                && next.is_some_and(|next| {
                    let is_here = next.ctid.block == header.ctid.block;
                    let outcome = next.xmin_hint().or_else(|| self.transaction(next.xmin));
                    outcome == Some(Aborted)
                        && next.has(HEAP_UPDATED)
                        && page.own_block().map_or(is_here, |own| own == header.ctid.block)
                })
        };
        if rolled_back {
            self.learn_delete(header, Aborted);
        }
    }

    fn read_layout(&mut self, page: &Page, headers: &[(OffsetNumber, TupleHeader)]) {
        let all_visible = page.has_flag(PD_ALL_VISIBLE);
        for (lp, header) in headers {
            if all_visible && header.has_deleter() {
                self.learn_delete(header, Aborted);
            }
            if header.xmin_hint().is_some() {
                continue;
            }
            let leads_here = |(from, old): &(_, TupleHeader)| {
                old.ctid.offset == *lp && page.hot_successor(*from).is_some()
            };
            // A redirect stands for a version that a committed update made dead.
            if all_visible || page.is_redirected_to(*lp) {
                self.learn(header.xmin, Committed);
            } else if header.is_heap_only() && !headers.iter().any(leads_here) {
                // No index could ever find this version.
                self.learn(header.xmin, Aborted);
            }
        }
    }

    /// Until an insert has committed, only its own transaction can delete the tuple.
    fn relate_insert_and_delete(&mut self, header: &TupleHeader) {
        if !header.has_deleter() || header.is_frozen() {
            return;
        }
        match (self.transaction(header.xmin), self.delete(header)) {
            (Some(Aborted), None) => self.learn_delete(header, Aborted),
            (None, Some(Committed)) => self.learn(header.xmin, Committed),
            _ => {}
        }
    }
}

/// A multixact hides the updater, but the `t_xmin` of the next version in a HOT chain gives it
/// away. If that turns out to be a stranger's, then both rolled back.
fn updater_by_chain(page: &Page, lp: OffsetNumber) -> Option<Xid> {
    let next = page.hot_successor(lp)?;
    let is_rival = |(other, tuple): (_, Tuple<'_>)| {
        other != lp && tuple.header.ctid.offset == next && page.hot_successor(other).is_some()
    };
    page.tuple(next).filter(|_| !page.tuples().any(is_rival)).map(|next| next.header.xmin)
}
