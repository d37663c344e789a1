//! Backs `www/share` and `www/api/stills.ts`: a figure as a link, as HTML and as a picture.

use super::canvas;
use super::convert::{optional, to_js, whole};
use super::figure::FigureHandle;
use compactify::error::{Result, refuse};
use compactify_kit::scene::{Tiles, svg};
use compactify_kit::share::{embed, link};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

#[wasm_bindgen]
impl FigureHandle {
    pub fn tag(&self) -> String {
        self.tag.to_owned()
    }

    /// Those that a link or an embed would hold.
    pub fn attribute_names(&self, with_data: bool) -> Result<Vec<String>> {
        let attributes = self.controller.describe(with_data)?.attributes;
        Ok(attributes.iter().map(|attribute| attribute.name.to_owned()).collect())
    }

    pub fn private_data(&self) -> Option<u32> {
        self.controller.figure.private_data()
    }

    pub fn picture_note(&self) -> String {
        self.controller.figure.picture_note().to_owned()
    }

    /// What the user should know of a link or an embed.
    pub fn note(&self, with_data: bool) -> Result<String> {
        Ok(self.controller.describe(with_data)?.note.to_owned())
    }

    pub fn fragment(&self, nth: u32, with_data: bool) -> Result<String> {
        link::write(self.tag, nth, &self.controller.describe(with_data)?.attributes)
    }

    pub fn embed_code(&self, script_url: &str, with_data: bool) -> Result<String> {
        Ok(embed::with_script(script_url, &self.element(with_data)?))
    }

    pub fn iframe_code(&self, page_url: &str, height: u32, with_data: bool) -> Result<String> {
        let url = page_url.to_owned() + &self.fragment(0, with_data)?;
        Ok(embed::iframe(&url, &self.title(), height))
    }

    pub fn document(&self, script: &str, with_data: bool) -> Result<String> {
        Ok(embed::document(&self.title(), &self.element(with_data)?, script))
    }

    pub fn finish_work(&mut self) -> Result<()> {
        self.controller.finish_work()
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
        let ((poster, words), (theme, family)) =
            (self.controller.poster(width.map(f32::from)), self.look());
        Ok(svg(&poster, &words, theme, family))
    }

    /// The width and the height of the still, in CSS pixels.
    pub fn poster_size(&self, width: Option<f32>) -> Vec<f32> {
        let (poster, _) = self.controller.poster(width);
        vec![poster.width, poster.height]
    }

    pub fn paint_poster(
        &self,
        canvas: &HtmlCanvasElement,
        width: Option<f32>,
        density: f64,
    ) -> std::result::Result<(), JsValue> {
        let ((poster, _), (theme, family)) = (self.controller.poster(width), self.look());
        canvas::paint(canvas, &poster, theme, family, density, &mut Tiles::default())
    }

    fn element(&self, with_data: bool) -> Result<String> {
        Ok(embed::element(self.tag, &self.controller.describe(with_data)?.attributes))
    }

    fn title(&self) -> String {
        let titles: Vec<_> = self.controller.figure.panels().into_iter().map(|p| p.title).collect();
        format!("compactify: {}", titles.join(" against "))
    }
}

#[wasm_bindgen(unchecked_return_type = "Link")]
pub fn read_link(url: &str) -> Result<JsValue> {
    Ok(to_js(&link::read(url)?))
}
