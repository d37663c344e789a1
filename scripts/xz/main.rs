//! `compactify-xz FILE` writes `FILE.xz`. `www/api/unpack-xz.ts` reads it.

use lzma_rust2::{CheckType, XzOptions, XzWriter};
use std::fs::{self, File};
use std::io::{Error, Result, Write};

fn main() -> Result<()> {
    let path = std::env::args().nth(1).ok_or(Error::other("Name a file."))?;
    let mut options = XzOptions::with_preset(9);
    // Unpacking has to hold the dictionary, and a check would only slow it down.
    options.lzma_options.dict_size = 1 << 20;
    options.set_check_sum_type(CheckType::None);
    // Wasm is not aligned, so a byte's position says nothing about it.
    (options.lzma_options.lc, options.lzma_options.pb) = (2, 0);
    (options.lzma_options.nice_len, options.lzma_options.depth_limit) = (273, 1000);

    let mut xz = XzWriter::new(File::create(format!("{path}.xz"))?, options)?;
    xz.write_all(&fs::read(path)?)?;
    xz.finish().map(drop)
}
