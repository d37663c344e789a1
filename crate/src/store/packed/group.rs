//! Scattered lookups, a group at a time.
//!
//! WebAssembly cannot prefetch, but a processor overlaps the cache misses of a short loop with
//! no branch to mispredict. So a group goes through a series of such loops: those that read the
//! store do little else, and the arithmetic between them compiles to SIMD.
//!
//! The loops suit the group's commonest encoding. They give nonsense for any other, and those
//! lookups are then made again, one at a time.
#![expect(clippy::needless_range_loop, reason = "each loop walks several arrays in step")]

use super::container::{Container, fits_list};
use super::{Encoding, Header, Packed, split};
use crate::page::{BlockNumber, OffsetNumber, Tid};
use crate::store::batch::{Batched, GROUP, Group};
use crate::store::bitmap::PageBitmap;
use crate::store::has;
use crate::store::simd::{LANES, equal_bytes, find_byte, load};

/// In place of an answer: this lookup must be made again.
const AGAIN: u8 = 2;

/// A header but for its position, as one word for a SIMD lane.
#[derive(Clone, Copy)]
struct Format(u32);

impl Format {
    fn of(header: &Header) -> Self {
        let [low, high] = header.pairs.to_le_bytes();
        Self(u32::from_le_bytes([header.stride, header.encoding as u8, low, high]))
    }

    fn stride(self) -> u32 {
        self.0 & 0xff
    }

    fn pairs(self) -> u32 {
        self.0 >> 16
    }

    fn is(self, encoding: Encoding) -> bool {
        self.0 & (encoding as u32) << 8 != 0
    }
}

struct Lookups<'a> {
    bytes: &'a [u8],
    blocks: &'a Group<BlockNumber>,
    offsets: &'a Group<OffsetNumber>,
    /// Where each lookup's chunk starts, and where the lookup reads next.
    starts: Group<u32>,
    places: Group<u32>,
    formats: Group<Format>,
    /// What it has read.
    words: Group<u32>,
}

impl Batched for Packed {
    #[inline(always)]
    fn page_bitmap(&self, block: BlockNumber) -> PageBitmap {
        let (number, slot) = split(block);
        self.chunk(number).bitmap(slot)
    }

    #[inline(never)]
    fn lookup_group(
        &self,
        blocks: &Group<BlockNumber>,
        offsets: &Group<OffsetNumber>,
        answers: &mut Group<u8>,
    ) {
        let (starts, places, formats, words) =
            ([0; GROUP], [0; GROUP], [Format(0); GROUP], [0; GROUP]);
        let mut lookups =
            Lookups { bytes: &self.bytes, blocks, offsets, starts, places, formats, words };
        lookups.locate(self);
        let [a, b, c] = [0, 1, 2].map(|i| lookups.formats[i].0);
        match Format(a & b | b & c | a & c) {
            commonest if commonest.is(Encoding::Lists) => lookups.in_lists(answers),
            commonest if commonest.is(Encoding::Indexed) => lookups.in_indexed(answers),
            commonest if commonest.is(Encoding::Ranges) => lookups.in_ranges(answers),
            commonest if commonest.is(Encoding::Bitmaps) => lookups.in_bitmaps(answers),
            _ => lookups.in_pairs(answers),
        }
        for first in (0..GROUP).step_by(LANES) {
            let mut lanes = equal_bytes(load(answers, first), AGAIN);
            while lanes != 0 {
                let i = first + lanes.trailing_zeros() as usize;
                answers[i] = has(self, Tid::new(blocks[i], offsets[i])).into();
                lanes &= lanes - 1;
            }
        }
    }

    fn lookup_one(&self, tid: Tid) -> bool {
        has(self, tid)
    }
}

#[inline(always)]
fn answer(suits: bool, found: bool) -> u8 {
    if suits { found.into() } else { AGAIN }
}

