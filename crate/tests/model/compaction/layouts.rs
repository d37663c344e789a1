//! Layouts that no short history reaches, passed straight to `repair_fragmentation`.

use crate::support::*;
use compactify::compact::*;
use compactify::error::Result;
use compactify::observer::Unobserved;
use compactify::page::*;
use compactify::random::Random;
use std::collections::BTreeSet;

const OUR_OWN: [Algorithm; 2] = [Algorithm::Fastest, Algorithm::FewestBytes];

/// Random bytes, with a sound layout over them. Holes are as large as tuples unless `odd_holes`.
fn layout(random: &mut Random, lengths: (usize, usize), odd_holes: bool) -> Page {
    let mut page = Page(std::array::from_fn(|_| random.below(256) as u8));
    page.0[..PAGE_HEADER_SIZE].copy_from_slice(&Page::empty().0[..PAGE_HEADER_SIZE]);
    let most = [MAX_TUPLES, random.within(0..=MAX_TUPLES), random.below(10)][random.below(3)];
    let percent_gone = [0, 1, 10, 50, 90, 100][random.below(6)];
    let states = random.within(1..=4);

    let (mut ids, mut upper) = (Vec::new(), BLCKSZ);
    while ids.len() < most {
        let gone = random.below(100) < percent_gone;
        let length = match gone && odd_holes {
            true => random.below(100),
            false => random.within(lengths.0..=lengths.1),
        };
        if upper < item_id_bytes(ids.len() as OffsetNumber + 1).end + maxalign(length) {
            break;
        }
        upper -= maxalign(length);
        let untidy_unused = ItemId(random.below(1 << 15) as u32 | (random.below(2) as u32) << 22);
        let without = [ItemId::DEAD, ItemId::UNUSED, ItemId::redirect(1), untidy_unused];
        ids.push(if gone { without[random.below(states)] } else { ItemId::normal(upper, length) });
    }
    let first_shuffled = [0, random.within(0..=ids.len()), ids.len()][random.below(3)];
    random.shuffle(&mut ids[first_shuffled..]);
    page.set_upper(upper);
    page.set_max_offset(ids.len() as OffsetNumber);
    (1..).zip(ids).for_each(|(lp, id)| page.set_item_id(lp, id));
    assert_eq!(page.layout_problems(), []);
    page
}

fn any_layout(random: &mut Random) -> Page {
    let shortest = [24, 25, random.within(24..=200), random.within(24..=4000)][random.below(4)];
    let spread = [0, 0, 7, 20, 100, 1000][random.below(6)];
    let odd_holes = random.below(3) == 0;
    layout(random, (shortest, shortest + spread), odd_holes)
}

fn repair(page: &Page, algorithm: Algorithm) -> Result<(Page, Vec<Event>)> {
    let (mut page, mut events) = (page.clone(), Vec::new());
    let workspace = &mut Workspace::default();
    repair_fragmentation(&mut page, algorithm, Version::DEFAULT, workspace, &mut events)?;
    Ok((page, events))
}

fn trace(page: &Page, algorithm: Algorithm) -> Trace {
    let (after, events) = repair(page, algorithm).unwrap();
    Trace::new(page, &events, &after)
}

/// All that a server can see of a page: everything but where the tuples lie.
fn meaning(page: &Page) -> (&[u8], Vec<(ItemId, &[u8])>) {
    let items = page.item_ids().map(|(_, id)| match id.holds_space() {
        true => (ItemId(id.0 - id.offset() as u32), &page.0[id.extent()]),
        false => (id, &[][..]),
    });
    (&page.0[..PAGE_HEADER_SIZE], items.collect())
}

