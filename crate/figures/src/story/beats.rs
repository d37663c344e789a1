//! Cuts one statement into beats: the prune and its compaction, VACUUM's visit to the indexes,
//! and what the statement itself writes.

use super::shot::{Shot, tid_token, token_id};
use compactify::compact::{Action, Trace};
use compactify::observer::Unobserved;
use compactify::page::{BlockNumber, ItemId, Tid};
use compactify::story::{Changes, DeadItems, DeadStore, FileChange};
use compactify::vacuum::Pass;
use compactify::words::{agree, count, number};
use compactify_kit::close_up::{Aside, Part, Ruler, Sheet, Token, one_line};
use compactify_kit::replay::{Stage, Step, narrate, steps};
use compactify_kit::scene::Ink;

/// In seconds.
const BRIEF: f64 = 0.45;
const USUAL: f64 = 1.0;
const LONG: f64 = 2.2;
const MOST_DEAD_TIDS: usize = 4;

/// One change of the picture.
pub struct Beat {
    /// How things stand after it.
    pub sheet: Sheet,
    /// The story's step whose file and sessions go with that.
    pub moment: usize,
    pub block: BlockNumber,
    pub seconds: f64,
    /// What happens in it, if that needs saying.
    pub note: String,
}

pub struct Beats<'a> {
    before: &'a Shot<'a>,
    after: &'a Shot<'a>,
    /// As the beats so far have left it.
    sheet: Sheet,
    pub list: Vec<Beat>,
}

impl<'a> Beats<'a> {
    pub fn new(before: &'a Shot<'a>, after: &'a Shot<'a>) -> Self {
        Self { before, after, sheet: before.sheet(), list: Vec::new() }
    }

    fn add(&mut self, shot: &Shot<'_>, seconds: f64, note: String) {
        let sheet = shot.trimmed(self.sheet.clone());
        self.list.push(Beat {
            sheet,
            moment: shot.moment.number(),
            block: shot.focus.block,
            seconds,
            note,
        });
        self.sheet.ringed.clear();
    }

    /// Turns to the page, or to those of its tuples, that the statement is about.
    pub fn turn(&mut self) {
        self.add(self.before, USUAL, String::new());
    }

    pub fn replay(&mut self, pass: &Pass) {
        // The statement may have written tuples before it pruned the page.
        let mut faces = self.before.faces();
        for (lp, face) in (1..=pass.before.page.max_offset()).zip(self.after.faces()) {
            match faces.get_mut(usize::from(lp) - 1) {
                Some(known) if self.before.page().item_id(lp) != pass.before.page.item_id(lp) => {
                    *known = face
                }
                Some(_) => {}
                None => faces.push(face),
            }
        }
        let (start, end, focus) = (&*pass.before.page, &*pass.after.page, self.before.focus);
        let mut stage = Stage::new(start);
        if focus.shown.is_some() {
            // Most steps would move only tuples that are folded away.
            (0..pass.pruned.len()).for_each(|chain| stage.apply(Step::Prune(chain), pass));
            self.sheet = self.sheet.showing(&stage.page, &faces, &focus.ruler(start));
            let pruned = count(start.tuples().count() - end.tuples().count(), "dead tuple");
            self.add(self.before, LONG, format!("Pruning leaves holes in place of {pruned}."));
            self.sheet = self.sheet.showing(end, &faces, &focus.ruler(end));
            return self.add(
                self.before,
                LONG,
                format!("The page is compacted: {}.", cost(&pass.trace())),
            );
        }

        let (ruler, base) = (Ruler::new(&[start, end]), self.sheet.clone());
        for step in steps(pass, false) {
            let note = narrate(pass, step, &stage);
            stage.apply(step, pass);
            self.sheet = base.replaying(pass, step, &stage, &faces, &ruler);
            let compares = matches!(step, Step::Event(index) if matches!(pass.events[index].action, Action::Compare(..)));
            self.add(self.before, if compares { BRIEF } else { USUAL }, note);
        }
    }

    /// The dead TIDs go into the store.
    pub fn collect(&mut self, dead: &DeadItems, major: u32) {
        let Ok(store) = dead.store() else { return };
        let kind = if let DeadStore::Radix(_) = store { "a radix tree" } else { "a sorted array" };
        self.sheet.aside = Some(self.store(dead));
        let tids = count(dead.tids.len(), "dead TID");
        self.add(
            self.before,
            USUAL * 1.5,
            format!("VACUUM notes {tids} in its store, which in PostgreSQL {major} is {kind}."),
        );
    }

