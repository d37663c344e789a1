//! What a reader sees (`HeapTupleSatisfiesMVCC`), whose snapshot lies between two transactions.

use super::{HeapPage, OffsetNumber, Outcome, Visibility, Xid};
use serde::Serialize;

/// It sees the transactions before a chosen one, if they committed, and none from that one on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Snapshot {
    /// The oldest transaction that it does not see. VACUUM's horizon can be no later.
    #[cfg_attr(feature = "javascript", tsify(type = "number"))]
    pub xmin: Xid,
    /// The tuples that it sees: of each row, one version at most.
    pub seen: Vec<u16>,
}

impl HeapPage {
    /// The transactions that wrote the page's tuples and did not roll back, oldest first.
    pub fn transactions(&self) -> Vec<Xid> {
        let visibility = Visibility::of(self, None);
        let mut xids: Vec<Xid> = Vec::new();
        for (_, inserter, deleter) in lives(self, &visibility) {
            for xid in inserter.into_iter().chain(deleter) {
                if !xids.contains(&xid) {
                    xids.insert(xids.partition_point(|older| older.precedes(xid)), xid);
                }
            }
        }
        xids
    }

    /// A snapshot that was taken just before transaction `next` began.
    pub fn snapshot_before(&self, next: Xid) -> Snapshot {
        let visibility = Visibility::of(self, None);
        let lives: Vec<_> = lives(self, &visibility).collect();
        let mut unseen = self.transactions();
        unseen.retain(|&xid| !xid.precedes(next) || self.server().is_running(xid));
        // IDs are in order of start, not of commit. Whoever deleted a version that was yet to
        // come cannot have committed either.
        let is_in = |list: &[Xid], xid: Option<Xid>| xid.is_some_and(|xid| list.contains(&xid));
        while let Some(late) = lives.iter().find_map(|&(_, inserter, deleter)| {
            deleter.filter(|_| is_in(&unseen, inserter) && !is_in(&unseen, deleter))
        }) {
            unseen.push(late);
        }

        let seen = lives.iter().filter(|&&(lp, inserter, deleter)| {
            let is_deleted = deleter.is_some() && visibility.pending(lp).is_none();
            !is_in(&unseen, inserter) && (!is_deleted || is_in(&unseen, deleter))
        });
        Snapshot {
            seen: seen.map(|&(lp, ..)| lp).collect(),
            xmin: unseen.iter().copied().fold(next, Xid::older),
        }
    }
}

/// Each tuple that ever counted, with its inserter unless it is frozen, and its deleter.
fn lives<'a>(
    page: &'a HeapPage,
    visibility: &'a Visibility<'a>,
) -> impl Iterator<Item = (OffsetNumber, Option<Xid>, Option<Xid>)> {
    page.page.tuples().filter_map(|(lp, tuple)| {
        let header = tuple.header;
        let inserter = Some(header.xmin).filter(|xmin| xmin.is_normal() && !header.is_frozen());
        let counted = visibility.insert_outcome(&header) != Some(Outcome::Aborted);
        counted.then(|| (lp, inserter, visibility.deleter(lp)))
    })
}
