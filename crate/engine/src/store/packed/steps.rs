//! The steps of a `packed` lookup, in words.

use super::chunk::{ENTRY_SIZE, RANKS_AT};
use super::container::halves;
use super::directory::Directory;
use super::{Chunk, Container, Encoding, Extent, Header, split};
use crate::bitwise::{BYTES_PER_WORD, BitNumber};
use crate::page::{BlockNumber, OffsetNumber};
use crate::store::explain::{Area, listed, verdict};
use crate::store::simd::LANES;
use crate::store::{Focus, LookupStep};
use crate::words::{count, number};

pub fn header(directory: &Directory, block: BlockNumber, header: Header) -> LookupStep {
    let (chunk, slot) = split(block);
    let contents = match header.encoding {
        Encoding::Empty => "which is empty: not in the store".to_owned(),
        Encoding::Pairs => format!("which holds just {}", count(header.pairs.into(), "TID")),
        Encoding::Indexed => "which has an index of all its blocks".to_owned(),
        Encoding::Ranked => "which has an index of its dirty blocks".to_owned(),
        uniform => format!(
            "which holds {} of {} each",
            uniform.name(),
            count(header.stride.into(), "byte")
        ),
    };
    let caption =
        format!("Block {block} is number {slot} of chunk {}, {contents}.", number(chunk as usize));
    let step = |comparisons| LookupStep::new(Focus::Header { chunk }, comparisons, caption);
    let size = size_of::<Header>();
    if directory.is_array() {
        return match directory.distance(chunk) {
            at if at < directory.array().len() => step(1).reading(Area::Index, at * size, size),
            _ => step(1),
        };
    }
    // The guide, then a binary search among entries of a number and a header.
    let stretch = directory.stretch(chunk);
    let probes = (usize::BITS - stretch.len().leading_zeros()) as usize;
    step(1 + probes).reading(Area::Node(0), 0, 8).reading(
        Area::Index,
        stretch.start * 2 * size,
        stretch.len().min(probes) * 2 * size,
    )
}

pub fn pairs(chunk: Chunk<'_>, slot: u8, offset: OffsetNumber, found: bool) -> LookupStep {
    let pairs = usize::from(chunk.header.pairs);
    let caption = format!(
        "Two SIMD comparisons seek {slot} among their blocks and {offset} among their offsets: {}.",
        verdict(found)
    );
    LookupStep::new(Focus::ChunkBytes(0..2 * pairs), 2, caption).reading(
        Area::Data,
        chunk.start(),
        pairs + LANES,
    )
}

pub fn rank(chunk: Chunk<'_>, slot: u8, rank: Option<usize>) -> LookupStep {
    let outcome = match rank {
        Some(rank) => format!("1, with {} before it", count(rank, "dirty block")),
        None => "0: not in the store".to_owned(),
    };
    let (word, caption) =
        (usize::from(slot.word_index()), format!("Bit {slot} of its map of blocks is {outcome}."));
    LookupStep::new(
        Focus::ChunkBytes(word * BYTES_PER_WORD..(word + 1) * BYTES_PER_WORD),
        1,
        caption,
    )
    .reading(Area::Data, chunk.start() + word * BYTES_PER_WORD, BYTES_PER_WORD)
    .reading(Area::Data, chunk.start() + RANKS_AT + word, 1)
}

pub fn entry(chunk: Chunk<'_>, at: usize, extent: Extent) -> LookupStep {
    let caption = format!(
        "The block's index entry points to a {} of {}, at byte {} of the chunk.",
        extent.container.name(),
        count(extent.len, "byte"),
        number(extent.at - chunk.start())
    );
    LookupStep::new(Focus::ChunkBytes(at..at + ENTRY_SIZE), 0, caption).reading(
        Area::Data,
        chunk.start() + at,
        2 * ENTRY_SIZE,
    )
}

pub fn container(
    chunk: Chunk<'_>,
    extent: Extent,
    offset: OffsetNumber,
    found: bool,
) -> LookupStep {
    let Extent { container, at, len } = extent;
    let offsets = extent.offsets(chunk.bytes);
    let (read_at, read) = match container {
        _ if len == 0 => (at, 0),
        Container::List | Container::WideList => (at, LANES),
        Container::Bitmap => (at + len.min(usize::from(offset.byte_index())), 1),
        Container::Range => (at, len),
    };
    let test = match container {
        _ if offsets.is_empty() => format!("The block's {} is empty", container.name()),
        Container::Bitmap if read_at == at + len => {
            format!("The block's bitmap ends before bit {offset}")
        }
        Container::Bitmap => format!("Bit {offset} of the block's bitmap is {}", u8::from(found)),
        Container::Range => {
            let (first, count) = halves(chunk.bytes, at);
            format!(
                "Offset {offset} is compared with the range from {first} to {}",
                first + count - 1
            )
        }
        _ => {
            format!("One SIMD comparison seeks {offset} among {}", listed(&mut offsets.into_iter()))
        }
    };
    let start = at - chunk.start();
    LookupStep::new(
        Focus::ChunkBytes(start..start + len),
        1,
        format!("{test}: {}.", verdict(found)),
    )
    .reading(Area::Data, read_at, read)
}
