//! The scan of `pg_class`, by both paths.

use crate::support::*;
use compactify::input::read_pg_class;
use compactify::job::Job;
use compactify::page::tuple::*;
use compactify::page::*;
use compactify::vacuum::catalog::*;
use proptest::prelude::*;

const NEXT: Horizon = ids(1_000, 50);

const fn ids(xid: u32, multi: u32) -> Horizon {
    Horizon { xid: Xid(xid), multi }
}

fn pages_of(rows: &[(&str, u8, Horizon)]) -> Vec<Page> {
    let mut builder = Builder::new(Layout::From18);
    for &(name, relkind, horizon) in rows {
        builder.add(name, relkind, horizon);
    }
    builder.class.pages().to_vec()
}

/// The result, on which both paths have to agree.
fn horizon(pages: Vec<Page>, next: Horizon, current: Option<Horizon>) -> FrozenHorizon {
    let class = PgClass::new(pages, None).unwrap();
    let [layered, direct] =
        Path::ALL.map(|path| FrozenHorizon::of(&class, Server { next, current }, path));
    assert_eq!(layered, direct);
    layered
}

fn values(result: &FrozenHorizon) -> Option<Horizon> {
    Some(ids(result.datfrozenxid?, result.datminmxid?))
}

fn trace(class: &PgClass, next: Horizon, path: Path) -> Vec<Event> {
    let mut events = Vec::new();
    scan(class, next, path, Watcher(&mut |event| events.push(event)));
    events
}

#[test]
fn gives_what_real_servers_gave() {
    for case in recorded_cases("catalogs") {
        let number = |name: &str| case[name].as_u64().unwrap() as u32;
        let version = Version::new(case["postgres"].as_str().unwrap()[..2].parse().unwrap());
        let class = read_pg_class(&unhex(&case["file"]), version.ok()).unwrap();
        let next = ids(number("nextXid"), number("nextMultiXid"));
        let result = horizon(class.pages().to_vec(), next, None);
        assert_eq!(values(&result), Some(ids(number("datfrozenxid"), number("datminmxid"))));
        assert_eq!(result.rows as u32, number("rows"));
        assert_eq!(serde_json::json!(result.held_by), case["heldBy"]);
        assert_eq!(class.guess_next(), next);
    }
}

#[test]
fn passes_over_zeros_and_kinds_without_storage() {
    let mut rows: Vec<_> = b"iSvcfpI".iter().map(|&kind| ("other", kind, ids(5, 1))).collect();
    rows.extend([
        ("zeros", b'r', ids(0, 0)),
        ("no xid", b'r', ids(0, 7)),
        ("toast", b't', ids(300, 0)),
        ("matview", b'm', ids(300, 9)),
        ("young", b'r', ids(900, 40)),
    ]);
    let result = horizon(pages_of(&rows), NEXT, None);
    assert_eq!((values(&result), result.rows), (Some(ids(300, 7)), 12));
    assert_eq!(result.held_by, ["matview", "toast"]);
    assert_eq!(values(&horizon(pages_of(&rows[..8]), NEXT, None)), Some(NEXT));
}

#[test]
fn reads_only_visible_rows() {
    const BORN: u16 = HEAP_XMIN_COMMITTED;
    for (infomask, visible, unhinted) in [
        (BORN | HEAP_XMAX_COMMITTED, false, 0),
        (BORN, false, 1),
        (HEAP_XMIN_INVALID | HEAP_XMAX_INVALID, false, 0),
        (BORN | HEAP_XMAX_IS_MULTI | HEAP_XMAX_EXCL_LOCK, false, 1),
        (HEAP_XMAX_INVALID, true, 1),
        (BORN | HEAP_XMAX_INVALID, true, 0),
        (BORN | HEAP_XMAX_LOCK_ONLY | HEAP_XMAX_KEYSHR_LOCK, true, 0),
    ] {
        let mut pages = pages_of(&[("old", b'r', ids(100, 1)), ("young", b'r', ids(200, 1))]);
        pages[0].edit_header(1, |header| {
            (header.xmin, header.xmax, header.infomask) = (Xid(500), Xid(600), infomask);
        });
        pages.insert(0, Page::NEW);
        pages.push(Page::NEW);
        let result = horizon(pages, NEXT, None);
        assert_eq!(result.held_by, [if visible { "old" } else { "young" }], "{infomask:#x}");
        assert_eq!((result.rows, result.unhinted), (1 + usize::from(visible), unhinted));
    }
}

#[test]
fn learns_of_a_rollback_from_another_page() {
    let mut pages = pages_of(&[("before", b'r', ids(100, 1))]);
    pages.extend(pages_of(&[("after", b'r', ids(200, 1))]));
    pages[0].edit_header(1, |header| (header.xmax, header.infomask) = (Xid(600), HEAP_XMIN_FROZEN));
    pages[1]
        .edit_header(1, |header| (header.xmin, header.infomask) = (Xid(600), HEAP_XMIN_INVALID));
    assert_eq!(horizon(pages, NEXT, None).held_by, ["before"]);
}

