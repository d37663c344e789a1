//! The dead-tuple stores.

mod allocation;
mod explanations;
mod memory;
mod race;
mod sets;

use compactify::page::{BlockNumber, MAX_BLOCK_NUMBER, OffsetNumber, Tid};
use compactify::random::Random;
use compactify::store::{DEFAULT_BUDGET, StoreKind, TidStore};
use proptest::prelude::*;

type Table = Vec<(BlockNumber, Vec<OffsetNumber>)>;

fn fill(mut store: TidStore, table: &Table) -> TidStore {
    for (block, offsets) in table {
        store.add_block(*block, offsets).unwrap();
    }
    store
}

fn filled(kind: StoreKind, table: &Table) -> TidStore {
    fill(TidStore::new(kind, DEFAULT_BUDGET), table)
}

fn contents(store: &TidStore) -> Table {
    let mut table = Table::new();
    store.for_each_block(|block, offsets| table.push((block, offsets.to_vec())));
    table
}

fn tids(table: &Table) -> impl Iterator<Item = Tid> {
    table.iter().flat_map(|(block, offsets)| offsets.iter().map(|&offset| Tid::new(*block, offset)))
}

/// Stretches of like blocks, so that every node class, container and encoding comes about.
fn any_table() -> impl Strategy<Value = Table> {
    let jump = prop_oneof![3 => 0..600usize, 1 => 0..1usize << 18, 1 => 0..1usize << 31];
    let gap = prop::sample::select(&[1, 1, 1, 2, 5, 12, 90, 3000, 1 << 22]);
    let most = prop::sample::select(&[1, 3, 4, 8, 16, 17, 60, 291]);
    let top = prop::sample::select(&[20, 64, 200, 255, 256, 291]);
    let stretch = (jump, 1..600usize, gap, most, top, any::<bool>(), 0..4usize);
    (prop::collection::vec(stretch, 0..5), any::<u32>(), any::<bool>()).prop_map(
        |(stretches, seed, to_the_end)| {
            let (mut random, mut table, mut next) = (Random::new(seed), Table::new(), 0);
            for (jump, blocks, gap, most, top, alike, ranges) in stretches {
                next += jump;
                for _ in 0..blocks {
                    let count = if alike { most } else { random.within(1..=most) }.min(top);
                    let mut offsets = match random.below(2) + 2 <= ranges {
                        true => (random.within(1..=top - count + 1)..).take(count).collect(),
                        false => random.sample(1..=top, count),
                    };
                    offsets.sort_unstable();
                    if next < MAX_BLOCK_NUMBER as usize {
                        table.push((
                            next as u32,
                            offsets.into_iter().map(|offset| offset as u16).collect(),
                        ));
                    }
                    next += random.within(1..=gap);
                }
            }
            table.extend(to_the_end.then(|| (MAX_BLOCK_NUMBER, vec![1, 291])));
            table
        },
    )
}
