//! Dead-tuple stores: the sets of TIDs that VACUUM fills in its first pass, asks about every
//! index entry, and reads back in its second pass.
//!
//! A store is a file that implements [`Store`], and a line in the list below.

pub mod array;
mod explain;

pub use explain::{Explanation, Focus, LookupStep};

use crate::error::{Error, Result, choose, refuse};
use crate::observer::{Observer, Unobserved};
use crate::page::{BlockNumber, MAX_BLOCK_NUMBER, MAX_TUPLES, OffsetNumber, Tid};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// The default `maintenance_work_mem`, in bytes.
pub const DEFAULT_BUDGET: u64 = 64 << 20;

/// One way to keep the set. [`TidStore`] has checked all arguments.
pub trait Store {
    /// The budget sizes allocations. Keeping within it is VACUUM's business.
    fn new(budget: u64) -> Self;

    /// `block` is above all earlier ones; `offsets` ascend, and are not empty.
    /// A refusal must leave the contents as they were.
    fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()>;

    /// Any TID may be asked for, even one that no page could hold.
    fn lookup(&self, tid: Tid, observer: &mut impl Observer<LookupStep>) -> bool;

    /// Visits the blocks in ascending order.
    fn for_each_block(&self, visit: &mut dyn FnMut(BlockNumber, &[OffsetNumber]));

    fn memory_bytes(&self) -> u64;
}

macro_rules! stores {
    ($($variant:ident: $name:literal => $store:ty,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
        pub enum StoreKind {
            $(#[serde(rename = $name)] $variant),*
        }

        impl StoreKind {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }

        /// A store of any kind.
        pub enum Contents {
            $($variant($store)),*
        }

        impl Contents {
            fn new(kind: StoreKind, budget: u64) -> Self {
                match kind { $(StoreKind::$variant => Self::$variant(<$store>::new(budget))),* }
            }
        }

        /// Runs `$body` on the concrete store, so that a loop in it is compiled for each kind.
        macro_rules! with_store {
            ($contents:expr, $concrete:ident => $body:expr) => {
                match $contents { $(Contents::$variant($concrete) => $body),* }
            };
        }
    };
}

stores! {
    Array: "array" => array::Array,
}

impl std::str::FromStr for StoreKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("store", name, Self::ALL, Self::name)
    }
}

/// A store behind the checks that all kinds share.
pub struct TidStore {
    contents: Contents,
    last_block: Option<BlockNumber>,
    len: u64,
}

impl TidStore {
    pub fn new(kind: StoreKind, budget: u64) -> Self {
        Self { contents: Contents::new(kind, budget), last_block: None, len: 0 }
    }

    /// Adds one block's dead offsets, given in any order. Blocks must ascend, as in a heap scan.
    pub fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()> {
        if block > MAX_BLOCK_NUMBER {
            refuse!(
                "Block {block} is out of range: the last possible block is {MAX_BLOCK_NUMBER}."
            );
        }
        if let Some(last) = self.last_block.filter(|&last| block <= last) {
            refuse!(
                "Block {block} is out of order: blocks must ascend, and the store has block {last}."
            );
        }
        if let Some(offset) = offsets.iter().find(|&&o| !(1..=MAX_TUPLES).contains(&o.into())) {
            refuse!("Offset {offset} is out of range: line pointers run from 1 to {MAX_TUPLES}.");
        }
        if !offsets.is_sorted_by(|a, b| a < b) {
            let mut ascending = offsets.to_vec();
            ascending.sort_unstable();
            ascending.dedup();
            return self.add_block(block, &ascending);
        }
        if !offsets.is_empty() {
            with_store!(&mut self.contents, store => store.add_block(block, offsets))?;
            self.last_block = Some(block);
            self.len += offsets.len() as u64;
        }
        Ok(())
    }

    pub fn has(&self, tid: Tid) -> bool {
        with_store!(&self.contents, store => store.lookup(tid, &mut Unobserved))
    }

    /// Answers each pair of a block and an offset with 0 or 1.
    pub fn has_many(&self, blocks: &[BlockNumber], offsets: &[OffsetNumber]) -> Result<Vec<u8>> {
        if blocks.len() != offsets.len() {
            refuse!(
                "Blocks and offsets must pair up, but their lengths are {} and {}.",
                blocks.len(),
                offsets.len()
            );
        }
        let tids = blocks.iter().zip(offsets).map(|(&block, &offset)| Tid::new(block, offset));
        Ok(with_store!(&self.contents, store => {
            tids.map(|tid| u8::from(store.lookup(tid, &mut Unobserved))).collect()
        }))
    }

    /// The same lookup as [`TidStore::has`], watched.
    pub fn explain(&self, tid: Tid) -> Explanation {
        let mut steps = Vec::new();
        let found = with_store!(&self.contents, store => store.lookup(tid, &mut steps));
        Explanation { found, steps }
    }

    pub fn for_each_block(&self, mut visit: impl FnMut(BlockNumber, &[OffsetNumber])) {
        with_store!(&self.contents, store => store.for_each_block(&mut visit));
    }

    pub fn memory_bytes(&self) -> u64 {
        with_store!(&self.contents, store => store.memory_bytes())
    }

    /// The number of TIDs.
    pub fn len(&self) -> u64 {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The data structure itself, for figures to draw.
    pub fn contents(&self) -> &Contents {
        &self.contents
    }
}
