//! A hash table of blocks, over the smallest of Roaring's three containers for each.

use super::bitmap::{Bitmap, bitmap_size, set_bits};
use super::block_table::{BlockTable, Extent};
use super::explain::{Area, verdict};
use super::{Focus, LookupStep, Store};
use crate::bitwise::join_halves;
use crate::error::Result;
use crate::observer::Observer;
use crate::page::{BlockNumber, OffsetNumber, Tid};
use crate::words::count;
use std::ops::Range;

/// The block, a status, flags and a 64-bit position.
const ENTRY_SIZE: usize = 16;
const OFFSET_SIZE: usize = 2;
const RUN_SIZE: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Container {
    /// Two bytes for each offset.
    Array,
    #[default]
    Bitmap,
    /// A start and a length for each run of consecutive offsets.
    Runs,
}

pub struct Rtbm(BlockTable);

impl Rtbm {
    pub fn blocks(&self) -> &BlockTable {
        &self.0
    }

    pub fn offsets(&self, extent: &Extent) -> Vec<OffsetNumber> {
        let bytes = self.0.bytes(extent);
        match extent.container {
            Container::Array => array(bytes).collect(),
            Container::Bitmap => Bitmap { bytes, first: 1 }.offsets().collect(),
            Container::Runs => runs(bytes).flatten().collect(),
        }
    }
}

fn array(bytes: &[u8]) -> impl Iterator<Item = OffsetNumber> {
    bytes.as_chunks().0.iter().map(|&offset| u16::from_le_bytes(offset))
}

/// Reads a container of runs.
pub fn runs(bytes: &[u8]) -> impl Iterator<Item = Range<OffsetNumber>> {
    bytes.as_chunks().0.iter().map(|&[a, b, c, d]| {
        let start = u16::from_le_bytes([a, b]);
        start..start + u16::from_le_bytes([c, d])
    })
}

/// The smallest container and its size. A tie goes to the bitmap, then to the array.
fn choose_container(offsets: &[OffsetNumber]) -> (Container, usize) {
    let breaks = offsets.iter().zip(&offsets[1..]).filter(|&(a, b)| a + 1 != *b).count();
    let (array, runs) = (offsets.len() * OFFSET_SIZE, (breaks + 1) * RUN_SIZE);
    match bitmap_size(1, offsets) {
        bitmap if bitmap <= array.min(runs) => (Container::Bitmap, bitmap),
        _ if runs < array => (Container::Runs, runs),
        _ => (Container::Array, array),
    }
}

impl Store for Rtbm {
    fn new(_budget: u64) -> Self {
        Self(BlockTable::new(ENTRY_SIZE))
    }

    fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()> {
        let (container, size) = choose_container(offsets);
        let bytes = self.0.add(block, container, size)?;
        match container {
            Container::Bitmap => set_bits(bytes, 1, offsets),
            Container::Array => {
                for (slot, offset) in bytes.as_chunks_mut().0.iter_mut().zip(offsets) {
                    *slot = offset.to_le_bytes();
                }
            }
            Container::Runs => {
                let runs = offsets.chunk_by(|a, b| a + 1 == *b);
                for (slot, run) in bytes.as_chunks_mut().0.iter_mut().zip(runs) {
                    *slot = join_halves(run.len() as u32, run[0].into()).to_le_bytes();
                }
            }
        }
        Ok(())
    }

    fn lookup(&self, Tid { block, offset }: Tid, observer: &mut impl Observer<LookupStep>) -> bool {
        let Some((_, extent)) = self.0.table().lookup(block, observer) else { return false };
        let (bytes, at) = (self.0.bytes(extent), extent.at as usize);
        let (stop, found) = match extent.container {
            Container::Bitmap => {
                return Bitmap { bytes, first: 1 }.lookup(offset, (Area::Data, at), observer);
            }
            Container::Array => {
                let stop = array(bytes).position(|met| met == offset);
                (stop, stop.is_some())
            }
            Container::Runs => match runs(bytes).enumerate().find(|(_, run)| offset < run.end) {
                Some((stop, run)) => (Some(stop), offset >= run.start),
                None => (None, false),
            },
        };
        observer.see(|| scan_step(extent, offset, stop, found));
        found
    }

    fn for_each_block(&self, visit: &mut dyn FnMut(BlockNumber, &[OffsetNumber])) {
        for (block, extent) in self.0.table().ascending() {
            visit(block, &self.offsets(extent));
        }
    }

    fn memory_bytes(&self) -> u64 {
        self.0.memory_bytes()
    }
}

/// A scan of an array or of runs, which ended at entry `stop` or else read them all.
fn scan_step(
    extent: &Extent,
    offset: OffsetNumber,
    stop: Option<usize>,
    found: bool,
) -> LookupStep {
    let (noun, size, bounds) = match extent.container {
        Container::Runs => ("run", RUN_SIZE, 2),
        _ => ("offset", OFFSET_SIZE, 1),
    };
    let entries = usize::from(extent.len) / size;
    let read = stop.map_or(entries, |stop| stop + 1);
    let caption = format!(
        "The container lists {}. A scan for offset {offset} reads {read}: {}.",
        count(entries, noun),
        verdict(found)
    );
    LookupStep::new(Focus::Entries(0..read), read * bounds, caption).reading(
        Area::Data,
        extent.at as usize,
        read * size,
    )
}
