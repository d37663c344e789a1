//! The files in which a server keeps how its transactions ended (`clog.c`, `multixact.c`).

use crate::page::{BLCKSZ, MemberMode, Outcome, Version, Xid};

/// Gives the file at a path in the data directory, such as `pg_xact/0000`, if it is there.
pub type ReadFile = Box<dyn FnMut(&str) -> Option<Vec<u8>>>;

/// `SLRU_PAGES_PER_SEGMENT` pages.
const SEGMENT_SIZE: u64 = 32 * BLCKSZ as u64;
/// So many files stay in memory. In `pg_xact` they cover 67 million transactions.
const CACHED_FILES: usize = 64;

const XACTS_PER_BYTE: u32 = 4;
const STATUS_BITS: u32 = 2;

/// Members lie in groups: four modes of a byte each, and then their four transactions.
const MEMBERS_PER_GROUP: u64 = 4;
const GROUP_SIZE: u64 = 20;
const GROUPS_PER_PAGE: u64 = BLCKSZ as u64 / GROUP_SIZE;
/// `MAX_BACKENDS`, which bounds the search in files that do not belong to the table.
const MOST_MEMBERS: u64 = 1 << 18;

/// Where `pg_control` has its version, and its last checkpoint's `nextXid` and `oldestActiveXid`.
const CONTROL_FIELDS: [usize; 3] = [8, 64, 120];
const KNOWN_CONTROL_VERSIONS: std::ops::RangeInclusive<u32> = 1300..=1800;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Log {
    Xact,
    Offsets,
    Members,
}

struct Segment {
    name: (Log, u64),
    /// Empty if the file is missing.
    bytes: Vec<u8>,
}

pub struct Cluster {
    read: ReadFile,
    /// From 19 on, the offsets of a multixact's members have 64 bits.
    has_wide_offsets: bool,
    cache: [Option<Segment>; CACHED_FILES],
    /// The transactions that may have been running at the last checkpoint, if that is known.
    active: Option<(Xid, Xid)>,
    /// The first of them that has not ended.
    pub horizon: Option<Xid>,
}

impl Cluster {
    pub fn new(mut read: ReadFile, version: Version) -> Self {
        let control = read("global/pg_control").unwrap_or_default();
        let field = |at: usize| Some(u32::from_le_bytes(*control.get(at..)?.first_chunk()?));
        let active = match CONTROL_FIELDS.map(field) {
            // A checkpoint at shutdown, or under `wal_level = minimal`, does not say.
            [Some(format), Some(next), Some(oldest @ 1..)] => {
                KNOWN_CONTROL_VERSIONS.contains(&format).then_some((Xid(oldest), Xid(next)))
            }
            _ => None,
        };
        let (has_wide_offsets, cache) = (version.major() >= 19, [const { None }; CACHED_FILES]);
        let mut cluster = Self { read, has_wide_offsets, cache, active, horizon: None };
        if let Some((mut xid, next)) = active {
            while xid.precedes(next) && cluster.horizon.is_none() {
                cluster.horizon = (cluster.outcome(xid) == Some(Outcome::Running)).then_some(xid);
                xid = xid.next();
            }
        }
        cluster
    }

    /// A subtransaction has its own entry, which gets its parent's commit when that commits.
    pub fn outcome(&mut self, xid: Xid) -> Option<Outcome> {
        let byte = self.number(Log::Xact, (xid.0 / XACTS_PER_BYTE).into(), 1)?;
        match (byte >> (xid.0 % XACTS_PER_BYTE * STATUS_BITS) & 0b11, self.active) {
            (1, _) => Some(Outcome::Committed),
            (2, _) => Some(Outcome::Aborted),
            // A crash leaves no mark.
            (0, Some((oldest, _))) if xid.precedes(oldest) => Some(Outcome::Aborted),
            // Its end may be in the server's memory alone.
            (0, Some((_, next))) if !xid.precedes(next) => None,
            (0, _) => Some(Outcome::Running),
            // A subtransaction whose parent was in the middle of committing.
            _ => None,
        }
    }

    /// Of a multixact that is known to have one.
    pub fn updater(&mut self, multixact: u32) -> Option<Xid> {
        let width = if self.has_wide_offsets { 8 } else { 4 };
        let mut start = |id: u32| {
            self.number(Log::Offsets, u64::from(id) * width as u64, width).filter(|&at| at > 0)
        };
        // The newest multixact may have no successor yet to say where it ends.
        let (first, end) = (start(multixact)?, start(multixact.wrapping_add(1).max(1)));
        for nth in 0..MOST_MEMBERS {
            let member = first.wrapping_add(nth) & u64::MAX >> (64 - 8 * width);
            let (group, place) = (member / MEMBERS_PER_GROUP, member % MEMBERS_PER_GROUP);
            let at = (group / GROUPS_PER_PAGE).checked_mul(BLCKSZ as u64)?
                + group % GROUPS_PER_PAGE * GROUP_SIZE;
            let mode = self.number(Log::Members, at + place, 1)?;
            let xid = self.number(Log::Members, at + MEMBERS_PER_GROUP + place * 4, 4)?;
            // Member 0 is skipped when the numbers wrap around.
            if Some(member) == end || xid == 0 && member > 0 {
                break;
            }
            if MemberMode::ALL.get(mode as usize)?.is_update() {
                return Some(Xid(xid as u32));
            }
        }
        None
    }

    /// The `width` bytes at `at`, where the log's files count as one.
    fn number(&mut self, log: Log, at: u64, width: usize) -> Option<u64> {
        let name = (log, at / SEGMENT_SIZE);
        let slot = (name.1 as usize).wrapping_add(log as usize * (CACHED_FILES / 3)) % CACHED_FILES;
        let cached = &mut self.cache[slot];
        if cached.as_ref().is_none_or(|segment| segment.name != name) {
            let folder = ["xact", "multixact/offsets", "multixact/members"][log as usize];
            let digits = if log == Log::Members && self.has_wide_offsets { 15 } else { 4 };
            let bytes = (self.read)(&format!("pg_{folder}/{:0digits$X}", name.1));
            *cached = Some(Segment { name, bytes: bytes.unwrap_or_default() });
        }
        let bytes = cached.as_ref()?.bytes.get((at % SEGMENT_SIZE) as usize..)?.get(..width)?;
        Some(bytes.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }
}
