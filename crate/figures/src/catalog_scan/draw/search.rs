//! The rows of `pg_class`, the circle that their IDs fly to, and its occupied arc magnified.

use super::circle::{Dial, HALF};
use crate::catalog_scan::caption;
use crate::catalog_scan::search::{Reading, Search, Sight};
use compactify::page::{Tid, Xid};
use compactify::vacuum::catalog::{PgClass, Verdict};
use compactify::words::count;
use compactify_kit::Player;
use compactify_kit::scene::{Font, HEADING, Ink, Pen, Point, Rect, Scene, Shape, ease};

const MINIMUM: Pen = Pen::new(Ink::Accent, 2.0).dashed();
const HORIZON: Pen = Pen::new(Ink::Dead, 3.0);
/// Of a longer file, the pages around the scan are shown.
const SHOWN_PAGES: usize = 14;
/// Beyond this, marks would only fall on each other.
const MOST_MARKS: usize = 3_000;

/// What moves, at this time.
struct Hands {
    next: u32,
    minimum: u32,
    horizon: Option<u32>,
}

pub fn scene(class: &PgClass, search: &Search, player: &Player, width: f32) -> Scene {
    let side_by_side = width >= 620.0;
    let size = width.min(330.0);
    let square = Rect::new(if side_by_side { 0.0 } else { (width - size) / 2.0 }, 0.0, size, size);
    let (x, y) = if side_by_side { (size + 24.0, 8.0) } else { (2.0, size - 12.0) };
    let pages = class.pages().len().min(SHOWN_PAGES) as f32;
    let pages_height = (pages * if side_by_side { 36.0 } else { 18.0 }).min(140.0);
    let rows = Rect::new(x, y + HEADING, width - x - 2.0, pages_height);
    let ruler_top = rows.bottom() + 38.0 + HEADING;
    let ruler_height = if side_by_side { size - 28.0 - ruler_top } else { 84.0 };
    let ruler = Rect { y: ruler_top, height: ruler_height, ..rows };
    let mut scene = Scene::new(width, ruler.bottom() + 22.0);

    let sight = search.sight(player);
    let hands = Hands::new(search, &sight);
    let stride = search.readings.len().div_ceil(MOST_MARKS).max(1);
    let landed = &sight.seen[..sight.seen.len() - usize::from(sight.progress < 1.0)];
    let marks: Vec<_> = (landed.iter().enumerate())
        .filter(|(index, reading)| index % stride == 0 || reading.verdict == Verdict::Older)
        .filter_map(|(_, reading)| Some(reading.xid?.0))
        .collect();

    let mut dial = Dial::new(square);
    draw_dial(&mut scene, &mut dial, &hands, &marks);
    draw_ruler(&mut scene, ruler, class, search, &sight, &hands, &marks);
    let cursor = draw_rows(&mut scene, rows, class, search, &sight);
    if let (Some(cell), Some(Reading { xid: Some(xid), .. })) = (cursor, sight.seen.last()) {
        let at = cell.center().toward(dial.at(xid.0, 1.0), ease(flight(sight.progress)));
        let token = Rect::new(at.x - 5.0, at.y - 5.0, 10.0, 10.0);
        scene.fill(token, Ink::Accent);
        scene.outline(token, Pen::FOCUS);
    }
    scene
}

/// An ID flies during the first half of its step. The minimum follows in the second.
fn flight(progress: f32) -> f32 {
    (progress * 2.0).min(1.0)
}

impl Hands {
    fn new(search: &Search, sight: &Sight<'_>) -> Self {
        let glide = |from: Xid, to: Xid, t: f32| {
            let way = f64::from(to.0.wrapping_sub(from.0) as i32) * f64::from(ease(t));
            from.0.wrapping_add(way as i32 as u32)
        };
        let before = search.minimum(&sight.seen[..sight.seen.len().saturating_sub(1)]).xid;
        let following = (sight.progress * 2.0 - 1.0).max(0.0);
        let old = search.server.current.map(|current| current.xid);
        let horizon = match (sight.update, search.updated) {
            (Some(t), Some(new)) => Some(glide(old.unwrap_or(new.xid), new.xid, t)),
            _ => old.map(|old| old.0),
        };
        let minimum = glide(before, search.minimum(sight.seen).xid, following);
        Self { next: search.server.next.xid.0, minimum, horizon }
    }

