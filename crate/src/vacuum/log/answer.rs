//! An entry in plain words.

use super::memory::{LARGEST_ARRAY, array_for};
use super::{LogEntry, LogKind, MemoryRange};
use crate::store::DEFAULT_BUDGET;
use crate::store::array::MAX_TIDS;
use crate::vacuum::table::{KB, MB, memory_in_words};
use crate::words::large;

/// From here on a setting is given in whole MB.
const ROUNDED_FROM: u64 = 16 * MB;
/// By default autovacuum starts when so many rows are dead, and a fifth of the live ones more.
const THRESHOLD: u64 = 50;
const SCALE: u64 = 5;
/// VACUUM may skip the indexes if fewer than one page in so many has dead items.
const BYPASS: u64 = 50;

pub fn title(entry: &LogEntry) -> String {
    let kind = ["VACUUM", "Autovacuum", "VACUUM FULL", "A running VACUUM", "Statistics"];
    let table = entry.table.as_deref().unwrap_or("a table that the text does not name");
    let oid =
        if table.bytes().all(|byte| byte.is_ascii_digit()) { "the table with OID " } else { "" };
    format!("{} of {oid}{table}", kind[entry.kind as usize])
}

pub fn needs_attention(entry: &LogEntry) -> bool {
    let is_running = entry.kind == LogKind::Progress && entry.scanned_pages < entry.pages;
    entry.index_scans > Some(u64::from(!is_running))
        || entry.not_yet_removable > Some(0)
        || entry.clues.failsafe
        || threshold(entry).is_some_and(|threshold| entry.dead_tuples > Some(threshold))
}

pub fn paragraphs(entry: &LogEntry) -> Vec<String> {
    let what_happened = match entry.kind {
        LogKind::Progress => progress(entry),
        LogKind::Statistics => statistics(entry),
        LogKind::Full => {
            "VACUUM FULL rewrites the table and its indexes, so it makes no passes.".to_owned()
        }
        LogKind::Verbose | LogKind::Autovacuum => passes(entry),
    };
    let mut paragraphs = vec![what_happened, kept(entry), pinned(entry), advice(entry)];
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs
}

/// `1 page`, `2 pages`. Unlike a `usize`, this holds any count of a log.
fn counted(n: u64, noun: &str) -> String {
    let ending = [["s", "es"][usize::from(noun.ends_with('s'))], ""][usize::from(n == 1)];
    format!("{} {noun}{ending}", large(n))
}

/// Rounded up, which is safe for the top of a range.
fn setting(bytes: u64) -> String {
    memory_in_words(bytes.next_multiple_of(if bytes < ROUNDED_FROM { KB } else { MB }))
}

fn between(least: u64, most: u64) -> String {
    let least = if least < ROUNDED_FROM { least } else { least / MB * MB };
    format!("between {} and {}", memory_in_words(least), setting(most))
}

fn passes(entry: &LogEntry) -> String {
    let tids = entry.dead_items.map_or("the dead TIDs".to_owned(), |n| counted(n, "dead TID"));
    if entry.clues.failsafe {
        return "The table was so close to transaction ID wraparound that VACUUM gave up on the \
            indexes, to finish freezing sooner. Vacuum it again to clean them."
            .to_owned();
    }
    if entry.clues.bypassed {
        let is_few = entry.dead_pages.map(|dirty| dirty * BYPASS) < entry.pages;
        let cause = if is_few { "under 2% of the pages had any" } else { "INDEX_CLEANUP was off" };
        return format!(
            "VACUUM skipped the indexes and left {tids} for next time, because {cause}."
        );
    }
    let cut = if entry.clues.is_cut {
        " The excerpt is cut short, so there may have been more."
    } else {
        ""
    };
    match entry.index_scans {
        None => "The excerpt does not say how many index passes there were.".to_owned(),
        Some(0) if entry.dead_items.or(entry.removed) > Some(0) => {
            "VACUUM made no index pass: no index pointed to the rows that it removed.".to_owned()
        }
        Some(0) => "VACUUM made no index pass, as it found no dead TIDs to remove.".to_owned(),
        Some(1) if entry.clues.is_cut => format!("VACUUM made 1 index pass, for {tids}.{cut}"),
        Some(1) => {
            format!("VACUUM made 1 index pass, for {tids}. More memory would not have helped.")
        }
        Some(scans) => format!(
            "VACUUM made {}, because {tids} did not fit in its memory at once. Each time that \
             was full, it had to read every index from end to end.{cut}{}",
            counted(scans, "index pass"),
            memory_then(entry)
        ),
    }
}

