//! Everything that the element shows outside its canvas.

use super::choices::{Lineup, SIZES};
use super::{Phase, StoreFigure, caption};
use compactify::words::{count, number};
use compactify_kit::{Choice, Fact, PlayerView, TableView};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[tsify(missing_as_null)]
pub struct StoreView {
    pub kinds: Vec<Choice>,
    pub kind: &'static str,
    pub sizes: Vec<Choice>,
    pub blocks: String,
    pub phases: Vec<Choice>,
    pub phase: Phase,
    /// The phase to offer when this one is over.
    pub next: Option<Choice>,
    pub tid: String,
    pub caption: String,
    pub counters: Vec<Fact>,
    /// The numbers of all the stores, when they are side by side.
    pub comparison: Option<TableView>,
    pub player: PlayerView,
    /// Whether there are marks to take back.
    pub marked: bool,
    /// Whether the stores are behind, and need the command `fill`.
    pub filling: bool,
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
        let finished = figure.is_read() && figure.player.is_finished();
        let kind = |lineup: &Lineup| Choice::new(lineup.name(), lineup.name());
        Self {
            kinds: Lineup::choices().iter().map(kind).collect(),
            kind: figure.lineup.name(),
            sizes: sizes(figure.table.size(), figure.table.real_size()),
            blocks: figure.table.size().to_string(),
            next: phases.get(figure.phase as usize + 1).filter(|_| finished).cloned(),
            phases,
            phase: figure.phase,
            tid: figure.tid().to_string(),
            caption: caption::of(figure),
            counters: counters(figure),
            comparison: (figure.lineup == Lineup::All).then(|| comparison(figure)),
            player: figure.player.view(),
            marked: figure.table.is_marked(),
            filling: figure.is_filling(),
            indexes_clean: figure.phase == Phase::Scan && finished,
        }
    }
}

/// The usual sizes, up to that of a real table, and the present one.
fn sizes(present: u32, real: Option<u32>) -> Vec<Choice> {
    let mut sizes = SIZES.to_vec();
    sizes.retain(|&size| real.is_none_or(|real| size < real));
    sizes.extend(real);
    if let Err(at) = sizes.binary_search(&present) {
        sizes.insert(at, present);
    }
    sizes.iter().map(|&size| Choice::new(size.to_string(), count(size as usize, "block"))).collect()
}

/// The numbers of the `nth` store that mean something in this phase.
fn measures(figure: &StoreFigure, nth: usize) -> Vec<(&'static str, usize)> {
    let mut measures = vec![("bytes", figure.shown().stores[nth].memory_bytes() as usize)];
    if figure.phase != Phase::Collect {
        let cost = figure.cost(nth);
        measures.extend([("comparisons", cost.comparisons), ("cache lines", cost.cache_lines)]);
    }
    measures
}

pub fn counters(figure: &StoreFigure) -> Vec<Fact> {
    let (shown, scanned) = (figure.shown(), figure.scanned());
    let mut counters = vec![("blocks read", shown.read as usize), ("dead TIDs", shown.tids())];
    if figure.lineup != Lineup::All {
        counters.extend(measures(figure, 0));
    }
    if figure.phase == Phase::Scan {
        counters[0] = ("lookups", scanned.len());
        counters.push(("entries removed", scanned.iter().filter(|entry| entry.dead).count()));
    }
    counters.into_iter().map(|(name, value)| Fact::new(name, number(value))).collect()
}

fn comparison(figure: &StoreFigure) -> TableView {
    let mut table = TableView {
        title: "Every store, up to this step".to_owned(),
        head: vec!["store".to_owned()],
        rows: Vec::new(),
    };
    table.head.extend(measures(figure, 0).iter().map(|&(name, _)| name.to_owned()));
    for (nth, kind) in figure.lineup.kinds().iter().enumerate() {
        let mut row = vec![kind.name().to_owned()];
        row.extend(measures(figure, nth).iter().map(|&(_, value)| number(value)));
        table.rows.push(row);
    }
    table
}
