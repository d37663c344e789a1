//! One server's VACUUM, as the worker recorded it.

use compactify::error::{Result, refuse};
use compactify::page::BlockNumber;
use compactify::sample::Recipe;
use compactify::vacuum::table::{
    CELLS, Lanes, Progress, Recording, Settings, Table, VacuumPhase, VacuumResult,
};
use compactify::words::large;
use compactify_kit::handover::Batch;
use compactify_kit::handover::attributes_with_deletes;
use compactify_kit::{Fact, Nested, Player, Timeline};

/// How long the slower lane plays.
const SECONDS: f64 = 14.0;

#[derive(Clone, Copy)]
pub enum Part {
    Page(BlockNumber),
    Store,
}

pub struct Lane {
    pub table: Table,
    pub server: Settings,
    /// For each cell of the table's picture, the share of its tuples that are dead.
    pub density: Vec<f32>,
    pub steps: Vec<Progress>,
    pub result: Option<VacuumResult>,
    pub timeline: Timeline,
}

impl Lane {
    pub fn all(setup: &Lanes) -> Vec<Self> {
        let (table, density) = (setup.table, density(&setup.table));
        let lane = |&server| Self {
            table,
            server,
            density: density.clone(),
            steps: Vec::new(),
            result: None,
            timeline: Timeline::default(),
        };
        setup.servers.iter().map(lane).collect()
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
                VacuumPhase::VacuumingIndexes => 0.04,
                VacuumPhase::VacuumingHeap => 0.4 * heap_scan,
                VacuumPhase::Done => 0.02,
            }
        };
        let total = |lane: &Self| lane.steps.iter().map(|step| effort(lane, step)).sum::<f64>();
        let pace = SECONDS / lanes.iter().map(total).fold(0.0, f64::max).max(2.0);
        for lane in lanes {
            let mut timeline = Timeline::default();
            for run in lane.steps.chunk_by(|a, b| a.phase == b.phase) {
                timeline.even_chapter(run.len(), effort(lane, &run[0]) * pace);
            }
            lane.timeline = timeline;
        }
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
        format!(
            "PostgreSQL {}, with {}",
            self.server.version.major(),
            self.server.store_kind().name()
        )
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
                "The store with the dead TIDs of blocks {} to {}",
                large(first.into()),
                large((end - 1).into())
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
        let blocks = (first..table.pages().min(first + width)).step_by(width.div_ceil(4) as usize);
        let (dead, rows) = blocks.fold((0, 0), |(dead, rows), block| {
            (dead + table.dead_on(block).count(), rows + u32::from(table.rows_on(block)))
        });
        dead as f32 / rows as f32
    };
    (0..table.pages()).step_by(width as usize).map(cell).collect()
}
