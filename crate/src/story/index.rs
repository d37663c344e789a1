//! The table's indexes, each with every entry that it ever held.

use super::{Layout, Lifetime};
use crate::page::Tid;

/// One file of an index. A rebuilt index is another, of the same name.
#[derive(Debug)]
#[non_exhaustive]
pub struct Index {
    pub name: String,
    /// `btree`, `gin` and so on. Only a B-tree's entries are recorded.
    pub method: String,
    pub lifetime: Lifetime,
    pub layout: Layout,
    /// In the index's order, so an entry's place here is the same at every step.
    pub entries: Vec<Entry>,
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Entry {
    pub tid: Tid,
    pub lifetime: Lifetime,
    /// The step at which a scan found its tuple dead, and marked it `LP_DEAD` for later scans.
    pub killed_at: Option<usize>,
    /// A bit for each column that is null, from the lowest.
    pub(super) nulls: u32,
    pub(super) key: Vec<u8>,
}

impl Index {
    pub fn is_btree(&self) -> bool {
        self.method == "btree"
    }

    /// Those that it holds after `step`.
    pub fn entries_at(&self, step: usize) -> impl Iterator<Item = &Entry> {
        let stands = self.lifetime.includes(step);
        self.entries.iter().filter(move |entry| stands && entry.lifetime.includes(step))
    }

    /// As the server prints it, with commas between the columns.
    pub fn key(&self, entry: &Entry) -> String {
        self.layout.key(entry.nulls, &entry.key)
    }
}
