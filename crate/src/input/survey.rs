//! Sums up a table's file block by block. It keeps none of them, so a file of any size will do.

use super::identify;
use crate::compact::{Algorithm, Trace, Workspace, repair_unobserved};
use crate::error::Result;
use crate::page::*;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum BlockKind {
    #[default]
    Heap,
    /// All zeros.
    New,
    Damaged,
    /// Not a heap page.
    Other,
}

/// The counts are 0 for a block that is damaged, or no heap page.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SurveyedBlock {
    /// The block's number in its table.
    pub block_number: u32,
    pub kind: BlockKind,
    /// Whether it has a checksum that differs from the calculated one.
    pub checksum_mismatch: bool,
    pub live: usize,
    pub dead: usize,
    pub live_bytes: usize,
    pub dead_bytes: usize,
    /// The gap between `pd_lower` and `pd_upper`.
    pub free_bytes: usize,
    /// How much pruning would add to that gap.
    pub bytes_freed: usize,
    /// The pointers that are `LP_DEAD` after pruning: what VACUUM adds to its store.
    pub dead_offsets: Vec<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct BytesMoved {
    pub algorithm: Algorithm,
    pub bytes: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SurveyTotals {
    pub blocks: u32,
    pub damaged_blocks: u32,
    pub other_blocks: u32,
    pub checksum_mismatches: u32,
    pub live: u64,
    pub dead: u64,
    pub free_bytes: u64,
    pub bytes_freed: u64,
    pub dead_tids: u64,
    pub bytes_moved: Vec<BytesMoved>,
    /// The bytes after the last whole block. At the end of a file, they are a truncated one.
    pub trailing_bytes: usize,
}

pub struct Survey {
    version: Version,
    /// Unless it is given, the first block whose tuples know their number settles it.
    first_block: Option<BlockNumber>,
    totals: SurveyTotals,
    /// The block that is being filled: slices need not end where blocks do.
    pending: Box<Page>,
    workspace: Box<Workspace>,
}

impl Survey {
    pub fn new(version: Version, first_block: Option<BlockNumber>) -> Self {
        let nothing = |&algorithm| BytesMoved { algorithm, bytes: 0 };
        let bytes_moved = Algorithm::ALL.iter().map(nothing).collect();
        let totals = SurveyTotals { bytes_moved, ..SurveyTotals::default() };
        Self {
            version,
            first_block,
            totals,
            pending: Box::new(Page::NEW),
            workspace: Box::default(),
        }
    }

    /// Takes the next bytes of the file, and returns the blocks that they complete.
    pub fn add(&mut self, mut slice: &[u8]) -> Vec<SurveyedBlock> {
        let mut blocks = Vec::new();
        while !slice.is_empty() {
            let filled = self.totals.trailing_bytes;
            let (part, rest) = slice.split_at(slice.len().min(BLCKSZ - filled));
            self.pending.0[filled..][..part.len()].copy_from_slice(part);
            self.totals.trailing_bytes = (filled + part.len()) % BLCKSZ;
            if self.totals.trailing_bytes == 0 {
                let block = self.examine();
                self.totals.count(&block);
                blocks.push(block);
            }
            slice = rest;
        }
        blocks
    }

    pub fn totals(&self) -> &SurveyTotals {
        &self.totals
    }

    fn examine(&mut self) -> SurveyedBlock {
        let (page, position) = (&self.pending, self.totals.blocks);
        let kind = match identify::ensure_heap(page) {
            _ if page.is_new() => BlockKind::New,
            Err(_) => BlockKind::Other,
            Ok(()) if page.problems().is_empty() => BlockKind::Heap,
            Ok(()) => BlockKind::Damaged,
        };
        if kind == BlockKind::Heap && self.first_block.is_none() {
            self.first_block = page.own_block().map(|own| own.saturating_sub(position));
        }
        let block_number = self.first_block.unwrap_or(0).saturating_add(position);
        let stored = page.u16_at(pd::CHECKSUM);
        let checksum_mismatch = stored != 0 && stored != page.checksum(block_number);
        let block = SurveyedBlock { block_number, kind, checksum_mismatch, ..Default::default() };
        match kind {
            BlockKind::Heap => self
                .prune(block.clone())
                .unwrap_or(SurveyedBlock { kind: BlockKind::Damaged, ..block }),
            BlockKind::New => SurveyedBlock { free_bytes: BLCKSZ - PAGE_HEADER_SIZE, ..block },
            BlockKind::Damaged | BlockKind::Other => block,
        }
    }

    /// VACUUM's first pass with every algorithm, but with no trace kept.
    fn prune(&mut self, mut block: SurveyedBlock) -> Result<SurveyedBlock> {
        let page = &self.pending;
        let visibility = Visibility::new(page, None);
        for (lp, id) in page.item_ids() {
            let (tuples, bytes) = match visibility.fate(lp) {
                Some(Fate::Dead) => (&mut block.dead, &mut block.dead_bytes),
                Some(_) => (&mut block.live, &mut block.live_bytes),
                None => continue,
            };
            *tuples += 1;
            *bytes += id.extent().len();
        }
        block.free_bytes = page.upper() - page.lower();
        if block.dead == 0 {
            block.dead_offsets = page.pointers_in(LpState::Dead).collect();
            return Ok(block);
        }

        let mut pruned = HeapPage::new(Page::clone(page), block.block_number, self.version);
        if !pruned.prune_chains(None).is_empty() {
            for BytesMoved { algorithm, bytes } in &mut self.totals.bytes_moved {
                let mut after = Page::clone(&pruned.page);
                repair_unobserved(&mut after, *algorithm, self.version, &mut self.workspace)?;
                *bytes += Trace::bytes_moved(page, &after) as u64;
                block.bytes_freed = after.upper() - after.lower() - block.free_bytes;
            }
        }
        block.dead_offsets = pruned.page.pointers_in(LpState::Dead).collect();
        Ok(block)
    }
}

impl SurveyTotals {
    fn count(&mut self, block: &SurveyedBlock) {
        self.blocks += 1;
        self.damaged_blocks += u32::from(block.kind == BlockKind::Damaged);
        self.other_blocks += u32::from(block.kind == BlockKind::Other);
        self.checksum_mismatches += u32::from(block.checksum_mismatch);
        self.live += block.live as u64;
        self.dead += block.dead as u64;
        self.free_bytes += block.free_bytes as u64;
        self.bytes_freed += block.bytes_freed as u64;
        self.dead_tids += block.dead_offsets.len() as u64;
    }
}
