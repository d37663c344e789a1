//! Links, embeds and stills. `monkey.rs` also sends the heap page and the store through links.

use crate::support::*;
use compactify::compact::Algorithm;
use compactify::page::{BLCKSZ, Row, Value, Version};
use compactify::sample::Preset;
use compactify::vacuum::catalog::example;
use compactify::vacuum::first_pass;
use compactify_figures::catalog_scan::{CatalogCommand, CatalogFigure};
use compactify_figures::heap_page::{HeapCommand, HeapFigure};
use compactify_figures::vacuum::VacuumCommand;
use compactify_figures::{
    compaction_map::MapFigure, store_race::RaceFigure, tid_store::StoreFigure, vacuum::VacuumFigure,
};
use compactify_kit::scene::{Font, Room, Theme, svg};
use compactify_kit::share::{embed, link, packed};
use compactify_kit::*;

const SECRET: &str = "swordfish";

fn refusal<F: Figure>(pairs: &[(&str, &str)]) -> String {
    controlled::<F>(attributes(pairs)).err().expect("a refusal").0
}

fn imported<F: Figure>(bytes: &[u8]) -> Controller<F> {
    let mut controller = shown::<F>(&[]);
    controller
        .figure
        .open(bytes, Upload { size: bytes.len() as u64, ..Upload::default() })
        .unwrap();
    controller
}

/// The secret is in a live row, in a deleted one, and in the free space.
fn page_with_secrets() -> Vec<u8> {
    let mut page = Preset::Fresh.build(Version::DEFAULT);
    let row = Row::new(&[Value::Int(7), Value::Text(SECRET.to_owned())]).unwrap();
    let lps = [(); 3].map(|()| page.insert(&row).unwrap());
    page.delete(&[3, lps[2]]).unwrap();
    let mut page = first_pass(&page, Algorithm::Pg14, None).unwrap().after;
    page.delete(&[9, lps[0]]).unwrap();
    page.page.0.to_vec()
}

fn secrets_in(link: &str) -> usize {
    let attributes = link::read(link).unwrap().attributes;
    let bytes = packed::unpack(attributes.text("data").unwrap(), BLCKSZ).unwrap();
    bytes.windows(SECRET.len()).filter(|window| *window == SECRET.as_bytes()).count()
}

#[test]
fn an_imported_page_travels_without_its_rows_and_compacts_the_same() {
    let original = imported::<HeapFigure>(&page_with_secrets());
    assert!(secrets_in(&link_to(&original, true)) >= 3);
    assert!(original.describe(false).unwrap().note.contains("left out"));

    let link = link_to(&original, false);
    assert_eq!(secrets_in(&link), 0);
    let copy = opened::<HeapFigure>(&link).unwrap();
    let trace = |controller: &Controller<HeapFigure>| match controller.figure.export("trace.csv") {
        Ok(Export::Text(csv)) => csv,
        _ => panic!("no trace"),
    };
    assert_eq!(trace(&copy), trace(&original));
    assert!(copy.figure.export("page.bin").is_err());
}

#[test]
fn rows_that_were_shared_once_are_not_passed_on_unasked() {
    let first = link_to(&imported::<HeapFigure>(&page_with_secrets()), true);
    let mut second = opened::<HeapFigure>(&first).unwrap();
    second.figure.apply(HeapCommand::Insert).unwrap();
    assert_eq!(secrets_in(&link_to(&second, false)), 0);

    let mut follower = shown::<HeapFigure>(&[]);
    follower.figure.adopt(&second.figure);
    assert_eq!(secrets_in(&link_to(&follower, false)), 0);
}

#[test]
fn a_damaged_page_is_shared_whole_or_not_at_all() {
    let mut bytes = page_with_secrets();
    bytes[24] += 8;
    let mut original = imported::<HeapFigure>(&bytes);
    assert!(original.describe(false).unwrap_err().0.contains("damaged"));
    assert_survives_a_link(&mut original, "a damaged page");
}

#[test]
fn deletes_stay_readable() {
    let mut controller = shown::<HeapFigure>(&[("page", "fresh")]);
    for lps in ["5-7, 20", "2"] {
        controller.figure.apply(HeapCommand::Delete(lps.to_owned())).unwrap();
    }
    controller.figure.apply(HeapCommand::SecondPass).unwrap();
    let link = link_to(&controller, false);
    assert!(
        link.contains("&page=fresh&delete=5-7,20;2&") && link.contains("pass=second"),
        "{link}"
    );
}

#[test]
fn the_other_figures_survive_a_link() {
    let map =
        [("algorithm", "pg14"), ("metric", "calls"), ("disorder", "30%"), ("mixed-sizes", "")];
    assert_survives_a_link(&mut shown::<MapFigure>(&map), "the map");
    for race in [&[("workload", "W3")][..], &[("workload", "W5"), ("blocks", "900"), ("full", "")]]
    {
        assert_survives_a_link(&mut shown::<RaceFigure>(race), "the race");
    }
    for more in [("step", "40"), ("question", "memory")] {
        let vacuum = [("rows", "30000"), ("compare", "packed"), ("start", ""), more];
        assert_survives_a_link(&mut shown::<VacuumFigure>(&vacuum), "a VACUUM");
    }
    let mut catalog = shown::<CatalogFigure>(&[]);
    for (place, next) in [(1, "700000100"), (0, "700000200")] {
        catalog.figure.apply(CatalogCommand::Freeze(place)).unwrap();
        catalog.figure.apply(CatalogCommand::Fields(attributes(&[("next-xid", next)]))).unwrap();
        assert_survives_a_link(&mut catalog, "the catalog");
    }
}

