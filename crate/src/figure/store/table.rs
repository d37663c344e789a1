//! A small table around one real page, with an index.

use crate::page::*;
use crate::random::{Random, share_of};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

const BLOCKS: u32 = 7;

/// What the indexes and the store need to know of a page after the first pass.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct PrunedPage {
    pub block: u32,
    /// A letter for each line pointer: **d**ead, **i**ndexed and alive, or **n**ot indexed.
    pub pointers: String,
}

impl PrunedPage {
    pub fn of(page: &HeapPage) -> Self {
        let letter = |(lp, id): (OffsetNumber, ItemId)| match id.state() {
            LpState::Dead => 'd',
            LpState::Unused => 'n',
            _ if page.page.tuple(lp).is_some_and(|tuple| tuple.header.is_heap_only()) => 'n',
            LpState::Normal | LpState::Redirect => 'i',
        };
        Self {
            block: page.block,
            pointers: page.page.item_ids().take(MAX_TUPLES).map(letter).collect(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointer {
    Dead,
    Indexed,
    /// Unused, or heap-only.
    NotIndexed,
}

pub struct Block {
    pub number: BlockNumber,
    pub pointers: Vec<Pointer>,
}

impl Block {
    pub fn tids(&self) -> impl Iterator<Item = (Tid, Pointer)> {
        (1..).map(|offset| Tid::new(self.number, offset)).zip(self.pointers.iter().copied())
    }

    pub fn dead(&self) -> Vec<OffsetNumber> {
        self.tids()
            .filter(|&(_, pointer)| pointer == Pointer::Dead)
            .map(|(tid, _)| tid.offset)
            .collect()
    }
}

pub struct Table {
    /// Consecutive.
    pub blocks: Vec<Block>,
    /// The number of the real page. The others are made up to resemble it.
    pub own: BlockNumber,
    /// The entries in key order, which has nothing to do with heap order.
    pub index: Vec<Tid>,
}

impl Table {
    pub fn around(page: &PrunedPage) -> Self {
        let own = page.block.min(MAX_BLOCK_NUMBER);
        let first = own.saturating_sub(BLOCKS / 2).min(MAX_BLOCK_NUMBER - (BLOCKS - 1));
        let pointer = |letter| match letter {
            'd' => Pointer::Dead,
            'i' => Pointer::Indexed,
            _ => Pointer::NotIndexed,
        };
        let real: Vec<_> = page.pointers.chars().take(MAX_TUPLES).map(pointer).collect();

        let mut random = Random::new(1);
        let block = |number| {
            let mut pointers = vec![Pointer::Indexed; real.len().max(4)];
            let dead = random.within(1..=share_of(pointers.len(), 0.2) + 1);
            pointers[..dead].fill(Pointer::Dead);
            random.shuffle(&mut pointers);
            Block { number, pointers: if number == own { real.clone() } else { pointers } }
        };
        let blocks: Vec<_> = (first..=first + (BLOCKS - 1)).map(block).collect();

        let indexed = blocks
            .iter()
            .flat_map(Block::tids)
            .filter(|&(_, pointer)| pointer != Pointer::NotIndexed);
        let mut index: Vec<_> = indexed.map(|(tid, _)| tid).collect();
        random.shuffle(&mut index);
        Self { blocks, own, index }
    }

    pub fn own_block(&self) -> &Block {
        &self.blocks[(self.own - self.blocks[0].number) as usize]
    }

    /// A TID of the real page that is worth looking up.
    pub fn example(&self) -> Tid {
        Tid::new(self.own, self.own_block().dead().first().copied().unwrap_or(1))
    }

    /// The length of the longest line pointer array.
    pub fn columns(&self) -> usize {
        self.blocks.iter().map(|block| block.pointers.len()).max().unwrap_or(0)
    }

    /// Where `tid` is in a map with a row for each block.
    pub fn cell_of(&self, tid: Tid) -> Option<usize> {
        let row = tid.block.checked_sub(self.blocks[0].number)? as usize;
        let column = usize::from(tid.offset).checked_sub(1)?;
        (column < self.blocks.get(row)?.pointers.len()).then(|| row * self.columns() + column)
    }
}
