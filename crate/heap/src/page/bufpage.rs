//! A page as storage: the header, the line pointer array and the space between.

use super::{ItemId, LpState, OffsetNumber, Xid};
use std::ops::Range;

pub const BLCKSZ: usize = 8192;
pub const PAGE_HEADER_SIZE: usize = 24;
pub const ITEM_ID_SIZE: usize = 4;
pub const MAXALIGN: usize = 8;
pub const LAYOUT_VERSION: usize = 4;
/// `MaxHeapTuplesPerPage`: as many empty tuples as fit, each with its pointer.
pub const MAX_TUPLES: usize = 291;
/// `MaxHeapTupleSize`: a tuple that has the page to itself.
pub const MAX_TUPLE_SIZE: usize = 8160;

pub const PD_HAS_FREE_LINES: u16 = 0x1;
pub const PD_PAGE_FULL: u16 = 0x2;
pub const PD_ALL_VISIBLE: u16 = 0x4;

/// Where the header keeps its fields.
pub mod pd {
    pub const LSN: usize = 0;
    pub const CHECKSUM: usize = 8;
    pub const FLAGS: usize = 10;
    pub const LOWER: usize = 12;
    pub const UPPER: usize = 14;
    pub const SPECIAL: usize = 16;
    pub const PAGESIZE_VERSION: usize = 18;
    pub const PRUNE_XID: usize = 20;
}

#[inline]
pub const fn maxalign(length: usize) -> usize {
    (length + MAXALIGN - 1) & !(MAXALIGN - 1)
}

/// How many tuples of `size` bytes fit on a page.
pub const fn tuples_per_page(size: usize) -> usize {
    (BLCKSZ - PAGE_HEADER_SIZE) / (maxalign(size) + ITEM_ID_SIZE)
}

/// The largest size of which `tuples` fit on a page.
pub const fn largest_tuple_size(tuples: usize) -> usize {
    ((BLCKSZ - PAGE_HEADER_SIZE) / tuples - ITEM_ID_SIZE) / MAXALIGN * MAXALIGN
}

/// Any 8,192 bytes. Reading is safe whatever they hold; see [`Page::problems`] before writing.
#[derive(Clone, PartialEq, Eq)]
#[repr(align(16))]
pub struct Page(pub [u8; BLCKSZ]);

impl Page {
    /// A block that the table has grown by, but that was never written.
    pub const NEW: Self = Self([0; BLCKSZ]);

    /// `PageInit`: a heap page without tuples.
    pub fn empty() -> Self {
        let mut page = Self::NEW;
        page.set_lower(PAGE_HEADER_SIZE);
        page.set_upper(BLCKSZ);
        page.set_u16(pd::SPECIAL, BLCKSZ as u16);
        page.set_u16(pd::PAGESIZE_VERSION, (BLCKSZ | LAYOUT_VERSION) as u16);
        page
    }

    pub fn is_new(&self) -> bool {
        *self == Self::NEW
    }

    #[inline]
    pub fn u16_at(&self, at: usize) -> u16 {
        u16::from_le_bytes([self.0[at], self.0[at + 1]])
    }

    #[inline]
    pub fn u32_at(&self, at: usize) -> u32 {
        u32::from_le_bytes(self.0[at..at + 4].try_into().expect("four bytes"))
    }

    #[inline]
    pub fn set_u16(&mut self, at: usize, value: u16) {
        self.0[at..at + 2].copy_from_slice(&value.to_le_bytes());
    }

    #[inline]
    pub fn set_u32(&mut self, at: usize, value: u32) {
        self.0[at..at + 4].copy_from_slice(&value.to_le_bytes());
    }

    #[inline]
    pub fn lower(&self) -> usize {
        self.u16_at(pd::LOWER).into()
    }

    #[inline]
    pub fn upper(&self) -> usize {
        self.u16_at(pd::UPPER).into()
    }

    #[inline]
    pub fn special(&self) -> usize {
        self.u16_at(pd::SPECIAL).into()
    }

    pub fn page_size(&self) -> usize {
        (self.u16_at(pd::PAGESIZE_VERSION) & 0xff00).into()
    }

    pub fn layout_version(&self) -> usize {
        (self.u16_at(pd::PAGESIZE_VERSION) & 0x00ff).into()
    }

    pub fn prune_xid(&self) -> Xid {
        Xid(self.u32_at(pd::PRUNE_XID))
    }

    #[inline]
    pub fn has_flag(&self, flag: u16) -> bool {
        self.u16_at(pd::FLAGS) & flag != 0
    }

