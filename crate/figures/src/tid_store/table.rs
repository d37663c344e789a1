//! A table around one real page, with an index. Unless the other blocks are real too, they are
//! worked out from their numbers, so a table of any size takes no memory, and a larger one contains
//! the smaller.

use compactify::page::{BlockNumber, MAX_BLOCK_NUMBER, MAX_TUPLES, OffsetNumber, Tid};
use compactify::random::Random;
use compactify::store::DEFAULT_BUDGET;
use compactify::store::bitmap::{Bitmap, PageBitmap, flip, is_set, set_bits};
use compactify::store::simplehash::murmurhash32;
pub use compactify_kit::handover::Pointer;
use compactify_kit::handover::{Batch, PrunedPage, RealTable};
use std::ops::Range;

/// A made-up block has as many pointers as the real page, but enough for a bitmap to pay.
const FEWEST_POINTERS: usize = 64;
/// An index with more entries than this is scanned only in part...
const LONGEST_INDEX: u64 = 7 * MAX_TUPLES as u64;
/// ...up to here.
const INDEX_SAMPLE: u64 = 800;
/// A real table may be all but empty, so the search for those entries ends after so many cells.
const MOST_CELLS_TRIED: u64 = 50_000;
/// A stretch fills one node of the radix tree, or one chunk of `packed`.
const STRETCH_BLOCKS: u32 = 256;
const PER_MILLE: usize = 1000;

/// What has happened to a dirty block.
#[derive(Clone, Copy)]
enum Wear {
    Few,
    Some,
    Many,
    /// Neighbouring rows went in one `DELETE`.
    Run,
    Any,
}

/// The dirty blocks in a thousand and their wear, for each stretch of 256 blocks in turn. Between
/// them they call for every size of radix node, and for most of `packed`'s encodings.
const STRETCHES: [(usize, Wear); 8] = [
    (950, Wear::Any),
    (1000, Wear::Some),
    (4, Wear::Few),
    (1000, Wear::Many),
    (40, Wear::Any),
    (1000, Wear::Run),
    (100, Wear::Any),
    (220, Wear::Any),
];

pub struct Table {
    pub blocks: Range<BlockNumber>,
    /// The number of the real page.
    pub own: BlockNumber,
    /// The length of the longest line pointer array.
    pub columns: usize,
    page: Vec<Pointer>,
    /// Where the blocks come from, if they are not made up.
    pub batch: Option<Batch>,
    pub real: Option<RealTable>,
    /// The dead offsets of the blocks that the user has changed, in block order.
    marked: Vec<(BlockNumber, PageBitmap)>,
}

impl Table {
    pub fn around(page: &PrunedPage, blocks: u32) -> Self {
        let mut table = Self {
            blocks: 0..blocks,
            own: 0,
            columns: 0,
            page: Vec::new(),
            batch: None,
            real: None,
            marked: Vec::new(),
        };
        table.follow(page);
        table
    }

    pub fn of(batch: Batch) -> Self {
        let Batch { table, first, blocks, .. } = batch;
        let mut page = vec![Pointer::Indexed; table.rows_on(first).into()];
        for offset in table.dead_on(first).offsets() {
            page[usize::from(offset) - 1] = Pointer::Dead;
        }
        let (columns, batch) = (table.rows_per_page as usize, Some(batch));
        let (blocks, marked) = (first..first + blocks, Vec::new());
        Self { blocks, own: first, columns, page, batch, real: None, marked }
    }

    pub fn budget(&self) -> u64 {
        self.batch.map_or(DEFAULT_BUDGET, |batch| batch.budget)
    }

