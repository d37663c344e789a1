//! The header before a value of varying length (`varatt.h`). Its low bits tell the forms apart,
//! and the rest is a length that counts the header too.

pub const VARHDRSZ: usize = 4;
pub const VARHDRSZ_SHORT: usize = 1;
/// With its header.
pub const VARATT_SHORT_MAX: usize = 127;
/// The one-byte header of length 0, which a TOAST pointer has.
pub const EXTERNAL: u8 = IS_SHORT;

const IS_SHORT: u8 = 0b01;
const IS_COMPRESSED: u8 = 0b10;
const SHORT_FLAG_BITS: u32 = 1;
const LONG_FLAG_BITS: u32 = 2;

pub fn is_short(first_byte: u8) -> bool {
    first_byte & IS_SHORT != 0
}

/// Of a header that is not short.
pub fn is_compressed(first_byte: u8) -> bool {
    first_byte & IS_COMPRESSED != 0
}

pub fn short_header(data_length: usize) -> u8 {
    ((VARHDRSZ_SHORT + data_length) as u8) << SHORT_FLAG_BITS | IS_SHORT
}

pub fn long_header(data_length: usize) -> u32 {
    ((VARHDRSZ + data_length) as u32) << LONG_FLAG_BITS
}

pub fn short_length(header: u8) -> usize {
    (header >> SHORT_FLAG_BITS).into()
}

pub fn long_length(header: usize) -> usize {
    header >> LONG_FLAG_BITS
}
