//! One server's VACUUM, as the worker recorded it.

use compactify::error::{Result, refuse};
use compactify::page::BlockNumber;
use compactify::sample::Recipe;
use compactify::vacuum::table::{
    CELLS, Lanes, Progress, Recording, Settings, Table, VacuumPhase, VacuumResult,
};
use compactify::words::{count, large};
use compactify_kit::handover::Batch;
use compactify_kit::handover::attributes_with_deletes;
use compactify_kit::scene::between;
use compactify_kit::{Fact, Nested, Player, Timeline};
use std::ops::RangeInclusive;

/// How long the slower lane plays.
const SECONDS: f64 = 14.0;
/// The effort of a step, where a scan of the whole heap counts as 1.
const INDEX_STEP_EFFORT: f64 = 0.04;
const SECOND_PASS_EFFORT: f64 = 0.4;
const LAST_STEP_EFFORT: f64 = 0.02;
/// A VACUUM with less to do than this plays for less than the full time.
const FULL_EFFORT: f64 = 2.0;
const SAMPLES_IN_A_CELL: u32 = 4;

#[derive(Clone, Copy)]
pub enum Part {
    Page(BlockNumber),
    Store,
}

pub struct Lane {
    pub table: Table,
    pub server: Settings,
    pub workers: u32,
    /// For each cell of the table's picture, the share of its tuples that are dead.
    pub density: Vec<f32>,
    pub steps: Vec<Progress>,
    pub result: Option<VacuumResult>,
    pub timeline: Timeline,
}

impl Lane {
    pub fn all(setup: &Lanes) -> Vec<Self> {
        let (table, density) = (setup.table, density(&setup.table));
        let lane = |nth: usize| Self {
            table,
            server: setup.servers[nth],
            workers: setup.vacuum(nth).workers(),
            density: density.clone(),
            steps: Vec::new(),
            result: None,
            timeline: Timeline::default(),
        };
        (0..setup.servers.len()).map(lane).collect()
    }

    pub fn record(&mut self, recording: Recording) {
        self.steps.extend(recording.steps);
        self.result = recording.result;
    }

    /// The same work takes the same time in every lane, so the one with less to do ends first.
    pub fn schedule(lanes: &mut [Self]) {
        let effort = |lane: &Self, step: &Progress| {
            let heap_scan = 1.0 / lane.density.len() as f64;
            match step.phase {
                VacuumPhase::ScanningHeap => heap_scan,
                VacuumPhase::VacuumingIndexes => INDEX_STEP_EFFORT * lane.rounds_for_an_index(),
                VacuumPhase::VacuumingHeap => SECOND_PASS_EFFORT * heap_scan,
                VacuumPhase::Done => LAST_STEP_EFFORT,
            }
        };
        let total = |lane: &Self| lane.steps.iter().map(|step| effort(lane, step)).sum::<f64>();
        let pace = SECONDS / lanes.iter().map(total).fold(0.0, f64::max).max(FULL_EFFORT);
        for lane in lanes {
            let mut timeline = Timeline::default();
            for run in lane.steps.chunk_by(|a, b| a.phase == b.phase) {
                timeline.even_chapter(run.len(), effort(lane, &run[0]) * pace);
            }
            lane.timeline = timeline;
        }
    }

    /// The leader and each worker scan an index at the same time, which makes one round.
    fn rounds_for_an_index(&self) -> f64 {
        let indexes = self.server.indexes.max(1);
        f64::from(indexes.div_ceil(self.workers + 1)) / f64::from(indexes)
    }

    /// How much of each index this pass has scanned, from 0 to 1.
    pub fn index_shares(&self, progress: &Progress) -> impl Iterator<Item = f32> {
        let rounds_done = (progress.indexes_done * self.rounds_for_an_index()) as f32;
        (0..self.server.indexes)
            .map(move |index| between(rounds_done - (index / (self.workers + 1)) as f32, 0.0, 1.0))
    }

    /// The indexes of the latest round, counted from 1.
    pub fn indexes_in_hand(&self, progress: &Progress) -> RangeInclusive<u32> {
        let last = (self.index_shares(progress).filter(|&share| share > 0.0).count() as u32).max(1);
        last - (last - 1) % (self.workers + 1)..=last
    }

