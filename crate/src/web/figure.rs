//! Backs `www/elements/base`: one handle for a figure of any kind.

use super::canvas;
use super::convert::{from_js, to_js};
use crate::error::{Result, choose};
use crate::figure::{
    Attributes, Exhibit, Figure, catalog::CatalogFigure, heap::HeapFigure, map::MapFigure,
    race::RaceFigure, store::StoreFigure, vacuum::VacuumFigure,
};
use crate::input;
use crate::page::BLCKSZ;
use crate::scene::{Font, Theme, Tiles};
use std::any::Any;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

type Constructor = fn() -> Box<dyn AnyFigure>;

const FIGURES: [(&str, Constructor); 6] = [
    ("pg-heap-page", || Box::<HeapFigure>::default()),
    ("pg-tid-store", || Box::<StoreFigure>::default()),
    ("pg-compaction-map", || Box::<MapFigure>::default()),
    ("pg-store-race", || Box::<RaceFigure>::default()),
    ("pg-vacuum", || Box::<VacuumFigure>::default()),
    ("pg-catalog-scan", || Box::<CatalogFigure>::default()),
];

#[wasm_bindgen]
pub struct FigureHandle {
    pub(super) tag: &'static str,
    pub(super) exhibit: Exhibit<dyn AnyFigure>,
    /// The colours and the font that the element's CSS has come to, if there is an element.
    look: Option<(Theme, String)>,
    /// What each pane's canvas shows.
    painted: Vec<Tiles>,
}

#[wasm_bindgen]
impl FigureHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(tag: &str) -> Result<Self> {
        let (tag, construct) = choose("figure", tag, &FIGURES, |(tag, _)| tag)?;
        Ok(Self { tag, exhibit: Exhibit::new(construct()), look: None, painted: Vec::new() })
    }

    pub fn configure(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Attributes")] attributes: JsValue,
    ) -> Result<()> {
        self.exhibit.configure(from_js::<Attributes>(attributes, "these attributes")?)
    }

    pub fn apply(&mut self, command: JsValue) -> Result<()> {
        self.exhibit.figure.apply_js(command)?;
        self.exhibit.resume()
    }

    pub fn drive(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Transport")] transport: JsValue,
    ) -> Result<bool> {
        self.exhibit.drive(from_js(transport, "this value")?)
    }

    pub fn cue(&mut self, step: &str) -> Result<()> {
        self.exhibit.cue(step)
    }

    pub fn open(
        &mut self,
        input: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Upload")] upload: JsValue,
    ) -> Result<()> {
        self.exhibit.figure.open(input, from_js(upload, "this file")?)
    }

    /// Takes the page of `other`, if both are heap pages.
    pub fn adopt(&mut self, other: &Self) -> Result<()> {
        let own: &mut dyn Any = &mut *self.exhibit.figure;
        let other: &dyn Any = &*other.exhibit.figure;
        if let Some((own, other)) = own.downcast_mut::<HeapFigure>().zip(other.downcast_ref()) {
            own.adopt(other);
        }
        // The new page may have fewer steps, which is no fault of the reader's.
        self.exhibit.recue().or_else(|_| self.exhibit.cue("end"))
    }

    #[wasm_bindgen(unchecked_return_type = "Export")]
    pub fn export(&self, name: &str) -> Result<JsValue> {
        Ok(to_js(&self.exhibit.figure.export(name)?))
    }

    pub fn view(&self) -> JsValue {
        self.exhibit.figure.view_js()
    }

    #[wasm_bindgen(unchecked_return_type = "PlayerView | null")]
    pub fn player(&self) -> JsValue {
        to_js(&self.exhibit.player())
    }

    /// Takes [`Theme::from_rgba`]'s colours, and makes the next paintings whole ones: the browser
    /// may also have cleared a canvas behind our back.
    pub fn restyle(&mut self, colors: &[u32], font_family: String) {
        self.look = colors.try_into().ok().map(|colors| (Theme::from_rgba(colors), font_family));
        self.painted.clear();
    }

    pub fn paint(
        &mut self,
        canvas: &HtmlCanvasElement,
        pane: usize,
        width: f32,
        density: f64,
    ) -> std::result::Result<(), JsValue> {
        self.painted.resize_with(self.painted.len().max(pane + 1), Tiles::default);
        let mut painted = std::mem::take(&mut self.painted[pane]);
        let (scene, (theme, family)) = (self.exhibit.figure.scene(pane, width), self.look());
        canvas::paint(canvas, &scene, theme, family, density, &mut painted)?;
        self.painted[pane] = painted;
        Ok(())
    }
}

impl FigureHandle {
    pub(super) fn look(&self) -> (Theme, &str) {
        let own = self.look.as_ref().map(|(theme, family)| (*theme, family.as_str()));
        own.unwrap_or((self.exhibit.theme(), Font::FAMILY))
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
pub(super) trait AnyFigure: Figure + Any {
    fn apply_js(&mut self, command: JsValue) -> Result<()>;
    fn view_js(&self) -> JsValue;
}

impl<F: Figure + Any> AnyFigure for F {
    fn apply_js(&mut self, command: JsValue) -> Result<()> {
        self.apply(from_js(command, "this value")?)
    }

    fn view_js(&self) -> JsValue {
        to_js(&self.view())
    }
}
