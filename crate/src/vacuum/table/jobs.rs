//! The two things that a worker does for `<pg-vacuum>`.

use super::{Census, KB, Progress, Run, Settings, Table, VacuumPhase, VacuumResult};
use crate::error::Result;
use crate::job::{Clock, Job};
use crate::page::Version;
use serde::{Deserialize, Serialize};

/// One table, and the servers that vacuum it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Lanes {
    pub table: Table,
    pub servers: Vec<Settings>,
}

/// The next steps of one server's VACUUM.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Recording {
    pub lane: usize,
    pub steps: Vec<Progress>,
    pub result: Option<VacuumResult>,
}

pub struct RunJob {
    lanes: Lanes,
    lane: usize,
    run: Option<Run>,
    /// Of the present lane.
    share: f64,
}

impl Job for RunJob {
    const NAME: &str = "vacuum";
    type Request = Lanes;
    type Report = Recording;

    fn new(lanes: Lanes) -> Result<Self> {
        Ok(Self { lanes, lane: 0, run: None, share: 0.0 })
    }

    fn advance(&mut self, _: &[u8], clock: Clock<'_>) -> Result<Recording> {
        let Lanes { table, servers } = &self.lanes;
        let mut run = self.run.take().map_or_else(|| Run::new(table, &servers[self.lane]), Ok)?;
        let mut recording = Recording { lane: self.lane, ..Recording::default() };
        let until = clock() + 100.0;
        loop {
            let step = run.step()?;
            recording.steps.push(step);
            if step.phase == VacuumPhase::Done {
                (self.lane, self.share, recording.result) =
                    (self.lane + 1, 0.0, Some(run.result()));
                return Ok(recording);
            }
            if clock() >= until {
                self.share =
                    f64::from(step.scanned + step.vacuumed) / f64::from(2 * table.pages() + 1);
                self.run = Some(run);
                return Ok(recording);
            }
        }
    }

    fn progress(&self) -> f64 {
        (self.lane as f64 + self.share) / self.lanes.servers.len() as f64
    }
}

/// One version for each way of allocating the store.
const VERSIONS: [u32; 3] = [16, 17, 18];
/// From 64 kB to 4 GB, each four times the last.
const BUDGETS: usize = 9;
const CENSUS_SLICES: usize = 10;
/// One for each budget, and one for the answer.
const SLICES_FOR_A_VERSION: usize = BUDGETS + 1;

/// What one version needs for a table.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Curve {
    pub major: u32,
    /// Index passes at each of [`SizingJob::budgets`] so far; 0 if the version rejects it.
    pub passes: Vec<u32>,
    pub answer: Option<Answer>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Answer {
    /// `None` if no setting is enough.
    pub one_pass: Option<u64>,
    /// With the user's own setting; `None` if the version rejects it.
    pub passes: Option<u32>,
}

pub struct SizingJob {
    census: Census,
    pages: u32,
    memory: u64,
    slice: usize,
    curves: Vec<Curve>,
}

impl SizingJob {
    pub fn budgets() -> impl Iterator<Item = u64> {
        (0..BUDGETS).map(|step| (64 * KB) << (2 * step))
    }

    fn passes(&self, version: Version, memory: u64) -> Result<Option<u32>> {
        let settings = Settings::new(version, memory);
        settings.check().ok().map(|()| Ok(self.census.vacuum(&settings)?.index_scans)).transpose()
    }
}

impl Job for SizingJob {
    const NAME: &str = "sizing";
    type Request = Lanes;
    type Report = Vec<Curve>;

    fn new(Lanes { table, servers }: Lanes) -> Result<Self> {
        let curves = VERSIONS.map(|major| Curve { major, passes: Vec::new(), answer: None }).into();
        Ok(Self {
            census: Census::new(&table),
            pages: table.pages(),
            memory: servers[0].memory,
            slice: 0,
            curves,
        })
    }

    fn advance(&mut self, _: &[u8], _: Clock<'_>) -> Result<Vec<Curve>> {
        self.slice += 1;
        let Some(slice) = self.slice.checked_sub(CENSUS_SLICES + 1) else {
            self.census.take(self.pages.div_ceil(CENSUS_SLICES as u32))?;
            return Ok(self.curves.clone());
        };
        let (lane, point) = (slice / SLICES_FOR_A_VERSION, slice % SLICES_FOR_A_VERSION);
        let version = Version::new(VERSIONS[lane])?;
        if let Some(budget) = Self::budgets().nth(point) {
            // More memory than for one pass changes nothing.
            let known = self.curves[lane].passes.last().copied().filter(|&passes| passes == 1);
            let passes = if known.is_some() { known } else { self.passes(version, budget)? };
            self.curves[lane].passes.push(passes.unwrap_or(0));
        } else {
            let (one_pass, passes) =
                (self.census.memory_for_one_pass(version)?, self.passes(version, self.memory)?);
            self.curves[lane].answer = Some(Answer { one_pass, passes });
        }
        Ok(self.curves.clone())
    }

    fn progress(&self) -> f64 {
        self.slice as f64 / (CENSUS_SLICES + VERSIONS.len() * SLICES_FOR_A_VERSION) as f64
    }
}
