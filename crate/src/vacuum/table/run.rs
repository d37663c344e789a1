//! The VACUUM itself, a step at a time, over real pages, a real store and lists of index entries.

use super::dead_items::{Capacity, DeadItems, skips_indexes};
use super::{Settings, Table, Vacuum, VacuumResult};
use crate::compact::{Algorithm, Workspace, repair_unobserved};
use crate::error::Result;
use crate::page::{BlockNumber, HeapPage, LpState, OffsetNumber, Page, Row, Tid, Version, Xid};
use crate::random::Random;
use crate::vacuum::pass::{free_dead, prune};
use serde::{Deserialize, Serialize};

/// A step takes the heap this much further: to the next of so many equal parts.
pub const CELLS: u32 = 300;
const STEPS_FOR_AN_INDEX: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub enum VacuumPhase {
    #[default]
    ScanningHeap,
    VacuumingIndexes,
    VacuumingHeap,
    Done,
}

/// How things stand after a step, much as `pg_stat_progress_vacuum` has it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Progress {
    /// What the step did.
    pub phase: VacuumPhase,
    pub scanned: u32,
    pub vacuumed: u32,
    pub index_scans: u32,
    /// How far this pass is through the indexes: 1.5 is halfway through the second.
    pub indexes_done: f64,
    /// The entries of an index at the start of this pass.
    pub entries: u64,
    pub lookups: u64,
    pub dead_items: u64,
    pub store_bytes: u64,
    pub capacity_bytes: u64,
}

pub struct Run {
    vacuum: Vacuum,
    capacity: Capacity,
    dead_items: DeadItems,
    /// What the stores that have been emptied took together.
    emptied_bytes: u64,
    /// All the indexes have the same entries, so one list serves for each in turn.
    index: Vec<Tid>,
    /// What the last index keeps.
    survivors: Vec<Tid>,
    index_steps: usize,
    /// The blocks that the second pass has yet to visit, the next one last.
    waiting: Vec<BlockNumber>,
    next: VacuumPhase,
    progress: Progress,
    result: VacuumResult,
}

impl Run {
    /// Without workers.
    pub fn new(table: &Table, settings: &Settings) -> Result<Self> {
        Self::of(&Vacuum::new(*table, *settings))
    }

    pub fn of(vacuum: &Vacuum) -> Result<Self> {
        let Vacuum { table, settings, .. } = vacuum;
        settings.check()?;
        table.ensure_buildable()?;
        let indexed = if settings.indexes > 0 { table.pages() } else { 0 };
        let entries = |block| (1..=table.rows_on(block)).map(move |lp| Tid::new(block, lp));
        let mut index: Vec<Tid> = (0..indexed).flat_map(entries).collect();
        if settings.shuffled {
            Random::new(1).shuffle(&mut index);
        }
        let capacity = Capacity::new(settings, table.pages());
        Ok(Self {
            vacuum: *vacuum,
            capacity,
            dead_items: DeadItems::new(vacuum),
            emptied_bytes: 0,
            index,
            survivors: Vec::new(),
            index_steps: 0,
            waiting: Vec::new(),
            next: VacuumPhase::ScanningHeap,
            progress: Progress { capacity_bytes: capacity.bytes(), ..Progress::default() },
            result: VacuumResult::default(),
        })
    }

    pub fn step(&mut self) -> Result<Progress> {
        self.progress.phase = self.next;
        self.progress.entries = self.index.len() as u64;
        self.next = match self.next {
            VacuumPhase::ScanningHeap => self.scan_heap()?,
            VacuumPhase::VacuumingIndexes => self.vacuum_indexes(),
            VacuumPhase::VacuumingHeap => self.vacuum_heap()?,
            VacuumPhase::Done => VacuumPhase::Done,
        };
        self.progress.dead_items = self.dead_items.store.len();
        self.progress.store_bytes = self.dead_items.bytes();
        Ok(self.progress)
    }

    pub fn result(&self) -> VacuumResult {
        let result = VacuumResult { index_scans: self.progress.index_scans, ..self.result.clone() };
        let skipped_bytes = if result.indexes_skipped { self.dead_items.bytes() } else { 0 };
        result.reported(&self.vacuum, self.emptied_bytes + skipped_bytes)
    }

    fn scan_heap(&mut self) -> Result<VacuumPhase> {
        let pages = self.vacuum.table.pages();
        for block in self.progress.scanned..self.end_of_cell(self.progress.scanned) {
            if self.is_full() {
                return Ok(VacuumPhase::VacuumingIndexes);
            }
            self.scan_page(block)?;
            self.progress.scanned += 1;
        }
        if self.progress.scanned < pages {
            return Ok(VacuumPhase::ScanningHeap);
        }
        if self.dead_items.store.is_empty() {
            self.progress.vacuumed = pages;
            return Ok(VacuumPhase::Done);
        }
        self.result.indexes_skipped = self.progress.index_scans == 0
            && !(self.vacuum.settings.version.streams_heap_reads() && self.is_full())
            && skips_indexes(
                &self.vacuum.settings,
                pages,
                self.result.dead_pages,
                self.dead_items.bytes(),
            );
        Ok(if self.result.indexes_skipped {
            VacuumPhase::Done
        } else {
            VacuumPhase::VacuumingIndexes
        })
    }

