//! Recordings, and arbitrary pages.

use compactify::compact::{Algorithm, Area, Copy};
use compactify::page::tuple::*;
use compactify::page::*;
use compactify::vacuum::{first_pass, second_pass};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value as Json;

pub const RECORDINGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../recordings");

/// Those whose `compactify_tuples` could be watched. 19 was recorded on PGlite, which hides it.
pub const TRACED_MAJORS: std::ops::RangeInclusive<u32> = 13..=18;

pub fn recording(path: &str) -> Vec<u8> {
    std::fs::read(format!("{RECORDINGS}/{path}")).unwrap()
}

pub fn recorded_cases(name: &str) -> Vec<Json> {
    cases_in(&recording(&format!("{name}.json.gz")))
}

pub fn cases_in(file: &[u8]) -> Vec<Json> {
    let json = std::io::read_to_string(flate2::read::GzDecoder::new(file)).unwrap();
    serde_json::from_str(&json).unwrap()
}

pub fn query_case(major: u32, name: &str) -> Json {
    let mut cases = recorded_cases(&format!("query-pg{major}")).into_iter();
    cases.find(|case| case["name"] == name).unwrap()
}

/// What psql printed for block 0.
pub fn query_output(major: u32, name: &str) -> String {
    query_case(major, name)["outputs"][0].as_str().unwrap().to_owned()
}

pub fn recorded_case(major: u32, name: &str) -> Json {
    let mut cases = recorded_cases(&format!("pages-pg{major}")).into_iter();
    cases.find(|case| case["name"] == name).unwrap()
}

pub fn unhex(json: &Json) -> Vec<u8> {
    let hex = json.as_str().unwrap();
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()).collect()
}

pub fn page_from(json: &Json, major: u32) -> HeapPage {
    compactify::input::open(&unhex(json), 0, Version::new(major).unwrap()).unwrap()
}

pub fn empty_page(major: u32) -> HeapPage {
    HeapPage::new(Page::empty(), 0, Version::new(major).unwrap())
}

/// Both passes, with the version's own algorithm.
pub fn vacuumed(page: &HeapPage) -> HeapPage {
    let algorithm = Algorithm::of(page.version);
    second_pass(&first_pass(page, algorithm, None).unwrap().after, algorithm).unwrap().after
}

/// All of a tuple but what hints and freezing may change.
pub fn lasting(tuple: Tuple<'_>) -> Vec<u8> {
    let mut bytes = tuple.bytes.to_vec();
    let infomask = tuple.header.infomask & !(HEAP_XMIN_FROZEN | HEAP_XMAX_BITS);
    let infomask2 = tuple.header.infomask2 & !(HEAP_HOT_UPDATED | HEAP_KEYS_UPDATED);
    TupleHeader { xmax: Xid::INVALID, infomask, infomask2, ..tuple.header }.write(&mut bytes);
    bytes
}

pub fn replay(page: &Page, copies: &[Copy]) -> Page {
    let mut areas = [page.clone(), Page::NEW];
    let index = |area| usize::from(area == Area::Scratch);
    for copy in copies {
        let bytes = areas[index(copy.from)].0[copy.from_offset..][..copy.length].to_vec();
        areas[index(copy.to)].0[copy.to_offset..][..copy.length].copy_from_slice(&bytes);
    }
    areas[0].clone()
}

#[track_caller]
pub fn assert_refused<T>(result: compactify::error::Result<T>, cause: &str) {
    let message = result.err().expect("a refusal").0;
    assert!(message.contains(cause), "\"{message}\" does not mention \"{cause}\"");
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(8192), failure_persistence: None, ..Config::default() }
}

/// A page after a random history of inserts, updates, deletes, prunings and vacuums.
pub fn any_page() -> impl Strategy<Value = HeapPage> {
    let sizes = prop_oneof![Just(24..25), Just(28..33), Just(24..200), Just(24..3000)];
    let history = sizes.prop_flat_map(|sizes: std::ops::Range<usize>| {
        prop::collection::vec((0..100, sizes, any::<prop::sample::Index>()), 0..500)
    });
    (Version::MAJORS, history).prop_map(|(major, history)| {
        let mut page = empty_page(major);
        for (id, (roll, size, target)) in (0..).zip(history) {
            let (row, live) = (Row::of_size(size, id), page.live_tuples());
            let lp = (!live.is_empty()).then(|| *target.get(&live));
            let kind = if roll % 3 == 0 { Update::NonHot } else { Update::Hot };
            match (roll, lp) {
                (0, _) => page = vacuumed(&page),
                (1, _) => page = first_pass(&page, Algorithm::Sort, None).unwrap().after,
                (2..25, Some(lp)) => page.delete(&[lp]).unwrap(),
                _ if !page.has_room_for(&row) => {}
                (25..50, Some(lp)) => drop(page.update(lp, Some(row), kind).unwrap()),
                _ => drop(page.insert(&row).unwrap()),
            }
        }
        page
    })
}

/// The pages of a workload, as the server handed them to `PageRepairFragmentation`.
pub fn real_prunes(workload: &str) -> Vec<Page> {
    let mut bytes = Vec::new();
    let file = recording(&format!("prunes/{workload}.bin.gz"));
    std::io::copy(&mut flate2::read::GzDecoder::new(&file[..]), &mut bytes).unwrap();
    bytes.as_chunks().0.iter().copied().map(Page).collect()
}
