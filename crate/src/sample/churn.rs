//! Ages a page: the ordinary traffic that takes tuples out of line pointer order.

use super::Selection;
use crate::compact::Algorithm;
use crate::error::Result;
use crate::page::{HeapPage, Row};
use crate::random::Random;
use crate::vacuum::{first_pass, second_pass};

/// Deletes half of the rows, vacuums, and inserts as many again. The newcomers reuse the freed
/// pointers, but their bytes go below all the others.
pub fn churn(page: &HeapPage, algorithm: Algorithm, random: &mut Random) -> Result<HeapPage> {
    let mut page = page.clone();
    let rows: Vec<Row> = page.page.tuples().map(|(_, tuple)| Row::copy_of(tuple)).collect();
    Selection::Random(0.5).delete_from(&mut page, random)?;

    let pruned = first_pass(&page, algorithm, None)?.after;
    let mut page = second_pass(&pruned, algorithm)?.after;

    let missing = rows.len() - page.live_tuples().len();
    for row in random.sample(rows, missing) {
        if page.has_room_for(&row) {
            page.insert(&row)?;
        }
    }
    Ok(page)
}
