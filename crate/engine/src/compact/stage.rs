//! The parts of a compaction that can be timed apart.

use serde::{Deserialize, Serialize};

/// In the order in which they run. No algorithm has all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Collect,
    Sort,
    Plan,
    Buffer,
    Copy,
}

impl Stage {
    pub fn name(self) -> &'static str {
        ["collect", "sort", "plan", "buffer", "copy"][self as usize]
    }

    /// What the time is spent on.
    pub fn label(self) -> &'static str {
        match self {
            Self::Collect => "reading the pointers",
            Self::Sort => "sorting",
            Self::Plan => "planning",
            Self::Buffer => "filling the buffer",
            Self::Copy => "moving the tuples",
        }
    }
}
