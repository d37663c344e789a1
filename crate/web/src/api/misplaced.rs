//! Names the right function for an input that was given to the wrong one.

use compactify::error::Error;
use compactify::input::{self, ClassListing, Options, read_pg_class};
use compactify::vacuum::log::is_vacuum_log;

/// A listing or a page shows in this much of an input. A log's one VACUUM may be anywhere.
const HEAD_BYTES: usize = 1 << 19;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    VacuumLog,
    PgClass,
    Page,
}

/// The file of `pg_class` is made of heap pages too, so it comes before them.
const READERS: [(Subject, &str, &str); 3] = [
    (Subject::VacuumLog, "a report of VACUUM", "readVacuumLog() or <pg-vacuum>"),
    (Subject::PgClass, "pg_class", "frozenHorizon() or <pg-catalog-scan>"),
    (Subject::Page, "a heap page", "HeapPage.from() or <pg-heap-page>"),
];

/// What to say when the reader of `wanted` has refused `input` with `error`.
pub fn blame(input: &[u8], wanted: Subject, error: Error) -> Error {
    // Of another table's file, the reader of pg_class has more to say.
    if wanted != Subject::VacuumLog && !input::is_text(input) {
        return error;
    }
    match READERS.into_iter().find(|&(other, ..)| other != wanted && other.is(input)) {
        Some((_, what, reader)) => {
            let expected = READERS[wanted as usize].1;
            Error(format!("This is {what}, not {expected}. Give it to {reader}."))
        }
        None => error,
    }
}

impl Subject {
    fn is(self, input: &[u8]) -> bool {
        let head = &input[..input.len().min(HEAD_BYTES)];
        match self {
            Self::VacuumLog => is_vacuum_log(input),
            Self::PgClass => {
                !matches!(ClassListing::find(head, None, None), Ok(None))
                    || read_pg_class(head, None).is_ok()
            }
            Self::Page => input::read(head, &Options::default()).is_ok(),
        }
    }
}