    /// Once `datfrozenxid` has taken the minimum's value, one hand does for both.
    fn each(&self) -> impl Iterator<Item = (u32, &'static str, Pen)> {
        let minimum = Some(self.minimum).filter(|&minimum| Some(minimum) != self.horizon);
        let horizon = self.horizon.map(|id| (id, "datfrozenxid", HORIZON));
        horizon.into_iter().chain(minimum.map(|id| (id, "minimum", MINIMUM)))
    }
}

fn draw_dial(scene: &mut Scene, dial: &mut Dial, hands: &Hands, marks: &[u32]) {
    let next = hands.next;
    let age = next.wrapping_sub(hands.horizon.unwrap_or(hands.minimum)) as i32;
    dial.sector(scene, next, age.max(0) as u32);
    dial.face(scene, next);
    let segments = marks.iter().map(|&id| [dial.at(id, 0.94), dial.at(id, 1.05)]).collect();
    scene.shapes.push(Shape::Lines { segments, pen: Pen::new(Ink::Accent, 1.5) });
    dial.hand(scene, next, Pen::FOCUS);
    hands.each().for_each(|(id, _, pen)| dial.hand(scene, id, pen));

    dial.label(scene, next, 1.0, "next ID", Font::TITLE);
    for (id, name, pen) in hands.each() {
        dial.label(scene, id, -1.0, name, Font { ink: pen.ink, ..Font::TITLE });
    }
    dial.label(scene, next.wrapping_add(HALF), -1.0, "limit: age 2³¹", Font::NOTE);
    dial.label(scene, next.wrapping_add(HALF / 2), 0.0, "the future", Font::NOTE);
}

/// On the circle, the IDs of a healthy database all fall on one spot.
fn draw_ruler(
    scene: &mut Scene,
    panel: Rect,
    class: &PgClass,
    search: &Search,
    sight: &Sight<'_>,
    hands: &Hands,
    marks: &[u32],
) {
    let age = |id: u32| search.server.age(Xid(id)).max(0);
    let before = search.server.current.map_or(0, |current| age(current.xid.0));
    let span = age(search.scanned.oldest.xid.0).max(before).max(1);
    let inner = panel.inset(8.0);
    let x = |id: u32| inner.right() - inner.width * (age(id) as f32 / span as f32).min(1.0);
    let upright = |x: f32, top: f32| [Point::new(x, top), Point::new(x, panel.bottom())];
    let beside = |scene: &mut Scene, x: f32, y: f32, text: &str, font: Font| {
        let width = font.width_of(text);
        let left = if x + 6.0 + width < panel.right() { x + 6.0 } else { x - 6.0 - width };
        scene.text(Point::new(left.max(panel.x), y), text, font);
    };

    scene.heading(panel, "The same IDs, magnified", &["one mark for each table"]);
    scene.fill(panel, Ink::Panel);
    let left = x(hands.horizon.unwrap_or(hands.minimum));
    scene.fill(Rect { x: left, width: inner.right() - left, ..panel }, Ink::KeptTint);
    let segments = marks.iter().map(|&id| upright(x(id), panel.bottom() - 22.0)).collect();
    scene.shapes.push(Shape::Lines { segments, pen: Pen::new(Ink::Accent, 1.5) });
    for (line, (id, name, pen)) in hands.each().enumerate() {
        let y = panel.y + 12.0 + line as f32 * 17.0;
        let [top, bottom] = upright(x(id), if line == 0 { panel.y } else { y - 6.0 });
        scene.line(top, bottom, pen);
        beside(scene, top.x, y, name, Font { ink: pen.ink, ..Font::TITLE });
    }
    let holder = sight.seen.iter().rfind(|reading| reading.verdict == Verdict::Older);
    if let Some(holder) = holder.filter(|holder| holder.oldest.xid.0 == hands.minimum) {
        let name = shortened(caption::name(class, holder.tid));
        beside(scene, x(hands.minimum), panel.bottom() - 33.0, &name, Font::LABEL);
    }
    let y = panel.bottom() + 12.0;
    scene.text(Point::new(panel.x, y), format!("age {}", caption::id(span as u32)), Font::NOTE);
    scene.text(Point::new(panel.right(), y), "next ID", Font::NOTE.right());
}

