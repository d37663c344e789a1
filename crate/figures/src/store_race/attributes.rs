//! The attributes of `<pg-store-race>`, which are also the fields of its form.

use super::{RaceFigure, recorded};
use compactify::bench::stores::{Heat, Workload, WorkloadPreset};
use compactify::error::Result;
use compactify::words::percent;
use compactify_kit::attributes::{range, share, whole_number};
use compactify_kit::measured::Place;
use compactify_kit::{Attribute, Attributes, Configure, Description, Fact};

impl Configure for RaceFigure {
    fn attributes() -> Vec<Attribute> {
        let [times, timed_on] = Place::attributes();
        vec![
            Attribute::new(
                "workload",
                "[`W1` to `W5`](stores.md#workloads), which the next four change",
                "`W1`",
            ),
            Attribute::new("blocks", "Up to 10 million, of 200 tuples each", "The workload's"),
            Attribute::new(
                "dead",
                "Dead tuples in a dirty block, as `10` or `1-20`",
                "The workload's",
            ),
            Attribute::new(
                "spacing",
                "Dead offsets are multiples of this; with `0` they lie at random",
                "The workload's",
            ),
            Attribute::new("dirty", "The share of blocks that have dead tuples", "The workload's"),
            Attribute::flag("full", "Every TID is looked up once in each order"),
            times,
            timed_on,
        ]
    }

    fn configure(&mut self, now: &Attributes, _before: &Attributes) -> Result<()> {
        let preset = now.parsed("workload")?.unwrap_or(WorkloadPreset::W1);
        let board = now.read("times", recorded::read)?;
        self.set_up(described(preset.workload(), now)?)?;
        if board.is_some() {
            self.runner.cancel();
            (self.board, self.finished, self.place) = (board, true, Place::of(now));
        }
        Ok(())
    }

    fn describe(&self, _with_data: bool) -> Result<Description> {
        let Heat { workload, full } = self.heat;
        let mut attributes = fields(&workload);
        let fields = attributes[..].into();
        let leads_here = |preset: &&WorkloadPreset| {
            described(preset.workload(), &fields).is_ok_and(|heat| heat.workload == workload)
        };
        let exact = WorkloadPreset::ALL.iter().find(|preset| preset.workload() == workload);
        if exact.is_some() {
            attributes.clear();
        }
        let base = exact.or_else(|| WorkloadPreset::ALL.iter().find(leads_here));
        attributes.extend(Fact::flag("full", full));
        attributes.extend(base.map(|preset| Fact::new("workload", preset.name())));
        if self.finished {
            attributes.extend(
                self.place.describe(&self.scores().iter().map(recorded::row).collect::<Vec<_>>()),
            );
        }
        Ok(Description::new(attributes))
    }
}

/// `base`, with whatever the attributes say instead.
pub fn described(base: Workload, attributes: &Attributes) -> Result<Heat> {
    let mut workload = base;
    workload.blocks = attributes.read("blocks", whole_number)?.unwrap_or(base.blocks);
    workload.spacing = attributes.read("spacing", whole_number)?.unwrap_or(base.spacing);
    workload.dirty_share = attributes.read("dirty", share)?.unwrap_or(base.dirty_share);
    let dead = attributes.read("dead", range)?;
    if let Some((fewest, most)) = dead.filter(|&dead| dead != (base.fewest_dead, base.most_dead)) {
        (workload.fewest_dead, workload.most_dead, workload.most_dead_when_hot) = (fewest, most, 0);
    }
    Ok(Heat { workload, full: attributes.has("full") })
}

pub fn fields(workload: &Workload) -> Vec<Fact> {
    let dead = match (workload.fewest_dead, workload.most_dead) {
        (fewest, most) if fewest == most => most.to_string(),
        (fewest, most) => format!("{fewest}-{most}"),
    };
    vec![
        Fact::new("blocks", workload.blocks.to_string()),
        Fact::new("dead", dead),
        Fact::new("spacing", workload.spacing.to_string()),
        Fact::new("dirty", percent(workload.dirty_share)),
    ]
}
