//! The two paths through `pg_class`.

mod form;
mod heap_scan;
mod horizon;
mod layers;
mod trace;

pub use form::{ClassForm, Layout, RELNAME};
pub use heap_scan::{insert_aborted, is_visible};
pub use horizon::{
    Horizon, Path, Scanned, Server, Verdict, multi_precedes, scan_pages, scan_pages_unobserved,
};
pub use trace::{Call, Event, Holder, Watcher};
