//! VACUUM's first pass over the table, a slice at a time, so that no command takes long.

use super::table::Table;
use compactify::error::Result;
use compactify::page::Tid;
use compactify::store::{StoreKind, TidStore};

/// The calls of `add_block` in one slice.
const SLICE: u32 = 16_000;

/// Stores that hold the dead TIDs of the table's first blocks.
pub struct Collection {
    /// Never empty.
    pub stores: Vec<TidStore>,
    /// The number of blocks that have been read.
    pub read: u32,
    pub newest: Option<Tid>,
}

impl Collection {
    pub fn new(kinds: &[StoreKind], table: &Table) -> Self {
        let stores = kinds.iter().map(|&kind| TidStore::new(kind, table.budget())).collect();
        Self { stores, read: 0, newest: None }
    }

    pub fn tids(&self) -> usize {
        self.stores[0].len() as usize
    }

    fn clear(&mut self, table: &Table) {
        *self = Self::new(&self.stores.iter().map(TidStore::kind).collect::<Vec<_>>(), table);
    }

    /// Comes one slice nearer to having read `blocks`.
    pub fn approach(&mut self, table: &Table, blocks: u32) -> Result<()> {
        // A store cannot give TIDs back.
        if self.read > blocks {
            self.clear(table);
        }
        for nth in self.read..blocks.min(self.read + SLICE / self.stores.len() as u32) {
            let block = table.blocks.start + nth;
            let offsets = table.dead(block);
            let added =
                self.stores.iter_mut().try_for_each(|store| store.add_block(block, &offsets));
            // Out of memory, some stores would have the block and others not.
            added.inspect_err(|_| self.clear(table))?;
            self.read += 1;
            self.newest = offsets.last().map(|&last| Tid::new(block, last)).or(self.newest);
        }
        Ok(())
    }
}
