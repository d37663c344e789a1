//! Bytes in an attribute: zlib, then base64url.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use compactify::error::{Result, refuse};
use compactify::words::size;
pub use zlib::inflate;

pub fn pack(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(zlib::deflate(bytes))
}

/// Stops at `limit`: a few kilobytes can unpack to many megabytes.
pub fn unpack(text: &str, limit: usize) -> Result<Vec<u8>> {
    let packed = URL_SAFE_NO_PAD.decode(text).unwrap_or_default();
    match inflate(&packed, limit + 1) {
        Some(bytes) if bytes.len() > limit => {
            refuse!("It unpacks to more than {}.", size(limit as u64))
        }
        Some(bytes) => Ok(bytes),
        None => refuse!("It is damaged or cut short. Copy it again."),
    }
}

#[cfg(any(feature = "full", not(target_arch = "wasm32")))]
mod zlib {
    pub use compactify::zlib::inflate;

    pub fn deflate(bytes: &[u8]) -> Vec<u8> {
        miniz_oxide::deflate::compress_to_vec_zlib(bytes, 9)
    }
}

/// A light script borrows a JavaScript library, which packs to a third of any crate's size.
#[cfg(not(any(feature = "full", not(target_arch = "wasm32"))))]
mod zlib {
    use wasm_bindgen::prelude::*;

    // The path leads from the glue, in its folder of `www/wasm`.
    #[wasm_bindgen(raw_module = "../../api/zlib.js")]
    extern "C" {
        pub fn deflate(bytes: &[u8]) -> Vec<u8>;
        #[wasm_bindgen(catch, js_name = inflate)]
        fn inflate_unchecked(packed: &[u8], most: usize) -> Result<Vec<u8>, JsValue>;
    }

    pub fn inflate(packed: &[u8], most: usize) -> Option<Vec<u8>> {
        let bytes = inflate_unchecked(packed, most).ok()?;
        let checksum = adler2::adler32_slice(&bytes).to_be_bytes();
        (bytes.len() == most || packed.ends_with(&checksum)).then_some(bytes)
    }
}
