//! The reader's own log: its entries, and the answer to the one that is chosen.

use super::{VacuumFigure, likeness};
use compactify::error::Result;
use compactify::input::MAX_TEXT_BYTES;
use compactify::vacuum::log::{LogEntry, read_vacuum_log};
use compactify::words::{large, number};
use compactify_kit::{Choice, Files, Upload};
use serde::Serialize;
use std::ops::Range;
use tsify::Tsify;

/// A longer menu would be of no use.
const LISTED: usize = 100;
const SET_UP: &str = "The figure is set up with a table like this one. Its rows are all equal and its deletes \
    are a guess, so for the setting, go by the answer above.";
const NOT_SET_UP: &str = "The figure cannot be set up with this table, and stays as it was.";

pub struct Log {
    /// Those that matter most come first.
    entries: Vec<LogEntry>,
    /// How many the text had.
    found: usize,
    chosen: usize,
    is_set_up: bool,
}

#[derive(Serialize, Tsify)]
pub struct LogView {
    /// The label of the menu, and its options.
    pub menu: String,
    pub entries: Vec<Choice>,
    pub chosen: usize,
    pub title: String,
    pub answer: Vec<String>,
    pub note: &'static str,
}

impl Files for VacuumFigure {
    /// One byte past the limit is enough to refuse a text.
    fn bytes_to_read(&self, _head: &[u8], upload: &Upload) -> Result<Range<u64>> {
        Ok(0..upload.size.min(MAX_TEXT_BYTES as u64 + 1))
    }

    fn open(&mut self, input: &[u8], _upload: Upload) -> Result<()> {
        let all = read_vacuum_log(input, None)?;
        let (found, mut entries) = (all.len(), Vec::new());
        for entry in all {
            entries
                .insert(entries.partition_point(|other| urgency(other) >= urgency(&entry)), entry);
            entries.truncate(LISTED);
        }
        self.log = Some(Log { entries, found, chosen: 0, is_set_up: false });
        self.show_entry(0);
        Ok(())
    }
}

fn urgency(entry: &LogEntry) -> [u64; 3] {
    let dead = [entry.removed, entry.not_yet_removable, entry.dead_tuples];
    [entry.needs_attention.into(), entry.index_scans.unwrap_or(0), dead.iter().flatten().sum()]
}

impl VacuumFigure {
    pub(super) fn show_entry(&mut self, place: usize) {
        let Some(mut log) = self.log.take() else { return };
        if let Some(entry) = log.entries.get(place) {
            let like = likeness::of(entry);
            log.is_set_up =
                like.is_some_and(|(fields, question)| self.set_up(fields, question).is_ok());
            log.chosen = place;
        }
        self.log = Some(log);
    }
}

impl Log {
    pub fn view(&self) -> LogView {
        let choice = |(place, entry): (usize, &LogEntry)| {
            let mut label = entry.table.as_ref().unwrap_or(&entry.title).clone();
            let dead = entry.dead_tuples.filter(|_| entry.index_scans.is_none());
            let kept = entry.not_yet_removable.filter(|&kept| kept > 0);
            for (what, count) in
                [("passes", entry.index_scans), ("dead", dead), ("not removable", kept)]
            {
                label.extend(count.map(|count| format!(", {what}: {}", large(count))));
            }
            Choice::new(place.to_string(), label)
        };
        let entry = &self.entries[self.chosen];
        LogView {
            menu: match self.found {
                ..=LISTED => format!("{} entries, worst first", self.found),
                found => format!("The worst {LISTED} of {} entries", number(found)),
            },
            entries: self.entries.iter().enumerate().map(choice).collect(),
            chosen: self.chosen,
            title: entry.title.clone(),
            answer: entry.answer.clone(),
            note: if self.is_set_up { SET_UP } else { NOT_SET_UP },
        }
    }
}