fn shortened(name: String) -> String {
    name.char_indices().nth(24).map_or(name.clone(), |(end, _)| format!("{}…", &name[..end]))
}

/// One line for each page. Returns the cell of the row that is being read.
fn draw_rows(
    scene: &mut Scene,
    panel: Rect,
    class: &PgClass,
    search: &Search,
    sight: &Sight<'_>,
) -> Option<Rect> {
    let reached = sight.seen.last().map(|reading| reading.tid);
    let reading = reached.filter(|_| sight.update.is_none());
    let focus =
        reading.or(search.oldest.first().map(|oldest| oldest.tid).filter(|_| reached.is_some()));
    let (total, block) = (class.pages().len(), focus.map_or(0, |tid| tid.block as usize));
    let shown = total.min(SHOWN_PAGES);
    let first = (block / shown * shown).min(total - shown);
    let pages = &class.pages()[first..first + shown];
    let note = match count(total, "page") {
        all if shown == total => format!("{all}, one to a line"),
        all => format!("{first} to {} of {all}", first + shown - 1),
    };
    scene.heading(panel, "pg_class", &[&note]);

    let columns = pages.iter().map(|page| page.tuples().count()).max().unwrap_or(0).max(1);
    let (width, height) = (panel.width / columns as f32, panel.height / shown as f32);
    let mut focused = None;
    for (line, page) in pages.iter().enumerate() {
        for (column, (lp, _)) in page.tuples().enumerate() {
            let tid = Tid::new((first + line) as u32, lp);
            let (x, y) = (panel.x + column as f32 * width, panel.y + line as f32 * height);
            let cell = Rect::new(x, y, width, height - (height / 8.0).floor()).tile();
            let has_ids = class.row(tid).map(|row| row.horizon().is_some());
            draw_cell(scene, cell, has_ids, Some(tid) <= reached);
            focused = focused.or((Some(tid) == focus).then_some(cell));
        }
    }
    if let Some(cell) = focused {
        scene.outline(cell.inset(-1.0), Pen::FOCUS);
    }

    let mut x = panel.x;
    for (has_ids, text) in
        [(Some(true), "table"), (Some(false), "index, view …"), (None, "dead row")]
    {
        let swatch = Rect::new(x, panel.bottom() + 7.0, 10.0, 14.0);
        draw_cell(scene, swatch, has_ids, true);
        scene.text(Point::new(x + 15.0, swatch.center().y), text, Font::NOTE);
        x += Font::NOTE.width_of(text) + 30.0;
    }
    focused.filter(|_| reading.is_some())
}

/// A dead row has no `has_ids`. Those without IDs are drawn at half height.
fn draw_cell(scene: &mut Scene, cell: Rect, has_ids: Option<bool>, is_read: bool) {
    let opacity = if is_read { 1.0 } else { 0.25 };
    match has_ids {
        Some(true) => scene.wash(cell, Ink::Accent, opacity),
        Some(false) => {
            let lower_half = Rect { y: cell.center().y, height: cell.height / 2.0, ..cell };
            scene.wash(lower_half, Ink::Muted, opacity * 0.55);
        }
        None => {
            scene.fill(cell, Ink::DeadTint);
            scene.hatch(cell, Ink::Dead);
        }
    }
}