#[test]
fn a_catalog_of_ones_own_is_in_a_link_only_when_asked_for() {
    let file: Vec<u8> = example().0.head(2).pages().iter().flat_map(|page| page.0).collect();
    let mut own = imported::<CatalogFigure>(&file);
    assert!(!link_to(&own, false).contains("data="));
    assert!(opened::<CatalogFigure>(&link_to(&own, false)).is_ok());
    assert_survives_a_link(&mut own, "a catalog");
}

#[test]
fn no_cut_or_changed_link_opens() {
    let link = link_to(&imported::<HeapFigure>(&page_with_secrets()), false);
    for end in (0..link.len()).step_by(7) {
        assert!(link::read(&link[..end]).is_err(), "{}", &link[..end]);
    }
    let cause = |link: &str| link::read(link).unwrap_err().0;
    assert!(cause(&link.replace("postgres=18", "postgres=17")).contains("damaged"));
    assert!(cause(&link.replace("compactify=1", "compactify=2")).contains("later"));
    assert!(cause(&format!("{link}&block=1")).contains("twice"));
    assert!(cause(&(link.clone() + &"x".repeat(link::LONGEST))).contains("too long"));
    assert_eq!(link::read(&link.replace(',', "%2C")), link::read(&link));
}

#[test]
fn data_is_one_page_and_no_more() {
    let cause = |bytes: &[u8]| refusal::<HeapFigure>(&[("data", &packed::pack(bytes))]);
    assert!(cause(&vec![0; 1 << 24]).contains("more than 8 kB"));
    assert!(cause(&[0; 100]).contains("less than"));
    assert!(refusal::<HeapFigure>(&[("data", "not data")]).contains("damaged"));
}

#[test]
fn a_wrong_common_attribute_names_the_right_values() {
    for (name, value, hint) in [
        ("theme", "blue", "auto, light, dark"),
        ("controls", "player knobs", "settings, caption"),
        ("step", "last", "\"pruned\""),
        ("step", "9000", "0 to 82"),
    ] {
        let message = refusal::<HeapFigure>(&[(name, value)]);
        assert!(message.contains(name) && message.contains(hint), "{message}");
    }
}

#[test]
fn a_compaction_has_four_key_moments_at_which_both_lanes_meet() {
    let mut controller = shown::<HeapFigure>(&[("algorithm", "sort"), ("compare", "copy-buffer")]);
    let expected = [
        ["Pruning is done"; 2],
        ["The sort is done", "The buffer holds"],
        ["All are in place"; 2],
        ["pd_upper moves"; 2],
    ];
    for phrases in expected {
        assert!(controller.drive(Transport::Advance).unwrap());
        controller.drive(Transport::Tick(60.0)).unwrap();
        for (panel, phrase) in controller.figure.panels().iter().zip(phrases) {
            assert!(panel.caption.contains(phrase), "{}", panel.caption);
        }
    }
    assert!(!controller.drive(Transport::Advance).unwrap());

    // The clicker goes on to the second pass, as the blue button does, and stops at its end.
    assert!(controller.drive(Transport::ClickOn).unwrap());
    assert!(link_to(&controller, false).contains("pass=second"));
    controller.go_to("end").unwrap();
    assert!(!controller.drive(Transport::ClickOn).unwrap());
}

#[test]
fn a_run_that_failed_does_not_hold_up_a_deck() {
    let mut controller = shown::<VacuumFigure>(&[]);
    assert!(controller.drive(Transport::Advance).unwrap());
    controller.figure.apply(VacuumCommand::Job(JobCommand::Cancel)).unwrap();
    controller.resume().unwrap();
    assert!(!controller.drive(Transport::Advance).unwrap());
}

#[test]
fn stills_fit_at_every_key_step() {
    fn check<F: Figure>(pairs: &[(&str, &str)]) {
        let mut controller = shown::<F>(pairs);
        assert!(controller.key_steps().len() <= 13, "{pairs:?}");
        for step in controller.key_steps() {
            controller.drive(Transport::Step(step as f64)).unwrap();
            for width in [None, Some(360.0), Some(700.0)] {
                assert_fits(
                    &controller.poster(width, Room::STILL).0,
                    &format!("{pairs:?}, {step}, {width:?}"),
                );
            }
        }
    }
    check::<HeapFigure>(&[("compare", "sort")]);
    check::<StoreFigure>(&[("kind", "radix"), ("phase", "scan")]);
    check::<MapFigure>(&[]);
    check::<RaceFigure>(&[]);
    check::<VacuumFigure>(&[("rows", "30000"), ("start", "")]);
    check::<CatalogFigure>(&[("question", "calls")]);
}

#[test]
fn text_stays_text() {
    let hostile = "\"><script>x</script>&\0";
    let element = embed::element("pg-heap-page", &[Fact::new("columns", hostile)]);
    let (poster, _) = shown::<HeapFigure>(&[]).poster(None, Room::STILL);
    let picture = svg(&poster, hostile, Theme::LIGHT, Font::FAMILY);
    for markup in [element, picture] {
        assert!(markup.contains("&quot;&gt;&lt;script&gt;x&lt;/script&gt;&amp;\u{fffd}"));
    }
    assert_eq!(embed::document(hostile, "", "'</script>'").matches("</script>").count(), 1);
}
