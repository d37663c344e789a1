//! The index, and below it the array beside the tree.

use super::caption::caption;
use super::{LookupFigure, Progress};
use compactify::words::count;
use compactify_kit::scene::*;
use compactify_kit::{Draw, Panel};

const ENTRY_HEIGHT: f32 = 40.0;
const WAY: Pen = Pen::new(Ink::Accent, 2.5);

pub fn index_grid(figure: &LookupFigure, width: f32) -> Grid {
    let entries = figure.scan.questions.len();
    let rows = if width < 560.0 { 2 } else { 1 };
    Grid::new(
        Rect::new(2.0, HEADING, width - 4.0, ENTRY_HEIGHT * rows as f32),
        entries / rows,
        rows,
    )
}

impl Draw for LookupFigure {
    fn scene(&self, _pane: usize, width: f32) -> Scene {
        let grid = index_grid(self, width);
        let top = grid.rect.bottom() + HEADING + 14.0;
        let height = between(Room::now().height - top, 250.0, 320.0);
        let mut scene = Scene::new(width, top + height + 4.0);
        let array_width = between(width * 0.28, 96.0, 190.0);
        let tree_at = array_width + between(width * 0.07, 16.0, 64.0);
        self.index(&mut scene, &grid);
        self.array(&mut scene, Rect::new(2.0, top, array_width, height));
        self.tree(&mut scene, Rect::new(tree_at, top, width - tree_at - 2.0, height));
        scene
    }

    fn panels(&self) -> Vec<Panel> {
        vec![Panel::new("Is this TID dead?", caption(self), Vec::new())]
    }
}

impl LookupFigure {
    fn index(&self, scene: &mut Scene, grid: &Grid) {
        scene.heading(grid.rect, "An index on names", &[]);
        for (nth, entry) in self.scan.questions.iter().enumerate() {
            let rect = grid.cell(nth).inset(2.0);
            let asking = self.progress().filter(|progress| progress.nth == nth);
            // How far its answer has been carried out.
            let done = match (asking, self.progress()) {
                (Some(own), _) => between(own.taken + 1.0 - entry.steps() as f32, 0.0, 1.0),
                (None, now) => f32::from(now.is_some_and(|now| now.nth > nth)),
            };
            let gone = if entry.is_dead { ease(done) } else { 0.0 };
            if gone > 0.0 {
                scene.rounded(rect, None, Some(Pen::new(Ink::Dead, 1.0).dashed()));
            }
            if gone == 1.0 {
                scene.label(rect, "removed", Font::NOTE);
                continue;
            }
            let (first, rect) = (scene.shapes.len(), rect.shifted(0.0, gone * 16.0));
            scene.rounded(
                rect,
                Some(Ink::Panel),
                Some(if asking.is_some() { WAY } else { Pen::HAIRLINE }),
            );
            let line = |share: f32| Point::new(rect.center().x, rect.y + rect.height * share);
            scene.text(line(0.3), entry.key, Font::TITLE.centered());
            scene.text(line(0.72), entry.tid.to_string(), Font::LABEL.centered());
            if gone > 0.0 {
                scene.fade(first, 1.0 - gone);
            }
        }
    }

    fn array(&self, scene: &mut Scene, room: Rect) {
        let progress = self.progress();
        let probes = progress.map_or(&[][..], |now| {
            &now.question.probes[..now.begun().min(now.question.probes.len())]
        });
        scene.heading(room, "Array", &[&steps(progress, probes.len())]);
        let grid = Grid::new(room, 1, self.scan.array.len());
        for (slot, tid) in self.scan.array.iter().enumerate() {
            let rect = grid.cell(slot).inset(1.0);
            let is_found = progress.is_some_and(|now| now.question.tid == *tid);
            let tried = probes.iter().position(|(probe, _)| *probe == slot);
            let is_left = probes.last().is_none_or(|(_, left)| left.contains(&slot));
            if is_left || tried.is_some() {
                scene.fill(
                    rect,
                    if is_found && tried.is_some() { Ink::DeadTint } else { Ink::Neutral },
                );
            }
            let ink = if is_left || tried.is_some() { Ink::Text } else { Ink::Muted };
            scene.label(rect, tid.to_string(), Font::new(12, ink));
            if let Some(nth) = tried {
                scene.outline(
                    rect,
                    if nth + 1 == probes.len() { WAY } else { Pen::new(Ink::Accent, 1.0) },
                );
                let at = Point::new(rect.x + 5.0, rect.center().y);
                scene.text(
                    at,
                    (nth + 1).to_string(),
                    Font { bold: true, ..Font::new(11, Ink::Accent) },
                );
            }
        }
    }

