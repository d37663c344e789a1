//! The two things that a worker does for `<pg-vacuum>`.

use super::{Census, KB, Progress, Run, Settings, Table, Vacuum, VacuumPhase, VacuumResult};
use crate::error::Result;
use crate::job::{Clock, Job};
use crate::page::Version;
use crate::words::span;
use serde::{Deserialize, Serialize};

/// One table, and the servers that vacuum it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Lanes {
    pub table: Table,
    pub servers: Vec<Settings>,
    /// Whether they may use workers.
    #[serde(default)]
    pub parallel: bool,
}

impl Lanes {
    pub fn vacuum(&self, lane: usize) -> Vacuum {
        Vacuum::new(self.table, self.servers[lane]).parallel(self.parallel)
    }
}

const MILLISECONDS_FOR_A_SLICE: f64 = 100.0;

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
        let vacuum = self.lanes.vacuum(self.lane);
        let mut run = self.run.take().map_or_else(|| Run::of(&vacuum), Ok)?;
        let mut recording = Recording { lane: self.lane, ..Recording::default() };
        let until = clock() + MILLISECONDS_FOR_A_SLICE;
        loop {
            let step = run.step()?;
            recording.steps.push(step);
            if step.phase == VacuumPhase::Done {
                (self.lane, self.share, recording.result) =
                    (self.lane + 1, 0.0, Some(run.result()));
                return Ok(recording);
            }
            if clock() >= until {
                self.share = f64::from(step.scanned + step.vacuumed)
                    / f64::from(2 * vacuum.table.pages() + 1);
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
/// The budgets on the curves, which end at 4 GB.
const FIRST_BUDGET: u64 = 64 * KB;
const BUDGET_RATIO: u64 = 4;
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

impl Curve {
    /// The versions that allocate as this one does, in words.
    pub fn versions(&self) -> String {
        let first = if self.major == VERSIONS[0] { *Version::MAJORS.start() } else { self.major };
        let next = VERSIONS.into_iter().find(|&major| major > self.major);
        span(first..=next.map_or(*Version::MAJORS.end(), |next| next - 1))
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Answer {
    /// `None` if no setting is enough.
    pub one_pass: Option<u64>,
    /// The first and the last of the larger settings that are [too little](super::OnePass::except).
    pub except: Option<(u64, u64)>,
    /// With the user's own setting; `None` if the version rejects it.
    pub passes: Option<u32>,
}

pub struct SizingJob {
    census: Census,
    /// The user's own.
    vacuum: Vacuum,
    slice: usize,
    curves: Vec<Curve>,
}

impl SizingJob {
    pub fn budgets() -> impl Iterator<Item = u64> {
        (0..BUDGETS).map(|step| FIRST_BUDGET * BUDGET_RATIO.pow(step as u32))
    }

    /// Of the user's settings, only the indexes and their workers count.
    fn vacuum_on(&self, version: Version, memory: u64) -> Vacuum {
        let mut vacuum = self.vacuum;
        let indexes = vacuum.settings.indexes.max(1);
        vacuum.settings = Settings { indexes, ..Settings::new(version, memory) };
        vacuum
    }

    fn passes(&self, version: Version, memory: u64) -> Result<Option<u32>> {
        let vacuum = self.vacuum_on(version, memory);
        let passes = |()| Ok(self.census.result_of(&vacuum)?.index_scans);
        vacuum.settings.check().ok().map(passes).transpose()
    }

    fn answer(&self, version: Version) -> Result<Answer> {
        let memory = self.vacuum.settings.memory;
        let one_pass = self.census.one_pass(&self.vacuum_on(version, memory))?;
        Ok(Answer {
            one_pass: one_pass.as_ref().map(|one_pass| one_pass.least),
            except: one_pass.and_then(|it| it.except).map(|gap| (gap.start, gap.end - KB)),
            passes: self.passes(version, memory)?,
        })
    }
}

impl Job for SizingJob {
    const NAME: &str = "sizing";
    type Request = Lanes;
    type Report = Vec<Curve>;

    fn new(lanes: Lanes) -> Result<Self> {
        let curves = VERSIONS.map(|major| Curve { major, passes: Vec::new(), answer: None }).into();
        Ok(Self { census: Census::new(&lanes.table), vacuum: lanes.vacuum(0), slice: 0, curves })
    }

    fn advance(&mut self, _: &[u8], _: Clock<'_>) -> Result<Vec<Curve>> {
        self.slice += 1;
        let Some(slice) = self.slice.checked_sub(CENSUS_SLICES + 1) else {
            self.census.take(self.vacuum.table.pages().div_ceil(CENSUS_SLICES as u32))?;
            return Ok(self.curves.clone());
        };
        let (lane, point) = (slice / SLICES_FOR_A_VERSION, slice % SLICES_FOR_A_VERSION);
        let version = Version::new(VERSIONS[lane])?;
        if let Some(budget) = Self::budgets().nth(point) {
            // Four times the memory for one pass changes nothing.
            let known = self.curves[lane].passes.last().copied().filter(|&passes| passes == 1);
            let passes = if known.is_some() { known } else { self.passes(version, budget)? };
            self.curves[lane].passes.push(passes.unwrap_or(0));
        } else {
            self.curves[lane].answer = Some(self.answer(version)?);
        }
        Ok(self.curves.clone())
    }

    fn progress(&self) -> f64 {
        self.slice as f64 / (CENSUS_SLICES + VERSIONS.len() * SLICES_FOR_A_VERSION) as f64
    }
}
