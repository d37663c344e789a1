//! The main job through the bindings, with the values that JavaScript passes.
#![cfg(target_arch = "wasm32")]

use compactify::compact::Algorithm;
use compactify::sample::Recipe;
use compactify::store::StoreKind;
use compactify_kit::{Attributes, JobCommand, Spot, Transport};
use compactify_web::FigureHandle;
use compactify_web::api::{PageHandle, StoreHandle};
use compactify_web::convert::{field, from_js, to_js};
use js_sys::{Array, JSON, Uint16Array, Uint32Array};
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

const NOTHING: &JsValue = &JsValue::UNDEFINED;
/// Of a fresh page, whose tuples are of one size.
const TUPLE_BYTES: f64 = 56.0;

fn json(text: &str) -> JsValue {
    JSON::parse(text).unwrap()
}

fn fresh_without_17() -> PageHandle {
    let mut page = PageHandle::preset(&"fresh".into(), NOTHING).unwrap();
    page.delete(&17.into()).unwrap();
    page
}

#[wasm_bindgen_test]
fn a_deleted_tuple_stays_until_it_is_pruned_and_then_freed() {
    let mut page = fresh_without_17();
    let item = |page: &PageHandle, name| field(&Array::from(&page.items()).get(16), name);
    assert!(item(&page, "lp_flags") == 1 && item(&page, "t_xmax") != "0");
    assert!(page.delete(&17.into()).is_err() && page.delete(&1.5.into()).is_err());
    page.prune(NOTHING, NOTHING).unwrap();
    assert_eq!(item(&page, "lp_flags"), 3);
    page.vacuum(NOTHING).unwrap();
    assert_eq!(item(&page, "lp_flags"), 0);
}

#[wasm_bindgen_test]
fn each_algorithm_moves_the_tuples_below_the_hole_or_only_the_lowest() {
    for &algorithm in Algorithm::ALL {
        let fills = matches!(algorithm, Algorithm::Fastest | Algorithm::FewestBytes);
        let trace = fresh_without_17().prune(&algorithm.name().into(), NOTHING).unwrap();
        let tuples = if fills { 1.0 } else { 93.0 };
        assert_eq!(field(&trace, "bytesMoved"), tuples * TUPLE_BYTES, "{algorithm:?}");
        assert_eq!(field(&trace, "bytesFreed"), TUPLE_BYTES, "{algorithm:?}");
    }
}

#[wasm_bindgen_test]
fn each_store_finds_the_dead_tids_and_no_others() {
    for &kind in StoreKind::ALL {
        let mut store = StoreHandle::new(&kind.name().into(), NOTHING).unwrap();
        store.add_block(4.0, &[17.0, 3.0]).unwrap();
        store.add_block(70_000.0, &[291.0]).unwrap();
        let (blocks, offsets) = ([4, 4, 5, 70_000], [17, 18, 17, 291]);
        for (index, is_dead) in [true, false, false, true].into_iter().enumerate() {
            let (block, offset) = (f64::from(blocks[index]), f64::from(offsets[index]));
            assert_eq!(store.has(block, offset), is_dead, "{kind:?}");
            assert_eq!(field(&store.explain(block, offset), "found"), is_dead, "{kind:?}");
        }
        let batch =
            store.has_many(&Uint32Array::from(&blocks[..]), &Uint16Array::from(&offsets[..]));
        assert_eq!(batch.unwrap().to_vec(), [1, 0, 0, 1], "{kind:?}");
    }
}

#[wasm_bindgen_test]
fn a_figure_takes_commands_and_shows_the_bytes_moved() {
    let mut figure = FigureHandle::new("pg-heap-page").unwrap();
    figure.configure(json(r#"[["page", "fresh"], ["algorithm", "sort"]]"#)).unwrap();
    figure.apply(json(r#"{ "delete": "17" }"#)).unwrap();
    figure.go_to("end").unwrap();
    let counters = field(&Array::from(&field(&figure.view(), "lanes")).get(0), "counters");
    let first = JSON::stringify(&Array::from(&counters).get(0)).unwrap();
    assert_eq!(first, r#"{"name":"bytes moved","value":"5,208"}"#);
}

#[wasm_bindgen_test]
fn the_deserializer_reads_what_serde_wasm_bindgen_does() {
    fn check<T: DeserializeOwned + std::fmt::Debug>(text: &str) {
        let ours: T = from_js(json(text), "it").unwrap();
        let theirs: T = serde_wasm_bindgen::from_value(json(text)).unwrap();
        assert_eq!(format!("{ours:?}"), format!("{theirs:?}"), "{text}");
    }
    check::<Transport>(r#""nextChapter""#);
    check::<Transport>(r#"{ "seek": 0.25 }"#);
    check::<JobCommand<Vec<u32>>>(r#"{ "report": [[1, 4294967295], 1] }"#);
    check::<Spot>(r#"{ "y": -2.5, "x": 1, "width": 800, "pane": 1, "unknown": [] }"#);
    check::<Recipe>(r#"{ "tuples": null, "tupleSize": 40 }"#);
    check::<Attributes>(r#"[["a", ""], ["b", "ü"]]"#);
    check::<std::collections::BTreeMap<String, bool>>(r#"{ "a": true, "b": false }"#);
    check::<(u64, Option<u8>)>("[9007199254740991, null]");

    let recipe = Recipe { tuples: Some(3), max_tuple_size: Some(99), ..Recipe::default() };
    assert_eq!(from_js(to_js(&recipe), "it"), Ok(recipe));
}

#[wasm_bindgen_test]
fn the_deserializer_names_what_does_not_fit() {
    fn cause<T: DeserializeOwned>(text: &str) -> String {
        from_js::<T>(json(text), "it").err().expect(text).0
    }
    for (cause, words) in [
        (cause::<u16>("65536"), "a whole number within range, not 65536"),
        (cause::<u32>("1.5"), "a whole number within range, not 1.5"),
        (cause::<u32>("-1"), "a whole number within range, not -1"),
        (cause::<bool>("1"), "true or false, not 1"),
        (cause::<Vec<u8>>(r#""12""#), "an array"),
        (cause::<Spot>("null"), "an object"),
        (cause::<Spot>(r#"{ "pane": 0 }"#), "missing field `width`"),
        (cause::<Transport>(r#""rewind""#), "one of toggle, play"),
        (cause::<Transport>(r#"{ "play": 1 }"#), "no value"),
        (cause::<Transport>(r#"{ "seek": 1, "step": 2 }"#), "one of"),
    ] {
        assert!(cause.contains(words), "{cause}");
    }
}
