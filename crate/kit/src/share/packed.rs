//! Bytes in an attribute: zlib, then base64url.

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use compactify::error::{Result, refuse};
use compactify::words::size;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

pub fn pack(bytes: &[u8]) -> String {
    URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(bytes, 9))
}

/// Stops at `limit`: a few kilobytes can unpack to many megabytes.
pub fn unpack(text: &str, limit: usize) -> Result<Vec<u8>> {
    let packed = URL_SAFE_NO_PAD.decode(text).unwrap_or_default();
    match decompress_to_vec_zlib_with_limit(&packed, limit) {
        Ok(bytes) => Ok(bytes),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            refuse!("It unpacks to more than {}.", size(limit as u64))
        }
        Err(_) => refuse!("It is damaged or cut short. Copy it again."),
    }
}
