//! Our stopwatch beside the mail's profile.

use compactify::vacuum::catalog::ScanTimes;
use compactify::words::{decimal, number, percent, times};
use compactify_kit::measured::Place;
use compactify_kit::scene::{Font, HEADING, Ink, Pen, Point, Rect, Scene};

pub const ROWS: u32 = 1_000_000;

/// From Soumyadeep Chakraborty's mail: shares of all samples, with callees.
const SYSTABLE_GETNEXT: f64 = 0.8159;
const HEAPGETTUP_PAGEMODE: f64 = 0.5795;
const STORE: f64 = 0.0951;
const FETCH: f64 = 0.0183;

const BAR: f32 = 40.0;

/// The part past `shared` is what the direct path does without.
struct Bar {
    name: &'static str,
    value: String,
    length: f64,
    shared: f64,
}

pub fn caption(measured: Option<ScanTimes>, place: &Place) -> String {
    let rows = number(ROWS as usize);
    let Some(ScanTimes { ms: (layered, direct), .. }) = measured else {
        return format!(
            "What do the layers cost in optimised code? Build a pg_class of {rows} rows, about \
             175 MB, and scan it both ways."
        );
    };
    let ns = |ms: f64| decimal(ms * 1e6 / f64::from(ROWS));
    format!(
        "A row takes {} ns through the layers and {} ns directly: {} as long. Over {rows} rows \
         that is a difference of {} ms, once for each VACUUM command. {}",
        ns(layered),
        ns(direct),
        times(layered / direct.max(f64::EPSILON)),
        decimal((layered - direct).abs()),
        place.sentence()
    )
}

pub fn verdict() -> String {
    format!(
        "The mail's profile gives {} to storing into the slot and {} to fetching from it, but it \
         comes from an unoptimised build (-O0), where every small function is a real call. The patch \
         was not adopted: it assumes that catalogs are heaps, and if the layers cost anything, they \
         should be made cheap for every caller.",
        percent(STORE),
        percent(FETCH)
    )
}

pub fn scene(measured: Option<ScanTimes>, width: f32) -> Scene {
    let side_by_side = width >= 620.0;
    let panel_width = if side_by_side { (width - 32.0) / 2.0 } else { width };
    let ours = Rect::new(0.0, HEADING, panel_width, if side_by_side { 4.0 } else { 2.8 } * BAR);
    let (x, y) = if side_by_side {
        (width - panel_width, HEADING)
    } else {
        (0.0, ours.bottom() + HEADING + 12.0)
    };
    let theirs = Rect::new(x, y, panel_width, 4.0 * BAR);
    let mut scene = Scene::new(width, theirs.bottom() + 26.0);

    let (layered, direct) = measured.map_or((0.0, 0.0), |measured| measured.ms);
    let longest = layered.max(direct).max(f64::EPSILON);
    let timed = |name, ms: f64| Bar {
        name,
        value: measured.map_or("not yet measured".to_owned(), |_| format!("{} ms", decimal(ms))),
        length: ms / longest,
        shared: ms.min(direct) / longest,
    };
    let rounds = measured.map(|measured| format!("median of {}", measured.rounds));
    scene.heading(ours, "A million rows, here", &[&rounds.unwrap_or_default()]);
    draw_bars(&mut scene, ours, &[timed("Layered", layered), timed("Direct", direct)]);

    let sampled = |name, length, shared| Bar { name, value: percent(length), length, shared };
    scene.heading(
        theirs,
        "The mail's profile",
        &["unoptimised; share of all samples", "unoptimised"],
    );
    let profile = [
        sampled("systable_getnext, in all", SYSTABLE_GETNEXT, SYSTABLE_GETNEXT - STORE - FETCH),
        sampled("heapgettup_pagemode", HEAPGETTUP_PAGEMODE, HEAPGETTUP_PAGEMODE),
        sampled("ExecStoreBufferHeapTuple", STORE, 0.0),
        sampled("ExecFetchSlotHeapTuple", FETCH, 0.0),
    ];
    draw_bars(&mut scene, theirs, &profile);

    let swatch = Rect::new(0.0, theirs.bottom() + 9.0, 18.0, 12.0);
    draw_overhead(&mut scene, swatch);
    scene.text(Point::new(24.0, swatch.center().y), "what the patch would save", Font::NOTE);
    scene
}

fn draw_bars(scene: &mut Scene, panel: Rect, bars: &[Bar]) {
    let each = panel.height / bars.len() as f32;
    scene.line(Point::new(panel.x, panel.y), Point::new(panel.right(), panel.y), Pen::HAIRLINE);
    for (index, bar) in bars.iter().enumerate() {
        let top = panel.y + index as f32 * each;
        scene.text(Point::new(panel.x, top + 14.0), bar.name, Font::LABEL);
        scene.text(Point::new(panel.right(), top + 14.0), &bar.value, Font::TITLE.right());
        let track = Rect { y: top + 24.0, height: each - 26.0, ..panel };
        let (shared, length) = (track.width * bar.shared as f32, track.width * bar.length as f32);
        scene.fill(track, Ink::Panel);
        scene.fill(Rect { width: shared, ..track }, Ink::Accent);
        if length > shared {
            draw_overhead(scene, Rect { x: track.x + shared, width: length - shared, ..track });
        }
    }
}

fn draw_overhead(scene: &mut Scene, rect: Rect) {
    scene.fill(rect, Ink::DeadTint);
    scene.hatch(rect, Ink::Dead);
}
