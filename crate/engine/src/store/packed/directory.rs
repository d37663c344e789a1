//! Finds a chunk's header by its number.
//!
//! Most tables get a plain array, from their first dirty chunk to their last. Where that would
//! be nearly all gaps, the headers are kept in a sorted list instead, with a guide that takes a
//! search close to its goal. So a huge block number costs no more than a small one.

use super::chunk::{Encoding, Header};
use crate::error::Result;
use crate::store::reserve::reserve_tightly;

/// A chunk's data pays for one more header in the array with this many bytes.
const BYTES_PER_GAP: usize = 256;

#[derive(Default)]
pub struct Directory {
    /// The number of the first chunk.
    first: u32,
    /// The number of chunks that are not empty.
    len: usize,
    /// Only one of `array` and `list` is in use.
    array: Vec<Header>,
    list: Vec<(u32, Header)>,
    /// Where in the list each stretch of `2^shift` numbers starts.
    guide: Vec<u32>,
    shift: u32,
}

impl Directory {
    pub fn is_array(&self) -> bool {
        self.list.is_empty()
    }

    pub fn array(&self) -> &[Header] {
        &self.array
    }

    #[inline(always)]
    pub fn get(&self, number: u32) -> Header {
        match self.array.get(self.distance(number)) {
            Some(&header) => header,
            None => self.search(number),
        }
    }

    #[inline(always)]
    fn search(&self, number: u32) -> Header {
        let stretch = &self.list[self.stretch(number)];
        stretch
            .binary_search_by_key(&number, |entry| entry.0)
            .map_or(Header::EMPTY, |at| stretch[at].1)
    }

    /// How far a chunk is from the first. Those before it wrap around, to beyond the last.
    #[inline(always)]
    pub fn distance(&self, number: u32) -> usize {
        number.wrapping_sub(self.first) as usize
    }

    /// The part of the list that the guide gives for a number.
    #[inline(always)]
    pub fn stretch(&self, number: u32) -> std::ops::Range<usize> {
        let rest = self.guide.get(self.distance(number) >> self.shift..).unwrap_or_default();
        let start = |at: usize| rest.get(at).map_or(self.list.len(), |&start| start as usize);
        start(0)..start(1)
    }

    pub fn entries(&self) -> impl Iterator<Item = (u32, Header)> {
        let array = (self.first..).zip(self.array.iter().copied());
        array
            .filter(|(_, header)| header.encoding != Encoding::Empty)
            .chain(self.list.iter().copied())
    }

    /// Adds a chunk after all others, and changes the header of the one that was last.
    pub fn push(&mut self, previous: Header, number: u32, header: Header) -> Result<()> {
        if self.len == 0 {
            self.first = number;
        }
        let (distance, len) = (self.distance(number), self.len + 1);
        // The two limits lie apart, so that changes of form are few.
        let weight = len + header.at as usize / BYTES_PER_GAP;
        let as_array = distance < weight * if self.is_array() { 4 } else { 2 };
        let stale_guide = len.is_power_of_two() || distance >> self.shift > 2 * len;
        if as_array != self.is_array() || !as_array && stale_guide {
            *self = self.rebuilt(as_array, distance)?;
        }
        if as_array {
            let more = distance + 1 - self.array.len();
            reserve_tightly(&mut self.array, more)?;
            self.array.last_mut().into_iter().for_each(|last| *last = previous);
        } else {
            let more = (distance >> self.shift) + 1 - self.guide.len();
            reserve_tightly(&mut self.guide, more)?;
            reserve_tightly(&mut self.list, 1)?;
            self.list.last_mut().into_iter().for_each(|last| last.1 = previous);
        }
        self.append(as_array, number, header);
        Ok(())
    }

    /// The same entries, with room for one more at `distance`.
    #[cold]
    fn rebuilt(&self, as_array: bool, distance: usize) -> Result<Self> {
        let shift = (distance / self.len).max(1).ilog2() + 1;
        let mut new = Self { first: self.first, shift, ..Self::default() };
        if as_array {
            reserve_tightly(&mut new.array, distance + 1)?;
        } else {
            reserve_tightly(&mut new.guide, (distance >> shift) + 1)?;
            reserve_tightly(&mut new.list, self.len + 1)?;
        }
        self.entries().for_each(|(number, header)| new.append(as_array, number, header));
        Ok(new)
    }

    fn append(&mut self, to_array: bool, number: u32, header: Header) {
        let distance = self.distance(number);
        if to_array {
            self.array.resize(distance, Header::EMPTY);
            self.array.push(header);
        } else {
            self.guide.resize((distance >> self.shift) + 1, self.list.len() as u32);
            self.list.push((number, header));
        }
        self.len += 1;
    }

    pub fn allocated(&self) -> usize {
        self.array.capacity() * size_of::<Header>()
            + self.list.capacity() * size_of::<(u32, Header)>()
            + self.guide.capacity() * size_of::<u32>()
    }
}
