//! The answer to the question about memory, in words and as a table.

use compactify::vacuum::table::{Answer, Curve, KB, Lanes, MB, memory_in_words};
use compactify::words::{count, large, number};
use compactify_kit::TableView;

/// From here on a setting is given in whole MB, unless that would mislead.
const ROUNDED_FROM: u64 = 16 * MB;

pub fn could_have_workers(setup: &Lanes) -> bool {
    setup.vacuum(0).parallel(true).workers() > 0
}

pub fn caption(setup: &Lanes, curves: &[Curve]) -> String {
    let workers = match setup.vacuum(0).workers() {
        0 if could_have_workers(setup) => {
            " It has no parallel workers, as with PARALLEL 0. A plain VACUUM of these indexes has them, and \
             from 17 can need more."
        }
        0 => "",
        _ => " From 17, parallel workers share a store that grows in larger steps.",
    };
    let exceptions = exceptions(curves, setup.servers[0].memory);
    format!(
        "How much memory does a table of {} {} in {} need for one index pass? For this only the stores run, so \
         the table may have billions of rows. The VACUUM has an index to clean, and may remove the dead.\
         {workers}{exceptions}",
        large(setup.table.rows),
        if setup.table.rows == 1 { "row" } else { "rows" },
        count(setup.table.pages() as usize, "page")
    )
}

/// Empty if all settings above the least are enough.
fn exceptions(curves: &[Curve], memory: u64) -> String {
    let exception = |curve: &Curve| {
        let answer = curve.answer?;
        let (first, last) = answer.except?;
        let (first, enough) = (memory_in_words(first), setting(last + KB, &answer, memory));
        Some(format!(
            " On {}, {first} is too little, and {enough} is enough again.",
            curve.versions()
        ))
    };
    let sentences: String = curves.iter().filter_map(exception).collect();
    if sentences.is_empty() {
        return sentences;
    }
    format!(" At each power of two the store starts to take larger blocks.{sentences}")
}

pub fn table(curves: &[Curve], memory: u64) -> Option<TableView> {
    let row = |curve: &Curve| {
        let answer = curve.answer?;
        let passes = answer.passes.map_or("rejected".to_owned(), |passes| number(passes as usize));
        let needs = answer.one_pass.map(|least| setting(least, &answer, memory));
        Some(vec![curve.versions(), needs.unwrap_or("more than the 1GB limit".to_owned()), passes])
    };
    let rows: Vec<_> = curves.iter().filter_map(row).collect();
    (!rows.is_empty()).then(|| TableView {
        title: "The least maintenance_work_mem for one index pass".to_owned(),
        head: vec![
            "PostgreSQL".to_owned(),
            "needs".to_owned(),
            format!("passes with {}", memory_in_words(memory)),
        ],
        rows,
    })
}

/// Rounding up must not reach what is too little, nor pass the user's own `memory`.
fn setting(exact: u64, answer: &Answer, memory: u64) -> String {
    let rounded = exact.next_multiple_of(MB);
    let misleads = answer.except.is_some_and(|(first, _)| (exact..=rounded).contains(&first))
        || (exact..rounded).contains(&memory);
    memory_in_words(if exact < ROUNDED_FROM || misleads { exact } else { rounded })
}
