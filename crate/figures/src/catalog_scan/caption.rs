//! The captions.

use super::calls::{Calls, Frame};
use super::search::{Reading, Search, Sight};
use compactify::page::{Tid, Xid};
use compactify::vacuum::catalog::ClassForm;
use compactify::vacuum::catalog::{Call, Holder, Path, PgClass, Verdict};
use compactify::words::{agree, count, large, number};

pub fn id(id: u32) -> String {
    large(id.into())
}

pub fn age(search: &Search, xid: Xid) -> String {
    u32::try_from(search.server.age(xid)).map_or("in the future".to_owned(), id)
}

/// A TOAST table's own name tells nothing, so its table's goes with it.
pub fn name(class: &PgClass, tid: Tid) -> String {
    let Some(row) = class.row(tid) else { return String::new() };
    let name = row.relname();
    let owns = |table: &ClassForm<'_>| table.reltoastrelid() == Some(row.oid());
    match name.starts_with("pg_toast_").then(|| class.rows().find(owns)).flatten() {
        Some(table) => format!("{} ({name})", table.relname()),
        None => name,
    }
}

/// Without `has_xids` only the ages are real.
pub fn search(class: &PgClass, search: &Search, sight: &Sight<'_>, has_xids: bool) -> String {
    match (sight.seen.last(), sight.update) {
        (_, Some(_)) => outcome(class, search, has_xids),
        (Some(reading), _) => row(class, search, reading),
        (None, _) => format!(
            "The minimum starts at the next transaction ID{}. Any table can only pull it back.",
            if has_xids { format!(", {}", id(search.server.next.xid.0)) } else { String::new() }
        ),
    }
}

fn row(class: &PgClass, search: &Search, reading: &Reading) -> String {
    let name = name(class, reading.tid);
    let age = reading.xid.map(|xid| age(search, xid)).unwrap_or_default();
    match reading.verdict {
        Verdict::Older => format!("{name} is {age} transactions old: the oldest so far."),
        Verdict::NoOlder => format!("{name} is {age} transactions old. The minimum stays."),
        Verdict::Bogus => format!("{name} has a value from the future. The scan stops here."),
        Verdict::Skipped => {
            let kind = match class.row(reading.tid).map(|row| row.relkind()) {
                Some(b'i' | b'I') => "an index",
                Some(b'v') => "a view",
                Some(b'S') => "a sequence",
                Some(b'p') => "a partitioned table",
                Some(b'f') => "a foreign table",
                Some(b'c') => "a composite type",
                _ => "a table",
            };
            format!("{name} is {kind}, and has no relfrozenxid.")
        }
    }
}

fn outcome(class: &PgClass, search: &Search, has_xids: bool) -> String {
    if let Some(tid) = search.scanned.bogus {
        return format!(
            "{} has a value from the future, so VACUUM trusts none: datfrozenxid and datminmxid \
             stay as they are. Freezing it puts the value right.",
            name(class, tid)
        );
    }
    let oldest = search.scanned.oldest.xid;
    let new = search.updated.map_or(oldest, |updated| updated.xid);
    let change = match search.server.current.map(|current| current.xid) {
        None if !has_xids => "datfrozenxid becomes the oldest relfrozenxid.".to_owned(),
        None => format!("datfrozenxid becomes {}.", id(new.0)),
        Some(old) if old == new && new != oldest => "datfrozenxid never moves back.".to_owned(),
        Some(old) if old == new => "datfrozenxid stays where it is.".to_owned(),
        Some(old) if search.server.age(old) < 0 => "datfrozenxid was in the future.".to_owned(),
        Some(old) => format!("datfrozenxid advances by {}.", id(new.0.wrapping_sub(old.0))),
    };
    let Some(first) = search.oldest.first() else {
        return format!("{change} Every table is frozen up to the present.");
    };
    let others = match search.holders.saturating_sub(1) {
        0 => String::new(),
        others => format!(" and {}", count(others, "other")),
    };
    format!(
        "{change} {}{others} {} it back, at an age of {} transactions.",
        name(class, first.tid),
        agree(search.holders, "holds", "hold"),
        age(search, oldest)
    )
}

pub fn lane(calls: &Calls, path: Path, frame: &Frame) -> String {
    let block = |holder: Holder| frame.pinned[holder as usize].unwrap_or(0);
    let text = match (frame.stack.last(), frame.row) {
        _ if !frame.begun && path == Path::Layered => {
            "Each row comes up through the catalog scan, the table access method and a slot. Step \
             forward to follow the first."
        }
        _ if !frame.begun => "The patch asks the heap itself, and needs no slot.",
        _ if frame.finished => {
            return format!(
                "{} took {} and {}. Every pin has been given back.",
                count(frame.rows, "row"),
                count(frame.counts.iter().sum(), "call"),
                count(frame.pins_taken, "pin")
            );
        }
        (None, row) => {
            let name = row.map(|(tid, _)| name(&calls.class, tid)).unwrap_or_default();
            return format!(
                "Row {} is {name}. The loop reads it in the buffer.",
                number(frame.rows)
            );
        }
        (Some(Call::ReadBuffer), _) => {
            return format!(
                "The scan pins page {}, and notes which rows are visible.",
                block(Holder::Scan)
            );
        }
        (Some(Call::IncrBufferRefCount), _) => {
            return format!(
                "A slot may outlive the scan's pin, so it pins page {} too.",
                block(Holder::Slot)
            );
        }
        (Some(Call::SystableGetnext), _) => "The loop asks the catalog scan for a row.",
        (Some(Call::TableScanGetnextslot), _) => {
            "Any kind of table could hold the catalog, so the call goes through a function pointer."
        }
        (Some(Call::HeapGetnextslot), _) => "It is a heap, which has to answer by filling a slot.",
        (Some(Call::HeapGetnext), _) => "The loop asks the heap for a row.",
        (Some(Call::HeapgettupPagemode), _) => {
            "The real work, the same on both paths: move on to the next visible tuple."
        }
        (Some(Call::ReleaseScanBuffer), _) => "The scan is done with its page, and unpins it.",
        (Some(Call::ExecStoreBufferHeapTuple), _) => "The tuple is handed to the slot.",
        (Some(Call::TtsBufferHeapStoreTuple), _) => "The slot keeps a pointer to it, not a copy.",
        (Some(Call::ReleaseSlotBuffer), _) => "The slot unpins the page of its last tuple.",
        (Some(Call::ExecClearTuple), _) => {
            "The scan is over. The slot is emptied, and unpins its page."
        }
        (Some(Call::ExecFetchSlotHeapTuple), _) => {
            "The loop wants a tuple, so it has to come out of the slot again."
        }
        (Some(Call::TtsBufferHeapGetHeapTuple), _) => {
            "Through another function pointer, the slot gives back the pointer that it was given."
        }
    };
    text.to_owned()
}
