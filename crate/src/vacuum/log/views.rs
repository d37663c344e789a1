//! Rows of `pg_stat_progress_vacuum` and `pg_stat_user_tables`, with any choice of their columns.

use super::{LARGEST_COUNT, LogEntry, LogKind};
use crate::error::{Result, refuse};
use crate::input::listing;
use crate::vacuum::table::parse_memory;

const TABLE: &[&str] =
    &["relname", "table_name", "tablename", "table", "relation", "objectname", "relid"];
/// The columns that hold counts, each under its own name and those that queries often give it.
const COUNTS: [&[&str]; 9] = [
    &["heap_blks_total"],
    &["heap_blks_scanned"],
    &["index_vacuum_count"],
    &["max_dead_tuples"],
    &["max_dead_tuple_bytes"],
    &["dead_tuple_bytes"],
    &["num_dead_tuples", "num_dead_item_ids"],
    &["n_live_tup", "live_tuples", "livetuples", "live_tup", "live_rows"],
    &["n_dead_tup", "dead_tuples", "deadtuples", "dead_tup", "dead_rows"],
];
/// Columns, each with the oldest and the newest version that has it.
const VERSIONS: [(&str, u32, u32); 10] = [
    ("max_dead_tuples", 0, 16),
    ("num_dead_tuples", 0, 16),
    ("max_dead_tuple_bytes", 17, u32::MAX),
    ("dead_tuple_bytes", 17, u32::MAX),
    ("num_dead_item_ids", 17, u32::MAX),
    ("delay_time", 18, u32::MAX),
    ("started_by", 19, u32::MAX),
    ("last_seq_scan", 16, u32::MAX),
    ("n_tup_newpage_upd", 16, u32::MAX),
    ("total_vacuum_time", 18, u32::MAX),
];
/// Either view is told by a column with one of these in its name. Other text need not be split.
const STEMS: [&[u8; 4]; 3] = [b"dead", b"blks", b"m_co"];
/// They tell a header from other lines.
const COMPANIONS: [&str; 4] = ["pid", "phase", "schemaname", "last_autovacuum"];

pub fn read(text: &str, entries: &mut Vec<LogEntry>) -> Result<()> {
    let is_stem = |word: &[u8]| STEMS.iter().any(|stem| word.eq_ignore_ascii_case(*stem));
    if !text.as_bytes().windows(STEMS[0].len()).any(is_stem) {
        return Ok(());
    }
    let is_known =
        |name: &str| COUNTS.iter().chain(&[TABLE, &COMPANIONS]).any(|names| names.contains(&name));
    for table in listing::tables(text, &is_known) {
        let columns = COUNTS.map(|names| table.column(names));
        let kind = match columns {
            // The view of CLUSTER counts blocks under the same names.
            _ if table.column(&["heap_tuples_scanned"]).is_some() => continue,
            [None, None, None, None, None, None, None, _, None] => continue,
            [None, None, None, None, None, None, None, ..] => LogKind::Statistics,
            _ => LogKind::Progress,
        };
        if table.has_open_quote {
            refuse!("A quotation in this listing never ends, so its later rows cannot be read.");
        }
        let [name, schema, phase] = [TABLE, &["schemaname"], &["phase"]].map(|it| table.column(it));
        for row in table.rows() {
            let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
            let counts = columns.map(|column| number(cell(column)));
            // Prose below the table, or a spreadsheet's sum.
            if counts.iter().all(Option::is_none) || row.cell(0).eq_ignore_ascii_case("total") {
                continue;
            }
            for ((column, count), names) in columns.iter().zip(counts).zip(COUNTS) {
                if count.is_none() && !cell(*column).is_empty() {
                    refuse!("\"{:.40}\" in the column {} is not a count.", cell(*column), names[0]);
                }
            }
            let name = match (cell(schema), cell(name)) {
                (schema, name) if schema.is_empty() || name.is_empty() => name.to_owned(),
                (schema, name) => format!("{schema}.{name}"),
            };
            let mut entry =
                LogEntry::new(kind, Some(name.as_str()).filter(|name| !name.is_empty()));
            let [pages, scanned, scans, slots, budget, bytes, in_store, live, dead] = counts;
            (entry.pages, entry.scanned_pages, entry.index_scans) = (pages, scanned, scans);
            (entry.max_dead_tuples, entry.remain) = (slots, live);
            // Until the scan begins, the view is all zeros.
            entry.maintenance_work_mem = budget.filter(|&budget| budget > 0);
            entry.dead_tuples = if kind == LogKind::Progress { in_store } else { dead };
            (entry.clues.store_bytes, entry.clues.phase) = (bytes, cell(phase).to_owned());
            for (column, oldest, newest) in VERSIONS {
                if table.column(&[column]).is_some() {
                    entry.narrow(oldest, newest);
                }
            }
            entries.push(entry);
        }
        if entries.is_empty() && table.reported == Some(0) {
            refuse!(
                "This listing has no rows. A VACUUM has one in the progress view only while it runs."
            );
        }
    }
    Ok(())
}

/// A count, or bytes as `pg_size_pretty` writes them.
fn number(cell: &str) -> Option<u64> {
    let number = if cell.ends_with('B') { parse_memory(cell).ok() } else { listing::whole(cell) };
    number.filter(|&number| number <= LARGEST_COUNT)
}
