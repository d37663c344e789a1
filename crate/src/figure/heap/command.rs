//! What the element can ask of the figure.

use super::file::SurveyReport;
use super::hex::{WINDOW, window_start};
use super::{HeapFigure, Origin};
use crate::compact::Algorithm;
use crate::error::Result;
use crate::figure::{Direction, JobCommand, Spot, Transport};
use crate::page::{Outcome, Version};
use crate::sample::{Preset, Recipe};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// What a click on a tuple does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Tool {
    Delete,
    HotUpdate,
    Update,
    Inspect,
}

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum HeapCommand {
    Player(Transport),

    Hover(Spot),
    Press(Spot),
    Drag(Spot),
    Move(Direction),
    /// Uses a tool, or else the chosen one, on the tuple under the cursor.
    Use(Option<Tool>),
    Dismiss,

    /// As in the `delete` attribute.
    Delete(String),
    Insert,
    Churn,
    Settle {
        lp: u16,
        outcome: Outcome,
    },
    SecondPass,
    Undo,
    Reset,
    Preset(Preset),
    Generate(Recipe),

    Algorithm(Algorithm),
    Rival(Algorithm),
    Compare(bool),
    Postgres(u32),
    OldTransaction(bool),
    Tool(Tool),
    ListItems(bool),
    ShowHex(bool),
    Hex(HexJump),
    Columns(String),
    Table(String),

    Job(JobCommand<SurveyReport>),
    PickBlock(Spot),
}

#[derive(Clone, Copy, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum HexJump {
    Earlier,
    Later,
    /// Its end, where tuples were last.
    FreeSpace,
}

impl HeapFigure {
    pub(super) fn obey(&mut self, command: HeapCommand) -> Result<()> {
        use HeapCommand as C;
        match command {
            C::Player(transport) => {
                // The pseudocode takes the inspector's place while something runs.
                if !matches!(transport, Transport::Calm(_) | Transport::Speed(_)) {
                    self.cursor = None;
                }
                self.player.apply(transport);
            }

            C::Hover(spot) => self.hover(spot),
            C::Press(spot) => self.press(spot)?,
            C::Drag(spot) => self.drag(spot)?,
            C::Move(direction) => self.move_cursor(direction),
            C::Use(tool) => self.use_tool(tool.unwrap_or(self.tool))?,
            C::Dismiss => self.cursor = None,

            C::Delete(selection) => self.delete(&selection.parse()?)?,
            C::Insert => self.insert()?,
            C::Churn => self.churn()?,
            C::Settle { lp, outcome } => self.settle(lp, outcome)?,
            C::SecondPass => self.start_second_pass(),
            C::Undo => self.undo(),
            C::Reset => {
                self.replace(self.now.start.clone(), self.now.origin.clone(), String::new())
            }
            C::Preset(preset) => {
                self.replace(preset.build(self.version), Origin::Preset(preset), String::new());
            }
            C::Generate(recipe) => {
                let page = recipe.generate(self.version)?;
                self.replace(page, Origin::Generated(recipe), String::new());
            }

            C::Algorithm(algorithm) => self.replan(|figure| figure.algorithm = Some(algorithm)),
            C::Rival(algorithm) => self.replan(|figure| figure.rival = Some(algorithm)),
            C::Compare(on) => {
                self.replan(|figure| figure.rival = on.then(|| figure.natural_rival()))
            }
            C::Postgres(major) => {
                let version = Version::new(major)?;
                self.replan(|figure| figure.version = version);
            }
            C::OldTransaction(open) => self.replan(|figure| figure.old_transaction = open),
            C::Tool(tool) => self.tool = tool,
            C::ListItems(on) => self.lists_items = on,
            C::ShowHex(on) => self.shows_hex = on,
            C::Hex(HexJump::Earlier) => {
                self.hex_at = window_start(self.hex_at).saturating_sub(WINDOW)
            }
            C::Hex(HexJump::Later) => self.hex_at = window_start(self.hex_at + WINDOW),
            C::Hex(HexJump::FreeSpace) => {
                self.hex_at = self.settled().page.upper().saturating_sub(WINDOW)
            }
            C::Columns(text) => self.set_columns(text)?,
            C::Table(name) => self.table_name = name,

            C::Job(command) => self.take_in_survey(command),
            C::PickBlock(spot) => self.pick_block(spot),
        }
        Ok(())
    }

    /// Runs the same pass over the same page again, under other conditions.
    fn replan(&mut self, change: impl FnOnce(&mut Self)) {
        change(self);
        self.note.clear();
        self.plan();
    }

    fn natural_rival(&self) -> Algorithm {
        if self.algorithm() == Algorithm::Sort { Algorithm::CopyBuffer } else { Algorithm::Sort }
    }
}
