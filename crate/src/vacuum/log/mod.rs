//! What a server has said of its VACUUMs, and the answer to it: why there were so many index
//! passes, why rows stayed, and which setting gives one pass.
//!
//! `phrases` finds the server's sentences in any text, and `messages` gathers them by VACUUM.
//! `views` reads rows of the statistics views. `memory` then bounds the setting, for `answer` to word.

mod answer;
mod memory;
mod messages;
mod phrases;
mod views;

pub use memory::MemoryRange;

use crate::error::{Result, refuse};
use crate::input::{MAX_TEXT_BYTES, is_text, listing};
use crate::page::Version;
use serde::Serialize;

/// No table has more tuples, and no setting more bytes. Sums of such numbers cannot overflow.
const LARGEST_COUNT: u64 = 1 << 42;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum LogKind {
    /// VACUUM VERBOSE, or an excerpt that does not say who vacuumed.
    #[default]
    Verbose,
    Autovacuum,
    /// VACUUM (FULL, VERBOSE).
    Full,
    /// A row of `pg_stat_progress_vacuum`.
    Progress,
    /// A row of `pg_stat_user_tables`.
    Statistics,
}

/// One VACUUM of one table, or one row of a view. What the text does not say is null.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct LogEntry {
    pub kind: LogKind,
    /// As the text names it. The progress view has only its OID.
    pub table: Option<String>,
    /// The oldest and the newest version that could have written this.
    pub versions: (u32, u32),
    /// How often all the indexes were scanned.
    pub index_scans: Option<u64>,
    /// Of the table, before any were cut off its end.
    pub pages: Option<u64>,
    pub scanned_pages: Option<u64>,
    pub removed: Option<u64>,
    /// Tuples that are left. For `pg_stat_user_tables`, the live ones.
    pub remain: Option<u64>,
    pub not_yet_removable: Option<u64>,
    /// Rows that were deleted by this transaction or a later one had to stay.
    pub cutoff: Option<u64>,
    /// The pages that had dead pointers, and how many those were.
    pub dead_pages: Option<u64>,
    pub dead_items: Option<u64>,
    /// What a view counts: the TIDs now in the store, or `n_dead_tup`.
    pub dead_tuples: Option<u64>,
    /// The slots of the array, in the progress view up to 16.
    pub max_dead_tuples: Option<u64>,
    pub indexes: Option<u64>,
    /// Whether it was planned with parallel workers.
    pub parallel: Option<bool>,
    /// The bytes that it was allowed, whichever setting gave them.
    pub maintenance_work_mem: Option<u64>,
    /// Null where no store was needed, and where no setting is enough.
    pub memory_for_one_pass: Option<MemoryRange>,
    /// Whether it took several passes, or dead rows are piling up.
    pub needs_attention: bool,
    /// A heading, and paragraphs of plain words.
    pub title: String,
    pub answer: Vec<String>,
    #[serde(skip)]
    clues: Clues,
}

/// What only the answer needs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Clues {
    /// 13 and 14 report pass by pass, and the excerpt may lack some.
    is_cut: bool,
    /// The TIDs of a pass that began because the array was full.
    full_array: Option<u64>,
    cutoff_age: Option<u64>,
    /// Pages that could not be pruned, because another session had them pinned.
    pinned_pages: u64,
    bypassed: bool,
    failsafe: bool,
    phase: String,
    /// What the radix tree takes now.
    store_bytes: Option<u64>,
}

/// Reads VACUUM VERBOSE, a server's log, and rows of `pg_stat_progress_vacuum` or
/// `pg_stat_user_tables`. Without a `version`, each answer holds for all that fit the wording.
///
/// ```
/// use compactify::vacuum::log::read_vacuum_log;
///
/// let log = r#"LOG:  automatic vacuum of table "shop.public.orders": index scans: 3
///     pages: 0 removed, 2655 remain, 0 skipped due to pins, 0 skipped frozen
///     index scan needed: 2655 pages from table (100.00% of total) had 400000 dead item identifiers removed"#;
/// let entry = &read_vacuum_log(log.as_bytes(), None)?[0];
/// assert_eq!((entry.index_scans, entry.versions), (Some(3), (14, 14)));
/// assert_eq!(entry.memory_for_one_pass.and_then(|range| range.most), Some(2346 * 1024));
/// # Ok::<(), compactify::error::Error>(())
/// ```
pub fn read_vacuum_log(input: &[u8], version: Option<Version>) -> Result<Vec<LogEntry>> {
    let mut entries = entries(input)?;
    if entries.is_empty() {
        refuse!(
            "This holds no report of a VACUUM. Give the output of VACUUM VERBOSE or autovacuum's \
             lines from the server's log, in English, or rows of pg_stat_progress_vacuum or \
             pg_stat_user_tables with their header."
        );
    }
    for entry in &mut entries {
        if let Some(major) = version.map(Version::major)
            && !entry.narrow(major, major)
        {
            refuse!(
                "PostgreSQL {major} did not write this. It is of {}.",
                entry.versions_in_words()
            );
        }
        memory::deduce(entry);
        entry.answer = answer::paragraphs(entry);
        entry.needs_attention = answer::needs_attention(entry);
        entry.title = answer::title(entry);
    }
    Ok(entries)
}

/// Whether `input` is for [`read_vacuum_log`], which may still find fault with it.
pub fn is_vacuum_log(input: &[u8]) -> bool {
    input.len() <= MAX_TEXT_BYTES && !entries(input).is_ok_and(|entries| entries.is_empty())
}

fn entries(input: &[u8]) -> Result<Vec<LogEntry>> {
    if !is_text(input) {
        return Ok(Vec::new());
    }
    if input.len() > MAX_TEXT_BYTES {
        refuse!("This text is over the limit of 64 MB. Give a part of the log.");
    }
    let text = listing::plain(input);
    let mut entries = messages::read(&text);
    views::read(&text, &mut entries)?;
    Ok(entries)
}

impl LogEntry {
    fn new(kind: LogKind, table: Option<&str>) -> Self {
        let versions = Version::MAJORS.into_inner();
        Self { kind, table: table.map(str::to_owned), versions, ..Self::default() }
    }

    /// Keeps the versions from `oldest` to `newest`, unless that would leave none.
    fn narrow(&mut self, oldest: u32, newest: u32) -> bool {
        let both = (oldest.max(self.versions.0), newest.min(self.versions.1));
        if both.0 <= both.1 {
            self.versions = both;
        }
        both.0 <= both.1
    }

    fn versions_in_words(&self) -> String {
        match self.versions {
            (oldest, newest) if oldest + 1 == newest => format!("{oldest} or {newest}"),
            (oldest, newest) => crate::words::span(oldest..=newest),
        }
    }
}
