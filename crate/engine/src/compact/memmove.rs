//! `memmove` for every algorithm. A C library copies a short tuple in a few instructions, but
//! wasm's `memory.copy` is a call out of the module, which costs more than the bytes do.

use super::Area;
use super::lanes::Lanes;
use crate::page::{BLCKSZ, Page};

const VECTOR: usize = size_of::<Lanes>();

/// One copy whose two ends are known to lie within their areas.
pub struct Transfer<'a> {
    source: *const u8,
    target: *mut u8,
    length: usize,
    areas: std::marker::PhantomData<&'a mut Page>,
}

impl<'a> Transfer<'a> {
    /// Panics if either end leaves its area, as slicing would.
    #[inline(always)]
    pub fn new(
        (page, scratch): (&'a mut Page, &'a mut Page),
        (from, from_offset): (Area, usize),
        (to, to_offset): (Area, usize),
        length: usize,
    ) -> Self {
        assert!(length <= BLCKSZ && from_offset <= BLCKSZ - length && to_offset <= BLCKSZ - length);
        let (page, scratch) = (page.0.as_mut_ptr(), scratch.0.as_mut_ptr());
        let start = |area| if area == Area::Page { page } else { scratch };
        // SAFETY: neither offset is past the end of its area.
        let (source, target) = unsafe { (start(from).add(from_offset), start(to).add(to_offset)) };
        Self { source, target, length, areas: std::marker::PhantomData }
    }

    #[inline(always)]
    pub fn memmove(self) {
        match self.length {
            16..=32 => self.both_ends::<1>(),
            33..=64 => self.both_ends::<2>(),
            65..=128 => self.both_ends::<4>(),
            // SAFETY: `new` checked both ranges.
            _ => unsafe { self.source.copy_to(self.target, self.length) },
        }
    }

    /// Copies `N` vectors from each end, which meet or overlap in the middle. All are read before
    /// any is written, so source and target may overlap too.
    #[inline(always)]
    fn both_ends<const N: usize>(self) {
        let tail = self.length - N * VECTOR;
        let (mut heads, mut tails) = ([Lanes::ZERO; N], [Lanes::ZERO; N]);
        for i in 0..N {
            (heads[i], tails[i]) = (self.read(i * VECTOR), self.read(tail + i * VECTOR));
        }
        for i in 0..N {
            self.write(i * VECTOR, heads[i]);
            self.write(tail + i * VECTOR, tails[i]);
        }
    }

    /// For a length that is a constant number of vectors, from one area to the other.
    #[inline(always)]
    pub fn unrolled(self) {
        for i in 0..self.length / VECTOR {
            self.write(i * VECTOR, self.read(i * VECTOR));
        }
    }

    #[inline(always)]
    fn read(&self, at: usize) -> Lanes {
        debug_assert!(at + VECTOR <= self.length);
        // SAFETY: the callers above stay within `length`, which `new` checked.
        unsafe { self.source.add(at).cast::<Lanes>().read_unaligned() }
    }

    #[inline(always)]
    fn write(&self, at: usize, vector: Lanes) {
        debug_assert!(at + VECTOR <= self.length);
        // SAFETY: as in `read`.
        unsafe { self.target.add(at).cast::<Lanes>().write_unaligned(vector) }
    }
}
