//! What a scan of `pg_class` comes to.

use super::{Path, PgClass, Server};
use crate::order::sorted;
use serde::Serialize;

/// The database's new `datfrozenxid` and `datminmxid`, and who holds them back.
///
/// ```
/// use compactify_engine::catalog::{FrozenHorizon, Path, example};
///
/// let (pg_class, server) = example();
/// let horizon = FrozenHorizon::of(&pg_class, server, Path::Layered);
/// assert!(horizon.datfrozenxid.is_some() && !horizon.held_by.is_empty());
/// assert_eq!(horizon, FrozenHorizon::of(&pg_class, server, Path::Direct));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify), tsify(missing_as_null))]
#[serde(rename_all = "camelCase")]
pub struct FrozenHorizon {
    /// Both are null if the update is abandoned and the current values were not given. Of a
    /// listing, each is also null if its columns do not tell.
    pub datfrozenxid: Option<u32>,
    pub datminmxid: Option<u32>,
    /// The visible rows of the file, or the rows of the listing.
    pub rows: usize,
    /// The relations with the oldest `relfrozenxid`, sorted. None if the update is abandoned.
    pub held_by: Vec<String>,
    /// The relation whose value from the future made VACUUM abandon the update.
    pub bogus: Option<String>,
    /// The tuples without a hint bit, whose writers are assumed to have committed.
    pub unhinted: usize,
}

impl FrozenHorizon {
    pub fn of(class: &PgClass, server: Server, path: Path) -> Self {
        let scanned = class.scan_unobserved(server.next, path);
        let updated = server.updated(&scanned);
        let held_by = sorted(class.holders(scanned).map(|row| row.relname()).collect());
        Self {
            datfrozenxid: updated.map(|horizon| horizon.xid.0),
            datminmxid: updated.map(|horizon| horizon.multi),
            rows: class.rows().count(),
            held_by,
            bogus: scanned.bogus.and_then(|tid| class.row(tid)).map(|row| row.relname()),
            unhinted: class.unhinted(),
        }
    }
}
