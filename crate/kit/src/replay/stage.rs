//! The page and the scratch buffer partway through a pass, found by replaying its trace.

use super::Step;
use crate::IS_FULL;
use compactify::compact::{Action, Area, Copy, Item};
use compactify::page::{BLCKSZ, ItemId, MAXALIGN, OffsetNumber, PD_ALL_VISIBLE, Page};
use compactify::vacuum::Pass;
use std::ops::Range;

/// Tuples are aligned, so every aligned group of bytes is part of at most one.
const CELLS: usize = BLCKSZ / MAXALIGN;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Cell {
    #[default]
    Untouched,
    /// Bytes that belonged to no tuple when the pass began.
    Junk,
    /// The `nth` cell of tuple `lp`.
    Of { lp: OffsetNumber, nth: u16 },
}

/// Neighbouring bytes of one tuple, or of none.
#[derive(Clone)]
pub struct Run {
    pub bytes: Range<usize>,
    pub lp: Option<OffsetNumber>,
    /// How far into the tuple they start.
    pub depth: usize,
}

#[derive(Clone)]
pub struct Stage {
    pub page: Page,
    scratch: Page,
    /// Whose bytes the page and the scratch buffer hold.
    cells: [[Cell; CELLS]; 2],
    /// The sort's array, once there is one.
    pub sorted: Vec<Item>,
    /// By pointer: whether the tuple is in the scratch buffer, and has yet to come back.
    pub in_buffer: Vec<bool>,
    pub events_done: usize,
}

impl Stage {
    pub fn new(page: &Page) -> Self {
        let mut cells = [Cell::Junk; CELLS];
        for (lp, id) in page.item_ids().filter(|(_, id)| id.holds_space()) {
            let tuple =
                cells.iter_mut().skip(id.offset() / MAXALIGN).take(id.extent().len() / MAXALIGN);
            for (nth, cell) in (0..).zip(tuple) {
                *cell = Cell::Of { lp, nth };
            }
        }
        Self {
            page: page.clone(),
            scratch: Page::NEW,
            cells: [cells, [Cell::Untouched; CELLS]],
            sorted: Vec::new(),
            in_buffer: vec![false; usize::from(page.max_offset()) + 1],
            events_done: 0,
        }
    }

    pub fn apply(&mut self, step: Step, pass: &Pass) {
        match step {
            Step::Prune(index) => pass.pruned[index].apply(&mut self.page),
            Step::Free(lp) => self.page.set_item_id(lp, ItemId::UNUSED),
            Step::Event(index) => {
                self.act(&pass.events[index].action, &pass.after.page);
                while let Some(swap @ Action::Swap(..)) =
                    pass.events.get(self.events_done).map(|e| &e.action)
                {
                    self.act(swap, &pass.after.page);
                }
            }
            // The pass has no copies to show, so the tuples arrive all at once.
            Step::MoveUpper if IS_FULL && !pass.before.knows_layout() => {
                let (lower, is_marked) = (self.page.lower(), self.page.has_flag(PD_ALL_VISIBLE));
                *self = Self::new(&pass.after.page);
                self.page.set_lower(lower);
                self.page.set_flag(PD_ALL_VISIBLE, is_marked);
            }
            Step::MoveUpper => {
                self.page.set_upper(pass.after.page.upper());
                if IS_FULL && pass.trace().copies.iter().any(is_unaligned) {
                    self.cells[Area::Page as usize] = Self::new(&pass.after.page).cells[0];
                    self.in_buffer.fill(false);
                }
            }
            Step::Truncate => self.page.set_lower(pass.after.page.lower()),
            Step::Freeze => {
                for (lp, tuple) in pass.after.page.tuples() {
                    self.page.edit_header(lp, |header| *header = tuple.header);
                }
            }
            Step::MarkAllVisible => self.page.set_flag(PD_ALL_VISIBLE, true),
        }
    }

