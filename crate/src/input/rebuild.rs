//! Builds a page from a list of its items.
//!
//! What the list leaves out is filled in so that pruning can run, and is named in
//! [`Block::unknown`] so that nobody is shown the filling as a value.

use super::block::Block;
use super::identify::{LARGE_SPECIAL, USE_THE_TABLE};
use super::items::REMEDY;
use super::units::KB;
use crate::error::{Result, refuse};
use crate::page::inspect::ITEM_COLUMNS;
use crate::page::tuple::*;
use crate::page::*;

const LARGER_PAGE_SIZES: [usize; 2] = [16 * KB, 32 * KB];

/// Both masks of a tuple: `t_infomask`, and above it `t_infomask2`.
pub type Flags = u32;
pub const HOT_UPDATED: Flags = second(HEAP_HOT_UPDATED);
pub const HEAP_ONLY: Flags = second(HEAP_ONLY_TUPLE);

pub const fn second(infomask2: u16) -> Flags {
    (infomask2 as Flags) << u16::BITS
}

/// What a list tells besides its items.
pub struct Given<'a> {
    /// Whether it has a column.
    pub columns: &'a dyn Fn(&str) -> bool,
    /// Those that it shows even without the masks.
    pub flags: Flags,
    /// The page has at least so many.
    pub pointers: usize,
    /// Whether it has no more.
    pub counts_pointers: bool,
    pub block: BlockNumber,
}

/// A row of `heap_page_items()`. `None` is null, or not given.
#[derive(Clone)]
pub struct Item {
    pub lp: OffsetNumber,
    pub id: ItemId,
    pub xmin: Option<u32>,
    pub xmax: Option<u32>,
    pub field3: Option<u32>,
    pub ctid: Option<Tid>,
    pub infomask2: Option<u16>,
    pub infomask: Option<u16>,
    /// Those that are known to be set, where a mask is not given.
    pub flags: Flags,
    pub hoff: Option<u8>,
    pub bits: Option<Vec<u8>>,
    pub oid: Option<u32>,
    pub data: Option<Vec<u8>>,
}

pub fn rebuild(items: &[Item], given: &Given) -> Result<Block> {
    let extents = items.iter().filter(|item| item.id.holds_space()).map(|item| item.id.extent());
    let has_layout = (given.columns)("lp_off") && (given.columns)("lp_len");
    if has_layout {
        ensure_heap(items, extents.clone().map(|extent| extent.end).max())?;
    }
    let unlisted = unlisted(items, given.pointers)?;

    let mut page = Page::empty();
    page.set_max_offset((items.len() + unlisted.len()) as OffsetNumber);
    let starts = extents.clone().map(|extent| extent.start / MAXALIGN * MAXALIGN);
    page.set_upper(starts.filter(|&start| start >= page.lower()).fold(BLCKSZ, usize::min));
    for item in items {
        page.set_item_id(item.lp, item.id);
    }
    let any_unused = page.pointers_in(LpState::Unused).next().is_some();
    page.set_flag(PD_HAS_FREE_LINES, any_unused);

    let tuples: Vec<&Item> = (items.iter())
        .filter(|item| page.item(item.lp).is_some() && item.id.offset() >= page.lower())
        .collect();
    let mut block = Block::new(page);
    block.unknown = vec![FREE_SPACE, "lsn", "checksum", "flags", "prune_xid"];
    if !unlisted.is_empty() {
        let (all, least) =
            (block.page.max_offset(), if given.counts_pointers { "" } else { "at least " });
        block.notes.push(format!(
            "The listing has {} of {least}{all} pointers. Pruning leaves the others alone, and cannot follow a HOT chain to them.",
            items.len()
        ));
        block.unknown.extend([OTHER_ITEMS, "lower"]);
    }
    if !has_layout || !unlisted.is_empty() {
        block.unknown.push("upper");
    } else if extents.map(|extent| extent.len()).sum::<usize>() < BLCKSZ - block.page.upper() {
        // A server leaves none.
        let note = "There are holes between these tuples, so items may be missing.";
        block.notes.push(note.to_owned());
    }
    for name in ["lp_off", "lp_len"].iter().chain(&ITEM_COLUMNS[4..]) {
        let (is_given, is_whole) =
            ((given.columns)(name), tuples.iter().all(|it| it.has_whole(name)));
        if is_given && !is_whole {
            block.notes.push(format!("Some of {name} is cut short or missing, so it is left out."));
        }
        block.unknown.extend((!is_given || !is_whole).then_some(name));
    }
    for item in tuples {
        let header = item.header(items, given);
        item.write(&header, &mut block.page.0[item.id.offset()..][..item.id.length()]);
    }
    block.notes.extend(limits(&block.unknown, given.flags).map(str::to_owned));
    block.unlisted = unlisted;
    Ok(block)
}

