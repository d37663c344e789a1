//! The attributes of `<pg-heap-page>`.

use super::{HeapFigure, Source, State};
use crate::error::{Result, refuse};
use crate::figure::attributes::{share, whole_number};
use crate::figure::{Attributes, Fact};
use crate::page::{HeapPage, Version};
use crate::random::Random;
use crate::sample::{Preset, Recipe, Selection};

pub const DEFAULT_PAGE: Preset = Preset::Churned;

impl HeapFigure {
    pub(super) fn follow(&mut self, now: &Attributes, before: &Attributes) -> Result<()> {
        let changed = |names: &[&str]| now.differ(before, names);
        // Read them all before anything changes.
        let version = now.read("postgres", |text| Version::new(whole_number(text)?))?;
        let (algorithm, rival) = (now.parsed("algorithm")?, now.parsed("compare")?);
        let describes_page =
            changed(&["page", "tuples", "tuple-size", "disorder", "seed", "delete"]);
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
    let tuples = attributes.read("tuples", whole_number)?.map(|tuples| tuples as usize);
    let sizes = attributes.read("tuple-size", sizes)?;
    let disorder = attributes.read("disorder", share)?;
    let preset: Option<Preset> = attributes.parsed("page")?;
    let selection: Option<Selection> = attributes.parsed("delete")?;

    let (mut page, source) = if tuples.is_none() && sizes.is_none() && disorder.is_none() {
        // Someone who names the deletes wants only those.
        let preset =
            preset.unwrap_or(if selection.is_some() { Preset::Fresh } else { DEFAULT_PAGE });
        (preset.build(Version::LATEST), Source::Preset(preset))
    } else if preset.is_some() {
        refuse!(
            "The attributes \"tuples\", \"tuple-size\" and \"disorder\" generate a page. Leave out \"page\"."
        );
    } else {
        let usual = Recipe::default();
        let (tuple_size, max_tuple_size) = sizes.unwrap_or((usual.tuple_size, None));
        let deleted = if selection.is_some() { 0.0 } else { usual.deleted };
        let disorder = disorder.unwrap_or(usual.disorder);
        let recipe = Recipe { tuples, tuple_size, max_tuple_size, deleted, disorder, seed };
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

/// The attributes that show the page of `recipe`.
pub fn attributes_for(recipe: &Recipe) -> Vec<Fact> {
    let page = recipe.generate(Version::LATEST).ok();
    let deleted = page
        .iter()
        .flat_map(|page| page.page.tuples())
        .filter(|(_, tuple)| tuple.header.has_deleter());
    let largest = recipe.max_tuple_size.unwrap_or(recipe.tuple_size);
    let mut attributes = vec![
        Fact::new("tuple-size", format!("{}-{largest}", recipe.tuple_size)),
        Fact::new("disorder", format!("{}%", (recipe.disorder * 100.0).round() as u8)),
        Fact::new("seed", recipe.seed.to_string()),
        // A whole percentage cannot name every number of tuples.
        Fact::new("delete", deleted.map(|(lp, _)| lp.to_string()).collect::<Vec<_>>().join(",")),
    ];
    attributes.extend(recipe.tuples.map(|tuples| Fact::new("tuples", tuples.to_string())));
    attributes
}
