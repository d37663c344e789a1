//! Who is dead, as far as a page alone can tell.
//!
//! A server asks `pg_xact` how a transaction ended, and leaves the answer in hint bits. We have
//! only the hints: a tuple's own, or another's for the same transaction. Where there is none we
//! assume a commit, and report a [`Doubt`].

use super::tuple::*;
use super::{HeapPage, OffsetNumber, Page, Xid};
use crate::error::{Result, refuse};
use serde::{Deserialize, Serialize};

/// `HTSV_Result`, for a server on which no writer is still running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Live,
    /// Deleted, but an open snapshot may still see it: "dead but not yet removable".
    RecentlyDead,
    Dead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Committed,
    Aborted,
}

/// A delete or update of which the page does not say whether it committed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Doubt {
    /// The `t_xmax` in question.
    pub xmax: u32,
    /// Whether `xmax` is a multixact, which can never be marked as committed.
    pub multixact: bool,
    /// The tuples that are taken to be dead because of it.
    pub lps: Vec<u16>,
}

pub struct Visibility<'a> {
    page: &'a Page,
    hints: Vec<(Xid, Outcome)>,
    newest_xid: Xid,
    oldest_xmin: Option<Xid>,
}

impl<'a> Visibility<'a> {
    /// `oldest_xmin` is that of the oldest open snapshot, if there is one.
    pub fn new(page: &'a Page, oldest_xmin: Option<Xid>) -> Self {
        let mut hints = Vec::new();
        for (_, Tuple { header, .. }) in page.tuples() {
            // HEAP_XMAX_INVALID says nothing about other tuples: a committed lock gets it too.
            let deleted = header.has_deleter() && header.has(HEAP_XMAX_COMMITTED);
            let xmax = deleted.then_some((header.xmax, Outcome::Committed));
            let xmin = xmin_hint(&header).filter(|_| !header.is_frozen());
            for hint in xmin.map(|outcome| (header.xmin, outcome)).into_iter().chain(xmax) {
                if hints.last() != Some(&hint) {
                    hints.push(hint);
                }
            }
        }
        Self { page, hints, newest_xid: page.newest_xid().unwrap_or(Xid::INVALID), oldest_xmin }
    }

    /// `HeapTupleSatisfiesVacuum`, or `None` if `lp` has no tuple.
    pub fn fate(&self, lp: OffsetNumber) -> Option<Fate> {
        let header = self.page.tuple(lp)?.header;
        Some(match (self.deleter(lp), self.oldest_xmin) {
            _ if self.insert_aborted(&header) => Fate::Dead,
            (None, _) => Fate::Live,
            (Some(xid), Some(oldest)) if !xid.precedes(oldest) => Fate::RecentlyDead,
            (Some(_), _) => Fate::Dead,
        })
    }

    pub fn tuples_that_are(&self, fate: Fate) -> impl Iterator<Item = OffsetNumber> {
        (1..=self.page.max_offset()).filter(move |&lp| self.fate(lp) == Some(fate))
    }

    /// The transaction that deleted or updated tuple `lp`, unless it rolled back.
    pub fn deleter(&self, lp: OffsetNumber) -> Option<Xid> {
        let header = self.page.tuple(lp)?.header;
        if !header.has_deleter() || self.delete_outcome(lp, &header) == Some(Outcome::Aborted) {
            return None;
        }
        // Guessing late errs toward keeping the tuple for an open snapshot.
        Some(self.updater(lp, &header).unwrap_or(self.newest_xid))
    }

    /// The oldest transaction that deleted one of these tuples.
    pub fn oldest_deleter(&self) -> Option<Xid> {
        (1..=self.page.max_offset()).filter_map(|lp| self.deleter(lp)).reduce(Xid::older)
    }

    /// The live tuples whose deleter rolled back, although they have no hint of their own to say so.
    pub fn spared(&self) -> Vec<OffsetNumber> {
        let is_spared = |(lp, tuple): &(_, Tuple<'_>)| {
            tuple.header.has_deleter() && self.fate(*lp) == Some(Fate::Live)
        };
        self.page.tuples().filter(is_spared).map(|(lp, _)| lp).collect()
    }

    /// How many live tuples are only assumed to have been inserted by a transaction that committed.
    pub fn unconfirmed_inserts(&self) -> usize {
        let is_unconfirmed = |(lp, Tuple { header, .. }): &(_, Tuple<'_>)| {
            xmin_hint(header).or_else(|| self.hinted(header.xmin)).is_none()
                && self.fate(*lp) == Some(Fate::Live)
        };
        self.page.tuples().filter(is_unconfirmed).count()
    }

