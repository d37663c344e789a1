//! Backs `www/elements/figure-element.ts`: one handle for a figure of any kind.

use super::canvas;
use super::convert::{from_js, input_bytes, optional, to_js, whole};
use crate::error::{Result, refuse};
use crate::figure::{
    Attributes, Figure, heap::HeapFigure, map::MapFigure, race::RaceFigure, store::StoreFigure,
    vacuum::VacuumFigure,
};
use crate::scene::{Scene, Theme};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
pub struct FigureHandle {
    figure: Box<dyn AnyFigure>,
    /// The last ones that were accepted.
    attributes: Attributes,
}

#[wasm_bindgen]
impl FigureHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(tag: &str) -> Result<Self> {
        let figure: Box<dyn AnyFigure> = match tag {
            "pg-heap-page" => Box::<HeapFigure>::default(),
            "pg-compaction-map" => Box::<MapFigure>::default(),
            "pg-store-race" => Box::<RaceFigure>::default(),
            "pg-vacuum" => Box::<VacuumFigure>::default(),
            "pg-tid-store" => Box::<StoreFigure>::default(),
            _ => refuse!("There is no figure <{tag}>."),
        };
        Ok(Self { figure, attributes: Attributes::default() })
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

    pub fn open(&mut self, input: &JsValue, block: &JsValue) -> Result<()> {
        let block = optional(block, |block| whole(block, "Block"))?.unwrap_or(0);
        self.figure.open(&input_bytes(input)?, block)
    }

    pub fn view(&self) -> JsValue {
        self.figure.view()
    }

    pub fn paint(
        &self,
        canvas: &HtmlCanvasElement,
        pane: usize,
        width: f32,
        density: f64,
        dark: bool,
    ) -> std::result::Result<(), JsValue> {
        let theme = if dark { Theme::Dark } else { Theme::Light };
        canvas::paint(canvas, &self.figure.scene(pane, width), theme, density)
    }
}

/// [`Figure`], with commands and views as JavaScript values so that it can be boxed.
trait AnyFigure {
    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()>;
    fn apply(&mut self, command: JsValue) -> Result<()>;
    fn open(&mut self, input: &[u8], block: u32) -> Result<()>;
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

    fn open(&mut self, input: &[u8], block: u32) -> Result<()> {
        Figure::open(self, input, block)
    }

    fn view(&self) -> JsValue {
        to_js(&Figure::view(self))
    }

    fn scene(&self, pane: usize, width: f32) -> Scene {
        Figure::scene(self, pane, width)
    }
}
