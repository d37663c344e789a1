//! What every algorithm must keep true, on any page.

mod layouts;
mod race;

use crate::support::*;
use compactify::bench::time_compaction;
use compactify::compact::{Algorithm, Area, Workspace, repair_fragmentation};
use compactify::observer::Unobserved;
use compactify::page::*;
use compactify::sample::Preset;
use compactify::vacuum::{Pass, first_pass, second_pass};
use proptest::prelude::*;

fn passes(page: &HeapPage) -> impl Iterator<Item = (Algorithm, Pass)> {
    Algorithm::ALL.iter().flat_map(|&algorithm| {
        let first = first_pass(page, algorithm, None).unwrap();
        let second = second_pass(&first.after, algorithm).unwrap();
        [(algorithm, first), (algorithm, second)]
    })
}

fn contents(page: &HeapPage, lps: &[OffsetNumber]) -> Vec<Vec<u8>> {
    lps.iter().map(|&lp| page.page.tuple(lp).unwrap().bytes.to_vec()).collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn live_tuples_keep_their_numbers_and_bytes(page in any_page()) {
        let live = page.live_tuples();
        for (algorithm, pass) in passes(&page) {
            let kept: Vec<_> = pass.after.page.pointers_in(LpState::Normal).collect();
            prop_assert_eq!(&kept, &live, "{:?}", algorithm);
            prop_assert_eq!(contents(&pass.after, &live), contents(&page, &live), "{:?}", algorithm);
        }
    }

    #[test]
    fn free_space_ends_as_one_piece(page in any_page()) {
        for (algorithm, pass) in passes(&page) {
            let page = pass.after.page;
            // With no overlaps, tuples that add up to the tuple space must tile it.
            prop_assert_eq!(page.problems(), [], "{:?}", algorithm);
            let used: usize = page.item_ids().map(|(_, id)| id.extent().len()).sum();
            prop_assert_eq!(used, BLCKSZ - page.upper(), "{:?}", algorithm);
        }
    }

    #[test]
    fn replaying_the_copies_gives_the_page(page in any_page()) {
        for (algorithm, pass) in passes(&page) {
            let replayed = replay(&pass.before.page, &pass.trace().copies);
            let body = pass.before.page.lower()..;
            prop_assert!(replayed.0[body.clone()] == pass.after.page.0[body], "{:?}", algorithm);
        }
    }

    #[test]
    fn the_timed_code_does_what_the_traced_code_does(page in any_page()) {
        for &algorithm in Algorithm::ALL {
            let traced = first_pass(&page, algorithm, None).unwrap();
            let mut timed = page.clone();
            if !timed.prune_chains(None).is_empty() {
                let workspace = &mut Workspace::default();
                repair_fragmentation(&mut timed.page, algorithm, page.version, workspace, &mut Unobserved).unwrap();
            }
            prop_assert_eq!(timed, traced.after, "{:?}", algorithm);
        }
    }

    #[test]
    fn the_sort_keeps_physical_order_and_the_buffer_restores_pointer_order(page in any_page()) {
        let from_the_end = |page: &Page, lps: &[OffsetNumber]| {
            let mut lps = lps.to_vec();
            lps.sort_by_key(|&lp| std::cmp::Reverse(page.item_id(lp).offset()));
            lps
        };
        let live = page.live_tuples();
        prop_assume!(live.len() < page.page.tuples().count());
        let order = |algorithm| from_the_end(&first_pass(&page, algorithm, None).unwrap().after.page, &live);
        prop_assert_eq!(order(Algorithm::Sort), from_the_end(&page.page, &live));
        prop_assert_eq!(&order(Algorithm::CopyBuffer), &live);
        prop_assert_eq!(&order(Algorithm::Pg14), &live);
    }
}

#[test]
fn the_copy_buffer_takes_the_whole_tuple_space_and_returns_each_survivor() {
    let page = Preset::WideRows.build(Version::DEFAULT);
    let trace = first_pass(&page, Algorithm::CopyBuffer, None).unwrap().trace();
    let copies: Vec<_> =
        trace.copies.iter().map(|c| (c.to, c.from_offset, c.to_offset, c.length)).collect();
    assert_eq!(
        copies,
        [
            (Area::Scratch, 192, 192, 8000),
            (Area::Page, 6192, 6192, 2000),
            (Area::Page, 2192, 4192, 2000),
            (Area::Page, 192, 2192, 2000),
        ]
    );
    assert_eq!((trace.bytes_moved, trace.bytes_copied), (4000, 14000));
    assert_eq!((trace.scratch_bytes, trace.bytes_freed, trace.comparisons), (8000, 2000, 0));
}

#[test]
fn timing_leaves_out_the_restoring_of_pages() {
    let pool = Preset::Churned.build(Version::DEFAULT).page.0;
    let readings = std::cell::RefCell::new([0.0, 2.0, 10.0, 17.0].into_iter());
    let clock = || readings.borrow_mut().next().unwrap();
    assert_eq!(time_compaction(&pool, Algorithm::Pg14, 1000, &clock), Ok(5000.0));
    assert_refused(time_compaction(&pool[1..], Algorithm::Pg14, 1, &clock), "whole pages");
    assert_refused(time_compaction(&[0xff; BLCKSZ], Algorithm::Pg14, 1, &clock), "damaged");
}
