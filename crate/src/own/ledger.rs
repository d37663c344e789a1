//! Follows every byte of every survivor through the page and the scratch buffer.
//!
//! A byte is known by its origin: the offset at which it began. Its value would not do, since two
//! tuples may be alike.

use super::Survivor;
use crate::compact::{Area, Copy};
use crate::page::BLCKSZ;
use std::ops::Range;

/// The origin of what is part of no survivor. The header lies there, and never a tuple.
const JUNK: u16 = 0;
const PAGE: usize = Area::Page as usize;
const SCRATCH: usize = Area::Scratch as usize;

/// Copies count from 1 here, and 0 stands for none.
pub struct Ledger {
    /// For each area and offset: the origin of the byte that is there.
    origins: [Vec<u16>; 2],
    /// For each area and origin: how many times that byte is there.
    holders: [Vec<u16>; 2],
    /// By offset in the page: the latest copy that wrote there.
    written_by: Vec<u16>,
    /// By origin: the latest copy that took the last of that byte off the page.
    evicted_by: Vec<u16>,
    /// By origin: where that byte has arrived last, as a [`spot`].
    newest: Vec<u16>,
    /// By origin: the copy that overwrote it there. An older duplicate may remain elsewhere.
    trampled_by: Vec<u16>,
}

fn spot(area: usize, offset: usize) -> u16 {
    (area * BLCKSZ + offset) as u16
}

impl Survivor {
    pub(super) fn extent(&self) -> Range<usize> {
        self.offset..self.offset + self.length
    }
}

impl Ledger {
    pub fn new(tuples: &[Survivor]) -> Self {
        let zeros = || vec![0; BLCKSZ];
        let mut ledger = Self {
            origins: [zeros(), zeros()],
            holders: [zeros(), zeros()],
            written_by: zeros(),
            evicted_by: zeros(),
            newest: zeros(),
            trampled_by: zeros(),
        };
        for offset in tuples.iter().flat_map(Survivor::extent) {
            ledger.origins[PAGE][offset] = offset as u16;
            ledger.holders[PAGE][offset] = 1;
            ledger.newest[offset] = spot(PAGE, offset);
        }
        ledger
    }

    /// Enters a copy that is within bounds. Gives the origins of the bytes that now exist nowhere.
    pub fn enter(&mut self, index: usize, copy: &Copy) -> Vec<usize> {
        let (number, to) = (index as u16 + 1, copy.to as usize);
        let cargo = self.origins[copy.from as usize][copy.from_offset..][..copy.length].to_vec();
        // Arrivals count first, since a `memmove` may overwrite what it carries.
        for (offset, &origin) in (copy.to_offset..).zip(&cargo).filter(|(_, it)| **it != JUNK) {
            let origin = usize::from(origin);
            self.holders[to][origin] += 1;
            (self.newest[origin], self.trampled_by[origin]) = (spot(to, offset), 0);
        }
        let mut lost = Vec::new();
        for (offset, origin) in (copy.to_offset..).zip(cargo) {
            let old = usize::from(std::mem::replace(&mut self.origins[to][offset], origin));
            if to == PAGE {
                self.written_by[offset] = number;
            }
            if old == usize::from(JUNK) {
                continue;
            }
            self.holders[to][old] -= 1;
            if self.newest[old] == spot(to, offset) && old != usize::from(origin) {
                self.trampled_by[old] = number;
            }
            if self.holders[PAGE][old] == 0 {
                if to == PAGE {
                    self.evicted_by[old] = number;
                }
                if self.holders[SCRATCH][old] == 0 {
                    lost.push(old);
                }
            }
        }
        lost
    }

    /// Where the byte at `offset` of the page began.
    pub fn origin_at(&self, offset: usize) -> usize {
        self.origins[PAGE][offset].into()
    }

    /// Whether all of `tuple` lies at `offset` of the page.
    pub fn holds(&self, tuple: &Survivor, offset: usize) -> bool {
        let here = self.origins[PAGE].get(offset..offset + tuple.length);
        here.is_some_and(|here| here.iter().map(|&origin| usize::from(origin)).eq(tuple.extent()))
    }

    /// For each tuple: the latest place on the page at which it has arrived whole, and still is.
    pub fn homes(&self, tuples: &[Survivor]) -> Vec<Option<usize>> {
        let mut starts_at = vec![usize::MAX; BLCKSZ];
        tuples.iter().enumerate().for_each(|(index, tuple)| starts_at[tuple.offset] = index);
        let mut homes: Vec<Option<usize>> = vec![None; tuples.len()];
        for offset in 0..BLCKSZ {
            let index = starts_at[self.origin_at(offset)];
            if tuples.get(index).is_some_and(|tuple| self.holds(tuple, offset))
                && homes[index].is_none_or(|home| self.written_by[home] <= self.written_by[offset])
            {
                homes[index] = Some(offset);
            }
        }
        homes
    }

    /// The index of the latest copy that wrote at `offset` of the page.
    pub fn writer(&self, offset: usize) -> Option<usize> {
        usize::from(self.written_by[offset]).checked_sub(1)
    }

    /// The index of the first copy that overwrote some of `tuple` where it had arrived last.
    pub fn trampler(&self, tuple: &Survivor) -> Option<usize> {
        tuple.extent().filter_map(|at| usize::from(self.trampled_by[at]).checked_sub(1)).min()
    }

    /// If the byte from `origin` is only in the buffer: the index of the copy that left it so.
    pub fn evictor(&self, origin: usize) -> Option<usize> {
        let index = usize::from(self.evicted_by[origin]).checked_sub(1);
        index.filter(|_| self.holders[PAGE][origin] == 0)
    }
}
