//! A lane's time as a bar, on the scale of the slower lane, filled as far as the clock has run.

use crate::heap_page::clock::Race;
use compactify::bench::race::duration;
use compactify::compact::Stage;
use compactify_kit::scene::{Font, HEADING, Ink, Pen, Point, Rect, Scene};

const BAR: f32 = 20.0;
const ROOM: f32 = HEADING + BAR + 10.0;

/// Puts the bar above `picture`, where it is in view with the other lane's.
pub fn above(picture: Scene, race: Option<&Race>, pane: usize, time: f64) -> Scene {
    let mut scene = Scene::new(picture.width, picture.height + ROOM);
    let track = Rect::new(2.0, HEADING, picture.width - 4.0, BAR);
    scene.fill(track, Ink::Panel);
    match race {
        Some(race) => fill(&mut scene, track, race, pane, race.elapsed(time)),
        None => scene.heading(track, "Time", &["not measured yet"]),
    }
    scene.outline(track.inset(-1.0), Pen::HAIRLINE);
    scene.place(picture, Point::new(0.0, ROOM));
    scene
}

/// How far the picture lies below the top of the scene.
pub fn offset(races: bool) -> f32 {
    if races { ROOM } else { 0.0 }
}

fn fill(scene: &mut Scene, track: Rect, race: &Race, pane: usize, elapsed: f64) {
    let timing = &race.timings[pane.min(race.timings.len() - 1)];
    let x = |nanoseconds: f64| track.x + track.width * (nanoseconds / race.longest()) as f32;
    let (mut start, mut doing) = (0.0, "");
    for time in &timing.stages {
        let end = elapsed.min(start + time.nanoseconds);
        if end > start {
            let rect = Rect { x: x(start), width: x(end) - x(start), ..track };
            let ink = match time.stage {
                Stage::Collect => Ink::Muted,
                Stage::Sort | Stage::Plan => Ink::Dead,
                Stage::Buffer => Ink::Kept,
                Stage::Copy => Ink::Accent,
            };
            scene.wash(rect.tile(), ink, 0.45);
            scene.label(rect, time.stage.label(), Font::LABEL);
            doing = time.stage.label();
        }
        start += time.nanoseconds;
    }
    let title = duration(elapsed.min(timing.nanoseconds));
    scene.heading(track, &title, &[if elapsed >= timing.nanoseconds { "done" } else { doing }]);
}
