//! All that is known of how transactions ended: from the user, a query, or the server's files.

use super::cluster::{Cluster, ReadFile};
use crate::error::{Result, refuse};
use crate::page::*;
use compactify_engine::survey::TransactionLog;

/// What was told counts above the files.
#[derive(Default)]
pub struct Outcomes {
    pub told: ServerFacts,
    /// What a stream says along with one page.
    pub(super) of_page: ServerFacts,
    /// Stretches of transactions that committed, but for those that `told` names.
    committed: Vec<(Xid, Xid)>,
    pub(super) settings: Settings,
    cluster: Option<Box<Cluster>>,
}

/// What a query told of the server and the table.
#[derive(Clone, Copy, Default)]
pub(super) struct Settings {
    pub postgres: Option<u32>,
    pub fillfactor: Option<u32>,
    pub indexes: Option<u32>,
    pub blocks: Option<u32>,
    pub dropped_columns: Option<u32>,
    horizon: Option<u32>,
}

impl Outcomes {
    /// Looks up in `pg_xact` and `pg_multixact` what was not told.
    pub fn use_files(&mut self, read: ReadFile, version: Version) {
        self.cluster = Some(Box::new(Cluster::new(read, version)));
    }

    pub fn has_files(&self) -> bool {
        self.cluster.is_some()
    }

    /// Takes in a query's output, in any of psql's formats. A later word replaces an earlier one.
    ///
    /// The phrases are `809 aborted`, `700 to 900 committed`, `multixact 7 aborted`,
    /// `multixact 7 by 810 aborted`, and settings such as `horizon 812`.
    pub fn read(&mut self, text: &str) -> Result<()> {
        let mut told = std::mem::take(&mut self.told);
        let phrases: usize = text.lines().map(|line| self.read_line(line, &mut told)).sum();
        self.told = told;
        if let Some(error) = text.lines().find(|line| line.contains("ERROR:")) {
            refuse!("The query failed: {:.200}", error.trim_ascii());
        }
        if phrases == 0 {
            refuse!(
                "This text names no outcome, such as \"809 committed\". Give the query's output."
            );
        }
        Ok(())
    }

    /// Returns the number of phrases.
    pub(super) fn read_line(&mut self, line: &str, facts: &mut ServerFacts) -> usize {
        let words = line.split(|c: char| !c.is_ascii_alphanumeric()).filter(|w| !w.is_empty());
        // The last two numbers, each with the word before it.
        let (mut earlier, mut last, mut before) = (None, None, "");
        let mut phrases = 0;
        for word in words {
            // An `xid8` has the epoch in its upper half.
            if let Ok(number) = word.parse::<u64>() {
                (earlier, last) = (last, Some((before, number as u32)));
                if let Some(setting) = self.settings.named(before) {
                    (*setting, phrases) = (Some(number as u32), phrases + 1);
                }
            }
            let name = if word == "progress" { "running" } else { word };
            let outcome = Outcome::ALL.iter().find(|outcome| outcome.name() == name);
            if let (Some(&outcome), Some((preposition, id))) = (outcome, last) {
                match (preposition, earlier) {
                    ("to", Some((_, first))) if outcome == Outcome::Committed => {
                        self.committed.push((Xid(first), Xid(id)))
                    }
                    ("multixact", _) => facts.multixact_updates.set(id, outcome),
                    ("by", Some((_, multixact))) => {
                        let updater = Member { xid: Xid(id), mode: MemberMode::Update };
                        facts.multixacts.set(multixact, vec![updater]);
                        facts.transactions.set(id, outcome);
                    }
                    _ => facts.transactions.set(id, outcome),
                }
                (last, phrases) = (None, phrases + 1);
            }
            before = word;
        }
        phrases
    }

    /// What bears on one page, in the form that [`HeapPage::set_server`] takes.
    pub fn facts_for(&mut self, page: &Page) -> ServerFacts {
        self.settle_horizon();
        let mut facts = ServerFacts::default();
        facts.conditions.oldest_xmin = self.horizon();
        for (_, tuple::Tuple { header, .. }) in page.tuples() {
            let (Xid(id), mut deleter) = (header.xmax, header.has_deleter().then_some(header.xmax));
            if header.has_multixact_update() {
                deleter = self.updater(id);
                if let Some(xid) = deleter {
                    facts.multixacts.set(id, vec![Member { xid, mode: MemberMode::Update }]);
                } else if let Some(outcome) = self.update_outcome(id) {
                    facts.multixact_updates.set(id, outcome);
                }
            }
            for xid in [header.xmin_hint().is_none().then_some(header.xmin), deleter] {
                let xid = xid.filter(|xid| xid.is_normal());
                if let Some((xid, outcome)) = xid.and_then(|xid| Some((xid, self.outcome(xid)?))) {
                    facts.transactions.set(xid.0, outcome);
                }
            }
        }
        facts
    }

    /// Without a horizon from the server, the oldest transaction that is said to run is one.
    pub(crate) fn settle_horizon(&mut self) {
        self.told.conditions.oldest_xmin = self.horizon().or(self.told.oldest_running());
    }
}

impl TransactionLog for Outcomes {
    fn outcome(&mut self, xid: Xid) -> Option<Outcome> {
        let told = self.told.transactions.get(xid.0).or(self.of_page.transactions.get(xid.0));
        let covers = |&(first, last): &(Xid, Xid)| !xid.precedes(first) && !last.precedes(xid);
        match told {
            Some(&outcome) => Some(outcome),
            None if self.committed.iter().any(covers) => Some(Outcome::Committed),
            None => self.cluster.as_mut()?.outcome(xid),
        }
    }

    fn updater(&mut self, multixact: u32) -> Option<Xid> {
        let told = self.told.updater(multixact).or(self.of_page.updater(multixact));
        told.or_else(|| self.cluster.as_mut()?.updater(multixact))
    }

    fn update_outcome(&mut self, multixact: u32) -> Option<Outcome> {
        self.told.multixact_updates.get(multixact).copied()
    }

    fn horizon(&self) -> Option<Xid> {
        let told = self.told.conditions.oldest_xmin.or(self.settings.horizon.map(Xid));
        told.or_else(|| self.cluster.as_ref()?.horizon)
    }
}

impl Settings {
    fn named(&mut self, name: &str) -> Option<&mut Option<u32>> {
        Some(match name {
            "postgres" => &mut self.postgres,
            "fillfactor" => &mut self.fillfactor,
            "indexes" => &mut self.indexes,
            "blocks" => &mut self.blocks,
            "dropped" => &mut self.dropped_columns,
            "horizon" => &mut self.horizon,
            _ => return None,
        })
    }
}
