//! The pass that is ready to play, and the conditions under which it runs.

use super::clock::Race;
use super::close_up::CloseUp;
use super::comparison::Comparison;
use super::lane::{Lane, Setting, Which};
use super::prediction::VerdictView;
use super::snapshot::{SnapshotMenu, Taken};
use super::{State, own, pace};
use compactify::compact::Algorithm;
use compactify::page::{HeapPage, Version, Xid};
use compactify_kit::if_full;
use std::borrow::Borrow;
use std::cell::OnceCell;

pub struct Conditions {
    pub version: Version,
    /// `None` follows the version.
    pub algorithm: Option<Algorithm>,
    pub rival: Option<Algorithm>,
    /// The user's own stays on offer while one of ours is chosen.
    pub own: Option<own::Function>,
    pub uses_own: bool,
    /// Whether the lanes play against one clock.
    pub races: bool,
    /// `None` if none is open.
    pub old_transaction: Option<Taken>,
    pub freeze: bool,
    /// Whether freezing and "all visible" are steps. Links count steps, so that must be asked for.
    pub shows_visibility: bool,
}

impl Default for Conditions {
    fn default() -> Self {
        Self {
            version: Version::DEFAULT,
            algorithm: None,
            rival: None,
            own: None,
            uses_own: false,
            races: false,
            old_transaction: None,
            freeze: false,
            shows_visibility: false,
        }
    }
}

impl Conditions {
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm.unwrap_or(Algorithm::of(self.version))
    }

    pub fn natural_rival(&self) -> Algorithm {
        if self.algorithm() == Algorithm::Sort { Algorithm::CopyBuffer } else { Algorithm::Sort }
    }

    /// The pass by the algorithm that is chosen.
    pub fn lane(&self, page: &HeapPage, pass: Which) -> Lane {
        let own = self.own.as_ref().filter(|_| self.uses_own);
        Lane::new(page, pass, self.algorithm(), own, self.setting(page))
    }

    /// The server's own conditions, with what the user has added.
    pub fn setting(&self, page: &HeapPage) -> Setting {
        let snapshot = if_full(|| self.old_transaction?.snapshot(page));
        let mut vacuum = page.server().conditions;
        let horizons = snapshot.iter().map(|snapshot| snapshot.xmin).chain(vacuum.oldest_xmin);
        let running = page.server().oldest_running().filter(|_| snapshot.is_some());
        vacuum.oldest_xmin = horizons.chain(running).reduce(Xid::older);
        vacuum.freeze = self.freeze;
        Setting { vacuum, snapshot, shows_visibility: self.shows_visibility || self.freeze }
    }
}

#[derive(Default)]
pub struct Plan {
    /// One for each algorithm on show.
    pub lanes: Vec<Lane>,
    /// The time at which each [`pace::Act`] ends.
    pub act_ends: [f64; 4],
    pub race: Option<Race>,
    pub snapshot_menu: Option<SnapshotMenu>,
    /// Of the user's check, which holds for this plan only.
    pub verdict: Option<VerdictView>,
    /// It runs every algorithm, so it waits until it is shown, and is kept for the next view.
    comparison: OnceCell<Comparison>,
    /// Likewise. Behind `dyn`, not even the code that frees it is linked into a light script.
    pub close_up: OnceCell<Box<dyn Borrow<CloseUp>>>,
}

impl Plan {
    pub fn new(State { page, pass, .. }: &State, conditions: &Conditions) -> Self {
        let mut lanes = vec![conditions.lane(page, *pass)];
        lanes.extend(
            conditions
                .rival
                .map(|rival| Lane::new(page, *pass, rival, None, conditions.setting(page))),
        );
        let act_ends = pace::schedule(&mut lanes);
        let snapshot_menu = if_full(|| SnapshotMenu::new(conditions.old_transaction?, page));
        Self { lanes, act_ends, snapshot_menu, ..Self::default() }
    }

    pub fn lane(&self, pane: usize) -> &Lane {
        self.lanes.get(pane).unwrap_or(&self.lanes[0])
    }

    /// If there are two lanes, and they have something to do.
    pub fn comparison(&self) -> Option<&Comparison> {
        let [first, rival] = &self.lanes[..] else { return None };
        let compare = || Comparison::new(first, rival);
        (!rival.steps.is_empty()).then(|| self.comparison.get_or_init(compare))
    }
}