#[test]
fn every_algorithm_leaves_what_the_sort_leaves_but_for_order() {
    let mut random = Random::new(1);
    // Shared, as in a benchmark: what one page leaves in it must not matter to the next.
    let mut workspace = Workspace::default();
    let mut lines_run = BTreeSet::new();
    for case in 0..2000 {
        let page = any_layout(&mut random);
        let (expected, _) = repair(&page, Algorithm::Sort).unwrap();
        for &algorithm in Algorithm::ALL {
            let case = format!("{algorithm:?}, case {case}");
            let (after, events) = repair(&page, algorithm).unwrap();
            assert_eq!(after.layout_problems(), [], "{case}");
            assert!(meaning(&after) == meaning(&expected), "{case}");

            let Trace { copies, bytes_moved, lower_bound, .. } = Trace::new(&page, &events, &after);
            assert!(bytes_moved >= lower_bound, "{case}");
            assert!(copies.iter().all(|c| (c.from_offset | c.to_offset | c.length) % 8 == 0));
            assert!(replay(&page, &copies).0[page.lower()..] == after.0[page.lower()..], "{case}");

            let (mut timed, version) = (page.clone(), Version::DEFAULT);
            repair_fragmentation(&mut timed, algorithm, version, &mut workspace, &mut Unobserved)
                .unwrap();
            assert_eq!(timed, after, "{case}");
            lines_run.extend(events.iter().map(|event| (algorithm.name(), event.line)));
        }
    }
    for algorithm in OUR_OWN {
        for (line, code) in (0..).zip(algorithm.about().code) {
            assert!(lines_run.contains(&(algorithm.name(), line)), "no page reached \"{code}\"");
        }
    }
}

#[test]
fn fewest_bytes_moves_the_lower_bound_when_sizes_are_equal() {
    let mut random = Random::new(2);
    for _ in 0..300 {
        let size = maxalign(random.within(32..=300));
        let page = layout(&mut random, (size - 7, size), false);
        let Trace { bytes_moved, bytes_copied, lower_bound, .. } =
            trace(&page, Algorithm::FewestBytes);
        assert_eq!((bytes_moved, bytes_copied), (lower_bound, lower_bound));
    }
}

#[test]
fn fewest_bytes_needs_no_buffer_and_never_moves_more_than_the_sort() {
    let mut random = Random::new(3);
    for _ in 0..1000 {
        let page = any_layout(&mut random);
        let fewest = trace(&page, Algorithm::FewestBytes);
        assert!(fewest.bytes_moved <= trace(&page, Algorithm::Sort).bytes_moved);
        assert_eq!((fewest.bytes_copied, fewest.scratch_bytes), (fewest.bytes_moved, 0));
    }
}

#[test]
fn our_own_refuse_what_postgres_refuses_and_never_panic() {
    let mut random = Random::new(4);
    let (mut refused, mut accepted) = (0, 0);
    for _ in 0..5000 {
        let mut page = any_layout(&mut random);
        let lower = page.lower();
        for _ in 0..random.within(1..=3) {
            let pointers = usize::from(page.max_offset()).clamp(1, MAX_TUPLES);
            let [a, b] = [(); 2].map(|()| random.within(1..=pointers) as OffsetNumber);
            match random.below(3) {
                0 => page.set_item_id(a, page.item_id(b)),
                _ => page.0[random.within(pd::LOWER..=lower)] ^= 1 << random.below(8),
            }
        }
        let (lower, upper, special) = (page.lower(), page.upper(), page.special());
        let stored = || page.item_ids().map(|(_, id)| id).filter(|id| id.holds_space());
        let postgres_refuses = stored().any(|id| !(upper..special).contains(&id.offset()))
            || lower + stored().map(|id| id.extent().len()).sum::<usize>() > special;
        for algorithm in OUR_OWN {
            let result = repair(&page, algorithm);
            assert!(result.is_err() || !postgres_refuses, "{algorithm:?}");
            assert!(result.is_ok() || !page.layout_problems().is_empty(), "{algorithm:?}");
            *(if result.is_ok() { &mut accepted } else { &mut refused }) += 1;
        }
    }
    assert!(refused > 1000 && accepted > 1000, "{refused} refused, {accepted} accepted");
}

#[test]
fn pseudocode_fits_its_panel() {
    for algorithm in Algorithm::ALL {
        let code = algorithm.about().code;
        assert!(code.len() <= 7 && code.iter().all(|line| line.len() <= 38), "{algorithm:?}");
    }
}
