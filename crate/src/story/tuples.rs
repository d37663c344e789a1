//! What has become of each tuple, given how its transactions ended.

use super::{Moment, RowId};
use crate::page::tuple::TupleHeader;
use crate::page::{BlockNumber, Tid, Xid};

/// `HTSV_Result`, with the two ways to be dead told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TupleState {
    /// Its writer has not committed yet.
    Inserting,
    Live,
    /// Its deleter or updater has not committed yet.
    Deleting,
    /// Deleted or updated, but an open session holds VACUUM back.
    RecentlyDead,
    Dead,
    /// Its writer rolled back, so it never lived.
    RolledBack,
}

impl TupleState {
    pub fn name(self) -> &'static str {
        ["inserting", "live", "deleting", "recently dead", "dead", "rolled back"][self as usize]
    }

    pub fn is_removable(self) -> bool {
        matches!(self, Self::Dead | Self::RolledBack)
    }
}

/// One tuple, as a version of its row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TupleVersion {
    pub tid: Tid,
    pub row: RowId,
    pub header: TupleHeader,
    pub state: TupleState,
    /// Who deleted or updated it, also under a multixact. `None` if that rolled back.
    pub deleter: Option<Xid>,
    /// Where that transaction put the row's next version. `None` for a delete.
    pub successor: Option<Tid>,
    /// The running transactions that hold a lock on it.
    pub lockers: Vec<Xid>,
}

impl<'a> Moment<'a> {
    pub fn version(self, tid: Tid) -> Option<TupleVersion> {
        let header = self.tuple(tid)?.header;
        let deleter = self.story.log.updater(&header).filter(|&xid| !self.has_aborted(xid));
        let behind_xmax = self.story.log.behind_xmax(&header).into_iter();
        let lockers = behind_xmax.filter(|&(xid, changed)| !changed && self.is_running(xid));
        Some(TupleVersion {
            tid,
            row: self.block(tid.block)?.row(tid.offset)?,
            header,
            state: self.state(&header, deleter),
            deleter,
            successor: Some(header.ctid).filter(|&next| deleter.is_some() && next != tid),
            lockers: lockers.map(|(xid, _)| xid).collect(),
        })
    }

    /// In the order of their line pointers.
    pub fn versions_in(self, block: BlockNumber) -> impl Iterator<Item = TupleVersion> + 'a {
        self.tids_in(block).filter_map(move |tid| self.version(tid))
    }

    /// Those of all blocks.
    pub fn versions(self) -> impl Iterator<Item = TupleVersion> + 'a {
        (0..self.blocks().len() as BlockNumber).flat_map(move |block| self.versions_in(block))
    }

    /// Of every line pointer, whatever its state.
    pub(super) fn tids_in(self, block: BlockNumber) -> impl Iterator<Item = Tid> + use<> {
        let pointers = self.block(block).map_or(0, |block| block.page.max_offset());
        (1..=pointers).map(move |lp| Tid::new(block, lp))
    }

    fn state(self, header: &TupleHeader, deleter: Option<Xid>) -> TupleState {
        let is_held = |xid: Xid| self.horizon().is_some_and(|horizon| !xid.precedes(horizon));
        let inserter = Some(header.xmin).filter(|_| !header.is_frozen());
        match (inserter, deleter) {
            (Some(xid), _) if self.has_aborted(xid) => TupleState::RolledBack,
            (_, Some(xid)) if self.is_running(xid) => TupleState::Deleting,
            (Some(xid), _) if self.is_running(xid) => TupleState::Inserting,
            (_, None) => TupleState::Live,
            (_, Some(xid)) if is_held(xid) => TupleState::RecentlyDead,
            (_, Some(_)) => TupleState::Dead,
        }
    }
}
