//! A lane's moment in words, and as a row of `pg_stat_progress_vacuum`.

use super::lane::Lane;
use compactify::store::array::TID_SIZE;
use compactify::vacuum::table::{Progress, VacuumPhase, VacuumResult, memory_in_words};
use compactify::words::{count, large, size, span};
use compactify_kit::Fact;

pub fn caption(lane: &Lane, step: Option<&Progress>) -> String {
    let (table, server) = (&lane.table, &lane.server);
    let Some(step) = step else {
        return format!(
            "The table has {} in {}, and the store may take {}.",
            count(table.rows as usize, "row"),
            count(table.pages() as usize, "page"),
            memory_in_words(server.memory)
        );
    };
    let (dead, pass) = (large(step.dead_items), step.index_scans + 1);
    match (step.phase, &lane.result) {
        (VacuumPhase::Done, Some(result)) => ending(lane, result, step),
        (VacuumPhase::VacuumingIndexes, _) => {
            let reason = if step.scanned < table.pages() {
                "The store is full"
            } else {
                "The heap is scanned"
            };
            let indexes = match lane.indexes_in_hand(step).into_inner() {
                (first, last) if first == last => format!("index {first}"),
                (first, last) => format!("indexes {}, side by side,", span(first..=last)),
            };
            let pass = if step.indexes_done >= server.indexes.into() { pass - 1 } else { pass };
            format!(
                "{reason}. In pass {pass}, each of the {} entries of {indexes} is looked up in it.",
                large(step.entries)
            )
        }
        (VacuumPhase::VacuumingHeap, _) => {
            "No index leads to the dead pointers now, so the second pass frees them.".to_owned()
        }
        _ if server.old_transaction => {
            "Each page is read, but the old snapshot can still see its dead tuples.".to_owned()
        }
        _ if server.indexes == 0 => {
            "With no index to clean, each page is pruned and its pointers freed in one visit."
                .to_owned()
        }
        _ => format!(
            "Pages are pruned and compacted. The store holds {dead} dead TIDs in {}.",
            size(step.store_bytes)
        ),
    }
}

fn ending(lane: &Lane, result: &VacuumResult, last: &Progress) -> String {
    let server = &lane.server;
    if result.not_yet_removable > 0 {
        format!(
            "Nothing was removed: an old transaction can still see {} dead tuples.",
            large(result.not_yet_removable)
        )
    } else if result.removed == 0 {
        "No tuple was dead, so the indexes were left alone.".to_owned()
    } else if server.indexes == 0 {
        "One visit to each page was enough, and no store was needed.".to_owned()
    } else if result.indexes_skipped {
        "Under 2% of the pages had dead items, so the indexes were skipped. The dead pointers wait for the next VACUUM.".to_owned()
    } else {
        format!(
            "Done, after {} of each index and {} lookups. The store took up to {}.",
            count(result.index_scans as usize, "scan"),
            large(last.lookups),
            size(result.peak_store_bytes)
        )
    }
}

/// The view counted tuples up to 16, and counts bytes from 17.
pub fn progress_row(lane: &Lane, progress: &Progress, begun: bool) -> Vec<Fact> {
    let phase = match progress.phase {
        _ if !begun => "initializing",
        VacuumPhase::ScanningHeap => "scanning heap",
        VacuumPhase::VacuumingIndexes => "vacuuming indexes",
        VacuumPhase::VacuumingHeap => "vacuuming heap",
        VacuumPhase::Done => "performing final cleanup",
    };
    let mut columns = vec![
        ("heap_blks_total", lane.table.pages().into()),
        ("heap_blks_scanned", progress.scanned.into()),
        ("heap_blks_vacuumed", progress.vacuumed.into()),
        ("index_vacuum_count", progress.index_scans.into()),
    ];
    if lane.server.version.has_tid_store() {
        let in_indexes = progress.phase == VacuumPhase::VacuumingIndexes;
        columns.extend([
            ("max_dead_tuple_bytes", lane.server.memory),
            ("dead_tuple_bytes", progress.store_bytes),
            ("num_dead_item_ids", progress.dead_items),
            ("indexes_total", if in_indexes { lane.server.indexes.into() } else { 0 }),
            (
                "indexes_processed",
                lane.index_shares(progress).filter(|&share| share == 1.0).count() as u64,
            ),
        ]);
    } else {
        columns.extend([
            ("max_dead_tuples", progress.capacity_bytes / TID_SIZE as u64),
            ("num_dead_tuples", progress.dead_items),
        ]);
    }
    let version = lane.server.version;
    // As after a VACUUM that was typed in: it takes no pauses, and has nothing old to freeze.
    let latest = [
        ("delay_time", "0", version.shows_delay_time()),
        ("mode", "normal", version.shows_vacuum_mode()),
        ("started_by", "manual", version.shows_vacuum_mode()),
    ];
    [Fact::new("phase", phase)]
        .into_iter()
        .chain(columns.into_iter().map(|(name, value)| Fact::new(name, large(value))))
        .chain(
            latest
                .into_iter()
                .filter(|&(.., shown)| shown)
                .map(|(name, value, _)| Fact::new(name, value)),
        )
        .collect()
}
