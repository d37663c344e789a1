//! What the element can ask of the figure.

use super::file::{SurveyReport, TableCommand, full_only};
use super::hex::{WINDOW, window_start};
use super::snapshot::Taken;
use super::{HeapFigure, HeapView, Origin};
use compactify::bench::race::Timing;
use compactify::compact::Algorithm;
use compactify::error::Result;
use compactify::page::{Outcome, Version, Xid};
use compactify::sample::{Preset, Recipe};
use compactify_kit::{
    Direction, Figure, IS_FULL, JobCommand, Play, Spot, Transport, Work, if_full, require_full,
};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// What a click on a tuple does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum Tool {
    #[default]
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
    OwnAlgorithm,
    Rival(Algorithm),
    Race(bool),
    Measure,
    Timed(#[serde(with = "full_only")] JobCommand<Vec<Timing>>),
    Compare(bool),
    Postgres(u32),
    OldTransaction(bool),
    /// Puts its snapshot before this transaction.
    Snapshot(u32),
    Freeze(bool),
    ShowVisibility(bool),
    CloseUp(bool),
    Tool(Tool),
    ListItems(bool),
    ShowHex(bool),
    Hex(HexJump),
    Columns(String),
    /// As they are being typed: they apply if they can be read.
    DraftColumns(String),
    /// Does nothing but bring the full script, which has what that drawer shows.
    ShowOpener,
    Table(String),
    TableBlock(u32),
    /// The page after a real VACUUM, as it was pasted.
    Check(String),

    Job(#[serde(with = "full_only")] JobCommand<SurveyReport>),
    Report(#[serde(with = "full_only")] TableCommand),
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

impl Figure for HeapFigure {
    const TAG: &str = "pg-heap-page";
    type Command = HeapCommand;
    type View = HeapView;

    fn apply(&mut self, command: HeapCommand) -> Result<()> {
        use HeapCommand as C;
        let is_shared = matches!(command, C::Postgres(_) | C::OldTransaction(_) | C::Snapshot(_))
            || matches!(command, C::Freeze(_) | C::Columns(_) | C::DraftColumns(_));
        match command {
            C::Player(transport) => self.drive(transport)?,

            C::Hover(spot) => self.hover(self.on_picture(spot)),
            C::Press(spot) => self.press(self.on_picture(spot))?,
            C::Drag(spot) => self.drag(self.on_picture(spot))?,
            C::Move(direction) => self.move_cursor(direction),
            C::Use(tool) => self.use_tool(tool.unwrap_or(self.hand.tool))?,
            C::Dismiss => self.hand.cursor = None,

            C::Delete(selection) => self.delete(&selection.parse()?)?,
            C::Insert => self.insert()?,
            C::Churn => self.churn()?,
            C::SecondPass => self.start_second_pass(),
            C::Undo => self.undo(),
            C::Reset => self.replace(
                self.history.now.start.clone(),
                self.history.now.origin.clone(),
                String::new(),
            ),
            C::Preset(preset) => {
                self.replace(
                    preset.build(self.conditions.version),
                    Origin::Preset(preset),
                    String::new(),
                );
            }
            C::Generate(recipe) => {
                let page = recipe.generate(self.conditions.version)?;
                self.replace(page, Origin::Generated(recipe), String::new());
            }

            C::Algorithm(algorithm) => {
                self.rerun(|now| (now.algorithm, now.uses_own) = (Some(algorithm), false))
            }
            C::Rival(algorithm) => self.rerun(|now| now.rival = Some(algorithm)),
            C::Compare(on) => self.rerun(|now| {
                (now.rival, now.races) = (on.then(|| now.natural_rival()), on && now.races)
            }),
            C::Postgres(major) => self.change_version(Version::new(major)?),
            C::Tool(tool) => self.hand.tool = tool,
            C::ListItems(on) => self.drawers.lists_items = on,
            C::ShowHex(false) => self.drawers.shows_hex = false,

            // The code of the arms below is not linked into a light script.
            _ if !IS_FULL => require_full!(),
            C::Settle { lp, outcome } => self.settle(lp, outcome)?,
            C::OwnAlgorithm => self.rerun(|now| now.uses_own = now.own.is_some()),
            C::Race(on) => {
                self.rerun(|now| now.races = on);
                self.prepare()?;
            }
            C::Measure => self.times.measure(),
            C::Timed(command) => self.take_in_times(command),
            C::OldTransaction(open) => {
                self.rerun(|now| now.old_transaction = open.then_some(Taken::BeforeTheDeletes))
            }
            C::Snapshot(xid) => {
                self.rerun(|now| now.old_transaction = Some(Taken::Before(Xid(xid))))
            }
            C::Freeze(on) => self.rerun(|now| now.freeze = on),
            C::ShowVisibility(on) => self.rerun(|now| {
                (now.shows_visibility, now.freeze) = (on, on && now.freeze);
            }),
            C::CloseUp(on) => self.wants_close_up = on,
            C::ShowHex(true) => self.drawers.shows_hex = true,
            C::Hex(HexJump::Earlier) => {
                self.drawers.hex_at = window_start(self.drawers.hex_at).saturating_sub(WINDOW)
            }
            C::Hex(HexJump::Later) => {
                self.drawers.hex_at = window_start(self.drawers.hex_at + WINDOW)
            }
            C::Hex(HexJump::FreeSpace) => {
                self.drawers.hex_at = self.settled().page.upper().saturating_sub(WINDOW)
            }
            C::Columns(text) => self.set_columns(text)?,
            C::DraftColumns(text) => _ = self.set_columns(text),
            C::ShowOpener => {}
            C::Table(name) => self.drawers.table_name = name,
            C::TableBlock(block) => self.drawers.table_block = block,
            C::Check(after) => self.check(&after)?,

            C::Job(command) => self.take_in_survey(command),
            C::Report(command) => self.change_report(command)?,
            C::PickBlock(spot) => self.uploads.pick_block(spot),
        }
        self.history.edits += u32::from(is_shared);
        if_full(|| self.follow_table());
        Ok(())
    }

    fn view(&self) -> HeapView {
        HeapView::of(self)
    }

    fn adopt(&mut self, other: &Self) {
        self.share_page_of(other);
    }
}

impl HeapFigure {
    /// An algorithm that was the old version's own follows it. Any other stays, and says so.
    fn change_version(&mut self, version: Version) {
        self.rerun(|now| {
            if now.algorithm == Some(Algorithm::of(now.version)) && now.rival.is_none() {
                now.algorithm = None;
            }
            now.version = version;
        });
        let [chosen, own] =
            [self.plan.lanes[0].about(), Algorithm::of(version).about()].map(|it| it.label);
        if chosen != own {
            self.history.note = format!(
                "PostgreSQL {} itself uses “{own}”, but “{chosen}” is chosen.",
                version.major()
            );
        }
    }
}