fn memory_then(entry: &LogEntry) -> String {
    let was = match (entry.maintenance_work_mem, entry.array_was()) {
        (Some(bytes), _) => memory_in_words(bytes),
        (_, Some((least, most))) if !entry.may_have_tree() && least <= most.min(LARGEST_ARRAY) => {
            between(least, most.min(LARGEST_ARRAY))
        }
        _ => return String::new(),
    };
    format!(" The memory that it could use was {was}.")
}

fn progress(entry: &LogEntry) -> String {
    let mut text = match (entry.scanned_pages, entry.pages) {
        (Some(scanned), Some(pages)) => {
            format!("It has scanned {} of {}", large(scanned), counted(pages, "page"))
        }
        _ => "It is under way".to_owned(),
    };
    if let Some(scans) = entry.index_scans {
        text += &format!(", and has finished {}", counted(scans, "index pass"));
    }
    text += ". A pass begins whenever the dead TIDs fill its memory";
    if let Some(bytes) = entry.maintenance_work_mem {
        text += &format!(" of {}", memory_in_words(bytes));
    }
    text += ", and at the end.";
    if let Some(((_, bytes), memory)) = entry.projection().zip(entry.maintenance_work_mem)
        && entry.scanned_pages < entry.pages
    {
        text += &format!(
            " If the rest of the table is like this part, it will make about {} in all",
            counted(bytes.div_ceil(memory.max(1)).max(1), "pass")
        );
        // Small trees take far more together than one large one would.
        if !entry.may_have_tree() {
            text += &format!(", where one would take about {}", setting(bytes));
        }
        text += ".";
    }
    text
}

fn threshold(entry: &LogEntry) -> Option<u64> {
    entry.remain.filter(|_| entry.kind == LogKind::Statistics).map(|live| THRESHOLD + live / SCALE)
}

fn statistics(entry: &LogEntry) -> String {
    let Some(dead) = entry.dead_tuples else { return "The row has no n_dead_tup.".to_owned() };
    let mut text = format!("The server estimates {}", counted(dead, "dead row"));
    if let Some((threshold, live)) = threshold(entry).zip(entry.remain) {
        text += &format!(
            " beside {}. By default, autovacuum starts above {}",
            counted(live, "live one"),
            large(threshold)
        );
        if dead > threshold {
            text += ". If they outlast a VACUUM, an old snapshot keeps them, and VACUUM VERBOSE says so";
        }
    }
    text + "."
}

fn kept(entry: &LogEntry) -> String {
    let Some(rows) = entry.not_yet_removable.filter(|&rows| rows > 0) else { return String::new() };
    let mut text = format!(
        "It could not remove {}, which an old snapshot may still need",
        counted(rows, "dead row")
    );
    if let Some(cutoff) = entry.cutoff {
        text += &format!(": whatever was deleted from transaction {cutoff} on had to stay");
    }
    if let Some(age) = entry.clues.cutoff_age {
        text += &format!(", and that was {} ago", counted(age, "transaction"));
    }
    text + ". More memory does not help. Look for a long transaction (backend_xmin and backend_xid \
        in pg_stat_activity), a prepared one (pg_prepared_xacts), a replication slot (xmin in \
        pg_replication_slots) or a standby's feedback (backend_xmin in pg_stat_replication). End \
        it, and vacuum again."
}

fn pinned(entry: &LogEntry) -> String {
    match entry.clues.pinned_pages {
        0 => String::new(),
        pages => format!(
            "It could not prune {} that other sessions had pinned. The next VACUUM tries again.",
            counted(pages, "page")
        ),
    }
}

