//! Who is dead (`heapam_visibility.c`).
//!
//! A server asks `pg_xact` how a transaction ended, and leaves the answer in hint bits. We ask
//! the [`Evidence`]. Where that is silent we assume a commit, and report a [`Doubt`].
//!
//! [`Doubt`]: super::Doubt

use super::Outcome::{Aborted, Committed, Running};
use super::evidence::Evidence;
use super::tuple::*;
use super::{HeapPage, OTHER_ITEMS, OffsetNumber, Outcome, Page, ServerFacts, Xid};
use std::borrow::Cow;
use std::cell::OnceCell;

/// What VACUUM makes of a tuple.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// That includes a tuple whose insert or delete is [pending](Visibility::pending).
    Live,
    /// Deleted, but an open snapshot may still see it: "dead but not yet removable".
    RecentlyDead,
    Dead,
}

/// What a transaction that is still running has done to a tuple.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pending {
    Insert,
    /// Or an update.
    Delete,
}

pub struct Visibility<'a> {
    pub(super) page: &'a Page,
    server: Cow<'a, ServerFacts>,
    is_whole: bool,
    /// Most pages never need it: each of their tuples has its own hints.
    evidence: OnceCell<Evidence>,
    oldest_xmin: Option<Xid>,
}

impl<'a> Visibility<'a> {
    /// By the bytes alone. `oldest_xmin` is that of the oldest open snapshot, if there is one.
    pub fn new(page: &'a Page, oldest_xmin: Option<Xid>) -> Self {
        let server = Cow::Owned(ServerFacts::default());
        Self { page, server, is_whole: true, evidence: OnceCell::new(), oldest_xmin }
    }

    /// With what the page's server knows.
    pub fn of(page: &'a HeapPage, oldest_xmin: Option<Xid>) -> Self {
        let columns = ["t_xmin", "t_xmax", "t_ctid", "t_infomask", "t_infomask2", OTHER_ITEMS];
        Self {
            server: Cow::Borrowed(page.server()),
            is_whole: columns.iter().all(|column| page.knows(column)),
            ..Self::new(&page.page, oldest_xmin.or_else(|| page.server().oldest_running()))
        }
    }

    /// No snapshot is older. `None` if every transaction is over, and seen by all.
    pub fn horizon(&self) -> Option<Xid> {
        self.oldest_xmin
    }

    pub fn precedes_horizon(&self, xid: Xid) -> bool {
        self.oldest_xmin.is_none_or(|horizon| xid.precedes(horizon))
    }

    /// `HeapTupleSatisfiesVacuum`, or `None` if `lp` has no tuple.
    pub fn fate(&self, lp: OffsetNumber) -> Option<Fate> {
        let header = self.page.tuple(lp)?.header;
        Some(match self.insert_outcome(&header) {
            Some(Aborted) => Fate::Dead,
            Some(Running) => Fate::Live,
            _ => match self.delete_outcome(&header) {
                Some(Aborted | Running) => Fate::Live,
                _ if self.precedes_horizon(self.likely_updater(&header)) => Fate::Dead,
                _ => Fate::RecentlyDead,
            },
        })
    }

    pub fn pending(&self, lp: OffsetNumber) -> Option<Pending> {
        let header = self.page.tuple(lp)?.header;
        match self.insert_outcome(&header) {
            Some(Aborted) => None,
            Some(Running) => Some(Pending::Insert),
            _ => (self.delete_outcome(&header) == Some(Running)).then_some(Pending::Delete),
        }
    }

    pub fn tuples_that_are(&self, fate: Fate) -> impl Iterator<Item = OffsetNumber> {
        (1..=self.page.max_offset()).filter(move |&lp| self.fate(lp) == Some(fate))
    }

    /// The transaction that deleted or updated tuple `lp`, unless it rolled back.
    pub fn deleter(&self, lp: OffsetNumber) -> Option<Xid> {
        let header = self.page.tuple(lp)?.header;
        (self.delete_outcome(&header) != Some(Aborted)).then(|| self.likely_updater(&header))
    }

    /// The oldest transaction that deleted one of these tuples.
    pub fn oldest_deleter(&self) -> Option<Xid> {
        (1..=self.page.max_offset()).filter_map(|lp| self.deleter(lp)).reduce(Xid::older)
    }

    /// The live tuples whose deleter rolled back, although they have no hint of their own to say so.
    pub fn spared(&self) -> Vec<OffsetNumber> {
        let is_spared = |(lp, tuple): &(_, Tuple<'_>)| {
            tuple.header.has_deleter()
                && self.deleter(*lp).is_none()
                && self.fate(*lp) == Some(Fate::Live)
        };
        self.page.tuples().filter(is_spared).map(|(lp, _)| lp).collect()
    }

