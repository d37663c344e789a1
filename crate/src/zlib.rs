//! Unpacks zlib streams, within a limit: a few kilobytes can unpack to gigabytes.

use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

/// What [`inflate`] does. A light script has a smaller one of its own.
pub type Inflate = fn(&[u8], usize) -> Option<Vec<u8>>;

/// The first `most` bytes, unless the stream is damaged.
pub fn inflate(packed: &[u8], most: usize) -> Option<Vec<u8>> {
    decompress_to_vec_zlib_with_limit(packed, most).map_or_else(
        |error| (error.status == TINFLStatus::HasMoreOutput).then_some(error.output),
        Some,
    )
}
