//! Times both paths over one large catalog.

use super::{Builder, Horizon, Layout, Path};
use crate::error::{Result, refuse};
use crate::job::{Clock, Job};
use crate::page::{Xid, tuples_per_page};
use serde::{Deserialize, Serialize};
use std::hint::black_box;

const ROWS_IN_A_SLICE: u32 = 100_000;
/// A table, a TOAST table, and an index on each.
const ROWS_IN_A_TABLE: u32 = 4;
/// V8 optimises a function only between calls, so it gets many short ones first.
const WARM_UP_SCANS: usize = 300;
const ROUNDS: usize = 31;
const NEXT: Horizon = Horizon { xid: Xid(200_000_000), multi: 1 };

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct ScanTimes {
    pub rounds: usize,
    /// The median milliseconds for a scan so far, by [`Path`].
    pub ms: (f64, f64),
}

pub struct ScanJob {
    builder: Builder,
    built: u32,
    rows: u32,
    /// Each path's times, in rising order.
    ms: [Vec<f64>; 2],
}

impl ScanJob {
    fn build_slice(&mut self) {
        let until = self.rows.min(self.built + ROWS_IN_A_SLICE);
        while self.built < until {
            let age = self.built.wrapping_mul(2_654_435_761) % 100_000_000;
            let horizon = Horizon { xid: Xid(NEXT.xid.0 - age), ..NEXT };
            self.builder.table(&format!("t{}", self.built), horizon, Some(horizon));
            self.built += ROWS_IN_A_TABLE;
        }
    }

    fn warm_up(&self) {
        let sample = self.builder.class.head(32);
        for turn in 0..WARM_UP_SCANS {
            black_box(sample.scan_unobserved(NEXT, Path::ALL[turn % 2]));
        }
    }

    /// The paths take turns to go first, so that neither always finds the caches warm.
    fn round(&mut self, clock: Clock<'_>) {
        let first = self.ms[0].len() % 2;
        for index in [first, 1 - first] {
            let start = clock();
            black_box(self.builder.class.scan_unobserved(NEXT, Path::ALL[index]));
            let (ms, times) = (clock() - start, &mut self.ms[index]);
            times.insert(times.partition_point(|&other| other < ms), ms);
        }
    }
}

impl Job for ScanJob {
    const NAME: &str = "catalog";
    /// The rows of the catalog.
    type Request = u32;
    type Report = ScanTimes;

    fn new(rows: u32) -> Result<Self> {
        let mut builder = Builder::new(Layout::From18);
        let pages = (rows as usize).div_ceil(tuples_per_page(builder.tuple_size())) + 1;
        if builder.class.pages.try_reserve_exact(pages).is_err() {
            refuse!("There is not enough memory for a pg_class of {pages} pages.");
        }
        Ok(Self { builder, built: 0, rows, ms: Default::default() })
    }

    fn advance(&mut self, _: &[u8], clock: Clock<'_>) -> Result<ScanTimes> {
        if self.built < self.rows {
            self.build_slice();
            self.warm_up();
        } else {
            self.round(clock);
        }
        let median = |times: &[f64]| times.get(times.len() / 2).copied().unwrap_or(0.0);
        Ok(ScanTimes { rounds: self.ms[0].len(), ms: (median(&self.ms[0]), median(&self.ms[1])) })
    }

    fn progress(&self) -> f64 {
        let slices = |rows: u32| rows.div_ceil(ROWS_IN_A_SLICE) as usize;
        let done = slices(self.built.min(self.rows)) + self.ms[0].len();
        done as f64 / (slices(self.rows) + ROUNDS) as f64
    }
}