    /// How many live tuples are only assumed to have been inserted by a transaction that committed.
    pub fn unconfirmed_inserts(&self) -> usize {
        let is_unconfirmed = |(lp, Tuple { header, .. }): &(_, Tuple<'_>)| {
            self.insert_outcome(header).is_none() && self.fate(*lp) == Some(Fate::Live)
        };
        self.page.tuples().filter(is_unconfirmed).count()
    }

    pub fn insert_aborted(&self, header: &TupleHeader) -> bool {
        self.insert_outcome(header) == Some(Aborted)
    }

    /// `None` if nothing proves it.
    pub fn insert_outcome(&self, header: &TupleHeader) -> Option<Outcome> {
        header.xmin_hint().or_else(|| self.evidence().transaction(header.xmin))
    }

    /// Likewise. A tuple that nobody deleted is as one whose delete rolled back.
    pub fn delete_outcome(&self, header: &TupleHeader) -> Option<Outcome> {
        match header.has_deleter() {
            false => Some(Aborted),
            true if header.has(HEAP_XMAX_COMMITTED) => Some(Committed),
            true => self.evidence().delete(header),
        }
    }

    /// The transaction behind a `t_xmax` that is no mere lock, unless a multixact hides it.
    pub fn updater(&self, header: &TupleHeader) -> Option<Xid> {
        if header.has(HEAP_XMAX_IS_MULTI) {
            self.evidence().updater(header)
        } else {
            Some(header.xmax)
        }
    }

    /// The next version in a HOT chain, unless the update that made it rolled back.
    pub fn hot_successor(&self, lp: OffsetNumber) -> Option<OffsetNumber> {
        let next = self.page.hot_successor(lp)?;
        let (old, new) = (self.page.tuple(lp)?.header, self.page.tuple(next)?.header);
        let counts = !self.insert_aborted(&old) && self.delete_outcome(&old) != Some(Aborted);
        (counts && self.updater(&old).is_none_or(|updater| updater == new.xmin)).then_some(next)
    }

    /// The hint bits that tuple `lp` lacks, and that a server sets when VACUUM looks at it.
    /// A guessed commit gets none, so that it stays a doubt.
    pub fn missing_hints(&self, lp: OffsetNumber) -> u16 {
        let Some(Tuple { header, .. }) = self.page.tuple(lp) else { return 0 };
        let hints = match self.insert_outcome(&header) {
            Some(Aborted) => HEAP_XMIN_INVALID,
            Some(Running) => 0,
            Some(Committed) => HEAP_XMIN_COMMITTED | self.xmax_hint(&header),
            None => self.xmax_hint(&header),
        };
        hints & !header.infomask
    }

    fn xmax_hint(&self, header: &TupleHeader) -> u16 {
        if header.has(HEAP_XMAX_INVALID | HEAP_XMAX_COMMITTED) {
            return 0;
        }
        let is_multixact = header.has(HEAP_XMAX_IS_MULTI);
        let is_held = if is_multixact {
            self.server.multixact_is_running(header.xmax.0)
        } else {
            self.server.is_running(header.xmax)
        };
        match self.delete_outcome(header) {
            Some(Aborted) if !is_held => HEAP_XMAX_INVALID,
            Some(Committed) if !is_multixact => HEAP_XMAX_COMMITTED,
            _ => 0,
        }
    }

    /// Guessing late errs toward keeping the tuple for an open snapshot.
    fn likely_updater(&self, header: &TupleHeader) -> Xid {
        self.updater(header).or_else(|| self.page.newest_xid()).unwrap_or(Xid::INVALID)
    }

    fn evidence(&self) -> &Evidence {
        self.evidence.get_or_init(|| Evidence::gather(self.page, &self.server, self.is_whole))
    }
}

impl HeapPage {
    /// Sets every [missing hint](Visibility::missing_hints). Returns the tuples that got one.
    pub fn set_hints(&mut self) -> Vec<OffsetNumber> {
        let visibility = Visibility::of(self, None);
        let missing = (1..=self.page.max_offset()).map(|lp| (lp, visibility.missing_hints(lp)));
        let missing: Vec<_> = missing.filter(|&(_, hints)| hints != 0).collect();
        for &(lp, hints) in &missing {
            self.page.edit_header(lp, |header| header.infomask |= hints);
        }
        missing.into_iter().map(|(lp, _)| lp).collect()
    }
}
