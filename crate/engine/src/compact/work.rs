//! What every algorithm works with: the page, a scratch buffer and the list of surviving tuples.

use super::fastest::Columns;
use super::memmove::Transfer;
use super::{Action, Area, Copy, Event, Stage};
use crate::error::{Result, refuse};
use crate::observer::Observer;
use crate::page::*;
use std::ops::Range;

/// `itemIdCompactData`: a tuple that stays on the page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Item {
    pub lp: OffsetNumber,
    offset: u16,
    aligned_length: u16,
}

impl Item {
    pub fn offset(self) -> usize {
        self.offset.into()
    }

    pub fn length(self) -> usize {
        self.aligned_length.into()
    }

    pub fn end(self) -> usize {
        self.offset() + self.length()
    }
}

/// What C leaves uninitialised on the stack. Callers keep one, so that no run pays for zeroing it.
#[repr(C, align(64))]
pub struct Workspace {
    scratch: Page,
    items: [Item; MAX_TUPLES],
    columns: Columns,
    /// Cuts each unobserved run short before this stage, and leaves its page half done.
    pub(crate) stop: Option<Stage>,
}

impl Default for Workspace {
    fn default() -> Self {
        Self {
            scratch: Page::NEW,
            items: [Item::default(); MAX_TUPLES],
            columns: Columns::default(),
            stop: None,
        }
    }
}

/// What the header needs to know about the line pointer array after compaction.
#[derive(Clone, Copy, Default)]
pub struct Pointers {
    pub unused: OffsetNumber,
    pub last_used: OffsetNumber,
}

impl Pointers {
    /// `unused` of the `ids` are all zeros.
    #[inline(always)]
    pub fn new(ids: &[[u8; ITEM_ID_SIZE]], unused: usize) -> Self {
        let last_used = ids.iter().rposition(|&id| id != [0; ITEM_ID_SIZE]).map_or(0, |i| i + 1);
        Self { unused: unused as OffsetNumber, last_used: last_used as OffsetNumber }
    }
}

/// The result of [`Work::collect_items`].
pub struct Survivors {
    pub pointers: Pointers,
    /// How many of [`Work::items`] are filled in.
    pub count: usize,
    /// Whether each tuple lies below the one before it, as on a page that was only appended to.
    pub presorted: bool,
}

pub struct Work<'a, O> {
    pub page: &'a mut Page,
    pub items: &'a mut [Item; MAX_TUPLES],
    pub columns: &'a mut Columns,
    pub observer: &'a mut O,
    scratch: &'a mut Page,
    stop: Option<Stage>,
}

impl<'a, O: Observer<Event>> Work<'a, O> {
    /// Runs `compact`, and brings the header up to date. Each algorithm gets its own copy of this
    /// function, so that none shares its registers with a rival.
    #[inline(never)]
    pub fn run(
        page: &'a mut Page,
        version: Version,
        workspace: &'a mut Workspace,
        observer: &'a mut O,
        compact: impl FnOnce(&mut Self) -> Result<Pointers>,
    ) -> Result<()> {
        let Workspace { scratch, items, columns, stop } = workspace;
        let length = page.max_offset();
        let mut work = Self { page, items, columns, scratch, observer, stop: *stop };
        let Pointers { mut unused, last_used } = compact(&mut work)?;
        if last_used < length && version.truncates_when_pruning() {
            unused -= length - last_used;
            work.page.set_max_offset(last_used);
        }
        work.page.set_flag(PD_HAS_FREE_LINES, unused > 0);
        Ok(())
    }

    /// A stage is too short for any clock. So it is timed as the difference between runs that
    /// stop before it and runs that stop after it.
    #[inline(always)]
    pub fn stops_before(&self, stage: Stage) -> bool {
        !O::IS_WATCHING && self.stop == Some(stage)
    }

    /// Lists the tuples that have storage, in line pointer order.
    #[inline(always)]
    pub fn collect_items(&mut self) -> Result<Survivors> {
        let (lower, upper, special) = (self.page.lower(), self.page.upper(), self.page.special());
        let (ids, _) = self.page.0[PAGE_HEADER_SIZE..lower].as_chunks_mut();
        let tally = list_items(ids, upper..special, self.items);
        if let Some(offset) = tally.stray {
            return corrupted_line_pointer(offset);
        }
        if tally.total > special - lower {
            return corrupted_item_lengths(tally.total, special - lower);
        }
        let pointers = Pointers::new(ids, tally.unused);
        Ok(Survivors { pointers, count: tally.count, presorted: tally.presorted })
    }

    /// Refuses a tuple that runs past the tuple space, which PostgreSQL's checks let through.
    pub fn check_extents(&self, count: usize) -> Result<()> {
        let overrun = self.items[..count].iter().find(|item| item.end() > self.page.special());
        overrun.map_or(Ok(()), |item| corrupted_line_pointer(item.offset()))
    }

