//! Open snapshots, and transactions whose outcome the page does not record.

use crate::support::*;
use compactify::compact::Algorithm;
use compactify::page::tuple::*;
use compactify::page::*;
use compactify::vacuum::first_pass;

fn recorded(name: &str) -> HeapPage {
    page_from(&recorded_case(18, name)["before"], 18)
}

fn pruned(page: &HeapPage, oldest_xmin: Xid) -> Page {
    *first_pass(page, Algorithm::Pg14, Some(oldest_xmin)).unwrap().after.page
}

fn clear(page: &mut HeapPage, hints: u16) {
    for lp in 1..=page.page.max_offset() {
        page.page.edit_header(lp, |header| header.infomask &= !hints);
    }
}

#[test]
fn a_snapshot_keeps_what_was_deleted_since_its_xmin() {
    // The second start makes the deletes straddle the wraparound.
    for start in [1000, u32::MAX - 4] {
        let mut page = Page::empty();
        page.set_prune_xid(Xid(start));
        let mut page = HeapPage::new(page, 0, Version::DEFAULT);
        for id in 1..=3 {
            page.insert(&Row::of_size(40, id)).unwrap();
        }
        for lp in 1..=3 {
            page.delete(&[lp]).unwrap();
        }
        let second_delete = page.page.tuple(2).unwrap().header.xmax;
        let after = pruned(&page, second_delete);
        assert_eq!(after.pointers_in(LpState::Dead).collect::<Vec<_>>(), [1]);
        assert_eq!(after.prune_xid(), second_delete);
    }
}

#[test]
fn a_snapshot_does_not_keep_rolled_back_inserts() {
    let after = pruned(&recorded("rolled-back"), Xid::FIRST_NORMAL);
    assert_eq!(after.pointers_in(LpState::Dead).collect::<Vec<_>>(), [61]);
}

#[test]
fn a_multixact_id_is_never_compared_with_a_snapshot() {
    let page = recorded("multixact");
    let deleter = page.page.prune_xid();
    assert_eq!(pruned(&page, deleter).tuples().count(), 60);
    assert_eq!(pruned(&page, deleter.next()).tuples().count(), 45);
}

#[test]
fn an_unhinted_delete_is_doubted_and_taken_as_committed() {
    let mut page = recorded("locked-rows");
    assert_eq!(Visibility::new(&page.page, None).doubts(), []);
    clear(&mut page, HEAP_XMAX_COMMITTED);

    let doubts = Visibility::new(&page.page, None).doubts();
    assert_eq!(doubts.len(), 1);
    assert_eq!(doubts[0].lps, [9, 18, 27, 36, 45, 54]);
    assert_eq!(page.live_tuples().len(), 54);

    for (outcome, live) in [(Outcome::Committed, 54), (Outcome::Aborted, 60)] {
        let mut page = page.clone();
        page.settle(18, outcome).unwrap();
        assert_eq!(Visibility::new(&page.page, None).doubts(), []);
        assert_eq!(page.live_tuples().len(), live);
        assert_refused(page.settle(18, outcome), "no delete or update");
    }
}

#[test]
fn one_tuples_hint_speaks_for_the_whole_transaction() {
    let hinted = recorded("rolled-back");
    let mut page = hinted.clone();
    clear(&mut page, HEAP_XMAX_INVALID);
    assert_eq!(Visibility::new(&page.page, None).doubts(), []);
    assert_eq!(page.live_tuples(), hinted.live_tuples());
}

#[test]
fn settling_an_update_as_aborted_kills_its_new_version() {
    let mut page = empty_page(18);
    page.insert(&Row::of_size(40, 1)).unwrap();
    page.update(1, None, Update::Hot).unwrap();
    clear(&mut page, HEAP_XMIN_COMMITTED | HEAP_XMAX_COMMITTED);
    assert_eq!(page.live_tuples(), [2]);
    page.settle(1, Outcome::Aborted).unwrap();
    assert_eq!(vacuumed(&page).page.tuples().map(|(lp, _)| lp).collect::<Vec<_>>(), [1]);
}

#[test]
fn a_rollback_is_remembered_after_its_evidence_is_pruned() {
    let mut page = empty_page(18);
    for id in 1..=2 {
        page.insert(&Row::of_size(40, id)).unwrap();
    }
    // Row 1 is locked by one transaction, and updated by another that rolls back.
    let aborted = page.update(1, None, Update::Hot).unwrap();
    page.page.edit_header(1, |header| {
        (header.xmax, header.infomask) = (Xid(7), HEAP_XMIN_COMMITTED | HEAP_XMAX_IS_MULTI)
    });
    page.page.edit_header(aborted, |header| header.infomask ^= HEAP_XMIN_FROZEN);

    // A server that prunes while the lock is held leaves no hint either.
    let mut from_a_server = page.clone();
    from_a_server.page.set_item_id(aborted, ItemId::UNUSED);
    assert_eq!(from_a_server.live_tuples(), [1, 2]);

    let mut page = vacuumed(&page);
    assert_eq!(page.update(2, None, Update::Hot), Ok(aborted));
    assert_eq!((page.live_tuples(), page.doubts()), (vec![1, aborted], vec![]));
}

