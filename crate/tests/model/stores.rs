//! Every store against a plain set.

use crate::support::*;
use compactify::page::{MAX_BLOCK_NUMBER, Tid};
use compactify::store::{DEFAULT_BUDGET, StoreKind, TidStore};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use std::collections::BTreeSet;

fn contents(store: &TidStore) -> Vec<Tid> {
    let mut tids = Vec::new();
    store.for_each_block(|block, offsets| tids.extend(offsets.iter().map(|&o| Tid::new(block, o))));
    tids
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_store_is_a_set(blocks in btree_map(prop_oneof![0..300u32, 0..=MAX_BLOCK_NUMBER], vec(1..=291u16, 0..40), 0..60)) {
        let set: BTreeSet<_> =
            blocks.iter().flat_map(|(&block, offsets)| offsets.iter().map(move |&o| Tid::new(block, o))).collect();
        for &kind in StoreKind::ALL {
            let mut store = TidStore::new(kind, DEFAULT_BUDGET);
            for (&block, offsets) in &blocks {
                store.add_block(block, offsets).unwrap();
            }
            prop_assert!(contents(&store).iter().eq(&set));
            for &Tid { block, offset } in &set {
                for tid in [Tid::new(block, offset), Tid::new(block, offset - 1), Tid::new(block + 1, offset)] {
                    prop_assert_eq!(store.has(tid), set.contains(&tid));
                    prop_assert_eq!(store.explain(tid).found, set.contains(&tid));
                }
            }
        }
    }
}

#[test]
fn bad_blocks_are_refused_and_change_nothing() {
    for &kind in StoreKind::ALL {
        let mut store = TidStore::new(kind, DEFAULT_BUDGET);
        store.add_block(5, &[2]).unwrap();
        assert_refused(store.add_block(5, &[3]), "out of order");
        assert_refused(store.add_block(6, &[1, 0]), "Offset 0");
        assert_refused(store.add_block(6, &[1, 292]), "Offset 292");
        assert_refused(store.add_block(u32::MAX, &[1]), "out of range");
        store.add_block(6, &[1]).unwrap();
        assert_eq!(contents(&store), [Tid::new(5, 2), Tid::new(6, 1)]);
    }
}

#[test]
fn the_array_takes_six_bytes_a_tid_and_halves_its_range() {
    let mut store = TidStore::new(StoreKind::Array, DEFAULT_BUDGET);
    store.add_block(0, &(1..=255).collect::<Vec<_>>()).unwrap();
    assert_eq!(store.memory_bytes(), 255 * 6);
    let steps = |offset| store.explain(Tid::new(0, offset)).steps.len();
    assert_eq!([steps(128), steps(64), steps(1), steps(256)], [1, 2, 8, 8]);
}
