//! What an observer sees of a lookup.

use serde::Serialize;
use std::ops::Range;
use tsify::Tsify;

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct Explanation {
    pub found: bool,
    pub steps: Vec<LookupStep>,
}

#[derive(Clone, Debug, Serialize, Tsify)]
pub struct LookupStep {
    pub caption: String,
    /// The comparisons that this step makes.
    pub comparisons: usize,
    #[serde(skip)]
    pub focus: Focus,
}

/// The part of a store that a step looks at, for figures to point to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Focus {
    /// A binary search looks at slot `probe` of `range`, and is left with `remaining`.
    Halving { range: Range<usize>, probe: usize, remaining: Range<usize> },
}
