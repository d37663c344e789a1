//! Sorting for where nothing is timed.

use std::collections::BinaryHeap;

/// A heapsort. `slice::sort` would add several kilobytes to the wasm for each type.
pub fn sorted<T: Ord>(items: Vec<T>) -> Vec<T> {
    BinaryHeap::from(items).into_sorted_vec()
}
