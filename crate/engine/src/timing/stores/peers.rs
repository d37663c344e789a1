//! Yardsticks that are not dead-tuple stores. Both are told the table's shape in advance, and
//! trust their input, which the stores may not.

use super::Workload;
use super::rival::Rival;
use crate::error::Result;
use crate::page::{BlockNumber, OffsetNumber, Tid};
use crate::store::batch::{self, Batched, GROUP, Group, lookup_each};
use crate::store::bitmap::{PageBitmap, set_bits};
use crate::store::reserve::filled;
use roaring::RoaringBitmap;

pub fn named(name: &str, workload: &Workload) -> Result<Option<Box<dyn Rival>>> {
    let Workload { blocks, tuples, .. } = *workload;
    Ok(match name {
        "flat" => {
            let stride = tuples as usize / 8 + 1;
            let bytes = filled(0, blocks as usize * stride + size_of::<PageBitmap>())?;
            Some(Box::new(Flat { bytes, stride }))
        }
        "roaring" => Some(Box::new(Roaring { bitmap: RoaringBitmap::new(), tuples })),
        _ => None,
    })
}

/// A bit for every tuple of the table: one load for a lookup, and so the limit.
struct Flat {
    bytes: Vec<u8>,
    stride: usize,
}

impl Flat {
    #[inline(always)]
    fn byte_of(&self, block: BlockNumber, offset: OffsetNumber) -> usize {
        block as usize * self.stride + usize::from(offset / 8)
    }
}

impl Rival for Flat {
    fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()> {
        set_bits(&mut self.bytes[block as usize * self.stride..], 0, offsets);
        Ok(())
    }

    fn has_each(&self, blocks: &[BlockNumber], offsets: &[OffsetNumber], answers: &mut [u8]) {
        lookup_each(blocks, offsets, answers, |tid| self.lookup_one(tid));
    }

    fn batches(&self) -> bool {
        true
    }

    fn has_many(
        &self,
        blocks: &[BlockNumber],
        offsets: &[OffsetNumber],
        answers: &mut [u8],
    ) -> Result<()> {
        batch::lookup_many(self, blocks, offsets, answers);
        Ok(())
    }

    fn memory_bytes(&self) -> u64 {
        self.bytes.len() as u64
    }
}

/// The same driver and SIMD as `packed` has.
impl Batched for Flat {
    fn page_bitmap(&self, block: BlockNumber) -> PageBitmap {
        let bitmap = self.bytes.get(self.byte_of(block, 0)..).and_then(|bytes| bytes.first_chunk());
        bitmap.copied().unwrap_or([0; size_of::<PageBitmap>()])
    }

    #[inline(never)]
    fn lookup_groups(
        &self,
        blocks: &[Group<BlockNumber>],
        offsets: &[Group<OffsetNumber>],
        answers: &mut [Group<u8>],
    ) {
        // A table, because the compiler makes poor SIMD of a shift.
        const BITS: [u8; 8] = [1, 2, 4, 8, 16, 32, 64, 128];
        let mut places = [0; GROUP];
        for ((blocks, offsets), answers) in blocks.iter().zip(offsets).zip(answers) {
            for i in 0..GROUP {
                places[i] = self.byte_of(blocks[i], offsets[i]);
            }
            for i in 0..GROUP {
                answers[i] = self.bytes[places[i]];
            }
            for i in 0..GROUP {
                answers[i] = (answers[i] & BITS[usize::from(offsets[i] % 8)] != 0).into();
            }
        }
    }

    #[inline(never)]
    fn lookup_one(&self, Tid { block, offset }: Tid) -> bool {
        self.bytes
            .get(self.byte_of(block, offset))
            .is_some_and(|byte| byte >> (offset % 8) & 1 != 0)
    }
}

/// The `roaring` crate at its best: 32-bit keys with no gaps between blocks, and runs.
struct Roaring {
    bitmap: RoaringBitmap,
    tuples: u32,
}

impl Rival for Roaring {
    fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()> {
        let keys = offsets.iter().map(|&offset| block * self.tuples + u32::from(offset));
        self.bitmap.append(keys).expect("a race adds TIDs in order");
        Ok(())
    }

    fn finish(&mut self) {
        self.bitmap.optimize();
    }

    fn has_each(&self, blocks: &[BlockNumber], offsets: &[OffsetNumber], answers: &mut [u8]) {
        lookup_each(blocks, offsets, answers, |tid| {
            self.bitmap.contains(tid.block * self.tuples + u32::from(tid.offset))
        });
    }

    fn memory_bytes(&self) -> u64 {
        self.bitmap.serialized_size() as u64
    }
}
