//! VACUUM's last step: the scan of `pg_class` that moves `datfrozenxid`, by either of two paths.

mod example;
mod form;
mod heap_scan;
mod horizon;
mod layers;
mod outcome;
mod pg_class;
mod timing;
mod trace;

pub use example::{Builder, example};
pub use form::{ClassForm, Layout, RELNAME};
pub use heap_scan::{insert_aborted, is_visible};
pub use horizon::{
    Horizon, Path, Scanned, Server, Verdict, multi_precedes, scan_pages, scan_pages_unobserved,
};
pub use outcome::FrozenHorizon;
pub use pg_class::{PgClass, scan};
pub use timing::{ScanJob, ScanTimes};
pub use trace::{Call, Event, Holder, Watcher};
