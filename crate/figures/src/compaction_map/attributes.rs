//! The attributes of `<pg-compaction-map>`.

use super::{MapFigure, Metric, recorded};
use compactify::bench::crossover::{Experiment, Setup};
use compactify::compact::Algorithm;
use compactify::error::{Result, choose};
use compactify_kit::attributes::share;
use compactify_kit::measured::Place;
use compactify_kit::share::NO_TIMES;
use compactify_kit::{Attribute, Attributes, Configure, Description, Fact, listed};

pub const DEFAULT_SETUP: Setup = Setup {
    experiment: Experiment::Map,
    rivals: [Algorithm::Sort, Algorithm::CopyBuffer],
    disorder: 100,
    mixed: false,
};
/// A count needs no measuring, so there is something to see at once.
pub const DEFAULT_METRIC: Metric = Metric::Copied;

/// Each with its name and its label.
pub const EXPERIMENTS: &[(Experiment, &str, &str)] = &[
    (Experiment::Map, "map", "Map"),
    (Experiment::Rule, "rule", "Rule and worst pages"),
    (Experiment::Replay, "replay", "Replay"),
];

impl Configure for MapFigure {
    fn attributes() -> Vec<Attribute> {
        let [times, timed_on] = Place::attributes();
        vec![
            Attribute::new(
                "experiment",
                format!("What to measure: {}", listed(EXPERIMENTS.iter().map(|e| e.1))),
                "`map`",
            ),
            Attribute::new(
                "algorithm",
                "The first of two [algorithms](algorithms.md)",
                listed([DEFAULT_SETUP.rivals[0].name()]),
            ),
            Attribute::new(
                "compare",
                "The algorithm to set against it",
                listed([DEFAULT_SETUP.rivals[1].name()]),
            ),
            Attribute::new(
                "metric",
                format!("What the map shows: {}", listed(Metric::ALL.iter().map(|m| m.name()))),
                format!("`{}`, until Measure is pressed", DEFAULT_METRIC.name()),
            ),
            Attribute::new("disorder", "The share of the map's tuples that trade places", "`100%`"),
            Attribute::flag("mixed-sizes", "Sizes vary by half around their mean"),
            times,
            timed_on,
        ]
    }

    fn configure(&mut self, now: &Attributes, before: &Attributes) -> Result<()> {
        let experiment = now.read("experiment", |name| {
            choose("experiment", name, EXPERIMENTS, |(_, name, _)| name)
        })?;
        let metric =
            now.read("metric", |name| choose("metric", name, Metric::ALL, Metric::name))?;
        let rivals = [now.parsed("algorithm")?, now.parsed("compare")?];
        let disorder = now.read("disorder", share)?;

        let (mut setup, usual) = (self.setup, DEFAULT_SETUP);
        let changed = |name: &str| now.differ(before, &[name]);
        if changed("experiment") {
            setup.experiment = experiment.map_or(usual.experiment, |(experiment, ..)| experiment);
        }
        for (side, name) in ["algorithm", "compare"].into_iter().enumerate() {
            if changed(name) {
                setup.rivals[side] = rivals[side].unwrap_or(usual.rivals[side]);
            }
        }
        if changed("disorder") {
            setup.disorder = disorder.map_or(usual.disorder, |share| (share * 100.0).round() as u8);
        }
        if changed("mixed-sizes") {
            setup.mixed = now.has("mixed-sizes");
        }
        let is_new = changed("times") || changed("timed-on");
        let rows = if is_new {
            now.read("times", |text| recorded::read(text, setup.experiment))?
        } else {
            None
        };
        if changed("metric") || rows.is_some() {
            self.metric =
                metric.unwrap_or(if now.has("times") { Metric::Time } else { DEFAULT_METRIC });
        }
        self.set_up(setup);
        if let Some(rows) = rows {
            self.take_recorded(rows, Place::of(now));
        }
        Ok(())
    }

    fn describe(&self, _with_data: bool) -> Result<Description> {
        let Setup { experiment, rivals, disorder, mixed } = self.setup;
        let mut attributes = vec![
            Fact::new("experiment", EXPERIMENTS[experiment as usize].1),
            Fact::new("algorithm", rivals[0].name()),
            Fact::new("compare", rivals[1].name()),
            Fact::new("disorder", format!("{disorder}%")),
        ];
        attributes.extend(Fact::flag("mixed-sizes", mixed));
        attributes.push(Fact::new("metric", self.metric.name()));
        let is_timed = experiment != Experiment::Map || self.metric == Metric::Time;
        let times = self.describe_times();
        let lacks_times = is_timed && times.is_empty();
        attributes.extend(times);
        Ok(Description::new(attributes).noting(lacks_times, NO_TIMES))
    }
}
