//! Damaged pages open, say what is wrong, and are never changed.

use crate::support::*;
use compactify::compact::{Algorithm, Workspace, repair_fragmentation};
use compactify::observer::Unobserved;
use compactify::page::*;
use compactify::vacuum::{first_pass, second_pass};
use proptest::prelude::*;

type Harm = fn(&mut Page);

/// Pointer 1 is at 8160, pointer 2 redirects, and 3 is at 8128.
fn sound() -> HeapPage {
    page_from(&recorded_case(18, "hot-second-round")["before"], 18)
}

fn hot_cycle(page: &mut Page) {
    page.edit_header(1, |header| {
        (header.xmax, header.infomask) = (header.xmin, 0);
        header.infomask2 |= tuple::HEAP_HOT_UPDATED;
    });
}

#[test]
fn each_fault_is_named_with_its_bytes() {
    let faults: [(Harm, &str, usize); 11] = [
        (|page| page.set_lower(8000), "above pd_upper", pd::LOWER),
        (|page| page.set_upper(9000), "past the end", pd::UPPER),
        (|page| page.set_u16(pd::SPECIAL, 100), "pd_special", pd::SPECIAL),
        (|page| page.set_item_id(1, ItemId::normal(40, 32)), "outside the tuple space", 24),
        (|page| page.set_item_id(1, ItemId::normal(8160, 64)), "overrun", 24),
        (|page| page.set_item_id(1, ItemId::normal(8156, 32)), "not aligned", 24),
        (|page| page.set_item_id(1, ItemId::normal(8160, 8)), "too few", 24),
        (|page| page.set_item_id(3, ItemId::normal(8128, 40)), "overlap", 8160),
        (|page| page.set_item_id(2, ItemId::redirect(900)), "has no tuple", 28),
        (|page| page.edit_header(1, |header| header.hoff = 200), "t_hoff", 8160),
        (hot_cycle, "cycle", 24),
    ];
    for (harm, cause, offset) in faults {
        let mut bytes = sound().page;
        harm(&mut bytes);
        let mut page = compactify::input::open(&bytes.0, 0, Version::DEFAULT).unwrap();
        let problems = page.page.problems();
        assert!(problems[0].message.contains(cause), "{cause}: {problems:?}");
        assert_eq!(problems[0].offset, offset, "{cause}");
        assert_refused(first_pass(&page, Algorithm::Pg14, None), cause);
        assert_refused(second_pass(&page, Algorithm::Pg14), cause);
        assert_refused(page.delete(&[5]), cause);
        assert_eq!(page.page, bytes);
    }
}

#[test]
fn every_algorithm_makes_postgres_own_three_checks() {
    let faults: [(Harm, &str); 3] = [
        (|page| page.set_lower(8000), "Corrupted page pointers"),
        (|page| page.set_item_id(1, ItemId::normal(40, 32)), "Corrupted line pointer"),
        (|page| page.set_item_id(1, ItemId::normal(8160, 8000)), "Corrupted item lengths"),
    ];
    for &algorithm in Algorithm::ALL {
        for (harm, cause) in faults {
            let mut page = sound().page;
            harm(&mut page);
            let before = page.clone();
            let workspace = &mut Workspace::default();
            assert_refused(
                repair_fragmentation(
                    &mut page,
                    algorithm,
                    Version::DEFAULT,
                    workspace,
                    &mut Unobserved,
                ),
                cause,
            );
            assert_eq!(page, before);
        }
    }
}

#[test]
fn random_damage_never_panics_or_changes_a_surviving_tuple() {
    let sound = sound();
    let place = prop_oneof![10..sound.page.lower(), sound.page.upper()..BLCKSZ];
    proptest!(seeded(2000), |(harm in prop::collection::vec((place, any::<u8>()), 1..6))| {
        let mut bytes = sound.page.clone();
        for (at, byte) in harm {
            bytes.0[at] = byte;
        }
        let page = HeapPage::new(*bytes, 0, Version::DEFAULT);
        prop_assert_eq!(inspect::heap_page_items(&page.page).len(), usize::from(page.page.max_offset()));
        for &algorithm in Algorithm::ALL {
            let pass = first_pass(&page, algorithm, None);
            prop_assert_eq!(pass.is_ok(), page.page.problems().is_empty());
            for (lp, tuple) in pass.iter().flat_map(|pass| pass.after.page.tuples()) {
                prop_assert_eq!(lasting(tuple), lasting(page.page.tuple(lp).unwrap()));
            }
        }
    });
}

#[test]
fn each_fault_says_whether_postgres_would_catch_it() {
    let (on_read, on_compaction) =
        (Some(Check::PageIsVerified), Some(Check::PageRepairFragmentation));
    let faults: [(Harm, Option<Check>); 10] = [
        (|page| page.set_lower(8000), on_read),
        (|page| page.set_u16(pd::FLAGS, 0x80), on_read),
        (|page| page.0[..512].fill(0), on_read),
        (|page| page.set_lower(8), on_compaction),
        (|page| page.set_u16(pd::SPECIAL, 8160), on_compaction),
        (|page| page.set_item_id(1, ItemId::normal(40, 32)), on_compaction),
        (|page| page.set_item_id(1, ItemId::normal(8160, 8000)), on_compaction),
        (|page| page.set_item_id(1, ItemId::normal(8160, 64)), None),
        (|page| page.set_item_id(3, ItemId::normal(8128, 40)), None),
        (|page| page.set_u16(pd::PAGESIZE_VERSION, 0xdead), None),
    ];
    for (index, (harm, check)) in faults.into_iter().enumerate() {
        let mut bytes = sound().page;
        harm(&mut bytes);
        let page = compactify::input::open(&bytes.0, 0, Version::DEFAULT).unwrap().page;
        assert_eq!(page.problems()[0].caught_by, check, "fault {index}");
    }
}
