//! The tuple header (`HeapTupleHeaderData`) and its flags.

use super::{ItemId, LpState, MAXALIGN, OffsetNumber, Outcome, Page, Tid, Xid, maxalign};

/// The fixed part of the header. The null bitmap follows, then padding up to `t_hoff`.
pub const HEADER_SIZE: usize = 23;
pub const MIN_TUPLE_SIZE: usize = maxalign(HEADER_SIZE);

const T_XMIN: usize = 0;
const T_XMAX: usize = 4;
const T_FIELD3: usize = 8;
const T_CTID: usize = 12;
const T_INFOMASK2: usize = 18;
const T_INFOMASK: usize = 20;
const T_HOFF: usize = 22;

macro_rules! flags {
    ($names:ident: $($flag:ident = $bit:literal),* $(,)?) => {
        $(pub const $flag: u16 = $bit;)*
        const $names: &[(u16, &str)] = &[$(($flag, stringify!($flag))),*];
    };
}

flags! { INFOMASK_NAMES:
    HEAP_HASNULL = 0x0001,
    HEAP_HASVARWIDTH = 0x0002,
    HEAP_HASEXTERNAL = 0x0004,
    HEAP_HASOID_OLD = 0x0008,
    HEAP_XMAX_KEYSHR_LOCK = 0x0010,
    HEAP_COMBOCID = 0x0020,
    HEAP_XMAX_EXCL_LOCK = 0x0040,
    HEAP_XMAX_LOCK_ONLY = 0x0080,
    HEAP_XMIN_COMMITTED = 0x0100,
    HEAP_XMIN_INVALID = 0x0200,
    HEAP_XMAX_COMMITTED = 0x0400,
    HEAP_XMAX_INVALID = 0x0800,
    HEAP_XMAX_IS_MULTI = 0x1000,
    HEAP_UPDATED = 0x2000,
    HEAP_MOVED_OFF = 0x4000,
    HEAP_MOVED_IN = 0x8000,
}

flags! { INFOMASK2_NAMES:
    HEAP_KEYS_UPDATED = 0x2000,
    HEAP_HOT_UPDATED = 0x4000,
    HEAP_ONLY_TUPLE = 0x8000,
}

pub const HEAP_NATTS_MASK: u16 = 0x07ff;
/// "Committed" and "invalid" together mean frozen: alive for everyone.
pub const HEAP_XMIN_FROZEN: u16 = HEAP_XMIN_COMMITTED | HEAP_XMIN_INVALID;
const HEAP_LOCK_MASK: u16 = HEAP_XMAX_KEYSHR_LOCK | HEAP_XMAX_EXCL_LOCK;
/// Everything that describes the present `t_xmax`.
pub const HEAP_XMAX_BITS: u16 = HEAP_XMAX_COMMITTED
    | HEAP_XMAX_INVALID
    | HEAP_XMAX_IS_MULTI
    | HEAP_XMAX_LOCK_ONLY
    | HEAP_LOCK_MASK;

/// The fixed header, decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TupleHeader {
    pub xmin: Xid,
    pub xmax: Xid,
    /// The command ID of the insert or the delete.
    pub field3: u32,
    /// The tuple itself, or its next version.
    pub ctid: Tid,
    pub infomask2: u16,
    pub infomask: u16,
    pub hoff: u8,
}

impl TupleHeader {
    /// Inlined, it reads only the fields that its caller uses.
    #[inline(always)]
    fn read(bytes: &[u8; HEADER_SIZE]) -> Self {
        let u16_at = |at: usize| u16::from_le_bytes([bytes[at], bytes[at + 1]]);
        let u32_at = |at: usize| u32::from_le_bytes(std::array::from_fn(|nth| bytes[at + nth]));
        Self {
            xmin: Xid(u32_at(T_XMIN)),
            xmax: Xid(u32_at(T_XMAX)),
            field3: u32_at(T_FIELD3),
            // The block number is stored as two halves, the high one first.
            ctid: Tid::new(u32_at(T_CTID).rotate_left(16), u16_at(T_CTID + 4)),
            infomask2: u16_at(T_INFOMASK2),
            infomask: u16_at(T_INFOMASK),
            hoff: bytes[T_HOFF],
        }
    }

