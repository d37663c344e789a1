//! The major versions of PostgreSQL, and what differs between them.

use crate::error::{Result, refuse};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Version(u32);

impl Version {
    pub const MAJORS: RangeInclusive<u32> = 13..=19;
    pub const LATEST: Self = Self(*Self::MAJORS.end());
    /// For whoever names none. It does not follow the latest, since stored pages rely on it.
    pub const DEFAULT: Self = Self(18);

    pub fn new(major: u32) -> Result<Self> {
        if !Self::MAJORS.contains(&major) {
            refuse!("PostgreSQL {major} is not modelled. Choose a version from {}.", Self::range());
        }
        Ok(Self(major))
    }

    /// The versions that are modelled, in words.
    pub fn range() -> String {
        format!("{} to {}", Self::MAJORS.start(), Self::MAJORS.end())
    }

    pub fn major(self) -> u32 {
        self.0
    }

    pub fn compacts_by_sorting(self) -> bool {
        self.0 < 14
    }

    /// Later versions only drop trailing unused pointers there, which needs no cleanup lock.
    pub fn compacts_in_second_pass(self) -> bool {
        self.0 < 14
    }

    pub fn truncates_when_pruning(self) -> bool {
        self.0 >= 15
    }

    /// In a table without indexes, dead tuples' pointers become unused at once.
    pub fn frees_when_pruning(self) -> bool {
        self.0 >= 17
    }

    pub fn can_skip_indexes(self) -> bool {
        self.0 >= 14
    }

    /// VERBOSE then tells how many pages were scanned only to freeze them.
    pub fn scans_eagerly(self) -> bool {
        self.0 >= 18
    }

    /// VACUUM then looks at the store before it knows whether another block follows.
    pub fn streams_heap_reads(self) -> bool {
        self.0 >= 18
    }

    /// In `pg_stat_progress_vacuum`.
    pub fn shows_delay_time(self) -> bool {
        self.0 >= 18
    }

    /// In `pg_stat_progress_vacuum`, with who started the VACUUM.
    pub fn shows_vacuum_mode(self) -> bool {
        self.0 >= 19
    }

    /// In VERBOSE.
    pub fn reports_memory_and_workers(self) -> bool {
        self.0 >= 19
    }

    pub fn has_infinite_intervals(self) -> bool {
        self.0 >= 17
    }

    /// Earlier versions keep dead TIDs in an array.
    pub fn has_tid_store(self) -> bool {
        self.0 >= 17
    }

    /// Earlier versions decide tuple by tuple, and freeze only what they must.
    pub fn freezes_whole_pages(self) -> bool {
        self.0 >= 16
    }

    /// Earlier versions freeze after they have logged the pruning, and so know what it wrote.
    pub fn foresees_page_images(self) -> bool {
        self.0 >= 17
    }

    /// `pd_prune_xid` also stands for inserts, so that a read can find the page all visible.
    pub fn prunes_after_inserts(self) -> bool {
        self.0 >= 19
    }

    /// Earlier versions compare each tuple with the horizon as they come to it.
    pub fn tests_horizon_once(self) -> bool {
        self.0 >= 19
    }

    /// Earlier versions take pointers strictly in order, heap-only tuples among the roots.
    pub fn prunes_roots_first(self) -> bool {
        self.0 >= 17
    }
}
