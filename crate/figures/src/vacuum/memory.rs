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
    let has_exception =
        curves.iter().any(|curve| curve.answer.is_some_and(|it| it.except.is_some()));
    let exception = if has_exception {
        " More can be too little, since from each power of two on the store takes larger blocks."
    } else {
        ""
    };
    format!(
        "How much memory do {} rows in {} need for one index pass? For this only the stores run, so \
         the table may have billions of rows. The VACUUM has an index to clean, and may remove the dead.\
         {workers}{exception}",
        large(setup.table.rows),
        count(setup.table.pages() as usize, "page")
    )
}

pub fn table(curves: &[Curve], memory: u64) -> Option<TableView> {
    let row = |curve: &Curve| {
        let answer = curve.answer?;
        let passes = answer.passes.map_or("rejected".to_owned(), |passes| number(passes as usize));
        Some(vec![curve.versions(), needs(&answer, memory), passes])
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

fn needs(answer: &Answer, memory: u64) -> String {
    let Some(least) = answer.one_pass else { return "more than the 1GB limit".to_owned() };
    let too_little = answer.except.map_or(u64::MAX, |(first, _)| first);
    // Rounding up must not reach what is too little, nor pass the user's own setting.
    let setting = |exact: u64| {
        let rounded = exact.next_multiple_of(MB);
        let misleads =
            (exact..=rounded).contains(&too_little) || (exact..rounded).contains(&memory);
        memory_in_words(if exact < ROUNDED_FROM || misleads { exact } else { rounded })
    };
    match answer.except {
        Some((first, last)) => format!(
            "{} (but {} is too little, until {})",
            setting(least),
            memory_in_words(first),
            setting(last + KB)
        ),
        None => setting(least),
    }
}
