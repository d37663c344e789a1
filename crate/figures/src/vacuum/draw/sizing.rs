//! Index passes against memory, for each way of allocating the store.

use compactify::vacuum::table::{Curve, KB, SizingJob, memory_in_words};
use compactify::words::number;
use compactify_kit::scene::between;
use compactify_kit::scene::{Font, Ink, Pen, Plot, Point, Rect, Scale, Scene, Shape};

const HEIGHT: f32 = 320.0;
/// The lines often coincide, so each is thinner than the one that it may cover.
const PENS: [Pen; 3] = [
    Pen::new(Ink::Series(2), 5.5),
    Pen::new(Ink::Series(1), 3.0),
    Pen::new(Ink::Text, 1.25).dashed(),
];

pub fn scene(curves: &[Curve], memory: u64, width: f32) -> Scene {
    let mut scene = Scene::new(width, HEIGHT);
    let budgets: Vec<u64> = SizingJob::budgets().collect();
    let most =
        curves.iter().flat_map(|curve| &curve.passes).fold(10, |most, &passes| passes.max(most));
    let decades = (most - 1).ilog10() + 1;
    let plot = Plot {
        rect: Rect::new(62.0, 54.0, width.max(240.0) - 82.0, HEIGHT - 98.0),
        x: Scale::Log { min: budgets[0] as f64, max: budgets[budgets.len() - 1] as f64 },
        y: Scale::Log { min: 0.8, max: f64::from(10u32.pow(decades)) },
    };

    scene.text(Point::new(0.0, 36.0), "Index passes", Font::TITLE);
    scene.text(
        Point::new(plot.rect.center().x, HEIGHT - 10.0),
        "maintenance_work_mem",
        Font::TITLE.centered(),
    );
    for passes in (0..=decades).map(|decade| 10u32.pow(decade)) {
        plot.rule(&mut scene, passes.into(), number(passes as usize), Pen::new(Ink::Neutral, 1.0));
    }
    for &budget in budgets.iter().step_by(if width < 560.0 { 2 } else { 1 }) {
        plot.tick(&mut scene, budget as f64, memory_in_words(budget));
    }
    let x = plot.point(memory as f64, 1.0).x;
    scene.line(
        Point::new(x, plot.rect.y - 6.0),
        Point::new(x, plot.rect.bottom()),
        Pen::new(Ink::Muted, 1.0).dashed(),
    );
    scene.text(
        Point::new(between(x, 112.0, width - 18.0), plot.rect.y - 14.0),
        "yours",
        Font::NOTE.centered(),
    );

    let mut legend = 0.0;
    for (curve, pen) in curves.iter().zip(PENS) {
        let points = points(curve, &budgets, &plot);
        let segments = points.windows(2).map(|pair| [pair[0], pair[1]]).collect();
        scene.shapes.push(Shape::Lines { segments, pen });
        if let Some(enough) = curve.answer.and_then(|answer| answer.one_pass) {
            let at = plot.point(enough as f64, 1.0);
            scene.fill(
                Rect::new(
                    at.x - 2.0 - pen.width,
                    at.y - 2.0 - pen.width,
                    4.0 + 2.0 * pen.width,
                    4.0 + 2.0 * pen.width,
                ),
                pen.ink,
            );
        }
        let name = curve.versions();
        scene.line(Point::new(legend, 10.0), Point::new(legend + 22.0, 10.0), pen);
        legend += 28.0;
        scene.text(Point::new(legend, 10.0), &name, Font::LABEL);
        legend += Font::LABEL.width_of(&name) + 16.0;
    }
    scene
}

/// The measured points, with the least memory for one pass among them.
fn points(curve: &Curve, budgets: &[u64], plot: &Plot) -> Vec<Point> {
    let mut points: Vec<(u64, u32)> = budgets
        .iter()
        .copied()
        .zip(curve.passes.iter().copied())
        .filter(|&(_, passes)| passes > 0)
        .collect();
    if let Some(answer) = curve.answer.filter(|_| !points.is_empty()) {
        let enough_again = answer.except.map(|(_, last)| last + KB);
        for enough in [answer.one_pass, enough_again].into_iter().flatten() {
            points.insert(points.partition_point(|&(budget, _)| budget < enough), (enough, 1));
        }
    }
    points.into_iter().map(|(budget, passes)| plot.point(budget as f64, passes.into())).collect()
}
