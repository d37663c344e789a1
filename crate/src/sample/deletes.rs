//! Deletes as the attribute `delete` and `HeapPage.deleteMany` take them: `20%; 1, 5-9`.

use super::Selection;
use crate::error::{Error, Result};
use crate::page::HeapPage;
use crate::random::Random;

/// One selection for each transaction.
#[derive(Clone, Default)]
pub struct Deletes(Vec<Selection>);

impl Deletes {
    pub const DEFAULT_SEED: u32 = 1;

    /// Returns how many tuples were deleted. After a refusal, the earlier transactions stand.
    pub fn run(&self, page: &mut HeapPage, seed: u32) -> Result<usize> {
        let mut random = Random::new(seed);
        self.0.iter().map(|selection| selection.delete_from(page, &mut random)).sum()
    }
}

impl std::str::FromStr for Deletes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split(';').map(str::parse).collect::<Result<_>>().map(Self)
    }
}