    /// One call of `memmove` or `memcpy`, made by `line` of the pseudocode.
    #[inline(always)]
    pub fn copy(&mut self, line: u8, from: (Area, usize), to: (Area, usize), length: usize) {
        if O::IS_WATCHING {
            return self.copy_watched(line, from, to, length);
        }
        self.transfer(line, from, to, length).memmove();
    }

    /// The same in one place, since each inlined copy would add a kilobyte to every script.
    #[inline(never)]
    fn copy_watched(&mut self, line: u8, from: (Area, usize), to: (Area, usize), length: usize) {
        self.transfer(line, from, to, length).memmove();
    }

    /// A copy to the scratch buffer, of a constant multiple of 16 bytes.
    #[inline(always)]
    pub fn copy_aside<const LENGTH: usize>(&mut self, line: u8, from: usize, to: usize) {
        if O::IS_WATCHING {
            return self.copy_watched(line, (Area::Page, from), (Area::Scratch, to), LENGTH);
        }
        self.transfer(line, (Area::Page, from), (Area::Scratch, to), LENGTH).unrolled();
    }

    #[inline(always)]
    fn transfer(
        &mut self,
        line: u8,
        from: (Area, usize),
        to: (Area, usize),
        length: usize,
    ) -> Transfer<'_> {
        if length > 0 {
            let ((from, from_offset), (to, to_offset)) = (from, to);
            self.report(line, || Action::Copy(Copy { from, from_offset, to, to_offset, length }));
        }
        Transfer::new((self.page, self.scratch), from, to, length)
    }

    /// Points `lp` at the place where its tuple goes.
    #[inline(always)]
    pub fn repoint(&mut self, lp: OffsetNumber, offset: usize) {
        /// `lp_off` shares its two bytes with one bit of `lp_flags`.
        const FLAG_BIT: u16 = !(ItemId::OFFSET_MASK as u16);
        let (halves, _) = self.page.0[PAGE_HEADER_SIZE - ITEM_ID_SIZE..].as_chunks_mut();
        let half = &mut halves[usize::from(lp) * 2];
        *half = (u16::from_le_bytes(*half) & FLAG_BIT | offset as u16).to_le_bytes();
    }

    /// Copies each of the first `count` items from `source` to just below the one before it.
    #[inline(always)]
    pub fn pack_one_by_one(&mut self, line: u8, source: Area, count: usize) {
        let mut upper = self.page.special();
        for i in 0..count {
            let item = self.items[i];
            upper -= item.length();
            self.copy(line, (source, item.offset()), (Area::Page, upper), item.length());
            self.repoint(item.lp, upper);
        }
        self.page.set_upper(upper);
    }

    /// Explains a decision to whoever is watching.
    #[inline(always)]
    pub fn remark(&mut self, line: u8, text: impl FnOnce() -> String) {
        self.report(line, || Action::Remark(text()));
    }

    #[inline(always)]
    pub fn report(&mut self, line: u8, action: impl FnOnce() -> Action) {
        self.observer.see(|| Event { line, action: action() });
    }
}

struct Tally {
    count: usize,
    total: usize,
    unused: usize,
    presorted: bool,
    /// An offset outside the tuple space, at which the loop stopped.
    stray: Option<usize>,
}

/// The loop has no call in it, not even for an error, so that V8 keeps it in registers.
#[inline(always)]
fn list_items(
    ids: &mut [[u8; ITEM_ID_SIZE]],
    space: Range<usize>,
    items: &mut [Item; MAX_TUPLES],
) -> Tally {
    let (mut count, mut total, mut unused, mut stray) = (0, 0, 0, None);
    let (mut previous, mut all_falls) = (space.end, usize::MAX);
    let mut slots = items.iter_mut();
    for (lp, bytes) in (1..).zip(ids) {
        let id = ItemId(u32::from_le_bytes(*bytes));
        let is_unused = id.state() == LpState::Unused;
        if !id.has_storage() || is_unused {
            if is_unused {
                *bytes = ItemId::UNUSED.0.to_le_bytes();
            }
            unused += usize::from(is_unused);
            continue;
        }
        let (offset, length) = (id.offset(), maxalign(id.length()));
        let Some(slot) = slots.next().filter(|_| space.contains(&offset)) else {
            stray = Some(offset);
            break;
        };
        *slot = Item { lp, offset: offset as u16, aligned_length: length as u16 };
        // The sign bit survives only if every offset is below the one before.
        all_falls &= offset.wrapping_sub(previous);
        (previous, count, total) = (offset, count + 1, total + length);
    }
    Tally { count, total, unused, presorted: (all_falls as isize) < 0, stray }
}

#[cold]
pub fn corrupted_line_pointer<T>(offset: usize) -> Result<T> {
    refuse!("Corrupted line pointer: {offset}.")
}

#[cold]
pub fn corrupted_item_lengths<T>(total: usize, available: usize) -> Result<T> {
    refuse!("Corrupted item lengths: total {total}, available space {available}.")
}