    /// Takes another real page. Marks stay if the other blocks do.
    pub fn follow(&mut self, page: &PrunedPage) {
        let pointer = |letter| match letter {
            'd' => Pointer::Dead,
            'i' => Pointer::Indexed,
            _ => Pointer::NotIndexed,
        };
        self.page = page.pointers.chars().take(MAX_TUPLES).map(pointer).collect();
        let mut own = page.block.min(MAX_BLOCK_NUMBER);
        if let Some(real) = self.real.as_ref().filter(|real| !real.blocks.contains(&own)) {
            own = real.blocks.start;
            self.page = real.pointers(own).collect();
        }
        let columns = self.real.as_ref().map_or(FEWEST_POINTERS, |real| real.columns);
        let columns = columns.max(self.page.len());
        let alike = (own, columns) == (self.own, self.columns);
        self.marked.retain(|&(block, _)| alike && block != own);
        (self.own, self.columns) = (own, columns);
        self.resize(self.size());
    }

    /// The real page, as [`Table::follow`] took it.
    pub fn page(&self) -> PrunedPage {
        let letter = |&pointer: &Pointer| ['d', 'i', 'n'][pointer as usize];
        PrunedPage { block: self.own, pointers: self.page.iter().map(letter).collect() }
    }

    pub fn resize(&mut self, blocks: u32) {
        if let Some(Batch { table, first, .. }) = self.batch {
            self.blocks = first..table.pages().min(first + blocks);
            return;
        }
        let all = self.real.as_ref().map_or(0..MAX_BLOCK_NUMBER + 1, |real| real.blocks.clone());
        let blocks = blocks.min(all.end - all.start);
        let first = self.own.saturating_sub(blocks / 2).clamp(all.start, all.end - blocks);
        self.blocks = first..first + blocks;
    }

    pub fn size(&self) -> u32 {
        self.blocks.end - self.blocks.start
    }

    /// The number of line pointers in a block.
    pub fn pointers(&self, block: BlockNumber) -> usize {
        match self.real_pointers(block) {
            Some(pointers) => pointers.count(),
            None if block == self.own => self.page.len(),
            None => self.columns,
        }
    }

    /// The number of blocks in the real table, if there is one.
    pub fn real_size(&self) -> Option<u32> {
        self.real.as_ref().map(|real| real.blocks.end - real.blocks.start)
    }

    /// The page may have been edited, so it counts above its block in the real table.
    fn real_pointers(&self, block: BlockNumber) -> Option<impl Iterator<Item = Pointer>> {
        let real = self.real.as_ref().filter(|real| real.blocks.contains(&block))?;
        (block != self.own).then(|| real.pointers(block))
    }

    /// `None` if the table has no such pointer.
    pub fn pointer(&self, Tid { block, offset }: Tid) -> Option<Pointer> {
        let column = usize::from(offset).checked_sub(1).filter(|_| self.blocks.contains(&block))?;
        self.row(block).get(column).copied()
    }

    pub fn row(&self, block: BlockNumber) -> Vec<Pointer> {
        let dead = self.bitmap(block);
        let mut row = match self.real_pointers(block) {
            Some(pointers) => pointers.collect(),
            None if block == self.own => self.page.clone(),
            None => vec![Pointer::Indexed; self.columns],
        };
        for (column, pointer) in row.iter_mut().enumerate() {
            if is_set(&dead, column + 1) {
                *pointer = Pointer::Dead;
            } else if *pointer == Pointer::Dead {
                *pointer = Pointer::Indexed;
            }
        }
        row
    }

    pub fn dead(&self, block: BlockNumber) -> Vec<OffsetNumber> {
        let bytes = &self.bitmap(block)[..=self.columns / u8::BITS as usize];
        Bitmap { bytes, first: 0 }.offsets().collect()
    }

    /// Makes a pointer dead or alive, if an index leads to it. Tells whether that was a change.
    pub fn mark(&mut self, tid: Tid, dead: bool) -> bool {
        if self.pointer(tid) != Some(if dead { Pointer::Indexed } else { Pointer::Dead }) {
            return false;
        }
        let mut bitmap = self.bitmap(tid.block);
        flip(&mut bitmap, tid.offset.into());
        self.set_marks(tid.block, bitmap);
        true
    }

    pub fn set_marks(&mut self, block: BlockNumber, dead: PageBitmap) {
        match self.marks_of(block) {
            Ok(at) => self.marked[at].1 = dead,
            Err(at) => self.marked.insert(at, (block, dead)),
        }
    }

