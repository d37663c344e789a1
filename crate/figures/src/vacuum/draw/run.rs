//! One lane: the table, the store below it, and the indexes below that.

use crate::vacuum::lane::{Lane, Part};
use compactify::vacuum::table::{KB, Progress, VacuumPhase};
use compactify::words::{count, large, size};
use compactify_kit::Player;
use compactify_kit::scene::Room;
use compactify_kit::scene::{Font, Grid, HEADING, Ink, Pen, Point, Rect, Scene};

const GAP: f32 = HEADING + 10.0;
const KEY_PITCH: f32 = 16.0;
/// Below this width, the key to the table's cells takes a line for each of its three entries.
const KEY_WIDTH: f32 = 270.0;
const INDEX_PITCH: f32 = 18.0;

pub struct LaneLayout {
    table: Grid,
    cells: usize,
    pages_in_a_cell: u32,
    store: Rect,
    indexes: Rect,
}

impl LaneLayout {
    pub fn new(lane: &Lane, width: f32) -> Self {
        let panel = |y, height| Rect::new(2.0, y, width.max(130.0) - 4.0, height);
        let table = Grid::fitted(panel(HEADING, 150.0), lane.density.len(), (20.0, 20.0));
        // The key to the table's cells goes between the two.
        let key = if width < KEY_WIDTH { 20.0 + 2.0 * KEY_PITCH } else { 20.0 };
        let store = panel(table.rect.bottom() + key + GAP, 26.0);
        let indexes = panel(store.bottom() + GAP, INDEX_PITCH * lane.server.indexes.max(1) as f32);
        Self {
            table,
            cells: lane.density.len(),
            pages_in_a_cell: lane.pages_in_a_cell(),
            store,
            indexes,
        }
    }

    pub fn hit(&self, point: Point) -> Option<Part> {
        let cell = self.table.index_at(point).filter(|&cell| cell < self.cells);
        let page = cell.map(|cell| Part::Page(cell as u32 * self.pages_in_a_cell));
        page.or(self.store.contains(point).then_some(Part::Store))
    }
}

#[derive(Clone, Copy)]
enum Look {
    /// This share of the tuples is dead.
    Dirty(f32),
    /// Pruned, with dead pointers.
    Waiting,
    Clean,
}

impl Look {
    fn paint(self, scene: &mut Scene, rect: Rect) {
        match self {
            Self::Dirty(share) => {
                scene.fill(rect, Ink::Neutral);
                if share > 0.0 {
                    let height = (rect.height * share).max(2.0);
                    scene.fill(Rect { y: rect.bottom() - height, height, ..rect }, Ink::Dead);
                }
            }
            Self::Waiting => {
                scene.fill(rect, Ink::KeptTint);
                scene.fill(rect.inset(rect.width.min(rect.height) * 0.3), Ink::Kept);
            }
            Self::Clean => scene.wash(rect, Ink::Accent, 0.55),
        }
    }
}

pub fn scene(lane: &Lane, player: &Player, width: f32) -> Scene {
    let (layout, progress) = (LaneLayout::new(lane, width), lane.progress(player));
    let mut scene = Scene::new(width, layout.indexes.bottom() + 2.0);
    table(&mut scene, &layout, lane, &progress);
    store(&mut scene, layout.store, lane, &progress);
    indexes(&mut scene, layout.indexes, lane, &progress);
    scene
}

fn table(scene: &mut Scene, layout: &LaneLayout, lane: &Lane, progress: &Progress) {
    let (grid, width) = (&layout.table, layout.pages_in_a_cell);
    let scale = format!("{} in a square", count(width as usize, "page"));
    scene.heading(
        grid.rect,
        "The table",
        &[&format!("{scale}{}", Room::hint("; click one to open it")), &scale],
    );
    for (cell, &share) in lane.density.iter().enumerate() {
        let end = lane.table.pages().min((cell as u32 + 1) * width);
        let look = match share > 0.0 {
            _ if end > progress.scanned => Look::Dirty(share),
            true if lane.server.old_transaction => Look::Dirty(share),
            true if end > progress.vacuumed => Look::Waiting,
            _ => Look::Clean,
        };
        look.paint(scene, grid.cell(cell).tile());
    }
    let at = match progress.phase {
        VacuumPhase::ScanningHeap => progress.scanned,
        VacuumPhase::VacuumingHeap => progress.vacuumed,
        VacuumPhase::VacuumingIndexes | VacuumPhase::Done => 0,
    };
    if at > 0 {
        scene.outline(grid.cell(((at - 1) / width) as usize).tile(), Pen::FOCUS);
    }

    let (mut x, mut y) = (grid.rect.x, grid.rect.bottom() + 12.0);
    for (look, name) in [
        (Look::Dirty(0.5), "dead tuples"),
        (Look::Waiting, "dead pointers"),
        (Look::Clean, "clean"),
    ] {
        look.paint(scene, Rect::new(x, y - 6.0, 12.0, 12.0));
        scene.text(Point::new(x + 17.0, y), name, Font::NOTE);
        if scene.width < KEY_WIDTH {
            y += KEY_PITCH;
        } else {
            x += Font::NOTE.width_of(name) + 30.0;
        }
    }
}

fn store(scene: &mut Scene, rect: Rect, lane: &Lane, progress: &Progress) {
    scene.fill(rect, Ink::Panel);
    scene.outline(rect, Pen::HAIRLINE);
    if lane.server.indexes == 0 {
        return scene.heading(rect, "The store", &["not needed"]);
    }
    let bytes = size(progress.store_bytes);
    let used = format!("{bytes} of {}", size(progress.capacity_bytes.next_multiple_of(KB)));
    scene.heading(
        rect,
        "The store",
        &[&format!("{} TIDs in {used}", large(progress.dead_items)), &used, &bytes],
    );
    let share = (progress.store_bytes as f64 / progress.capacity_bytes as f64).min(1.0) as f32;
    if share > 0.0 {
        scene.fill(Rect { width: rect.width * share, ..rect }, Ink::Kept);
    }
    if progress.phase == VacuumPhase::VacuumingIndexes {
        scene.outline(rect, Pen::FOCUS);
    }
}

fn indexes(scene: &mut Scene, rect: Rect, lane: &Lane, progress: &Progress) {
    if lane.server.indexes == 0 {
        return scene.heading(rect, "No index", &[]);
    }
    let scans = format!("scanned {}", count(progress.index_scans as usize, "time"));
    let each = if lane.server.indexes > 1 { " each" } else { "" };
    let entries = format!("{}{each}, {scans}", count(progress.entries as usize, "entry"));
    scene.heading(
        rect,
        if lane.server.indexes == 1 { "The index" } else { "The indexes" },
        &[&entries, &scans, &count(progress.index_scans as usize, "scan")],
    );
    for (index, done) in lane.index_shares(progress).enumerate() {
        let slot =
            Rect { y: rect.y + INDEX_PITCH * index as f32, height: INDEX_PITCH - 4.0, ..rect };
        // An index grows shorter as its dead entries go.
        let bar = Rect {
            width: slot.width * (progress.entries as f64 / lane.table.rows as f64) as f32,
            ..slot
        };
        scene.fill(slot, Ink::Panel);
        scene.fill(bar, Ink::Neutral);
        if done > 0.0 {
            scene.fill(Rect { width: bar.width * done, ..bar }, Ink::Accent);
        }
    }
}
