//! What a step did to the table's file, indexes and visibility map.

use super::{Account, pages};
use crate::page::BlockNumber;
use crate::story::{Block, FileChange};
use crate::words::{agree, count};

impl Account<'_> {
    pub(super) fn file(&mut self) {
        let name = self.moment.table().map_or("", |table| &table.name);
        let had = self.moment.before().map_or(0, |before| before.blocks().len());
        let has = self.moment.blocks().len();
        let (old, new) = (count(had, "page"), count(has, "page"));
        match &self.changes.file {
            FileChange::Grew if had > 0 => say!(self, "The file grows to {new}."),
            FileChange::Same | FileChange::Grew => {}
            FileChange::CutShort => {
                say!(self, "The file's end is empty, so it is cut from {old} to {has}.")
            }
            FileChange::Rewritten(_) if self.moment.step().tag == "ROLLBACK" => {
                say!(self, "The table gets its old file back.")
            }
            FileChange::Rewritten(_) if has == 0 => {
                say!(self, "An empty file takes the place of the table's {old}.")
            }
            FileChange::Rewritten(_) => {
                let tuples = count(self.moment.versions().count(), "tuple");
                say!(self, "The table is written to a new file: {tuples} on {new}. It had {old}.")
            }
            FileChange::Appeared if has == 0 => {
                say!(self, "The table {name} starts as an empty file, with no page yet.")
            }
            FileChange::Appeared => say!(self, "The table {name} has {new}."),
            FileChange::Dropped => say!(self, "The table is gone, and its file with it."),
        }
    }

    pub(super) fn indexes(&mut self) {
        let (moment, changes) = (self.moment, self.changes);
        let indexes = moment.indexes().filter(|index| index.is_btree()).count();
        let subject = agree(indexes, "The index", "The indexes");
        for (entries, one, many) in
            [(changes.entries_added, "gains", "gain"), (changes.entries_removed, "loses", "lose")]
        {
            if entries > 0 {
                say!(self, "{subject} {} {}.", agree(indexes, one, many), count(entries, "entry"));
            }
        }
        if changes.entries_killed > 0 {
            let entries = count(changes.entries_killed, "index entry");
            say!(self, "The scan marks {entries} dead, for later scans to skip.");
        }
        if moment.dead_items().is_some_and(|dead| !dead.are_freed) {
            say!(self, "It skips the indexes, so the dead pointers stay.");
        }
        let Some(before) = moment.before_in_same_file() else { return };
        let built = moment.indexes().filter(|index| index.lifetime.first == moment.number);
        let gone = before.indexes().filter(|index| index.lifetime.end == Some(moment.number));
        match (&built.collect::<Vec<_>>()[..], gone.last()) {
            ([], None) => {}
            ([], Some(index)) => say!(self, "The index {} is dropped.", index.name),
            ([index], _) => say!(self, "The index {} is built.", index.name),
            (several, _) => say!(self, "{} indexes are built.", several.len()),
        }
    }

    pub(super) fn maps(&mut self) {
        let frozen = &self.changes.frozen;
        if !frozen.is_empty() {
            say!(self, "VACUUM freezes {}.", self.tuples(frozen));
        }
        let all_frozen = self.newly(|block| block.all_frozen);
        let (blocks, mark) = match all_frozen[..] {
            [] => (self.newly(|block| block.all_visible), "all-visible"),
            _ => (all_frozen, "all-frozen"),
        };
        if !blocks.is_empty() {
            say!(self, "The visibility map now has {} as {mark}.", pages(&blocks));
        }
    }

    fn newly(&self, is_set: fn(&Block) -> bool) -> Vec<BlockNumber> {
        let Some(before) = self.moment.before_in_same_file() else { return Vec::new() };
        let is_new = |&block: &BlockNumber| {
            self.moment.block(block).is_some_and(is_set) && !before.block(block).is_some_and(is_set)
        };
        (0..self.moment.blocks().len() as BlockNumber).filter(is_new).collect()
    }
}
