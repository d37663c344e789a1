//! A row of `pg_class` (`FormData_pg_class`), read where it lies.

use super::Horizon;
use crate::page::tuple::Tuple;
use crate::page::{Tid, Version, Xid};
use std::ops::Range;

pub const RELNAME: Range<usize> = 4..68;

/// Where the columns are. Those that matter here have a fixed width and are never null.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Until17,
    /// `relallfrozen` moved the later columns by four bytes.
    From18,
}

impl Layout {
    pub fn of(version: Version) -> Self {
        if version.major() < 18 { Self::Until17 } else { Self::From18 }
    }

    /// The layout in which `tuple` makes sense as a row of `pg_class`, if there is one.
    pub fn recognise(tuple: Tuple<'_>) -> Option<Self> {
        let data = tuple.data()?;
        [Self::Until17, Self::From18].into_iter().find(|layout| {
            tuple.header.natts() == layout.natts()
                && data.len() >= layout.size()
                && data[RELNAME.end - 1] == 0
                && b"put".contains(&data[layout.relpersistence()])
                && b"riStvmcfpI".contains(&data[layout.relkind()])
        })
    }

    pub fn versions(self) -> &'static str {
        match self {
            Self::Until17 => "13 to 17",
            Self::From18 => "18 and later",
        }
    }

    pub fn natts(self) -> usize {
        33 + self as usize
    }

    pub fn reltoastrelid(self) -> usize {
        108 + 4 * self as usize
    }

    pub fn relpersistence(self) -> usize {
        114 + 4 * self as usize
    }

    pub fn relkind(self) -> usize {
        self.relpersistence() + 1
    }

    /// `relminmxid` follows it, and ends the fixed part.
    pub fn relfrozenxid(self) -> usize {
        self.relpersistence() + 18
    }

    pub fn size(self) -> usize {
        self.relfrozenxid() + 8
    }

    pub fn write_horizon(self, data: &mut [u8], horizon: Horizon) {
        let at = self.relfrozenxid();
        data[at..at + 4].copy_from_slice(&horizon.xid.0.to_le_bytes());
        data[at + 4..at + 8].copy_from_slice(&horizon.multi.to_le_bytes());
    }
}

#[derive(Clone, Copy)]
pub struct ClassForm<'a> {
    pub tid: Tid,
    pub data: &'a [u8],
    pub layout: Layout,
}

impl ClassForm<'_> {
    pub fn oid(&self) -> u32 {
        self.word(0)
    }

    /// The OID of its TOAST table, if it has one.
    pub fn reltoastrelid(&self) -> Option<u32> {
        Some(self.word(self.layout.reltoastrelid())).filter(|&oid| oid != 0)
    }

    pub fn relname(&self) -> String {
        let name = self.data[RELNAME].split(|&byte| byte == 0).next().unwrap_or_default();
        String::from_utf8_lossy(name).into_owned()
    }

    pub fn relkind(&self) -> u8 {
        self.data[self.layout.relkind()]
    }

    /// `relfrozenxid` and `relminmxid`, for the kinds whose tuples carry transaction IDs.
    #[inline]
    pub fn horizon(&self) -> Option<Horizon> {
        let at = self.layout.relfrozenxid();
        matches!(self.relkind(), b'r' | b'm' | b't')
            .then(|| Horizon { xid: Xid(self.word(at)), multi: self.word(at + 4) })
    }

    #[inline(always)]
    fn word(&self, at: usize) -> u32 {
        u32::from_le_bytes(self.data[at..at + 4].try_into().expect("four"))
    }
}
