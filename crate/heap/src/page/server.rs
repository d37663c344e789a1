//! What a server knows about a page that the page's bytes do not say.

use super::Xid;
use crate::error::{Error, Result, choose};
use serde::{Deserialize, Serialize};

/// How a transaction ended, if it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Committed,
    Aborted,
    Running,
}

impl Outcome {
    pub const ALL: &[Self] = &[Self::Committed, Self::Aborted, Self::Running];

    pub fn name(self) -> &'static str {
        match self {
            Self::Committed => "committed",
            Self::Aborted => "aborted",
            Self::Running => "running",
        }
    }
}

impl std::str::FromStr for Outcome {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("outcome", name, Self::ALL, Self::name)
    }
}

/// `MultiXactStatus`: what a member of a multixact did to the row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberMode {
    ForKeyShare,
    ForShare,
    ForNoKeyUpdate,
    ForUpdate,
    NoKeyUpdate,
    /// A delete, or an update that changes a key.
    Update,
}

impl MemberMode {
    pub const ALL: &[Self] = &[
        Self::ForKeyShare,
        Self::ForShare,
        Self::ForNoKeyUpdate,
        Self::ForUpdate,
        Self::NoKeyUpdate,
        Self::Update,
    ];

    /// As `pg_get_multixact_members` spells it.
    pub fn name(self) -> &'static str {
        ["keysh", "sh", "fornokeyupd", "forupd", "nokeyupd", "upd"][self as usize]
    }

    pub fn is_update(self) -> bool {
        matches!(self, Self::NoKeyUpdate | Self::Update)
    }
}

impl std::str::FromStr for MemberMode {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("multixact mode", name, Self::ALL, Self::name)
    }
}

/// A row of `pg_get_multixact_members`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    pub xid: Xid,
    pub mode: MemberMode,
}

/// The circumstances of one VACUUM. By default it is a plain one, of a young table with an
/// index, on an idle server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conditions {
    /// The horizon: the xmin of the oldest open snapshot.
    pub oldest_xmin: Option<Xid>,
    /// `VACUUM (FREEZE)`.
    pub freeze: bool,
    /// Whether the next WAL record for the page carries a full image of it.
    pub after_checkpoint: bool,
    /// Whether a hint counts as such a record: with checksums, or `wal_log_hints`.
    pub logs_hints: bool,
    pub indexes: u32,
    /// `FreezeLimit`: even a plain VACUUM must freeze what is older.
    pub freeze_limit: Option<Xid>,
    /// `MultiXactCutoff`, which is the same for multixacts.
    pub multixact_limit: Option<u32>,
    /// `OldestMxact`: a writer that was open when this multixact was made may still use it.
    pub oldest_multixact: Option<u32>,
}

impl Default for Conditions {
    fn default() -> Self {
        Self {
            oldest_xmin: None,
            freeze: false,
            after_checkpoint: false,
            logs_hints: false,
            indexes: 1,
            freeze_limit: None,
            multixact_limit: None,
            oldest_multixact: None,
        }
    }
}

/// Any of it may be missing. The page's own evidence then fills in, and after that a guess.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ServerFacts {
    pub transactions: ById<Outcome>,
    pub multixacts: ById<Vec<Member>>,
    /// How the update under a multixact ended, where the members are not known.
    pub multixact_updates: ById<Outcome>,
    /// Those of a VACUUM that started now.
    pub conditions: Conditions,
}

impl ServerFacts {
    pub fn members(&self, multixact: u32) -> &[Member] {
        self.multixacts.get(multixact).map_or(&[], Vec::as_slice)
    }

    /// The one member that changed the row. The others only locked it.
    pub fn updater(&self, multixact: u32) -> Option<Xid> {
        self.members(multixact).iter().find(|member| member.mode.is_update()).map(|m| m.xid)
    }

    pub fn is_running(&self, xid: Xid) -> bool {
        self.transactions.get(xid.0) == Some(&Outcome::Running)
    }

    /// `MultiXactIdIsRunning`.
    pub fn multixact_is_running(&self, multixact: u32) -> bool {
        self.multixact_updates.get(multixact) == Some(&Outcome::Running)
            || self.members(multixact).iter().any(|member| self.is_running(member.xid))
    }

    /// No horizon can be later than this.
    pub fn oldest_running(&self) -> Option<Xid> {
        let running = self.transactions.iter().filter(|(_, outcome)| **outcome == Outcome::Running);
        running.map(|(xid, _)| Xid(xid)).reduce(Xid::older)
    }

    pub fn xids(&self) -> impl Iterator<Item = Xid> {
        let members = self.multixacts.iter().flat_map(|(_, members)| members).map(|m| m.xid);
        self.transactions.iter().map(|(xid, _)| Xid(xid)).chain(members)
    }
}

/// A small map from transaction or multixact IDs. The standard maps add much to the wasm.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ById<T>(Vec<(u32, T)>);

impl<T> Default for ById<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> ById<T> {
    pub fn get(&self, id: u32) -> Option<&T> {
        self.place(id).ok().map(|at| &self.0[at].1)
    }

    pub fn set(&mut self, id: u32, value: T) {
        match self.place(id) {
            Ok(at) => self.0[at].1 = value,
            Err(at) => self.0.insert(at, (id, value)),
        }
    }

    /// In order of number.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &T)> {
        self.0.iter().map(|(id, value)| (*id, value))
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    fn place(&self, id: u32) -> std::result::Result<usize, usize> {
        self.0.binary_search_by_key(&id, |&(id, _)| id)
    }
}
