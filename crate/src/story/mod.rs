//! A story: what a real PostgreSQL made of a script of SQL, statement by statement.
//!
//! The file holds only what the server showed. All else is worked out here: what changed, who sees
//! which tuple, and how each page was compacted.
//!
//! ```
//! use compactify::{compact::Algorithm, story::Story};
//!
//! let story: Story = include_str!("../../../gallery/delete.story").parse()?;
//! let vacuum = story.at(4)?;
//! assert_eq!(vacuum.step().sql, "VACUUM accounts;");
//! let pass = vacuum.replay(0, Algorithm::Pg14).expect("the page was pruned");
//! assert_eq!(pass.trace().bytes_moved, 80);
//! # Ok::<(), compactify::error::Error>(())
//! ```

mod body;
mod caption;
mod changes;
mod dead;
mod format;
mod format_page;
mod index;
mod moment;
mod replay;
mod rows;
mod sessions;
mod step;
mod tuples;
mod values;

pub use changes::{Changes, FileChange, NewVersion};
pub use dead::{DeadItems, DeadStore};
pub use index::{Entry, Index};
pub use moment::Moment;
pub use rows::RowId;
pub use sessions::{Session, SessionState};
pub use step::{Block, Failure, Lifetime, QueryResult, Step, Table};
pub use tuples::{TupleState, TupleVersion};
pub use values::Layout;

use crate::error::{Result, refuse};
use crate::page::Version;
use crate::words::count;
use sessions::TransactionLog;

/// Parse one from the text of its file.
#[derive(Debug)]
pub struct Story {
    major: u32,
    is_from_own_server: bool,
    steps: Vec<Step>,
    log: TransactionLog,
    indexes: Vec<Index>,
}

impl Story {
    /// The major version of the server that ran it.
    pub fn major(&self) -> u32 {
        self.major
    }

    /// A server that is newer than the model is taken to behave as the latest that it knows.
    pub fn version(&self) -> Version {
        Version::new(self.major).unwrap_or(Version::LATEST)
    }

    /// Whether it was recorded with `--connect`, so that its rows may be real ones.
    pub fn is_from_own_server(&self) -> bool {
        self.is_from_own_server
    }

    /// One for each statement, hidden or not. There is at least one.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// How things stood after a step, counted from 0.
    pub fn at(&self, step: usize) -> Result<Moment<'_>> {
        if step >= self.steps.len() {
            let steps = count(self.steps.len(), "step");
            refuse!("There is no step {step}. The story has {steps}, counted from 0.");
        }
        Ok(Moment { story: self, number: step })
    }

    pub fn moments(&self) -> impl DoubleEndedIterator<Item = Moment<'_>> + Clone {
        (0..self.steps.len()).map(|number| Moment { story: self, number })
    }
}