    pub fn marked_blocks(&self) -> impl Iterator<Item = BlockNumber> {
        self.marked.iter().map(|&(block, _)| block)
    }

    pub fn is_marked(&self) -> bool {
        !self.marked.is_empty()
    }

    pub fn unmark(&mut self) {
        self.marked.clear();
    }

    /// A TID of the real page that is worth looking up.
    pub fn example(&self) -> Tid {
        Tid::new(self.own, self.dead(self.own).first().copied().unwrap_or(1))
    }

    pub fn index_len(&self) -> usize {
        let own = self.page.iter().filter(|&&pointer| pointer != Pointer::NotIndexed).count();
        own + self.real.as_ref().map_or((self.size() as usize - 1) * self.columns, |real| {
            real.index_entries(self.blocks.clone()) - real.index_entries(self.own..self.own + 1)
        })
    }

    /// The index's first entries, or all if they are few. Key order is unrelated to heap order.
    pub fn index(&self) -> Vec<Tid> {
        // A prime above the number of cells visits none of them twice.
        const STRIDE: u64 = 2_654_435_761;
        let (columns, cells) = (self.columns as u64, u64::from(self.size()) * self.columns as u64);
        let tid = |nth: u64| {
            let cell = nth * STRIDE % cells;
            Tid::new(self.blocks.start + (cell / columns) as u32, (cell % columns) as u16 + 1)
        };
        let indexed = |&tid: &Tid| {
            tid.block != self.own && self.real.is_none()
                || self.pointer(tid).is_some_and(|p| p != Pointer::NotIndexed)
        };
        let wanted = if cells <= LONGEST_INDEX { cells } else { INDEX_SAMPLE };
        let mut entries: Vec<_> = (0..cells.min(MOST_CELLS_TRIED))
            .map(tid)
            .filter(indexed)
            .take(wanted as usize)
            .collect();
        Random::new(1).shuffle(&mut entries);
        entries
    }

    fn marks_of(&self, block: BlockNumber) -> Result<usize, usize> {
        self.marked.binary_search_by_key(&block, |&(block, _)| block)
    }

    fn bitmap(&self, block: BlockNumber) -> PageBitmap {
        if let Ok(at) = self.marks_of(block) {
            return self.marked[at].1;
        }
        let mut bitmap = [0; size_of::<PageBitmap>()];
        let mut kill = |offset: usize| set_bits(&mut bitmap, 0, &[offset as OffsetNumber]);
        if block == self.own {
            (1..=self.page.len()).filter(|lp| self.page[lp - 1] == Pointer::Dead).for_each(kill);
            return bitmap;
        }
        if let Some(pointers) = self.real_pointers(block) {
            (1..).zip(pointers).filter(|&(_, p)| p == Pointer::Dead).for_each(|(lp, _)| kill(lp));
            return bitmap;
        }
        if let Some(Batch { table, .. }) = self.batch {
            table.dead_on(block).offsets().into_iter().for_each(|offset| kill(offset.into()));
            return bitmap;
        }
        let stretch = (block / STRETCH_BLOCKS).wrapping_sub(self.own / STRETCH_BLOCKS) as usize
            % STRETCHES.len();
        let (dirty, mut wear) = STRETCHES[stretch];
        let mut random = Random::new(murmurhash32(block));
        if random.below(PER_MILLE) >= dirty {
            return bitmap;
        }
        if let Wear::Any = wear {
            wear = [Wear::Few, Wear::Some, Wear::Many, Wear::Run][random.below(4)];
        }
        let count = random.within(match wear {
            Wear::Few => 1..=3,
            Wear::Some => 4..=6,
            _ => 16..=32,
        });
        if let Wear::Run = wear {
            let first = random.within(1..=self.columns + 1 - count);
            (first..first + count).for_each(kill);
        } else {
            (0..count).for_each(|_| kill(random.within(1..=self.columns)));
        }
        bitmap
    }
}
