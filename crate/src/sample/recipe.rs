//! The seeded generator.

use super::{Selection, empty_page};
use crate::error::{Result, refuse};
use crate::page::tuple::MIN_TUPLE_SIZE;
use crate::page::*;
use crate::random::{Random, share_of};
use serde::{Deserialize, Serialize};

/// Describes a page. The same recipe always gives the same bytes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Recipe {
    /// How many there are. By default, as many as fit.
    pub tuples: Option<usize>,
    /// Bytes in a tuple, header included: 24 to 8160. 64 by default.
    pub tuple_size: usize,
    /// If given, sizes are drawn evenly from `tupleSize` up to this.
    pub max_tuple_size: Option<usize>,
    /// The share of the tuples that is deleted: 0 to 1. 0.2 by default.
    pub deleted: f64,
    /// The share of the tuples that trade places: 0 (line pointer order, the default) to 1.
    pub disorder: f64,
    pub seed: u32,
    /// The page's place in its table, as its tuples' `t_ctid` gives it. 4 by default.
    pub block: Option<u32>,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            tuples: None,
            tuple_size: 64,
            max_tuple_size: None,
            deleted: 0.2,
            disorder: 0.0,
            seed: 1,
            block: None,
        }
    }
}

impl Recipe {
    pub fn generate(&self, version: Version) -> Result<HeapPage> {
        self.check()?;
        let mut random = Random::new(self.seed);
        let rows = self.rows(&mut random);

        let mut order: Vec<usize> = (0..rows.len()).collect();
        let strays = random.sample(0..rows.len(), share_of(rows.len(), self.disorder));
        // Passing the places along a random ring moves every stray.
        for pair in strays.windows(2) {
            order.swap(pair[0], pair[1]);
        }

        let mut page = empty_page(version);
        page.block = self.block.unwrap_or(page.block);
        let xid = page.begin();
        page.page.set_max_offset(rows.len() as OffsetNumber);
        for i in order {
            let tid = Tid::new(page.block, i as OffsetNumber + 1);
            page.page.add_item(tid.offset, &rows[i].stamped(xid, tid));
        }
        if self.deleted > 0.0 {
            Selection::Random(self.deleted).delete_from(&mut page, &mut random)?;
        }
        Ok(page)
    }

    fn rows(&self, random: &mut Random) -> Vec<Row> {
        let sizes = self.tuple_size..=self.max_tuple_size.unwrap_or(self.tuple_size);
        let mut room = BLCKSZ - PAGE_HEADER_SIZE;
        let row = |id: usize| {
            let mut size = random.within(sizes.clone());
            if let Some(tuples) = self.tuples {
                // Leave room for all that are still to come.
                let spare = room - tuples.checked_sub(id)? * footprint(self.tuple_size);
                size = size.min((spare - ITEM_ID_SIZE) / MAXALIGN * MAXALIGN);
            }
            room = room.checked_sub(footprint(size))?;
            Some(Row::of_size(size, id as i32))
        };
        (1..).map_while(row).collect()
    }

    fn check(&self) -> Result<()> {
        let (smallest, largest) = (self.tuple_size, self.max_tuple_size.unwrap_or(self.tuple_size));
        for size in [smallest, largest] {
            if !(MIN_TUPLE_SIZE..=MAX_TUPLE_SIZE).contains(&size) {
                refuse!("A tuple takes {MIN_TUPLE_SIZE} to {MAX_TUPLE_SIZE} bytes, not {size}.");
            }
        }
        if largest < smallest {
            refuse!("The largest tuple size ({largest}) is below the smallest ({smallest}).");
        }
        let most = tuples_per_page(smallest);
        if let Some(tuples) = self.tuples.filter(|&tuples| tuples > most) {
            refuse!(
                "{tuples} tuples of {smallest} bytes do not fit on a page: it has room for {most}."
            );
        }
        for (name, share) in [("deleted", self.deleted), ("disorder", self.disorder)] {
            if !(0.0..=1.0).contains(&share) {
                refuse!("\"{name}\" is a share, and must lie between 0 and 1 (0% and 100%).");
            }
        }
        Ok(())
    }
}

/// What a tuple takes of a page, with its padding and its pointer.
fn footprint(size: usize) -> usize {
    maxalign(size) + ITEM_ID_SIZE
}
