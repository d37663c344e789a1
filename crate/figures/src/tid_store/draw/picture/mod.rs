//! Each store in its own shape: a card for each part that a lookup passes through.
//!
//! A picture opens only the way to one TID and sums up the rest, so it costs the same to draw
//! whatever the size of the store.

mod array;
mod block_table;
mod buckets;
mod container;
mod intset;
mod packed;
mod radix;
mod steps;
mod tbm;
mod window;

use super::sheet::Sheet;
use compactify::page::{BlockNumber, MAX_TUPLES, Tid};
use compactify::store::{Contents, Focus, LookupStep, TidStore};
use compactify_kit::scene::Font;
use compactify_kit::scene::between;
use std::ops::Range;

pub trait Picture {
    /// The store in one sentence.
    fn about(&self) -> &'static str;

    /// How the store keeps the subject's block, which has dead TIDs.
    fn keeping(&self, subject: &Subject) -> String;

    /// Takes the same height for any subject, so that nothing jumps during a scan.
    fn draw(&self, sheet: &mut Sheet, subject: &Subject);
}

pub fn of(store: &TidStore) -> &dyn Picture {
    match store.contents() {
        Contents::Array(store) => store,
        Contents::ArrayEncoded(store) => store,
        Contents::Tbm(store) => store,
        Contents::IntSet(store) => store,
        Contents::Vtbm(store) => store,
        Contents::Rtbm(store) => store,
        Contents::Radix(store) => store,
        Contents::Packed(store) => store,
        #[allow(unreachable_patterns, reason = "a new store is drawn before it has a picture")]
        _ => store,
    }
}

/// The TID that a picture is about, and the store's own account of the way to it.
pub struct Subject {
    pub tid: Tid,
    pub found: bool,
    pub path: Vec<LookupStep>,
    /// The steps that have been taken, with a fraction for the one under way.
    pub taken: f32,
    /// False if the path only serves to show where the TID is kept.
    pub searching: bool,
    /// The table's blocks, and the number of TIDs that the store will have in the end.
    pub blocks: Range<BlockNumber>,
    pub tids: usize,
}

impl Subject {
    /// The steps that have begun.
    pub fn steps(&self) -> &[LookupStep] {
        &self.path[..self.path.len().min(self.taken.ceil() as usize)]
    }

    pub fn is_over(&self) -> bool {
        self.taken >= self.path.len() as f32
    }

    /// How far a step has come, from 0 to 1.
    pub fn shown(&self, step: usize) -> f32 {
        between(self.taken - step as f32, 0.0, 1.0)
    }

    /// The step that reads a block's container, if the lookup gets that far.
    fn last(&self) -> (&Focus, f32) {
        let step = self.path.len() - 1;
        (&self.path[step].focus, self.shown(step))
    }

    /// The width of a cell that any of the table's TIDs fits in.
    fn tid_width(&self) -> f32 {
        Font::NOTE.width_of(&format!("({},{MAX_TUPLES})", self.blocks.end)) + 6.0
    }
}
