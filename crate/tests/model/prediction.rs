//! A prediction held against the real page: it matches, or the causes are found.

use crate::histories::{Sample, samples, vacuumed_under};
use crate::support::*;
use compactify::input;
use compactify::page::*;
use compactify::sample::Preset;
use compactify::vacuum::{Verdict, check_prediction};

const INFOMASK_HIGH_BYTE: usize = 21;

fn check(before: &HeapPage, after: &HeapPage) -> Verdict {
    check_prediction(before, &before.server().conditions, after).unwrap()
}

#[track_caller]
fn assert_cause(verdict: &Verdict, cause: &str) {
    assert!(!verdict.matches && !verdict.differences.is_empty());
    assert!(verdict.causes.iter().any(|text| text.contains(cause)), "{verdict:#?}");
}

fn queried(name: &str) -> [HeapPage; 2] {
    let before = input::open(query_output(18, name).as_bytes(), 0, Version::DEFAULT).unwrap();
    [before, page_from(&query_case(18, name)["after"][0], 18)]
}

#[test]
fn a_match_leaves_out_the_lsn_and_the_checksum_and_nothing_else() {
    let [before, after] = queried("reader");
    assert_eq!((check(&before, &after).matches, check(&before, &after).causes), (true, vec![]));
    for offset in (pd::FLAGS..BLCKSZ).filter(|at| *at < 128 || *at > BLCKSZ - 80 || at % 97 == 0) {
        let mut spoilt = after.clone();
        spoilt.page.0[offset] ^= 1;
        assert!(!check(&before, &spoilt).matches, "{offset}");
    }
}

#[test]
fn a_vacuum_that_skipped_the_indexes_is_recognised() {
    let [before, after] = queried("bypass");
    let verdict = check(&before, &after);
    assert_cause(&verdict, "INDEX_CLEANUP ON");
    assert_eq!(verdict.causes.len(), 1);
    let first = &verdict.differences[0];
    assert_eq!(
        [&first.place, &first.predicted, &first.found],
        ["Line pointer 5", "LP_UNUSED", "LP_DEAD"]
    );
}

#[test]
fn a_page_that_no_vacuum_explains_gets_the_likely_reason() {
    let [before, after] = queried("reader");
    assert_cause(&check(&before, &before), "as it was before");

    let mut written = after.clone();
    written.insert(&after.typical_row()).unwrap();
    assert_cause(&check(&before, &written), "is not on the first page");

    let next_block = page_from(&query_case(18, "bypass")["after"][1], 18);
    assert_cause(&check(&before, &next_block), "This is block 1");
}

#[test]
fn a_page_that_was_only_read_is_not_blamed_on_a_snapshot() {
    let mut before = Preset::Fresh.build(Version::DEFAULT);
    before.delete(&[17]).unwrap();
    let after = before.clone();
    let at = before.page.item_id(17).offset() + INFOMASK_HIGH_BYTE;
    before.page.0[at] &= !((tuple::HEAP_XMAX_COMMITTED >> 8) as u8);
    let verdict = check(&before, &after);
    assert_cause(&verdict, "VACUUM has not run");
    assert!(verdict.causes.len() == 1 && !verdict.summary.contains("all of it"), "{verdict:#?}");
}

#[test]
fn an_all_visible_page_that_vacuum_passed_over_is_recognised() {
    let page = vacuumed_under(&Preset::Fresh.build(Version::DEFAULT), &Conditions::default());
    let freezing = Conditions { freeze: true, ..Conditions::default() };
    assert_cause(&check_prediction(&page, &freezing, &page).unwrap(), "visibility map");
}

#[test]
fn a_snapshot_that_ended_in_between_is_recognised() {
    let [before, _] = queried("reader");
    let idle = Conditions { oldest_xmin: None, ..before.server().conditions };
    assert_cause(&check(&before, &vacuumed_under(&before, &idle)), "had ended");
}

#[test]
fn each_condition_that_was_left_out_is_found_again() {
    type Forget = fn(&mut Conditions);
    let cases: [(Forget, &str); 4] = [
        (|it| it.freeze = false, "frozen"),
        (|it| it.after_checkpoint = false, "frozen"),
        (|it| it.indexes = 1, "no index"),
        (|it| it.oldest_xmin = None, "open snapshot"),
    ];
    let samples = samples();
    for (forget, cause) in cases {
        let mut found = 0;
        for sample in samples.iter().filter(|sample| sample.bare.version.major() == 18) {
            let mut conditions = sample.conditions;
            forget(&mut conditions);
            let verdict = check_prediction(&sample.informed(), &conditions, &sample.after).unwrap();
            if !verdict.matches && verdict.summary.contains("all of it") {
                found += usize::from(verdict.causes.iter().any(|text| text.contains(cause)));
            }
        }
        assert!(found > 0, "{cause}");
    }
}

#[test]
fn of_bare_pages_nearly_all_match_or_are_explained() {
    let samples: Vec<_> = samples().into_iter().step_by(5).collect();
    let is_settled = |Sample { bare, after, .. }: &&Sample| {
        let verdict = check(bare, after);
        verdict.matches || verdict.summary.contains("all of it")
    };
    let settled = samples.iter().filter(is_settled).count();
    assert!(settled * 10 >= samples.len() * 9, "{settled} of {}", samples.len());
}
