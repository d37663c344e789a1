//! Lists of copies that people bring: sound ones, faulty ones, and their written forms.

use crate::support::*;
use compactify::compact::{Algorithm, Area, Copy};
use compactify::own::{self, Attempt, FaultKind, MAX_COPIES, holds_copies, read_copies};
use compactify::page::*;
use compactify::sample::Preset;
use compactify::vacuum::{export::copies_csv, first_pass};
use proptest::prelude::*;

fn attempt(page: &HeapPage, copies: &[Copy]) -> Attempt {
    own::first_pass(page, &mut |_| Ok(copies.to_vec()), &Conditions::default()).unwrap()
}

fn slide(from_offset: usize, to_offset: usize, length: usize) -> Copy {
    Copy { from: Area::Page, from_offset, to: Area::Page, to_offset, length }
}

/// Tuples 1 to 5 have 100 bytes each, aligned to 104. 2 and 4 are dead.
fn five_tuples() -> HeapPage {
    let mut page = empty_page(18);
    (1..=5).for_each(|id| assert!(page.insert(&Row::of_size(100, id)).is_ok()));
    page.delete(&[2, 4]).unwrap();
    page
}

const fn slot(nth: usize) -> usize {
    BLCKSZ - nth * 104
}

fn shift(from: usize, to: usize) -> Copy {
    slide(slot(from), slot(to), 104)
}

#[test]
fn names_the_first_copy_at_fault() {
    use FaultKind::*;
    let aside = |copy| Copy { to: Area::Scratch, ..copy };
    let halves = [slide(slot(5), slot(3) + 52, 52), slide(slot(5) + 52, slot(3), 52)];
    let torn = [shift(3, 2), halves[0], halves[1], slide(64, slot(5), 104)];
    #[rustfmt::skip]
    let cases: &[(&[Copy], _, _, usize, &str)] = &[
        (&[shift(5, 3), shift(3, 2)], Overwrites, Some(0), 1, "Copy 1 overwrites tuple 3,"),
        (&[shift(3, 2), shift(5, 2), shift(5, 3)], Overwrites, Some(1), 2, "tuple 3 where an earlier"),
        (&[aside(shift(3, 3)), shift(5, 3)], Overwrites, Some(1), 2, "back from the buffer"),
        (&[shift(5, 1), slide(0, 9000, 8)], Overwrites, Some(0), 1, "Copy 1 overwrites tuple 1"),
        (&[shift(3, 2), shift(5, 4)], LeavesHole, Some(1), 2, "Copy 2 leaves a hole of 104 bytes"),
        (&[shift(3, 2)], LeavesHole, None, 1, "Copy 2 is missing"),
        (&torn, Tears, Some(1), 4, "Copy 2 tears tuple 5"),
        (&[shift(3, 2), slide(slot(5), 8100, 104)], Strays, Some(1), 1, "Copy 2 strays off the page"),
        (&[slide(slot(5), 40, 104)], Strays, Some(0), 0, "line pointers, which end at 44"),
        (&[aside(slide(0, usize::MAX, 8))], Strays, Some(0), 0, "off the scratch buffer"),
    ];
    for &(copies, kind, copy, played, words) in cases {
        let attempt = attempt(&five_tuples(), copies);
        let fault = attempt.fault.as_ref().expect(words);
        assert_eq!((fault.kind, fault.copy), (kind, copy), "{}", fault.message);
        assert_eq!(attempt.pass.trace().copies, copies[..played], "{words}");
        assert_refused(attempt.accept(), words);
    }
}

#[test]
fn follows_tuples_that_move_in_pieces_or_more_than_once() {
    let page = five_tuples();
    let pieces = [slide(slot(5) + 3, slot(2) + 3, 101), slide(slot(5), slot(2), 3)];
    let detour = [shift(5, 40), slide(0, 0, 0), shift(40, 2)];
    for copies in [&pieces[..], &detour] {
        let after = attempt(&page, copies).accept().unwrap().after.page;
        assert_eq!([1, 5, 3].map(|lp| after.item_id(lp).offset()), [1, 2, 3].map(slot));
        assert_eq!(after.tuple(5).unwrap().data(), page.page.tuple(5).unwrap().data());
        assert_eq!((after.upper(), after.problems()), (slot(3), Vec::new()));
    }
}

