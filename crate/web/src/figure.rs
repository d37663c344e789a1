//! Backs `www/elements/base`: one handle for a figure of any kind.

use super::canvas;
use super::convert::{from_js, now, to_js};
use crate::contents::{FIGURES, OPENS_FILES};
use compactify::error::{Result, choose};
use compactify_kit::scene::{Font, Room, Theme, Tiles};
use compactify_kit::{Attributes, Controller, Figure, IS_FULL, Parts, if_full, require_full};
use std::any::Any;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// An entry in the list of figures.
#[derive(Clone, Copy)]
pub struct FigureKind {
    pub tag: &'static str,
    make: fn() -> Box<dyn AnyFigure>,
    #[cfg(feature = "full")]
    pub attributes: fn() -> Vec<compactify_kit::Attribute>,
}

impl FigureKind {
    pub const fn of<F: Figure + Any>() -> Self {
        Self {
            tag: F::TAG,
            make: || Box::<F>::default(),
            #[cfg(feature = "full")]
            attributes: F::attributes,
        }
    }
}

#[wasm_bindgen]
pub struct FigureHandle {
    pub(super) tag: &'static str,
    pub(super) controller: Controller<dyn AnyFigure>,
    /// The colours and the font that the element's CSS has come to, if there is an element.
    look: Option<(Theme, String)>,
    room: Room,
    /// What each pane's canvas shows.
    painted: Vec<Tiles>,
}

#[wasm_bindgen]
impl FigureHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(tag: &str) -> Result<Self> {
        let FigureKind { tag, make, .. } = choose("figure", tag, FIGURES, |kind| kind.tag)?;
        let mut controller = Controller::new(make());
        controller.machine = if_full(crate::machine::name);
        Ok(Self { tag, controller, look: None, room: Room::ANY, painted: Vec::new() })
    }

    pub fn configure(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Attributes")] attributes: JsValue,
    ) -> Result<()> {
        self.controller.configure(from_js::<Attributes>(attributes, "these attributes")?)
    }

    /// The user's work, for `restore` of a figure in the full script.
    pub fn save(&self) -> Result<JsValue> {
        Ok(to_js(&self.controller.save()?))
    }

    pub fn restore(&mut self, saved: JsValue) -> Result<()> {
        require_full!();
        self.controller.restore(from_js(saved, "this figure")?, &now)
    }

    /// Tells whether the figure's Undo now leads back to what `save` gave.
    pub fn succeed(&mut self, saved: JsValue) -> Result<bool> {
        require_full!();
        self.controller.succeed(&from_js(saved, "this figure")?)
    }

    pub fn apply(&mut self, command: JsValue) -> Result<()> {
        self.room.around(|| self.controller.figure.apply_js(command))?;
        self.controller.resume()
    }

    pub fn drive(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "Transport")] transport: JsValue,
    ) -> Result<bool> {
        self.controller.drive(from_js(transport, "this value")?)
    }

    pub fn go_to(&mut self, step: &str) -> Result<()> {
        self.controller.go_to(step)
    }

    /// The start and the end of what `open` needs of an upload that begins with `head`.
    pub fn bytes_to_read(
        &self,
        head: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Upload")] upload: JsValue,
    ) -> Result<Vec<f64>> {
        if !OPENS_FILES {
            require_full!();
        }
        let bytes = self.controller.figure.bytes_to_read(head, &from_js(upload, "this file")?)?;
        Ok(vec![bytes.start as f64, bytes.end as f64])
    }

    pub fn open(
        &mut self,
        input: &[u8],
        #[wasm_bindgen(unchecked_param_type = "Upload")] upload: JsValue,
    ) -> Result<()> {
        if !OPENS_FILES {
            require_full!();
        }
        self.controller.figure.open(input, from_js(upload, "this file")?)
    }

    /// Takes over the subject of `other`, if both are of one kind.
    pub fn adopt(&mut self, other: &Self) -> Result<()> {
        self.controller.figure.adopt_any(&*other.controller.figure);
        // A pass that is over in one figure is over in all.
        if self.controller.player().is_some_and(|player| player.position == 1.0) {
            return Ok(());
        }
        // The new subject may have fewer steps, which is no fault of the reader's.
        self.controller.go_to_declared_step().or_else(|_| self.controller.go_to("end"))
    }

    #[wasm_bindgen(unchecked_return_type = "Export")]
    pub fn export(&self, name: &str) -> Result<JsValue> {
        require_full!();
        Ok(to_js(&self.controller.figure.export(name)?))
    }

    pub fn view(&self) -> JsValue {
        self.room.around(|| self.controller.figure.view_js())
    }

    #[wasm_bindgen(unchecked_return_type = "PlayerView | null")]
    pub fn player(&self) -> JsValue {
        to_js(&self.controller.player())
    }

    /// Takes [`Theme::from_rgba`]'s colours, and makes the next paintings whole ones: the browser
    /// may also have cleared a canvas behind our back.
    pub fn restyle(&mut self, colors: &[u32], font_family: String, height: f32, least_text: u8) {
        self.room = Room {
            height,
            least_text,
            is_at_hand: least_text == 0,
            is_plain: self.controller.is_plain(),
        };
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
        let (scene, (theme, family)) =
            (self.room.draw(|| self.controller.figure.scene(pane, width)), self.look());
        canvas::paint(canvas, &scene, theme, family, density, &mut painted)?;
        self.painted[pane] = painted;
        Ok(())
    }
}

impl FigureHandle {
    pub(super) fn look(&self) -> (Theme, &str) {
        let own = self.look.as_ref().map(|(theme, family)| (*theme, family.as_str()));
        own.unwrap_or((self.controller.theme(), Font::FAMILY))
    }
}

#[wasm_bindgen]
pub fn is_light() -> bool {
    !IS_FULL
}

/// [`Figure`], with commands and views as JavaScript values so that it can be boxed.
pub trait AnyFigure: Parts + Any {
    fn apply_js(&mut self, command: JsValue) -> Result<()>;
    fn view_js(&self) -> JsValue;
    fn adopt_any(&mut self, other: &dyn Any);
}

impl<F: Figure + Any> AnyFigure for F {
    fn apply_js(&mut self, command: JsValue) -> Result<()> {
        self.apply(from_js(command, "this value")?)
    }

    fn view_js(&self) -> JsValue {
        to_js(&self.view())
    }

    fn adopt_any(&mut self, other: &dyn Any) {
        if let Some(other) = other.downcast_ref() {
            self.adopt(other);
        }
    }
}
