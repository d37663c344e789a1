//! The dead TIDs that a VACUUM collects, and against which it checks each index entry.

use super::Moment;
use crate::error::Result;
use crate::observer::Observer;
use crate::page::{LpState, Tid, Version};
use crate::store::{DEFAULT_BUDGET, LookupStep, Store, array::Array, radix::Radix};

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DeadItems {
    /// The pointers that were `LP_DEAD` after the first pass, in ascending order.
    pub tids: Vec<Tid>,
    /// Whether VACUUM went on to the indexes, and then freed those pointers. It may skip both when
    /// few pages have any, or when it is told to.
    pub are_freed: bool,
    version: Version,
}

/// The only two stores that a server has had. `TidStore` would link all the others too.
pub enum DeadStore {
    Array(Array),
    Radix(Box<Radix>),
}

impl Moment<'_> {
    /// For a VACUUM that found dead pointers in a table with an index. The entries that it looks up
    /// are those of the step before.
    pub fn dead_items(self) -> Option<DeadItems> {
        let before = self.before_in_same_file().filter(|_| self.is_vacuum())?;
        self.indexes().next()?;
        let was_in_index = |&tid: &Tid| match before.tuple(tid) {
            Some(tuple) => !tuple.header.is_heap_only(),
            None => before.pointer(tid).state() != LpState::Unused,
        };
        let is_freed = |tid: Tid| self.pointer(tid).state() == LpState::Unused;
        let is_dead = |&tid: &Tid| is_freed(tid) || self.pointer(tid).state() == LpState::Dead;
        let blocks = 0..before.blocks().len() as u32;
        let pointers = blocks.flat_map(|block| before.tids_in(block));
        let tids: Vec<_> = pointers.filter(was_in_index).filter(is_dead).collect();
        // If nothing at all has changed, this VACUUM was of another table.
        let has_acted = tids.iter().any(|&tid| self.pointer(tid) != before.pointer(tid));
        let are_freed = tids.iter().any(|&tid| is_freed(tid));
        has_acted.then(|| DeadItems { tids, are_freed, version: self.story.version() })
    }
}

impl DeadItems {
    /// The store of the story's version, filled as its first pass filled it.
    pub fn store(&self) -> Result<DeadStore> {
        let mut store = if self.version.has_tid_store() {
            DeadStore::Radix(Box::new(Radix::new(DEFAULT_BUDGET)))
        } else {
            DeadStore::Array(Array::new(DEFAULT_BUDGET))
        };
        for tids in self.tids.chunk_by(|a, b| a.block == b.block) {
            let offsets: Vec<_> = tids.iter().map(|tid| tid.offset).collect();
            match &mut store {
                DeadStore::Array(array) => array.add_block(tids[0].block, &offsets)?,
                DeadStore::Radix(radix) => radix.add_block(tids[0].block, &offsets)?,
            }
        }
        Ok(store)
    }
}

impl DeadStore {
    pub fn lookup(&self, tid: Tid, observer: &mut impl Observer<LookupStep>) -> bool {
        match self {
            Self::Array(array) => array.lookup(tid, observer),
            Self::Radix(radix) => radix.lookup(tid, observer),
        }
    }
}
