//! `<pg-heap-page>`: a page to edit, and a pass of VACUUM over it, always ready to play.

mod attributes;
mod caption;
mod close_up;
mod command;
mod comparison;
mod describe;
mod doubts;
mod draw;
mod edit;
mod export;
mod file;
mod gesture;
mod hex;
mod history;
mod inspector;
mod lane;
mod origin;
mod pace;
mod plan;
mod prediction;
mod snapshot;
mod transfer;
mod view;

pub use command::{HeapCommand, HexJump, Tool};
pub use file::SurveyJob;
pub use view::HeapView;

use compactify::error::Result;
use compactify::page::columns::Columns;
use compactify::page::{BlockNumber, HeapPage, Version};
use compactify::random::Random;
use compactify_kit::{Play, Player, Transport, Work};
use file::Uploads;
use gesture::Hand;
use history::{History, State};
use lane::Which;
use origin::{Origin, Script};
use plan::{Conditions, Plan};

pub struct HeapFigure {
    history: History,
    conditions: Conditions,
    /// Follows from the two above, by [`HeapFigure::replan`].
    plan: Plan,
    player: Player,
    /// It holds only for as long as the page has few pointers.
    wants_close_up: bool,
    hand: Hand,
    drawers: Drawers,
    uploads: Uploads,
    /// What the attributes want done to the page that `src` brings.
    script: Script,
    random: Random,
}

/// What the user has opened and typed below the picture.
#[derive(Default)]
struct Drawers {
    lists_items: bool,
    shows_hex: bool,
    hex_at: usize,
    columns: Option<Columns>,
    columns_text: String,
    /// For the commands that fetch a page.
    table_name: String,
    table_block: BlockNumber,
}

impl Default for HeapFigure {
    fn default() -> Self {
        let preset = origin::DEFAULT_PAGE;
        let mut figure = Self {
            history: History::new(State::new(
                preset.build(Version::DEFAULT),
                Origin::Preset(preset),
            )),
            conditions: Conditions::default(),
            plan: Plan::default(),
            player: Player::default(),
            wants_close_up: false,
            hand: Hand::default(),
            drawers: Drawers::default(),
            uploads: Uploads::default(),
            script: Script::default(),
            random: Random::new(1),
        };
        figure.replan();
        figure
    }
}

impl HeapFigure {
    /// Runs the pass by each algorithm, and rewinds to its start.
    fn replan(&mut self) {
        self.history.now.page.version = self.conditions.version;
        self.plan = Plan::new(&self.history.now, &self.conditions);
        self.player.load(self.plan.lanes.iter().map(|lane| &lane.timeline));
    }

    /// The page that an edit applies to: a pass counts once it has been played to its end.
    fn settled(&self) -> &HeapPage {
        let lane = &self.plan.lanes[0];
        match self.player.is_finished() && !lane.steps.is_empty() {
            true => &lane.pass.after,
            false => &self.history.now.page,
        }
    }
}

impl Play for HeapFigure {
    fn player(&self) -> Option<&Player> {
        Some(&self.player)
    }

    fn drive(&mut self, transport: Transport) -> Result<()> {
        // The pseudocode takes the inspector's place while something runs.
        if !matches!(transport, Transport::Calm(_) | Transport::Speed(_)) {
            self.hand.cursor = None;
        }
        self.player.apply(transport);
        Ok(())
    }

    fn named_steps(&self) -> Vec<(&'static str, usize)> {
        let steps = self.plan.act_ends.map(|time| self.player.steps_done_at(time));
        ["pruned", "prepared", "moved"].into_iter().zip(steps).collect()
    }
}

impl Work for HeapFigure {}