pub fn ensure_few(items: usize) -> Result<()> {
    if items > MAX_TUPLES {
        refuse!(
            "A heap page has at most {MAX_TUPLES} items, so these are of an index page or of several \
             pages. Paste one page of the table, or add a column named blkno."
        );
    }
    Ok(())
}

/// The pointers that the page must have, and the list has not.
fn unlisted(items: &[Item], least: usize) -> Result<Vec<OffsetNumber>> {
    let pointers = items.iter().map(|item| usize::from(item.lp)).fold(least, usize::max);
    ensure_few(pointers)?;
    let mut is_listed = vec![false; pointers + 1];
    for &Item { lp, .. } in items {
        if lp == 0 {
            refuse!("There is no line pointer 0: they count from 1. {REMEDY}");
        }
        if std::mem::replace(&mut is_listed[usize::from(lp)], true) {
            refuse!(
                "Line pointer {lp} is listed twice. Paste one page, or add a column named blkno."
            );
        }
    }
    Ok((1..=pointers as OffsetNumber).filter(|&lp| !is_listed[usize::from(lp)]).collect())
}

/// A heap's highest tuple ends with the page. A gap too small for a tuple is special space.
fn ensure_heap(items: &[Item], end: Option<usize>) -> Result<()> {
    let all_tiny = items.iter().all(|item| item.id.length() < MIN_TUPLE_SIZE);
    match end {
        Some(end) if all_tiny || (BLCKSZ - LARGE_SPECIAL..BLCKSZ).contains(&end) => refuse!(
            "These are the items of an index page or a sequence, not of a heap page. {USE_THE_TABLE}"
        ),
        Some(end) if LARGER_PAGE_SIZES.contains(&end) => {
            refuse!("These items are from a page size of {} KB. Only 8 KB is modelled.", end / KB)
        }
        _ => Ok(()),
    }
}

/// All that pruning cannot know without the missing columns.
fn limits(unknown: &[&str], told: Flags) -> impl Iterator<Item = &'static str> {
    let lacks = |name| unknown.contains(&name);
    let hides = |flags: u16| lacks("t_infomask") && told & Flags::from(flags) == 0;
    let hides_deletes = hides(HEAP_XMAX_COMMITTED | HEAP_XMAX_INVALID);
    let hides_chains = lacks("t_infomask2") && told & (HOT_UPDATED | HEAP_ONLY) == 0;
    let limits = [
        (
            lacks("lp_off") || lacks("lp_len") || lacks(OTHER_ITEMS),
            "Without lp_off and lp_len for every item, the layout and all counts of bytes are unknown.",
        ),
        (
            lacks("t_xmax") && hides_deletes,
            "Without t_xmax and t_infomask, every tuple is taken to be alive.",
        ),
        (
            lacks("t_xmax") && !hides_deletes,
            "Without t_xmax, a delete that has no hint bit is taken to have committed.",
        ),
        (
            !lacks("t_xmax") && hides_deletes,
            "Without t_infomask, every t_xmax is taken for a committed delete, and none for a lock.",
        ),
        (
            !hides_deletes && hides(HEAP_XMAX_LOCK_ONLY),
            "Without all of t_infomask, a t_xmax that is only a lock cannot be told from a delete.",
        ),
        (hides(HEAP_XMIN_FROZEN), "Without t_infomask, every insert is taken to have committed."),
        (
            lacks("t_ctid") || hides_chains,
            "Without both t_ctid and t_infomask2, pruning follows no HOT chain, and makes no redirects.",
        ),
    ];
    limits.into_iter().filter_map(|(applies, limit)| applies.then_some(limit))
}

