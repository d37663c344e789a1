//! Scattered lookups, a group at a time.
//!
//! WebAssembly cannot prefetch, but a processor overlaps the cache misses of a short loop with
//! no branch to mispredict. So a group goes through a series of such loops: those that read the
//! store do little else, and the arithmetic between them compiles to SIMD.
//!
//! The loops suit the group's commonest encoding. They give nonsense for any other, and those
//! lookups are then made again, one at a time.
#![expect(clippy::needless_range_loop, reason = "each loop walks several arrays in step")]

use super::chunk::{KIND_BITS, KIND_MASK};
use super::container::{Container, fits_list};
use super::directory::Directory;
use super::{Encoding, Header, Packed, split};
use crate::bitwise::{BitNumber, BitSet, high_half, low_half};
use crate::page::{BlockNumber, OffsetNumber, Tid};
use crate::store::batch::{Batched, GROUP, Group};
use crate::store::bitmap::PageBitmap;
use crate::store::has;
use crate::store::simd::{LANES, equal_bytes, find_byte, load, narrow, xor};

/// In place of an answer: this lookup must be made again.
const AGAIN: u8 = 2;
/// Leaves room below a list's lane for a bitmap's bit.
const LANE_SHIFT: u32 = 1;
/// How many loads make a turn of a loop, since V8 unrolls none.
const WORDS_A_TURN: usize = 8;
const VECTORS_A_TURN: usize = 4;

/// A header but for its position, as one word for a SIMD lane.
#[derive(Clone, Copy)]
struct Format(u32);

impl Format {
    fn of(header: &Header) -> Self {
        let [low, high] = header.pairs.to_le_bytes();
        Self(u32::from_le_bytes([header.stride, header.encoding as u8, low, high]))
    }

    /// Once a lookup has read its index entry, the entry takes the header's place.
    #[inline(always)]
    fn of_entry(len: u32, container: u32) -> Self {
        Self(len | container << u8::BITS)
    }

    /// Of an entry.
    #[inline(always)]
    fn container(self) -> u32 {
        self.0 >> u8::BITS
    }

    fn stride(self) -> u32 {
        self.0 & u32::from(u8::MAX)
    }

    fn pairs(self) -> u32 {
        high_half(self.0)
    }

    fn is(self, encoding: Encoding) -> bool {
        self.0 & (encoding as u32) << u8::BITS != 0
    }
}

/// A group on its way. All is in 32-bit lanes, or the compiler would not turn it into SIMD.
struct Lookups<'a> {
    bytes: &'a [u8],
    offsets: Group<u32>,
    /// Where each lookup's chunk starts, and where the lookup reads next.
    starts: Group<u32>,
    places: Group<u32>,
    formats: Group<Format>,
    /// What it has read, and in the end its answer.
    words: Group<u32>,
}

impl Batched for Packed {
    #[inline(always)]
    fn page_bitmap(&self, block: BlockNumber) -> PageBitmap {
        let (number, slot) = split(block);
        self.chunk(number).bitmap(slot)
    }

    #[inline(never)]
    fn lookup_groups(
        &self,
        blocks: &[Group<BlockNumber>],
        offsets: &[Group<OffsetNumber>],
        answers: &mut [Group<u8>],
    ) {
        let mut group = Lookups {
            bytes: &self.bytes,
            offsets: [0; GROUP],
            starts: [0; GROUP],
            places: [0; GROUP],
            formats: [Format(0); GROUP],
            words: [0; GROUP],
        };
        for ((blocks, offsets), answers) in blocks.iter().zip(offsets).zip(answers) {
            group.locate(&self.directory, blocks, offsets);
            let [a, b, c] = [0, 1, 2].map(|i| group.formats[i].0);
            match Format(majority(a, b, c)) {
                commonest if commonest.is(Encoding::Lists) => group.in_lists(),
                commonest if commonest.is(Encoding::Indexed) => group.in_indexed(),
                commonest if commonest.is(Encoding::Ranges) => group.in_ranges(),
                commonest if commonest.is(Encoding::Bitmaps) => group.in_bitmaps(),
                _ => group.in_pairs(blocks),
            }
            group.finish(answers, |i| has(self, Tid::new(blocks[i], offsets[i])));
        }
    }

    fn lookup_one(&self, tid: Tid) -> bool {
        has(self, tid)
    }
}

#[inline(always)]
fn answer(suits: bool, found: bool) -> u32 {
    (u32::from(found) | (u32::from(!suits) * u32::from(AGAIN))).min(AGAIN.into())
}

