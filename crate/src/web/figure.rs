//! Backs `www/elements/figure-element.ts`: one handle for a figure of any kind.

use super::canvas;
use super::convert::{from_js, to_js};
use crate::error::{Result, refuse};
use crate::figure::catalog::CatalogFigure;
use crate::figure::{
    Attributes, Export, Figure, Upload, heap::HeapFigure, map::MapFigure, race::RaceFigure,
    store::StoreFigure, vacuum::VacuumFigure,
};
use crate::input;
use crate::page::BLCKSZ;
use crate::scene::{Scene, Theme, Tiles};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
pub struct FigureHandle {
    figure: Box<dyn AnyFigure>,
    /// The last ones that were accepted.
    attributes: Attributes,
    /// What each pane's canvas shows.
    painted: Vec<Tiles>,
}

#[wasm_bindgen]
impl FigureHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(tag: &str) -> Result<Self> {
        let figure: Box<dyn AnyFigure> = match tag {
            "pg-heap-page" => Box::<HeapFigure>::default(),
            "pg-catalog-scan" => Box::<CatalogFigure>::default(),
            "pg-compaction-map" => Box::<MapFigure>::default(),
            "pg-store-race" => Box::<RaceFigure>::default(),
            "pg-vacuum" => Box::<VacuumFigure>::default(),
            "pg-tid-store" => Box::<StoreFigure>::default(),
            _ => refuse!("There is no figure <{tag}>."),
        };
        Ok(Self { figure, attributes: Attributes::default(), painted: Vec::new() })
    }

    pub fn configure(&mut self, names: Vec<String>, values: Vec<String>) -> Result<()> {
        let attributes = Attributes(names.into_iter().zip(values).collect());
        self.figure.configure(&attributes, &self.attributes)?;
        self.attributes = attributes;
        Ok(())
    }

    pub fn apply(&mut self, command: JsValue) -> Result<()> {
        self.figure.apply(command)
    }

    pub fn open(
        &mut self,
        input: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Upload")] upload: JsValue,
    ) -> Result<()> {
        self.figure.open(input, from_js(upload, "this file")?)
    }

    #[wasm_bindgen(unchecked_return_type = "Export")]
    pub fn export(&self, name: &str) -> Result<JsValue> {
        Ok(to_js(&self.figure.export(name)?))
    }

    pub fn view(&self) -> JsValue {
        self.figure.view()
    }

    /// Makes the next paintings whole ones. The browser may clear a canvas behind our back.
    pub fn forget_painted(&mut self) {
        self.painted.clear();
    }

    pub fn paint(
        &mut self,
        canvas: &HtmlCanvasElement,
        pane: usize,
        width: f32,
        density: f64,
        dark: bool,
    ) -> std::result::Result<(), JsValue> {
        let theme = if dark { Theme::Dark } else { Theme::Light };
        self.painted.resize_with(self.painted.len().max(pane + 1), Tiles::default);
        canvas::paint(
            canvas,
            &self.figure.scene(pane, width),
            theme,
            density,
            &mut self.painted[pane],
        )
    }
}

/// The start and the end of what [`FigureHandle::open`] needs of a file that begins with `head`.
#[wasm_bindgen]
pub fn bytes_to_read(head: &[u8], size: f64, block: u32) -> Result<Vec<f64>> {
    if input::is_text(head) {
        input::ensure_within_limit(size as usize)?;
        return Ok(vec![0.0, size]);
    }
    Ok([0.0, 1.0].map(|end| (f64::from(block) + end) * BLCKSZ as f64).into())
}

/// [`Figure`], with commands and views as JavaScript values so that it can be boxed.
trait AnyFigure {
    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()>;
    fn apply(&mut self, command: JsValue) -> Result<()>;
    fn open(&mut self, input: &[u8], upload: Upload) -> Result<()>;
    fn export(&self, name: &str) -> Result<Export>;
    fn view(&self) -> JsValue;
    fn scene(&self, pane: usize, width: f32) -> Scene;
}

impl<F: Figure> AnyFigure for F {
    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()> {
        Figure::configure(self, now, before)
    }

    fn apply(&mut self, command: JsValue) -> Result<()> {
        Figure::apply(self, from_js(command, "this value")?)
    }

    fn open(&mut self, input: &[u8], upload: Upload) -> Result<()> {
        Figure::open(self, input, upload)
    }

    fn export(&self, name: &str) -> Result<Export> {
        Figure::export(self, name)
    }

    fn view(&self) -> JsValue {
        to_js(&Figure::view(self))
    }

    fn scene(&self, pane: usize, width: f32) -> Scene {
        Figure::scene(self, pane, width)
    }
}
