//! The report on a table, in sentences.

use super::findings::{Ranges, TableReport, bloat};
use super::survey::{Sighting, TableSurvey};
use crate::page::BLCKSZ;
use crate::vacuum::table::{KB, memory_in_words};
use crate::words::{count, decimal, large, size};
use compactify_engine::survey::TransactionLog;
use std::ops::Range;

/// `3`, or `3 to 5`.
fn between([least, most]: [u64; 2], show: &dyn Fn(u64) -> String) -> String {
    let (least, most) = (show(least), show(most));
    if least == most { least } else { format!("{least} to {most}") }
}

fn size_of_blocks(blocks: u64) -> String {
    size(blocks * BLCKSZ as u64)
}

/// One paragraph each for the rows, VACUUM, VACUUM FULL and the memory.
pub fn summary(
    survey: &TableSurvey,
    report: &TableReport,
    range: &Ranges,
    too_little: Range<u64>,
) -> Vec<String> {
    let blocks = u64::from(report.blocks);
    let mut rows = format!(
        "In {} ({}) there are {} live and {} dead rows.",
        count(report.blocks as usize, "block"),
        size_of_blocks(blocks),
        between(range.live, &large),
        between(range.dead, &large)
    );
    if let (1.., Some(horizon)) = (range.not_yet_removable[1], survey.outcomes.horizon()) {
        rows += &format!(
            " Of the dead, {} cannot be removed while the horizon is held back at transaction {}.",
            between(range.not_yet_removable, &large),
            horizon.0
        );
    }

    let [least, most] = range.blocks_after_vacuum_full;
    let share = |after| format!("{}%", decimal(100.0 * bloat(report.blocks, after)));
    let full = format!(
        "VACUUM FULL leaves {} at fillfactor {}, so the bloat is {}.",
        between([least, most], &size_of_blocks),
        report.fillfactor,
        between([most, least], &share)
    );
    vec![rows, vacuum(survey, report, range), full, memory(survey, report, range, too_little)]
}

fn vacuum(survey: &TableSurvey, report: &TableReport, range: &Ranges) -> String {
    let returned = range.blocks_after_vacuum.map(|after| u64::from(report.blocks) - after);
    let mut text = format!(
        "VACUUM frees {} within the pages, and gives {} back to the operating system.",
        between(range.bytes_freed, &size),
        match returned {
            [0, _] => "nothing".to_owned(),
            [most, least] => between([least, most], &size_of_blocks),
        }
    );
    let [only] = &survey.forecasts[..] else { return text };
    if report.bytes_reusable > 0 {
        text += &format!(" Afterwards {} is free for reuse.", size(report.bytes_reusable));
    }
    let vacuumed = only.vacuum(survey.version(), survey.indexes());
    if vacuumed.skips_indexes {
        text += " Under 2% of the blocks have dead pointers, so it skips the indexes and keeps \
                 those pointers, unless it is given INDEX_CLEANUP ON.";
    } else if vacuumed.empty_tail > 0 {
        text += &format!(
            " The table ends in {}, too few to cut off: that takes 1,000, or a sixteenth of it.",
            count(vacuumed.empty_tail as usize, "empty block")
        );
    }
    text
}

fn memory(
    survey: &TableSurvey,
    report: &TableReport,
    range: &Ranges,
    too_little: Range<u64>,
) -> String {
    let (tids, postgres) = (between(range.dead_tids, &large), report.postgres);
    let need = match report.memory_for_one_pass {
        _ if survey.indexes() == 0 => return "With no index, VACUUM stores no dead TIDs.".into(),
        _ if range.dead_tids[1] == 0 => return "There are no dead TIDs to store.".into(),
        None => "more than the 1 GB that it can use".to_owned(),
        Some(least) => format!("a maintenance_work_mem of {}", memory_in_words(least)),
    };
    let mut text =
        format!("For one index pass over {tids} dead TIDs, PostgreSQL {postgres} needs {need}");
    if !too_little.is_empty() && survey.version().has_tid_store() {
        let gap = between([too_little.start, too_little.end - KB], &memory_in_words);
        text += &format!(" (but {gap} is too little, since it then allocates larger blocks)");
    }
    if survey.indexes() > 1 && survey.version().has_tid_store() {
        text += ", or more with parallel workers";
    }
    text + "."
}

/// What had to be assumed or left out.
pub fn notes(survey: &TableSurvey) -> Vec<String> {
    let (seen, outcomes, mut notes) = (&survey.seen, &survey.outcomes, Vec::new());
    if seen.doubts.blocks > 0 {
        notes.push(format!(
            "Nothing {} says what became of {}, first met in block {}. That leaves {} in doubt.",
            if outcomes.has_files() { "on the pages or in pg_xact" } else { "on the pages" },
            survey.doubts.names(),
            large(seen.doubts.first.into()),
            count(survey.doubtful as usize, "row")
        ));
    }
    if survey.pending > 0 {
        let mut note = format!(
            "Transactions that have not ended wrote {}, counted as live.",
            count(survey.pending as usize, "row")
        );
        if outcomes.has_files() {
            note += " If they have ended by now, run CHECKPOINT, which writes pg_xact out.";
        }
        notes.push(note);
    }
    for (Sighting { blocks, first }, fault) in [
        (seen.damaged, "Damaged, and left out"),
        (seen.other, "Not heap pages, and left out"),
        (seen.checksum_mismatches, "With a checksum mismatch"),
        (seen.misplaced, "Out of place, as if earlier ones were missing"),
    ] {
        if blocks > 0 {
            let (blocks, first) = (count(blocks as usize, "block"), large(first.into()));
            notes.push(format!("{fault}: {blocks}, first block {first}."));
        }
    }
    if survey.scan.filled > 0 {
        let [found, whole] = [survey.scan.filled as u64, BLCKSZ as u64].map(large);
        notes.push(format!("The last block is cut short, at {found} of {whole} bytes."));
    }
    if let Some(first @ 1..) = survey.scan.first_block {
        let first = large(first.into());
        notes.push(format!("This is only part of the table: it starts at block {first}."));
    }
    if seen.mixed_columns.blocks > 0 || outcomes.settings.dropped_columns.is_some_and(|n| n > 0) {
        notes.push(
            "Columns were added or dropped. VACUUM FULL writes each row with the present ones, so \
             its size may differ."
                .to_owned(),
        );
    }
    notes
}
