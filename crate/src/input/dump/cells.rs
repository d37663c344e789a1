//! The ways in which `xxd`, `hexdump` and `od` spell the bytes of one line.

use crate::input::block::unhex;
use crate::input::units::{BINARY, DECIMAL, OCTAL};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cells {
    /// Groups of hex digits, in the file's order.
    Hex,
    /// Groups of hex digits, each a little-endian word.
    HexWords,
    /// Little-endian words of a radix, and of a size in bytes.
    Words(u32, usize),
    /// `od -c`: four columns for each byte, since a space is printed as itself.
    Characters,
}

use Cells::*;

const CHARACTER_WIDTH: usize = 4;

impl Cells {
    pub const ALL: [Self; 12] = [
        Hex,
        HexWords,
        Characters,
        Words(OCTAL, 1),
        Words(OCTAL, 2),
        Words(OCTAL, 4),
        Words(OCTAL, 8),
        Words(BINARY, 1),
        Words(DECIMAL, 1),
        Words(DECIMAL, 2),
        Words(DECIMAL, 4),
        Words(DECIMAL, 8),
    ];

    /// Appends the bytes that `line` starts with, up to `limit`. Returns the rest of the line.
    pub fn read<'a>(self, line: &'a str, limit: usize, bytes: &mut Vec<u8>) -> &'a str {
        let (mut rest, start) = (line, bytes.len());
        while bytes.len() - start < limit {
            let (cell, after) = if self == Characters {
                rest.split_at_checked(CHARACTER_WIDTH).unwrap_or(("", rest))
            } else {
                let rest = rest.trim_start();
                rest.split_at(rest.find([' ', '\t']).unwrap_or(rest.len()))
            };
            if cell.is_empty() || self.append(cell, bytes).is_none() {
                break;
            }
            rest = after;
        }
        rest
    }

    fn append(self, cell: &str, bytes: &mut Vec<u8>) -> Option<()> {
        match self {
            // `xxd -i` writes C.
            Hex => bytes.extend(unhex(
                cell.strip_prefix("0x").unwrap_or(cell).trim_end_matches(',').as_bytes(),
            )?),
            HexWords => bytes.extend(unhex(cell.as_bytes())?.iter().rev()),
            Words(radix, size) => bytes.extend(&word(cell, radix, size)?.to_le_bytes()[..size]),
            Characters => bytes.push(match cell.as_bytes() {
                [b' ', b' ', b' ', byte] => *byte,
                [b' ', b' ', b'\\', b'0'] => 0,
                [b' ', b' ', b'\\', letter] => {
                    7 + b"abtnvfr".iter().position(|l| l == letter)? as u8
                }
                _ => word(cell.strip_prefix(' ')?, 8, 1)? as u8,
            }),
        }
        Some(())
    }
}

fn word(cell: &str, radix: u32, size: usize) -> Option<u64> {
    let bits = u8::BITS * size as u32;
    // Only decimals have a sign, or come without their leading zeros.
    if radix != DECIMAL && cell.len() < bits.div_ceil(radix.ilog2()) as usize {
        return None;
    }
    let digits = cell.strip_prefix('-').filter(|_| radix == DECIMAL);
    let value = u64::from_str_radix(digits.unwrap_or(cell), radix).ok()?;
    let fits = value <= u64::MAX >> (u64::BITS - bits);
    fits.then_some(if digits.is_some() { value.wrapping_neg() } else { value })
}