impl Item {
    pub fn bare(lp: OffsetNumber, id: ItemId) -> Self {
        let (xmin, xmax, field3, ctid, oid) = (None, None, None, None, None);
        let (infomask2, infomask, hoff, bits, data) = (None, None, None, None, None);
        let flags = 0;
        Self { lp, id, xmin, xmax, field3, ctid, infomask2, infomask, flags, hoff, bits, oid, data }
    }

    /// Those that are known to be set.
    pub fn known_flags(&self) -> Flags {
        let infomask2 = self.infomask2.unwrap_or((self.flags >> u16::BITS) as u16);
        second(infomask2) | Flags::from(self.infomask.unwrap_or(self.flags as u16))
    }

    /// The size of a header that has room for the null bitmap and the OID.
    pub fn least_hoff(&self) -> usize {
        let columns = self.infomask2.filter(|_| self.known_flags() as u16 & HEAP_HASNULL != 0);
        let needed = usize::from(columns.unwrap_or(0) & HEAP_NATTS_MASK).div_ceil(8);
        let bitmap = self.bits.as_ref().map_or(0, Vec::len).max(needed);
        maxalign(HEADER_SIZE + bitmap + 4 * usize::from(self.oid.is_some()))
    }

    pub fn has_whole(&self, column: &str) -> bool {
        match column {
            "t_xmin" => self.xmin.is_some(),
            "t_xmax" => self.xmax.is_some(),
            "t_field3" => self.field3.is_some(),
            "t_ctid" => self.ctid.is_some(),
            "t_infomask2" => self.infomask2.is_some(),
            "t_infomask" => self.infomask.is_some(),
            "t_hoff" => self.hoff.is_some(),
            "t_bits" => {
                self.bits.is_some() || self.infomask.is_none_or(|mask| mask & HEAP_HASNULL == 0)
            }
            "t_data" => self.data_offset().is_some(),
            _ => true,
        }
    }

    /// Where the data starts, if all of it was given.
    fn data_offset(&self) -> Option<u8> {
        let offset = u8::try_from(self.id.length().checked_sub(self.data.as_ref()?.len())?).ok()?;
        let possible = offset.is_multiple_of(MAXALIGN as u8) && usize::from(offset) >= HEADER_SIZE;
        self.hoff.map_or(possible, |hoff| hoff == offset).then_some(offset)
    }

    fn write(&self, header: &TupleHeader, tuple: &mut [u8]) {
        let hoff = usize::from(header.hoff);
        let mut put = |at: usize, bytes: &[u8]| {
            if let Some(place) = tuple.get_mut(at..at + bytes.len()) {
                place.copy_from_slice(bytes);
            }
        };
        put(HEADER_SIZE, self.bits.as_deref().unwrap_or_default());
        if let Some(oid) = self.oid {
            put(hoff.saturating_sub(4), &oid.to_le_bytes());
        }
        put(hoff, self.data.as_deref().unwrap_or_default());
        header.write(tuple);
    }

