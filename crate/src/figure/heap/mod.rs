//! `<pg-heap-page>`: a page to edit, and a pass of VACUUM over it, always ready to play.

mod caption;
mod command;
mod comparison;
mod describe;
mod draw;
mod edit;
mod export;
mod file;
mod gesture;
mod hex;
mod inspector;
mod lane;
mod layout;
mod origin;
mod pace;
mod settings;
mod stage;
mod view;

pub use command::{HeapCommand, HexJump, Tool};
pub use file::SurveyJob;
pub use origin::{attributes_for, attributes_with_deletes};
pub use view::HeapView;

use super::{Attributes, Description, Export, Figure, Panel, Player, Runner, Transport, Upload};
use crate::compact::Algorithm;
use crate::error::Result;
use crate::page::columns::Columns;
use crate::page::{HeapPage, Version, Visibility, Xid};
use crate::random::Random;
use crate::scene::Scene;
use comparison::Comparison;
use file::{OpenFile, STRIP_PANE};
use gesture::{Cursor, Stroke};
use lane::{Lane, Which};
use layout::Layout;
use origin::{Origin, Script};
use std::cell::OnceCell;
use std::collections::VecDeque;

pub struct HeapFigure {
    now: State,
    history: VecDeque<State>,
    /// Counts the user's changes to the page, for the figures that share it.
    edits: u32,
    /// What the attributes want done to the page that `src` brings.
    script: Script,
    version: Version,
    /// `None` follows the version.
    algorithm: Option<Algorithm>,
    rival: Option<Algorithm>,
    old_transaction: bool,
    tool: Tool,
    random: Random,

    /// One for each algorithm on show, derived from the above by [`HeapFigure::plan`].
    lanes: Vec<Lane>,
    act_ends: [f64; 4],
    /// It runs every algorithm, so it waits until it is shown, and is kept for the next view.
    comparison: OnceCell<Comparison>,
    player: Player,

    cursor: Option<Cursor>,
    stroke: Option<Stroke>,
    /// What the last edit did, to open the caption with.
    note: String,
    lists_items: bool,
    shows_hex: bool,
    hex_at: usize,
    columns: Option<Columns>,
    columns_text: String,

    file: Option<OpenFile>,
    survey: Runner<SurveyJob>,
    /// For the commands that fetch a page.
    table_name: String,
}

/// What undo goes back to.
#[derive(Clone)]
struct State {
    /// The page before the pass on show.
    page: HeapPage,
    pass: Which,
    /// The page that "Reset" returns to, and where that came from.
    start: HeapPage,
    origin: Origin,
}

impl State {
    fn new(page: HeapPage, origin: Origin) -> Self {
        Self { start: page.clone(), page, pass: Which::First, origin }
    }
}

impl Default for HeapFigure {
    fn default() -> Self {
        let preset = origin::DEFAULT_PAGE;
        let mut figure = Self {
            now: State::new(preset.build(Version::LATEST), Origin::Preset(preset)),
            history: VecDeque::new(),
            edits: 0,
            script: Script::default(),
            version: Version::LATEST,
            algorithm: None,
            rival: None,
            old_transaction: false,
            tool: Tool::Delete,
            random: Random::new(1),
            lanes: Vec::new(),
            act_ends: [0.0; 4],
            comparison: OnceCell::new(),
            player: Player::default(),
            cursor: None,
            stroke: None,
            note: String::new(),
            lists_items: false,
            shows_hex: false,
            hex_at: 0,
            columns: None,
            columns_text: String::new(),
            file: None,
            survey: Runner::default(),
            table_name: String::new(),
        };
        figure.plan();
        figure
    }
}

impl HeapFigure {
    /// Shows the page that `other` has, with its history, under this figure's own conditions.
    pub fn adopt(&mut self, other: &Self) {
        self.history.clone_from(&other.history);
        // A second pass would leave nothing to compare.
        let pruning = (other.now.pass == Which::Second).then(|| self.history.pop_back());
        self.now = pruning.flatten().unwrap_or_else(|| other.now.clone());
        self.close_file();
        (self.cursor, self.note) = (None, String::new());
        self.plan();
    }

    /// Runs the pass by each algorithm, and rewinds to its start.
    fn plan(&mut self) {
        self.now.page.version = self.version;
        let algorithms = [self.algorithm()].into_iter().chain(self.rival);
        let lane =
            |algorithm| Lane::new(&self.now.page, self.now.pass, algorithm, self.oldest_xmin());
        self.lanes = algorithms.map(lane).collect();
        self.act_ends = pace::schedule(&mut self.lanes);
        self.comparison.take();
        self.player.load(self.lanes.iter().map(|lane| &lane.timeline));
    }

    fn algorithm(&self) -> Algorithm {
        self.algorithm.unwrap_or(Algorithm::of(self.version))
    }

    /// The old transaction began before any of the page's deletes.
    fn oldest_xmin(&self) -> Option<Xid> {
        self.old_transaction.then(|| Visibility::new(&self.now.page.page, None).oldest_deleter())?
    }

    /// The page that an edit applies to: a pass counts once it has been played to its end.
    fn settled(&self) -> &HeapPage {
        if self.player.is_finished() { &self.lanes[0].pass.after } else { &self.now.page }
    }

    fn lane(&self, pane: usize) -> &Lane {
        self.lanes.get(pane).unwrap_or(&self.lanes[0])
    }
}

impl Figure for HeapFigure {
    type Command = HeapCommand;
    type View = HeapView;

    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()> {
        self.follow(now, before)
    }

    fn describe(&self, with_data: bool) -> Result<Description> {
        describe::figure(self, with_data)
    }

    fn apply(&mut self, command: HeapCommand) -> Result<()> {
        self.obey(command)
    }

    fn view(&self) -> HeapView {
        HeapView::of(self)
    }

    fn scene(&self, pane: usize, width: f32) -> Scene {
        if pane == STRIP_PANE {
            return self.strip_scene(width);
        }
        let lane = self.lane(pane);
        let pointed = self.cursor.map(|cursor| cursor.lp);
        draw::lane(lane, self.player.moment(&lane.timeline), pointed, &Layout::new(width))
    }

    fn panels(&self) -> Vec<Panel> {
        let panel = |lane: &Lane| {
            let view = view::LaneView::new(lane, self.player.moment(&lane.timeline), "");
            Panel::new(lane.algorithm.about().label, view.caption, view.counters)
        };
        self.lanes.iter().map(panel).collect()
    }

    fn player(&self) -> Option<&Player> {
        Some(&self.player)
    }

    fn named_steps(&self) -> Vec<(&'static str, usize)> {
        let steps = self.act_ends.map(|time| self.player.steps_done_at(time));
        ["pruned", "prepared", "moved"].into_iter().zip(steps).collect()
    }

    fn drive(&mut self, transport: Transport) -> Result<()> {
        self.obey(HeapCommand::Player(transport))
    }

    fn private_data(&self) -> Option<u32> {
        let has_rows = self.now.origin.is_imported() && self.now.page.knows("t_data");
        has_rows.then(|| super::share::fingerprint([&*self.now.start.page]))
    }

    fn open(&mut self, input: &[u8], upload: Upload) -> Result<()> {
        self.open_upload(input, upload)
    }

    fn export(&self, name: &str) -> Result<Export> {
        self.file_named(name)
    }
}
