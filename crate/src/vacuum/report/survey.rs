//! Reads a table once, and keeps none of it.

use super::findings::TableReport;
use super::forecast::Forecast;
use super::outcomes::Outcomes;
use super::queries::Doubts;
use super::stream::Lines;
use crate::error::{Result, refuse};
use crate::input::survey::Scan;
use crate::input::{BlockKind, SurveyedBlock, is_text};
use crate::page::{BLCKSZ, BlockNumber, ServerFacts, Version};
use crate::words::large;
use compactify_engine::survey::{Assumption, Block, Pruned};

pub fn checked_fillfactor(percent: u32) -> Result<u32> {
    if !(10..=100).contains(&percent) {
        refuse!("A fillfactor is from 10 to 100, not {percent}.");
    }
    Ok(percent)
}

/// What is left out is as a query's output says, or else the default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub version: Option<Version>,
    /// The one that VACUUM FULL will go by. 100 by default.
    pub fillfactor: Option<u32>,
    /// How many the table has. 1 by default.
    pub indexes: Option<u32>,
    /// The number of the first block, if the input starts at a later segment.
    pub first_block: Option<BlockNumber>,
}

/// Gets each block with its tuples, and what pruning leaves of them if all in doubt committed.
pub type Visit<'a> = &'a mut dyn FnMut(&SurveyedBlock, &Block, &Pruned);

/// Blocks of which something is to be said.
#[derive(Clone, Copy, Default)]
pub(super) struct Sighting {
    pub blocks: u32,
    pub first: BlockNumber,
}

#[derive(Default)]
pub(super) struct Sightings {
    pub damaged: Sighting,
    pub other: Sighting,
    pub checksum_mismatches: Sighting,
    pub misplaced: Sighting,
    pub doubts: Sighting,
    pub mixed_columns: Sighting,
}

enum Form {
    /// The first bytes, until there are enough to tell.
    Unknown(Vec<u8>),
    Binary,
    Text,
}

/// Takes a table's segments end to end, or psql's output of all its pages, in slices of any size.
pub struct TableSurvey {
    options: Options,
    form: Form,
    lines: Lines,
    pruned: [Pruned; Assumption::ALL.len()],
    pub(super) outcomes: Outcomes,
    pub(super) scan: Scan,
    /// One for each [`Assumption`], from the first doubt on. With one transaction in doubt, the
    /// first two are all that can have happened. With more, the last two bound it.
    pub(super) forecasts: Vec<Forecast>,
    pub(super) doubts: Doubts,
    pub(super) doubtful: u64,
    pub(super) pending: u64,
    pub(super) seen: Sightings,
}

impl TableSurvey {
    pub fn new(options: Options, mut outcomes: Outcomes) -> Result<Self> {
        outcomes.settle_horizon();
        let survey = Self {
            options,
            form: Form::Unknown(Vec::new()),
            lines: Lines::default(),
            pruned: Default::default(),
            outcomes,
            scan: Scan::new(options.first_block),
            forecasts: Vec::new(),
            doubts: Doubts::default(),
            doubtful: 0,
            pending: 0,
            seen: Sightings::default(),
        };
        survey.fillfactor()?;
        Ok(survey)
    }

    pub fn add(&mut self, slice: &[u8]) -> Result<()> {
        self.add_visiting(slice, &mut |_, _, _| {})
    }

