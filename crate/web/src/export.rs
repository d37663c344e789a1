//! Backs `www/share/export.ts` and `www/api/stills.ts`: a figure as a file.

use crate::canvas;
use crate::convert::{optional, whole};
use crate::figure::FigureHandle;
use compactify::error::{Result, refuse};
use compactify_kit::scene::{Room, Tiles, svg};
use compactify_kit::share::embed;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
impl FigureHandle {
    pub fn picture_note(&self) -> String {
        self.controller.figure.picture_note().to_owned()
    }

    pub fn document(&self, script: &str, with_data: bool) -> Result<String> {
        Ok(embed::document(&self.title(), &self.element(with_data)?, script))
    }

    pub fn finish_work(&mut self) -> Result<()> {
        self.controller.finish_work(&crate::convert::now)
    }

    pub fn key_steps(&self) -> Vec<usize> {
        self.controller.key_steps()
    }

    /// Where the player stands, in steps and their fractions.
    pub fn place(&self) -> f64 {
        self.controller.figure.player().map_or(0.0, |player| player.place())
    }

    pub fn svg(&self, width: JsValue) -> Result<String> {
        let width: Option<u16> = optional(&width, |width| whole(width, "The width"))?;
        if let Some(width) = width.filter(|width| !(360..=4000).contains(width)) {
            refuse!("The width must be from 360 to 4,000 pixels, not {width}.");
        }
        let ((poster, words), (theme, family)) = (
            self.controller.poster(width.map(f32::from), room_for(width.map(f32::from))),
            self.look(),
        );
        Ok(svg(&poster, &words, theme, family))
    }

    /// The width and the height of the still, in CSS pixels.
    pub fn poster_size(&self, width: Option<f32>) -> Vec<f32> {
        let (poster, _) = self.controller.poster(width, room_for(width));
        vec![poster.width, poster.height]
    }

    pub fn paint_poster(
        &self,
        canvas: &HtmlCanvasElement,
        width: Option<f32>,
        density: f64,
    ) -> std::result::Result<(), JsValue> {
        let ((poster, _), (theme, family)) =
            (self.controller.poster(width, room_for(width)), self.look());
        canvas::paint(canvas, &poster, theme, family, density, &mut Tiles::default())
    }
}

/// A picture that is asked for as wide as a slide gets text of a 45th of that slide's height.
fn room_for(width: Option<f32>) -> Room {
    match width.filter(|&width| width >= 1000.0).map(|width| width.min(1280.0) * 9.0 / 16.0) {
        Some(slide) => {
            Room { height: slide * 0.66, least_text: (slide / 45.0).ceil() as u8, ..Room::STILL }
        }
        None => Room::STILL,
    }
}