    /// The given fields, and for the others the filling that contradicts none of them.
    fn header(&self, items: &[Item], given: &Given) -> TupleHeader {
        let flag = |flag: u16, on: bool| if on { flag } else { 0 };
        let (flags, bitmap) = (self.known_flags(), self.bits.as_ref().map_or(0, Vec::len));
        let infomask = self.infomask.unwrap_or_else(|| {
            let may_be_deleted = given.flags & Flags::from(HEAP_XMAX_INVALID) != 0
                || flags as u16 & HEAP_XMAX_COMMITTED != 0;
            flags as u16
                | flag(HEAP_HASNULL, bitmap > 0)
                | flag(HEAP_HASOID_OLD, self.oid.is_some())
                | flag(HEAP_XMAX_INVALID, self.xmax.map_or(!may_be_deleted, |xmax| xmax == 0))
        });
        // Either end of a link in a HOT chain shows the other.
        let next = self.next_in_chain(items);
        let leads_here =
            |item: &&Item| item.next_in_chain(items).is_some_and(|it| it.lp == self.lp);
        let previous = items
            .iter()
            .filter(|it| it.ctid.is_some_and(|to| to.offset == self.lp))
            .find(leads_here);
        let infomask2 = self.infomask2.unwrap_or_else(|| {
            let is_redirected_to = items.iter().any(|item| item.id == ItemId::redirect(self.lp));
            let is_untold = |flag: Flags| given.flags & flag == 0;
            (flags >> u16::BITS) as u16
                | (8 * bitmap) as u16 & HEAP_NATTS_MASK
                | flag(
                    HEAP_ONLY_TUPLE,
                    is_redirected_to || is_untold(HEAP_ONLY) && previous.is_some(),
                )
                | flag(HEAP_HOT_UPDATED, is_untold(HOT_UPDATED) && next.is_some())
        });

        // A HOT chain holds together where one version's t_xmax is the next one's t_xmin.
        // Otherwise each tuple gets transactions of its own, so that no hint spreads.
        let own_xid = |lp: OffsetNumber| Xid::FIRST_NORMAL.0 + u32::from(lp);
        let xmax = self.xmax.unwrap_or_else(|| match next {
            _ if infomask & HEAP_XMAX_INVALID != 0 => 0,
            Some(next) => next.xmin.unwrap_or(own_xid(next.lp)),
            None => own_xid(self.lp) + BLCKSZ as u32,
        });
        let xmin = self.xmin.or(previous.and_then(|item| item.xmax)).unwrap_or(own_xid(self.lp));
        let is_hot_updated = infomask2 & HEAP_HOT_UPDATED != 0;
        TupleHeader {
            xmin: Xid(xmin),
            xmax: Xid(xmax),
            field3: self.field3.unwrap_or(0),
            ctid: self
                .ctid
                .unwrap_or(Tid::new(given.block, if is_hot_updated { 0 } else { self.lp })),
            infomask2,
            infomask,
            hoff: self.hoff.or(self.data_offset()).unwrap_or(self.least_hoff() as u8),
        }
    }

    /// The item that `t_ctid` leads to, if its transaction is the one that replaced this tuple.
    pub fn next_version<'a>(&self, items: &'a [Item]) -> Option<&'a Item> {
        let ctid = self.ctid.filter(|ctid| ctid.offset != self.lp)?;
        let next = items.iter().find(|item| item.lp == ctid.offset)?;
        let is_hidden = self.known_flags() as u16 & HEAP_XMAX_IS_MULTI != 0;
        let is_stranger = self.xmax.zip(next.xmin).is_some_and(|(xmax, xmin)| xmax != xmin);
        (is_hidden || !is_stranger).then_some(next)
    }

    fn next_in_chain<'a>(&self, items: &'a [Item]) -> Option<&'a Item> {
        let is_on_page = |next: &Item| next.ctid.map(|it| it.block) == self.ctid.map(|it| it.block);
        self.next_version(items).filter(|next| {
            self.known_flags() & HOT_UPDATED != 0
                || self.infomask2.is_none()
                    && next.known_flags() & HEAP_ONLY != 0
                    && is_on_page(next)
        })
    }
}
