//! A page from its hex digits, as fast as psql can send them.

use crate::page::{BLCKSZ, Page};

/// Tells whether all were hex digits. With no early exit, so that it compiles to SIMD.
#[inline(never)]
pub fn decode_page(digits: &[u8; 2 * BLCKSZ], page: &mut Page) -> bool {
    const ONES: u16 = 0x0101;
    for (byte, pair) in page.0.iter_mut().zip(digits.as_chunks().0) {
        let pair = u16::from_le_bytes(*pair);
        // Only letters have bit 6, and their low bits count from 1.
        let values = (pair & (0x0f * ONES)) + 9 * (pair >> 6 & ONES);
        *byte = (values << 4 | values >> 8) as u8;
    }
    let is_digit = |c: u8| (c.wrapping_sub(b'0') < 10) | ((c | 0x20).wrapping_sub(b'a') < 6);
    digits.iter().fold(true, |so_far, &c| so_far & is_digit(c))
}
