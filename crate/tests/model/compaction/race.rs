//! Timing pages like a given one.

use crate::support::*;
use compactify::bench::race::*;
use compactify::bench::time_compaction;
use compactify::compact::{Algorithm, Stage};
use compactify::job::Job;
use compactify::order::sorted;
use compactify::page::*;
use compactify::sample::Preset;
use compactify::vacuum::first_pass;
use proptest::prelude::*;
use std::cell::Cell;

/// A clock that gains `step` milliseconds whenever it is read.
fn ticking(step: f64) -> impl Fn() -> f64 {
    let now = Cell::new(0.0);
    move || now.replace(now.get() + step)
}

fn is_in_pointer_order(page: &Page) -> bool {
    let stored = page.item_ids().filter(|(_, id)| id.holds_space());
    stored.map(|(_, id)| id.offset()).is_sorted_by(|a, b| a > b)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_pool_has_pages_like_the_given_one(page in any_page()) {
        let kinds = |page: &Page| {
            sorted(page.item_ids().map(|(_, id)| (id.state() as u8, id.length())).collect())
        };
        let given = uncompacted(&page, None).unwrap();
        let pool = Pool::like(given.clone()).unwrap().filled();
        prop_assert_eq!(pool.len(), 96);
        for varied in &pool {
            prop_assert_eq!(varied.layout_problems(), []);
            prop_assert_eq!(&varied.0[..PAGE_HEADER_SIZE], &given.0[..PAGE_HEADER_SIZE]);
            prop_assert_eq!(kinds(varied), kinds(&given));
            prop_assert!(is_in_pointer_order(varied) || !is_in_pointer_order(&given));
        }
    }
}

#[test]
fn no_two_pages_of_a_shuffled_pool_are_alike() {
    let page = uncompacted(&Preset::Churned.build(Version::DEFAULT), None).unwrap();
    let pool = Pool::like(page).unwrap().filled();
    for (i, page) in pool.iter().enumerate() {
        assert!(!pool[..i].contains(page) && !is_in_pointer_order(page));
    }
}

#[test]
fn a_page_with_nothing_to_compact_is_not_timed() {
    let page = Preset::Fresh.build(Version::DEFAULT);
    let pass = first_pass(&page, Algorithm::Sort, None).unwrap();
    assert_eq!(Entrant::of(&pass, Algorithm::Sort), None);
    let mut pool = Pool::default();
    pool.add(&page, None).unwrap();
    pool.add(&HeapPage::new(Page::NEW, 0, Version::DEFAULT), None).unwrap();
    assert_refused(time_algorithms(pool, Algorithm::ALL, &ticking(50.0)), "nothing to time");
}

#[test]
fn the_job_times_every_stage_of_every_algorithm() {
    let page = Preset::Churned.build(Version::DEFAULT);
    let passes = Algorithm::ALL.iter().map(|&a| (a, first_pass(&page, a, None).unwrap()));
    let passes: Vec<_> = passes.collect();
    let entrants = passes.iter().map(|(algorithm, pass)| Entrant::of(pass, *algorithm).unwrap());
    let mut job = TimingJob::new(entrants.collect()).unwrap();
    let (clock, mut timings) = (ticking(50.0), Vec::new());
    while job.progress() < 1.0 {
        assert_eq!(timings, []);
        timings = job.advance(&[], &clock).unwrap();
    }
    assert_eq!(timings.len(), passes.len());
    for (timing, (algorithm, pass)) in timings.iter().zip(&passes) {
        let stages: Vec<_> = timing.stages.iter().map(|time| time.stage).collect();
        assert_eq!((timing.algorithm, &stages[..]), (*algorithm, algorithm.stages()));
        assert!(timing.nanoseconds > 0.0);
        assert!(pass.events.iter().all(|event| stages.contains(&timing.stage_of(&event.action))));
    }
}

#[test]
fn stages_add_up_whatever_the_noise() {
    let timing = Timing::new(Algorithm::Pg14, &[50.0, 350.0, 340.0, 1050.0]);
    assert_eq!(
        [Stage::Collect, Stage::Buffer, Stage::Copy].map(|s| timing.of(s)),
        [300.0, 0.0, 700.0]
    );
    assert_eq!(timing.nanoseconds, 1000.0);
}

#[test]
fn events_take_the_time_of_their_stages() {
    let pass = first_pass(&Preset::WideRows.build(Version::DEFAULT), Algorithm::CopyBuffer, None);
    let timing = Timing::new(Algorithm::CopyBuffer, &[0.0, 10.0, 110.0, 200.0]);
    assert_eq!(timing.moments(&pass.unwrap().events), [110.0, 140.0, 170.0, 200.0]);
}

#[test]
fn the_sentence_names_the_stage_that_lost_the_race() {
    let sort = Timing::new(Algorithm::Sort, &[0.0, 500.0, 2000.0, 4000.0]);
    let buffer = Timing::new(Algorithm::CopyBuffer, &[0.0, 500.0, 600.0, 2000.0]);
    assert_eq!(
        where_time_went(&[sort.clone(), buffer]),
        "Copy buffer is 2.0× as fast as Sort + memmove, which spends 38% of its time sorting."
    );
    assert_eq!(
        where_time_went(&[sort]),
        "Sort + memmove takes 4.0 µs, and spends 50% of its time moving the tuples."
    );
}

#[test]
fn too_few_rounds_for_the_clock_are_made_more() {
    let pool = uncompacted(&Preset::WideRows.build(Version::DEFAULT), None).unwrap().0;
    let readings = std::cell::RefCell::new([0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0].into_iter());
    let clock = || readings.borrow_mut().next().unwrap();
    assert_eq!(time_compaction(&pool, Algorithm::Pg14, 1, &clock), Ok(500_000.0));
}
