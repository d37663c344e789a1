//! What VACUUM and VACUUM FULL would make of a real table, from its files or from a stream of psql.
//!
//! ```
//! use compactify::page::Version;
//! use compactify::sample::Preset;
//! use compactify::vacuum::report::{Options, Outcomes, TableSurvey};
//!
//! let page = Preset::Churned.build(Version::DEFAULT);
//! let mut survey = TableSurvey::new(Options::default(), Outcomes::default())?;
//! survey.add(&page.page.0)?;
//! let report = survey.finish()?;
//! assert_eq!((report.blocks, report.live, report.dead), (1, 93, 17));
//! # Ok::<(), compactify::error::Error>(())
//! ```

mod cluster;
mod findings;
mod forecast;
mod outcomes;
mod queries;
mod stream;
mod survey;
mod words;

pub use cluster::ReadFile;
pub use compactify_engine::survey::{Block, Pruned};
pub use findings::{Ranges, TableReport};
pub use outcomes::Outcomes;
pub use queries::table_query;
pub use survey::{Options, TableSurvey, Visit, checked_fillfactor};
