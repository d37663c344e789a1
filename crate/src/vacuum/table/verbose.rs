//! The summary as VACUUM VERBOSE words it since 15, less the lines that we do not model.

use super::{MB, Settings, Vacuum, VacuumResult};

/// The lines about pages, tuples and the index scan.
pub fn counts(result: &VacuumResult, settings: &Settings) -> String {
    let &VacuumResult {
        index_scans, pages, removed, remain, not_yet_removable, dead_pages, ..
    } = result;
    let share = |part: u32| {
        let percent = if pages == 0 { 100.0 } else { 100.0 * f64::from(part) / f64::from(pages) };
        format!("{}% of total", two_places(percent))
    };
    // Eager scans are for pages that are all visible already, and here none is.
    let eagerly = if settings.version.scans_eagerly() { ", 0 eagerly scanned" } else { "" };
    let dead_items = if dead_pages > 0 { removed } else { 0 };
    let (verdict, fate) = match (result.indexes_skipped, index_scans > 0 && settings.indexes > 0) {
        (true, _) => ("bypassed", format!("have {dead_items} dead item identifiers")),
        (_, needed) => (
            if needed { "needed" } else { "not needed" },
            format!("had {dead_items} dead item identifiers removed"),
        ),
    };
    format!(
        "finished vacuuming \"t\": index scans: {index_scans}\n\
         pages: 0 removed, {pages} remain, {pages} scanned ({}){eagerly}\n\
         tuples: {removed} removed, {remain} remain, {not_yet_removable} are dead but not yet removable\n\
         index scan {verdict}: {dead_pages} pages from table ({}) {fate}",
        share(pages),
        share(dead_pages)
    )
}

/// The lines about workers and memory, each after a line break. `all_stores_bytes` adds up each
/// store that was filled, and the empty one that is left at the end.
pub fn resources(result: &VacuumResult, vacuum: &Vacuum, all_stores_bytes: u64) -> String {
    let (workers, scans) = (vacuum.workers(), result.index_scans);
    let workers = match (workers, workers * scans) {
        (0, _) => String::new(),
        // A B-tree needs a worker for its cleanup only if it has not been scanned.
        (_, 0) => {
            format!("\nparallel workers: index cleanup: {workers} planned, {workers} launched")
        }
        (_, all) => {
            format!("\nparallel workers: index vacuum: {all} planned, {all} launched in total")
        }
    };
    let resets = scans + u32::from(result.indexes_skipped);
    let [used, limit] = [all_stores_bytes, vacuum.settings.memory]
        .map(|bytes| two_places(bytes as f64 / MB as f64));
    format!(
        "{workers}\nmemory usage: dead item storage {used} MB accumulated across {resets} reset{} \
         (limit {limit} MB each)",
        if resets == 1 { "" } else { "s" }
    )
}

/// C's `%.2f`, which rounds the exact binary value, and a tie to the even digit: 3.125 is 3.12.
fn two_places(value: f64) -> String {
    /// In units this small, any value that does not round to zero is a whole number.
    const ONE: u128 = 1 << 64;
    let exact = (value * ONE as f64) as u128 * 100;
    let (below, rest) = ((exact / ONE) as u64, exact % ONE);
    let hundredths = below + u64::from(rest > ONE / 2 || rest == ONE / 2 && below % 2 == 1);
    format!("{}.{:02}", hundredths / 100, hundredths % 100)
}
