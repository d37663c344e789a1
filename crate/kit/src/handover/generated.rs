//! A generated page, as the attributes that show it.

use crate::Fact;
use compactify::page::{OffsetNumber, Version};
use compactify::sample::{Recipe, Selection};
use compactify::words::percent;

/// The attributes that generate the tuples of `recipe`, whatever is deleted among them.
pub fn generator_attributes(recipe: &Recipe) -> Vec<Fact> {
    let size = match recipe.max_tuple_size.filter(|&largest| largest != recipe.tuple_size) {
        Some(largest) => format!("{}-{largest}", recipe.tuple_size),
        None => recipe.tuple_size.to_string(),
    };
    let mut attributes = vec![
        Fact::new("tuple-size", size),
        Fact::new("disorder", percent(recipe.disorder)),
        Fact::new("seed", recipe.seed.to_string()),
    ];
    attributes.extend(recipe.tuples.map(|tuples| Fact::new("tuples", tuples.to_string())));
    attributes.extend(recipe.block.map(|block| Fact::new("block", block.to_string())));
    attributes
}

/// The attributes that show the page of `recipe`.
pub fn attributes_for(recipe: &Recipe) -> Vec<Fact> {
    let page = recipe.generate(Version::DEFAULT).ok();
    let deleted = page
        .iter()
        .flat_map(|page| page.page.tuples())
        .filter(|(_, tuple)| tuple.header.has_deleter());
    attributes_with_deletes(recipe, &deleted.map(|(lp, _)| lp).collect::<Vec<_>>())
}

/// The same with just these tuples deleted, whatever share the recipe has.
pub fn attributes_with_deletes(recipe: &Recipe, deleted: &[OffsetNumber]) -> Vec<Fact> {
    let mut attributes = generator_attributes(recipe);
    attributes.push(Fact::new("delete", Selection::listing(deleted)));
    attributes
}
