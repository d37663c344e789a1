//! Sums up a table's file block by block. It keeps none of them, so a file of any size will do.

use super::identify;
use crate::compact::{Algorithm, Trace, Workspace, repair_unobserved};
use crate::error::{Error, Result};
use crate::page::*;
use crate::vacuum::report::Outcomes;
use compactify_engine::survey::{Assumption, Block, Pruned, is_sound};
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

/// Cuts a file into blocks, numbers them, and reads the tuples of those that are sound.
pub(crate) struct Scan {
    /// Unless it is given, the first block whose tuples know their number settles it.
    pub first_block: Option<BlockNumber>,
    pub blocks: u32,
    /// How much of `page` is filled: slices need not end where blocks do.
    pub filled: usize,
    pub page: Box<Page>,
    /// The tuples of the latest heap page.
    pub tuples: Block,
    /// What the first block that was no heap page is instead.
    pub stranger: Option<Error>,
}

impl Scan {
    pub fn new(first_block: Option<BlockNumber>) -> Self {
        let (page, tuples) = (Box::new(Page::NEW), Block::default());
        Self { first_block, blocks: 0, filled: 0, page, tuples, stranger: None }
    }

    /// Takes bytes off the front of `slice`. Tells whether they completed the page.
    pub fn fill(&mut self, slice: &mut &[u8]) -> bool {
        let (part, rest) = slice.split_at(slice.len().min(BLCKSZ - self.filled));
        self.page.0[self.filled..][..part.len()].copy_from_slice(part);
        (*slice, self.filled) = (rest, (self.filled + part.len()) % BLCKSZ);
        self.filled == 0 && !part.is_empty()
    }

    /// Takes the page for the next block. The counts are left at 0.
    pub fn examine(&mut self, outcomes: &mut Outcomes) -> SurveyedBlock {
        let (page, position) = (&self.page, self.blocks);
        self.blocks += 1;
        let is_sound = is_sound(page);
        // No other kind of page has sound pointers to tuples.
        let identified =
            if is_sound && page.max_offset() > 0 { Ok(()) } else { identify::ensure_heap(page) };
        let kind = match identified {
            _ if is_sound && page.upper() == 0 => BlockKind::New,
            Err(error) => {
                self.stranger.get_or_insert(error);
                BlockKind::Other
            }
            Ok(()) if is_sound => BlockKind::Heap,
            Ok(()) => BlockKind::Damaged,
        };
        match kind {
            BlockKind::Heap => self.tuples.read(page, outcomes),
            _ => self.tuples.read(&Page::empty(), outcomes),
        }
        if kind == BlockKind::Heap && self.first_block.is_none() {
            self.first_block = page.own_block().map(|own| own.saturating_sub(position));
        }
        let block_number = self.first_block.unwrap_or(0).saturating_add(position);
        let stored = page.u16_at(pd::CHECKSUM);
        let checksum_mismatch = stored != 0 && stored != page.checksum(block_number);
        SurveyedBlock { block_number, kind, checksum_mismatch, ..Default::default() }
    }
}

/// Compacts every page by every algorithm. A [`TableSurvey`] leaves that out, and is far quicker.
///
/// [`TableSurvey`]: crate::vacuum::report::TableSurvey
pub struct Survey {
    version: Version,
    outcomes: Outcomes,
    scan: Scan,
    pruned: Pruned,
    totals: SurveyTotals,
    workspace: Box<Workspace>,
}

impl Survey {
    pub fn new(version: Version, first_block: Option<BlockNumber>) -> Self {
        Self::with_outcomes(version, first_block, Outcomes::default())
    }

    /// A transaction that these and the page leave in doubt is taken to have committed.
    pub fn with_outcomes(
        version: Version,
        first_block: Option<BlockNumber>,
        mut outcomes: Outcomes,
    ) -> Self {
        outcomes.settle_horizon();
        let nothing = |&algorithm| BytesMoved { algorithm, bytes: 0 };
        let bytes_moved = Algorithm::ALL.iter().map(nothing).collect();
        Self {
            version,
            outcomes,
            scan: Scan::new(first_block),
            pruned: Pruned::default(),
            totals: SurveyTotals { bytes_moved, ..SurveyTotals::default() },
            workspace: Box::default(),
        }
    }

    /// Takes the next bytes of the file, and returns the blocks that they complete.
    pub fn add(&mut self, mut slice: &[u8]) -> Vec<SurveyedBlock> {
        let mut blocks = Vec::new();
        while self.scan.fill(&mut slice) {
            let mut block = self.scan.examine(&mut self.outcomes);
            if matches!(block.kind, BlockKind::Heap | BlockKind::New) {
                let damaged = SurveyedBlock { kind: BlockKind::Damaged, ..block.clone() };
                block = self.prune(block).unwrap_or(damaged);
            }
            self.totals.count(&block);
            blocks.push(block);
        }
        self.totals.trailing_bytes = self.scan.filled;
        blocks
    }

    pub fn totals(&self) -> &SurveyTotals {
        &self.totals
    }

    /// VACUUM's first pass with every algorithm, but with no trace kept.
    fn prune(&mut self, block: SurveyedBlock) -> Result<SurveyedBlock> {
        let (Scan { page, tuples, .. }, pruned) = (&self.scan, &mut self.pruned);
        pruned.set(tuples, Assumption::Committed, self.version);
        let (mut holed, mut dead_offsets) = (Page::clone(page), Vec::new());
        for (lp, &id) in (1..).zip(&pruned.pointers) {
            holed.set_item_id(lp, id);
            dead_offsets.extend((id.state() == LpState::Dead).then_some(lp));
        }
        if pruned.is_changed {
            for BytesMoved { algorithm, bytes } in &mut self.totals.bytes_moved {
                let mut after = holed.clone();
                repair_unobserved(&mut after, *algorithm, self.version, &mut self.workspace)?;
                *bytes += Trace::bytes_moved(page, &after) as u64;
            }
        }
        let Pruned { live, dead, live_bytes, dead_bytes, bytes_freed, .. } = *pruned;
        let free_bytes = tuples.free_bytes;
        Ok(SurveyedBlock {
            live,
            dead,
            live_bytes,
            dead_bytes,
            free_bytes,
            bytes_freed,
            dead_offsets,
            ..block
        })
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
