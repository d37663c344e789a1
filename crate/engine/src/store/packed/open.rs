//! Writing a chunk. The newest is ranked, with room in its index for every block, so it can be
//! read like any other while it fills. When a block of a later chunk arrives it is sealed:
//! rewritten in the encoding that suits what it turned out to hold.

use super::chunk::{
    CHUNK_BLOCKS, Chunk, ENTRY_SIZE, Encoding, Header, KIND_BITS, RANKED_INDEX_AT, RANKS_AT,
};
use super::container::{Container, Extent, OVERRUN, Shape};
use crate::bitwise::{BITS_PER_BYTE, BYTES_PER_WORD, BitNumber};
use crate::page::OffsetNumber;
use crate::store::bitmap::{Bitmap, PageBitmap};
use crate::store::simd::{LANES, load};

const FULL_INDEX: usize = (CHUNK_BLOCKS + 1) * ENTRY_SIZE;
/// Where the open chunk's containers start.
pub const CONTAINERS_AT: usize = RANKED_INDEX_AT + FULL_INDEX;

pub struct OpenChunk {
    pub number: u32,
    pub header: Header,
    /// Its bytes so far. All the store's bytes after them are zero.
    len: usize,
    blocks: usize,
    tids: usize,
    shape: Shape,
    /// The first TIDs, ready in case there are no more. Each has room to be written in excess.
    first_slots: [u8; 2 * LANES],
    first_offsets: [u8; 2 * LANES],
}

impl OpenChunk {
    pub fn new(number: u32, at: u32) -> Self {
        let header = Header { at, encoding: Encoding::Ranked, ..Header::EMPTY };
        Self {
            number,
            header,
            len: CONTAINERS_AT,
            blocks: 0,
            tids: 0,
            shape: Shape::EMPTY,
            first_slots: [0; 2 * LANES],
            first_offsets: [0; 2 * LANES],
        }
    }

    pub fn end(&self) -> usize {
        self.header.at as usize + self.len
    }

    #[inline]
    pub fn add(&mut self, bytes: &mut [u8], slot: u8, offsets: &[OffsetNumber]) {
        let shape = Shape::of(offsets);
        let (container, size) = shape.smallest();
        let (index, containers) = bytes[self.header.at as usize..].split_at_mut(self.len);
        container.write(offsets, &mut containers[..size]);
        let entry_at = RANKED_INDEX_AT + self.blocks * ENTRY_SIZE;
        write_entry(index, entry_at, self.len, container);
        write_entry(index, entry_at + ENTRY_SIZE, self.len + size, Container::List);
        let word = usize::from(slot.word_index());
        if index[word * BYTES_PER_WORD..][..BYTES_PER_WORD] == [0; BYTES_PER_WORD] {
            index[RANKS_AT + word] = self.blocks as u8;
        }
        index[usize::from(slot.byte_index())] |= 1 << slot.bit_in_byte();
        if self.tids + offsets.len() <= LANES {
            self.first_slots[self.tids..][..LANES].fill(slot);
            match container {
                Container::List => self.first_offsets[self.tids..][..LANES]
                    .copy_from_slice(load::<LANES>(containers, 0)),
                _ => Container::List.write(offsets, &mut self.first_offsets[self.tids..]),
            }
        }
        self.len += size;
        self.blocks += 1;
        self.tids += offsets.len();
        self.shape = self.shape.or(shape);
    }

    /// The header and size that the chunk will have once sealed.
    pub fn plan(&self) -> (Header, usize) {
        let header =
            |encoding, stride: usize| Header { encoding, stride: stride as u8, ..self.header };
        let containers = self.len - CONTAINERS_AT;
        if self.tids <= LANES && self.shape.last <= u8::MAX.into() {
            return (
                Header { pairs: self.tids as u16, ..header(Encoding::Pairs, 0) },
                2 * self.tids,
            );
        }
        let (container, stride) = self.shape.smallest();
        let uniform = CHUNK_BLOCKS * stride;
        let indexed = FULL_INDEX + containers;
        let ranked = RANKED_INDEX_AT + (self.blocks + 1) * ENTRY_SIZE + containers;
        // These are in order of speed. A slower one must save a fifth to be worth it.
        let affordable = |size| size * 4 <= indexed.min(ranked) * 5;
        if affordable(uniform) {
            (header(Encoding::all_of(container), stride), uniform)
        } else if affordable(indexed) {
            (header(Encoding::Indexed, ENTRY_SIZE), indexed)
        } else {
            (self.header, ranked)
        }
    }

