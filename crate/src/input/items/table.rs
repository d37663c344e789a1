//! Finds the rows of `heap_page_items()` in any of psql's formats, even wrapped by a terminal.

use super::records::records;
use crate::input::text::row_count;
use crate::page::inspect::ITEM_COLUMNS;
use std::str::Lines;

/// No terminal wraps a shorter line.
const NARROWEST_SCREEN: usize = 40;
const MOST_COLUMNS: usize = 32;
/// `lp`, `lp_off`, `lp_flags` and `lp_len`, which are never null.
const POINTER_COLUMNS: usize = 4;

#[derive(Default)]
pub struct Table {
    pub names: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// The number of rows that psql reported.
    pub count: Option<usize>,
    /// Whether the names were not given, but taken to be those of `SELECT *`.
    pub assumed_names: bool,
    separator: char,
}

/// The tables that have rows, and name some part of a line pointer.
pub fn find(text: &str) -> Vec<Table> {
    let text = add_borders(text);
    let mut tables: Vec<Table> = Vec::new();
    let (mut lines, mut above) = (text.lines(), "");
    while let Some(line) = lines.clone().next() {
        if let Some(table) = tables.last_mut().filter(|table| table.resumes_with(line)) {
            table.read_rows(&mut lines);
        } else if let Some(mut table) = header(&mut lines, above) {
            table.read_rows(&mut lines);
            tables.extend(Some(table).filter(|table| !table.rows.is_empty()));
        } else if !line.trim_ascii().is_empty() {
            above = line.trim_ascii();
        }
    }
    let expanded = records(&text);
    let is_table =
        tables.iter().any(|table| table.has("lp_off") && table.rows.len() >= expanded.rows.len());
    if is_table || expanded.names.len() < 2 { tables } else { vec![expanded] }
}

/// Splits at the separators that are outside quotes.
fn cells(line: &str, separator: char) -> Vec<String> {
    let mut quoted = false;
    let splits = |c: char| {
        quoted ^= c == '"';
        c == separator && !quoted
    };
    line.split(splits).map(|cell| cell.trim_matches([' ', '\t', '"', '\'']).to_owned()).collect()
}

fn is_rule(line: &str) -> bool {
    line.contains(['-', '+']) && line.bytes().all(|byte| b"-+|: ".contains(&byte))
}

fn is_column(cell: &str) -> bool {
    ITEM_COLUMNS.iter().any(|name| name.eq_ignore_ascii_case(cell))
}

/// A prompt, a query or another header.
fn is_foreign(line: &str) -> bool {
    ["=#", "-#", "=>", "$", "*", "lp_off"].iter().any(|sign| line.contains(sign))
}

fn is_name(cell: &str) -> bool {
    cell.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'?')
}

/// Whether this can be the rest of a value of `heap_page_items()`.
pub fn is_remainder(line: &str) -> bool {
    line.trim_ascii().bytes().all(|byte| byte.is_ascii_hexdigit() || b"\\x(,)\"N".contains(&byte))
}

/// Takes at least one line. `above` is the last one before it that is not blank.
fn header(lines: &mut Lines, above: &str) -> Option<Table> {
    let unread = lines.clone();
    let first = lines.next()?;
    let separator = ['|', '\t', ';', ','].into_iter().find(|&c| first.contains(c))?;
    let start = cells(first, separator);
    let is_value = |cell: &String| cell.starts_with(|c: char| c.is_ascii_digit() || c == '\\');
    if start.len() > POINTER_COLUMNS + 1
        && start[0] == "1"
        && start[..POINTER_COLUMNS].iter().all(is_value)
        && !is_foreign(first)
    {
        *lines = unread;
        let names = ITEM_COLUMNS.map(str::to_owned).to_vec();
        return Some(Table { names, separator, assumed_names: true, ..Table::default() });
    }
    let names_columns = |cells: &[String]| cells.iter().filter(|cell| is_column(cell)).count() > 1;
    let may_be_wrapped = first.len() >= NARROWEST_SCREEN
        && start.iter().all(|cell| is_name(cell) && !is_value(cell));
    if !(is_name(&start[0]) && names_columns(&start) || may_be_wrapped) {
        return None;
    }
    let mut joined = first.to_owned();
    for line in lines.clone() {
        if is_rule(line)
            || line.contains(['\\', '('])
            || cells(line, separator).iter().skip(1).any(is_value)
        {
            break;
        }
        joined.push_str(line);
        lines.next();
    }
    let mut names = cells(&joined.to_ascii_lowercase(), separator);
    // A first column that is wider than the screen has its name on a line of its own.
    if is_column(&format!("{above}{}", names[0])) {
        names[0].insert_str(0, above);
    }
    names_columns(&names).then(|| Table { names, separator, ..Table::default() })
}

