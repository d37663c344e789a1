//! What the element can ask of the figure.

use super::choices::table_size;
use super::table::Table;
use super::{Phase, PrunedPage, StoreFigure, StoreView};
use compactify::error::Result;
use compactify_kit::handover::RealTable;
use compactify_kit::{Direction, Figure, Spot, Transport};
use serde::Deserialize;
use tsify::Tsify;

#[derive(Clone, Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum StoreCommand {
    Player(Transport),
    Phase(Phase),
    /// As the attribute `kind`.
    Kind(String),
    /// As the attribute `blocks`.
    Blocks(String),
    /// Looks up a TID as it was typed.
    Lookup(String),
    Press(Spot),
    /// Marks dead all that lies between two corners on the map.
    Sweep(Spot, Spot),
    /// Moves the keyboard's cursor over the map.
    Move(Direction),
    /// Presses the pointer under the cursor.
    Use,
    /// Takes back all marks.
    Reset,
    /// Follows the page of a `<pg-heap-page>`.
    Page(PrunedPage),
    /// The same, with the rest of its table as a `RealTable` reads it. With no text, the other
    /// blocks are made up again.
    Table(PrunedPage, String),
    /// Goes on reading a large table. Due for as long as the view says `filling`.
    Fill,
}

impl Figure for StoreFigure {
    const TAG: &str = "pg-tid-store";
    type Command = StoreCommand;
    type View = StoreView;

    fn apply(&mut self, command: StoreCommand) -> Result<()> {
        match command {
            StoreCommand::Player(transport) => {
                self.cursor = self.cursor.filter(|_| matches!(transport, Transport::Calm(_)));
                self.player.apply(transport);
            }
            StoreCommand::Phase(phase) => {
                (self.phase, self.cursor) = (phase, None);
                self.plan();
            }
            StoreCommand::Kind(name) => {
                let (lineup, tid, size) = (name.parse()?, self.tid(), self.table.size());
                let is_asked = self.chosen.is_some() || self.phase == Phase::Lookup;
                self.chosen = is_asked.then_some(tid);
                let was_inside = self.table.blocks.contains(&tid.block);
                self.show(lineup);
                // Another store answers the same question, so the table must still have that block.
                if is_asked && was_inside && !self.table.blocks.contains(&tid.block) {
                    self.blocks = Some(size);
                    self.start_over();
                }
            }
            StoreCommand::Blocks(text) => {
                self.blocks = Some(table_size(&text)?);
                self.start_over();
                self.forget_stray_tid();
            }
            StoreCommand::Lookup(text) => self.look_up(text.parse()?),
            StoreCommand::Press(spot) => self.press(spot)?,
            StoreCommand::Sweep(from, to) => self.sweep(from, to),
            StoreCommand::Move(direction) => self.move_cursor(direction),
            StoreCommand::Use => self.use_pointer(self.anchor())?,
            StoreCommand::Reset => {
                self.table.unmark();
                self.show(self.lineup);
            }
            StoreCommand::Page(page) => {
                self.table.follow(&page);
                self.follows_page = true;
                self.show(self.lineup);
            }
            StoreCommand::Table(page, text) => {
                let real = (!text.is_empty()).then(|| RealTable::read(text)).transpose()?;
                (self.table, self.blocks) = (Table::around(&page, 1), None);
                self.table.real = real;
                self.apply(StoreCommand::Page(page))?;
                self.forget_stray_tid();
            }
            StoreCommand::Fill => {}
        }
        self.fill()
    }

    fn view(&self) -> StoreView {
        StoreView::of(self)
    }
}