    /// Carries out the plan.
    pub fn seal(&self, bytes: &mut [u8], (header, size): (Header, usize)) {
        match header.encoding {
            Encoding::Pairs => self.seal_pairs(&mut bytes[header.at as usize..]),
            _ => self.rewrite(bytes, header, size),
        }
    }

    /// A sparse table does this for nearly every block, so all lengths are fixed.
    fn seal_pairs(&self, chunk: &mut [u8]) {
        chunk[..RANKED_INDEX_AT].fill(0);
        chunk[RANKED_INDEX_AT..][..(LANES + 1) * ENTRY_SIZE].fill(0);
        chunk[CONTAINERS_AT..][..LANES].fill(0);
        chunk[..LANES].copy_from_slice(&self.first_slots[..LANES]);
        chunk[self.tids..][..LANES].copy_from_slice(&self.first_offsets[..LANES]);
    }

    /// Writes the new form after the chunk's end, and then moves it to its start.
    fn rewrite(&self, bytes: &mut [u8], header: Header, size: usize) {
        let (start, scratch_at) = (self.header.at as usize, self.end() + OVERRUN);
        let (old, new) = bytes.split_at_mut(scratch_at);
        let chunk = Chunk { header: self.header, bytes: old };
        let entries = (0..self.blocks).map(|rank| chunk.entry(RANKED_INDEX_AT + rank * ENTRY_SIZE));
        let blocks = chunk.ranked_slots().zip(entries);
        let containers = &old[start + CONTAINERS_AT..self.end()];
        if let Some(container) = header.encoding.container() {
            write_uniform(old, blocks, container, header.stride.into(), new);
        } else {
            let (index, rest) = new[..size].split_at_mut(size - containers.len());
            rest.copy_from_slice(containers);
            if header.encoding == Encoding::Ranked {
                index[..RANKED_INDEX_AT].copy_from_slice(&old[start..][..RANKED_INDEX_AT]);
                write_index(
                    (0..=u8::MAX).zip(blocks.map(|(_, extent)| extent)),
                    index,
                    RANKED_INDEX_AT,
                );
            } else {
                write_index(blocks, index, 0);
            }
        }
        bytes.copy_within(scratch_at..scratch_at + size, start);
        bytes[start + size..scratch_at + size].fill(0);
    }
}

#[inline(always)]
fn write_entry(index: &mut [u8], at: usize, start: usize, container: Container) {
    let entry = (start as u16) << KIND_BITS | container as u16;
    index[at..at + ENTRY_SIZE].copy_from_slice(&entry.to_le_bytes());
}

/// Fills `index` from byte `at`, for containers that follow it. Skipped entries get empty lists.
fn write_index(entries: impl Iterator<Item = (u8, Extent)>, index: &mut [u8], at: usize) {
    let (mut start, mut next) = (index.len(), at);
    for (entry, extent) in entries {
        let place = at + usize::from(entry) * ENTRY_SIZE;
        for skipped in (next..place).step_by(ENTRY_SIZE) {
            write_entry(index, skipped, start, Container::List);
        }
        write_entry(index, place, start, extent.container);
        (start, next) = (start + extent.len, place + ENTRY_SIZE);
    }
    for skipped in (next..index.len()).step_by(ENTRY_SIZE) {
        write_entry(index, skipped, start, Container::List);
    }
}

fn write_uniform(
    old: &[u8],
    blocks: impl Iterator<Item = (u8, Extent)>,
    container: Container,
    stride: usize,
    new: &mut [u8],
) {
    for (slot, extent) in blocks {
        let to = &mut new[usize::from(slot) * stride..];
        if extent.container != container {
            convert(old, extent, container, &mut to[..stride]);
        } else if extent.len <= LANES {
            // A copy of fixed length is one instruction. What it writes too much is zero.
            let own = u128::MAX >> (BITS_PER_BYTE * (LANES - extent.len));
            let bytes = u128::from_le_bytes(*load(old, extent.at)) & own;
            to[..LANES].copy_from_slice(&bytes.to_le_bytes());
        } else {
            to[..extent.len].copy_from_slice(&old[extent.at..][..extent.len]);
        }
    }
}

/// Rewrites a container as another kind, without allocating, since sealing must not fail.
fn convert(bytes: &[u8], extent: Extent, container: Container, zeroes: &mut [u8]) {
    let mut offsets = [0; BITS_PER_BYTE * size_of::<PageBitmap>()];
    let mut count = 0;
    for offset in (Bitmap { bytes: &extent.bitmap(bytes), first: 0 }).offsets() {
        offsets[count] = offset;
        count += 1;
    }
    container.write(&offsets[..count], zeroes);
}
