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
    pub hoff: Option<u8>,
    pub bits: Option<Vec<u8>>,
    pub oid: Option<u32>,
    pub data: Option<Vec<u8>>,
}

pub fn rebuild(items: Vec<Item>, given: &dyn Fn(&str) -> bool) -> Result<Block> {
    let items = in_order(&items)?;
    let extents = items.iter().filter(|item| item.id.holds_space()).map(|item| item.id.extent());
    ensure_heap(&items, extents.clone().map(|extent| extent.end).max())?;

    let mut page = Page::empty();
    page.set_max_offset(items.len() as OffsetNumber);
    let starts = extents.clone().map(|extent| extent.start / MAXALIGN * MAXALIGN);
    page.set_upper(starts.filter(|&start| start >= page.lower()).fold(BLCKSZ, usize::min));
    for item in &items {
        page.set_item_id(item.lp, item.id);
    }
    let any_unused = page.pointers_in(LpState::Unused).next().is_some();
    page.set_flag(PD_HAS_FREE_LINES, any_unused);

    let tuples: Vec<&Item> = (items.iter().copied())
        .filter(|item| page.item(item.lp).is_some() && item.id.offset() >= page.lower())
        .collect();
    let mut block = Block::new(page);
    block.unknown = vec![FREE_SPACE, "lsn", "checksum", "flags", "prune_xid"];
    for name in &ITEM_COLUMNS[4..] {
        let is_whole = tuples.iter().all(|item| item.has_whole(name));
        if given(name) && !is_whole {
            block.notes.push(format!("Some of {name} is cut short or missing, so it is left out."));
        }
        block.unknown.extend((!given(name) || !is_whole).then_some(name));
    }
    for item in tuples {
        item.write(&mut block.page.0[item.id.offset()..][..item.id.length()], &items);
    }
    // A server leaves no holes between tuples.
    if extents.map(|extent| extent.len()).sum::<usize>() < BLCKSZ - block.page.upper() {
        block
            .notes
            .push("There are holes between these tuples, so items may be missing.".to_owned());
    }
    block.notes.extend(limits(&block.unknown).map(str::to_owned));
    Ok(block)
}

fn in_order(items: &[Item]) -> Result<Vec<&Item>> {
    let mut slots = vec![None; items.len().min((BLCKSZ - PAGE_HEADER_SIZE) / ITEM_ID_SIZE)];
    for item in items {
        let slot = slots.get_mut(usize::from(item.lp).wrapping_sub(1));
        if slot.is_some_and(|slot| slot.replace(item).is_some()) {
            refuse!(
                "Line pointer {} is listed twice. Paste one page, or add a column named blkno.",
                item.lp
            );
        }
    }
    if let Some(gap) = slots.iter().position(Option::is_none) {
        refuse!("Line pointer {} is not listed, so the layout is unknown. {REMEDY}", gap + 1);
    }
    Ok(slots.into_iter().flatten().collect())
}

/// A heap's highest tuple ends with the page. A gap too small for a tuple is special space.
fn ensure_heap(items: &[&Item], end: Option<usize>) -> Result<()> {
    let all_tiny = items.iter().all(|item| item.id.length() < MIN_TUPLE_SIZE);
    match end {
        Some(end) if all_tiny || (BLCKSZ - LARGE_SPECIAL..BLCKSZ).contains(&end) => refuse!(
            "These are the items of an index page or a sequence, not of a heap page. {USE_THE_TABLE}"
        ),
        Some(end) if LARGER_PAGE_SIZES.contains(&end) => {
            refuse!("These items are from a page size of {} KB. Only 8 KB is modelled.", end / KB)
        }
        _ if items.len() > MAX_TUPLES => {
            refuse!("A heap page has at most {MAX_TUPLES} items. {USE_THE_TABLE}")
        }
        _ => Ok(()),
    }
}

