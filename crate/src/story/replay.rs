//! Prunes a page again with our model, and checks the result against the server's.

use super::Moment;
use crate::compact::{Algorithm, Workspace, repair_fragmentation};
use crate::page::*;
use crate::vacuum::Pass;

impl Moment<'_> {
    /// The prune and compaction that this step made on `block`, be it a VACUUM, a read or a write.
    ///
    /// It starts from the page as the prune found it, so with any tuples that the statement had
    /// written by then. With the version's own algorithm, it ends with every pointer and tuple where
    /// the server put it. If the model cannot get there, as when a loop has pruned the page several
    /// times, there is no replay.
    pub fn replay(self, block: BlockNumber, algorithm: Algorithm) -> Option<Pass> {
        let before = self.before_in_same_file()?;
        let is_gone = |&tid: &Tid| !self.shares_tuple(before, tid);
        let removed: Vec<_> = before.versions_in(block).filter(|v| is_gone(&v.tid)).collect();
        if removed.is_empty() {
            return None;
        }
        // A transaction in another database can hold the horizon back further than ours do.
        let last_deleter = removed.iter().filter_map(|v| v.deleter).reduce(Xid::newer);
        let horizons = [before.horizon(), Some(last_deleter.map_or(Xid::INVALID, Xid::next))];

        let recorded = self.block(block).map_or(&Page::NEW, |block| &block.page);
        let mut start = before.page(block).ok()?;
        start.ensure_sound().ok()?;
        let own = Algorithm::of(start.version);
        loop {
            for horizon in horizons {
                let pass = self.prune(&start, horizon, own)?;
                if self.agrees(&pass.after.page, recorded) {
                    return if algorithm == own {
                        Some(pass)
                    } else {
                        self.prune(&start, horizon, algorithm)
                    };
                }
            }
            // An update may put new versions on a page before its scan gets there and prunes it.
            let lp = start.page.next_offset();
            let early = recorded.tuple(lp)?.bytes;
            if maxalign(early.len()) > start.page.heap_free_space() {
                return None;
            }
            start.page.add_item(lp, early);
        }
    }

    pub fn is_vacuum(self) -> bool {
        self.step().tag == "VACUUM"
    }

    fn prune(self, start: &HeapPage, horizon: Option<Xid>, algorithm: Algorithm) -> Option<Pass> {
        let mut pass = Pass::over(start);
        let version = start.version;
        let frees_at_once =
            self.is_vacuum() && version.frees_when_pruning() && self.indexes().next().is_none();
        let dead_root = if frees_at_once { ItemId::UNUSED } else { ItemId::DEAD };
        pass.after.set_hints();
        pass.pruned = pass.after.prune_hinted(horizon, dead_root);
        let page = &mut pass.after.page;
        let (workspace, events) = (&mut Workspace::default(), &mut pass.events);
        repair_fragmentation(page, algorithm, version, workspace, events).ok()?;
        Some(pass)
    }

    /// Allows for the rest of the statement: VACUUM's second pass, or new tuples in the free space.
    fn agrees(self, pruned: &Page, recorded: &Page) -> bool {
        fn contents(page: &Page, lp: OffsetNumber) -> Option<(Xid, Option<&[u8]>)> {
            page.tuple(lp).map(|tuple| (tuple.header.xmin, tuple.data()))
        }
        (1..=pruned.max_offset().max(recorded.max_offset())).all(|lp| {
            let (ours, theirs) = (pruned.item_id(lp), recorded.item_id(lp));
            match (ours.state(), theirs.state()) {
                (LpState::Dead, LpState::Unused) => self.is_vacuum(),
                (LpState::Unused, LpState::Normal) => theirs.offset() < pruned.upper(),
                _ => ours == theirs && contents(pruned, lp) == contents(recorded, lp),
            }
        })
    }
}
