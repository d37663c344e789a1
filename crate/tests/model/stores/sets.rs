//! Every store against a plain set.

use super::*;
use crate::support::*;
use compactify::store::Contents;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use std::collections::BTreeSet;

/// A TID, and those that a slip of one bit or one step would confuse with it.
fn around(Tid { block, offset }: Tid) -> impl Iterator<Item = Tid> {
    let offsets = [offset, offset - 1, offset + 1, offset ^ 256, offset + 2048, 0, u16::MAX];
    let blocks = [block.wrapping_sub(1), block + 1, block ^ 256, block ^ 1 << 24, u32::MAX];
    let in_block = offsets.map(|offset| Tid::new(block, offset));
    in_block.into_iter().chain(blocks.map(|block| Tid::new(block, offset)))
}

#[track_caller]
fn assert_answers(store: &TidStore, set: &BTreeSet<Tid>, asked: &[Tid]) {
    let (blocks, offsets): (Vec<_>, Vec<_>) =
        asked.iter().map(|tid| (tid.block, tid.offset)).unzip();
    let mut answers = vec![7; asked.len()];
    store.has_many(&blocks, &offsets, &mut answers).unwrap();
    for (&tid, answer) in asked.iter().zip(answers) {
        let expected = set.contains(&tid);
        assert_eq!(
            (store.has(tid), answer),
            (expected, expected.into()),
            "{tid} in {:?}",
            store.kind()
        );
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_store_is_a_set(table in any_table()) {
        let set: BTreeSet<_> = tids(&table).collect();
        let mut random = Random::new(1);
        let some = random.sample(set.iter().copied(), 500);
        let mut scattered: Vec<_> = some.iter().copied().flat_map(around).chain([Tid::new(0, 1)]).collect();
        let ordered = some.iter().take(20).flat_map(|tid| (0..400).map(|offset| Tid::new(tid.block, offset)));
        let ordered: Vec<_> = ordered.chain(scattered.iter().copied()).collect();
        random.shuffle(&mut scattered);
        for &kind in StoreKind::ALL {
            let store = filled(kind, &table);
            prop_assert!(contents(&store) == table, "{kind:?}");
            prop_assert_eq!(store.len(), set.len() as u64);
            assert_answers(&store, &set, &ordered);
            assert_answers(&store, &set, &scattered);
        }
    }

    #[test]
    fn lookups_are_right_between_any_two_blocks(table in any_table()) {
        let mut stores: Vec<_> = StoreKind::ALL.iter().map(|&kind| filled(kind, &Table::new())).collect();
        let (mut set, mut random) = (BTreeSet::new(), Random::new(1));
        for (added, (block, offsets)) in table.iter().enumerate() {
            set.extend(offsets.iter().map(|&offset| Tid::new(*block, offset)));
            let nearby = [added.saturating_sub(1), added, added + 1, random.below(table.len())];
            let asked: Vec<_> = nearby.iter().filter_map(|&at| table.get(at)).map(|(b, o)| Tid::new(*b, o[0])).collect();
            for store in &mut stores {
                store.add_block(*block, offsets).unwrap();
                assert_answers(store, &set, &asked);
            }
        }
    }
}

#[test]
fn those_tables_bring_about_every_encoding() {
    let (mut runner, mut met) = (TestRunner::new(seeded(48)), BTreeSet::new());
    for _ in 0..48 {
        let store =
            filled(StoreKind::Packed, &any_table().new_tree(&mut runner).unwrap().current());
        let Contents::Packed(packed) = store.contents() else { unreachable!() };
        met.extend(packed.chunks().map(|(_, chunk)| chunk.header.encoding.name()));
    }
    assert_eq!(met.len(), 7, "{met:?}");
}

#[test]
fn offsets_may_come_in_any_order_and_repeat() {
    for &kind in StoreKind::ALL {
        let store = filled(kind, &vec![(1, vec![291, 3, 3, 1]), (2, vec![]), (2, vec![5; 1000])]);
        assert_eq!(contents(&store), [(1, vec![1, 3, 291]), (2, vec![5])]);
    }
}

#[test]
fn bad_blocks_are_refused_and_change_nothing() {
    for &kind in StoreKind::ALL {
        let mut store = filled(kind, &vec![(5, vec![2])]);
        assert_refused(store.add_block(5, &[3]), "out of order");
        assert_refused(store.add_block(6, &[1, 0]), "Offset 0");
        assert_refused(store.add_block(6, &[1, 292]), "Offset 292");
        assert_refused(store.add_block(u32::MAX, &[1]), "out of range");
        assert_refused(store.has_many(&[1], &[1, 2], &mut [0]), "pair up");
        store.add_block(6, &[1]).unwrap();
        assert_eq!(contents(&store), [(5, vec![2]), (6, vec![1])]);
    }
}