// Each is a function of its own, because V8 keeps a small function's values in registers.
impl Lookups<'_> {
    #[inline(never)]
    fn locate(&mut self, store: &Packed) {
        let (directory, blocks) = (&store.directory, self.blocks);
        let mut note = |i: usize, header: &Header| {
            (self.starts[i], self.formats[i]) = (header.at, Format::of(header))
        };
        if directory.is_array() {
            for i in 0..GROUP {
                note(
                    i,
                    directory
                        .array()
                        .get(directory.distance(split(blocks[i]).0))
                        .unwrap_or(&Header::EMPTY),
                );
            }
        } else {
            (0..GROUP).for_each(|i| note(i, &directory.get(split(blocks[i]).0)));
        }
        for i in 0..GROUP {
            self.places[i] = self.starts[i] + (blocks[i] & 0xff) * self.formats[i].stride();
        }
    }

    #[inline(never)]
    fn read_words(&mut self) {
        let bytes = self.bytes;
        for i in 0..GROUP {
            self.words[i] = u32::from_le_bytes(*load(bytes, self.places[i] as usize));
        }
    }

    /// Finds each offset's lane in a list.
    #[inline(never)]
    fn read_lanes(&mut self) {
        let (bytes, offsets) = (self.bytes, self.offsets);
        for i in 0..GROUP {
            self.words[i] = find_byte(load(bytes, self.places[i] as usize), offsets[i] as u8);
        }
    }

    #[inline(never)]
    fn in_lists(&mut self, answers: &mut Group<u8>) {
        self.read_lanes();
        for i in 0..GROUP {
            let found = (self.words[i] < self.formats[i].stride()) & fits_list(self.offsets[i]);
            answers[i] = answer(self.formats[i].is(Encoding::Lists), found);
        }
    }

    #[inline(never)]
    fn in_ranges(&mut self, answers: &mut Group<u8>) {
        self.read_words();
        for i in 0..GROUP {
            let (first, count) = (self.words[i] & 0xffff, self.words[i] >> 16);
            let found = u32::from(self.offsets[i]).wrapping_sub(first) < count;
            answers[i] = answer(self.formats[i].is(Encoding::Ranges), found);
        }
    }

    #[inline(never)]
    fn in_bitmaps(&mut self, answers: &mut Group<u8>) {
        for i in 0..GROUP {
            self.places[i] += u32::from(self.offsets[i] / 8).min(self.formats[i].stride());
        }
        self.read_words();
        for i in 0..GROUP {
            let offset = u32::from(self.offsets[i]);
            let found = (offset / 8 < self.formats[i].stride()) & bit(self.words[i], offset);
            answers[i] = answer(self.formats[i].is(Encoding::Bitmaps), found);
        }
    }

    #[inline(never)]
    fn in_indexed(&mut self, answers: &mut Group<u8>) {
        self.read_words();
        let entries = self.words;
        let extent = |i: usize| {
            let (start, end) = ((entries[i] & 0xffff) >> 2, entries[i] >> 18);
            (entries[i] & 3, start, end.wrapping_sub(start))
        };
        for i in 0..GROUP {
            let (container, start, len) = extent(i);
            let byte = if container == Container::Bitmap as u32 {
                len.min(u32::from(self.offsets[i]) / 8)
            } else {
                0
            };
            self.places[i] = self.starts[i]
                + if self.formats[i].is(Encoding::Indexed) { start + byte } else { 0 };
        }
        self.read_lanes_and_bytes();
        for i in 0..GROUP {
            let ((container, _, len), offset) = (extent(i), u32::from(self.offsets[i]));
            let (is_list, is_bitmap) =
                (container == Container::List as u32, container == Container::Bitmap as u32);
            let in_list = (self.words[i] >> 8 < len) & fits_list(self.offsets[i]);
            let in_bitmap = (offset / 8 < len) & bit(self.words[i], offset);
            let suits = self.formats[i].is(Encoding::Indexed) & (is_list | is_bitmap);
            answers[i] = answer(suits, is_list & in_list | is_bitmap & in_bitmap);
        }
    }

    /// Reads each place both as a list and as a bitmap's byte, which goes below the lane.
    #[inline(never)]
    fn read_lanes_and_bytes(&mut self) {
        let (bytes, offsets) = (self.bytes, self.offsets);
        for i in 0..GROUP {
            let vector = load(bytes, self.places[i] as usize);
            self.words[i] = find_byte(vector, offsets[i] as u8) << 8 | u32::from(vector[0]);
        }
    }

    /// An empty chunk passes for no pairs. For any other encoding this is at least a prefetch.
    #[inline(never)]
    fn in_pairs(&mut self, answers: &mut Group<u8>) {
        let (bytes, blocks, offsets) = (self.bytes, self.blocks, self.offsets);
        for i in 0..GROUP {
            let lanes = |at: u32, wanted| equal_bytes(load(bytes, at as usize), wanted);
            let (place, pairs) = (self.places[i], self.formats[i].pairs());
            self.words[i] = (lanes(place, blocks[i] as u8)
                & lanes(place + pairs, offsets[i] as u8))
            .trailing_zeros();
        }
        for i in 0..GROUP {
            let format = self.formats[i];
            let found = (self.words[i] < format.pairs()) & fits_list(offsets[i]);
            answers[i] = answer(format.is(Encoding::Pairs) | format.is(Encoding::Empty), found);
        }
    }
}

/// An offset's bit in the low byte of `word`. SIMD cannot shift each lane by its own amount.
#[inline(always)]
fn bit(word: u32, offset: u32) -> bool {
    let halve = |word: u32, by: u32| if offset & by != 0 { word >> by } else { word };
    halve(halve(halve(word, 4), 2), 1) & 1 != 0
}
