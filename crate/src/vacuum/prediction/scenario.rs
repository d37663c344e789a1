//! One account of what a server did to a page.

use crate::compact::{Algorithm, Workspace, repair_unobserved};
use crate::error::Result;
use crate::page::{Conditions, HeapPage, Outcome};
use crate::vacuum::pass::{free_dead, scan};

#[derive(Clone)]
pub struct Scenario {
    /// Sound, and with the version and the outcomes of this account.
    pub before: HeapPage,
    pub conditions: Conditions,
    pub skips_indexes: bool,
}

impl Scenario {
    pub fn new(before: &HeapPage, conditions: &Conditions) -> Self {
        Self { before: before.clone(), conditions: *conditions, skips_indexes: false }
    }

    pub fn run(&self) -> Result<HeapPage> {
        let mut page = self.before.clone();
        // The server knew what we only assume, and left hints for it. A tuple's insert comes
        // into doubt only once its delete is out of it.
        for _deletes_then_inserts in 0..2 {
            page.assume(&page.doubts(), Outcome::Committed);
        }
        scan(&mut page, &self.conditions, compact)?;
        if !self.skips_indexes {
            free_dead(&mut page, compact)?;
        }
        Ok(page)
    }
}

fn compact(HeapPage { page, version, .. }: &mut HeapPage) -> Result<()> {
    repair_unobserved(page, Algorithm::of(*version), *version, &mut Workspace::default())
}