    pub fn pages_in_a_cell(&self) -> u32 {
        pages_in_a_cell(&self.table)
    }

    /// The step on show, if the VACUUM has begun.
    pub fn step(&self, player: &Player) -> Option<&Progress> {
        player.moment(&self.timeline).map(|moment| &self.steps[moment.step])
    }

    /// Like [`Lane::step`], but there is always one, and an index scan advances smoothly.
    pub fn progress(&self, player: &Player) -> Progress {
        let Some(moment) = player.moment(&self.timeline) else {
            let capacity_bytes = self.server.capacity_bytes(self.table.pages());
            return Progress { entries: self.table.rows, capacity_bytes, ..Progress::default() };
        };
        let mut progress = self.steps[moment.step];
        let before = moment.step.checked_sub(1).map_or(0.0, |step| self.steps[step].indexes_done);
        if progress.indexes_done > before {
            progress.indexes_done =
                before + (progress.indexes_done - before) * f64::from(moment.progress);
        }
        progress
    }

    pub fn title(&self) -> String {
        let (major, store) = (self.server.version.major(), self.server.store_kind().name());
        match self.workers as usize {
            0 => format!("PostgreSQL {major}, with {store}"),
            workers => format!("PostgreSQL {major}, {store}, {}", count(workers, "worker")),
        }
    }

    pub fn open(&self, part: Part, player: &Player) -> Result<Nested> {
        match part {
            Part::Page(block) => Ok(self.open_page(block)),
            Part::Store => self.open_store(player),
        }
    }

    fn open_page(&self, block: BlockNumber) -> Nested {
        let (tuples, tuple_size) = (Some(self.table.rows_on(block).into()), self.table.tuple_size);
        let recipe = Recipe { tuples, tuple_size, block: Some(block), ..Recipe::default() };
        let mut attributes = attributes_with_deletes(&recipe, &self.table.dead_on(block).offsets());
        attributes.push(Fact::new("postgres", self.server.version.major().to_string()));
        attributes.extend(Fact::flag("old-transaction", self.server.old_transaction));
        let title = format!("Block {}, as VACUUM finds it", large(block.into()));
        Nested { tag: "pg-heap-page", title, attributes }
    }

    /// As it is now or, if it is empty, as it was last or will be first.
    fn open_store(&self, player: &Player) -> Result<Nested> {
        let steps_done = player.moment(&self.timeline).map_or(0, |moment| moment.step + 1);
        let is_filled = |step: &Progress| step.dead_items > 0;
        let is_full = |step: &Progress| is_filled(step) && step.phase != VacuumPhase::ScanningHeap;
        let filled = self.steps[..steps_done].iter().rposition(is_filled);
        let Some(at) = filled.or_else(|| self.steps.iter().position(is_full)) else {
            refuse!(
                "The store {}.",
                if self.steps.is_empty() { "is empty: run VACUUM first" } else { "was never used" }
            );
        };
        let emptied = self.steps[..at].iter().rfind(|step| !is_filled(step));
        let (first, end) = (emptied.map_or(0, |step| step.scanned), self.steps[at].scanned);
        let batch =
            Batch { table: self.table, first, blocks: end - first, budget: self.server.memory };
        let mut attributes = batch.attributes();
        attributes.push(Fact::new("kind", self.server.store_kind().name()));
        Ok(Nested {
            tag: "pg-tid-store",
            title: format!(
                "The store with the dead TIDs of blocks {} to {}{}",
                large(first.into()),
                large((end - 1).into()),
                if self.workers > 0 { ", as it would be without workers" } else { "" }
            ),
            attributes,
        })
    }
}

fn pages_in_a_cell(table: &Table) -> u32 {
    table.pages().div_ceil(CELLS).max(1)
}

/// From a few of each cell's pages.
fn density(table: &Table) -> Vec<f32> {
    let width = pages_in_a_cell(table);
    let cell = |first: BlockNumber| {
        let blocks = (first..table.pages().min(first + width))
            .step_by(width.div_ceil(SAMPLES_IN_A_CELL) as usize);
        let (dead, rows) = blocks.fold((0, 0), |(dead, rows), block| {
            (dead + table.dead_on(block).count(), rows + u32::from(table.rows_on(block)))
        });
        dead as f32 / rows as f32
    };
    (0..table.pages()).step_by(width as usize).map(cell).collect()
}
