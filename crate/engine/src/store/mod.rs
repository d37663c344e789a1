//! Dead-tuple stores: the sets of TIDs that VACUUM fills in its first pass, asks about every
//! index entry, and reads back in its second pass.
//!
//! A store is a file that implements [`Store`], and a line in the list below.

// What the stores are made of.
pub(crate) mod batch;
pub mod bitmap;
pub mod block_table;
mod context;
mod explain;
pub mod reserve;
mod simd;
pub mod simplehash;

pub use explain::{Explanation, Focus, LookupStep};

use crate::error::{Error, Result, choose, refuse};
use crate::observer::{Observer, Unobserved};
use crate::page::{BlockNumber, MAX_BLOCK_NUMBER, MAX_TUPLES, OffsetNumber, Tid, Version};
use batch::lookup_each;
use bitmap::{Bitmap, PageBitmap, set_bits};
use serde::{Deserialize, Serialize};

/// The default `maintenance_work_mem`, in bytes.
pub const DEFAULT_BUDGET: u64 = 64 * context::MB;

/// One way to keep the set. [`TidStore`] has checked all arguments.
pub trait Store: Sized {
    /// The budget sizes allocations. Keeping within it is VACUUM's business.
    fn new(budget: u64) -> Self;

    /// `block` is above all earlier ones; `offsets` ascend, and are not empty.
    /// A refusal must leave the contents as they were.
    fn add_block(&mut self, block: BlockNumber, offsets: &[OffsetNumber]) -> Result<()>;

    /// Any TID may be asked for, even one that no page could hold.
    fn lookup(&self, tid: Tid, observer: &mut impl Observer<LookupStep>) -> bool;

    /// Answers each pair of a block and an offset with 0 or 1. The three are equally long.
    fn lookup_many(&self, blocks: &[BlockNumber], offsets: &[OffsetNumber], answers: &mut [u8]) {
        lookup_each(blocks, offsets, answers, |tid| has(self, tid));
    }

    /// Visits the blocks in ascending order.
    fn for_each_block(&self, visit: &mut dyn FnMut(BlockNumber, &[OffsetNumber]));

    fn memory_bytes(&self) -> u64;
}

macro_rules! stores {
    ($($variant:ident: $name:literal => $module:ident::$store:ident,)*) => {
        $(pub mod $module;)*

        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[cfg_attr(feature = "javascript", derive(tsify::Tsify))]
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
            $($variant($module::$store)),*
        }

        impl Contents {
            fn new(kind: StoreKind, budget: u64) -> Self {
                match kind { $(StoreKind::$variant => Self::$variant($module::$store::new(budget))),* }
            }

            fn kind(&self) -> StoreKind {
                match self { $(Self::$variant(_) => StoreKind::$variant),* }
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
    ArrayEncoded: "array-encoded" => array_encoded::ArrayEncoded,
    Tbm: "tbm" => tbm::Tbm,
    IntSet: "intset" => intset::IntSet,
    Vtbm: "vtbm" => vtbm::Vtbm,
    Rtbm: "rtbm" => rtbm::Rtbm,
    Radix: "radix" => radix::Radix,
    Packed: "packed" => packed::Packed,
}

impl StoreKind {
    /// Whether it takes six bytes for each TID, in slots that are allocated at once.
    pub fn is_array(self) -> bool {
        matches!(self, Self::Array | Self::ArrayEncoded)
    }
}

impl std::str::FromStr for StoreKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("store", name, Self::ALL, Self::name)
    }
}

/// A store behind the checks that all kinds share.
///
/// ```
/// use compactify_heap::page::Tid;
/// use compactify_engine::store::{DEFAULT_BUDGET, StoreKind, TidStore};
///
/// let mut store = TidStore::new(StoreKind::Radix, DEFAULT_BUDGET);
/// store.add_block(7, &[3, 40, 41])?;
/// assert!(store.has(Tid::new(7, 40)) && !store.has(Tid::new(8, 40)));
/// # Ok::<(), compactify_heap::error::Error>(())
/// ```
pub struct TidStore {
    contents: Contents,
    last_block: Option<BlockNumber>,
    len: u64,
}

