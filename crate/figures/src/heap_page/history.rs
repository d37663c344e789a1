//! The page on show, and the way back to those before it.

use super::{Origin, Which};
use compactify::page::HeapPage;
use std::collections::VecDeque;

const UNDO_DEPTH: usize = 100;

/// What undo goes back to.
#[derive(Clone)]
pub struct State {
    /// The page before the pass on show.
    pub page: HeapPage,
    pub pass: Which,
    /// In the second pass: the page before the first, which other conditions prune differently.
    pub unpruned: Option<HeapPage>,
    /// The page that "Reset" returns to, and where that came from.
    pub start: HeapPage,
    pub origin: Origin,
}

impl State {
    pub fn new(page: HeapPage, origin: Origin) -> Self {
        Self { start: page.clone(), page, pass: Which::First, unpruned: None, origin }
    }
}

pub struct History {
    pub now: State,
    pub past: VecDeque<State>,
    /// Counts the changes to the page, its passes and its conditions, for the figures that share it.
    pub edits: u32,
    /// What the last edit did, to open the caption with.
    pub note: String,
}

impl History {
    pub fn new(now: State) -> Self {
        Self { now, past: VecDeque::new(), edits: 0, note: String::new() }
    }

    /// Forgets the past.
    pub fn start_with(&mut self, state: State) {
        *self = Self { edits: self.edits + 1, ..Self::new(state) };
    }

    /// Takes the page of `other`, with its past. That is no edit of this figure's.
    pub fn adopt(&mut self, other: &Self) {
        self.past.clone_from(&other.past);
        self.now = other.now.clone();
        self.note.clear();
    }

    /// Due before each change that can be undone.
    pub fn remember(&mut self) {
        if self.past.len() >= UNDO_DEPTH {
            self.past.pop_front();
        }
        self.past.push_back(self.now.clone());
    }

    /// Tells whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        let Some(state) = self.past.pop_back() else { return false };
        (self.now, self.note) = (state, "Undone.".to_owned());
        self.edits += 1;
        true
    }
}
