//! The three faults of the array that the thread begins with, in the numbers of a workload.

use super::measure::figure;
use compactify::bench::stores::Workload;
use compactify::store::array::{MAX_ALLOC_SIZE, MAX_TIDS, TID_SIZE, reserved_tids};
use compactify::words::{count, number};
use serde::Serialize;
use tsify::Tsify;

#[derive(Serialize, Tsify)]
pub struct Fault {
    pub title: &'static str,
    pub text: String,
    /// For a gauge, from 0 to 1.
    pub share: f64,
}

pub fn faults(workload: &Workload) -> Vec<Fault> {
    let dead = workload.expected_dead().round() as usize;
    let reserved = reserved_tids(MAX_ALLOC_SIZE as u64, workload.blocks);
    let megabytes = |tids: usize| figure((tids * TID_SIZE) as f64 / 1e6);
    let depth = |tids: usize| (usize::BITS - tids.leading_zeros()) as usize;
    vec![
        Fault {
            title: "It stops at 1 GB",
            text: format!(
                "That is {} TIDs, whatever maintenance_work_mem says. This table has {}; past the \
                 limit, every index is scanned again.",
                number(MAX_TIDS),
                number(dead)
            ),
            share: dead as f64 / MAX_TIDS as f64,
        },
        Fault {
            title: "It is allocated all at once",
            text: format!(
                "Given 1 GB, PostgreSQL 16 reserves {} MB for this table before it has seen a dead \
                 tuple, and then uses {} MB.",
                megabytes(reserved),
                megabytes(dead)
            ),
            share: dead as f64 / reserved as f64,
        },
        Fault {
            title: "A lookup takes O(log N)",
            text: format!(
                "Each index entry costs up to {} here, and {} in a full array. In shuffled order \
                 many of them miss the cache.",
                count(depth(dead), "comparison"),
                depth(MAX_TIDS)
            ),
            share: depth(dead) as f64 / depth(MAX_TIDS) as f64,
        },
    ]
}