    /// What `bytes` of an area hold, leaving out what was never written.
    pub fn runs(&self, area: Area, bytes: Range<usize>) -> impl Iterator<Item = Run> {
        let continues = |a: &Cell, b: &Cell| match (*a, *b) {
            (Cell::Of { lp, nth }, next) => next == Cell::Of { lp, nth: nth + 1 },
            (a, b) => a == b,
        };
        let mut at = bytes.start;
        self.cells[area as usize][cells_of(bytes)].chunk_by(continues).filter_map(move |cells| {
            let bytes = at..at + cells.len() * MAXALIGN;
            at = bytes.end;
            match cells[0] {
                Cell::Untouched => None,
                Cell::Junk => Some(Run { bytes, lp: None, depth: 0 }),
                Cell::Of { lp, nth } => {
                    Some(Run { bytes, lp: Some(lp), depth: usize::from(nth) * MAXALIGN })
                }
            }
        })
    }

    /// The tuples that start within the source of `copy`, and that the page still has a use for.
    pub fn cargo(&self, copy: &Copy) -> impl Iterator<Item = (OffsetNumber, usize)> {
        let runs = self.runs(copy.from, copy.from_offset..copy.from_offset + copy.length);
        runs.filter_map(|run| {
            let lp = run.lp.filter(|&lp| run.depth == 0 && self.page.item_id(lp).holds_space())?;
            Some((lp, run.bytes.start - copy.from_offset + copy.to_offset))
        })
    }

    /// The tuple whose pointer leads to `run` on the page. Other copies of it are leftovers.
    pub fn owner(&self, run: &Run) -> Option<OffsetNumber> {
        run.lp.filter(|&lp| {
            let id = self.page.item_id(lp);
            id.holds_space() && id.offset() / MAXALIGN * MAXALIGN + run.depth == run.bytes.start
        })
    }

    pub fn uses_scratch(&self) -> bool {
        self.cells[Area::Scratch as usize].iter().any(|&cell| cell != Cell::Untouched)
    }

    fn act(&mut self, action: &Action, end: &Page) {
        self.events_done += 1;
        match action {
            Action::Sort(items) => self.sorted.clone_from(items),
            Action::Swap(a, b) => self.sorted.swap(*a, *b),
            Action::Copy(copy) => self.copy(copy, end),
            Action::Compare(..) | Action::Remark(_) => {}
        }
    }

    fn area(&mut self, area: Area) -> &mut Page {
        if area == Area::Page { &mut self.page } else { &mut self.scratch }
    }

    fn copy(&mut self, copy: &Copy, end: &Page) {
        for (lp, offset) in self.cargo(copy).collect::<Vec<_>>() {
            // A copy of fixed width also takes neighbours along, which the next one overwrites.
            let is_meant = copy.from_offset == copy.to_offset || end.item_id(lp).offset() == offset;
            if is_meant {
                self.in_buffer[usize::from(lp)] = copy.to == Area::Scratch;
            }
            // A pointer is rewritten when its tuple arrives where the pass leaves it.
            if copy.to == Area::Page && end.item_id(lp).offset() == offset {
                self.page.set_item_id(lp, end.item_id(lp));
            }
        }
        let bytes = self.area(copy.from).0[copy.from_offset..][..copy.length].to_vec();
        self.area(copy.to).0[copy.to_offset..][..copy.length].copy_from_slice(&bytes);
        // Someone's own copies need not be aligned. Each cell then takes after the nearest.
        let nearest = |offset: usize| (offset + MAXALIGN / 2) / MAXALIGN;
        let (from, to) = (nearest(copy.from_offset), nearest(copy.to_offset));
        let count = (nearest(copy.to_offset + copy.length) - to).min(CELLS - from);
        let cells = self.cells[copy.from as usize][from..][..count].to_vec();
        self.cells[copy.to as usize][to..][..count].copy_from_slice(&cells);
    }
}

fn cells_of(bytes: Range<usize>) -> Range<usize> {
    bytes.start / MAXALIGN..bytes.end / MAXALIGN
}

fn is_unaligned(copy: &Copy) -> bool {
    !(copy.from_offset | copy.to_offset | copy.length).is_multiple_of(MAXALIGN)
}
