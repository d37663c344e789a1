//! The tuples of one block, each with how the transactions that wrote it ended.

use super::hints::Hints;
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
pub enum Assumption {
    Committed,
    Aborted,
    /// No history leaves more tuples alive than this, or fewer than the next.
    AllLive,
    AllDead,
}

impl Assumption {
    pub const ALL: [Self; 4] = [Self::Committed, Self::Aborted, Self::AllLive, Self::AllDead];

    /// Of an insert, and of a delete.
    fn outcomes(self) -> (Outcome, Outcome) {
        match self {
            Self::Committed => (Committed, Committed),
            Self::Aborted => (Aborted, Aborted),
            Self::AllLive => (Committed, Aborted),
            Self::AllDead => (Aborted, Committed),
        }
    }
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
    /// Under each [`Assumption`].
    pub fates: [Fate; 4],
    /// The next version in a HOT chain, or 0.
    pub next: OffsetNumber,
    pub is_heap_only: bool,
}

/// A tuple of which neither its own hints nor the log tell all.
struct Open {
    lp: OffsetNumber,
    header: TupleHeader,
    writers: Writers,
}

#[derive(Clone, Copy)]
struct Writers {
    insert: Option<Outcome>,
    /// A tuple that nobody deleted is as one whose delete rolled back.
    delete: Option<Outcome>,
    /// `None` if a multixact hides it.
    deleter: Option<Xid>,
}

impl Writers {
    #[inline(always)]
    fn is_open(&self) -> bool {
        self.insert.is_none() || self.delete.is_none() && self.insert != Some(Aborted)
    }

    #[inline(always)]
    fn is_pending(&self) -> bool {
        self.insert == Some(Running) || self.delete == Some(Running) && self.insert != Some(Aborted)
    }

