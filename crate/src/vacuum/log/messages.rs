//! Gathers the phrases of VERBOSE and of autovacuum by the VACUUM that they are about.

use super::phrases::{self, Phrase, Says};
use super::{LogEntry, LogKind};
use crate::vacuum::table::{KB, MB};

/// `vacuumdb --jobs` mixes the messages of several tables. This many may be under way.
const OPEN_AT_ONCE: usize = 64;

struct Draft {
    entry: LogEntry,
    /// The version that the log last saw starting.
    major: Option<u32>,
    /// A bit for each [`Says`] so far.
    heard: u32,
    /// Whether the messages of another VACUUM may be among this one's.
    is_mixed: bool,
    /// The first index of a pass that has not ended yet, and the TIDs that it was scanned for.
    scan: Option<(String, Option<u64>)>,
}

pub fn read(text: &str) -> Vec<LogEntry> {
    let mut drafts: Vec<Draft> = Vec::new();
    let (mut current, mut major) = (0, None);
    phrases::find(text, &mut |phrase| {
        if phrase.says == Says::ServerStarts {
            major = phrase.numbers[0].and_then(|major| major.try_into().ok());
            return;
        }
        current = owner(&mut drafts, current, phrase).unwrap_or_else(|| {
            // A log has many messages that name a table and report nothing.
            drafts.pop_if(|last| !last.has_counts() && !last.has(Says::Begins));
            drafts.push(Draft::new(major));
            drafts.len() - 1
        });
        drafts[current].take(phrase);
    });
    drafts.into_iter().filter(Draft::has_counts).map(Draft::finish).collect()
}

/// The draft that `phrase` continues, unless it is about another VACUUM.
fn owner(drafts: &mut [Draft], current: usize, phrase: &Phrase<'_>) -> Option<usize> {
    let draft = drafts.get(current)?;
    let continues = match phrase.says {
        Says::Begins | Says::AutovacuumBegins => false,
        Says::Finishes | Says::Pass | Says::Found | Says::Rewrote => {
            let mut recent = drafts.iter().rev().take(OPEN_AT_ONCE);
            let back = recent.position(|draft| draft.awaits(phrase.name))?;
            let found = drafts.len() - 1 - back;
            drafts[found..].iter_mut().for_each(|draft| draft.is_mixed |= back > 0);
            return Some(found);
        }
        _ if draft.has(Says::End) => false,
        Says::ScannedIndex => !draft.has_summary(),
        // Only 19 names the workers in the summary.
        Says::Workers => !draft.has_summary() || phrase.versions.0 > 0,
        Says::Index | Says::Failsafe | Says::Nothing => true,
        once => !draft.has(once),
    };
    continues.then_some(current)
}

impl Draft {
    fn new(major: Option<u32>) -> Self {
        Self {
            entry: LogEntry::new(LogKind::Verbose, None),
            major,
            heard: 0,
            is_mixed: false,
            scan: None,
        }
    }

    fn has(&self, says: Says) -> bool {
        self.heard >> says as u32 & 1 != 0
    }

    fn has_summary(&self) -> bool {
        self.has(Says::IndexScans) || self.entry.pages.is_some() || self.entry.removed.is_some()
    }

    fn has_counts(&self) -> bool {
        let LogEntry { dead_items, not_yet_removable, .. } = self.entry;
        self.has_summary() || self.scan.is_some() || dead_items.or(not_yet_removable).is_some()
    }

    /// 13 and 14 name the schema only in their first message.
    fn awaits(&self, name: &str) -> bool {
        let is_same = |table: &str| {
            table.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
        };
        !self.has_summary() && self.entry.table.as_deref().is_none_or(is_same)
    }

