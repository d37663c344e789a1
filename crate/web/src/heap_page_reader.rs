//! Carries the calls of the heap page's [`Reader`] from a light script to the full one.

use crate::convert::{from_js, to_js};
use crate::figure::AnyFigure;
use compactify::error::Result;
use compactify::page::{OffsetNumber, Version};
use compactify_figures::heap_page::HeapFigure;
use compactify_figures::heap_page::reader::{PortablePage, Reader};
use compactify_kit::Upload;
use wasm_bindgen::prelude::*;

pub fn figure() -> Box<dyn AnyFigure> {
    #[cfg(feature = "full")]
    return Box::<HeapFigure>::default();
    #[cfg(not(feature = "full"))]
    return Box::new(HeapFigure::new(&light::RemoteReader));
}

/// The full script's end.
#[cfg(feature = "full")]
#[wasm_bindgen]
pub fn answer_light_script(method: &str, arguments: JsValue, input: &[u8]) -> Result<JsValue> {
    const WHAT: &str = "this call from another release of compactify";
    let reader = compactify_figures::heap_page::reader::LinkedReader;
    Ok(match method {
        "bytes_to_read" => to_js(&reader.bytes_to_read(input, &from_js(arguments, WHAT)?)?),
        "open" => {
            let (upload, version): (Upload, Version) = from_js(arguments, WHAT)?;
            to_js(&reader.open(input, &upload, version)?)
        }
        "check_columns" => to_js(&reader.check_columns(&from_js::<String>(arguments, WHAT)?)?),
        "values" => {
            let (page, lp, columns): (PortablePage, OffsetNumber, String) =
                from_js(arguments, WHAT)?;
            to_js(&reader.values(&page, lp, &columns)?)
        }
        "items_csv" => {
            let (page, columns): (PortablePage, Option<String>) = from_js(arguments, WHAT)?;
            to_js(&reader.items_csv(&page, columns.as_deref())?)
        }
        "check" => to_js(&reader.check(&from_js(arguments, WHAT)?, input)?),
        _ => compactify::error::refuse!("Cannot use {WHAT}."),
    })
}

#[cfg(not(feature = "full"))]
mod light {
    use super::*;
    use crate::convert::field;
    use compactify::error::Error;
    use compactify_figures::heap_page::reader::{OpenedPage, Prediction, VerdictView};
    use serde::{Serialize, de::DeserializeOwned};

    // The path leads from the glue, in its folder of `www/wasm`.
    #[wasm_bindgen(raw_module = "../../scripts/full-script.js")]
    extern "C" {
        #[wasm_bindgen(catch, js_name = askFullScript)]
        fn ask_full_script(
            method: &str,
            arguments: JsValue,
            input: &[u8],
        ) -> std::result::Result<JsValue, JsValue>;
    }

    fn ask<T: DeserializeOwned>(
        method: &str,
        arguments: impl Serialize,
        input: &[u8],
    ) -> Result<T> {
        let answer = ask_full_script(method, to_js(&arguments), input)
            .map_err(|error| Error(field(&error, "message").as_string().unwrap_or_default()))?;
        from_js(answer, "this answer from another release of compactify")
    }

    pub struct RemoteReader;

    impl Reader for RemoteReader {
        fn bytes_to_read(&self, head: &[u8], upload: &Upload) -> Result<(u64, u64)> {
            ask("bytes_to_read", upload, head)
        }

        fn open(&self, input: &[u8], upload: &Upload, version: Version) -> Result<OpenedPage> {
            ask("open", (upload, version), input)
        }

        fn check_columns(&self, columns: &str) -> Result<()> {
            ask("check_columns", columns, &[])
        }

        fn values(
            &self,
            page: &PortablePage,
            lp: OffsetNumber,
            columns: &str,
        ) -> Result<Vec<String>> {
            ask("values", (page, lp, columns), &[])
        }

        fn items_csv(&self, page: &PortablePage, columns: Option<&str>) -> Result<String> {
            ask("items_csv", (page, columns), &[])
        }

        fn check(&self, prediction: &Prediction, after: &[u8]) -> Result<VerdictView> {
            ask("check", prediction, after)
        }
    }
}