    /// A hidden deleter is taken to be recent, which errs toward keeping the tuple.
    #[inline(always)]
    fn fate(&self, assumed: Assumption, horizon: Option<Xid>) -> Fate {
        let (insert, delete) = assumed.outcomes();
        let is_recent = |horizon| !self.deleter.is_some_and(|xid| xid.precedes(horizon));
        match (self.insert.unwrap_or(insert), self.delete.unwrap_or(delete)) {
            (Aborted, _) => Fate::Dead,
            (Committed, Committed) if horizon.is_some_and(is_recent) => Fate::RecentlyDead,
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
    open: Vec<Open>,
    /// The gap between `pd_lower` and `pd_upper`.
    pub free_bytes: usize,
    pub is_all_visible: bool,
    /// The tuples that may be alive or dead.
    pub doubtful: usize,
    /// The tuples that a running transaction has inserted or deleted.
    pub pending: usize,
    /// With repeats, but none twice in a row.
    pub doubted: Vec<Doubted>,
    doubts_inserts: bool,
    doubts_deletes: bool,
    /// Whether a tuple has another number of columns than the table's first.
    pub has_mixed_columns: bool,
    natts: Option<usize>,
}

impl Block {
    /// Takes a [sound](super::is_sound) page.
    pub fn read(&mut self, page: &Page, log: &mut dyn TransactionLog) {
        self.slots.clear();
        self.open.clear();
        self.doubted.clear();
        (self.doubtful, self.pending) = (0, 0);
        (self.doubts_inserts, self.doubts_deletes, self.has_mixed_columns) = (false, false, false);
        self.free_bytes = page.upper() - page.lower();
        self.is_all_visible = page.has_flag(PD_ALL_VISIBLE);

        let horizon = log.horizon();
        let mut log = Remembering { log, last: (Xid::INVALID, Some(Aborted)) };
        // What is in doubt is mostly newer than all that has a hint, which then need not be read.
        let mut highest_hinted = 0;
        for (lp, id) in (1..).zip(super::pointers(page)) {
            let mut slot = Slot { id, fates: [Fate::Live; 4], next: 0, is_heap_only: false };
            if let Some(header) = header_at(page, id) {
                self.has_mixed_columns |=
                    *self.natts.get_or_insert(header.natts()) != header.natts();
                let writers = log.writers(&header);
                highest_hinted = highest_hinted.max(Hints::highest_in(&header));
                slot.is_heap_only = header.is_heap_only();
                if header.is_hot_updated() && writers.insert != Some(Aborted) {
                    slot.next = successor(page, lp, &header, writers).unwrap_or(0);
                }
                if writers.is_open() {
                    self.open.push(Open { lp, header, writers });
                } else {
                    slot.fates = [writers.fate(Assumption::Committed, horizon); 4];
                    self.pending += usize::from(writers.is_pending());
                }
            }
            self.slots.push(slot);
        }
        if !self.open.is_empty() {
            if self.apply_hints(page, highest_hinted) {
                self.apply_evidence(page, &mut log);
            }
            self.count_doubts(horizon);
        }
    }

    /// The first assumption that gives this block's tuples the same fates.
    pub fn first_like(&self, assumed: Assumption) -> Assumption {
        let (insert, delete) = assumed.outcomes();
        let is_alike = |other: &Assumption| {
            (!self.doubts_inserts || other.outcomes().0 == insert)
                && (!self.doubts_deletes || other.outcomes().1 == delete)
        };
        Assumption::ALL.into_iter().find(is_alike).unwrap_or(assumed)
    }

    /// Tells whether the page's layout may prove more, which takes far longer to find out.
    #[inline(never)]
    fn apply_hints(&mut self, page: &Page, highest_hinted: u32) -> bool {
        let mut hints = None;
        let may_be_hinted = |Open { header, writers, .. }: &Open| {
            writers.insert.is_none() && header.xmin.0 <= highest_hinted
                || writers.delete.is_none() && header.xmax.0 <= highest_hinted
        };
        let mut may_prove = self.is_all_visible;
        if self.open.iter().any(may_be_hinted) {
            let hints = hints.insert(Hints::NONE);
            for header in self.slots.iter().filter_map(|slot| header_at(page, slot.id)) {
                hints.read(&header);
                may_prove |= header.xmin_hint() == Some(Aborted) && header.has_deleter();
            }
        }
        let mut is_led_to = [false; MAX_TUPLES + 1];
        self.slots.iter().for_each(|slot| is_led_to[usize::from(slot.next)] = true);
        for Open { lp, header, writers } in &mut self.open {
            writers.insert = writers.insert.or_else(|| hints.as_ref()?.outcome(header.xmin));
            writers.delete = writers.delete.or_else(|| hints.as_ref()?.outcome(writers.deleter?));
            let is_broken_off =
                header.is_hot_updated() && self.slots[usize::from(*lp) - 1].next == 0;
            let is_loose = header.is_heap_only() && !is_led_to[usize::from(*lp)];
            may_prove |= match (writers.insert, writers.delete) {
                (None, Some(Committed)) | (Some(Aborted), None) => true,
                (None, _) if is_loose => true,
                (_, None) => is_broken_off || writers.deleter.is_none(),
                _ => false,
            };
        }
        may_prove
    }

    #[inline(never)]
    fn apply_evidence(&mut self, page: &Page, log: &mut Remembering<'_>) {
        let visibility = Visibility::new(page, None);
        for Open { header, writers, .. } in &mut self.open {
            writers.insert = writers.insert.or_else(|| visibility.insert_outcome(header));
            writers.deleter = writers.deleter.or_else(|| visibility.updater(header));
            writers.delete = writers.delete.or_else(|| log.ask(writers.deleter?));
            writers.delete = writers.delete.or_else(|| visibility.delete_outcome(header));
        }
    }

    #[inline(never)]
    fn count_doubts(&mut self, horizon: Option<Xid>) {
        for Open { lp, header, writers } in &self.open {
            let slot = &mut self.slots[usize::from(*lp) - 1];
            for assumed in Assumption::ALL {
                slot.fates[assumed as usize] = writers.fate(assumed, horizon);
            }
            let is_live = |assumed: Assumption| slot.fates[assumed as usize] == Fate::Live;
            self.doubtful +=
                usize::from(is_live(Assumption::AllLive) != is_live(Assumption::AllDead));
            self.pending += usize::from(writers.is_pending());
            if writers.insert == Some(Aborted) {
                slot.next = 0;
                continue;
            }
            let mut doubt = |doubted| {
                if self.doubted.last() != Some(&doubted) {
                    self.doubted.push(doubted);
                }
            };
            if writers.insert.is_none() {
                self.doubts_inserts = true;
                doubt(Doubted::Transaction(header.xmin));
            }
            if writers.delete.is_none() {
                self.doubts_deletes = true;
                doubt(
                    writers.deleter.map_or(Doubted::Multixact(header.xmax.0), Doubted::Transaction),
                );
            }
        }
    }
}

#[inline(always)]
fn header_at(page: &Page, id: ItemId) -> Option<TupleHeader> {
    Some(page.item_at(id).filter(|_| id.state() == LpState::Normal)?.header)
}

/// [`Page::hot_successor`], but for an updater that a multixact no longer hides.
#[inline(always)]
fn successor(
    page: &Page,
    lp: OffsetNumber,
    old: &TupleHeader,
    writers: Writers,
) -> Option<OffsetNumber> {
    let Some(updater) = writers.deleter else { return page.hot_successor(lp) };
    let new = header_at(page, page.item_id(old.ctid.offset))?;
    (new.xmin == updater && !new.is_frozen()).then_some(old.ctid.offset)
}

/// Neighbours mostly share their transaction, so the log's last answer is kept.
struct Remembering<'a> {
    log: &'a mut dyn TransactionLog,
    last: (Xid, Option<Outcome>),
}

impl Remembering<'_> {
    #[inline(always)]
    fn writers(&mut self, header: &TupleHeader) -> Writers {
        let insert = header.xmin_hint().or_else(|| self.outcome(header.xmin));
        let (deleter, delete) = match header.has_deleter() {
            false => (Some(header.xmax), Some(Aborted)),
            true if header.has(HEAP_XMAX_IS_MULTI) => self.update_under(header.xmax.0),
            true if header.has(HEAP_XMAX_COMMITTED) => (Some(header.xmax), Some(Committed)),
            true => (Some(header.xmax), self.outcome(header.xmax)),
        };
        Writers { insert, delete, deleter }
    }

    #[inline(always)]
    fn outcome(&mut self, xid: Xid) -> Option<Outcome> {
        if self.last.0 == xid { self.last.1 } else { self.ask(xid) }
    }

    #[inline(never)]
    fn ask(&mut self, xid: Xid) -> Option<Outcome> {
        let outcome = match xid {
            // A failed `INSERT ... ON CONFLICT` takes its tuple back by erasing `t_xmin`.
            Xid::INVALID => Some(Aborted),
            _ if !xid.is_normal() => Some(Committed),
            _ => self.log.outcome(xid),
        };
        self.last = (xid, outcome);
        outcome
    }

    #[inline(never)]
    fn update_under(&mut self, multixact: u32) -> (Option<Xid>, Option<Outcome>) {
        let updater = self.log.updater(multixact);
        let outcome = updater.and_then(|xid| self.ask(xid));
        (updater, outcome.or_else(|| self.log.update_outcome(multixact)))
    }
}
