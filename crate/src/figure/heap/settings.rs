//! The attributes of `<pg-heap-page>`.

use super::{HeapFigure, Source, State};
use crate::error::{Result, refuse};
use crate::figure::Attributes;
use crate::figure::attributes::whole_number;
use crate::page::{HeapPage, Version};
use crate::random::Random;
use crate::sample::{Preset, Recipe, Selection, percentage};

pub const DEFAULT_PAGE: Preset = Preset::Churned;

impl HeapFigure {
    pub(super) fn follow(&mut self, now: &Attributes, before: &Attributes) -> Result<()> {
        let changed = |names: &[&str]| now.differ(before, names);
        // Read them all before anything changes.
        let version = now.read("postgres", |text| Version::new(whole_number(text)?))?;
        let (algorithm, rival) = (now.parsed("algorithm")?, now.parsed("compare")?);
        let describes_page = changed(&["page", "tuple-size", "disorder", "seed", "delete"]);
        let page = describes_page.then(|| described_page(now)).transpose()?;

        if let Some((page, source)) = page {
            self.now = State::new(page, source);
            self.history.clear();
            (self.cursor, self.note) = (None, String::new());
        }
        if changed(&["postgres"]) {
            self.version = version.unwrap_or(Version::LATEST);
        }
        if changed(&["algorithm"]) {
            self.algorithm = algorithm;
        }
        if changed(&["compare"]) {
            self.rival = rival;
        }
        if changed(&["old-transaction"]) {
            self.old_transaction = now.text("old-transaction").is_some();
        }
        self.plan();
        Ok(())
    }
}

fn described_page(attributes: &Attributes) -> Result<(HeapPage, Source)> {
    let seed = attributes.read("seed", whole_number)?.unwrap_or(1);
    let sizes = attributes.read("tuple-size", sizes)?;
    let disorder = attributes.read("disorder", share)?;
    let preset: Option<Preset> = attributes.parsed("page")?;
    let selection: Option<Selection> = attributes.parsed("delete")?;

    let (mut page, source) = if sizes.is_none() && disorder.is_none() {
        // Someone who names the deletes wants only those.
        let preset =
            preset.unwrap_or(if selection.is_some() { Preset::Fresh } else { DEFAULT_PAGE });
        (preset.build(Version::LATEST), Source::Preset(preset))
    } else if preset.is_some() {
        refuse!(
            "The attributes \"tuple-size\" and \"disorder\" generate a page. Leave out \"page\"."
        );
    } else {
        let usual = Recipe::default();
        let (tuple_size, max_tuple_size) = sizes.unwrap_or((usual.tuple_size, None));
        let deleted = if selection.is_some() { 0.0 } else { usual.deleted };
        let disorder = disorder.unwrap_or(usual.disorder);
        let recipe = Recipe { tuple_size, max_tuple_size, deleted, disorder, seed };
        (recipe.generate(Version::LATEST)?, Source::Generated)
    };
    if let Some(selection) = selection {
        attributes.read("delete", |_| selection.delete_from(&mut page, &mut Random::new(seed)))?;
    }
    Ok((page, source))
}

/// `64`, or `40-200`.
fn sizes(text: &str) -> Result<(usize, Option<usize>)> {
    let size = |text| whole_number(text).map(|size| size as usize);
    match text.split_once('-') {
        Some((smallest, largest)) => Ok((size(smallest)?, Some(size(largest)?))),
        None => Ok((size(text)?, None)),
    }
}

fn share(text: &str) -> Result<f64> {
    percentage(text).map_or_else(|| refuse!("\"{text}\" is not a share from 0% to 100%."), Ok)
}
