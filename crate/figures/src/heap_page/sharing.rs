//! What the figures that `for` joins have in common: one page, with its passes and its conditions.

use super::HeapFigure;
use compactify_kit::{IS_FULL, Transport};

/// The attributes of each condition that goes with the page.
pub const CONDITIONS: [&[&str]; 4] =
    [&["postgres"], &["old-transaction", "snapshot"], &["freeze"], &["columns"]];

impl HeapFigure {
    pub(super) fn share_page_of(&mut self, other: &Self) {
        // A figure that joins with a condition of its own is there to show the difference.
        let is_own = |figure: &Self, names: &[&str]| {
            figure.declared.has("for") && names.iter().any(|name| figure.declared.has(name))
        };
        let is_shared = |names: &[&str]| !is_own(self, names) && !is_own(other, names);
        let [version, snapshot, freeze, columns] = CONDITIONS.map(is_shared);
        let (ours, theirs) = (&mut self.conditions, &other.conditions);
        if version {
            ours.version = theirs.version;
        }
        if snapshot {
            ours.old_transaction = theirs.old_transaction;
        }
        if freeze {
            ours.freeze = theirs.freeze;
        }
        if IS_FULL && columns {
            self.drawers.columns.clone_from(&other.drawers.columns);
            self.drawers.columns_text.clone_from(&other.drawers.columns_text);
        }
        self.history.adopt(&other.history);
        self.uploads.keep_in_step(&self.history.now.origin);
        self.hand.cursor = None;
        self.replan();
        if other.has_passed() {
            self.player.apply(Transport::Seek(1.0));
        }
    }
}