// Each is a function of its own, because V8 keeps a small function's values in registers.
impl Lookups<'_> {
    #[inline(never)]
    fn locate(
        &mut self,
        directory: &Directory,
        blocks: &Group<BlockNumber>,
        offsets: &Group<OffsetNumber>,
    ) {
        let mut note = |i: usize, header: &Header| {
            (self.starts[i], self.formats[i]) = (header.at, Format::of(header));
        };
        let chunk = |i: usize| split(blocks[i]).0;
        if directory.is_array() {
            let array = directory.array();
            (0..GROUP).for_each(|i| {
                note(i, array.get(directory.distance(chunk(i))).unwrap_or(&Header::EMPTY))
            });
        } else {
            (0..GROUP).for_each(|i| note(i, &directory.get(chunk(i))));
        }
        for i in 0..GROUP {
            self.places[i] =
                self.starts[i] + u32::from(split(blocks[i]).1) * self.formats[i].stride();
            self.offsets[i] = offsets[i].into();
        }
    }

    fn finish(&self, answers: &mut Group<u8>, again: impl Fn(usize) -> bool) {
        let vectors = answers.as_chunks_mut().0.iter_mut().zip(self.words.as_chunks().0);
        for (vector, (answers, words)) in vectors.enumerate() {
            *answers = narrow(words);
            let mut lanes = equal_bytes(answers, AGAIN);
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize;
                answers[lane] = again(vector * LANES + lane).into();
                lanes = lanes.without_lowest_bit();
            }
        }
    }

    #[inline(never)]
    fn read_words(&mut self) {
        let bytes = self.bytes;
        for (words, places) in self
            .words
            .as_chunks_mut::<WORDS_A_TURN>()
            .0
            .iter_mut()
            .zip(self.places.as_chunks::<WORDS_A_TURN>().0)
        {
            for i in 0..WORDS_A_TURN {
                words[i] = u32::from_le_bytes(*load(bytes, places[i] as usize));
            }
        }
    }

    /// Brings the sixteen bytes at each place into the cache.
    #[inline(never)]
    fn prefetch(&self) {
        let mut sum = [0; LANES];
        for places in self.places.as_chunks::<VECTORS_A_TURN>().0 {
            for &place in places {
                sum = xor(sum, *load(self.bytes, place as usize));
            }
        }
        std::hint::black_box(sum);
    }

    /// Shifts each offset's bit to the bottom, which SIMD cannot do by a different amount a lane.
    #[inline(never)]
    fn read_bits(&mut self) {
        let bytes = self.bytes;
        for i in 0..GROUP {
            self.words[i] =
                u32::from(bytes[self.places[i] as usize]) >> self.offsets[i].bit_in_byte();
        }
    }

    /// Finds each offset's lane in a list.
    #[inline(never)]
    fn read_lanes(&mut self) {
        let (bytes, offsets) = (self.bytes, &self.offsets);
        for i in 0..GROUP {
            self.words[i] = find_byte(load(bytes, self.places[i] as usize), offsets[i] as u8);
        }
    }

    #[inline(never)]
    fn in_lists(&mut self) {
        self.prefetch();
        self.read_lanes();
        for i in 0..GROUP {
            let found = (self.words[i] < self.formats[i].stride()) & fits_list(self.offsets[i]);
            self.words[i] = answer(self.formats[i].is(Encoding::Lists), found);
        }
    }

    #[inline(never)]
    fn in_ranges(&mut self) {
        self.read_words();
        for i in 0..GROUP {
            let (first, count) = (low_half(self.words[i]), high_half(self.words[i]));
            let found = self.offsets[i].wrapping_sub(first) < count;
            self.words[i] = answer(self.formats[i].is(Encoding::Ranges), found);
        }
    }

    #[inline(never)]
    fn in_bitmaps(&mut self) {
        for i in 0..GROUP {
            self.places[i] += self.offsets[i].byte_index().min(self.formats[i].stride());
        }
        self.read_bits();
        for i in 0..GROUP {
            let found = (self.offsets[i].byte_index() < self.formats[i].stride())
                & self.words[i].has_bit(0);
            self.words[i] = answer(self.formats[i].is(Encoding::Bitmaps), found);
        }
    }

    #[inline(never)]
    fn in_indexed(&mut self) {
        self.read_words();
        for i in 0..GROUP {
            // Any other encoding gets an empty range, which is not answered here.
            let suits = mask(self.formats[i].is(Encoding::Indexed));
            let entry = self.words[i] & suits | Container::Range as u32 & !suits;
            let (container, start) = (entry & u32::from(KIND_MASK), low_half(entry) >> KIND_BITS);
            let len = (high_half(entry) >> KIND_BITS).wrapping_sub(start);
            let byte =
                len.min(self.offsets[i].byte_index()) & mask(container == Container::Bitmap as u32);
            // A clean block has nothing to read, so it reads what is surely in the cache.
            self.places[i] = (self.starts[i] + start + byte) & mask(len != 0);
            self.formats[i] = Format::of_entry(len, container);
        }
        self.prefetch();
        self.read_lanes_and_bits();
        for i in 0..GROUP {
            let (len, container, offset) =
                (self.formats[i].stride(), self.formats[i].container(), self.offsets[i]);
            let is_list = container == Container::List as u32;
            let is_bitmap = container == Container::Bitmap as u32;
            let in_list = (self.words[i] >> LANE_SHIFT < len) & fits_list(offset);
            let in_bitmap = (offset.byte_index() < len) & self.words[i].has_bit(0);
            self.words[i] = answer(is_list | is_bitmap, is_list & in_list | is_bitmap & in_bitmap);
        }
    }

    /// Reads each place both as a list and as a bitmap's byte, whose bit goes below the lane.
    #[inline(never)]
    fn read_lanes_and_bits(&mut self) {
        let (bytes, offsets) = (self.bytes, &self.offsets);
        for i in 0..GROUP {
            let vector = load(bytes, self.places[i] as usize);
            let bit = u32::from(vector[0]) >> offsets[i].bit_in_byte() & 1;
            self.words[i] = find_byte(vector, offsets[i] as u8) << LANE_SHIFT | bit;
        }
    }

    /// An empty chunk passes for no pairs. For any other encoding this is at least a prefetch.
    #[inline(never)]
    fn in_pairs(&mut self, blocks: &Group<BlockNumber>) {
        let (bytes, offsets) = (self.bytes, &self.offsets);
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
            self.words[i] = answer(format.is(Encoding::Pairs) | format.is(Encoding::Empty), found);
        }
    }
}

/// The bits that at least two of the three have.
#[inline(always)]
fn majority(a: u32, b: u32, c: u32) -> u32 {
    a & b | b & c | a & c
}

/// All ones if the condition holds, and else zero.
#[inline(always)]
fn mask(condition: bool) -> u32 {
    u32::from(condition).wrapping_neg()
}