    fn tree(&self, scene: &mut Scene, room: Rect) {
        let progress = self.progress();
        let read = progress.map_or(0, |now| now.begun().min(now.question.levels));
        scene.heading(room, "Radix tree", &[&steps(progress, read)]);
        let way = progress.map_or([0; 3], |now| now.question.way());
        let cell = between(room.width * 0.12, 26.0, 44.0);
        let columns = [room.x, room.x + (room.width - cell * 4.0) / 2.0, room.right() - cell * 3.0];
        let has_room = columns[1] - columns[0] > 64.0;
        let names = if has_room {
            ["high byte", "low byte", "offsets"]
        } else {
            ["high", "low", "offsets"]
        };
        for (level, ((name, x), wanted)) in names.into_iter().zip(columns).zip(way).enumerate() {
            scene.text(Point::new(x, room.y + 8.0), name, Font::NOTE);
            if read > level {
                let font = Font { bold: true, ..Font::new(13, Ink::Accent) };
                scene.text(Point::new(x, room.y + 24.0), format!("{wanted}?"), font);
            }
        }

        // Each node is a column of slots, with a gap between it and the next node.
        let slots: usize = self.scan.root.iter().map(|(_, twigs)| twigs.len()).sum();
        let pitch = (room.height - 38.0) / (slots as f32 + 0.5 * (self.scan.root.len() - 1) as f32);
        let mut y = room.y + 38.0;
        let root_y = y + (room.bottom() - y - pitch * self.scan.root.len() as f32) / 2.0;
        for (nth, (high, twigs)) in self.scan.root.iter().enumerate() {
            let slot = Rect::new(columns[0], root_y + pitch * nth as f32, cell, pitch);
            let node = Rect::new(columns[1], y, cell, pitch * twigs.len() as f32);
            let is_taken = read > 0 && way[0] == u16::from(*high);
            branch(scene, slot, node, is_taken);
            key(scene, slot, (*high).into(), is_taken);
            for (low, offsets) in twigs {
                let slot = Rect { y, height: pitch, ..node };
                let list = Rect::new(columns[2], y + 3.0, cell, pitch - 6.0);
                let is_taken = is_taken && read > 1 && way[1] == u16::from(*low);
                branch(scene, slot, list, is_taken);
                key(scene, slot, (*low).into(), is_taken);
                for (place, &offset) in offsets.iter().enumerate() {
                    let is_found = is_taken && read > 2 && way[2] == offset;
                    key(scene, list.shifted(cell * place as f32, 0.0), offset, is_found);
                }
                y += pitch;
            }
            y += pitch / 2.0;
        }
    }
}

fn steps(progress: Option<Progress<'_>>, taken: usize) -> String {
    progress.map_or(String::new(), |_| count(taken, "step"))
}

fn branch(scene: &mut Scene, from: Rect, to: Rect, is_taken: bool) {
    let (start, end) = (Point::new(from.right(), from.center().y), Point::new(to.x, to.center().y));
    scene.line(start, end, if is_taken { WAY } else { Pen::new(Ink::Rule, 1.5) });
}

fn key(scene: &mut Scene, rect: Rect, number: u16, is_taken: bool) {
    scene.fill(rect.tile(), Ink::Neutral);
    scene.label(rect, number.to_string(), Font { bold: is_taken, ..Font::LABEL });
    if is_taken {
        scene.outline(rect.inset(1.0), WAY);
    }
}
