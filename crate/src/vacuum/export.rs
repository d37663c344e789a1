//! Items and traces as CSV.

use crate::compact::{Area, Copy};
use crate::csv::{Csv, LineEnd};
use crate::error::Result;
use crate::page::HeapPage;
use crate::page::columns::Columns;
use crate::page::inspect::{ITEM_COLUMNS, known};

/// The rows of `heap_page_items()`, each followed by its values if `columns` are given.
pub fn items_csv(page: &HeapPage, columns: Option<&Columns>) -> Result<String> {
    let names = columns.iter().flat_map(|columns| columns.names());
    let mut csv = Csv::new(ITEM_COLUMNS.into_iter().chain(names), LineEnd::CrLf);
    for item in page.items() {
        for number in [item.lp.into(), item.lp_off, item.lp_flags.into(), item.lp_len] {
            csv.value(known(number));
        }
        csv.value(item.t_xmin);
        csv.value(item.t_xmax);
        csv.value(item.t_field3);
        csv.text(item.t_ctid.as_deref());
        csv.value(item.t_infomask2);
        csv.value(item.t_infomask);
        csv.value(item.t_hoff);
        // Even a bitmap that could pass for a short integer is none.
        csv.value(item.t_bits.map(|bits| format!("'{bits}")));
        csv.value(item.t_oid);
        csv.value(item.t_data);
        let has_data = page.page.tuple(item.lp).is_some_and(|tuple| tuple.data().is_some());
        if let Some(columns) = columns.filter(|_| has_data) {
            for field in columns.decode(page, item.lp)?.fields {
                csv.text(field.text.as_deref());
            }
        }
        csv.end_row();
    }
    Ok(csv.into())
}

/// One row for each copy, in order.
pub fn copies_csv(copies: &[Copy]) -> String {
    let name = |area| if area == Area::Page { "page" } else { "scratch" };
    let mut csv = Csv::new(["from", "fromOffset", "to", "toOffset", "length"], LineEnd::CrLf);
    for &Copy { from, from_offset, to, to_offset, length } in copies {
        csv.values(&[&name(from), &from_offset, &name(to), &to_offset, &length]);
        csv.end_row();
    }
    csv.into()
}
