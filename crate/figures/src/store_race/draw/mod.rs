//! A bar chart for each measure: side by side, two by two, or one below another.

use super::measure::{Measure, figure, row_name};
use super::{RaceFigure, RaceView};
use compactify::bench::stores::Score;
use compactify::store::StoreKind;
use compactify_kit::scene::{Font, HEADING, Ink, Pen, Point, Rect, Room, Scene};
use compactify_kit::{Draw, Panel};

const LEGEND: f32 = 26.0;
const LONGEST_NAME: &str = "packed, batched";
/// Room for the number at the end of the longest bar.
const VALUE: f32 = 44.0;

struct Row<'a> {
    name: String,
    score: Option<&'a Score>,
}

impl RaceFigure {
    fn shows_mail(&self) -> bool {
        self.is_test_1() && !Room::now().is_plain
    }
}

impl Draw for RaceFigure {
    fn scene(&self, _pane: usize, width: f32) -> Scene {
        charts(self.scores(), self.shows_mail(), width)
    }

    fn panels(&self) -> Vec<Panel> {
        let RaceView { caption, footnote, .. } = RaceView::of(self);
        let caption = if self.shows_mail() { format!("{caption} {footnote}") } else { caption };
        vec![Panel::new("The race of the dead-tuple stores", caption, Vec::new())]
    }
}

fn charts(scores: &[Score], with_mail: bool, width: f32) -> Scene {
    let mut rows: Vec<_> =
        scores.iter().map(|score| Row { name: row_name(score), score: Some(score) }).collect();
    if rows.is_empty() {
        let names = StoreKind::ALL.iter().map(|kind| kind.name()).chain([LONGEST_NAME]);
        rows.extend(names.map(|name| Row { name: name.to_owned(), score: None }));
    }

    let measures = if Room::now().is_plain { &Measure::ALL[2..] } else { &Measure::ALL };
    let columns = [(900.0, measures.len()), (520.0, 2)]
        .into_iter()
        .find(|&(least, _)| width >= least)
        .map_or(1, |(_, n)| n);
    let names = Font::LABEL.width_of(LONGEST_NAME).max(102.0) + 8.0;
    let pitch = if with_mail { 30.0 } else { 22.0 };
    let (panel_width, panel_height) =
        ((width.max(280.0) - names) / columns as f32, pitch * rows.len() as f32);
    let band = HEADING + panel_height + 12.0;
    let mut scene = Scene::new(width, LEGEND + band * (measures.len() / columns) as f32 - 8.0);
    legend(&mut scene, with_mail);

    for (i, &measure) in measures.iter().enumerate() {
        let (x, y) = (
            names + panel_width * (i % columns) as f32,
            LEGEND + HEADING + band * (i / columns) as f32,
        );
        let panel =
            Rect::new(x, y, panel_width - if columns > 1 { 12.0 } else { 0.0 }, panel_height);
        if i % columns == 0 {
            for (n, row) in rows.iter().enumerate() {
                // Stripes tie a lone bar of the mail's to its name.
                let stripe = Rect::new(0.0, y + pitch * n as f32 - 2.0, width, pitch);
                scene.fill(stripe, if n % 2 == 0 { Ink::Panel } else { Ink::Paper });
                scene.text(Point::new(x - 8.0, stripe.center().y), &row.name, Font::LABEL.right());
            }
        }
        bars(&mut scene, panel, measure, &rows, with_mail);
    }
    scene
}

fn bars(scene: &mut Scene, panel: Rect, measure: Measure, rows: &[Row<'_>], with_mail: bool) {
    let title = format!("{}, {}", measure.title(), measure.unit());
    // On a slide the text grows, and would run into the next chart's.
    let fits = Font::TITLE.width_of(&title) <= panel.width;
    scene.heading(panel, if fits { &title } else { title.trim_start_matches("Lookup, ") }, &[]);
    scene.line(Point::new(panel.x, panel.y), Point::new(panel.x, panel.bottom()), Pen::HAIRLINE);

    let ours = |row: &Row<'_>| measure.of(row.score?);
    let theirs = |row: &Row<'_>| measure.in_mail(&row.name).filter(|_| with_mail);
    let values = rows.iter().flat_map(|row| [ours(row).map(|[.., high]| high), theirs(row)]);
    let most = values.flatten().fold(f64::MIN_POSITIVE, f64::max);
    let length = |value: f64| ((value / most) as f32 * (panel.width - VALUE)).max(1.0);

    for (n, row) in rows.iter().enumerate() {
        let y = panel.y + panel.height / rows.len() as f32 * n as f32 + 1.0;
        if let Some([low, median, high]) = ours(row) {
            let bar = Rect::new(panel.x, y, length(median), 14.0);
            scene.fill(
                bar,
                if row.name.starts_with("packed") { Ink::Series(4) } else { Ink::Accent },
            );
            if length(high) - length(low) >= 2.0 {
                whisker(scene, panel.x + length(low), panel.x + length(high), bar.center().y);
            }
            scene.text(
                Point::new(panel.x + length(high) + 5.0, bar.center().y),
                figure(median),
                Font::LABEL,
            );
        }
        if let Some(value) = theirs(row) {
            let bar = Rect::new(panel.x, y + 17.0, length(value), 5.0);
            scene.fill(bar, Ink::Kept);
            let mark = if measure.is_doubtful(&row.name) { " †" } else { "" };
            scene.text(
                Point::new(bar.right() + 5.0, bar.center().y + 1.0),
                figure(value) + mark,
                Font::new(10, Ink::Muted),
            );
        }
    }
}

fn whisker(scene: &mut Scene, from: f32, to: f32, y: f32) {
    scene.fill(Rect::new(from, y - 0.5, to - from, 1.0), Ink::Text);
    for x in [from, to] {
        scene.fill(Rect::new(x - 0.5, y - 3.5, 1.0, 7.0), Ink::Text);
    }
}

fn legend(scene: &mut Scene, with_mail: bool) {
    let mut x = 0.0;
    let mut entry = |scene: &mut Scene, name: &str| {
        let start = x;
        scene.text(Point::new(start + 22.0, 9.0), name, Font::NOTE);
        x += Font::NOTE.width_of(name) + 34.0;
        start
    };
    let start = entry(scene, "median");
    scene.fill(Rect::new(start, 3.0, 16.0, 12.0), Ink::Accent);
    let start = entry(scene, "middle half of rounds");
    whisker(scene, start, start + 16.0, 9.0);
    if with_mail {
        let start = entry(scene, "the mail");
        scene.fill(Rect::new(start, 7.0, 16.0, 5.0), Ink::Kept);
    }
}
