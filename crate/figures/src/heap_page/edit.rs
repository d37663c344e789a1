//! Changes to the page, and the way back from them.

use super::snapshot::Taken;
use super::{HeapFigure, Origin, State, Tool, Which, doubts};
use compactify::error::{Result, refuse};
use compactify::page::{Fate, HeapPage, OffsetNumber, Outcome, Update, Visibility};
use compactify::random::Random;
use compactify::sample::{Selection, churn};
use compactify::words::{count, number};
use compactify_kit::{IS_FULL, Transport};

impl HeapFigure {
    /// Makes a change on a copy, so that a refusal loses nothing. `change` says what it did.
    pub(super) fn edit(
        &mut self,
        change: impl FnOnce(&mut HeapPage, &mut Random) -> Result<String>,
    ) -> Result<()> {
        let mut page = self.settled().clone();
        self.history.note = change(&mut page, &mut self.random)?;
        self.commit_pass();
        self.history.remember();
        self.history.now.page = page;
        self.history.edits += 1;
        self.replan();
        Ok(())
    }

    pub(super) fn replace(&mut self, page: HeapPage, origin: Origin, note: String) {
        if !matches!(origin, Origin::Opened(..)) {
            self.uploads.close();
        }
        // Another page has other transactions.
        let taken = &mut self.conditions.old_transaction;
        *taken = taken.and(Some(Taken::BeforeTheDeletes));
        self.history.remember();
        (self.history.now, self.history.note, self.hand.cursor) =
            (State::new(page, origin), note, None);
        self.history.edits += 1;
        self.replan();
    }

    pub(super) fn undo(&mut self) {
        if self.history.undo() {
            self.uploads.keep_in_step(&self.history.now.origin);
            self.replan();
        }
    }

    /// Goes on from the end of the first pass, whether or not that has been watched.
    pub(super) fn start_second_pass(&mut self) {
        if self.waiting_pointers() > 0 {
            self.history.remember();
            let now = &mut self.history.now;
            (now.unpruned, now.pass) = (Some(now.page.clone()), Which::Second);
            self.history.edits += 1;
            (self.history.note, self.hand.cursor) = (String::new(), None);
            self.replan();
            self.player.play();
        }
    }

    pub(super) fn delete(&mut self, selection: &Selection) -> Result<()> {
        self.edit(|page, random| match selection.delete_from(page, random)? {
            0 => refuse!("There are too few live tuples for that."),
            deleted => Ok(format!("Deleted {}: only t_xmax is stamped.", count(deleted, "tuple"))),
        })
    }

    fn ensure_layout(&self) -> Result<()> {
        if IS_FULL { self.settled().ensure_layout() } else { Ok(()) }
    }

    pub(super) fn insert(&mut self) -> Result<()> {
        self.ensure_layout()?;
        self.edit(|page, _| {
            let pointers = page.page.max_offset();
            let lp = page.insert(&page.typical_row())?;
            let pointer = if lp <= pointers { "reuses an unused" } else { "gets a new" };
            let offset = number(page.page.item_id(lp).offset());
            Ok(format!("Tuple {lp} goes to offset {offset}, and {pointer} line pointer."))
        })
    }

    pub(super) fn churn(&mut self) -> Result<()> {
        self.ensure_layout()?;
        if self.conditions.old_transaction.is_some() {
            refuse!("Churning needs a VACUUM that frees space. End the old transaction first.");
        }
        if self.settled().live_tuples().is_empty() {
            refuse!("There are no live rows to churn.");
        }
        let algorithm = self.conditions.algorithm();
        self.edit(|page, random| {
            *page = churn(page, algorithm, random)?;
            Ok("Half of the rows were deleted, vacuumed and replaced, which upsets the order."
                .to_owned())
        })
    }

    pub(super) fn settle(&mut self, lp: OffsetNumber, outcome: Outcome) -> Result<()> {
        // The answer is about the page before the pass, which may have to be run differently.
        self.player.apply(Transport::Seek(0.0));
        let doubt = self.settled().doubts().into_iter().find(|doubt| doubt.lps.contains(&lp));
        self.edit(|page, _| page.settle(lp, outcome).map(|()| doubts::settled(outcome).into()))?;
        doubt.inspect(|doubt| self.settle_in_table(doubt, outcome));
        Ok(())
    }

    pub(super) fn use_tool(&mut self, tool: Tool) -> Result<()> {
        self.hand.lane = self.hand.cursor.map_or(0, |cursor| cursor.pane);
        let result = self.use_on_lane(tool);
        self.hand.lane = 0;
        result
    }

    fn use_on_lane(&mut self, tool: Tool) -> Result<()> {
        let page = self.settled();
        let fate = |lp| Some((lp, Visibility::of(page, None).fate(lp)?));
        let Some((lp, fate)) = self.hand.cursor.and_then(|cursor| fate(cursor.lp)) else {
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
        self.ensure_layout()?;
        self.edit(|page, _| {
            let new = page.update(lp, None, kind)?;
            Ok(format!("Tuple {lp} is replaced by tuple {new}, which {consequence}."))
        })
    }

    /// A pass that was played to its end has happened, and can be undone like an edit.
    fn commit_pass(&mut self) {
        if *self.settled() != self.history.now.page {
            self.history.remember();
            self.history.now.page = self.settled().clone();
        }
        (self.history.now.pass, self.history.now.unpruned) = (Which::First, None);
    }
}
