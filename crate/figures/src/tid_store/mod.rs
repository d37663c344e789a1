//! `<pg-tid-store>`: dead TIDs go into a store, which then answers an index scan.

mod attributes;
mod caption;
mod choices;
mod collection;
mod command;
mod draw;
mod gesture;
mod script;
mod table;
mod view;

pub use choices::Phase;
pub use command::StoreCommand;
pub use view::StoreView;

use choices::Lineup;
use collection::Collection;
use compactify::error::Result;
use compactify::job::Clock;
use compactify::page::Tid;
use compactify::store::TidStore;
use compactify_kit::handover::PrunedPage;
use compactify_kit::{Figure, Files, Moment, Play, Player, Transport, Work};
use draw::picture::Subject;
use script::{Cost, Entry, Script};
use table::{Pointer, Table};

pub struct StoreFigure {
    lineup: Lineup,
    /// The table's size. `None` leaves it to the store.
    blocks: Option<u32>,
    table: Table,
    /// Whether the real page belongs to another figure, and so cannot be marked here.
    follows_page: bool,
    phase: Phase,
    /// `None` picks one of the page's dead TIDs.
    chosen: Option<Tid>,
    /// Where the user is at work on the map.
    cursor: Option<Tid>,

    /// The stores of the whole table. They last until the table or the lineup changes.
    whole: Collection,
    /// The same stores as far as the player has collected.
    growing: Collection,
    script: Script,
    player: Player,
}

impl Default for StoreFigure {
    fn default() -> Self {
        let lineup = Lineup::DEFAULT;
        let table = Table::around(&PrunedPage::example(), lineup.telling_size());
        let mut figure = Self {
            lineup,
            blocks: None,
            follows_page: false,
            phase: Phase::Collect,
            chosen: None,
            cursor: None,
            whole: Collection::new(lineup.kinds(), &table),
            growing: Collection::new(lineup.kinds(), &table),
            table,
            script: Script::default(),
            player: Player::default(),
        };
        figure.fill().expect("a few blocks fit");
        figure
    }
}

impl StoreFigure {
    /// Empties the stores, after a change to the table or the lineup.
    fn start_over(&mut self) {
        let blocks = self.blocks.or(self.table.real_size());
        self.table.resize(blocks.unwrap_or(self.lineup.telling_size()));
        self.cursor = self.cursor.filter(|cursor| self.table.blocks.contains(&cursor.block));
        self.whole = Collection::new(self.lineup.kinds(), &self.table);
        self.growing = Collection::new(self.lineup.kinds(), &self.table);
        self.plan();
    }

    /// Rewinds to the start of the phase. There is nothing to play until the table has been read.
    fn plan(&mut self) {
        self.script = match self.phase {
            _ if !self.is_read() => Script::default(),
            Phase::Collect => Script::collect(&self.table),
            Phase::Lookup => Script::lookup(&self.whole.stores, self.tid()),
            Phase::Scan => Script::scan(&self.whole.stores, &self.table),
        };
        self.player.load([&self.script.timeline]);
    }

    /// Does one slice of whatever reading is due.
    fn fill(&mut self) -> Result<()> {
        if !self.is_read() {
            self.whole.approach(&self.table, self.table.size())?;
            self.plan();
        } else if let Some(blocks) = self.blocks_collected() {
            self.growing.approach(&self.table, blocks)?;
        }
        Ok(())
    }

    fn is_read(&self) -> bool {
        self.whole.read == self.table.size()
    }

    fn is_filling(&self) -> bool {
        !self.is_read() || self.blocks_collected().is_some_and(|due| due != self.growing.read)
    }

    /// How far the player has collected, if it is partway through the table.
    fn blocks_collected(&self) -> Option<u32> {
        let blocks = *self.script.reads.get(self.moment()?.step)?;
        (blocks < self.table.size()).then_some(blocks)
    }

