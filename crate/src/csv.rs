//! Writes CSV that a spreadsheet neither evaluates nor rounds.

use std::fmt::Display;

/// People's scripts read our files, so each keeps the ending that it has always had.
#[derive(Clone, Copy)]
pub enum LineEnd {
    CrLf,
    Lf,
}

/// A table, written cell by cell.
///
/// ```
/// use compactify::csv::{Csv, LineEnd};
///
/// let mut csv = Csv::new(["lp", "note"], LineEnd::Lf);
/// csv.value(Some(7));
/// csv.text(Some("=1, or 2"));
/// csv.end_row();
/// assert_eq!(String::from(csv), "lp,note\n7,\"'=1, or 2\"\n");
/// ```
pub struct Csv {
    written: String,
    row: Vec<String>,
    columns: usize,
    line_end: LineEnd,
}

impl Csv {
    pub fn new<'a>(head: impl IntoIterator<Item = &'a str>, line_end: LineEnd) -> Self {
        let mut csv = Self { written: String::new(), row: Vec::new(), columns: 0, line_end };
        head.into_iter().for_each(|name| csv.text(Some(name)));
        csv.columns = csv.row.len();
        csv.end_row();
        csv
    }

    /// A number or a word of our own, which needs no protection. `None` leaves the cell empty.
    pub fn value(&mut self, value: Option<impl Display>) {
        self.row.push(value.map(|value| value.to_string()).unwrap_or_default());
    }

    pub fn values(&mut self, values: &[&dyn Display]) {
        values.iter().for_each(|value| self.value(Some(value)));
    }

    /// Any text. An empty one is quoted, to tell it from `None`.
    pub fn text(&mut self, text: Option<&str>) {
        self.row.push(text.map(protected).unwrap_or_default());
    }

    /// The cells that remain stay empty.
    pub fn end_row(&mut self) {
        self.row.resize(self.columns, String::new());
        self.written += &std::mem::take(&mut self.row).join(",");
        self.written += match self.line_end {
            LineEnd::CrLf => "\r\n",
            LineEnd::Lf => "\n",
        };
    }
}

impl From<Csv> for String {
    fn from(csv: Csv) -> Self {
        csv.written
    }
}

/// A spreadsheet runs what starts like a formula, and turns `(0,1)`, `007` or `1-2` into a number
/// or a date. An apostrophe stops all of that. Words and short integers need none.
fn protected(value: &str) -> String {
    let is_integer = value.parse::<u32>().is_ok_and(|number| number.to_string() == value);
    let is_word = value.starts_with(|c: char| c.is_alphabetic() || c == '\\');
    let mark = if is_integer || is_word || value.is_empty() { "" } else { "'" };
    if value.is_empty() || value.contains([',', ';', '"', '\t', '\r', '\n']) {
        format!("\"{mark}{}\"", value.replace('"', "\"\""))
    } else {
        format!("{mark}{value}")
    }
}
