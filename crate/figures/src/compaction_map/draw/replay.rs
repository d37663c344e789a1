//! The cost of a compaction in the replay, round by round.

use compactify::bench::crossover::REPLAY_ROUNDS;
use compactify::compact::Algorithm;
use compactify::words::number;
use compactify_kit::scene::{Font, Ink, Pen, Plot, Point, Rect, Scale, Scene, Shape};

const HEIGHT: f32 = 320.0;
const LABEL_PITCH: f32 = 14.0;

pub fn scene(rounds: &[Vec<f64>], width: f32) -> Scene {
    let mut scene = Scene::new(width, HEIGHT);
    let font = Font::new(if width < 560.0 { 10 } else { 12 }, Ink::Text);
    let widest = Algorithm::ALL.iter().map(|a| font.width_of(a.about().label)).fold(0.0, f32::max);
    let (y, ticks) = Scale::up_to(rounds.iter().flatten().copied().fold(1000.0, f64::max));
    let rect = Rect::new(46.0, 34.0, width.max(260.0) - 60.0 - widest, HEIGHT - 78.0);
    let plot = Plot { rect, x: Scale::Linear { max: (REPLAY_ROUNDS - 1) as f64 }, y };

    scene.text(Point::new(0.0, 10.0), "Nanoseconds to compact a page", Font::TITLE);
    scene.text(Point::new(rect.center().x, HEIGHT - 10.0), "round", Font::TITLE.centered());
    for tick in ticks {
        plot.rule(&mut scene, tick, number(tick as usize), Pen::new(Ink::Neutral, 1.0));
    }
    for round in (0..=REPLAY_ROUNDS).step_by(5).map(|round| round.max(1)) {
        plot.tick(&mut scene, (round - 1) as f64, round.to_string());
    }

    let Some(last) = rounds.last() else {
        return scene;
    };
    // From the lowest line up, so that each name can make way for the one below it.
    let mut unnamed: Vec<usize> = (0..last.len()).collect();
    let mut floor = rect.bottom() + LABEL_PITCH;
    while let Some(rank) =
        (0..unnamed.len()).min_by(|&a, &b| last[unnamed[a]].total_cmp(&last[unnamed[b]]))
    {
        let series = unnamed.remove(rank);
        let ink = Ink::Series(series as u8);
        let points: Vec<Point> = (0..)
            .zip(rounds)
            .map(|(round, times)| plot.point(f64::from(round), times[series]))
            .collect();
        let segments = points.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        scene.shapes.push(Shape::Lines { segments, pen: Pen::new(ink, 2.25) });

        let end = points[points.len() - 1];
        let room_above = rect.y - LABEL_PITCH + unnamed.len() as f32 * LABEL_PITCH;
        floor = end.y.max(room_above).min(floor - LABEL_PITCH);
        scene.line(end, Point::new(end.x + 9.0, floor), Pen::new(ink, 1.0));
        scene.text(Point::new(end.x + 12.0, floor), Algorithm::ALL[series].about().label, font);
    }
    scene
}
