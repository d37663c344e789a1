//! What `explain` tells of a lookup.

use super::*;
use crate::support::*;
use compactify::store::radix::SizeClass;
use compactify::store::{Contents, Focus};

fn test_1(blocks: u32) -> Table {
    (0..blocks).map(|block| (block, (20..=200).step_by(20).collect())).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_last_caption_gives_the_answer(table in any_table()) {
        let some = Random::new(1).sample(tids(&table), 40);
        let near = |tid: &Tid| [*tid, Tid::new(tid.block, tid.offset + 1), Tid::new(tid.block + 1, 0)];
        let asked: Vec<_> = some.iter().flat_map(near).chain([Tid::new(0, 1), Tid::new(u32::MAX, u16::MAX)]).collect();
        for &kind in StoreKind::ALL {
            let store = filled(kind, &table);
            for &tid in &asked {
                let explanation = store.explain(tid);
                prop_assert_eq!(explanation.found, store.has(tid));
                let last = &explanation.steps.last().unwrap().caption;
                let ending = if explanation.found { "found." } else if table.is_empty() { "empty." } else { "not in the store." };
                prop_assert!(last.ends_with(ending), "{kind:?}: {last}");
            }
        }
    }
}

#[test]
fn the_array_halves_its_range() {
    for kind in [StoreKind::Array, StoreKind::ArrayEncoded] {
        let store = filled(kind, &vec![(0, (1..=255).collect())]);
        let steps = |offset| store.explain(Tid::new(0, offset)).steps.len();
        assert_eq!([steps(128), steps(64), steps(1), steps(256)], [1, 2, 8, 8]);
    }
}

#[test]
fn a_cache_line_counts_once() {
    let lines = |kind, table: &Table, tid| {
        filled(kind, table)
            .explain(tid)
            .steps
            .iter()
            .map(|step| step.cache_lines)
            .collect::<Vec<_>>()
    };
    // Nine TIDs and the header fit in one line.
    assert_eq!(
        lines(StoreKind::Array, &vec![(0, (1..=9).collect())], Tid::new(0, 1)),
        [1, 0, 0, 0]
    );
    // A node4, then a node256's header and slot, then the leaf.
    assert_eq!(lines(StoreKind::Radix, &test_1(1000), Tid::new(100, 20)), [1, 2, 1]);
    // The header, then the list.
    assert_eq!(lines(StoreKind::Packed, &test_1(1000), Tid::new(0, 20)), [1, 1]);
}

#[test]
fn a_hash_lookup_walks_from_home_past_its_collisions() {
    let store = filled(StoreKind::Vtbm, &test_1(200));
    let Contents::Vtbm(vtbm) = store.contents() else { unreachable!() };
    let table = vtbm.blocks().table();
    let mut collisions = 0;
    for (bucket, (block, _)) in (0..table.size()).filter_map(|at| Some((at, table.entry(at)?))) {
        let (home, steps) = (table.home(block), store.explain(Tid::new(block, 20)).steps);
        let distance = (bucket + table.size() - home) % table.size();
        assert_eq!(steps[distance].focus, Focus::Bucket { home, bucket });
        assert_eq!(steps[distance + 1].focus, Focus::Bit(19));
        collisions += distance;
    }
    assert!(collisions > 0);
}

#[test]
fn a_radix_node_grows_through_the_size_classes() {
    for (class, fullest) in SizeClass::ALL.into_iter().zip([4, 16, 32, 64, 256]) {
        let root_class = |blocks| {
            let store = filled(StoreKind::Radix, &test_1(blocks));
            let Contents::Radix(tree) = store.contents() else { unreachable!() };
            tree.root().unwrap().class
        };
        assert_eq!(root_class(fullest), class);
        assert_ne!(root_class(fullest + 1), class);
    }
}