impl Table {
    pub fn has(&self, column: &str) -> bool {
        self.names.iter().any(|name| name == column)
    }

    /// Whether `line` is one more row, after a remark that interrupted the table.
    fn resumes_with(&self, line: &str) -> bool {
        let row = cells(line, self.separator);
        let lp = self.names.iter().take(row.len()).position(|name| name == "lp");
        let is_later = lp.is_some_and(|lp| row[lp].parse::<u16>().is_ok_and(|lp| lp > 1));
        self.count.is_none() && row.len() == self.names.len() && is_later && !is_foreign(line)
    }

    /// A row goes on until it has all its separators, and then for as long as its last cell does.
    fn read_rows(&mut self, lines: &mut Lines) {
        let separator = self.separator;
        let (mut row, mut separators, mut quoted) = (String::new(), 0, false);
        let starts_with_data = self.names[0] == "t_data";
        for line in lines.clone() {
            // Tabs at the end of a line are often lost.
            let complete =
                separators + 1 >= self.names.len() || separator == '\t' && separators > 0;
            let has_separator = line.contains(separator);
            let starts_row = complete
                && !quoted
                && (has_separator || starts_with_data && line.trim_start().starts_with('\\'));
            let is_words = line.contains(|c: char| c.is_ascii_alphabetic())
                && !line.contains(|c: char| c.is_ascii_digit());
            let is_prose =
                !has_separator && !is_remainder(line) && !is_rule(line) || starts_row && is_words;
            self.count = row_count(line);
            if self.count.is_some() || is_prose || is_foreign(line) {
                break;
            }
            lines.next();
            if is_rule(line) {
                continue;
            }
            if starts_row {
                self.add_row(&std::mem::take(&mut row), separator);
                separators = 0;
            }
            row.push_str(line);
            for c in line.chars() {
                quoted ^= c == '"';
                separators += usize::from(c == separator && !quoted);
            }
        }
        if separators > 0 {
            self.add_row(&row, separator);
        }
    }

    fn add_row(&mut self, row: &str, separator: char) {
        let mut row = cells(row, separator);
        if separator == '\t'
            && (1..ITEM_COLUMNS.len()).contains(&self.names.len().saturating_sub(row.len()))
        {
            row.resize(self.names.len(), String::new());
        }
        // psql's wrapped format carries cells over to a row of their own, after a dot.
        let carries_over = row.iter().any(|cell| cell.starts_with('.'));
        match self.rows.last_mut().filter(|_| carries_over) {
            Some(above) => {
                for (cell, rest) in above.iter_mut().zip(row) {
                    cell.truncate(cell.trim_end_matches('.').len());
                    cell.push_str(rest.trim_start_matches(['.', ' ']));
                }
            }
            None if row.iter().all(String::is_empty) => {}
            None => self.rows.push(row),
        }
    }
}

/// With `\pset border 0`, only the gaps in the rule show where the columns are.
fn add_borders(text: &str) -> String {
    let mut bordered = String::with_capacity(text.len());
    let mut gaps = Vec::new();
    let mut lines = text.lines().peekable();
    while let Some(line) = lines.next() {
        let is_gapped = |rule: &&&str| is_rule(rule) && rule.contains("- -") && line.contains("lp");
        if let Some(rule) = lines.peek().filter(is_gapped) {
            gaps = (1..rule.len())
                .filter(|&at| rule[at - 1..].starts_with("- "))
                .take(MOST_COLUMNS)
                .collect();
        } else if row_count(line).is_some() || line.trim_ascii().is_empty() {
            gaps.clear();
        }
        let mut start = 0;
        for &gap in &gaps {
            bordered.extend([line.get(start..gap.min(line.len())).unwrap_or(""), "|"]);
            start = gap;
        }
        bordered.extend([line.get(start..).unwrap_or(""), "\n"]);
    }
    bordered
}
