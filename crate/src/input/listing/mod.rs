//! Finds the tables in pasted text, and splits them into cells. What a column means is up to
//! the caller.
//!
//! A table is a [grid](grid) under a line of names, or [records](records) in which each value
//! follows its name. The text is read once, and no more than the cells' own text is kept.

mod cells;
mod grid;
mod lines;
mod records;

pub use super::text::unwrap as plain;
pub use cells::{leading_whole, whole};

use super::block::MAX_BLOCKS;
use lines::Lines;
use records::Records;
use std::ops::Range;

/// Enough for a header and a list of items for each block. The search ends at one more.
pub const MOST_TABLES: usize = 2 * MAX_BLOCKS;
/// Later columns are counted, but not kept.
const MOST_COLUMNS: usize = 128;
const CELL_END: char = '\t';

/// Whether a name, in lower case, is one of the columns that are sought.
pub type IsSought<'a> = &'a dyn Fn(&str) -> bool;

#[derive(Default)]
pub struct Table {
    /// In lower case.
    pub names: Vec<String>,
    /// The number in psql's `(62 rows)`.
    pub reported: Option<usize>,
    /// Whether dots stand for rows that were left out.
    pub is_abridged: bool,
    /// Whether the last row opens a quotation that never ends, and so hides all later rows.
    pub has_open_quote: bool,
    /// The text since the table before, where the query may be.
    pub above: Range<usize>,
    /// A line for each row, and an empty one where the names were repeated.
    rows: String,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    cells: &'a str,
    /// Whether the names were repeated just above.
    pub follows_names: bool,
}

/// The tables that have at least two of the columns that are sought.
pub fn tables(text: &str, is_sought: IsSought) -> Vec<Table> {
    let mut lines = Lines::new(text);
    let (mut tables, mut records) = (Vec::new(), Records::default());
    let mut searched_from = 0;
    while lines.peek().is_some() && tables.len() <= MOST_TABLES {
        let above = searched_from..lines.offset();
        if let Some(table) = grid::read(&mut lines, is_sought) {
            records.finish(&mut tables, is_sought);
            if !table.rows.trim_ascii().is_empty() {
                searched_from = table.above.start;
            }
            tables.push(Table { above, ..table });
        } else if records.read(&mut lines, above, &mut tables, is_sought) {
            searched_from = lines.offset();
        }
    }
    records.finish(&mut tables, is_sought);
    tables
}

impl Table {
    /// The first of these columns that the table has.
    pub fn column(&self, names: &[&str]) -> Option<usize> {
        names.iter().find_map(|name| self.names.iter().position(|given| given == name))
    }

    /// Without the empty ones and the repeated names, but with a total if there is one.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.all_rows().filter(|row| !row.is_empty())
    }

    /// With the rows that psql has printed for nothing but nulls.
    pub fn all_rows(&self) -> impl Iterator<Item = Row<'_>> {
        let mut follows_names = false;
        self.rows.lines().filter_map(move |cells| {
            let follows_names = std::mem::replace(&mut follows_names, cells.is_empty());
            (!cells.is_empty()).then_some(Row { cells, follows_names })
        })
    }

    fn add_row(&mut self, cells: &[String]) {
        for cell in cells {
            let kept = cells::bare(cell).chars().map(|c| if c.is_control() { ' ' } else { c });
            self.rows.extend(kept);
            self.rows.push(CELL_END);
        }
        self.rows.push('\n');
    }
}

impl<'a> Row<'a> {
    /// Empty for a null, and for a cell that the row lacks.
    pub fn cell(&self, column: usize) -> &'a str {
        self.cells.split(CELL_END).nth(column).unwrap_or_default()
    }

    pub fn is_empty(&self) -> bool {
        self.cells.chars().all(|c| c == CELL_END)
    }

    /// How many cells the row was written with.
    pub fn len(&self) -> usize {
        self.cells.split(CELL_END).count() - 1
    }
}
