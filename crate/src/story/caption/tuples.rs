//! What a step did to tuples.

use super::{Account, pages};
use crate::compact::Algorithm;
use crate::story::{Changes, TupleState};
use crate::words::{agree, count, number};

impl Account<'_> {
    pub(super) fn failure(&mut self) {
        let Some(error) = &self.moment.step().error else { return };
        say!(self, "The statement fails: {}.", error.message.trim_end_matches('.'));
        let written = self.changes.inserted.len() + self.changes.updated.len();
        if written > 0 {
            let (tuples, stay) = (count(written, "tuple"), agree(written, "stays", "stay"));
            say!(self, "It had already written {tuples}, which {stay} behind, dead.");
        }
    }

    pub(super) fn pruning(&mut self) {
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
        if let Some(dead) = moment.dead_items().filter(|_| pruned.is_empty()) {
            let pointers = count(dead.tids.len(), "dead pointer");
            say!(self, "VACUUM frees {pointers} that pruning has left.");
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

    pub(super) fn writes(&mut self) {
        let Changes { inserted, updated, deleted, locked, .. } = self.changes;
        if self.moment.step().error.is_some() || self.moment.is_vacuum() {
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
        let versions = count(updated.len(), "new version");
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
            _ if moved == updated.len() => {
                say!(self, "The update writes {versions}, none on its row's old page.")
            }
            _ if moved > 0 => {
                say!(self, "The update writes {versions}, {} on another page.", number(moved))
            }
            _ => say!(self, "The update leaves {versions}."),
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
}
