//! A table of equal rows, whose pages are built when they are needed.

use super::Deletes;
use super::deletes::DeadTuples;
use crate::error::{Result, refuse};
use crate::page::tuple::MIN_TUPLE_SIZE;
use crate::page::*;
use crate::words::large;
use serde::{Deserialize, Serialize};

const MAX_ROWS: u64 = 2_000_000_000;
/// 153 GB.
const MAX_PAGES: u64 = 20_000_000;
/// Up to here every page and index entry is really made.
const MAX_REAL_ROWS: u64 = 5_000_000;
const MAX_REAL_PAGES: u64 = 50_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
pub struct Table {
    pub rows: u64,
    pub rows_per_page: u32,
    /// With its header.
    pub tuple_size: usize,
    pub deletes: Deletes,
}

impl Table {
    /// Pages as full of such tuples as they can be.
    pub fn with_tuple_size(rows: u64, tuple_size: usize, deletes: Deletes) -> Result<Self> {
        if !(MIN_TUPLE_SIZE..=MAX_TUPLE_SIZE).contains(&tuple_size) {
            refuse!(
                "With its header, a row takes {MIN_TUPLE_SIZE} to {MAX_TUPLE_SIZE} bytes, not {tuple_size}."
            );
        }
        Self { rows, rows_per_page: tuples_per_page(tuple_size) as u32, tuple_size, deletes }
            .checked()
    }

    pub fn with_rows_per_page(rows: u64, rows_per_page: u32, deletes: Deletes) -> Result<Self> {
        if !(1..=MAX_TUPLES as u32).contains(&rows_per_page) {
            refuse!("A page holds 1 to {MAX_TUPLES} rows, not {rows_per_page}.");
        }
        Self {
            rows,
            rows_per_page,
            tuple_size: largest_tuple_size(rows_per_page as usize),
            deletes,
        }
        .checked()
    }

    fn checked(self) -> Result<Self> {
        self.deletes.check()?;
        self.ensure_within(MAX_ROWS, MAX_PAGES, "The limit is")?;
        Ok(self)
    }

    pub fn ensure_buildable(&self) -> Result<()> {
        self.ensure_within(
            MAX_REAL_ROWS,
            MAX_REAL_PAGES,
            "Only the stores can run for it: real pages are built for up to",
        )
    }

    fn ensure_within(&self, most_rows: u64, most_pages: u64, limit: &str) -> Result<()> {
        let pages = self.rows.div_ceil(self.rows_per_page.into());
        if self.rows > most_rows || pages > most_pages {
            let [rows, pages, most_rows, most_pages] =
                [self.rows, pages, most_rows, most_pages].map(large);
            refuse!(
                "This table has {rows} rows in {pages} pages. {limit} {most_rows} rows in {most_pages} pages."
            );
        }
        Ok(())
    }

    pub fn pages(&self) -> BlockNumber {
        self.rows.div_ceil(self.rows_per_page.into()) as BlockNumber
    }

    pub fn rows_on(&self, block: BlockNumber) -> OffsetNumber {
        (self.rows - self.first_row(block)).min(self.rows_per_page.into()) as OffsetNumber
    }

    pub fn dead_on(&self, block: BlockNumber) -> DeadTuples {
        let first = self.first_row(block);
        self.deletes.among(first..first + u64::from(self.rows_on(block)), self.rows)
    }

    fn first_row(&self, block: BlockNumber) -> u64 {
        u64::from(block) * u64::from(self.rows_per_page)
    }
}
