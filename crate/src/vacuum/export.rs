//! Items and traces as CSV that a spreadsheet neither evaluates nor rounds.

use crate::compact::{Area, Copy};
use crate::error::Result;
use crate::page::HeapPage;
use crate::page::columns::Columns;
use crate::page::inspect::ITEM_COLUMNS;

/// The rows of `heap_page_items()`, each followed by its values if `columns` are given.
pub fn items_csv(page: &HeapPage, columns: Option<&Columns>) -> Result<String> {
    let names: Vec<&str> = columns.iter().flat_map(|columns| columns.names()).collect();
    let mut csv = row(ITEM_COLUMNS.iter().chain(&names).map(|name| text(name)).collect());
    for item in page.items() {
        let pointer = [item.lp.into(), item.lp_off, item.lp_flags.into(), item.lp_len];
        let mut cells = pointer.map(|number| number.to_string()).to_vec();
        let number = |number: Option<i32>| number.map(|number| number.to_string());
        cells.extend(
            [
                item.t_xmin,
                item.t_xmax,
                number(item.t_field3),
                item.t_ctid.as_deref().map(text),
                number(item.t_infomask2.map(i32::from)),
                number(item.t_infomask.map(i32::from)),
                number(item.t_hoff.map(i32::from)),
                item.t_bits.map(|bits| format!("'{bits}")),
                item.t_oid,
                item.t_data,
            ]
            .map(Option::unwrap_or_default),
        );
        let has_data = page.page.tuple(item.lp).is_some_and(|tuple| tuple.data().is_some());
        if let Some(columns) = columns.filter(|_| has_data) {
            let fields = columns.decode(page, item.lp)?.fields;
            cells.extend(
                fields.iter().map(|field| field.text.as_deref().map(text).unwrap_or_default()),
            );
        }
        cells.resize(ITEM_COLUMNS.len() + names.len(), String::new());
        csv += &row(cells);
    }
    Ok(csv)
}

/// One row for each copy, in order.
pub fn copies_csv(copies: &[Copy]) -> String {
    let name = |area| if area == Area::Page { "page" } else { "scratch" };
    let mut csv = "from,fromOffset,to,toOffset,length\r\n".to_owned();
    for &Copy { from, from_offset, to, to_offset, length } in copies {
        csv += &format!("{},{from_offset},{},{to_offset},{length}\r\n", name(from), name(to));
    }
    csv
}

fn row(cells: Vec<String>) -> String {
    cells.join(",") + "\r\n"
}

/// A spreadsheet runs what starts like a formula, and turns `(0,1)`, `007` or `1-2` into a number
/// or a date. An apostrophe stops all of that. Words and short integers need none.
fn text(value: &str) -> String {
    let is_integer = value.parse::<u32>().is_ok_and(|number| number.to_string() == value);
    let is_word = value.starts_with(|c: char| c.is_alphabetic() || c == '\\');
    let mark = if is_integer || is_word || value.is_empty() { "" } else { "'" };
    if value.is_empty() || value.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{mark}{}\"", value.replace('"', "\"\""))
    } else {
        format!("{mark}{value}")
    }
}
