//! A table of equal rows and a server, as near as they come to an entry of a log.

use super::Question;
use super::attributes::Fields;
use compactify::page::{MAX_TUPLES, Version};
use compactify::store::DEFAULT_BUDGET;
use compactify::vacuum::log::LogEntry;
use compactify::vacuum::table::*;
use compactify::words::large;
use compactify_kit::Fact;

/// For a text that does not tell: rows of 128 bytes.
const USUAL_ROWS_PER_PAGE: u64 = 61;
const MOST_INDEXES: u64 = 8;
/// The last version with an array.
const ARRAY: u32 = 16;

/// `None` if the entry tells too little, or its table is larger than any that is modelled.
pub fn of(entry: &LogEntry) -> Option<(Fields, Question)> {
    let is_held = entry.not_yet_removable > entry.removed;
    let table = table(entry, is_held)?;
    // If the text leaves open which store it was, both stand side by side.
    let (oldest, newest) = entry.versions;
    let newest = newest.min(Version::DEFAULT.major()).max(oldest);
    let major = if oldest <= ARRAY { newest.min(ARRAY) } else { newest };
    let is_parallel = entry.parallel == Some(true);
    let has_no_index = entry.index_scans == Some(0)
        && entry.removed > Some(0)
        && entry.memory_for_one_pass.is_none();
    let indexes = entry.indexes.unwrap_or(u64::from(!has_no_index) + u64::from(is_parallel));
    let mut settings = Settings::new(Version::new(major).ok()?, DEFAULT_BUDGET);
    settings.indexes = indexes.min(MOST_INDEXES) as u32;
    let memory = memory(entry, Vacuum::new(table, settings).parallel(is_parallel));

    let mut fields = vec![
        Fact::new("rows", large(table.rows)),
        Fact::new("tuple-size", table.tuple_size.to_string()),
        Fact::new("delete", table.deletes.to_string()),
        Fact::new("indexes", settings.indexes.to_string()),
        Fact::new("memory", memory_in_words(memory)),
        Fact::new("postgres", major.to_string()),
    ];
    fields.extend((newest > major).then(|| Fact::new("compare", newest.to_string())));
    fields.extend(Fact::flag("parallel", is_parallel));
    fields.extend(Fact::flag("old-transaction", is_held));
    fields.extend(Fact::flag("skip-indexes", entry.index_scans == Some(0)));
    let question = if table.ensure_buildable().is_ok() { Question::Run } else { Question::Memory };
    Some((Fields::from_attributes(&fields[..].into()), question))
}

fn table(entry: &LogEntry, is_held: bool) -> Option<Table> {
    let projected = entry.projection().map(|(tids, _)| tids);
    let freed = projected.or(entry.dead_items).or(entry.removed).or(entry.dead_tuples)?;
    let dead = if is_held { entry.not_yet_removable? } else { freed };
    let rows = entry.remain.map(|remain| remain + freed);
    let rows = rows.or(entry.pages.map(|pages| pages * USUAL_ROWS_PER_PAGE))?.max(dead);
    let pages = entry.pages.unwrap_or(rows.div_ceil(USUAL_ROWS_PER_PAGE));
    if rows == 0 || pages == 0 {
        return None;
    }
    let share = dead as f64 / rows as f64;
    // No more digits than the field can show.
    let steps = if share < 0.01 { 1e6 } else { 1e3 };
    let share = (share * steps).round() / steps;
    // Dead rows that lie together dirty about their own share of the pages.
    let (packed, spread) = ((share * pages as f64) as u64, dead.min(pages));
    let deletes = match entry.dead_pages.filter(|_| !is_held) {
        Some(dirty) if 2 * dirty < packed + spread => Deletes::Clustered(share),
        _ if dead > 0 && rows % dead == 0 => Deletes::Every((rows / dead).try_into().ok()?),
        _ => Deletes::Random(share),
    };
    let rows_per_page = rows.div_ceil(pages).min(MAX_TUPLES as u64) as u32;
    let size = Table::with_rows_per_page(rows, rows_per_page, deletes).ok()?.tuple_size;
    Table::with_tuple_size(rows, size, deletes).ok()
}

/// The server's own setting, or else a round one that gives as many passes.
fn memory(entry: &LogEntry, mut vacuum: Vacuum) -> u64 {
    let smallest = Settings::least_memory(vacuum.settings.version);
    let need = entry.memory_for_one_pass.map_or(0, |range| range.most.unwrap_or(range.least));
    let scans = match (entry.maintenance_work_mem, entry.index_scans) {
        (Some(memory), _) => return memory.max(smallest),
        (None, Some(scans @ 2..)) => scans,
        (None, Some(1)) => return need.next_power_of_two().max(DEFAULT_BUDGET),
        _ => return DEFAULT_BUDGET,
    };
    let mut census = Census::new(&vacuum.table);
    if vacuum.table.ensure_buildable().and_then(|()| census.take(u32::MAX)).is_err() {
        return (need / scans).next_multiple_of(MB).max(smallest);
    }
    let mut memory = smallest;
    loop {
        vacuum.settings.memory = memory;
        if !census.result_of(&vacuum).is_ok_and(|result| u64::from(result.index_scans) > scans) {
            return memory;
        }
        // An eighth of a power of two.
        memory += 1 << (memory.ilog2() - 3);
    }
}
