//! VACUUM's last step: the scan of `pg_class` that moves `datfrozenxid`.

mod example;
mod outcome;
mod pg_class;
mod timing;

pub use compactify_engine::vacuum::catalog::*;
pub use example::{Builder, example};
pub use outcome::FrozenHorizon;
pub use pg_class::{PgClass, scan};
pub use timing::{ScanJob, ScanTimes};
