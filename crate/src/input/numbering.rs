//! Works out a block's number in its table, on which its checksum depends.

use super::Options;
use super::block::Block;
use crate::page::BlockNumber;
use serde::Serialize;

/// `RELSEG_SIZE`: the blocks in each 1 GB file of a table.
pub const SEGMENT_BLOCKS: BlockNumber = 131_072;

/// What told a block's number, from the most to the least trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum BlockNumberFrom {
    Option,
    Column,
    FileName,
    Offsets,
    Ctid,
    /// Nothing did: it is the block's place in the input.
    Position,
}

pub fn block_number(block: &Block, options: &Options) -> (BlockNumber, BlockNumberFrom) {
    let position = block.position.unwrap_or(options.block);
    let named = options.file_name.and_then(first_block).and_then(|n| n.checked_add(position));
    let own = block.page.own_block().filter(|_| !block.unknown.contains(&"t_ctid"));
    // A dump's offsets count from the start of a segment, and only t_ctid tells of which.
    let in_other_segment =
        own.is_some_and(|own| own != position && own % SEGMENT_BLOCKS == position);
    let clues = [
        (options.block_number, BlockNumberFrom::Option),
        (block.label, BlockNumberFrom::Column),
        (named, BlockNumberFrom::FileName),
        (block.position.filter(|_| !in_other_segment), BlockNumberFrom::Offsets),
        (own, BlockNumberFrom::Ctid),
    ];
    let best = clues.into_iter().find_map(|(number, from)| Some((number?, from)));
    best.unwrap_or((position, BlockNumberFrom::Position))
}

/// The number of the first block in a file called `16384` or `16384.1`, or in an image that
/// `pg_waldump` saved as `LSN.tablespace.database.relation.block_main`.
pub fn first_block(path: &str) -> Option<BlockNumber> {
    let name = path.rsplit(['/', '\\']).next()?;
    let name = name.strip_suffix(".gz").unwrap_or(name);
    if let Some(image) = name.strip_suffix("_main") {
        return image.rsplit_once('.')?.1.parse().ok();
    }
    let (relation, segment) = name.split_once('.').unwrap_or((name, "0"));
    relation.parse::<u32>().ok()?;
    segment.parse::<BlockNumber>().ok()?.checked_mul(SEGMENT_BLOCKS)
}
