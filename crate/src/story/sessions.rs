//! Open sessions, and what each of them sees.
//!
//! Statements ran one at a time, so a snapshot is told by its step: it shows the transactions that
//! had committed before then. That holds for subtransactions too, which a snapshot does not list.

use super::{Lifetime, Moment, TupleState};
use crate::page::tuple::{HEAP_XMAX_IS_MULTI, Tuple, TupleHeader};
use crate::page::{ById, Member, Outcome, Page, ServerFacts, Tid, Xid};

/// A session that is inside a transaction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Session {
    pub name: String,
    pub state: SessionState,
    /// As `SHOW transaction_isolation` has it, such as `repeatable read`.
    pub isolation: String,
    /// It gets one when it first writes.
    pub xid: Option<Xid>,
    /// Of the snapshot that it keeps between statements. Under `read committed` there is none.
    pub xmin: Option<Xid>,
    pub began_at: usize,
    /// The step that took that snapshot.
    pub snapshot_at: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SessionState {
    Open,
    /// A statement has failed, and the transaction waits to be rolled back.
    Failed,
    /// `PREPARE TRANSACTION` has left it without a session. Its name is the one given there.
    Prepared,
}

impl Session {
    /// VACUUM may remove nothing that this transaction or a later one deleted.
    pub fn horizon(&self) -> Option<Xid> {
        self.xid.into_iter().chain(self.xmin).reduce(Xid::older)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Transaction {
    /// From the step at which a page first named it.
    pub running: Lifetime,
    pub committed: bool,
}

/// Every transaction and multixact that a page of the story names.
#[derive(Debug, Default)]
pub(super) struct TransactionLog {
    pub transactions: ById<Transaction>,
    pub multixacts: ById<Vec<Member>>,
}

impl TransactionLog {
    fn transaction(&self, xid: Xid) -> Option<Transaction> {
        self.transactions.get(xid.0).copied()
    }

    /// The transactions behind a `t_xmax`, each with whether it changed the row or only locked it.
    pub fn behind_xmax(&self, header: &TupleHeader) -> Vec<(Xid, bool)> {
        if !header.has(HEAP_XMAX_IS_MULTI) {
            let only = header.xmax.is_normal().then_some((header.xmax, !header.is_only_locked()));
            return only.into_iter().collect();
        }
        let members = self.multixacts.get(header.xmax.0).into_iter().flatten();
        members.map(|member| (member.xid, member.mode.is_update())).collect()
    }

    /// Who deleted or updated a tuple, however that ended.
    pub fn updater(&self, header: &TupleHeader) -> Option<Xid> {
        self.behind_xmax(header).into_iter().find(|&(_, changed)| changed).map(|(xid, _)| xid)
    }
}

impl<'a> Moment<'a> {
    pub fn sessions(self) -> &'a [Session] {
        &self.step().sessions
    }

    /// The session that holds VACUUM back: the oldest, if some dead tuple must stay on its account.
    pub fn holder(self) -> Option<&'a Session> {
        let horizon = self.horizon()?;
        self.versions().find(|version| version.state == TupleState::RecentlyDead)?;
        self.sessions().iter().find(|session| session.horizon() == Some(horizon))
    }

    pub fn horizon(self) -> Option<Xid> {
        self.sessions().iter().filter_map(Session::horizon).reduce(Xid::older)
    }

    /// Whether a query would now return the tuple, in `session` or outside any transaction.
    pub fn sees(self, session: Option<&Session>, tid: Tid) -> bool {
        let Some(header) = self.tuple(tid).map(|tuple| tuple.header) else { return false };
        let counts = |xid| self.counts_for(session, xid);
        session.is_none_or(|session| session.state == SessionState::Open)
            && (header.is_frozen() || counts(header.xmin))
            && !self.story.log.updater(&header).is_some_and(counts)
    }

    /// The open session whose transaction or subtransaction `xid` is.
    pub fn owner(self, xid: Xid) -> Option<&'a Session> {
        let first = self.story.log.transaction(xid).filter(|_| self.is_running(xid))?.running.first;
        let wrote = |session: &&Session| {
            session.name == self.story.steps[first].session && session.began_at <= first
        };
        let mut sessions = self.sessions().iter();
        sessions.clone().find(|session| session.xid == Some(xid)).or_else(|| sessions.find(wrote))
    }

    /// One that no page names is taken to have committed long ago.
    pub fn outcome(self, xid: Xid) -> Outcome {
        match self.story.log.transaction(xid) {
            Some(t) if t.running.end.is_none_or(|end| end > self.number) => Outcome::Running,
            Some(Transaction { committed: false, .. }) => Outcome::Aborted,
            _ => Outcome::Committed,
        }
    }

    pub fn is_running(self, xid: Xid) -> bool {
        self.outcome(xid) == Outcome::Running
    }

    pub fn has_aborted(self, xid: Xid) -> bool {
        self.outcome(xid) == Outcome::Aborted
    }

    /// What the server knew of the transactions that `page` names.
    pub(super) fn facts_for(self, page: &Page) -> ServerFacts {
        let (log, mut facts) = (&self.story.log, ServerFacts::default());
        for (_, Tuple { header, .. }) in page.tuples() {
            let behind_xmax = log.behind_xmax(&header).into_iter().map(|(xid, _)| xid);
            for xid in behind_xmax.chain((!header.is_frozen()).then_some(header.xmin)) {
                facts.transactions.set(xid.0, self.outcome(xid));
            }
            let members = log.multixacts.get(header.xmax.0);
            if let Some(members) = members.filter(|_| header.has(HEAP_XMAX_IS_MULTI)) {
                facts.multixacts.set(header.xmax.0, members.clone());
            }
        }
        facts.conditions.oldest_xmin = self.horizon();
        facts.conditions.indexes = self.indexes().count() as u32;
        facts
    }

    fn counts_for(self, session: Option<&Session>, xid: Xid) -> bool {
        if self.is_running(xid) {
            return session.is_some() && self.owner(xid) == session;
        }
        // Under `read committed` only a cursor keeps a snapshot, and each query takes a new one.
        let kept = session.filter(|session| !session.isolation.starts_with("read"));
        let snapshot = kept.and_then(|session| session.snapshot_at.zip(session.xmin));
        let ended = self.story.log.transaction(xid).and_then(|t| t.running.end);
        !self.has_aborted(xid)
            && snapshot.is_none_or(|(taken, xmin)| xid.precedes(xmin) || ended < Some(taken))
    }
}
