//! A page together with the little that a server knows about it besides its bytes.

use super::tuple::HEAP_XMAX_IS_MULTI;
use super::{
    BlockNumber, MAX_BLOCK_NUMBER, MAX_TUPLES, OffsetNumber, Page, ServerFacts, Version, Xid,
};
use crate::error::{Result, refuse};

/// About where a new cluster's first user transaction stands.
const FIRST_XID: Xid = Xid(750);
/// In [`HeapPage::unknown`]: the bytes that belong to no tuple, pointer or header.
pub const FREE_SPACE: &str = "free space";
/// In [`HeapPage::unknown`]: the `t_xmin` of frozen tuples.
pub const FROZEN_XMIN: &str = "frozen t_xmin";
/// In [`HeapPage::unknown`]: the items that are [not listed](HeapPage::is_listed).
pub const OTHER_ITEMS: &str = "other items";
/// In [`HeapPage::unknown`]: which tuple each redirect leads to.
pub const REDIRECTS: &str = "redirects";
/// All that can be in [`HeapPage::unknown`].
#[rustfmt::skip]
pub const UNKNOWN_PARTS: [&str; 22] = [
    FREE_SPACE, FROZEN_XMIN, OTHER_ITEMS, REDIRECTS, "lsn", "checksum", "flags", "prune_xid", "lower",
    "upper", "lp_off", "lp_len", "t_xmin", "t_xmax", "t_field3", "t_ctid", "t_infomask2",
    "t_infomask", "t_hoff", "t_bits", "t_oid", "t_data",
];

/// A page that can be changed as a server would change it.
///
/// ```
/// use compactify_engine::page::{HeapPage, Page, Row, Value, Version};
///
/// let mut page = HeapPage::new(Page::empty(), 0, Version::DEFAULT);
/// let row = Row::new(&[Value::Int(1), Value::Text("alice".into())])?;
/// let (first, second) = (page.insert(&row)?, page.insert(&row)?);
/// page.delete(&[first])?;
/// assert_eq!(page.live_tuples(), [second]);
/// assert_eq!(page.items().len(), 2);
/// # Ok::<(), compactify_engine::error::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeapPage {
    pub page: Box<Page>,
    /// The server whose behaviour to follow. The bytes are the same in all of them.
    pub version: Version,
    pub block: BlockNumber,
    /// For a page that was rebuilt from a list of items: the pageinspect columns whose bytes are
    /// only filling, and [`FREE_SPACE`]. Show none of those as values.
    pub unknown: Vec<&'static str>,
    /// The horizon of the latest first pass. The second pass goes by the same.
    pub pruned_at: Option<Xid>,
    /// A bit for each pointer.
    unlisted: [u8; MAX_TUPLES / 8 + 1],
    pub(super) server: ServerFacts,
    pub(super) next_xid: Xid,
}

impl HeapPage {
    /// Adopts `page`. Its tuples know which block it is; `block` serves if none of them says.
    pub fn new(page: Page, block: BlockNumber, version: Version) -> Self {
        Self {
            block: page.own_block().unwrap_or(block),
            next_xid: page.newest_xid().map_or(FIRST_XID, Xid::next),
            page: Box::new(page),
            version,
            unknown: Vec::new(),
            unlisted: [0; MAX_TUPLES / 8 + 1],
            pruned_at: None,
            server: ServerFacts::default(),
        }
    }

    pub fn server(&self) -> &ServerFacts {
        &self.server
    }

    /// Replaces what is known of the server.
    pub fn set_server(&mut self, server: ServerFacts) {
        // A multixact's members may be later than any transaction that the bytes name.
        let named = server.xids().filter(|xid| xid.is_normal()).map(Xid::next);
        let is_first = self.page.newest_xid().is_none() && self.next_xid == FIRST_XID;
        let so_far = (!is_first).then_some(self.next_xid);
        self.next_xid = named.chain(so_far).reduce(Xid::newer).unwrap_or(FIRST_XID);
        self.server = server;
    }

    pub fn knows(&self, column: &str) -> bool {
        !self.unknown.contains(&column)
    }

    /// Whether the tuples lie where they really do. If not, no offset or count of bytes that comes
    /// from this page means anything, such as those of a [`Trace`](crate::compact::Trace).
    pub fn knows_layout(&self) -> bool {
        self.knows("lp_off") && self.knows("lp_len") && self.knows(OTHER_ITEMS)
    }

    /// Refuses where a new tuple could not be given its real place.
    pub fn ensure_layout(&self) -> Result<()> {
        if !self.knows_layout() {
            refuse!("The page's layout is unknown, and so is its room for a new tuple.");
        }
        Ok(())
    }

    /// False for a pointer that the input left out. In the bytes such a one is unused.
    pub fn is_listed(&self, lp: OffsetNumber) -> bool {
        self.unlisted.get(usize::from(lp / 8)).is_none_or(|bits| bits >> (lp % 8) & 1 == 0)
    }

    pub fn set_unlisted(&mut self, lp: OffsetNumber) {
        if let Some(bits) = self.unlisted.get_mut(usize::from(lp / 8)) {
            *bits |= 1 << (lp % 8);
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
    /// The block's number, from a tuple whose `t_ctid` cannot lead to another block.
    pub fn own_block(&self) -> Option<BlockNumber> {
        self.tuples().find_map(|(lp, tuple)| {
            let header = tuple.header;
            let never_updated = header.xmax == Xid::INVALID && header.ctid.offset == lp;
            let stays = never_updated || header.is_hot_updated();
            (stays && header.ctid.block <= MAX_BLOCK_NUMBER).then_some(header.ctid.block)
        })
    }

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
