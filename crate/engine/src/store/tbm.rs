//! TIDBitmap (`tidbitmap.c`), never lossy: a hash table whose buckets hold whole page bitmaps.

use super::bitmap::{Bitmap, set_bits};
use super::context::AllocSet;
use super::explain::Area;
use super::simplehash::SimpleHash;
use super::{Focus, LookupStep, Store};
use crate::error::Result;
use crate::observer::Observer;
use crate::page::{BlockNumber, OffsetNumber, Tid};

/// `sizeof(TIDBitmap)`.
const HEADER_SIZE: u64 = 160;
/// `sizeof(PagetableEntry)`: the block and three flags, then five words.
const ENTRY_SIZE: usize = 48;
const WORDS_AT: usize = 8;

/// A bit for every offset that a page could have.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub struct PageWords([[u8; 8]; 5]);

impl PageWords {
    pub fn bitmap(&self) -> Bitmap<'_> {
        Bitmap { bytes: self.0.as_flattened(), first: 1 }
    }
}

pub struct Tbm {
    /// `TBM_ONE_PAGE`: the hash table is made only for a second block.
    only_page: Option<(BlockNumber, PageWords)>,
    table: SimpleHash<PageWords>,
    context: AllocSet,
}

impl Tbm {
    /// The first block, for as long as there is no other and the table is empty.
    pub fn only_page(&self) -> Option<&(BlockNumber, PageWords)> {
        self.only_page.as_ref()
    }

    pub fn table(&self) -> &SimpleHash<PageWords> {
        &self.table
    }
}

impl Store for Tbm {
    fn new(_budget: u64) -> Self {
        let mut context = AllocSet::default();
        context.alloc(HEADER_SIZE);
        Self { only_page: None, table: SimpleHash::new(ENTRY_SIZE), context }
    }

    fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()> {
        let mut words = PageWords::default();
        set_bits(words.0.as_flattened_mut(), 1, offsets);
        if let Some((first, its_words)) = self.only_page {
            self.table.insert(first, its_words, &mut self.context)?;
            self.table.create_in(&mut self.context);
            self.only_page = None;
        } else if self.table.members() == 0 {
            self.only_page = Some((block, words));
            return Ok(());
        }
        self.table.insert(block, words, &mut self.context)
    }

    fn lookup(&self, tid: Tid, observer: &mut impl Observer<LookupStep>) -> bool {
        let entry = match &self.only_page {
            None => self.table.lookup(tid.block, observer),
            Some((block, words)) => {
                observer.see(|| only_page_step(*block, tid));
                (*block == tid.block).then_some((0, words))
            }
        };
        entry.is_some_and(|(bucket, words)| {
            words.bitmap().lookup(
                tid.offset,
                (Area::Index, bucket * ENTRY_SIZE + WORDS_AT),
                observer,
            )
        })
    }

    fn for_each_block(&self, visit: &mut dyn FnMut(BlockNumber, &[OffsetNumber])) {
        let only_page = self.only_page.iter().map(|(block, words)| (*block, words));
        for (block, words) in only_page.chain(self.table.ascending()) {
            visit(block, &words.bitmap().offsets().collect::<Vec<_>>());
        }
    }

    fn memory_bytes(&self) -> u64 {
        self.context.allocated()
    }
}

fn only_page_step(block: BlockNumber, tid: Tid) -> LookupStep {
    let end = if block == tid.block { "" } else { ": not in the store" };
    let caption = format!("There is no hash table yet, as the only block is {block}{end}.");
    LookupStep::new(Focus::Whole, 1, caption).reading(Area::Index, 0, WORDS_AT)
}
