//! The old transaction's snapshot: where it sits among the page's transactions, and what it sees.

use super::lane::Lane;
use compactify::page::{Fate, HeapPage, Snapshot, Visibility, Xid};
use compactify::words::{agree, count};
use compactify_kit::Choice;
use serde::Serialize;
use tsify::Tsify;

/// When the old transaction took its snapshot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Taken {
    BeforeTheDeletes,
    Before(Xid),
}

impl Taken {
    /// The first transaction that came too late for it.
    fn next(self, page: &HeapPage) -> Option<Xid> {
        match self {
            Self::Before(xid) => Some(xid),
            Self::BeforeTheDeletes => Visibility::of(page, None)
                .oldest_deleter()
                .or(page.page.newest_xid().map(Xid::next)),
        }
    }

    pub fn snapshot(self, page: &HeapPage) -> Option<Snapshot> {
        Some(page.snapshot_before(self.next(page)?))
    }
}

/// The menu of the places for the snapshot.
#[derive(Clone, Serialize, Tsify)]
pub struct SnapshotMenu {
    pub places: Vec<Choice>,
    pub chosen: String,
}

impl SnapshotMenu {
    pub fn new(taken: Taken, page: &HeapPage) -> Option<Self> {
        let (chosen, mut xids) = (taken.next(page)?, page.transactions());
        let newest = xids.last().copied();
        for xid in newest.map(Xid::next).into_iter().chain([chosen]) {
            if !xids.contains(&xid) {
                xids.insert(xids.partition_point(|older| older.precedes(xid)), xid);
            }
        }
        let place = |xid: Xid| {
            let label = match newest {
                Some(newest) if xid == newest.next() => format!("after transaction {}", newest.0),
                _ => format!("before transaction {}", xid.0),
            };
            Choice::new(xid.0.to_string(), label)
        };
        Some(Self { places: xids.into_iter().map(place).collect(), chosen: chosen.0.to_string() })
    }
}

/// Why `kept` dead tuples stay.
pub fn not_yet_removable(lane: &Lane, kept: usize) -> String {
    let opening =
        format!("{} {} dead but not yet removable", count(kept, "tuple"), agree(kept, "is", "are"));
    let Some(snapshot) = lane.snapshot() else {
        return format!(
            "{opening}: a transaction that is still open may need {}.",
            agree(kept, "it", "them")
        );
    };
    let is_kept = |&&lp: &&_| lane.fate(lp) == Some(Fate::RecentlyDead);
    let sees = "the old transaction's snapshot can still see";
    match snapshot.seen.iter().filter(is_kept).count() {
        seen if seen == kept => format!("{opening}: {sees} {}.", agree(kept, "it", "them")),
        0 => format!(
            "{opening}. The old transaction's snapshot sees none of that, but VACUUM knows only \
             how old a snapshot is."
        ),
        seen => format!(
            "{opening}: {sees} {seen} of them. VACUUM knows only how old a snapshot is, so it \
             keeps the rest too."
        ),
    }
}
