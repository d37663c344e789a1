//! Our own caption for a step, made from what it changed.

use super::{Block, Changes, FileChange, Moment, SessionState, TupleState};
use crate::compact::Algorithm;
use crate::page::{BlockNumber, Tid};
use crate::words::{agree, count, number};

impl Moment<'_> {
    /// The writer's comment, or else [ours](Moment::account).
    pub fn caption(self) -> String {
        self.step().comment.clone().unwrap_or_else(|| self.account())
    }

    /// A few sentences on what the step did.
    pub fn account(self) -> String {
        let mut account = Account { moment: self, changes: &self.changes(), text: String::new() };
        account.failure();
        account.pruning();
        account.writes();
        account.indexes();
        account.file();
        account.maps();
        account.session();
        if account.text.is_empty() {
            account.no_change();
        }
        account.text
    }
}

struct Account<'a> {
    moment: Moment<'a>,
    changes: &'a Changes,
    text: String,
}

macro_rules! say {
    ($account:ident, $($sentence:tt)*) => { $account.say(format_args!($($sentence)*)) };
}

impl Account<'_> {
    fn say(&mut self, sentence: std::fmt::Arguments) {
        self.text += if self.text.is_empty() { "" } else { " " };
        self.text += &sentence.to_string();
    }

    fn failure(&mut self) {
        let Some(error) = &self.moment.step().error else { return };
        say!(self, "The statement fails: {}.", error.message.trim_end_matches('.'));
        let written = self.changes.inserted.len() + self.changes.updated.len();
        if written > 0 {
            let (tuples, stay) = (count(written, "tuple"), agree(written, "stays", "stay"));
            say!(self, "It had already written {tuples}, which {stay} behind, dead.");
        }
    }

    fn pruning(&mut self) {
        let (moment, Changes { removed, pruned, .. }) = (self.moment, self.changes);
        let tuples = count(removed.len(), "dead tuple");
        let algorithm = Algorithm::of(moment.story.version());
        let moved =
            pruned.iter().map(|&block| Some(moment.replay(block, algorithm)?.trace().bytes_moved));
        let moved = moved.sum::<Option<usize>>();
        match moved {
            _ if pruned.is_empty() => {}
            None => {
                say!(self, "On its way, the statement prunes {} more than once.", pages(pruned))
            }
            Some(_) if moment.is_vacuum() => say!(self, "VACUUM removes {tuples}."),
            Some(_) => {
                say!(
                    self,
                    "The statement finds {} short of room, and prunes {tuples}.",
                    pages(pruned)
                )
            }
        }
        if let Some(bytes @ 1..) = moved {
            say!(self, "Closing the holes moves {}.", count(bytes, "byte"));
        }
        if moment.is_vacuum() {
            self.held_back();
        }
    }

    fn held_back(&mut self) {
        let Some(session) = self.moment.holder() else { return };
        let held = self.moment.versions().filter(|v| v.state == TupleState::RecentlyDead).count();
        say!(self, "While “{}” is open, {} must stay.", session.name, count(held, "dead tuple"));
    }

    fn writes(&mut self) {
        let Changes { inserted, updated, deleted, locked, .. } = self.changes;
        if self.moment.step().error.is_some() {
            return;
        }
        if let [first, ..] = inserted[..] {
            let blocks: Vec<_> =
                inserted.chunk_by(|a, b| a.block == b.block).map(|t| t[0].block).collect();
            let xmin = self.moment.tuple(first).map_or(0, |tuple| tuple.header.xmin.0);
            let arrive = agree(inserted.len(), "arrives", "arrive");
            let tuples = count(inserted.len(), "new tuple");
            say!(self, "{tuples} {arrive} on {}, with xmin {xmin}.", pages(&blocks));
        }
        if !updated.is_empty() {
            self.updates();
        }
        for (tids, what) in [(deleted, "delete"), (locked, "lock")] {
            let Some(tuple) = tids.first().and_then(|&tid| self.moment.tuple(tid)) else {
                continue;
            };
            let (xmax, tuples) = (tuple.header.xmax.0, self.tuples(tids));
            say!(self, "The {what} stamps xmax {xmax} on {tuples}, and removes nothing.");
        }
    }

    fn updates(&mut self) {
        let updated = &self.changes.updated;
        let hot = updated.iter().filter(|update| update.is_hot).count();
        let moved = updated.iter().filter(|update| update.changes_page()).count();
        match (&updated[..], updated[0].old) {
            ([only], Some(old)) => {
                let (old, new) = (self.tuples(&[old]), self.tuples(&[only.new]));
                say!(self, "The update stamps xmax on {old}, and writes the new version as {new}.");
                if moved > 0 {
                    say!(
                        self,
                        "Its page had no room, so the row moves to page {}.",
                        only.new.block
                    );
                }
            }
            _ if moved > 0 => {
                let versions = count(updated.len(), "new version");
                say!(
                    self,
                    "The update writes {versions}, {} of them on another page.",
                    number(moved)
                );
            }
            _ => say!(self, "The update writes {}.", count(updated.len(), "new version")),
        }
        if hot == 0 || self.moment.indexes().next().is_none() {
            return;
        }
        let which = match updated.len() {
            1 => "It is".to_owned(),
            all if all == hot => "All are".to_owned(),
            _ => format!("{} of them {}", number(hot), agree(hot, "is", "are")),
        };
        say!(self, "{which} HOT, and {} no index entry.", agree(hot, "needs", "need"));
    }

    fn file(&mut self) {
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
            FileChange::Rewritten(copied) if copied.is_empty() => {
                say!(self, "The table changes its file of {old} for one of {new}.")
            }
            FileChange::Rewritten(copied) => {
                let tuples = count(copied.len(), "tuple");
                say!(
                    self,
                    "The table is rewritten: a new file of {new} takes {tuples}, and replaces that of {old}."
                )
            }
            FileChange::Appeared if has == 0 => {
                say!(self, "The table {name} starts as an empty file, with no page yet.")
            }
            FileChange::Appeared => say!(self, "The table {name} has {new}."),
            FileChange::Dropped => say!(self, "The table is gone, and its file with it."),
        }
    }

    fn indexes(&mut self) {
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
        if moment.before_in_same_file().is_some() {
            for index in moment.indexes().filter(|index| index.lifetime.first == moment.number) {
                say!(self, "The index {} is built.", index.name);
            }
        }
    }

    fn maps(&mut self) {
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

    fn session(&mut self) {
        let (moment, step) = (self.moment, self.moment.step());
        let name = &step.session;
        let now = moment.sessions().iter().find(|session| session.name == *name);
        let before = moment.before();
        let was_open = before.is_some_and(|b| b.sessions().iter().any(|s| s.name == *name));
        match (self.changes.committed.first(), self.changes.aborted.first(), now) {
            (Some(xid), ..) => {
                say!(
                    self,
                    "Transaction {} commits. That is noted in pg_xact, and not on the page.",
                    xid.0
                )
            }
            (_, Some(xid), _) => say!(
                self,
                "Transaction {} rolls back. The page is not touched: what it wrote just no longer counts.",
                xid.0
            ),
            (.., Some(now)) if now.state == SessionState::Failed => {}
            (.., Some(now)) if now.snapshot_at == Some(moment.number) => {
                say!(self, "“{name}” takes a snapshot, and keeps it.")
            }
            (.., Some(_)) if !was_open => say!(self, "“{name}” opens a transaction."),
            (.., None) if was_open && step.tag == "PREPARE TRANSACTION" => {
                say!(self, "The transaction is prepared, and stays open without its session.")
            }
            (.., None) if was_open => say!(self, "“{name}” ends its transaction."),
            _ => {}
        }
        let Some(before) = before.filter(|before| before.horizon() != moment.horizon()) else {
            return;
        };
        let is_released = |tid| moment.version(tid).is_some_and(|v| v.state == TupleState::Dead);
        let held = before.versions().filter(|v| v.state == TupleState::RecentlyDead);
        if let released @ 1.. = held.filter(|version| is_released(version.tid)).count() {
            say!(
                self,
                "VACUUM may now remove {} that it held back.",
                count(released, "dead tuple")
            );
        }
    }

    fn no_change(&mut self) {
        let (moment, step) = (self.moment, self.moment.step());
        let fillfactor = |moment: Moment| moment.table().map(|table| table.fillfactor);
        if let Some(new) =
            fillfactor(moment).filter(|&new| moment.before().and_then(fillfactor) != Some(new))
        {
            say!(self, "INSERT will now fill a page to {new}%.");
        }
        if moment.is_vacuum() {
            say!(self, "VACUUM finds nothing to remove.");
        }
        if !step.result.columns.is_empty() {
            say!(self, "The query returns {}.", count(step.result.row_count, "row"));
        }
        match &self.changes.hinted[..] {
            [] if moment.table().is_none() => say!(self, "There is no table to show."),
            [] if moment.is_vacuum() => {}
            [] => say!(self, "No tuple changes."),
            hinted => say!(
                self,
                "It leaves hint bits on {}, to save the next reader a look at pg_xact.",
                self.tuples(hinted)
            ),
        }
    }

    /// One by its pointer, or by its TID where there are several pages. More by their number.
    fn tuples(&self, tids: &[Tid]) -> String {
        match tids {
            [tid] if self.moment.blocks().len() > 1 => format!("tuple {tid}"),
            [tid] => format!("tuple {}", tid.offset),
            _ => count(tids.len(), "tuple"),
        }
    }
}

fn pages(blocks: &[BlockNumber]) -> String {
    match blocks {
        [block] => format!("page {block}"),
        _ => count(blocks.len(), "page"),
    }
}
