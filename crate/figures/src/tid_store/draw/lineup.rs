//! All the stores at once, a row for each: their size, one lookup, or the cost of a scan.

use super::picture::Subject;
use super::sheet::{Sheet, Target};
use crate::tid_store::script::Cost;
use crate::tid_store::{Phase, StoreFigure};
use compactify::store::{Focus, LookupStep};
use compactify::words::{count, decimal, number};
use compactify_kit::scene::Room;
use compactify_kit::scene::{Font, Grid, Ink, Pen, Point, Rect, ease};

const ROW_HEIGHT: f32 = 41.0;
const TRACK_HEIGHT: f32 = 19.0;

pub fn draw(sheet: &mut Sheet, figure: &StoreFigure) {
    let stores = &figure.shown().stores;
    let (title, notes) = match figure.phase {
        Phase::Collect => {
            ("Memory".to_owned(), ["click a row to open that store", "tap a row"].map(Room::hint))
        }
        Phase::Lookup => (
            format!("Looking for {}", figure.focus()),
            [
                "a box for each step, as long as the cache lines it adds; hollow if it adds none",
                "length: cache lines",
            ],
        ),
        Phase::Scan => {
            ("Cost of a lookup".to_owned(), ["the mean so far; bars are cache lines", "the mean"])
        }
    };
    let room = sheet.card(&title, &notes, stores.len() as f32 * ROW_HEIGHT, 1.0);
    let rows = Grid::new(room, 1, stores.len());
    let track = |nth: usize| {
        let row = rows.cell(nth);
        Rect { y: row.y + 17.0, height: TRACK_HEIGHT, ..row }
    };
    let summaries = match figure.phase {
        Phase::Collect => sizes(sheet, figure, &track),
        Phase::Lookup => lookups(sheet, figure, &track),
        Phase::Scan => means(sheet, figure, &track),
    };
    for (nth, (store, summary)) in stores.iter().zip(summaries).enumerate() {
        let (row, name) = (rows.cell(nth), store.kind().name());
        sheet.scene.text(Point::new(row.x, row.y + 8.0), name, Font::TITLE);
        let x = row.x + Font::TITLE.width_of(name) + 8.0;
        if let Some(text) = summary.iter().find(|text| x + Font::NOTE.width_of(text) < row.right())
        {
            sheet.scene.text(Point::new(x, row.y + 8.0), text, Font::NOTE);
        }
        sheet.link(row, Target::Store(store.kind()));
    }
}

type Track<'a> = &'a dyn Fn(usize) -> Rect;
/// A row's numbers in words: in full, and for a phone.
type Summary = [String; 2];

fn bar(sheet: &mut Sheet, track: Rect, share: f32, ink: Ink) {
    sheet.scene.fill(track, Ink::Paper);
    sheet.scene.fill(Rect { width: track.width * share.min(1.0), ..track }, ink);
}

fn sizes(sheet: &mut Sheet, figure: &StoreFigure, track: Track) -> Vec<Summary> {
    let most = figure.whole.stores.iter().map(|store| store.memory_bytes()).fold(1, u64::max);
    let mut summaries = Vec::new();
    for (nth, store) in figure.shown().stores.iter().enumerate() {
        let bytes = store.memory_bytes();
        bar(sheet, track(nth), bytes as f32 / most as f32, Ink::Dead);
        let size = count(bytes as usize, "byte");
        let each = decimal(bytes as f64 / store.len().max(1) as f64);
        summaries.push([format!("{size}, {each} for each TID"), size]);
    }
    summaries
}

fn means(sheet: &mut Sheet, figure: &StoreFigure, track: Track) -> Vec<Summary> {
    let lookups = figure.scanned().len().max(1) as f64;
    let costs: Vec<_> = (0..figure.whole.stores.len()).map(|nth| figure.cost(nth)).collect();
    let most = costs.iter().map(|cost| cost.cache_lines).fold(1, usize::max);
    let mut summaries = Vec::new();
    for (nth, cost) in costs.iter().enumerate() {
        bar(sheet, track(nth), cost.cache_lines as f32 / most as f32, Ink::Accent);
        let [lines, tests] =
            [cost.cache_lines, cost.comparisons].map(|sum| decimal(sum as f64 / lookups));
        summaries.push([
            format!("{lines} cache lines, {tests} comparisons"),
            format!("{lines} cache lines"),
        ]);
    }
    summaries
}

fn lookups(sheet: &mut Sheet, figure: &StoreFigure, track: Track) -> Vec<Summary> {
    let subjects: Vec<_> = figure.whole.stores.iter().map(|store| figure.subject(store)).collect();
    let length = |subject: &Subject| subject.path.iter().map(step_length).sum::<f32>();
    let unit = sheet.width() / subjects.iter().map(length).fold(8.0, f32::max);
    let mut summaries = Vec::new();
    for (nth, subject) in subjects.iter().enumerate() {
        let mut rect = Rect { width: 0.0, ..track(nth) };
        for (index, step) in subject.path.iter().enumerate() {
            rect = Rect { x: rect.right(), width: step_length(step) * unit, ..rect };
            draw_step(sheet, Rect { width: rect.width - 2.0, ..rect }, step, subject.shown(index));
        }
        let Cost { comparisons, cache_lines } = Cost::default().plus(subject.steps());
        let answer = match (subject.is_over(), subject.found) {
            (false, _) => "",
            (true, true) => ": found",
            (true, false) => ": not there",
        };
        let lines = count(cache_lines, "cache line");
        let tests = count(comparisons, "comparison");
        summaries.push([format!("{lines}, {tests}{answer}"), format!("{lines}{answer}")]);
    }
    summaries
}

/// In cache lines. A step that stays in the cache still needs a box.
fn step_length(step: &LookupStep) -> f32 {
    (step.cache_lines as f32).max(0.5)
}

fn draw_step(sheet: &mut Sheet, rect: Rect, step: &LookupStep, shown: f32) {
    sheet.scene.fill(rect, Ink::Neutral);
    if shown <= 0.0 {
        return;
    }
    let (name, detail) = match &step.focus {
        Focus::Whole => ("check", None),
        Focus::Halving { remaining, .. } => {
            ("½", Some(format!("{} left", number(remaining.len()))))
        }
        Focus::Bucket { bucket, .. } => ("bucket", Some(format!("bucket {}", number(*bucket)))),
        Focus::Bit(_) => ("bit", None),
        Focus::Entries(_) => ("scan", None),
        Focus::Buffer { .. } => ("buffer", None),
        Focus::TreeNode { level: 0, .. } => ("leaf", None),
        Focus::TreeNode { .. } => ("node", None),
        Focus::Word { .. } => ("word", None),
        Focus::Node { node, .. } => ("node", Some(node.class.name().to_owned())),
        Focus::Embedded => ("slot", Some("embedded".to_owned())),
        Focus::Header { .. } => ("header", None),
        Focus::ChunkBytes(_) => ("chunk", None),
    };
    let rect = Rect { width: rect.width * ease(shown), ..rect };
    let ink = if step.cache_lines > 0 { Ink::Accent } else { Ink::Paper };
    sheet.cell(rect, ink, &[detail.as_deref().unwrap_or(name), name]);
    sheet.scene.outline(rect.inset(0.5), Pen::new(Ink::Accent, 1.0));
}
