//! What one step did, found by comparing the table before and after it.

use super::{Lifetime, Moment};
use crate::page::tuple::{HEAP_UPDATED, TupleHeader};
use crate::page::{BlockNumber, ItemId, LpState, Tid, Xid};
use std::rc::Rc;

/// A tuple's TID is that of after the step, except in `removed`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    pub file: FileChange,
    /// New tuples that are the first version of their row.
    pub inserted: Vec<Tid>,
    pub updated: Vec<NewVersion>,
    /// Tuples that a delete stamped with its `t_xmax`.
    pub deleted: Vec<Tid>,
    /// Tuples whose new `t_xmax` is only a lock.
    pub locked: Vec<Tid>,
    /// Tuples that pruning took away.
    pub removed: Vec<Tid>,
    /// The blocks that were pruned. See [`Moment::replay`].
    pub pruned: Vec<BlockNumber>,
    /// Tuples that only got hint bits.
    pub hinted: Vec<Tid>,
    pub frozen: Vec<Tid>,
    /// In the indexes that were there before and after. An entry's own `lifetime` tells which.
    pub entries_added: usize,
    pub entries_removed: usize,
    pub entries_killed: usize,
    /// The transactions that wrote to the table in earlier steps, and ended in this one.
    pub committed: Vec<Xid>,
    pub aborted: Vec<Xid>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileChange {
    #[default]
    Same,
    Grew,
    /// VACUUM gave back empty pages at its end.
    CutShort,
    /// The table has a new file. Each pair is a tuple's TID in the old one and in the new.
    Rewritten(Vec<(Tid, Tid)>),
    /// The table was created, or the story has turned to another.
    Appeared,
    Dropped,
}

/// A tuple that an update wrote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NewVersion {
    /// The version that it replaces, which got a `t_xmax`. `None` if the same step pruned that.
    pub old: Option<Tid>,
    pub new: Tid,
    /// No index got an entry for it.
    pub is_hot: bool,
}

impl NewVersion {
    pub fn changes_page(&self) -> bool {
        self.old.is_some_and(|old| old.block != self.new.block)
    }
}

impl Moment<'_> {
    pub fn changes(self) -> Changes {
        let mut changes = Changes { file: self.file_change(), ..Changes::default() };
        if let Some(before) = self.before_in_same_file() {
            let blocks = self.changed_blocks();
            for &block in &blocks {
                changes.compare_block(before, self, block);
            }
            let tids = blocks.iter().flat_map(|&block| self.tids_in(block));
            changes.find_old_versions(self, tids.filter(|&tid| self.tuple(tid).is_some()));
        } else if changes.file == FileChange::Appeared && !self.turns_to_older_table() {
            changes.inserted = self.versions().map(|version| version.tid).collect();
        }
        changes.count_entries(self);
        changes.note_endings(self);
        changes
    }

    /// Those whose bytes differ from the step before, and those that came or went.
    pub fn changed_blocks(self) -> Vec<BlockNumber> {
        let before = self.before_in_same_file().map_or(&[][..], Moment::blocks);
        let is_same = |&block: &usize| {
            let both = before.get(block).zip(self.blocks().get(block));
            both.is_some_and(|(before, after)| Rc::ptr_eq(&before.page, &after.page))
        };
        let blocks = 0..before.len().max(self.blocks().len());
        blocks.filter(|block| !is_same(block)).map(|block| block as BlockNumber).collect()
    }

    /// Outside the table, as outside a page's array, a pointer reads as unused.
    pub fn pointer(self, tid: Tid) -> ItemId {
        self.block(tid.block).map_or(ItemId::UNUSED, |block| block.page.item_id(tid.offset))
    }

    fn file_change(self) -> FileChange {
        match (self.before().and_then(Moment::table), self.table()) {
            (None, None) => FileChange::Same,
            (Some(_), None) => FileChange::Dropped,
            (Some(old), Some(new)) if old.file == new.file => {
                match new.blocks.len().cmp(&old.blocks.len()) {
                    std::cmp::Ordering::Less => FileChange::CutShort,
                    std::cmp::Ordering::Equal => FileChange::Same,
                    std::cmp::Ordering::Greater => FileChange::Grew,
                }
            }
            (Some(old), Some(new)) if old.oid == new.oid => {
                FileChange::Rewritten(self.copied_tuples())
            }
            (_, Some(_)) => FileChange::Appeared,
        }
    }

    /// `CREATE TABLE AS` has the tag of a `SELECT`, but unlike one returns no rows.
    fn turns_to_older_table(self) -> bool {
        let step = self.step();
        !(step.tag.starts_with("SELECT") && step.result.columns.is_empty() || step.tag == "DO")
    }
}

impl Changes {
    fn compare_block(&mut self, before: Moment, after: Moment, block: BlockNumber) {
        let is_gone = |&tid: &Tid| before.tuple(tid).is_some() && !after.shares_tuple(before, tid);
        let removed_so_far = self.removed.len();
        self.removed.extend(before.tids_in(block).filter(is_gone));
        let mut is_pruned = self.removed.len() > removed_so_far;

        for tid in after.tids_in(block) {
            let Some(new) = after.tuple(tid).map(|tuple| tuple.header) else {
                // A loop can write tuples and prune them again within one statement.
                let was_unused = before.pointer(tid).state() == LpState::Unused;
                is_pruned |= was_unused && after.pointer(tid).state() != LpState::Unused;
                continue;
            };
            match before.tuple(tid).filter(|_| after.shares_tuple(before, tid)) {
                Some(old) => self.compare_tuple(after, tid, &old.header, &new),
                None if new.has(HEAP_UPDATED) => self.updated.push(NewVersion {
                    old: None,
                    new: tid,
                    is_hot: new.is_heap_only(),
                }),
                None => self.inserted.push(tid),
            }
        }
        self.pruned.extend(is_pruned.then_some(block));
    }

    fn compare_tuple(&mut self, after: Moment, tid: Tid, old: &TupleHeader, new: &TupleHeader) {
        let log = &after.story.log;
        let list = match log.updater(new) {
            _ if new.is_frozen() && !old.is_frozen() => &mut self.frozen,
            Some(updater) if log.updater(old) != Some(updater) => match after.next_version(tid) {
                Some(_) => return,
                None => &mut self.deleted,
            },
            _ if new.xmax != old.xmax && new.xmax != Xid::INVALID => &mut self.locked,
            _ if new.infomask != old.infomask => &mut self.hinted,
            _ => return,
        };
        list.push(tid);
    }

    fn find_old_versions(&mut self, after: Moment, tuples: impl Iterator<Item = Tid>) {
        for old in tuples {
            let Some(new) = after.next_version(old) else { continue };
            if let Ok(at) = self.updated.binary_search_by_key(&new, |update| update.new) {
                self.updated[at].old = Some(old);
            }
        }
    }

    fn count_entries(&mut self, after: Moment) {
        let step = after.number;
        for index in after.indexes().filter(|index| index.lifetime.first < step) {
            for entry in &index.entries {
                self.entries_added += usize::from(entry.lifetime.first == step);
                self.entries_removed += usize::from(entry.lifetime.end == Some(step));
                self.entries_killed += usize::from(entry.killed_at == Some(step));
            }
        }
    }

    fn note_endings(&mut self, after: Moment) {
        for (xid, transaction) in after.story.log.transactions.iter() {
            let Lifetime { first, end } = transaction.running;
            if first < after.number && end == Some(after.number) {
                if transaction.committed { &mut self.committed } else { &mut self.aborted }
                    .push(Xid(xid));
            }
        }
    }
}
