//! The pages to time. One page, compacted again and again, would be learnt by the branch
//! predictor, which flatters the sort. So a few pages are made many by varying them.

use crate::bench::stopwatch::POOL_PAGES;
use crate::error::{Result, refuse};
use crate::order::sorted;
use crate::page::*;
use crate::random::Random;

/// More would time the cache instead.
const MOST_PAGES: usize = 256;
/// A hole stays within its part of the page, so that about as many bytes must move.
const PARTS: usize = 8;

/// Sound pages that are ready for compaction.
#[derive(Default)]
pub struct Pool(Vec<Page>);

impl Pool {
    /// `page` as it is, with holes or without.
    pub fn like(page: Page) -> Result<Self> {
        match page.layout_problems().first() {
            Some(problem) => refuse!("The page is damaged. {}", problem.message),
            None => Ok(Self(vec![page])),
        }
    }

    /// Adds `page`, pruned unless it is already, if that leaves anything to compact.
    pub fn add(&mut self, page: &HeapPage, oldest_xmin: Option<Xid>) -> Result<()> {
        let page = uncompacted(page, oldest_xmin)?;
        if has_holes(&page) && !self.is_full() {
            self.0.push(page);
        }
        Ok(())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_full(&self) -> bool {
        self.len() == MOST_PAGES
    }

    /// The pages, and then as many variations of each as make a pool.
    pub fn filled(self) -> Vec<Page> {
        let (given, mut pages, mut random) = (self.len(), self.0, Random::new(1));
        for i in given..(POOL_PAGES as usize).checked_next_multiple_of(given).unwrap_or(0) {
            pages.push(vary(&pages[i % given], &mut random));
        }
        pages
    }
}

/// Whether a compaction would free anything.
pub fn has_holes(page: &Page) -> bool {
    let stored = page.item_ids().filter(|(_, id)| id.holds_space());
    page.upper() + stored.map(|(_, id)| id.extent().len()).sum::<usize>() < page.special()
}

/// `page` as pruning hands it to `PageRepairFragmentation`. One with holes is there already.
pub fn uncompacted(page: &HeapPage, oldest_xmin: Option<Xid>) -> Result<Page> {
    if !page.knows_layout() {
        refuse!("The page's layout is unknown, so its compaction cannot be timed.");
    }
    page.ensure_sound()?;
    let mut page = page.clone();
    if !page.page.is_new() && !has_holes(&page.page) {
        page.prune_chains(oldest_xmin.or(page.server().conditions.oldest_xmin));
    }
    Ok(*page.page)
}

/// A page with the same tuples, holes and pointers, and as much order. Each hole lies a little
/// elsewhere, and tuples that are out of pointer order have traded places.
fn vary(page: &Page, random: &mut Random) -> Page {
    let ids: Vec<ItemId> = page.item_ids().map(|(_, id)| id).collect();
    // The pointers up to and including each tuple's own. Those after the last stay as they are.
    let mut groups: Vec<_> = ids.split_inclusive(|id| id.holds_space()).collect();
    groups.retain(|group| group[group.len() - 1].holds_space());
    let tuples: Vec<ItemId> = groups.iter().map(|group| group[group.len() - 1]).collect();
    let count = tuples.len();

    // Which tuple lies in each place, from the end of the page.
    let keys = (0..count).map(|i| (BLCKSZ - tuples[i].offset()) * MAX_TUPLES + i);
    let mut places: Vec<_> = sorted(keys.collect()).iter().map(|key| key % MAX_TUPLES).collect();
    let (mut holes, mut upper) = (vec![0; count], page.special());
    for &i in &places {
        (holes[i], upper) = (upper - tuples[i].extent().end, tuples[i].offset());
    }

    // The hole above a tuple travels with the empty pointers before its own, which made it.
    let stretch = count / PARTS + 1;
    for i in 0..count {
        let other = i - random.below(i % stretch + 1);
        holes.swap(i, other);
        groups.swap(i, other);
    }
    let follows = |place: usize| places.get(place + 1) == Some(&(places[place] + 1));
    let is_stray = |&place: &usize| !follows(place) && (place == 0 || !follows(place - 1));
    let strays: Vec<_> = (0..count).filter(is_stray).collect();
    for (done, &place) in strays.iter().enumerate() {
        places.swap(place, strays[random.below(done + 1)]);
    }

    let (mut offsets, mut upper) = (vec![0; count], page.special());
    for &i in &places {
        upper -= holes[i] + tuples[i].extent().len();
        offsets[i] = upper;
    }
    let (mut varied, mut lps) = (page.clone(), 1..);
    for (i, group) in groups.iter().enumerate() {
        let own = ItemId::new(offsets[i], tuples[i].state(), tuples[i].length());
        for (&id, lp) in group[..group.len() - 1].iter().chain([&own]).zip(&mut lps) {
            varied.set_item_id(lp, id);
        }
    }
    varied
}