    fn is_full(&self) -> bool {
        self.capacity.is_reached(self.dead_items.store.len(), self.dead_items.bytes())
    }

    fn scan_page(&mut self, block: BlockNumber) -> Result<()> {
        let mut page = self.pruned(block)?;
        let dead: Vec<OffsetNumber> = page.page.pointers_in(LpState::Dead).collect();
        self.result.removed += dead.len() as u64;
        self.result.dead_pages += u32::from(!dead.is_empty());
        self.result.not_yet_removable +=
            page.page.tuples().filter(|(_, tuple)| tuple.header.has_deleter()).count() as u64;
        if self.vacuum.settings.indexes == 0 {
            // With no index to ask, there is no reason to come back.
            free_dead(&mut page, compact)?;
            self.progress.vacuumed = block + 1;
        } else if !dead.is_empty() {
            self.dead_items.add_block(block, &dead)?;
            self.result.peak_store_bytes =
                self.result.peak_store_bytes.max(self.dead_items.bytes());
        }
        Ok(())
    }

    fn vacuum_indexes(&mut self) -> VacuumPhase {
        let (index, part) =
            (self.index_steps / STEPS_FOR_AN_INDEX, self.index_steps % STEPS_FOR_AN_INDEX);
        let [start, end] =
            [part, part + 1].map(|part| self.index.len() * part / STEPS_FOR_AN_INDEX);
        let is_last = index as u32 + 1 == self.vacuum.settings.indexes;
        for &tid in &self.index[start..end] {
            if !self.dead_items.store.has(tid) && is_last {
                self.survivors.push(tid);
            }
        }
        self.index_steps += 1;
        self.progress.lookups += (end - start) as u64;
        self.progress.indexes_done = self.index_steps as f64 / STEPS_FOR_AN_INDEX as f64;
        if !is_last || part + 1 < STEPS_FOR_AN_INDEX {
            return VacuumPhase::VacuumingIndexes;
        }

        (self.index, self.index_steps) = (std::mem::take(&mut self.survivors), 0);
        self.progress.index_scans += 1;
        self.dead_items.store.for_each_block(|block, _| self.waiting.push(block));
        self.waiting.reverse();
        VacuumPhase::VacuumingHeap
    }

    fn vacuum_heap(&mut self) -> Result<VacuumPhase> {
        let end = self.end_of_cell(self.waiting.last().copied().unwrap_or(0));
        while let Some(block) = self.waiting.pop_if(|block| *block < end) {
            free_dead(&mut self.pruned(block)?, compact)?;
        }
        self.progress.indexes_done = 0.0;
        if !self.waiting.is_empty() {
            self.progress.vacuumed = end;
            return Ok(VacuumPhase::VacuumingHeap);
        }
        self.progress.vacuumed = self.progress.scanned;
        self.emptied_bytes += self.dead_items.bytes();
        self.dead_items = DeadItems::new(&self.vacuum);
        Ok(if self.progress.scanned < self.vacuum.table.pages() {
            VacuumPhase::ScanningHeap
        } else {
            VacuumPhase::Done
        })
    }

    /// Built and pruned afresh for each visit, which takes less than keeping the whole table.
    fn pruned(&self, block: BlockNumber) -> Result<HeapPage> {
        let mut page = build_page(&self.vacuum.table, block, self.vacuum.settings.version)?;
        let oldest_xmin = self.vacuum.settings.old_transaction.then_some(Xid::FIRST_NORMAL);
        prune(&mut page, oldest_xmin, compact)?;
        Ok(page)
    }

    fn end_of_cell(&self, block: BlockNumber) -> BlockNumber {
        let pages = self.vacuum.table.pages();
        pages.min((block + 1).next_multiple_of(pages.div_ceil(CELLS).max(1)))
    }
}

/// As that version's server does it. Nobody watches, so no trace is kept.
fn compact(HeapPage { page, version, .. }: &mut HeapPage) -> Result<()> {
    repair_unobserved(page, Algorithm::of(*version), *version, &mut Workspace::default())
}

/// The page as VACUUM finds it: filled by one transaction, and deleted from by the next.
fn build_page(table: &Table, block: BlockNumber, version: Version) -> Result<HeapPage> {
    let mut page = HeapPage::new(Page::empty(), block, version);
    let (row, xid) = (Row::of_size(table.tuple_size, block as i32), page.begin());
    for lp in 1..=table.rows_on(block) {
        page.page.add_item(lp, &row.stamped(xid, Tid::new(block, lp)));
    }
    page.delete(&table.dead_on(block).offsets())?;
    Ok(page)
}
