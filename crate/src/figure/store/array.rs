//! The array in its own shape: a row of TIDs that a search halves.

use crate::page::{BlockNumber, Tid};
use crate::scene::{Font, Grid, Ink, Pen, Point, Rect, Scene};
use crate::store::array::Array;
use crate::store::{Focus, LookupStep};
use crate::words::{count, number};

const CELL: (f32, f32) = (54.0, 22.0);

pub struct Picture {
    tids: Vec<Tid>,
    grid: Grid,
    /// The block whose TIDs stand out.
    own: BlockNumber,
}

impl Picture {
    pub fn new(array: &Array, room: Rect, own: BlockNumber) -> Self {
        Self {
            tids: array.tids().collect(),
            grid: Grid::fitted(room, array.tids().len(), CELL),
            own,
        }
    }

    pub fn tid_at(&self, point: Point) -> Option<Tid> {
        self.tids.get(self.grid.index_at(point)?).copied()
    }

    /// TIDs that are not `present` yet show as empty slots.
    pub fn draw(&self, scene: &mut Scene, present: impl Fn(Tid) -> bool) {
        let own = format!("block {} stands out", self.own);
        scene.heading(
            self.grid.rect,
            "The store: a sorted array",
            &[&format!("6 bytes for each TID; {own}"), "6 bytes each"],
        );
        for (slot, &tid) in self.tids.iter().enumerate() {
            let cell = self.grid.cell(slot).tile();
            if present(tid) {
                self.draw_tid(scene, cell, tid);
            } else {
                scene.outline(cell.inset(0.5), Pen::HAIRLINE.dashed());
            }
        }
    }

    /// The TIDs of `block`, on their way from `origin` to their slots.
    pub fn draw_arrivals(
        &self,
        scene: &mut Scene,
        block: BlockNumber,
        origin: impl Fn(Tid) -> Option<Rect>,
        progress: f32,
    ) {
        for (slot, &tid) in self.tids.iter().enumerate().filter(|(_, tid)| tid.block == block) {
            let slot = self.grid.cell(slot);
            let rect = origin(tid).unwrap_or(slot).toward(slot, progress).tile();
            self.draw_tid(scene, rect, tid);
            scene.outline(rect.inset(0.5), Pen::new(Ink::Dead, 1.0));
        }
    }

    /// Dims what the search has ruled out, and rings what it has read.
    pub fn draw_search(&self, scene: &mut Scene, steps: &[LookupStep]) {
        let Some(LookupStep { focus: Focus::Halving { remaining, probe: last, .. }, .. }) =
            steps.last()
        else {
            return;
        };
        for ruled_out in [0..remaining.start, remaining.end..self.tids.len()] {
            for rect in self.grid.spans(ruled_out) {
                scene.wash(rect, Ink::Paper, 0.7);
            }
        }
        for step in steps {
            let Focus::Halving { probe, .. } = &step.focus else { continue };
            let cell = self.grid.cell(*probe).tile();
            self.draw_tid(scene, cell, self.tids[*probe]);
            scene.outline(cell, if probe == last { Pen::FOCUS } else { Pen::new(Ink::Muted, 1.0) });
        }
    }

    /// One rung for each comparison, with the range that was still in question, to scale.
    pub fn draw_ladder(&self, scene: &mut Scene, room: Rect, wanted: Tid, steps: &[LookupStep]) {
        let most = (usize::BITS - self.tids.len().leading_zeros()) as usize;
        let limit = format!("at most {}", count(most, "comparison"));
        scene.heading(
            room,
            &format!("Looking for {wanted}"),
            &[&format!("{limit} for {}", count(self.tids.len(), "TID")), &limit],
        );

        let pitch = (room.height / most.max(1) as f32).min(20.0);
        let font = Font::new(pitch.min(13.0) as u8 - 1, Ink::Text);
        let text_width = font.width_of(&format!("< ({},291)", self.own)) + 16.0;
        let slots = Grid::new(
            Rect { width: room.width - text_width, height: pitch * most as f32, ..room },
            self.tids.len(),
            most,
        );
        for rung in 0..most {
            let row = rung * slots.columns;
            let bar = |range: &std::ops::Range<usize>| {
                let rect = slots.piece(row + range.start..row + range.end);
                Rect {
                    y: rect.y + 2.0,
                    height: rect.height - 4.0,
                    width: rect.width.max(2.0),
                    ..rect
                }
            };
            scene.fill(bar(&(0..slots.columns)), Ink::Panel);
            let Some(LookupStep { focus: Focus::Halving { range, probe, remaining }, .. }) =
                steps.get(rung)
            else {
                continue;
            };
            scene.fill(bar(range), Ink::Neutral);
            if !remaining.is_empty() {
                scene.fill(bar(remaining), Ink::Accent);
                scene.label(
                    bar(remaining),
                    format!("{} left", number(remaining.len())),
                    Font::new(10, Ink::Paper),
                );
            }
            let mark = bar(&(*probe..probe + 1));
            scene.fill(mark, Ink::Text);
            let sign = ["<", "=", ">"][(wanted.cmp(&self.tids[*probe]) as isize + 1) as usize];
            scene.text(
                Point::new(slots.rect.right() + 10.0, mark.center().y),
                format!("{sign} {}", self.tids[*probe]),
                font,
            );
        }
    }

    fn draw_tid(&self, scene: &mut Scene, rect: Rect, tid: Tid) {
        let ink = if tid.block == self.own { Ink::Dead } else { Ink::DeadTint };
        scene.fill(rect, ink);
        scene.label(
            rect,
            tid.to_string(),
            Font::new(if rect.width < 48.0 { 9 } else { 11 }, ink.lettering()),
        );
    }
}