#[test]
fn a_multixact_cannot_be_marked_as_committed() {
    assert_refused(recorded("multixact").settle(4, Outcome::Committed), "No hint bit");
}

#[test]
fn a_page_that_proves_a_rollback_leaves_no_doubt_and_ends_as_the_servers() {
    let names =
        ["aborted-delete-one-hinted", "multixact-aborted-nonhot-update", "multixact-stale-ctid"];
    for name in names {
        let [before, after] = ["before", "after"].map(|when| {
            let bytes = recording(&format!("doubts/{name}.{when}.bin"));
            compactify::input::open(&bytes, 0, Version::DEFAULT).unwrap()
        });
        assert_eq!(before.doubts(), [], "{name}");
        crate::histories::assert_exact(&before, &Conditions::default(), &after, name);
    }
}

/// Two rows, of which the first is updated and then the second deleted, with no hints for either.
fn unhinted_changes() -> HeapPage {
    let mut page = empty_page(18);
    for id in 1..=2 {
        page.insert(&Row::of_size(40, id)).unwrap();
    }
    let new = page.update(1, None, Update::Hot).unwrap();
    page.delete(&[2]).unwrap();
    clear(&mut page, HEAP_XMAX_COMMITTED);
    page.page.edit_header(new, |header| header.infomask &= !HEAP_XMIN_COMMITTED);
    page
}

#[test]
fn a_running_transaction_keeps_its_tuples_and_holds_the_horizon() {
    let mut page = unhinted_changes();
    let bytes = page.page.clone();
    page.settle(1, Outcome::Running).unwrap();
    assert_eq!((&page.page, page.doubts().len()), (&bytes, 1));

    let visibility = Visibility::of(&page, None);
    assert_eq!(
        [1, 3].map(|lp| visibility.pending(lp)),
        [Pending::Delete, Pending::Insert].map(Some)
    );
    assert_eq!(visibility.fate(2), Some(Fate::RecentlyDead));
    assert_eq!(vacuumed(&page).page.tuples().count(), 3);
    assert_refused(page.delete(&[1]), "still running");
}

#[test]
fn a_guess_is_not_left_behind_as_a_hint() {
    let page = unhinted_changes();
    let after = first_pass(&page, Algorithm::Pg14, Some(Xid::FIRST_NORMAL)).unwrap().after;
    assert_eq!(after.doubts(), page.doubts());
}

#[test]
fn an_unhinted_insert_is_doubted_and_taken_as_committed() {
    let mut page = empty_page(18);
    page.insert(&Row::of_size(40, 1)).unwrap();
    clear(&mut page, HEAP_XMIN_COMMITTED);
    assert_eq!(page.doubts(), [Doubt { xmax: 750, multixact: false, lps: vec![1], insert: true }]);
    assert!(!vacuumed(&page).page.has_flag(PD_ALL_VISIBLE));
    page.settle(1, Outcome::Aborted).unwrap();
    assert_eq!(vacuumed(&page).page.tuples().count(), 0);
}

#[test]
fn undeleting_one_tuple_leaves_the_rest_of_its_transaction() {
    let mut page = recorded("locked-rows");
    clear(&mut page, HEAP_XMAX_COMMITTED);
    page.undelete(9).unwrap();
    assert_eq!(page.live_tuples().len(), 55);
}

#[test]
fn a_snapshot_sees_one_version_of_a_row() {
    let mut page = empty_page(18);
    page.insert(&Row::of_size(40, 1)).unwrap();
    for lp in 1..=3 {
        page.update(lp, None, Update::Hot).unwrap();
    }
    let seen = |page: &HeapPage| -> Vec<_> {
        page.transactions().iter().map(|&xid| page.snapshot_before(xid).seen).collect()
    };
    assert_eq!(seen(&page), [vec![], vec![1], vec![2], vec![3]]);

    // The second updater took its ID first, and committed later.
    let (first, second) = (Xid(752), Xid(751));
    page.page.edit_header(1, |header| header.xmax = first);
    page.page.edit_header(2, |header| (header.xmin, header.xmax) = (first, second));
    page.page.edit_header(3, |header| header.xmin = second);
    assert_eq!(page.snapshot_before(first), Snapshot { xmin: second, seen: vec![1] });
}
