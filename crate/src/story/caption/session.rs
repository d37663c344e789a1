//! What a step did to its session's transaction.

use super::Account;
use crate::story::{SessionState, TupleState};
use crate::words::count;

impl Account<'_> {
    pub(super) fn session(&mut self) {
        let (moment, step) = (self.moment, self.moment.step());
        let name = &step.session;
        let now = moment.sessions().iter().find(|session| session.name == *name);
        let before = moment.before();
        let was_open = before.is_some_and(|b| b.sessions().iter().any(|s| s.name == *name));
        match (self.changes.committed.first(), self.changes.aborted.first(), now) {
            (Some(xid), ..) => say!(self, "Transaction {} commits. No page is touched.", xid.0),
            (_, Some(xid), _) => {
                say!(self, "Transaction {} rolls back. What it wrote stays, and is void.", xid.0)
            }
            (.., Some(now)) if now.state == SessionState::Failed => {}
            (.., Some(now)) if now.snapshot_at == Some(moment.number) => {
                say!(self, "“{name}” takes a snapshot, and keeps it.")
            }
            (.., Some(_)) if !was_open => say!(self, "“{name}” opens a transaction."),
            (.., None) if was_open && step.tag == "PREPARE TRANSACTION" => {
                say!(self, "The transaction is prepared, and stays open without its session.")
            }
            (.., None) if was_open => say!(self, "“{name}” ends its transaction."),
            _ => {}
        }
        let Some(before) = before.filter(|before| before.horizon() != moment.horizon()) else {
            return;
        };
        let is_released = |tid| moment.version(tid).is_some_and(|v| v.state == TupleState::Dead);
        let held = before.versions().filter(|v| v.state == TupleState::RecentlyDead);
        if let released @ 1.. = held.filter(|version| is_released(version.tid)).count() {
            say!(
                self,
                "VACUUM may now remove {} that it held back.",
                count(released, "dead tuple")
            );
        }
    }
}
