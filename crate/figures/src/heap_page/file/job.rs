//! The worker's passes over a table's files.

use super::layout::Piece;
use compactify::error::Result;
use compactify::input::{BlockKind, Survey, SurveyedBlock, write_server_facts};
use compactify::job::{Clock, Job};
use compactify::page::{BLCKSZ, ItemId, Page, Version};
use compactify::store::array::TID_SIZE;
use compactify::store::{DEFAULT_BUDGET, StoreKind, TidStore};
use compactify::vacuum::report::{Block, Options, Outcomes, Pruned, TableSurvey};
use compactify::words::large;
use compactify_kit::TableView;
use compactify_kit::handover::{Pointer, RealTable};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use tsify::Tsify;

const SLICE: u64 = 8 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub enum SurveyTask {
    /// Looks up the outcomes for the block on show.
    Page,
    Report,
    /// Runs every algorithm on every page, and fills every store.
    Compare,
}

#[derive(Clone, Debug, Serialize, Deserialize, Tsify)]
pub struct SurveyRequest {
    pub task: SurveyTask,
    /// What to read, with the table last. None is empty.
    #[tsify(type = "[string, number, number][]")]
    pub pieces: Vec<Piece>,
    /// As [`Outcomes::read`] takes them, or empty.
    pub outcomes: String,
    #[tsify(type = "number")]
    pub version: Version,
    pub fillfactor: u32,
    pub first_block: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, Tsify)]
pub struct SurveyReport {
    /// The next blocks, each a `BlockSummary`.
    pub blocks: Vec<u32>,
    /// The next lines of a [`RealTable`], or the facts for the block on show.
    pub text: String,
    /// These three come with the last slice.
    pub summary: Vec<String>,
    pub notes: Vec<String>,
    pub query: String,
    /// They cover all blocks so far.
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

    fn of(block: &SurveyedBlock, pruned: &Pruned) -> Self {
        let faulty =
            matches!(block.kind, BlockKind::Damaged | BlockKind::Other) || block.checksum_mismatch;
        let sizes = pruned.live_bytes as u32 | (pruned.dead_bytes as u32) << Self::SIZE_BITS;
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
    /// Its pieces shrink as they are read.
    request: SurveyRequest,
    size: u64,
    logs: Vec<(String, Vec<u8>)>,
    /// One of these starts when the logs have been read.
    report: Option<Reporting>,
    comparison: Option<Comparing>,
}

impl Job for SurveyJob {
    const NAME: &str = "survey";
    type Request = SurveyRequest;
    type Report = SurveyReport;

    fn new(request: SurveyRequest) -> Result<Self> {
        let size = bytes_in(&request.pieces);
        Ok(Self { request, size, logs: Vec::new(), report: None, comparison: None })
    }

    fn wanted(&self) -> Option<Range<u64>> {
        self.request.pieces.first().map(|&(_, start, end)| start..end.min(start + SLICE))
    }

    fn advance(&mut self, input: &[u8], _: Clock<'_>) -> Result<SurveyReport> {
        let mut report = SurveyReport::default();
        let Some(read) = self.wanted() else { return Ok(report) };
        let SurveyRequest { task, version, fillfactor, first_block, .. } = self.request;
        let (path, _, end) = self.request.pieces.remove(0);
        if !path.is_empty() {
            self.logs.push((path, input.to_vec()));
            return Ok(report);
        }
        if read.end < end {
            self.request.pieces.insert(0, (path, read.end, end));
        }

        let first_block = Some(first_block);
        match (task, &mut self.report, &mut self.comparison) {
            (SurveyTask::Page, ..) => {
                let page = input.try_into().map_or(Page::NEW, Page);
                report.text = write_server_facts(&self.outcomes()?.facts_for(&page));
            }
            (SurveyTask::Report, None, _) => {
                let (version, fillfactor) = (Some(version), Some(fillfactor));
                let options = Options { version, fillfactor, first_block, indexes: None };
                let survey = TableSurvey::new(options, self.outcomes()?)?;
                self.report = Some(Reporting { survey, blocks: 0, tids: 0 });
            }
            (SurveyTask::Compare, _, None) => {
                let survey = Survey::with_outcomes(version, first_block, self.outcomes()?);
                self.comparison = Some(Comparing::new(survey));
            }
            _ => {}
        }
        if let Some(reporting) = &mut self.report {
            reporting.add(input, self.request.pieces.is_empty(), &mut report)?;
        }
        if let Some(comparing) = &mut self.comparison {
            report.tables = comparing.add(input)?;
        }
        Ok(report)
    }

    fn progress(&self) -> f64 {
        1.0 - bytes_in(&self.request.pieces) as f64 / self.size.max(1) as f64
    }
}

impl SurveyJob {
    fn outcomes(&mut self) -> Result<Outcomes> {
        let mut outcomes = Outcomes::default();
        if !self.request.outcomes.is_empty() {
            outcomes.read(&self.request.outcomes)?;
        }
        if !self.logs.is_empty() {
            let logs = std::mem::take(&mut self.logs);
            let read = move |path: &str| Some(logs.iter().rfind(|log| log.0 == path)?.1.clone());
            outcomes.use_files(Box::new(read), self.request.version);
        }
        Ok(outcomes)
    }
}

fn bytes_in(pieces: &[Piece]) -> u64 {
    pieces.iter().map(|(_, start, end)| end - start).sum()
}

struct Reporting {
    survey: TableSurvey,
    /// What has gone to the store figure.
    blocks: u32,
    tids: usize,
}

impl Reporting {
    fn add(&mut self, input: &[u8], is_last: bool, report: &mut SurveyReport) -> Result<()> {
        let mut visit = |block: &SurveyedBlock, tuples: &Block, pruned: &Pruned| {
            report.blocks.push(BlockSummary::of(block, pruned).0);
            if self.blocks < RealTable::MOST_BLOCKS && self.tids < RealTable::MOST_TIDS {
                (self.blocks, self.tids) = (self.blocks + 1, self.tids + pruned.dead_tids);
                let pointers = pruned.pointers.iter().zip(pruned.indexed(tuples));
                let mut pointers = pointers.map(|(&id, is_indexed)| match is_indexed {
                    _ if id == ItemId::DEAD => Pointer::Dead,
                    true => Pointer::Indexed,
                    false => Pointer::NotIndexed,
                });
                RealTable::write_block(&mut report.text, &mut pointers);
            }
        };
        self.survey.add_visiting(input, &mut visit)?;
        if is_last {
            let found = self.survey.finish()?;
            (report.summary, report.notes) = (found.summary, found.notes);
            report.query = found.outcomes_query.unwrap_or_default();
        }
        Ok(())
    }
}

struct Comparing {
    survey: Survey,
    stores: Vec<TidStore>,
}

impl Comparing {
    fn new(survey: Survey) -> Self {
        // An array of a whole segment's TIDs could take 200 MB, and its size needs no building.
        let built = StoreKind::ALL.iter().filter(|kind| !kind.is_array());
        Self { survey, stores: built.map(|&kind| TidStore::new(kind, DEFAULT_BUDGET)).collect() }
    }

    fn add(&mut self, input: &[u8]) -> Result<Vec<TableView>> {
        for block in self.survey.add(input) {
            for store in &mut self.stores {
                store.add_block(block.block_number, &block.dead_offsets)?;
            }
        }
        Ok(self.tables())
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
