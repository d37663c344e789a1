//! The four things that a race measures, and what the mail found for them.

use compactify::bench::stores::Score;
use compactify::words::{decimal, number};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Memory,
    Build,
    Ordered,
    Shuffled,
}

/// From Andres Freund's mail, in ms: building test 1, then its lookups in order and shuffled.
const MAIL: [(&str, [f64; 3]); 5] = [
    ("array", [24.943, 6478.554, 6551.726]),
    ("tbm", [206.456, 360.128, 364.917]),
    ("intset", [93.575, 10815.810, 67590.879]),
    ("vtbm", [134.315, 1288.123, 12227.884]),
    ("rtbm", [145.964, 2518.492, 17992.487]),
];
const MAIL_LOOKUPS: f64 = 200e6;

impl Measure {
    pub const ALL: [Self; 4] = [Self::Memory, Self::Build, Self::Ordered, Self::Shuffled];

    pub fn title(self) -> &'static str {
        ["Memory", "Build", "Lookup, ordered", "Lookup, shuffled"][self as usize]
    }

    pub fn unit(self) -> &'static str {
        ["MB", "ms", "ns", "ns"][self as usize]
    }

    /// The lower quartile, the median and the upper quartile, once they are known.
    pub fn of(self, score: &Score) -> Option<[f64; 3]> {
        let rounds = match self {
            // These belong to the store, however it is asked.
            Self::Memory | Self::Build if score.batched || score.build_ms.is_empty() => {
                return None;
            }
            Self::Memory => return Some([score.memory_bytes / 1e6; 3]),
            Self::Build => &score.build_ms,
            Self::Ordered => &score.ordered_ns,
            Self::Shuffled => &score.shuffled_ns,
        };
        rounds.first_chunk().copied()
    }

    pub fn in_mail(self, store: &str) -> Option<f64> {
        let &(_, [build, ordered, shuffled]) = MAIL.iter().find(|(name, _)| *name == store)?;
        match self {
            Self::Memory => None,
            Self::Build => Some(build),
            Self::Ordered => Some(ordered * 1e6 / MAIL_LOOKUPS),
            Self::Shuffled => Some(shuffled * 1e6 / MAIL_LOOKUPS),
        }
    }

    /// Whether the mail's figure fails to reproduce.
    pub fn is_doubtful(self, store: &str) -> bool {
        matches!((store, self), ("tbm", Self::Ordered | Self::Shuffled) | ("array", Self::Shuffled))
    }
}

/// With as many digits as a measurement deserves.
pub fn figure(value: f64) -> String {
    match value {
        ..0.0995 => format!("0.{:03}", (value * 1e3).round() as u8),
        ..0.995 => format!("0.{:02}", (value * 1e2).round() as u8),
        ..99.95 => decimal(value),
        _ => number(value.round() as usize),
    }
}

pub fn row_name(score: &Score) -> String {
    format!("{}{}", score.store, if score.batched { ", batched" } else { "" })
}