#[test]
fn refuses_too_many_copies() {
    let mut planner = |_: &[_]| Ok(vec![slide(0, 0, 0); MAX_COPIES + 1]);
    assert_refused(own::compact(&five_tuples(), &mut planner), "4,096");
    assert_refused(read_copies("page,0,page,0,0\n".repeat(MAX_COPIES + 1).as_bytes()), "4,096");
}

#[test]
fn reads_the_forms_that_a_trace_is_exported_in() {
    let page = Preset::Churned.build(Version::DEFAULT);
    let trace = first_pass(&page, Algorithm::Pg14, None).unwrap().trace();
    let csv = copies_csv(&trace.copies);
    let lines = trace.copies.iter().map(|copy| serde_json::to_string(copy).unwrap() + "\n");
    for text in [
        serde_json::to_string_pretty(&trace).unwrap(),
        serde_json::to_string(&trace.copies).unwrap(),
        lines.collect(),
        format!("\u{feff}# from a C program\n{}", csv.replace("Offset", "_offset")),
        csv.split_once('\n').unwrap().1.replace(',', " "),
        csv.replace(',', ";"),
        format!("sep=;\nCopies from my patch\n{}", csv.replace(',', ";")),
        csv,
    ] {
        assert!(holds_copies(text.as_bytes()), "{text}");
        assert_eq!(read_copies(text.as_bytes()).unwrap(), trace.copies, "{text}");
    }
    assert!(!holds_copies(&page.page.0));
    assert_eq!(read_copies(copies_csv(&[]).as_bytes()).unwrap(), []);
}

#[test]
fn says_what_is_wrong_with_a_text() {
    for (text, cause) in [
        (" ", "empty"),
        ("page,1,page,2", "Copy 1 does not have the cells"),
        ("page,1,page,2,8\nheap,1,page,2,8", "Copy 2 has heap for \"from\""),
        ("from,source,to,toOffset,length\npage,1,page,2,8", "Copy 1 has no \"fromOffset\""),
        ("page,1.5,page,2,8", "1.5 for \"fromOffset\""),
        (r#"[{"from":"page"}]"#, "Copy 1 has no \"fromOffset\""),
        (r#"{"copies":[{"from":"page","#, "cut short"),
    ] {
        assert_refused(read_copies(text.as_bytes()), cause);
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn our_own_copies_give_our_own_page(page in any_page()) {
        for &algorithm in Algorithm::ALL {
            let ours = first_pass(&page, algorithm, None).unwrap();
            let replayed = attempt(&page, &ours.trace().copies).accept().unwrap();
            prop_assert!(replayed.after == ours.after, "{algorithm:?}");
        }
    }

    #[test]
    fn a_spoiled_list_is_refused_or_loses_nothing(
        page in any_page(),
        spoils in prop::collection::vec((any::<prop::sample::Index>(), 0..5, 1..64usize), 8),
    ) {
        let ours = first_pass(&page, Algorithm::Pg14, None).unwrap();
        for (which, how, by) in spoils {
            let mut copies = ours.trace().copies;
            if copies.is_empty() {
                break;
            }
            let at = which.index(copies.len());
            match how {
                0 => copies[at].from_offset += by,
                1 => copies[at].to_offset += by,
                2 => copies[at].length = copies[at].length.saturating_sub(by),
                3 => copies.swap(0, at),
                _ => _ = copies.remove(at),
            }
            let Attempt { pass, fault } = attempt(&page, &copies);
            prop_assert!(pass.trace().copies.len() <= copies.len());
            if fault.is_none() {
                prop_assert_eq!(pass.after.page.problems(), []);
                for (lp, tuple) in ours.after.page.tuples() {
                    prop_assert_eq!(pass.after.page.tuple(lp).unwrap().bytes, tuple.bytes);
                }
            }
        }
    }
}
