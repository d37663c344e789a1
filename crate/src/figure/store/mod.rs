//! `<pg-tid-store>`: dead TIDs go into a store, which then answers an index scan.

mod array;
mod draw;
mod layout;
mod table;
mod view;

pub use table::PrunedPage;
pub use view::StoreView;

use super::{Attributes, Figure, Moment, Player, Spot, Timeline, Transport};
use crate::compact::Algorithm;
use crate::error::{Error, Result, choose};
use crate::page::{Tid, Version};
use crate::sample::Preset;
use crate::scene::Scene;
use crate::store::{DEFAULT_BUDGET, Explanation, StoreKind, TidStore};
use crate::vacuum::first_pass;
use layout::Layout;
use serde::{Deserialize, Serialize};
use table::Table;
use tsify::Tsify;

/// The three things that happen to a store, each with a timeline of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Collect,
    Lookup,
    Scan,
}

impl Phase {
    const ALL: &[Self] = &[Self::Collect, Self::Lookup, Self::Scan];

    fn name(self) -> &'static str {
        ["collect", "lookup", "scan"][self as usize]
    }
}

impl std::str::FromStr for Phase {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        choose("phase", name, Self::ALL, Self::name)
    }
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum StoreCommand {
    Player(Transport),
    Phase(Phase),
    /// Looks up a TID as it was typed.
    Lookup(String),
    Press(Spot),
    /// Follows the page of a `<pg-heap-page>`.
    Page(PrunedPage),
}

pub struct StoreFigure {
    kind: StoreKind,
    table: Table,
    phase: Phase,
    /// `None` picks one of the page's dead TIDs.
    chosen: Option<Tid>,

    /// With all the table's dead TIDs.
    store: TidStore,
    /// For each index entry, what the store answered and the comparisons up to there.
    scan: Vec<(bool, usize)>,
    timeline: Timeline,
    player: Player,
}

impl Default for StoreFigure {
    fn default() -> Self {
        let page = Preset::Churned.build(Version::LATEST);
        let pruned = first_pass(&page, Algorithm::Pg14, None).expect("presets are sound").after;
        let mut figure = Self {
            kind: StoreKind::Array,
            table: Table::around(&PrunedPage::of(&pruned)),
            phase: Phase::Collect,
            chosen: None,
            store: TidStore::new(StoreKind::Array, DEFAULT_BUDGET),
            scan: Vec::new(),
            timeline: Timeline::default(),
            player: Player::default(),
        };
        figure.plan();
        figure
    }
}

impl StoreFigure {
    /// Fills the store, runs the index past it, and rewinds to the start of the phase.
    fn plan(&mut self) {
        self.store = self.store_after(self.table.blocks.len());
        self.scan.clear();
        if self.phase == Phase::Scan {
            let mut comparisons = 0;
            for &tid in &self.table.index {
                let Explanation { found, steps, .. } = self.store.explain(tid);
                comparisons += steps.iter().map(|step| step.comparisons).sum::<usize>();
                self.scan.push((found, comparisons));
            }
        }

        self.timeline = Timeline::default();
        match self.phase {
            Phase::Collect => self.timeline.chapter(self.table.blocks.len(), 1.2, 8.0),
            Phase::Lookup => {
                self.timeline.chapter(self.store.explain(self.tid()).steps.len(), 1.2, 12.0)
            }
            Phase::Scan => {
                self.timeline.chapter(self.scan.len(), 1.0, 8.0);
                self.timeline.chapter(1, 1.5, 6.0);
            }
        }
        self.player.load([&self.timeline]);
    }

    fn store_after(&self, blocks: usize) -> TidStore {
        let mut store = TidStore::new(self.kind, DEFAULT_BUDGET);
        for block in &self.table.blocks[..blocks] {
            store.add_block(block.number, &block.dead()).expect("a small table's blocks ascend");
        }
        store
    }

    fn tid(&self) -> Tid {
        self.chosen.unwrap_or_else(|| self.table.example())
    }

    fn moment(&self) -> Option<Moment> {
        self.player.moment(&self.timeline)
    }

    /// The TID that is being looked up, and the steps of its search that have been taken.
    fn search(&self) -> Option<(Tid, Explanation)> {
        let step = self.moment().map(|moment| moment.step);
        let tid = match self.phase {
            Phase::Collect => return None,
            Phase::Lookup => self.tid(),
            Phase::Scan => *self.table.index.get(step?)?,
        };
        let mut explanation = self.store.explain(tid);
        if self.phase == Phase::Lookup {
            explanation.steps.truncate(step.map_or(0, |step| step + 1));
        }
        Some((tid, explanation))
    }

    fn look_up(&mut self, tid: Tid) {
        (self.phase, self.chosen) = (Phase::Lookup, Some(tid));
        self.plan();
        self.player.apply(Transport::Forward);
    }
}

impl Figure for StoreFigure {
    type Command = StoreCommand;
    type View = StoreView;

    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()> {
        let (kind, phase, tid) = (
            now.read("kind", |name| {
                choose("drawn store", name, &[StoreKind::Array], StoreKind::name)
            })?,
            now.parsed("phase")?,
            now.parsed("tid")?,
        );
        if now.differ(before, &["kind"]) {
            self.kind = kind.unwrap_or(StoreKind::Array);
        }
        if now.differ(before, &["phase", "tid"]) {
            self.phase =
                phase.unwrap_or(if tid.is_some() { Phase::Lookup } else { Phase::Collect });
            self.chosen = tid;
        }
        self.plan();
        Ok(())
    }

    fn apply(&mut self, command: StoreCommand) -> Result<()> {
        match command {
            StoreCommand::Player(transport) => self.player.apply(transport),
            StoreCommand::Phase(phase) => {
                self.phase = phase;
                self.plan();
            }
            StoreCommand::Lookup(text) => self.look_up(text.parse()?),
            StoreCommand::Press(spot) => {
                if let Some(tid) =
                    draw::tid_at(self, &Layout::new(spot.width, &self.table), spot.point())
                {
                    self.look_up(tid);
                }
            }
            StoreCommand::Page(page) => {
                self.table = Table::around(&page);
                self.plan();
            }
        }
        Ok(())
    }

    fn view(&self) -> StoreView {
        StoreView::of(self)
    }

    fn scene(&self, _pane: usize, width: f32) -> Scene {
        draw::figure(self, &Layout::new(width, &self.table))
    }
}