    pub fn insert_aborted(&self, header: &TupleHeader) -> bool {
        xmin_hint(header).or_else(|| self.hinted(header.xmin)) == Some(Outcome::Aborted)
    }

    pub fn doubts(&self) -> Vec<Doubt> {
        let mut doubts: Vec<Doubt> = Vec::new();
        for (lp, Tuple { header, .. }) in self.page.tuples() {
            let unknown = header.has_deleter() && self.delete_outcome(lp, &header).is_none();
            if !unknown || self.insert_aborted(&header) {
                continue;
            }
            let (xmax, multixact) = (header.xmax.0, header.has(HEAP_XMAX_IS_MULTI));
            match doubts.iter_mut().find(|d| (d.xmax, d.multixact) == (xmax, multixact)) {
                Some(doubt) => doubt.lps.push(lp),
                None => doubts.push(Doubt { xmax, multixact, lps: vec![lp] }),
            }
        }
        doubts
    }

    /// A multixact hides the updater, but the next version's `t_xmin` gives it away.
    fn updater(&self, lp: OffsetNumber, header: &TupleHeader) -> Option<Xid> {
        if !header.has(HEAP_XMAX_IS_MULTI) {
            return Some(header.xmax);
        }
        Some(self.page.tuple(self.page.hot_successor(lp)?)?.header.xmin)
    }

    fn delete_outcome(&self, lp: OffsetNumber, header: &TupleHeader) -> Option<Outcome> {
        if header.has(HEAP_XMAX_COMMITTED) {
            return Some(Outcome::Committed);
        }
        // Pruning takes a chain's next version away before this one only if it never counted.
        let next = self.page.tuple(header.ctid.offset).filter(|next| next.header.is_heap_only());
        if header.is_hot_updated() && header.ctid.offset != 0 && next.is_none() {
            return Some(Outcome::Aborted);
        }
        self.hinted(self.updater(lp, header)?)
    }

    fn hinted(&self, xid: Xid) -> Option<Outcome> {
        self.hints.iter().find(|(known, _)| *known == xid).map(|&(_, outcome)| outcome)
    }
}

fn xmin_hint(header: &TupleHeader) -> Option<Outcome> {
    match header.infomask & HEAP_XMIN_FROZEN {
        0 => None,
        HEAP_XMIN_INVALID => Some(Outcome::Aborted),
        _ => Some(Outcome::Committed),
    }
}

impl HeapPage {
    /// [`Visibility::doubts`], unless `t_xmax` is [unknown](HeapPage::unknown).
    pub fn doubts(&self) -> Vec<Doubt> {
        if self.knows("t_xmax") { Visibility::new(&self.page, None).doubts() } else { Vec::new() }
    }

    /// Settles the [`Doubt`] over tuple `lp`, and over all that share its `t_xmax`, by setting
    /// the hint bits that a server would set once it had looked the transaction up.
    pub fn settle(&mut self, lp: OffsetNumber, outcome: Outcome) -> Result<()> {
        self.ensure_sound()?;
        let visibility = Visibility::new(&self.page, None);
        let Some(doubt) = visibility.doubts().into_iter().find(|d| d.lps.contains(&lp)) else {
            refuse!("Tuple {lp} has no delete or update whose outcome is in doubt.");
        };
        let writers: Vec<Xid> = (doubt.lps.iter())
            .filter_map(|&lp| visibility.updater(lp, &self.page.tuple(lp)?.header))
            .collect();
        let (xmin_bit, xmax_bit) = match outcome {
            Outcome::Committed if doubt.multixact => {
                refuse!("No hint bit can mark a multixact as committed. It is taken to be already.")
            }
            Outcome::Committed => (HEAP_XMIN_COMMITTED, HEAP_XMAX_COMMITTED),
            Outcome::Aborted => (HEAP_XMIN_INVALID, HEAP_XMAX_INVALID),
        };
        for lp in 1..=self.page.max_offset() {
            self.page.edit_header(lp, |header| {
                if doubt.lps.contains(&lp) {
                    header.infomask |= xmax_bit;
                }
                if writers.contains(&header.xmin) && xmin_hint(header).is_none() {
                    header.infomask |= xmin_bit;
                }
            });
        }
        Ok(())
    }
}
