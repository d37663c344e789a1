//! The attributes of `<pg-heap-page>`.

use super::{HeapFigure, Origin, State};
use crate::error::{Result, refuse};
use crate::figure::attributes::{range, share, whole_number};
use crate::figure::{Attributes, Fact};
use crate::page::columns::Columns;
use crate::page::{HeapPage, OffsetNumber, Version};
use crate::random::Random;
use crate::sample::{Preset, Recipe, Selection};
use crate::words::percent;

pub const DEFAULT_PAGE: Preset = Preset::Churned;

impl HeapFigure {
    pub(super) fn follow(&mut self, now: &Attributes, before: &Attributes) -> Result<()> {
        let changed = |names: &[&str]| now.differ(before, names);
        // Read them all before anything changes.
        let version = now.read("postgres", |text| Version::new(whole_number(text)?))?;
        let (algorithm, rival) = (now.parsed("algorithm")?, now.parsed("compare")?);
        let describes_page =
            changed(&["page", "tuples", "tuple-size", "disorder", "seed", "block", "delete"]);
        let page = describes_page.then(|| described_page(now)).transpose()?;

        if changed(&["columns"]) {
            let text =
                now.read("columns", |text| text.parse::<Columns>().map(|_| text.to_owned()))?;
            self.set_columns(text.unwrap_or_default())?;
        }
        if let Some((page, origin)) = page {
            self.now = State::new(page, origin);
            self.close_file();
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

    pub(super) fn set_columns(&mut self, text: String) -> Result<()> {
        self.columns = (!text.trim().is_empty()).then(|| text.parse()).transpose()?;
        self.columns_text = text;
        Ok(())
    }
}

fn described_page(attributes: &Attributes) -> Result<(HeapPage, Origin)> {
    let seed = attributes.read("seed", whole_number)?.unwrap_or(1);
    let tuples = attributes.read("tuples", whole_number)?.map(|tuples| tuples as usize);
    let sizes = attributes
        .read("tuple-size", range)?
        .map(|(least, most)| (least as usize, Some(most as usize)));
    let disorder = attributes.read("disorder", share)?;
    let preset: Option<Preset> = attributes.parsed("page")?;
    let selection: Option<Selection> = attributes.parsed("delete")?;

    let (mut page, origin) = if tuples.is_none() && sizes.is_none() && disorder.is_none() {
        // Someone who names the deletes wants only those.
        let preset =
            preset.unwrap_or(if selection.is_some() { Preset::Fresh } else { DEFAULT_PAGE });
        (preset.build(Version::LATEST), Origin::Preset(preset))
    } else if preset.is_some() {
        refuse!(
            "The attributes \"tuples\", \"tuple-size\" and \"disorder\" generate a page. Leave out \"page\"."
        );
    } else {
        let block = attributes.read("block", whole_number)?;
        let usual = Recipe::default();
        let (tuple_size, max_tuple_size) = sizes.unwrap_or((usual.tuple_size, None));
        let deleted = if selection.is_some() { 0.0 } else { usual.deleted };
        let disorder = disorder.unwrap_or(usual.disorder);
        let recipe = Recipe { tuples, tuple_size, max_tuple_size, deleted, disorder, seed, block };
        (recipe.generate(Version::LATEST)?, Origin::Generated)
    };
    if let Some(selection) = selection {
        attributes.read("delete", |_| selection.delete_from(&mut page, &mut Random::new(seed)))?;
    }
    Ok((page, origin))
}

/// The attributes that show the page of `recipe`.
pub fn attributes_for(recipe: &Recipe) -> Vec<Fact> {
    let page = recipe.generate(Version::LATEST).ok();
    let deleted = page
        .iter()
        .flat_map(|page| page.page.tuples())
        .filter(|(_, tuple)| tuple.header.has_deleter());
    attributes_with_deletes(recipe, &deleted.map(|(lp, _)| lp).collect::<Vec<_>>())
}

/// The same with just these tuples deleted, whatever share the recipe has.
pub fn attributes_with_deletes(recipe: &Recipe, deleted: &[OffsetNumber]) -> Vec<Fact> {
    let largest = recipe.max_tuple_size.unwrap_or(recipe.tuple_size);
    let mut attributes = vec![
        Fact::new("tuple-size", format!("{}-{largest}", recipe.tuple_size)),
        Fact::new("disorder", percent(recipe.disorder)),
        Fact::new("seed", recipe.seed.to_string()),
        Fact::new("delete", deleted.iter().map(u16::to_string).collect::<Vec<_>>().join(",")),
    ];
    attributes.extend(recipe.tuples.map(|tuples| Fact::new("tuples", tuples.to_string())));
    attributes.extend(recipe.block.map(|block| Fact::new("block", block.to_string())));
    attributes
}
