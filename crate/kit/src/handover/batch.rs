//! Some blocks of a large table, as the attributes that put their dead TIDs into a store.

use crate::Fact;
use compactify::vacuum::table::{Table, memory_in_words};

/// The blocks whose dead TIDs a VACUUM has in its store at one time.
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    pub table: Table,
    pub first: u32,
    pub blocks: u32,
    pub budget: u64,
}

impl Batch {
    pub fn attributes(&self) -> Vec<Fact> {
        vec![
            Fact::new("rows", self.table.rows.to_string()),
            Fact::new("tuple-size", self.table.tuple_size.to_string()),
            Fact::new("delete", self.table.deletes.to_string()),
            Fact::new("memory", memory_in_words(self.budget)),
            Fact::new("block", self.first.to_string()),
            Fact::new("blocks", self.blocks.to_string()),
        ]
    }
}