    /// Writes this header over the start of `tuple`.
    pub fn write(&self, tuple: &mut [u8]) {
        let mut put = |at: usize, bytes: &[u8]| tuple[at..at + bytes.len()].copy_from_slice(bytes);
        put(T_XMIN, &self.xmin.0.to_le_bytes());
        put(T_XMAX, &self.xmax.0.to_le_bytes());
        put(T_FIELD3, &self.field3.to_le_bytes());
        put(T_CTID, &self.ctid.block.rotate_left(16).to_le_bytes());
        put(T_CTID + 4, &self.ctid.offset.to_le_bytes());
        put(T_INFOMASK2, &self.infomask2.to_le_bytes());
        put(T_INFOMASK, &self.infomask.to_le_bytes());
        put(T_HOFF, &[self.hoff]);
    }

    #[inline]
    pub fn has(&self, infomask_flag: u16) -> bool {
        self.infomask & infomask_flag != 0
    }

    pub fn natts(&self) -> usize {
        (self.infomask2 & HEAP_NATTS_MASK).into()
    }

    pub fn bitmap_size(&self) -> usize {
        if self.has(HEAP_HASNULL) { self.natts().div_ceil(8) } else { 0 }
    }

    pub fn is_frozen(&self) -> bool {
        self.infomask & HEAP_XMIN_FROZEN == HEAP_XMIN_FROZEN
    }

    /// What the tuple's own hint bits say of its insert.
    #[inline]
    pub fn xmin_hint(&self) -> Option<Outcome> {
        match self.infomask & HEAP_XMIN_FROZEN {
            0 => None,
            HEAP_XMIN_INVALID => Some(Outcome::Aborted),
            _ => Some(Outcome::Committed),
        }
    }

    /// No index entry leads here, except through the root of its HOT chain.
    #[inline]
    pub fn is_heap_only(&self) -> bool {
        self.infomask2 & HEAP_ONLY_TUPLE != 0
    }

    /// `HeapTupleHeaderIsHotUpdated`: the flag counts only if the update did not roll back.
    #[inline]
    pub fn is_hot_updated(&self) -> bool {
        self.infomask2 & HEAP_HOT_UPDATED != 0
            && !self.has(HEAP_XMAX_INVALID)
            && self.infomask & HEAP_XMIN_FROZEN != HEAP_XMIN_INVALID
    }

    /// `HEAP_XMAX_IS_LOCKED_ONLY`. The second case is how 9.2 and older wrote a row lock.
    #[inline]
    pub fn is_only_locked(&self) -> bool {
        self.has(HEAP_XMAX_LOCK_ONLY)
            || self.infomask & (HEAP_XMAX_IS_MULTI | HEAP_LOCK_MASK) == HEAP_XMAX_EXCL_LOCK
    }

    /// Whether `t_xmax` stands for a delete or update that may have committed.
    pub fn has_deleter(&self) -> bool {
        self.xmax != Xid::INVALID && !self.has(HEAP_XMAX_INVALID) && !self.is_only_locked()
    }

    /// Whether `t_xmax` is a multixact of which one member deleted or updated the tuple.
    pub fn has_multixact_update(&self) -> bool {
        self.has(HEAP_XMAX_IS_MULTI) && !self.is_only_locked()
    }

    /// `HEAP_LOCKED_UPGRADED`: a shared lock of 9.2 or older, whose multixact is long gone.
    pub fn has_upgraded_lock(&self) -> bool {
        let bits = HEAP_XMAX_IS_MULTI | HEAP_XMAX_LOCK_ONLY;
        self.infomask & (bits | HEAP_LOCK_MASK) == bits
    }

    pub fn flag_names(&self) -> Vec<&'static str> {
        let set_in = |mask: u16, names: &'static [(u16, &'static str)]| {
            names.iter().filter(move |(bit, _)| mask & bit != 0).map(|&(_, name)| name)
        };
        set_in(self.infomask, INFOMASK_NAMES)
            .chain(set_in(self.infomask2, INFOMASK2_NAMES))
            .collect()
    }
}

