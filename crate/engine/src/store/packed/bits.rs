//! A block's bitmap, put together in SIMD registers. Setting single bits in memory would stall
//! the wide loads that follow, so each piece is read from a window that slides over a table.

use crate::bitwise::{BITS_PER_BYTE, BitNumber};
use crate::page::OffsetNumber;
use crate::store::bitmap::PageBitmap;
use crate::store::simd::{LANES, and, load, xor};

const SIZE: usize = size_of::<PageBitmap>();

/// For each bit of a byte, a row with that byte in the middle.
type Table = [[u8; 2 * SIZE]; BITS_PER_BYTE];

static ONLY: Table = table(false);
static BELOW: Table = table(true);

const fn table(below: bool) -> Table {
    let mut rows = [[0; 2 * SIZE]; BITS_PER_BYTE];
    let mut bit = 0;
    while bit < BITS_PER_BYTE {
        let mut byte = 0;
        while below && byte < SIZE {
            rows[bit][byte] = u8::MAX;
            byte += 1;
        }
        rows[bit][SIZE] = (1 << bit) - below as u8;
        bit += 1;
    }
    rows
}

#[derive(Clone, Copy)]
pub struct Bits([[u8; LANES]; 3]);

impl Bits {
    pub const NONE: Self = Self([[0; LANES]; 3]);

    #[inline(always)]
    pub fn read(bytes: &[u8], at: usize) -> Self {
        let all: &PageBitmap = load(bytes, at);
        Self([*load(all, 0), *load(all, LANES), *load(all, 2 * LANES)])
    }

    #[inline(always)]
    pub fn only(offset: OffsetNumber) -> Self {
        Self::window(&ONLY, offset)
    }

    #[inline(always)]
    pub fn below(offset: OffsetNumber) -> Self {
        Self::window(&BELOW, offset)
    }

    #[inline(always)]
    fn window(table: &Table, offset: OffsetNumber) -> Self {
        let row = &table[usize::from(offset.bit_in_byte())];
        Self::read(row, SIZE - usize::from(offset.byte_index()))
    }

    #[inline(always)]
    pub fn xor(self, Self([x, y, z]): Self) -> Self {
        let [a, b, c] = self.0;
        Self([xor(a, x), xor(b, y), xor(c, z)])
    }

    #[inline(always)]
    pub fn and(self, Self([x, y, z]): Self) -> Self {
        let [a, b, c] = self.0;
        Self([and(a, x), and(b, y), and(c, z)])
    }

    /// Without bit 0, which a list's padding may have set.
    #[inline(always)]
    pub fn into_bitmap(self) -> PageBitmap {
        *load(self.xor(self.and(Self::only(0))).0.as_flattened(), 0)
    }
}
