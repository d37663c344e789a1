//! Where on the map the pages of the four real workloads lie.

use compactify::bench::crossover::{DEAD_PERCENT, TUPLES};
use compactify::page::Version;
use compactify::sample::Preset;
use std::sync::LazyLock;

/// The nearest cell, for each of [`Preset::REAL`].
pub static CELLS: LazyLock<[usize; 4]> = LazyLock::new(|| {
    Preset::REAL.map(|preset| {
        let page = preset.build(Version::DEFAULT);
        let tuples = page.page.tuples().count();
        let percent = 100 * (tuples - page.live_tuples().len()) / tuples;
        nearest(&DEAD_PERCENT, percent) * TUPLES.len() + nearest(&TUPLES, tuples)
    })
});

/// Marks a workload's cell, and its button.
pub fn letter(nth: usize) -> char {
    (b'A' + nth as u8).into()
}

fn nearest(scale: &[usize], value: usize) -> usize {
    (0..scale.len()).min_by_key(|&place| scale[place].abs_diff(value)).unwrap_or(0)
}