/// A tuple that lies wholly on its page.
#[derive(Clone, Copy)]
pub struct Tuple<'a> {
    pub header: TupleHeader,
    pub bytes: &'a [u8],
}

impl<'a> Tuple<'a> {
    /// The columns' bytes, unless `t_hoff` is impossible.
    #[inline]
    pub fn data(&self) -> Option<&'a [u8]> {
        let hoff = usize::from(self.header.hoff);
        let possible = hoff >= HEADER_SIZE && hoff.is_multiple_of(MAXALIGN);
        self.bytes.get(hoff..).filter(|_| possible)
    }

    /// One bit for each column, set where it is not null.
    pub fn null_bitmap(&self) -> Option<&'a [u8]> {
        let header = &self.bytes[..self.bytes.len() - self.data()?.len()];
        let bitmap = header.get(HEADER_SIZE..HEADER_SIZE + self.header.bitmap_size());
        bitmap.filter(|_| self.header.has(HEAP_HASNULL))
    }
}

impl Page {
    /// Whatever pointer `lp` points at, in any state, if that can be a tuple at all.
    #[inline]
    pub fn item(&self, lp: OffsetNumber) -> Option<Tuple<'_>> {
        self.item_at(self.item_id(lp))
    }

    #[inline(always)]
    pub fn item_at(&self, id: ItemId) -> Option<Tuple<'_>> {
        let bytes = self.0.get(id.offset()..id.offset() + id.length())?;
        let header = TupleHeader::read(bytes.first_chunk()?);
        (bytes.len() >= MIN_TUPLE_SIZE && id.offset().is_multiple_of(MAXALIGN))
            .then_some(Tuple { header, bytes })
    }

    /// The tuple of an `LP_NORMAL` pointer.
    #[inline]
    pub fn tuple(&self, lp: OffsetNumber) -> Option<Tuple<'_>> {
        self.item(lp).filter(|_| self.item_id(lp).state() == LpState::Normal)
    }

    pub fn tuples(&self) -> impl DoubleEndedIterator<Item = (OffsetNumber, Tuple<'_>)> {
        (1..=self.max_offset()).filter_map(|lp| Some((lp, self.tuple(lp)?)))
    }

    /// Changes the header of tuple `lp` in place, if there is such a tuple.
    pub fn edit_header(&mut self, lp: OffsetNumber, edit: impl FnOnce(&mut TupleHeader)) {
        if let Some(Tuple { mut header, .. }) = self.tuple(lp) {
            edit(&mut header);
            let at = self.item_id(lp).offset();
            header.write(&mut self.0[at..]);
        }
    }

    pub fn is_redirected_to(&self, lp: OffsetNumber) -> bool {
        self.item_ids().any(|(_, id)| id == ItemId::redirect(lp))
    }

    /// The next version in a HOT chain. A stranger can reuse the pointer of a version that rolled
    /// back, so the next version must have been made by the updater. Where a multixact hides who
    /// that was, it must at least not be known to follow another.
    pub fn hot_successor(&self, lp: OffsetNumber) -> Option<OffsetNumber> {
        let old = self.tuple(lp).filter(|old| old.header.is_hot_updated())?.header;
        let (next, new) = (old.ctid.offset, self.tuple(old.ctid.offset)?.header);
        let made_it = |old: &TupleHeader| {
            old.infomask2 & HEAP_HOT_UPDATED != 0
                && !old.has(HEAP_XMAX_IS_MULTI)
                && (old.ctid.offset, old.xmax) == (next, new.xmin)
        };
        let follows = if old.has(HEAP_XMAX_IS_MULTI) {
            new.is_heap_only()
                && !self.is_redirected_to(next)
                && !self.tuples().any(|(_, other)| made_it(&other.header))
        } else {
            made_it(&old) && !new.is_frozen()
        };
        follows.then_some(next)
    }
}