fn advice(entry: &LogEntry) -> String {
    let was_enough =
        entry.index_scans == Some(1) && !entry.clues.is_cut && entry.kind != LogKind::Progress;
    if !entry.needs_store() || was_enough && entry.dead_items.is_none() {
        return String::new();
    }
    let is_either = entry.may_have_array() && entry.may_have_tree();
    let mut text = String::new();
    if is_either {
        text = format!("This could be PostgreSQL {}. ", entry.versions_in_words());
    }
    if entry.may_have_array() {
        text += if is_either { "Up to 16, one pass " } else { "One pass " };
        text += &with_array(entry);
    }
    if entry.may_have_tree() {
        text += if is_either { "From 17, one pass " } else { "One pass " };
        text += &with_tree(entry);
    }
    let most = entry.memory_for_one_pass.and_then(|range| range.most);
    let has_overflowed = entry.index_scans > Some(1) || entry.kind == LogKind::Progress;
    match most.filter(|_| !was_enough) {
        Some(most) if most <= DEFAULT_BUDGET && !has_overflowed => {
            text += "The default maintenance_work_mem of 64MB is enough.";
        }
        Some(most) => {
            text += &format!("To be safe, set maintenance_work_mem to {} or more.", setting(most));
            if entry.kind == LogKind::Progress {
                text += " That is for the next VACUUM.";
            }
            if entry.kind != LogKind::Verbose {
                text += " Autovacuum takes autovacuum_work_mem instead, unless that is -1.";
            }
        }
        None => {}
    }
    text.trim_ascii_end().to_owned()
}

fn needs(MemoryRange { least, most }: MemoryRange) -> String {
    match most {
        // Within a hundredth, a range says no more than its top.
        Some(most) if most - least <= most / 100 => format!("needs {}", setting(most)),
        Some(most) => format!("needs {}", between(least, most)),
        None => format!("needs at least {}", memory_in_words(least)),
    }
}

fn with_array(entry: &LogEntry) -> String {
    let limit = format!("the array takes at most 1GB, or {} TIDs", large(MAX_TIDS as u64));
    let Some(range) = entry.for_array() else {
        return format!(
            "is out of reach: {limit}. Set 1GB and vacuum more often, or move to 17 or later. "
        );
    };
    let mut text = format!("{}, at 6 bytes for each TID. ", needs(range));
    if entry.kind == LogKind::Progress {
        text += "The row does not tell how many are still to come. ";
    } else if entry.kind != LogKind::Statistics
        && (entry.dead_items.is_none() || entry.clues.is_cut)
    {
        text += "The text does not count them all. ";
        if let Some(likely) = entry.removed.and_then(array_for).filter(|&it| it >= range.least) {
            text += &format!("If each removed row left one, {} is enough. ", setting(likely));
        }
        if let Some(scans) = entry.index_scans.filter(|&scans| scans > 1 && !entry.clues.is_cut) {
            text += &format!("It never needs more than {scans} times the memory that it had. ");
        }
    }
    if range.most.is_none() {
        text +=
            &format!("No setting is sure to be enough, as {limit}. More than 1GB does not help. ");
    }
    text
}

fn with_tree(entry: &LogEntry) -> String {
    let range = entry.for_tree(entry.parallel);
    let mut text = needs(range);
    text += match entry.parallel {
        _ if range.most == Some(range.least) => ". ",
        Some(true) => {
            ", depending on where the dead rows lie. Parallel workers share a store that grows in large steps. "
        }
        Some(false) => ", depending on where the dead rows lie. ",
        None => ", depending on where the dead rows lie and on parallel workers. ",
    };
    if let Some(most) = entry.for_tree(Some(true)).most
        && entry.parallel == Some(false)
        && entry.indexes > Some(1)
    {
        text += &format!(
            "With parallel workers, which this one did not have, it can need {}. ",
            setting(most)
        );
    }
    text
}
