//! Every kind of page that was timed for the rule, by its survivors and by who won.

use super::map::RIVAL_INKS;
use crate::compaction_map::MapFigure;
use compactify::bench::crossover::{Feature, Sample};
use compactify::page::MAX_TUPLES;
use compactify_kit::Spot;
use compactify_kit::scene::{Font, Ink, Pen, Plot, Point, Rect, Scale, Scene};

const HEIGHT: f32 = 340.0;

fn ratio(sample: &Sample) -> f64 {
    sample.times[1] / sample.times[0]
}

/// How many doublings the vertical axis covers on each side of a tie.
fn octaves(samples: &[Sample]) -> i32 {
    let extreme =
        samples.iter().map(|sample| ratio(sample).max(1.0 / ratio(sample))).fold(4.0, f64::max);
    (1..8).find(|&octaves| f64::from(1 << octaves) >= extreme).unwrap_or(8)
}

fn plot(samples: &[Sample], width: f32) -> Plot {
    let reach = f64::from(1 << octaves(samples));
    Plot {
        rect: Rect::new(42.0, 44.0, width.max(200.0) - 52.0, HEIGHT - 88.0),
        x: Scale::Log { min: 0.9, max: MAX_TUPLES as f64 },
        y: Scale::Log { min: 1.0 / reach, max: reach },
    }
}

fn place(plot: &Plot, sample: &Sample) -> Point {
    plot.point(sample.population.live() as f64, ratio(sample))
}

pub fn sample_at(figure: &MapFigure, spot: Spot) -> Option<&Sample> {
    let plot = plot(&figure.samples, spot.width);
    let distance = |sample: &Sample| place(&plot, sample).distance(spot.point());
    let nearest = figure.samples.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    nearest.filter(|sample| distance(sample) < 16.0)
}

pub fn scene(figure: &MapFigure, width: f32) -> Scene {
    let (mut scene, plot) = (Scene::new(width, HEIGHT), plot(&figure.samples, width));
    let octaves = octaves(&figure.samples);
    for octave in -octaves..=octaves {
        let factor = 1 << octave.abs();
        let (value, label, pen) = match octave {
            0 => (1.0, "tie".to_owned(), Pen::new(Ink::Muted, 1.0)),
            1.. => (f64::from(factor), format!("{factor}×"), Pen::new(Ink::Neutral, 1.0)),
            _ => (1.0 / f64::from(factor), format!("{factor}×"), Pen::new(Ink::Neutral, 1.0)),
        };
        plot.rule(&mut scene, value, label, pen);
    }
    for live in [1, 2, 5, 10, 20, 50, 100, 200] {
        plot.tick(&mut scene, live.into(), live.to_string());
    }
    scene.text(
        Point::new(plot.rect.center().x, HEIGHT - 10.0),
        "tuples that survive",
        Font::TITLE.centered(),
    );

    let [first, second] = figure.labels().map(|label| format!("{label} is faster"));
    let font = |rival: usize| Font { ink: RIVAL_INKS[rival], ..Font::TITLE };
    scene.text(Point::new(plot.rect.right(), plot.rect.y + 12.0), first, font(0).right());
    scene.text(Point::new(plot.rect.x + 6.0, plot.rect.bottom() - 12.0), second, font(1));

    let mut x = plot.rect.x + 4.0;
    for (presorted, name) in [(true, "in pointer order"), (false, "out of order")] {
        mark(&mut scene, Point::new(x, 18.0), Ink::Muted, presorted);
        scene.text(Point::new(x + 10.0, 18.0), name, Font::LABEL);
        x += Font::LABEL.width_of(name) + 28.0;
    }

    let rule = figure.verdict.as_ref().map(|verdict| verdict.rule);
    if let Some(rule) = rule.filter(|rule| rule.feature == Feature::LiveTuples && rule.limit > 0) {
        let x = plot.point(rule.limit as f64 + 0.5, 1.0).x;
        scene.line(
            Point::new(x, plot.rect.y),
            Point::new(x, plot.rect.bottom()),
            Pen::new(Ink::Text, 1.0).dashed(),
        );
        scene.text(
            Point::new(x.min(width - 16.0), plot.rect.y - 8.0),
            "rule",
            Font::NOTE.centered(),
        );
    }
    for sample in &figure.samples {
        let at = place(&plot, sample);
        mark(
            &mut scene,
            at,
            RIVAL_INKS[usize::from(ratio(sample) < 1.0)],
            sample.population.disorder == 0,
        );
        if figure.opened == Some(sample.population) {
            scene.outline(Rect::new(at.x - 7.0, at.y - 7.0, 14.0, 14.0), Pen::FOCUS);
        }
    }
    scene
}

fn mark(scene: &mut Scene, at: Point, ink: Ink, hollow: bool) {
    let square = Rect::new(at.x - 3.0, at.y - 3.0, 6.0, 6.0);
    if hollow {
        scene.outline(square, Pen::new(ink, 1.25));
    } else {
        scene.wash(square, ink, 0.8);
    }
}
