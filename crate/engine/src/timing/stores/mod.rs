//! The benchmark of the pgsql-hackers thread on dead-tuple storage: build each store, then look
//! up the table's TIDs in heap order and shuffled.

mod job;
mod lookups;
#[cfg(feature = "peers")]
mod peers;
mod plan;
mod race;
mod results;
mod rival;
mod workload;

pub use job::{Heat, RaceJob, Score, Scoreboard};
pub use plan::{MAX_RACE_TIDS, RaceOptions, Sample};
pub use race::{Race, RaceProgress};
pub use results::{Order, Spread, Standing, Timing};
pub use workload::{MAX_RACE_BLOCKS, Workload, WorkloadPreset};
