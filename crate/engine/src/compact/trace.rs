//! What an observer sees of a compaction, and the sums over it.

use super::Item;
use crate::page::Page;
use serde::Serialize;

/// The scratch buffer is as large as a page, and has the same offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Area {
    Page,
    Scratch,
}

/// One call of `memmove` or `memcpy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Copy {
    pub from: Area,
    pub from_offset: usize,
    pub to: Area,
    pub to_offset: usize,
    pub length: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// A decision, in words.
    Remark(String),
    /// A sort begins on this array.
    Sort(Vec<Item>),
    /// The sort compares two of its slots.
    Compare(usize, usize),
    Swap(usize, usize),
    Copy(Copy),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// The index of the running line in [`About::code`](super::About::code).
    pub line: u8,
    pub action: Action,
}

/// What a compaction did, and what it cost. In JavaScript, the counts are null for a page whose
/// layout is unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Trace {
    /// In order, without those of zero bytes.
    pub copies: Vec<Copy>,
    /// The aligned bytes of the tuples that end at another offset.
    pub bytes_moved: usize,
    /// The least that any algorithm moves: the tuples that start below the new `pd_upper`.
    pub lower_bound: usize,
    /// The sum of all copies' lengths.
    pub bytes_copied: usize,
    /// Made by a sort.
    pub comparisons: usize,
    /// The bytes copied into the scratch buffer.
    pub scratch_bytes: usize,
    /// How much the gap between `pd_lower` and `pd_upper` grew.
    pub bytes_freed: usize,
}

impl Trace {
    pub fn new(before: &Page, events: &[Event], after: &Page) -> Self {
        let too_low = (after.item_ids().filter(|(_, id)| id.holds_space()))
            .map(|(lp, _)| before.item_id(lp).extent())
            .filter(|extent| extent.start < after.upper());
        let gap = |page: &Page| page.upper() - page.lower();
        let mut trace = Self {
            bytes_moved: Self::bytes_moved(before, after),
            lower_bound: too_low.map(|extent| extent.len()).sum(),
            bytes_freed: gap(after) - gap(before),
            ..Self::default()
        };
        for event in events {
            trace.count(&event.action);
        }
        trace
    }

    /// The aligned bytes of the tuples that end at another offset.
    pub fn bytes_moved(before: &Page, after: &Page) -> usize {
        let moved =
            after.item_ids().filter(|&(lp, id)| id.holds_space() && id != before.item_id(lp));
        moved.map(|(_, id)| id.extent().len()).sum()
    }

    /// Adds the cost of one action.
    pub fn count(&mut self, action: &Action) {
        match *action {
            Action::Compare(..) => self.comparisons += 1,
            Action::Copy(copy) => {
                self.copies.push(copy);
                self.bytes_copied += copy.length;
                if copy.to == Area::Scratch {
                    self.scratch_bytes += copy.length;
                }
            }
            Action::Remark(_) | Action::Sort(_) | Action::Swap(..) => {}
        }
    }
}
