//! Everything that the element shows outside its canvas.

use super::{Phase, StoreFigure};
use crate::figure::{Choice, Fact, Moment, PlayerView};
use crate::store::TidStore;
use crate::words::{agree, count, number};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct StoreView {
    pub phases: Vec<Choice>,
    pub phase: Phase,
    /// The phase to offer when this one is over.
    pub next: Option<Choice>,
    pub tid: String,
    pub caption: String,
    pub counters: Vec<Fact>,
    pub player: PlayerView,
    /// Whether the scan is over, so that the page's pointers can be freed.
    pub indexes_clean: bool,
}

impl StoreView {
    pub fn of(figure: &StoreFigure) -> Self {
        let labels = ["Collect", "Look up", "Scan the index"];
        let phases: Vec<_> = Phase::ALL
            .iter()
            .zip(labels)
            .map(|(phase, label)| Choice::new(phase.name(), label))
            .collect();
        let finished = figure.player.is_finished();
        let (caption, counters) = match figure.phase {
            Phase::Collect => collecting(figure, figure.moment()),
            Phase::Lookup => looking_up(figure),
            Phase::Scan => scanning(figure, figure.moment()),
        };
        Self {
            next: phases.get(figure.phase as usize + 1).filter(|_| finished).cloned(),
            phases,
            phase: figure.phase,
            tid: figure.tid().to_string(),
            caption,
            counters,
            player: figure.player.view(),
            indexes_clean: figure.phase == Phase::Scan && finished,
        }
    }
}

fn counters(store: &TidStore, lookups: usize, comparisons: usize, removed: usize) -> Vec<Fact> {
    let counters = [
        ("dead TIDs", store.len() as usize),
        ("bytes", store.memory_bytes() as usize),
        ("lookups", lookups),
        ("comparisons", comparisons),
        ("entries removed", removed),
    ];
    counters.map(|(name, value)| Fact::new(name, number(value))).into()
}

fn collecting(figure: &StoreFigure, moment: Option<Moment>) -> (String, Vec<Fact>) {
    let table = &figure.table;
    let caption = match moment.map(|moment| &table.blocks[moment.step]) {
        None => format!(
            "Pruning leaves {} on the page, block {}. Press play to collect {} with those of the other blocks.",
            count(table.own_block().dead().len(), "dead pointer"),
            table.own,
            agree(table.own_block().dead().len(), "its TID", "their TIDs")
        ),
        Some(block) => format!(
            "Block {}{} adds {}. VACUUM reads blocks in order, so the array is sorted from the start.",
            block.number,
            if block.number == table.own { ", the page," } else { "" },
            count(block.dead().len(), "dead TID")
        ),
    };
    (caption, counters(&figure.store_after(moment.map_or(0, Moment::steps_done)), 0, 0, 0))
}

fn looking_up(figure: &StoreFigure) -> (String, Vec<Fact>) {
    let steps = figure.search().map(|(_, explanation)| explanation.steps).unwrap_or_default();
    let caption = match steps.last() {
        Some(step) => step.caption.clone(),
        None => format!(
            "Is {} dead? Step through the search, or pick another TID by clicking or typing.",
            figure.tid()
        ),
    };
    let comparisons = steps.iter().map(|step| step.comparisons).sum();
    (caption, counters(&figure.store, steps.len().min(1), comparisons, 0))
}

fn scanning(figure: &StoreFigure, moment: Option<Moment>) -> (String, Vec<Fact>) {
    let table = &figure.table;
    let seen = &figure.scan[..moment.map_or(0, |moment| moment.step + 1).min(figure.scan.len())];
    let removed = seen.iter().filter(|(dead, _)| *dead).count();
    let caption = match (moment, figure.search()) {
        (None, _) => format!(
            "An index is sorted by key, not by TID, so VACUUM asks the store about all {}.",
            count(table.index.len(), "entry")
        ),
        (Some(_), Some((tid, explanation))) => format!(
            "Entry {} points at {tid}, which {}.",
            number(seen.len()),
            if explanation.found {
                "is in the store: it drops out"
            } else {
                "is not in the store: it stays"
            }
        ),
        (Some(_), None) => format!(
            "The index has lost {}, and no longer leads to a dead pointer. The second pass makes them unused, {} of them on the page.",
            count(removed, "entry"),
            number(table.own_block().dead().len())
        ),
    };
    let comparisons = seen.last().map_or(0, |&(_, comparisons)| comparisons);
    (caption, counters(&figure.store, seen.len(), comparisons, removed))
}