    #[inline]
    pub fn set_lower(&mut self, lower: usize) {
        self.set_u16(pd::LOWER, lower as u16);
    }

    #[inline]
    pub fn set_upper(&mut self, upper: usize) {
        self.set_u16(pd::UPPER, upper as u16);
    }

    pub fn set_prune_xid(&mut self, xid: Xid) {
        self.set_u32(pd::PRUNE_XID, xid.0);
    }

    #[inline]
    pub fn set_flag(&mut self, flag: u16, on: bool) {
        let flags = self.u16_at(pd::FLAGS);
        self.set_u16(pd::FLAGS, if on { flags | flag } else { flags & !flag });
    }

    /// `PageGetMaxOffsetNumber`: the length of the line pointer array.
    #[inline]
    pub fn max_offset(&self) -> OffsetNumber {
        (self.lower().min(BLCKSZ).saturating_sub(PAGE_HEADER_SIZE) / ITEM_ID_SIZE) as OffsetNumber
    }

    #[inline]
    pub fn set_max_offset(&mut self, lp: OffsetNumber) {
        self.set_lower(item_id_bytes(lp + 1).start);
    }

    /// Line pointer `lp`. Numbers outside the array read as unused.
    #[inline]
    pub fn item_id(&self, lp: OffsetNumber) -> ItemId {
        if (1..=self.max_offset()).contains(&lp) {
            ItemId(self.u32_at(item_id_bytes(lp).start))
        } else {
            ItemId::UNUSED
        }
    }

    #[inline]
    pub fn set_item_id(&mut self, lp: OffsetNumber, id: ItemId) {
        self.set_u32(item_id_bytes(lp).start, id.0);
    }

    #[inline]
    pub fn item_ids(&self) -> impl DoubleEndedIterator<Item = (OffsetNumber, ItemId)> + Clone {
        (1..=self.max_offset()).map(|lp| (lp, self.item_id(lp)))
    }

    pub fn pointers_in(&self, state: LpState) -> impl DoubleEndedIterator<Item = OffsetNumber> {
        self.item_ids().filter(move |(_, id)| id.state() == state).map(|(lp, _)| lp)
    }

    /// `PageGetHeapFreeSpace`: the room for one more tuple. It always sets four bytes aside for
    /// a new line pointer, even if an unused one will do.
    pub fn heap_free_space(&self) -> usize {
        if usize::from(self.next_offset()) > MAX_TUPLES {
            return 0;
        }
        self.upper().saturating_sub(self.lower() + ITEM_ID_SIZE)
    }

    /// The pointer that the next item gets: the first unused one, but only if the header's hint
    /// says that looking is worthwhile.
    pub fn next_offset(&self) -> OffsetNumber {
        let reusable = |(_, id): &(_, ItemId)| id.state() == LpState::Unused && !id.has_storage();
        let hinted = self.has_flag(PD_HAS_FREE_LINES);
        let reused = hinted.then(|| self.item_ids().find(reusable)).flatten();
        reused.map_or(self.max_offset() + 1, |(lp, _)| lp)
    }

    /// `PageAddItem`. The caller has checked [`Page::heap_free_space`].
    pub fn add_item(&mut self, lp: OffsetNumber, item: &[u8]) {
        if lp > self.max_offset() {
            self.set_flag(PD_HAS_FREE_LINES, false);
            self.set_max_offset(lp);
        }
        let upper = self.upper() - maxalign(item.len());
        self.0[upper..upper + item.len()].copy_from_slice(item);
        self.set_item_id(lp, ItemId::normal(upper, item.len()));
        self.set_upper(upper);
    }

    /// `PageTruncateLinePointerArray`: drops trailing unused pointers, but always keeps one.
    pub fn truncate_line_pointers(&mut self) {
        let last_used = self.item_ids().rfind(|(_, id)| id.state() != LpState::Unused);
        self.set_max_offset(last_used.map_or(1, |(lp, _)| lp));
        let any_unused = self.pointers_in(LpState::Unused).next().is_some();
        self.set_flag(PD_HAS_FREE_LINES, any_unused);
    }
}

/// The bytes of line pointer `lp`. Pointers count from 1.
#[inline]
pub const fn item_id_bytes(lp: OffsetNumber) -> Range<usize> {
    let end = PAGE_HEADER_SIZE + lp as usize * ITEM_ID_SIZE;
    end - ITEM_ID_SIZE..end
}

impl std::fmt::Debug for Page {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Page {{ lower: {}, upper: {}, .. }}", self.lower(), self.upper())
    }
}
