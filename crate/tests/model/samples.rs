//! Ready-made and generated pages are what their names promise.

use crate::support::*;
use compactify::bench::race::uncompacted;
use compactify::page::*;
use compactify::sample::{Preset, Recipe};

fn in_pointer_order(page: &Page) -> bool {
    page.tuples().map(|(lp, _)| page.item_id(lp).offset()).is_sorted_by(|a, b| a > b)
}

#[test]
fn presets_are_sound_and_as_named() {
    let build = |preset: Preset| preset.build(Version::DEFAULT).page;
    for &preset in Preset::ALL {
        let page = preset.build(Version::DEFAULT);
        assert_eq!(page.page.problems(), []);
        assert_eq!(page.live_tuples().len() == page.page.tuples().count(), preset == Preset::Fresh);
        assert_eq!(serde_json::json!(preset), preset.name());
    }
    assert!(in_pointer_order(&build(Preset::Fresh)));
    assert!(!in_pointer_order(&build(Preset::Churned)));
    assert_eq!(build(Preset::MostTuples).tuples().count(), MAX_TUPLES);
    for state in [LpState::Unused, LpState::Normal, LpState::Redirect, LpState::Dead] {
        assert!(build(Preset::HotChains).pointers_in(state).next().is_some(), "{state:?}");
    }
}

#[test]
fn the_generator_follows_its_recipe() {
    let recipe = Recipe { tuple_size: 32, deleted: 0.25, disorder: 0.5, ..Recipe::default() };
    let page = recipe.generate(Version::DEFAULT).unwrap();
    assert_eq!(page.page.problems(), []);
    assert_eq!((page.page.tuples().count(), page.live_tuples().len()), (226, 169));
    let strays =
        page.page.item_ids().filter(|&(lp, id)| id.offset() != BLCKSZ - 32 * usize::from(lp));
    assert_eq!(strays.count(), 113);

    assert_eq!(recipe.generate(Version::DEFAULT).unwrap(), page);
    assert_ne!(Recipe { seed: 2, ..recipe.clone() }.generate(Version::DEFAULT).unwrap(), page);
    assert_refused(
        Recipe { tuple_size: 23, ..recipe.clone() }.generate(Version::DEFAULT),
        "not 23",
    );
    assert_refused(Recipe { deleted: f64::NAN, ..recipe }.generate(Version::DEFAULT), "deleted");
}

#[test]
fn a_real_preset_prunes_to_the_pointers_of_a_recorded_page() {
    for preset in Preset::REAL {
        let pruned = uncompacted(&preset.build(Version::DEFAULT), None).unwrap();
        let is_it =
            |page: &Page| page.upper() == pruned.upper() && page.item_ids().eq(pruned.item_ids());
        assert!(real_prunes(preset.name()).iter().any(is_it), "{preset:?}");
    }
}
