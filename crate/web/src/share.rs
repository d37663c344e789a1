//! Backs `www/share`: a figure as a link, and as HTML for another page.

use super::convert::to_js;
use super::figure::FigureHandle;
use compactify::error::Result;
use compactify_kit::share::{embed, link};
use wasm_bindgen::prelude::*;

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

    /// What the user should know of a link or an embed.
    pub fn note(&self, with_data: bool) -> Result<String> {
        Ok(self.controller.describe(with_data)?.note.to_owned())
    }

    pub fn fragment(&self, nth: u32, with_data: bool) -> Result<String> {
        link::write(self.tag, nth, &self.controller.describe(with_data)?.attributes)
    }

    /// For the same figure with every control.
    pub fn whole_fragment(&self) -> Result<String> {
        let mut attributes = self.controller.describe(false)?.attributes;
        attributes.retain(|attribute| !["controls", "counters"].contains(&attribute.name));
        link::write(self.tag, 0, &attributes)
    }

    pub fn embed_code(&self, script_url: &str, with_data: bool) -> Result<String> {
        Ok(embed::with_script(script_url, &self.element(with_data)?))
    }

    pub fn iframe_code(
        &self,
        page_url: &str,
        wide: u32,
        narrow: u32,
        with_data: bool,
    ) -> Result<String> {
        let url = page_url.to_owned() + &self.fragment(0, with_data)?;
        Ok(embed::iframe(&url, &self.title(), wide, narrow))
    }

    pub(super) fn element(&self, with_data: bool) -> Result<String> {
        Ok(embed::element(self.tag, &self.controller.describe(with_data)?.attributes))
    }

    pub(super) fn title(&self) -> String {
        let titles: Vec<_> = self.controller.figure.panels().into_iter().map(|p| p.title).collect();
        format!("compactify: {}", titles.join(" against "))
    }
}

#[wasm_bindgen(unchecked_return_type = "Link")]
pub fn read_link(url: &str) -> Result<JsValue> {
    Ok(to_js(&link::read(url)?))
}
