//! What the mouse, a finger and the keys do on the canvas.

use super::choices::Lineup;
use super::draw::map::Map;
use super::draw::sheet::Target;
use super::table::Pointer;
use super::{Phase, StoreFigure, draw};
use compactify::error::{Result, refuse};
use compactify::page::{OffsetNumber, Tid};
use compactify_kit::{Direction, Spot};

impl StoreFigure {
    /// The place in the table that the map keeps in view.
    pub(super) fn anchor(&self) -> Tid {
        self.within_table(self.cursor.unwrap_or_else(|| self.focus()))
    }

    pub(super) fn press(&mut self, spot: Spot) -> Result<()> {
        let map = Map::new(&self.table, self.anchor().block, spot.width);
        if let Some(tid) = map.tid_at(spot.point()) {
            return self.use_pointer(tid);
        }
        match draw::figure(self, spot.width).target_at(spot.point()) {
            Some(Target::Tid(tid)) => self.look_up(tid),
            Some(Target::Block(block)) => {
                self.look_up(Tid::new(block, self.table.dead(block).first().map_or(1, |&lp| lp)));
            }
            Some(Target::Place(block)) => self.cursor = Some(Tid::new(block, 1)),
            Some(Target::Store(kind)) => {
                // The same table, so that the store shows what its row summed up.
                self.blocks = Some(self.table.size());
                self.show(Lineup::One(kind));
            }
            None => {}
        }
        Ok(())
    }

    /// Turns a pointer dead or alive while collecting, and looks it up in the other phases.
    pub(super) fn use_pointer(&mut self, tid: Tid) -> Result<()> {
        if self.phase != Phase::Collect {
            self.look_up(tid);
            return Ok(());
        }
        if self.is_borrowed(tid) {
            refuse!(
                "Block {} is the page of the other figure: delete its tuples there.",
                tid.block
            );
        }
        let alive = self.table.pointer(tid) == Some(Pointer::Indexed);
        if !self.table.mark(tid, alive) {
            refuse!("No index leads to {tid}, so its TID would never enter the store.");
        }
        self.marked(tid);
        Ok(())
    }

    pub(super) fn sweep(&mut self, from: Spot, to: Spot) {
        let map = Map::new(&self.table, self.anchor().block, from.width);
        let Some(start) = map.tid_at(from.point()).filter(|_| self.phase == Phase::Collect) else {
            return;
        };
        let end = map.nearest(to.point());
        let mut last = None;
        for block in start.block.min(end.block)..=start.block.max(end.block) {
            for offset in start.offset.min(end.offset)..=start.offset.max(end.offset) {
                let tid = Tid::new(block, offset);
                if !self.is_borrowed(tid) && self.table.mark(tid, true) {
                    last = Some(tid);
                }
            }
        }
        if let Some(tid) = last {
            self.marked(tid);
        }
    }

    pub(super) fn move_cursor(&mut self, direction: Direction) {
        let Tid { block, offset } = self.anchor();
        self.cursor = Some(self.within_table(match direction {
            Direction::Left => Tid::new(block, offset - 1),
            Direction::Right => Tid::new(block, offset + 1),
            Direction::Up => Tid::new(block.saturating_sub(1), offset),
            Direction::Down => Tid::new(block + 1, offset),
            Direction::First => Tid::new(self.table.blocks.start, offset),
            Direction::Last => Tid::new(self.table.blocks.end, offset),
        }));
    }

    fn marked(&mut self, tid: Tid) {
        (self.cursor, self.chosen) = (Some(tid), Some(tid));
        self.start_over();
    }

    fn is_borrowed(&self, tid: Tid) -> bool {
        self.follows_page && tid.block == self.table.own
    }

    fn within_table(&self, Tid { block, offset }: Tid) -> Tid {
        let block = block.min(self.table.blocks.end - 1).max(self.table.blocks.start);
        Tid::new(block, offset.min(self.table.pointers(block) as OffsetNumber).max(1))
    }
}
