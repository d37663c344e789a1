//! The SQL that brings a whole table, or only the outcomes that its file leaves in doubt.

use crate::page::Xid;
use compactify_engine::survey::Doubted;

const SERVER: &str = include_str!("server.sql");
const TABLE: &str = include_str!("table.sql");
const OUTCOMES: &str = include_str!("outcomes.sql");

/// Streams every page of `table`, which is a name as SQL spells it, with all that its server knows.
/// Only with `COPY` does psql pass rows on as they come.
pub fn table_query(table: &str) -> String {
    let select = TABLE.replacen("my_table", &table.replace('\'', "''"), 1);
    format!("COPY (\n{SERVER}{select}) TO STDOUT;")
}

/// The stretches of IDs that hold all that is in doubt, each as its oldest and its newest.
#[derive(Default)]
pub struct Doubts {
    transactions: Option<(Xid, Xid)>,
    multixacts: Option<(Xid, Xid)>,
}

impl Doubts {
    pub fn add(&mut self, doubted: Doubted) {
        // Multixacts wrap around as transactions do.
        let (stretch, id) = match doubted {
            Doubted::Transaction(xid) => (&mut self.transactions, xid),
            Doubted::Multixact(id) => (&mut self.multixacts, Xid(id)),
        };
        let (oldest, newest) = stretch.unwrap_or((id, id));
        *stretch = Some((oldest.older(id), newest.newer(id)));
    }

    /// Whether there are several, which may have ended in different ways.
    pub fn are_many(&self) -> bool {
        self.transactions.is_some() && self.multixacts.is_some()
            || self
                .transactions
                .or(self.multixacts)
                .is_some_and(|(oldest, newest)| oldest != newest)
    }

    /// "transaction 809", and the like.
    pub fn names(&self) -> String {
        let name = |(stretch, noun): (Option<(Xid, Xid)>, _)| match stretch? {
            (Xid(oldest), Xid(newest)) if oldest == newest => Some(format!("{noun} {oldest}")),
            (Xid(oldest), Xid(newest)) => Some(format!("{noun}s between {oldest} and {newest}")),
        };
        let stretches = [(self.transactions, "transaction"), (self.multixacts, "multixact")];
        stretches.into_iter().filter_map(name).collect::<Vec<_>>().join(", and ")
    }

    /// Asks for their outcomes. It needs no extension and no privilege, and reads no table.
    pub fn query(&self) -> Option<String> {
        self.transactions.or(self.multixacts)?;
        let [(first, xids), (first_multixact, multixacts)] = [self.transactions, self.multixacts]
            .map(|stretch| {
                stretch.map_or((0, 0), |(Xid(oldest), Xid(newest))| {
                    (oldest, u64::from(newest.wrapping_sub(oldest)) + 1)
                })
            });
        Some(format!(
            "{SERVER}doubts (first, xids, first_multixact, multixacts) AS \
             (VALUES ({first}, {xids}, {first_multixact}::int8, {multixacts})),\n{}",
            OUTCOMES.trim_ascii_end()
        ))
    }
}
