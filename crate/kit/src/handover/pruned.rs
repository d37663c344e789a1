//! A page, on its way from the first pass to a dead-tuple store.

use compactify::compact::Algorithm;
use compactify::page::*;
use compactify::sample::Preset;
use compactify::vacuum::first_pass;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// What the indexes and the store need to know of a page after the first pass.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
pub struct PrunedPage {
    pub block: u32,
    /// A letter for each line pointer: **d**ead, **i**ndexed and alive, or **n**ot indexed.
    pub pointers: String,
}

impl PrunedPage {
    pub fn example() -> Self {
        let page = Preset::Churned.build(Version::DEFAULT);
        Self::of(&first_pass(&page, Algorithm::Pg14, None).expect("presets are sound").after)
    }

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
