//! Tuple identifiers: a block of the table, and a line pointer in it.

use crate::error::{Error, refuse};
use std::{fmt, str::FromStr};

pub type BlockNumber = u32;
/// The number of a line pointer, from 1.
pub type OffsetNumber = u16;

/// The one number above this means "no block".
pub const MAX_BLOCK_NUMBER: BlockNumber = 0xffff_fffe;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tid {
    pub block: BlockNumber,
    pub offset: OffsetNumber,
}

impl Tid {
    pub const fn new(block: BlockNumber, offset: OffsetNumber) -> Self {
        Self { block, offset }
    }
}

impl fmt::Display for Tid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.block, self.offset)
    }
}

impl FromStr for Tid {
    type Err = Error;

    /// Reads `(4,17)`, with or without the brackets and the quotes that SQL wants.
    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = text.trim().trim_matches('\'').trim_start_matches('(').trim_end_matches(')');
        let mut parts = bare.split([',', ' ']).filter(|part| !part.is_empty());
        match (parts.next().map(str::parse), parts.next().map(str::parse), parts.next()) {
            (Some(Ok(block)), Some(Ok(offset)), None) => Ok(Self::new(block, offset)),
            _ => refuse!(
                "\"{text}\" is not a TID. Write a block (up to 4294967295) and a line pointer \
                 (up to 65535), such as (4,17)."
            ),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_people_type() {
        for text in ["(4,17)", "4,17", " '(4, 17)' ", "4 17"] {
            assert_eq!(text.parse(), Ok(Tid::new(4, 17)), "{text}");
        }
        for text in ["", "4", "(4,17,1)", "(-1,2)", "(1,65536)", "four"] {
            assert!(text.parse::<Tid>().is_err(), "{text}");
        }
    }
}
