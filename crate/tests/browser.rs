//! What only a browser can check: the painter's pixels, and the model where `usize` has 32 bits.
#![cfg(target_arch = "wasm32")]

use compactify::compact::Algorithm;
use compactify::page::Version;
use compactify::sample::Preset;
use compactify::vacuum::first_pass;
use compactify_figures::heap_page::{HeapCommand, HeapFigure};
use compactify_kit::scene::{Font, Ink, Rect, Scene, Theme, Tiles};
use compactify_kit::*;
use compactify_web::paint;
use wasm_bindgen::JsCast;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

wasm_bindgen_test_configure!(run_in_browser);

fn painted(scene: &Scene, theme: Theme, density: f64) -> HtmlCanvasElement {
    let document = web_sys::window().unwrap().document().unwrap();
    let canvas = document.create_element("canvas").unwrap().unchecked_into();
    paint(&canvas, scene, theme, Font::FAMILY, density, &mut Tiles::default()).unwrap();
    canvas
}

/// As `0xrrggbb`, if the pixel is opaque.
fn pixel(canvas: &HtmlCanvasElement, x: f64, y: f64) -> Option<u32> {
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d").unwrap().unwrap().unchecked_into();
    let rgba = context.get_image_data(x, y, 1.0, 1.0).unwrap().data();
    (rgba[3] == 255).then(|| u32::from_be_bytes([0, rgba[0], rgba[1], rgba[2]]))
}

#[wasm_bindgen_test]
fn edges_are_sharp_on_a_dense_screen() {
    let mut scene = Scene::new(20.0, 10.0);
    scene.fill(Rect::new(2.3, 0.0, 5.0, 10.0), Ink::Dead);
    let canvas = painted(&scene, Theme::LIGHT, 2.0);
    assert_eq!((canvas.width(), canvas.height()), (40, 20));
    let dead = Some(Ink::Dead.rgb(Theme::LIGHT));
    assert_eq!([4.0, 5.0, 14.0, 15.0].map(|x| pixel(&canvas, x, 5.0)), [None, dead, dead, None]);
}

#[wasm_bindgen_test]
fn the_free_space_takes_the_colour_of_the_theme() {
    let scene = HeapFigure::default().scene(0, 800.0);
    for theme in [Theme::LIGHT, Theme::DARK] {
        assert_eq!(pixel(&painted(&scene, theme, 1.0), 60.0, 100.0), Some(Ink::Panel.rgb(theme)));
    }
}

#[wasm_bindgen_test]
fn every_algorithm_keeps_every_live_tuple() {
    for &preset in Preset::ALL {
        let page = preset.build(Version::DEFAULT);
        for &algorithm in Algorithm::ALL {
            let after = first_pass(&page, algorithm, None).unwrap().after.page;
            assert_eq!(after.problems(), []);
            for lp in page.live_tuples() {
                assert_eq!(after.tuple(lp).unwrap().bytes, page.page.tuple(lp).unwrap().bytes);
            }
        }
    }
}

#[wasm_bindgen_test]
fn painting_only_the_changes_gives_the_same_picture() {
    let pixels = |canvas: &HtmlCanvasElement| {
        let context: CanvasRenderingContext2d =
            canvas.get_context("2d").unwrap().unwrap().unchecked_into();
        context
            .get_image_data(0.0, 0.0, canvas.width().into(), canvas.height().into())
            .unwrap()
            .data()
    };
    for algorithm in [Algorithm::Sort, Algorithm::Pg14] {
        let mut figure = HeapFigure::default();
        figure.apply(HeapCommand::Algorithm(algorithm)).unwrap();
        let (canvas, mut tiles) =
            (painted(&Scene::new(1.0, 1.0), Theme::LIGHT, 1.0), Tiles::default());
        for frame in 0..=25 {
            figure.apply(HeapCommand::Player(Transport::Seek(f64::from(frame) / 25.0))).unwrap();
            let scene = figure.scene(0, 600.0);
            paint(&canvas, &scene, Theme::LIGHT, Font::FAMILY, 1.5, &mut tiles).unwrap();
            let (partly, wholly) = (pixels(&canvas), pixels(&painted(&scene, Theme::LIGHT, 1.5)));
            // A clipped line may be smoothed a little differently.
            let differing =
                partly.iter().zip(wholly.iter()).filter(|(a, b)| a.abs_diff(**b) > 64).count();
            assert!(differing < 200, "{algorithm:?}, frame {frame}: {differing} bytes differ");
        }
    }
}
