//! Holds a prediction against the page that a real VACUUM left, and explains what differs.

mod causes;
mod differences;
mod scenario;

pub use differences::Difference;

use crate::error::Result;
use crate::page::{Conditions, HeapPage};
use crate::words::count;
use differences::differences;
use scenario::Scenario;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Verdict {
    /// Whether every byte that both pages know is equal, but for the LSN and the checksum.
    pub matches: bool,
    pub summary: String,
    /// Why the pages differ, a sentence or two for each cause.
    pub causes: Vec<String>,
    /// Where they differ.
    pub differences: Vec<Difference>,
}

/// Runs both passes over `before`, by its version's algorithm, and compares the result with `after`.
pub fn check_prediction(
    before: &HeapPage,
    conditions: &Conditions,
    after: &HeapPage,
) -> Result<Verdict> {
    before.ensure_sound()?;
    let expected = Scenario::new(before, conditions);
    let found = differences(&expected.run()?, after);
    if found.is_empty() {
        let summary = if before.unknown.is_empty() && after.unknown.is_empty() {
            "The prediction matches, in every byte but the LSN and the checksum."
        } else {
            "The prediction matches, in all that is known of both pages."
        };
        let summary = summary.to_owned();
        return Ok(Verdict { matches: true, summary, causes: Vec::new(), differences: found });
    }

    let places = count(found.len(), "place");
    let (causes, is_explained) = causes::find(expected, after)?;
    let rest = if is_explained { " What follows accounts for all of it." } else { "" };
    let summary = format!("The page differs from the prediction in {places}.{rest}");
    Ok(Verdict { matches: false, summary, causes, differences: found })
}
