//! The worker's pass over a whole file: its blocks, its totals, and its dead TIDs in each store.

use compactify::error::Result;
use compactify::input::{BlockKind, Survey, SurveyedBlock};
use compactify::job::{Clock, Job};
use compactify::page::{BLCKSZ, Version};
use compactify::store::array::TID_SIZE;
use compactify::store::{DEFAULT_BUDGET, StoreKind, TidStore};
use compactify::words::{count, large, size};
use compactify_kit::TableView;
use serde::{Deserialize, Serialize};
use std::ops::Range;
use tsify::Tsify;

const SLICE: u64 = 8 << 20;

#[derive(Clone, Copy, Debug, Serialize, Deserialize, Tsify)]
pub struct SurveyRequest {
    pub size: u64,
    #[tsify(type = "number")]
    pub version: Version,
    pub first_block: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct SurveyReport {
    /// The next blocks, each a `BlockSummary`.
    pub blocks: Vec<u32>,
    /// These two cover all blocks so far.
    pub summary: String,
    pub tables: Vec<TableView>,
}

/// A block's live bytes, its dead bytes and whether it is faulty, in one number: a segment has
/// 131,072 of them to send.
#[derive(Clone, Copy)]
pub struct BlockSummary(pub u32);

impl BlockSummary {
    /// Enough for any number of bytes up to a whole page.
    const SIZE_BITS: u32 = BLCKSZ.ilog2() + 1;
    const SIZE_MASK: u32 = (1 << Self::SIZE_BITS) - 1;
    const FAULTY: u32 = 1 << (2 * Self::SIZE_BITS);

    fn of(block: &SurveyedBlock) -> Self {
        let faulty =
            matches!(block.kind, BlockKind::Damaged | BlockKind::Other) || block.checksum_mismatch;
        let sizes = block.live_bytes as u32 | (block.dead_bytes as u32) << Self::SIZE_BITS;
        Self(if faulty { sizes | Self::FAULTY } else { sizes })
    }

    pub fn live_bytes(self) -> u32 {
        self.0 & Self::SIZE_MASK
    }

    pub fn dead_bytes(self) -> u32 {
        self.0 >> Self::SIZE_BITS & Self::SIZE_MASK
    }

    pub fn is_faulty(self) -> bool {
        self.0 & Self::FAULTY != 0
    }
}

pub struct SurveyJob {
    survey: Survey,
    stores: Vec<TidStore>,
    read: u64,
    size: u64,
}

impl Job for SurveyJob {
    const NAME: &str = "survey";
    type Request = SurveyRequest;
    type Report = SurveyReport;

    fn new(SurveyRequest { size, version, first_block }: SurveyRequest) -> Result<Self> {
        // An array of a whole segment's TIDs could take 200 MB, and its size needs no building.
        let built = StoreKind::ALL.iter().filter(|kind| !kind.is_array());
        let stores = built.map(|&kind| TidStore::new(kind, DEFAULT_BUDGET)).collect();
        Ok(Self { survey: Survey::new(version, Some(first_block)), stores, read: 0, size })
    }

    fn wanted(&self) -> Option<Range<u64>> {
        Some(self.read..self.size.min(self.read + SLICE))
    }

    fn advance(&mut self, input: &[u8], _: Clock<'_>) -> Result<SurveyReport> {
        self.read = self.size.min(self.read + SLICE);
        let blocks = self.survey.add(input);
        for block in &blocks {
            for store in &mut self.stores {
                store.add_block(block.block_number, &block.dead_offsets)?;
            }
        }
        let blocks = blocks.iter().map(|block| BlockSummary::of(block).0).collect();
        Ok(SurveyReport { blocks, summary: self.summary(), tables: self.tables() })
    }

    fn progress(&self) -> f64 {
        self.read as f64 / self.size as f64
    }
}

impl SurveyJob {
    fn summary(&self) -> String {
        let totals = self.survey.totals();
        let mut text = format!(
            "In {} there are {} live and {} dead tuples. Pruning would free {}, and leave {} dead TIDs for the store.",
            count(totals.blocks as usize, "block"),
            large(totals.live),
            large(totals.dead),
            size(totals.bytes_freed),
            large(totals.dead_tids)
        );
        let faults = [
            (totals.damaged_blocks, "Damaged"),
            (totals.other_blocks, "Not heap pages"),
            (totals.checksum_mismatches, "With a checksum mismatch"),
        ];
        for (blocks, fault) in faults.into_iter().filter(|&(blocks, _)| blocks > 0) {
            text += &format!(" {fault}: {}.", count(blocks as usize, "block"));
        }
        if self.read == self.size && totals.trailing_bytes > 0 {
            text += &format!(
                " The last block is cut short, at {} of {} bytes.",
                large(totals.trailing_bytes as u64),
                large(BLCKSZ as u64)
            );
        }
        text
    }

    fn tables(&self) -> Vec<TableView> {
        let totals = self.survey.totals();
        let moved = totals
            .bytes_moved
            .iter()
            .map(|moved| vec![moved.algorithm.about().label.to_owned(), large(moved.bytes)]);
        let memory = |&kind: &StoreKind| {
            let built = self.stores.iter().find(|store| store.kind() == kind);
            vec![
                kind.name().to_owned(),
                large(built.map_or(totals.dead_tids * TID_SIZE as u64, TidStore::memory_bytes)),
            ]
        };
        let table = |title: &str, head: [&str; 2], rows| TableView {
            title: title.to_owned(),
            head: head.map(str::to_owned).into(),
            rows,
        };
        vec![
            table("Compacting the whole file", ["algorithm", "bytes moved"], moved.collect()),
            table(
                "Holding its dead TIDs",
                ["store", "bytes"],
                StoreKind::ALL.iter().map(memory).collect(),
            ),
        ]
    }
}
