//! The race's bookkeeping, on a clock that only counts its readings.

use super::*;
use crate::support::*;
use compactify::bench::stores::*;
use compactify::store::bitmap::Bitmap;
use std::cell::Cell;

fn options(workload: Workload, rounds: Option<u32>) -> RaceOptions {
    let rivals = StoreKind::ALL.iter().map(|kind| kind.name().to_owned()).collect();
    RaceOptions {
        workload,
        rivals,
        builds: 2,
        sample: rounds.map(|rounds| Sample { rounds, turn_ms: 60 }),
    }
}

fn run(options: &RaceOptions) -> Vec<Standing> {
    let (mut race, now, mut share) = (Race::new(options).unwrap(), Cell::new(0.0), 0.0);
    while share < 1.0 {
        let progress = race.step(&|| now.replace(now.get() + 10.0)).unwrap();
        assert!(progress.share >= share);
        share = progress.share;
    }
    race.standings().to_vec()
}

#[test]
fn a_full_race_asks_for_every_tid_once_in_each_order() {
    for preset in WorkloadPreset::ALL {
        let workload = Workload { blocks: 300, ..preset.workload() };
        for standing in run(&options(workload, None)) {
            assert!(standing.dead_tids > 0 && standing.memory_bytes > 0);
            assert_eq!(standing.build_ms.rounds, [10.0, 10.0]);
            assert_eq!(standing.timings.len(), if standing.name == "packed" { 4 } else { 2 });
            for timing in standing.timings {
                assert_eq!((timing.lookups, timing.hits), (60_000, standing.dead_tids));
                assert_eq!(timing.ns.median, timing.ms * 1e6 / 60_000.0);
            }
        }
    }
}

#[test]
fn a_sampled_race_gives_each_rival_one_short_turn_a_round() {
    let sampled = RaceOptions {
        rivals: vec!["radix".into()],
        ..options(WorkloadPreset::W3.workload(), Some(2))
    };
    for timing in &run(&sampled)[0].timings {
        assert_eq!(timing.ns.rounds.len(), 2);
        assert_eq!(timing.ms, 120.0);
    }
}

#[test]
fn workloads_have_the_dead_tuples_that_they_describe() {
    for (preset, per_block) in WorkloadPreset::ALL.iter().zip([10.0, 10.0, 0.02, 200.0, 6.25]) {
        let workload = Workload { blocks: 100_000, ..preset.workload() };
        let count = |bytes: [u8; 48]| {
            Bitmap { bytes: &bytes, first: 0 }.offsets().filter(|o| (1..=200).contains(o)).count()
        };
        let dead: usize =
            (0..workload.blocks).filter_map(|block| workload.dead(block)).map(count).sum();
        assert_eq!(workload.expected_dead(), per_block * 100_000.0);
        let tolerance = if workload.dirty_share == 1.0 { 0.0 } else { 0.1 };
        assert!(
            (dead as f64 / workload.expected_dead() - 1.0).abs() <= tolerance,
            "{preset:?}: {dead}"
        );
    }
}

#[test]
fn what_cannot_be_raced_is_refused_at_once() {
    let w1 = WorkloadPreset::W1.workload();
    for (workload, cause) in [
        (Workload { blocks: 0, ..w1 }, "from 1 to 10,000,000 blocks"),
        (Workload { blocks: u32::MAX, ..w1 }, "from 1 to 10,000,000 blocks"),
        (Workload { blocks: 3_000_000, ..w1 }, "30,000,000 dead TIDs are too many"),
        (Workload { tuples: 292, ..w1 }, "291 tuples"),
        (Workload { dirty_share: f64::NAN, ..w1 }, "share of dirty blocks"),
        (Workload { fewest_dead: 11, ..w1 }, "from 11 to 10"),
        (Workload { spacing: u32::MAX, ..w1 }, "only 200 tuples"),
    ] {
        assert_refused(Race::new(&options(workload, None)), cause);
    }
    assert_refused(Race::new(&options(w1, Some(0))), "rounds");
    assert_refused(Race::new(&RaceOptions { rivals: vec![], ..options(w1, None) }), "at least one");
    assert_refused(
        Race::new(&RaceOptions { rivals: vec!["list".into()], ..options(w1, None) }),
        "no store",
    );
}
