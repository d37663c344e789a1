//! The tuples of one block, each with how the transactions that wrote it ended.

use crate::page::Outcome::{Aborted, Committed, Running};
use crate::page::tuple::{HEAP_XMAX_COMMITTED, HEAP_XMAX_IS_MULTI, TupleHeader};
use crate::page::*;

/// What is known of a table's transactions, apart from what its pages prove.
pub trait TransactionLog {
    fn outcome(&mut self, xid: Xid) -> Option<Outcome>;

    /// The member that deleted or updated the row.
    fn updater(&mut self, multixact: u32) -> Option<Xid>;

    /// How the update under a multixact ended, if its members are not known.
    fn update_outcome(&mut self, multixact: u32) -> Option<Outcome>;

    /// No snapshot is older. `None` if every transaction that has ended is seen by all.
    fn horizon(&self) -> Option<Xid>;
}

/// How the inserts and the deletes that are in doubt are taken to have ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assumption {
    insert: Outcome,
    delete: Outcome,
}

impl Assumption {
    pub const COMMITTED: Self = Self { insert: Committed, delete: Committed };
    pub const ABORTED: Self = Self { insert: Aborted, delete: Aborted };
    /// No history leaves more tuples alive than this, or fewer than the next.
    pub const ALL_LIVE: Self = Self { insert: Committed, delete: Aborted };
    pub const ALL_DEAD: Self = Self { insert: Aborted, delete: Committed };
}

/// One whose end nothing proves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubted {
    Transaction(Xid),
    Multixact(u32),
}

/// A line pointer. One without a tuple counts as alive.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub id: ItemId,
    /// The next version in a HOT chain, or 0.
    pub next: OffsetNumber,
    pub is_heap_only: bool,
    /// Whether a snapshot may be older than its delete.
    is_recent: bool,
    insert: Option<Outcome>,
    delete: Option<Outcome>,
}

impl Slot {
    const EMPTY: Self = Self {
        id: ItemId::UNUSED,
        next: 0,
        is_heap_only: false,
        is_recent: false,
        insert: Some(Committed),
        delete: Some(Aborted),
    };

    #[inline(always)]
    pub fn fate(&self, assumed: Assumption) -> Fate {
        match (self.insert.unwrap_or(assumed.insert), self.delete.unwrap_or(assumed.delete)) {
            (Aborted, _) => Fate::Dead,
            (Committed, Committed) if self.is_recent => Fate::RecentlyDead,
            (Committed, Committed) => Fate::Dead,
            _ => Fate::Live,
        }
    }
}

/// One value serves for block after block.
#[derive(Default)]
pub struct Block {
    /// Pointer `lp` is at `lp - 1`.
    pub(super) slots: Vec<Slot>,
    /// The gap between `pd_lower` and `pd_upper`.
    pub free_bytes: usize,
    pub is_all_visible: bool,
    /// The tuples that may be alive or dead.
    pub doubtful: usize,
    /// The tuples that a running transaction has inserted or deleted.
    pub pending: usize,
    /// With repeats, but none twice in a row.
    pub doubted: Vec<Doubted>,
    /// Whether its tuples differ in their number of columns, from each other or from `natts`.
    pub has_mixed_columns: bool,
    natts: Option<usize>,
}

impl Block {
    /// Takes a [sound](super::is_sound) page.
    pub fn read(&mut self, page: &Page, log: &mut dyn TransactionLog) {
        self.slots.clear();
        self.doubted.clear();
        (self.doubtful, self.pending, self.has_mixed_columns) = (0, 0, false);
        self.free_bytes = page.upper() - page.lower();
        self.is_all_visible = page.has_flag(PD_ALL_VISIBLE);

        let horizon = log.horizon();
        let mut judge = Judge { log, visibility: Visibility::new(page, None), last: None };
        for (lp, id) in page.item_ids() {
            let mut slot = Slot { id, ..Slot::EMPTY };
            if let Some(tuple) = page.tuple(lp) {
                let header = &tuple.header;
                self.has_mixed_columns |=
                    *self.natts.get_or_insert(header.natts()) != header.natts();
                slot.is_heap_only = header.is_heap_only();
                slot.insert = header.xmin_hint().or_else(|| judge.insert(header));
                let mut updater = None;
                if header.has_deleter() && slot.insert != Some(Aborted) {
                    (updater, slot.delete) = judge.delete(header);
                    // Guessing late errs toward keeping the tuple for an open snapshot.
                    slot.is_recent = horizon
                        .is_some_and(|horizon| !updater.is_some_and(|xid| xid.precedes(horizon)));
                    if header.is_hot_updated() && slot.delete != Some(Aborted) {
                        slot.next = successor(page, lp, updater).unwrap_or(0);
                    }
                }
                self.count(&slot, header, updater);
            }
            self.slots.push(slot);
        }
    }

    fn count(&mut self, slot: &Slot, header: &TupleHeader, updater: Option<Xid>) {
        self.pending += usize::from(slot.insert == Some(Running) || slot.delete == Some(Running));
        if slot.insert.is_some() && slot.delete.is_some() {
            return;
        }
        let is_live = |assumed| slot.fate(assumed) == Fate::Live;
        self.doubtful += usize::from(is_live(Assumption::ALL_LIVE) != is_live(Assumption::ALL_DEAD));
        if slot.insert.is_none() {
            self.doubt(Doubted::Transaction(header.xmin));
        }
        if slot.delete.is_none() {
            self.doubt(updater.map_or(Doubted::Multixact(header.xmax.0), Doubted::Transaction));
        }
    }

    #[inline(never)]
    fn doubt(&mut self, doubted: Doubted) {
        if self.doubted.last() != Some(&doubted) {
            self.doubted.push(doubted);
        }
    }
}

#[inline(never)]
fn successor(page: &Page, lp: OffsetNumber, updater: Option<Xid>) -> Option<OffsetNumber> {
    let next = page.hot_successor(lp)?;
    let made_by = page.tuple(next)?.header.xmin;
    updater.is_none_or(|updater| updater == made_by).then_some(next)
}

/// Asks the log about what a tuple's hints leave open, and then the page's other tuples.
struct Judge<'a> {
    log: &'a mut dyn TransactionLog,
    visibility: Visibility<'a>,
    /// Neighbours mostly share their transaction.
    last: Option<(Xid, Option<Outcome>)>,
}

impl Judge<'_> {
    #[inline(never)]
    fn insert(&mut self, header: &TupleHeader) -> Option<Outcome> {
        self.logged(header.xmin).or_else(|| self.visibility.insert_outcome(header))
    }

    /// Also gives the deleter, unless a multixact hides it.
    #[inline(never)]
    fn delete(&mut self, header: &TupleHeader) -> (Option<Xid>, Option<Outcome>) {
        let (updater, outcome) = if header.has(HEAP_XMAX_IS_MULTI) {
            let updater = self.log.updater(header.xmax.0);
            let updater = updater.or_else(|| self.visibility.updater(header));
            let outcome = updater.and_then(|xid| self.logged(xid));
            (updater, outcome.or_else(|| self.log.update_outcome(header.xmax.0)))
        } else if header.has(HEAP_XMAX_COMMITTED) {
            (Some(header.xmax), Some(Committed))
        } else {
            (Some(header.xmax), self.logged(header.xmax))
        };
        (updater, outcome.or_else(|| self.visibility.delete_outcome(header)))
    }

    fn logged(&mut self, xid: Xid) -> Option<Outcome> {
        match self.last {
            Some((last, outcome)) if last == xid => outcome,
            _ => self.last.insert((xid, self.log.outcome(xid))).1,
        }
    }
}
