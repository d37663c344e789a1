//! The bytes that the stores report, against real servers' figures.

use super::*;
use crate::support::*;
use compactify::page::Version;

fn table_of(case: &serde_json::Value) -> Table {
    serde_json::from_value(case["blocks"].clone()).unwrap()
}

#[test]
fn intset_reports_what_the_server_did() {
    for case in recorded_cases("stores") {
        let store = filled(StoreKind::IntSet, &table_of(&case));
        assert_eq!(case["intsetBytes"], store.memory_bytes(), "{}", case["name"]);
    }
}

#[test]
fn radix_reports_what_both_servers_did_at_every_budget() {
    for case in recorded_cases("stores") {
        let table = table_of(&case);
        for (major, field) in [(18, "tidstoreBytes"), (17, "tidstoreBytesIn17")] {
            for (budget, bytes) in case[field].as_object().unwrap() {
                let store = TidStore::of(Version::new(major).unwrap(), budget.parse().unwrap());
                assert_eq!(
                    *bytes,
                    fill(store, &table).memory_bytes(),
                    "{} in {major} at {budget}",
                    case["name"]
                );
            }
        }
    }
}

#[test]
fn packed_is_under_half_of_radix_on_every_recorded_table() {
    for case in recorded_cases("stores") {
        let [packed, radix] = [StoreKind::Packed, StoreKind::Radix]
            .map(|kind| filled(kind, &table_of(&case)).memory_bytes());
        assert!(2 * packed < radix, "{}: {packed} and {radix}", case["name"]);
    }
}

#[test]
fn a_huge_block_number_costs_packed_next_to_nothing() {
    let store = filled(
        StoreKind::Packed,
        &vec![(0, vec![1]), (1 << 31, vec![1]), (MAX_BLOCK_NUMBER, vec![1])],
    );
    assert!(store.memory_bytes() < 1024, "{}", store.memory_bytes());
}

/// All but TidStore were measured on PostgreSQL 14, where a chunk's header has 8 bytes more.
#[test]
fn test_1_takes_what_the_originals_took() {
    let dead: Vec<_> = (20..=200).step_by(20).collect();
    for (kind, original, chunks) in [
        (StoreKind::Tbm, 100_671_544, 1),
        (StoreKind::IntSet, 49_154_112, 23_812),
        (StoreKind::Vtbm, 58_744_944, 2),
        (StoreKind::Rtbm, 67_133_552, 2),
        (StoreKind::Radix, 50_397_184, 0),
    ] {
        let mut store = TidStore::new(kind, 1 << 30);
        (0..1_000_000).for_each(|block| store.add_block(block, &dead).unwrap());
        assert_eq!(store.memory_bytes() + 8 * chunks, original, "{kind:?}");
    }
}

#[test]
fn the_arrays_take_six_bytes_a_tid() {
    for kind in [StoreKind::Array, StoreKind::ArrayEncoded] {
        assert_eq!(filled(kind, &vec![(0, vec![1, 2]), (9, vec![3])]).memory_bytes(), 18);
    }
}