    fn take(&mut self, &Phrase { says, versions, name, numbers: [a, b, c, d] }: &Phrase<'_>) {
        self.heard |= 1 << says as u32;
        let entry = &mut self.entry;
        entry.narrow(versions.0, versions.1);
        if entry.table.is_none()
            && !name.is_empty()
            && !matches!(says, Says::Index | Says::ScannedIndex)
        {
            entry.table = Some(name.to_owned());
        }
        match says {
            Says::AutovacuumBegins => entry.kind = LogKind::Autovacuum,
            Says::IndexScans => entry.index_scans = a,
            Says::Pages => entry.pages = sum(a, b),
            Says::ScannedPages => entry.scanned_pages = a,
            Says::Tuples => (entry.removed, entry.remain) = (a, b),
            Says::NotYetRemovable => entry.not_yet_removable = a,
            Says::Cutoff => (entry.cutoff, entry.clues.cutoff_age) = (a, b),
            Says::Pins => entry.clues.pinned_pages = a.unwrap_or(0),
            Says::DeadItems | Says::Bypassed | Says::Failsafe => {
                (entry.dead_pages, entry.dead_items) =
                    (a.or(entry.dead_pages), b.or(entry.dead_items));
                entry.clues.bypassed |= says != Says::DeadItems;
                entry.clues.failsafe |= says == Says::Failsafe;
            }
            Says::Index => entry.indexes = sum(entry.indexes, Some(1)),
            Says::Workers => entry.parallel = Some(true),
            Says::Limit => {
                let hundredths = a.unwrap_or(0).min(MB * KB) * 100 + b.unwrap_or(0) % 100;
                entry.maintenance_work_mem = Some((hundredths * KB + 50) / 100 * KB);
            }
            Says::ScannedIndex => {
                if self.scan.as_ref().is_some_and(|(first, _)| first == name) {
                    self.end_scan();
                }
                self.scan.get_or_insert((name.to_owned(), a));
            }
            Says::Pass => {
                (self.scan, entry.dead_pages) = (None, sum(entry.dead_pages, b));
                self.count_pass(a);
            }
            Says::Found => {
                (entry.removed, entry.remain, entry.scanned_pages, entry.pages) = (a, b, c, d)
            }
            Says::Rewrote => {
                (entry.kind, entry.removed, entry.remain, entry.pages) = (LogKind::Full, a, b, c)
            }
            _ => {}
        }
    }

    /// For a pass whose own message is left out.
    fn end_scan(&mut self) {
        if let Some((_, tids)) = self.scan.take() {
            self.count_pass(tids);
        }
    }

    fn count_pass(&mut self, tids: Option<u64>) {
        let entry = &mut self.entry;
        // Only a full array is followed by another pass.
        entry.clues.full_array = entry.clues.full_array.or(entry.dead_items);
        entry.index_scans = sum(entry.index_scans, Some(1));
        entry.dead_items = sum(entry.dead_items, tids);
    }

    /// Draws what follows from the phrases that did not come.
    fn finish(mut self) -> LogEntry {
        self.end_scan();
        let has_head = self.has(Says::Begins) && !self.is_mixed;
        let is_stepwise =
            self.has(Says::Pass) || self.has(Says::ScannedIndex) || self.has(Says::Found);
        let is_whole = self.has(Says::Begins) && self.has(Says::Found);
        let lacks_frozen = self.has(Says::Cutoff) && !self.has(Says::Frozen);
        let has_no_index = !self.has(Says::ScannedIndex) && !self.has(Says::Index);
        let has_end = self.has(Says::End);
        let mut entry = self.entry;

        entry.clues.is_cut = is_stepwise && !is_whole;
        if is_whole && entry.index_scans.is_none_or(|scans| scans == 1 && has_no_index) {
            // A table without indexes reports its one visit to each page as a pass.
            entry.index_scans = Some(0);
            entry.dead_items = entry.dead_items.or(Some(0));
            entry.dead_pages = entry.dead_pages.or(Some(0));
        }
        if let Some(major) = self.major {
            entry.narrow(major, major);
        }
        if lacks_frozen && entry.dead_items.is_some() {
            entry.narrow(0, 15);
        }
        if has_end && entry.dead_items.is_none() && entry.cutoff.is_some() {
            entry.narrow(0, 13);
        }
        let is_serial = match entry.kind {
            LogKind::Autovacuum => has_end || entry.versions.1 < 19,
            _ => has_head || has_end && entry.indexes == Some(1),
        };
        entry.parallel = entry.parallel.or(is_serial.then_some(false));
        entry
    }
}

fn sum(so_far: Option<u64>, more: Option<u64>) -> Option<u64> {
    Some((so_far.unwrap_or(0) + more.unwrap_or(0)).min(super::LARGEST_COUNT))
}