    pub fn add_visiting(&mut self, mut slice: &[u8], visit: Visit<'_>) -> Result<()> {
        match &mut self.form {
            Form::Unknown(head) => {
                let (part, rest) = slice.split_at(slice.len().min(BLCKSZ - head.len()));
                head.extend_from_slice(part);
                if head.len() == BLCKSZ {
                    self.settle_form(visit)?;
                    self.add_visiting(rest, visit)?;
                }
            }
            Form::Binary => {
                while self.scan.fill(&mut slice) {
                    self.take_page(visit)?;
                }
            }
            Form::Text => {
                while self.lines.fill(&mut slice)? {
                    let (words, has_page) = self.lines.read(&mut self.scan.page)?;
                    let mut facts = ServerFacts::default();
                    self.outcomes.read_line(&words, &mut facts);
                    self.outcomes.of_page = facts;
                    if has_page {
                        self.take_page(visit)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The blocks so far, and how many a stream has announced.
    pub fn progress(&self) -> (u32, Option<u32>) {
        (self.scan.blocks, self.outcomes.settings.blocks)
    }

    /// Due at the end of the input.
    pub fn finish(&mut self) -> Result<TableReport> {
        self.settle_form(&mut |_, _, _| {})?;
        if self.is_stream() {
            self.add(b"\n")?;
            match self.progress() {
                (0, None) => refuse!(
                    "This text holds no page in hex. Give the table's file, or the output of the \
                     query that streams it."
                ),
                (found, Some(announced)) if found != announced => refuse!(
                    "The query's output has {} of the table's {} blocks. Run it again.",
                    large(found.into()),
                    large(announced.into())
                ),
                _ => {}
            }
        }
        match &self.scan.stranger {
            Some(error) if 2 * self.seen.other.blocks > self.scan.blocks => Err(error.clone()),
            _ => {
                self.start()?;
                TableReport::of(self)
            }
        }
    }

    pub(super) fn is_stream(&self) -> bool {
        matches!(self.form, Form::Text)
    }

    /// A server that is not modelled has the nearest one stand in.
    pub(super) fn version(&self) -> Version {
        let (oldest, newest) = Version::MAJORS.into_inner();
        let told = self.outcomes.settings.postgres;
        let told = told.and_then(|major| Version::new(major.clamp(oldest, newest)).ok());
        self.options.version.or(told).unwrap_or(Version::DEFAULT)
    }

    pub(super) fn fillfactor(&self) -> Result<u32> {
        checked_fillfactor(
            self.options.fillfactor.or(self.outcomes.settings.fillfactor).unwrap_or(100),
        )
    }

    pub(super) fn indexes(&self) -> u32 {
        self.options.indexes.or(self.outcomes.settings.indexes).unwrap_or(1)
    }

    fn settle_form(&mut self, visit: Visit<'_>) -> Result<()> {
        let Form::Unknown(head) = &mut self.form else { return Ok(()) };
        let head = std::mem::take(head);
        self.form = if !head.is_empty() && is_text(&head) { Form::Text } else { Form::Binary };
        self.add_visiting(&head, visit)
    }

    /// By the first page, a stream has told its settings.
    fn start(&mut self) -> Result<()> {
        if self.forecasts.is_empty() {
            self.forecasts.push(Forecast::new(self.version(), self.fillfactor()?));
        }
        Ok(())
    }

    fn take_page(&mut self, visit: Visit<'_>) -> Result<()> {
        self.start()?;
        let block = self.scan.examine(&mut self.outcomes);
        self.take_note(&block);

        let (tuples, version) = (&self.scan.tuples, self.version());
        while !tuples.doubted.is_empty() && self.forecasts.len() < Assumption::ALL.len() {
            self.forecasts.push(self.forecasts[0].clone());
        }
        let readable = matches!(block.kind, BlockKind::Heap | BlockKind::New);
        for (assumed, forecast) in Assumption::ALL.into_iter().zip(&mut self.forecasts) {
            let alike = tuples.first_like(assumed);
            let pruned = &mut self.pruned[alike as usize];
            if alike == assumed {
                pruned.set(tuples, assumed, version);
            }
            forecast.add(block.block_number, tuples, pruned, readable);
        }
        visit(&block, tuples, &self.pruned[Assumption::Committed as usize]);
        Ok(())
    }

    fn take_note(&mut self, block: &SurveyedBlock) {
        let (is_stream, Scan { page, tuples, .. }) = (self.is_stream(), &self.scan);
        self.doubtful += tuples.doubtful as u64;
        self.pending += tuples.pending as u64;
        tuples.doubted.iter().for_each(|&doubted| self.doubts.add(doubted));
        let own_number = (block.kind == BlockKind::Heap).then(|| page.own_block()).flatten();
        let seen = &mut self.seen;
        for (sighting, applies) in [
            (&mut seen.damaged, block.kind == BlockKind::Damaged),
            (&mut seen.other, block.kind == BlockKind::Other),
            // A page gets its checksum only on the way to the disk.
            (&mut seen.checksum_mismatches, block.checksum_mismatch && !is_stream),
            (&mut seen.misplaced, own_number.is_some_and(|own| own != block.block_number)),
            (&mut seen.doubts, !tuples.doubted.is_empty()),
            (&mut seen.mixed_columns, tuples.has_mixed_columns),
        ] {
            if sighting.blocks == 0 {
                sighting.first = block.block_number;
            }
            sighting.blocks += u32::from(applies);
        }
    }
}