#[test]
fn a_value_from_the_future_abandons_both_updates() {
    for bogus in [ids(1_001, 50), ids(1_000, 51)] {
        let pages = pages_of(&[("sound", b'r', ids(400, 20)), ("odd", b'r', bogus)]);
        let result = horizon(pages.clone(), NEXT, Some(ids(10, 2)));
        assert_eq!((values(&result), result.bogus.as_deref()), (Some(ids(10, 2)), Some("odd")));
        assert_eq!(values(&horizon(pages, NEXT, None)), None);
    }
    assert_eq!(horizon(pages_of(&[("present", b'r', NEXT)]), NEXT, None).bogus, None);
}

#[test]
fn each_value_only_advances_unless_it_is_in_the_future() {
    for (current, expected) in [
        (ids(300, 10), ids(400, 20)),
        (ids(500, 10), ids(500, 20)),
        (ids(300, 30), ids(400, 30)),
        (ids(1_000, 50), ids(1_000, 50)),
        (ids(1_001, 51), ids(400, 20)),
    ] {
        let result = horizon(pages_of(&[("t", b'r', ids(400, 20))]), NEXT, Some(current));
        assert_eq!(values(&result), Some(expected));
    }
}

#[test]
fn the_slot_costs_calls_and_a_second_pin_but_no_copy() {
    let (class, server) = example();
    let (rows, pages) = (class.rows().count(), class.pages().len());
    for (path, calls_for_a_row, pins_for_a_page) in [(Path::Layered, 8, 2), (Path::Direct, 2, 1)] {
        let events = trace(&class, server.next, path);
        let count = |is: fn(&Event) -> bool| events.iter().filter(|event| is(event)).count();
        assert_eq!(count(|e| matches!(e, Event::Row { in_buffer: true, .. })), rows);
        assert_eq!(count(|e| matches!(e, Event::Pin(..))), pins_for_a_page * pages);
        assert_eq!(count(|e| matches!(e, Event::Enter(_))) / rows, calls_for_a_row);
    }
}

#[test]
fn every_pin_is_given_back_even_by_an_abandoned_scan() {
    let (class, server) = example();
    for next in [server.next, Horizon { multi: 1, ..server.next }] {
        for path in Path::ALL {
            let change = |event: &Event| match event {
                Event::Pin(..) => 1,
                Event::Unpin(_) => -1,
                _ => 0,
            };
            assert_eq!(trace(&class, next, path).iter().map(change).sum::<i32>(), 0);
        }
    }
}

#[test]
fn refuses_what_is_not_this_pg_class() {
    let file = unhex(&recorded_cases("catalogs")[0]["file"]);
    let mut damaged = file.clone();
    damaged[BLCKSZ + pd::LOWER + 1] = 0x7f;
    let mixed = [&file[..], &recording("forms/table.bin")].concat();
    assert_refused(read_pg_class(&file, Some(Version::DEFAULT)), "PostgreSQL 13 to 17, not of 18");
    for (file, cause) in [
        (&recording("forms/table.bin")[..], "another table"),
        (&recording("forms/not-heap/btree-leaf.bin"), "B-tree"),
        (&file[..10_000], "cut short"),
        (&damaged, "Block 1 is damaged"),
        (&mixed, "(13,1)"),
        (&[0; BLCKSZ], "no rows"),
        (b"base/5/1259", "text"),
        (b"", "empty"),
    ] {
        assert_refused(read_pg_class(file, None), cause);
    }
}

#[test]
fn the_timed_job_reports_the_clock_and_ends() {
    let now = std::cell::Cell::new(0.0);
    let clock = || now.replace(now.get() + 2.0);
    let mut job = ScanJob::new(1_000).unwrap();
    let mut last = None;
    while job.progress() < 1.0 {
        last = Some(job.advance(&[], &clock).unwrap());
    }
    assert_eq!(last.map(|times| (times.rounds, times.ms)), Some((31, (2.0, 2.0))));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn finds_the_greatest_age_anywhere_on_the_circles(
        (xid, multi) in (3u32.., 1u32..),
        ages in prop::collection::vec((0..1u32 << 31, 0..1u32 << 31), 1..120),
    ) {
        let aged = |(a, b): (u32, u32)| ids(xid.wrapping_sub(a), multi.wrapping_sub(b));
        let rows: Vec<_> = ages.iter().map(|&ages| ("t", b'r', aged(ages))).collect();
        prop_assume!(rows.iter().all(|row| row.2.xid.is_normal() && row.2.multi != 0));
        let greatest = ages.iter().fold((0, 0), |(a, b), age| (age.0.max(a), age.1.max(b)));
        let result = horizon(pages_of(&rows), ids(xid, multi), None);
        prop_assert_eq!(values(&result), Some(aged(greatest)));
    }

    #[test]
    fn no_damage_makes_it_panic(changes in prop::collection::vec((0..BLCKSZ, any::<u8>()), 1..12)) {
        let (class, server) = example();
        let mut file = class.pages()[0].0;
        changes.into_iter().for_each(|(at, byte)| file[at] = byte);
        if let Ok(class) = read_pg_class(&file, None) {
            prop_assert!(horizon(class.pages().to_vec(), server.next, None).rows <= 45);
        }
    }
}
