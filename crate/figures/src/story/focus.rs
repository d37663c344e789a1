//! Which page a statement is shown on, and which of a crowded page's tuples get a card.

use compactify::page::{BlockNumber, ItemId, OffsetNumber, Page, Tid};
use compactify::story::{Changes, Moment};
use compactify_kit::close_up::Ruler;

/// A page with more than these is folded.
const MOST_ROWS: usize = 10;
const MOST_POINTERS: usize = 12;
/// Of a folded page, with the folds.
const MOST_FOLDED_ROWS: usize = 8;
const MOST_FOLDED_POINTERS: usize = 9;
/// So many of each kind of change are candidates for a card.
const SAMPLES: usize = 4;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Focus {
    pub block: BlockNumber,
    /// `None` if all are shown.
    pub shown: Option<Vec<OffsetNumber>>,
}

impl Focus {
    /// `wanted` are the tuples that the writer has asked for.
    pub fn new(
        moment: Moment<'_>,
        changes: &Changes,
        block: BlockNumber,
        wanted: &[Tid],
        last: &Self,
    ) -> Self {
        let moments = moment.before().into_iter().chain([moment]);
        let pages: Vec<&Page> =
            moments.filter_map(|moment| Some(&*moment.block(block)?.page)).collect();
        let is_roomy = |page: &&Page| {
            usize::from(page.max_offset()) <= MOST_POINTERS
                && Ruler::new(&[page]).height() <= MOST_ROWS
        };
        if pages.iter().all(is_roomy) {
            return Self { block, shown: None };
        }

        let mut candidates: Vec<OffsetNumber> = Vec::new();
        let updated =
            changes.updated.iter().flat_map(|update| update.old.into_iter().chain([update.new]));
        let updated: Vec<_> = updated.collect();
        let Changes { deleted, inserted, removed, locked, frozen, .. } = changes;
        // Beside each tuple that goes is one that stays, and so may move.
        let with_neighbours = |tids: &[Tid]| -> Vec<Tid> {
            tids.iter().flat_map(|&tid| [tid, Tid::new(tid.block, tid.offset + 1)]).collect()
        };
        let [deleted, removed] = [deleted, removed].map(|tids| with_neighbours(tids));
        for tids in [wanted, &updated, &deleted, inserted, &removed, locked, frozen] {
            let here = tids.iter().filter(|tid| tid.block == block).map(|tid| tid.offset);
            candidates.extend(here.take(SAMPLES));
        }
        // What the reader has just looked at stays, and the page's two ends fill what room is left.
        let seen = last.shown.iter().flatten().filter(|_| last.block == block);
        candidates.extend(seen.filter(|&&lp| pages[0].item_id(lp) != ItemId::UNUSED));
        let tuples = || pages[pages.len() - 1].tuples().map(|(lp, _)| lp);
        candidates.extend(tuples().next_back().into_iter().chain(tuples().take(2)));

        let mut shown = Vec::new();
        for lp in candidates {
            if !shown.contains(&lp) {
                shown.push(lp);
                shown.truncate(
                    shown.len() - usize::from(!pages.iter().all(|page| fits(page, &shown))),
                );
            }
        }
        // A fold of one tuple saves nothing.
        let lone = shown
            .iter()
            .map(|lp| lp + 1)
            .filter(|lp| !shown.contains(lp) && shown.contains(&(lp + 1)));
        let all = [shown.clone(), lone.collect()].concat();
        Self {
            block,
            shown: Some(if pages.iter().all(|page| fits(page, &all)) { all } else { shown }),
        }
    }

    pub fn shows(&self, lp: OffsetNumber) -> bool {
        self.shown.as_ref().is_none_or(|shown| shown.contains(&lp))
    }

    pub fn ruler(&self, page: &Page) -> Ruler {
        Ruler::folding(page, &|lp| self.shows(lp))
    }
}

fn fits(page: &Page, shown: &[OffsetNumber]) -> bool {
    let starts_chip =
        |&lp: &OffsetNumber| lp == 1 || shown.contains(&lp) || shown.contains(&(lp - 1));
    (1..=page.max_offset()).filter(starts_chip).count() <= MOST_FOLDED_POINTERS
        && Ruler::folding(page, &|lp| shown.contains(&lp)).height() <= MOST_FOLDED_ROWS
}

/// The page on which the most telling change happens. It stays the `last` one where it can.
pub fn busiest_block(moment: Moment<'_>, changes: &Changes, last: BlockNumber) -> BlockNumber {
    let blocks = |tids: &[Tid]| tids.iter().map(|tid| tid.block).collect();
    let updated = changes.updated.iter().map(|update| update.old.unwrap_or(update.new).block);
    let mut changed = moment.changed_blocks();
    changed.retain(|&block| moment.block(block).is_some());
    let kinds = [
        changes.pruned.clone(),
        updated.collect(),
        blocks(&changes.deleted),
        blocks(&changes.inserted),
        changed,
    ];
    match kinds.iter().find(|blocks| !blocks.is_empty()) {
        Some(blocks) if !blocks.contains(&last) => blocks[0],
        None if moment.block(last).is_none() => 0,
        _ => last,
    }
}
