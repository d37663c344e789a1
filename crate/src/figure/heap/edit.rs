//! Changes to the page, and the way back from them.

use super::{HeapFigure, Origin, State, Tool, Which};
use crate::error::{Result, refuse};
use crate::figure::Transport;
use crate::page::{Fate, HeapPage, LpState, OffsetNumber, Outcome, Update, Visibility};
use crate::random::Random;
use crate::sample::{Selection, churn};
use crate::words::{count, number};

const UNDO_DEPTH: usize = 100;

impl HeapFigure {
    /// Makes a change on a copy, so that a refusal loses nothing. `change` says what it did.
    pub(super) fn edit(
        &mut self,
        change: impl FnOnce(&mut HeapPage, &mut Random) -> Result<String>,
    ) -> Result<()> {
        let mut page = self.settled().clone();
        self.note = change(&mut page, &mut self.random)?;
        self.commit_pass();
        self.remember();
        self.now.page = page;
        self.edits += 1;
        self.plan();
        Ok(())
    }

    pub(super) fn replace(&mut self, page: HeapPage, origin: Origin, note: String) {
        if !matches!(origin, Origin::Opened(..)) {
            self.close_file();
        }
        self.remember();
        (self.now, self.note, self.cursor) = (State::new(page, origin), note, None);
        self.edits += 1;
        self.plan();
    }

    pub(super) fn undo(&mut self) {
        if let Some(state) = self.history.pop_back() {
            (self.now, self.note) = (state, "Undone.".to_owned());
            self.edits += 1;
            self.keep_file_in_step();
            self.plan();
        }
    }

    /// Goes on from the end of the first pass, whether or not that has been watched.
    pub(super) fn start_second_pass(&mut self) {
        let pruned = &self.lanes[0].pass.after;
        if self.now.pass == Which::First && pruned.page.pointers_in(LpState::Dead).next().is_some()
        {
            let pruned = pruned.clone();
            self.remember();
            (self.now.page, self.now.pass) = (pruned, Which::Second);
            (self.note, self.cursor) = (String::new(), None);
            self.plan();
            self.player.play();
        }
    }

    pub(super) fn delete(&mut self, selection: &Selection) -> Result<()> {
        self.edit(|page, random| match selection.delete_from(page, random)? {
            0 => refuse!("There are too few live tuples for that."),
            deleted => Ok(format!("Deleted {}: only t_xmax is stamped.", count(deleted, "tuple"))),
        })
    }

    pub(super) fn insert(&mut self) -> Result<()> {
        self.edit(|page, _| {
            let pointers = page.page.max_offset();
            let lp = page.insert(&page.typical_row())?;
            let pointer = if lp <= pointers { "reuses an unused" } else { "gets a new" };
            let offset = number(page.page.item_id(lp).offset());
            Ok(format!("Tuple {lp} goes to offset {offset}, and {pointer} line pointer."))
        })
    }

    pub(super) fn churn(&mut self) -> Result<()> {
        if self.old_transaction {
            refuse!("Churning needs a VACUUM that frees space. End the old transaction first.");
        }
        if self.settled().live_tuples().is_empty() {
            refuse!("There are no live rows to churn.");
        }
        let algorithm = self.algorithm();
        self.edit(|page, random| {
            *page = churn(page, algorithm, random)?;
            Ok("Half of the rows were deleted, vacuumed and replaced, which upsets the order."
                .to_owned())
        })
    }

    pub(super) fn settle(&mut self, lp: OffsetNumber, outcome: Outcome) -> Result<()> {
        // The answer is about the page before the pass, which may have to be run differently.
        self.player.apply(Transport::Seek(0.0));
        self.edit(|page, _| page.settle(lp, outcome).map(|()| "The hint bits are set.".to_owned()))
    }

    pub(super) fn use_tool(&mut self, tool: Tool) -> Result<()> {
        let page = &self.settled().page;
        let fate = |lp| Some((lp, Visibility::new(page, None).fate(lp)?));
        let Some((lp, fate)) = self.cursor.and_then(|cursor| fate(cursor.lp)) else {
            return Ok(());
        };
        match tool {
            Tool::Inspect => Ok(()),
            Tool::Delete if fate == Fate::Live => self.edit(|page, _| {
                page.delete(&[lp])?;
                Ok(format!("Deleted tuple {lp}: only its t_xmax is stamped."))
            }),
            Tool::Delete => self.edit(|page, _| {
                page.undelete(lp)?;
                Ok(format!("The delete of tuple {lp} is rolled back."))
            }),
            Tool::HotUpdate => self.update(lp, Update::Hot, "needs no index entry"),
            Tool::Update => self.update(lp, Update::NonHot, "gets index entries of its own"),
        }
    }

    fn update(&mut self, lp: OffsetNumber, kind: Update, consequence: &str) -> Result<()> {
        self.edit(|page, _| {
            let new = page.update(lp, None, kind)?;
            Ok(format!("Tuple {lp} is replaced by tuple {new}, which {consequence}."))
        })
    }

    /// A pass that was played to its end has happened, and can be undone like an edit.
    fn commit_pass(&mut self) {
        if *self.settled() != self.now.page {
            self.remember();
            self.now.page = self.settled().clone();
        }
        self.now.pass = Which::First;
    }

    fn remember(&mut self) {
        if self.history.len() == UNDO_DEPTH {
            self.history.pop_front();
        }
        self.history.push_back(self.now.clone());
    }
}