impl TidStore {
    pub fn new(kind: StoreKind, budget: u64) -> Self {
        Self { contents: Contents::new(kind, budget), last_block: None, len: 0 }
    }

    /// The store that this version's VACUUM uses, allocating as it does.
    pub fn of(version: Version, budget: u64) -> Self {
        let contents = match version.major() {
            _ if !version.has_tid_store() => Contents::new(StoreKind::Array, budget),
            17 => Contents::Radix(radix::Radix::as_in_17(budget)),
            _ => Contents::new(StoreKind::Radix, budget),
        };
        Self { contents, last_block: None, len: 0 }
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
        if !are_ascending_and_in_range(offsets) {
            return self.add_block(block, &ascending(offsets)?);
        }
        if !offsets.is_empty() {
            with_store!(&mut self.contents, store => store.add_block(block, offsets))?;
            self.last_block = Some(block);
            self.len += offsets.len() as u64;
        }
        Ok(())
    }

    pub fn has(&self, tid: Tid) -> bool {
        with_store!(&self.contents, store => has(store, tid))
    }

    /// Answers each pair of a block and an offset with 0 or 1.
    pub fn has_many(
        &self,
        blocks: &[BlockNumber],
        offsets: &[OffsetNumber],
        answers: &mut [u8],
    ) -> Result<()> {
        if blocks.len() != offsets.len() || blocks.len() != answers.len() {
            refuse!(
                "Blocks, offsets and answers must pair up, but their lengths are {}, {} and {}.",
                blocks.len(),
                offsets.len(),
                answers.len()
            );
        }
        with_store!(&self.contents, store => store.lookup_many(blocks, offsets, answers));
        Ok(())
    }

    /// The same with one call for each TID, even where the store has a better way.
    pub(crate) fn has_each(
        &self,
        blocks: &[BlockNumber],
        offsets: &[OffsetNumber],
        answers: &mut [u8],
    ) {
        with_store!(&self.contents, store => lookup_each(blocks, offsets, answers, |tid| has(store, tid)));
    }

    /// The same lookup as [`TidStore::has`], watched.
    #[inline]
    pub fn explain(&self, tid: Tid) -> Explanation {
        if self.is_empty() {
            let step = LookupStep::new(Focus::Whole, 0, "The store is empty.".to_owned());
            return Explanation::new(false, vec![step]);
        }
        let mut steps = Vec::new();
        let found = with_store!(&self.contents, store => store.lookup(tid, &mut steps));
        Explanation::new(found, steps)
    }

    pub fn for_each_block(&self, mut visit: impl FnMut(BlockNumber, &[OffsetNumber])) {
        with_store!(&self.contents, store => store.for_each_block(&mut visit));
    }

    pub fn memory_bytes(&self) -> u64 {
        with_store!(&self.contents, store => store.memory_bytes())
    }

    pub fn kind(&self) -> StoreKind {
        self.contents.kind()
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

/// The one unwatched copy of a store's lookup.
#[inline(never)]
fn has(store: &impl Store, tid: Tid) -> bool {
    store.lookup(tid, &mut Unobserved)
}

/// With no early exit, so that it compiles to SIMD.
fn are_ascending_and_in_range(offsets: &[OffsetNumber]) -> bool {
    let (Some(&first), Some(&last)) = (offsets.first(), offsets.last()) else { return true };
    let in_range = first >= 1 && usize::from(last) <= MAX_TUPLES;
    offsets.iter().zip(&offsets[1..]).fold(in_range, |so_far, (a, b)| so_far & (a < b))
}

/// Sorts offsets and drops repeats, by way of a bitmap.
#[cold]
fn ascending(offsets: &[OffsetNumber]) -> Result<Vec<OffsetNumber>> {
    if let Some(offset) = offsets.iter().find(|&&o| !(1..=MAX_TUPLES).contains(&o.into())) {
        refuse!("Offset {offset} is out of range: line pointers run from 1 to {MAX_TUPLES}.");
    }
    let mut bytes: PageBitmap = [0; size_of::<PageBitmap>()];
    set_bits(&mut bytes, 0, offsets);
    Ok(Bitmap { bytes: &bytes, first: 0 }.offsets().collect())
}
