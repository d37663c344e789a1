//! Scattered lookups, a group at a time, so that their cache misses overlap.

use super::{Chunk, Header, Packed, split};
use crate::observer::Unobserved;
use crate::page::{BlockNumber, OffsetNumber};
use crate::store::batch::{Batched, GROUP};
use crate::store::bitmap::PageBitmap;

impl Batched for Packed {
    #[inline]
    fn page_bitmap(&self, block: BlockNumber) -> PageBitmap {
        let (number, slot) = split(block);
        self.chunk(number).bitmap(slot)
    }

    #[inline(never)]
    fn lookup_group(&self, blocks: &[BlockNumber], offsets: &[OffsetNumber], answers: &mut [u8]) {
        let mut headers = [Header::EMPTY; GROUP];
        for ((header, &block), answer) in headers.iter_mut().zip(blocks).zip(&mut *answers) {
            let (number, slot) = split(block);
            *header = self.directory.get(number);
            *answer =
                self.bytes[header.at as usize + usize::from(slot) * usize::from(header.stride)];
        }
        for (((&header, &block), &offset), answer) in
            headers.iter().zip(blocks).zip(offsets).zip(answers)
        {
            *answer = Chunk { header, bytes: &self.bytes }
                .lookup(block as u8, offset, &mut Unobserved)
                .into();
        }
    }
}
