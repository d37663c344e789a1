//! The two stores, and their own accounts of each lookup.

use compactify::page::{BlockNumber, OffsetNumber, Tid};
use compactify::store::radix::{Child, Radix};
use compactify::store::{Contents, Focus, StoreKind, TidStore};
use std::ops::Range;

/// Spread over two bytes of block number, with offsets few enough to be listed.
const DEAD: [(BlockNumber, &[OffsetNumber]); 8] = [
    (4, &[2, 5]),
    (9, &[1]),
    (130, &[3, 7]),
    (260, &[1, 4, 6]),
    (300, &[2]),
    (515, &[5, 8]),
    (600, &[3]),
    (777, &[2, 4]),
];
const INDEX: [(&str, BlockNumber, OffsetNumber); 8] = [
    ("alice", 260, 4),
    ("bruno", 130, 4),
    ("carol", 4, 2),
    ("diego", 42, 1),
    ("erika", 777, 2),
    ("farid", 300, 5),
    ("grace", 515, 8),
    ("hanna", 620, 3),
];
const BUDGET: u64 = 1 << 20;

pub struct Scan {
    pub array: Vec<Tid>,
    pub root: Vec<Branch>,
    pub questions: Vec<Question>,
}

/// A child of the root: its byte, and for each of its own children the byte and the offsets.
pub type Branch = (u8, Vec<(u8, Vec<OffsetNumber>)>);

pub struct Question {
    pub key: &'static str,
    pub tid: Tid,
    pub is_dead: bool,
    /// Each probe of the binary search, and the slots that it leaves.
    pub probes: Vec<(usize, Range<usize>)>,
    /// How many levels of the tree are read, with the offsets as the last.
    pub levels: usize,
}

impl Scan {
    pub fn new() -> Self {
        let [array, tree] = [StoreKind::Array, StoreKind::Radix].map(|kind| {
            let mut store = TidStore::new(kind, BUDGET);
            for (block, offsets) in DEAD {
                store.add_block(block, offsets).expect("a few TIDs fit");
            }
            store
        });
        let ask = |&(key, block, offset): &_| {
            let tid = Tid::new(block, offset);
            let probes = array.explain(tid).steps.into_iter().filter_map(|step| match step.focus {
                Focus::Halving { probe, remaining, .. } => Some((probe, remaining)),
                _ => None,
            });
            let levels = tree.explain(tid).steps.len();
            Question { key, tid, is_dead: tree.has(tid), probes: probes.collect(), levels }
        };
        let mut tids = Vec::new();
        array.for_each_block(|block, offsets| {
            tids.extend(offsets.iter().map(|&at| Tid::new(block, at)))
        });
        let Contents::Radix(radix) = tree.contents() else { unreachable!("it was made one") };
        Self { array: tids, root: branches(radix), questions: INDEX.iter().map(ask).collect() }
    }

    pub fn steps_before(&self, nth: usize) -> usize {
        self.questions[..nth].iter().map(Question::steps).sum()
    }
}

impl Question {
    /// The longer of the two searches, and the answer.
    pub fn steps(&self) -> usize {
        self.probes.len().max(self.levels) + 1
    }

    /// What chooses the way on each level of the tree: the block's two bytes, and the offset.
    pub fn way(&self) -> [u16; 3] {
        let [.., high, low] = self.tid.block.to_be_bytes();
        [high.into(), low.into(), self.tid.offset]
    }
}

fn branches(tree: &Radix) -> Vec<Branch> {
    let children = |node: Option<_>| node.map(|node| tree.children(node)).unwrap_or_default();
    let twigs = |child: Child| {
        children(child.node()).into_iter().map(|(low, value)| (low, tree.offsets(value))).collect()
    };
    children(tree.root()).into_iter().map(|(high, child)| (high, twigs(child))).collect()
}