    /// The stores on display. Before collecting starts they are whole, to show where it leads.
    fn shown(&self) -> &Collection {
        if self.blocks_collected().is_some() { &self.growing } else { &self.whole }
    }

    fn tid(&self) -> Tid {
        self.chosen.unwrap_or_else(|| self.table.example())
    }

    fn moment(&self) -> Option<Moment> {
        self.player.moment(&self.script.timeline)
    }

    /// The index entries that the scan has reached.
    fn scanned(&self) -> &[Entry] {
        let steps = self.moment().map_or(0, |moment| moment.step + 1);
        &self.script.entries[..steps.min(self.script.entries.len())]
    }

    /// The TID that the picture is about.
    fn focus(&self) -> Tid {
        let now = match self.phase {
            Phase::Lookup => None,
            Phase::Collect => {
                self.cursor.or(self.moment().and(self.shown().newest)).or_else(|| {
                    // A TID that was looked up in vain would leave most of the picture blank.
                    let is_dead = self.table.pointer(self.tid()) == Some(Pointer::Dead);
                    (!is_dead).then(|| self.table.example())
                })
            }
            Phase::Scan => self.scanned().last().map(|entry| entry.tid),
        };
        now.unwrap_or_else(|| self.tid())
    }

    /// The way to the focus through `store`, and how much of it has been gone.
    fn subject(&self, store: &TidStore) -> Subject {
        let (tid, moment) = (self.focus(), self.moment());
        let explanation = store.explain(tid);
        let taken = match self.phase {
            Phase::Lookup => moment.map_or(0.0, |moment| moment.step as f32 + moment.progress),
            Phase::Scan if moment.is_none() => 0.0,
            _ => explanation.steps.len() as f32,
        };
        Subject {
            tid,
            found: explanation.found,
            path: explanation.steps,
            taken,
            searching: self.phase != Phase::Collect,
            blocks: self.table.blocks.clone(),
            tids: self.whole.tids(),
        }
    }

    /// What the phase's lookups have cost the `nth` store so far.
    fn cost(&self, nth: usize) -> Cost {
        match self.phase {
            Phase::Lookup => Cost::default().plus(self.subject(&self.whole.stores[nth]).steps()),
            _ => self.scanned().last().map_or(Cost::default(), |entry| entry.costs[nth]),
        }
    }

    fn look_up(&mut self, tid: Tid) {
        (self.phase, self.chosen, self.cursor) = (Phase::Lookup, Some(tid), None);
        self.plan();
        self.player.apply(Transport::Forward);
    }

    /// For when the user may have made the table too small for the chosen TID.
    fn forget_stray_tid(&mut self) {
        self.chosen = self.chosen.filter(|tid| self.table.blocks.contains(&tid.block));
    }

    fn show(&mut self, lineup: Lineup) {
        (self.lineup, self.cursor) = (lineup, None);
        self.start_over();
    }
}

impl Play for StoreFigure {
    fn player(&self) -> Option<&Player> {
        Some(&self.player)
    }

    fn drive(&mut self, transport: Transport) -> Result<()> {
        self.apply(StoreCommand::Player(transport))
    }

    fn go_on(&mut self) -> Result<bool> {
        let Some(&next) = Phase::ALL.get(self.phase as usize + 1) else { return Ok(false) };
        self.apply(StoreCommand::Phase(next)).map(|()| true)
    }

    fn go_back(&mut self) -> bool {
        let Some(earlier) = (self.phase as usize).checked_sub(1) else { return false };
        let commands =
            [StoreCommand::Phase(Phase::ALL[earlier]), StoreCommand::Player(Transport::Seek(1.0))];
        commands.into_iter().all(|command| self.apply(command).is_ok())
    }
}

impl Work for StoreFigure {
    fn is_busy(&self) -> bool {
        self.is_filling()
    }

    fn work(&mut self, _clock: Clock<'_>) -> Result<()> {
        self.fill()
    }
}

impl Files for StoreFigure {}
