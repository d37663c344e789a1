//! A page together with the little that a server knows about it besides its bytes.

use super::tuple::HEAP_XMAX_IS_MULTI;
use super::{BlockNumber, MAX_BLOCK_NUMBER, Page, Version, Xid};
use crate::error::{Result, refuse};

/// About where a new cluster's first user transaction stands.
const FIRST_XID: Xid = Xid(750);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeapPage {
    pub page: Box<Page>,
    /// The server whose behaviour to follow. The bytes are the same in all of them.
    pub version: Version,
    pub block: BlockNumber,
    pub(super) next_xid: Xid,
}

impl HeapPage {
    /// Adopts `page`. Its tuples know which block it is; `block` serves if none of them says.
    pub fn new(page: Page, block: BlockNumber, version: Version) -> Self {
        let own_tid = page.tuples().find(|(lp, tuple)| {
            let header = tuple.header;
            let never_updated = header.xmax == Xid::INVALID && header.ctid.offset == *lp;
            (never_updated || header.is_hot_updated()) && header.ctid.block <= MAX_BLOCK_NUMBER
        });
        Self {
            block: own_tid.map_or(block, |(_, tuple)| tuple.header.ctid.block),
            next_xid: page.newest_xid().map_or(FIRST_XID, Xid::next),
            page: Box::new(page),
            version,
        }
    }

    /// Starts a transaction, later than all that have touched the page.
    pub fn begin(&mut self) -> Xid {
        let xid = self.next_xid;
        self.next_xid = xid.next();
        xid
    }

    /// Refuses to go on with a damaged page: changing it could destroy what is left.
    pub fn ensure_sound(&self) -> Result<()> {
        match self.page.problems().as_slice() {
            [] => Ok(()),
            [first, ..] => refuse!("The page is damaged, so it stays as it is. {}", first.message),
        }
    }
}

impl Page {
    /// The latest transaction that the page mentions. A frozen `t_xmin` may be from any epoch.
    pub fn newest_xid(&self) -> Option<Xid> {
        let in_tuples = self.tuples().flat_map(|(_, tuple)| {
            let header = tuple.header;
            let xmin = (!header.is_frozen()).then_some(header.xmin);
            let xmax = (!header.has(HEAP_XMAX_IS_MULTI)).then_some(header.xmax);
            xmin.into_iter().chain(xmax)
        });
        in_tuples.chain([self.prune_xid()]).filter(|xid| xid.is_normal()).reduce(Xid::newer)
    }
}