    /// Each index entry is looked up in the store, and goes if it is there.
    pub fn look_up_entries(&mut self, dead: &DeadItems) {
        let Ok(store) = dead.store() else { return };

        let (mut others, mut others_found) = (0, 0);
        for entry in self
            .before
            .moment
            .indexes()
            .flat_map(|index| index.entries_at(self.before.moment.number()))
        {
            others += 1;
            others_found += usize::from(store.lookup(entry.tid, &mut Unobserved));
        }
        for (row, index) in self.before.indexes().into_iter().enumerate() {
            for entry in self.before.entries(index) {
                let (tid, is_found) = (entry.tid, store.lookup(entry.tid, &mut Unobserved));
                let verdict = if is_found {
                    "is in the store, so the entry goes"
                } else {
                    "is not in the store, so it stays"
                };
                let note = format!(
                    "The entry for {} leads to {tid}. That {verdict}.",
                    one_line(&index.key(entry))
                );
                self.sheet.ringed = vec![Part::Entry(row, tid.offset), Part::Token(token_id(tid))];
                self.add(self.before, if is_found { USUAL } else { BRIEF }, note.clone());
                if is_found {
                    self.sheet.indexes[row].entries.retain(|entry| entry.lp != Some(tid.offset));
                    self.add(self.before, BRIEF, note);
                }
                (others, others_found) = (others - 1, others_found - usize::from(is_found));
            }
        }
        if others > 0 {
            let (entries, are) = (count(others, "more entry"), agree(others, "is", "are"));
            let (found, go) = match others_found {
                0 => ("none".to_owned(), "goes"),
                found => (number(found), agree(found, "goes", "go")),
            };
            self.add(
                self.before,
                USUAL * 1.5,
                format!("{entries} {are} looked up in the same way, and {found} {go}."),
            );
        }
    }

    /// VACUUM's second pass.
    pub fn free_pointers(&mut self, dead: &DeadItems) {
        self.sheet.aside = None;
        for pointer in
            self.sheet.pointers.iter_mut().filter(|pointer| pointer.id == Some(ItemId::DEAD))
        {
            pointer.id = Some(ItemId::UNUSED);
            self.sheet.ringed.push(Part::Pointer(pointer.lp));
        }
        let pointers = count(dead.tids.len(), "dead pointer");
        self.add(
            self.before,
            USUAL * 1.5,
            format!("The indexes are clean, so the second pass frees {pointers}."),
        );
    }

    /// Those whose pointers are on show come first.
    fn store(&self, dead: &DeadItems) -> Aside {
        let focus = self.before.focus;
        let is_on_show = |tid: &Tid| tid.block == focus.block && focus.shows(tid.offset);
        let tids = [true, false]
            .into_iter()
            .flat_map(|first| dead.tids.iter().filter(move |tid| is_on_show(tid) == first));
        let room = MOST_DEAD_TIDS - usize::from(dead.tids.len() > MOST_DEAD_TIDS);
        let token = |tid: &Tid| {
            tid_token(*tid, Ink::Dead, is_on_show(tid).then_some(Part::Pointer(tid.offset)))
        };
        let mut tokens: Vec<_> = tids.take(room).map(token).collect();
        if let rest @ 1.. = dead.tids.len() - tokens.len() {
            let label = [format!("{} more", number(rest)), format!("+{}", number(rest))];
            tokens.push(Token { id: 0, label, ink: Ink::Neutral, origin: None });
        }
        Aside { title: ["dead TIDs", "TIDs"].map(String::from), tokens }
    }

    /// What the statement leaves: first the page, and then the index entries that it adds.
    pub fn finish(&mut self, changes: &Changes, note: &str) {
        let mut last = self.after.sheet();
        self.after.show_departures(&mut last, changes);
        let seconds = if matches!(changes.file, FileChange::Rewritten(_) | FileChange::CutShort) {
            LONG
        } else {
            USUAL
        };
        let is_same_page =
            last.identity == self.sheet.identity && last.indexes.len() == self.sheet.indexes.len();
        if changes.entries_added > 0 && is_same_page {
            let indexes = std::mem::take(&mut self.sheet.indexes);
            self.sheet = Sheet { indexes, ..last.clone() };
            self.add(self.after, seconds, String::new());
        }
        self.sheet = last;
        self.add(self.after, seconds, note.to_owned());
    }
}

/// What a compaction has cost, as the end of a sentence.
pub fn cost(trace: &Trace) -> String {
    if trace.copies.is_empty() {
        return "no tuple had to move".to_owned();
    }
    let mut cost = format!(
        "{} moved, {} copied in {}",
        count(trace.bytes_moved, "byte"),
        number(trace.bytes_copied),
        count(trace.copies.len(), "call")
    );
    if trace.comparisons > 0 {
        cost += &format!(", after {}", count(trace.comparisons, "comparison"));
    }
    cost
}
