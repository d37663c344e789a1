//! Sizes, and the radixes in which dumps write numbers.

pub const KB: usize = 1024;
pub const MB: usize = 1024 * KB;

pub const BINARY: u32 = 2;
pub const OCTAL: u32 = 8;
pub const DECIMAL: u32 = 10;
pub const HEX: u32 = 16;
