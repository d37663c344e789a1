//! VACUUM's last step: the scan of `pg_class` that moves `datfrozenxid`.

mod example;
mod form;
mod heap_scan;
mod horizon;
mod layers;
mod pg_class;
mod timing;
mod trace;

pub use example::{Builder, example};
pub use form::{ClassForm, Layout};
pub use horizon::{FrozenHorizon, Horizon, Path, Scanned, Server, Verdict, scan};
pub use pg_class::PgClass;
pub use timing::{ScanJob, ScanTimes};
pub use trace::{Call, Event, Holder, Watcher};
