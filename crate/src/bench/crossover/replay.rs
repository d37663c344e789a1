//! The mail's recovery test in small: narrow rows under random HOT updates, each page pruned
//! whenever it fills. Every algorithm has a table of its own, and lives with what it leaves.

use super::Stopwatch;
use crate::compact::{Algorithm, Workspace, repair_unobserved};
use crate::error::Result;
use crate::job::Clock;
use crate::page::{HeapPage, OffsetNumber, Page, Row, Update, Version};
use crate::random::Random;

pub const REPLAY_PAGES: usize = 96;
pub const REPLAY_ROUNDS: usize = 20;
/// An updated row needs two line pointers, so many more would leave no room for HOT updates.
pub const REPLAY_ROWS: usize = 120;
pub const REPLAY_ROW_SIZE: usize = 40;

pub struct Replay {
    /// One for each of [`Algorithm::ALL`].
    tables: Vec<Vec<HeapPage>>,
    rounds_done: u32,
}

impl Replay {
    pub fn new() -> Result<Self> {
        let mut page = HeapPage::new(Page::empty(), 0, Version::DEFAULT);
        for id in 0..REPLAY_ROWS {
            page.insert(&Row::of_size(REPLAY_ROW_SIZE, id as i32))?;
        }
        Ok(Self { tables: vec![vec![page; REPLAY_PAGES]; Algorithm::ALL.len()], rounds_done: 0 })
    }

    /// Fills and prunes every page once. Returns the nanoseconds that each algorithm needs for one.
    pub fn round(&mut self, stopwatch: &mut Stopwatch, clock: Clock<'_>) -> Result<Vec<f64>> {
        let pools = self.fill_and_prune();
        let entries: Vec<_> =
            Algorithm::ALL.iter().copied().zip(pools.iter().map(Vec::as_slice)).collect();
        let times = stopwatch.race(&entries, clock)?;
        self.compact()?;
        Ok(times)
    }

    fn fill_and_prune(&mut self) -> Vec<Vec<Page>> {
        self.rounds_done += 1;
        let pool = |table: &mut Vec<HeapPage>| {
            // The same updates for all tables.
            let mut random = Random::new(self.rounds_done);
            let pruned = |page: &mut HeapPage| {
                update_until_full(page, &mut random);
                page.prune_chains(None);
                (*page.page).clone()
            };
            table.iter_mut().map(pruned).collect()
        };
        self.tables.iter_mut().map(pool).collect()
    }

    fn compact(&mut self) -> Result<()> {
        let workspace = &mut Workspace::default();
        for (table, &algorithm) in self.tables.iter_mut().zip(Algorithm::ALL) {
            for HeapPage { page, version, .. } in table {
                repair_unobserved(page, algorithm, *version, workspace)?;
            }
        }
        Ok(())
    }
}

fn update_until_full(page: &mut HeapPage, random: &mut Random) {
    let row = page.typical_row();
    let mut live: Vec<OffsetNumber> = page.page.tuples().map(|(lp, _)| lp).collect();
    while page.has_room_for(&row) {
        let target = random.below(live.len());
        live[target] = page.supersede(live[target], &row, Update::Hot);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_tables_keep_the_same_rows_in_layouts_of_their_own() {
        let mut replay = Replay::new().unwrap();
        for _ in 0..3 {
            replay.fill_and_prune();
            replay.compact().unwrap();
        }
        let page_of = |algorithm| {
            &replay.tables[Algorithm::ALL.iter().position(|&a| a == algorithm).unwrap()][5]
        };
        let (sorted, buffered) = (page_of(Algorithm::Sort), page_of(Algorithm::CopyBuffer));
        assert_eq!(sorted.page.problems(), []);
        assert_eq!(sorted.live_tuples().len(), REPLAY_ROWS);
        assert_eq!(sorted.live_tuples(), buffered.live_tuples());
        assert_ne!(sorted.page, buffered.page);
    }
}
