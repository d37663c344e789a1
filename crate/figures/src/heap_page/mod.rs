//! `<pg-heap-page>`: a page to edit, and a pass of VACUUM over it, always ready to play.

mod attributes;
mod caption;
mod clock;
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
mod own;
mod pace;
mod plan;
mod prediction;
mod sharing;
mod snapshot;
mod transfer;
mod view;

pub use command::{HeapCommand, HexJump, Tool};
pub use file::SurveyJob;
pub use view::HeapView;

use clock::{Race, Times};
use compactify::error::Result;
use compactify::page::columns::Columns;
use compactify::page::{BlockNumber, HeapPage, LpState, Version};
use compactify::random::Random;
use compactify_kit::{Attributes, IS_FULL, Play, Player, Transport};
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
    times: Times,
    /// The attributes, as they were last accepted.
    declared: Attributes,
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
            times: Times::default(),
            declared: Attributes::default(),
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
        let State { page, unpruned, .. } = &mut self.history.now;
        page.version = self.conditions.version;
        if let Some(unpruned) = unpruned {
            unpruned.version = page.version;
            page.clone_from(self.conditions.lane(unpruned, Which::First).result());
        }
        self.plan = Plan::new(&self.history.now, &self.conditions);
        if IS_FULL {
            self.times.follow(&self.plan.lanes[self.plan.lanes.len() - 1]);
            let race =
                self.conditions.races.then(|| Race::schedule(&mut self.plan.lanes, &self.times));
            if let Some((race, act_ends)) = race.flatten() {
                (self.plan.race, self.plan.act_ends) = (Some(race), act_ends);
            }
        }
        self.player.load(self.plan.lanes.iter().map(|lane| &lane.timeline));
    }

    /// Runs the same passes over the same page again, under other conditions.
    fn rerun(&mut self, change: impl FnOnce(&mut Conditions)) {
        change(&mut self.conditions);
        self.history.note.clear();
        self.replan();
    }

    /// Whether the pass on show has been played to its end, and so has happened.
    fn has_passed(&self) -> bool {
        self.player.is_finished() && !self.plan.lanes[0].steps.is_empty()
    }

    /// The page that an edit applies to.
    fn settled(&self) -> &HeapPage {
        if self.has_passed() {
            self.plan.lane(self.hand.lane).result()
        } else {
            &self.history.now.page
        }
    }

    /// The dead pointers that a second pass would free, once the first is over.
    fn waiting_pointers(&self) -> usize {
        let lane = &self.plan.lanes[0];
        let is_due =
            lane.which == Which::First && lane.problems.is_empty() && lane.fault().is_none();
        if is_due { lane.pass.after.page.pointers_in(LpState::Dead).count() } else { 0 }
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
        let had_passed = self.has_passed();
        self.player.apply(transport);
        if self.has_passed() && !had_passed {
            self.history.edits += 1;
            // For the table that closes a comparison.
            if IS_FULL && self.plan.lanes.len() > 1 && self.times.are_due() {
                self.times.measure();
            }
        }
        Ok(())
    }

    fn go_on(&mut self) -> Result<bool> {
        let is_due = self.waiting_pointers() > 0;
        if is_due {
            self.start_second_pass();
        }
        Ok(is_due)
    }

    fn go_back(&mut self) -> bool {
        let came_on = self.history.now.pass == Which::Second
            && self.history.past.back().is_some_and(|state| state.pass == Which::First);
        if came_on {
            self.undo();
            self.player.apply(Transport::Seek(1.0));
        }
        came_on
    }

    fn named_steps(&self) -> Vec<(&'static str, usize)> {
        let steps = self.plan.act_ends.map(|time| self.player.steps_done_at(time));
        ["pruned", "prepared", "moved"].into_iter().zip(steps).collect()
    }
}