/// What pruning cannot know without the missing columns.
fn limits(unknown: &[&str]) -> Option<&'static str> {
    let lacks = |name| unknown.contains(&name);
    if lacks("t_xmax") && lacks("t_infomask") {
        Some("Without t_xmax and t_infomask, every tuple is taken to be alive.")
    } else if lacks("t_infomask") {
        Some(
            "Without t_infomask, every t_xmax is taken for a committed delete, and none for a lock.",
        )
    } else if lacks("t_ctid") || lacks("t_infomask2") {
        Some(
            "Without t_ctid and t_infomask2, pruning cannot follow HOT chains, and makes no redirects.",
        )
    } else if lacks("t_xmax") {
        Some("Without t_xmax, a delete that has no hint bit is taken to have committed.")
    } else {
        None
    }
}

impl Item {
    pub fn bare(lp: OffsetNumber, id: ItemId) -> Self {
        let (xmin, xmax, field3, ctid, oid) = (None, None, None, None, None);
        let (infomask2, infomask, hoff, bits, data) = (None, None, None, None, None);
        Self { lp, id, xmin, xmax, field3, ctid, infomask2, infomask, hoff, bits, oid, data }
    }

    fn has_whole(&self, column: &str) -> bool {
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

    fn write(&self, tuple: &mut [u8], items: &[&Item]) {
        let header = self.header(items);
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
    fn header(&self, items: &[&Item]) -> TupleHeader {
        let flag = |flag: u16, on: bool| if on { flag } else { 0 };
        let bitmap = self.bits.as_ref().map_or(0, Vec::len);
        let is_redirected_to = |item: &&Item| item.id == ItemId::redirect(self.lp);
        let infomask = self.infomask.unwrap_or_else(|| {
            flag(HEAP_HASNULL, bitmap > 0)
                | flag(HEAP_HASOID_OLD, self.oid.is_some())
                | flag(HEAP_XMAX_INVALID, self.xmax.unwrap_or(0) == 0)
        });
        let infomask2 = self.infomask2.unwrap_or_else(|| {
            (8 * bitmap) as u16 & HEAP_NATTS_MASK
                | flag(HEAP_ONLY_TUPLE, items.iter().any(is_redirected_to))
        });

        // A HOT chain holds together where one version's t_xmax is the next one's t_xmin.
        // Otherwise each tuple gets transactions of its own, so that no hint spreads.
        let own_xid = |lp: OffsetNumber| Xid::FIRST_NORMAL.0 + u32::from(lp);
        let previous = items.iter().find(|item| item.next_version() == Some(self.lp));
        let xmax = self.xmax.unwrap_or_else(|| match self.next_version() {
            _ if infomask & HEAP_XMAX_INVALID != 0 => 0,
            Some(next) => {
                items.get(usize::from(next) - 1).and_then(|item| item.xmin).unwrap_or(own_xid(next))
            }
            None => own_xid(self.lp) + BLCKSZ as u32,
        });
        let is_hot_updated = infomask2 & HEAP_HOT_UPDATED != 0;
        let mut header = TupleHeader {
            xmin: Xid(self
                .xmin
                .or(previous.and_then(|item| item.xmax))
                .unwrap_or(own_xid(self.lp))),
            xmax: Xid(xmax),
            field3: self.field3.unwrap_or(0),
            ctid: self.ctid.unwrap_or(Tid::new(0, if is_hot_updated { 0 } else { self.lp })),
            infomask2,
            infomask,
            hoff: 0,
        };
        let least =
            maxalign(HEADER_SIZE + header.bitmap_size() + 4 * usize::from(self.oid.is_some()));
        header.hoff = self.hoff.or(self.data_offset()).unwrap_or(least as u8);
        header
    }

    fn next_version(&self) -> Option<OffsetNumber> {
        let next = self.ctid?.offset;
        (self.infomask2? & HEAP_HOT_UPDATED != 0 && next != self.lp && next > 0).then_some(next)
    }
}
