//! A line of names with rows under it: psql's tables, Markdown's, and CSV.

use super::cells::{Splitter, bare, is_value, without_remark};
use super::lines::*;
use super::{IsSought, MOST_COLUMNS, Table};
use crate::input::text::row_count;
use std::borrow::Cow;

/// In the order in which they are tried. With a space, the rule may show where the columns are.
const SEPARATORS: [u8; 5] = *b"|\t;, ";
/// Room for the names of 1,600 columns.
const LONGEST_HEADER: usize = 1 << 17;
/// After a remark, a line with fewer cells than the table needs so many to count as a row.
const FEWEST_CELLS: usize = 4;

struct Header {
    names: Vec<String>,
    separator: u8,
    /// Whether it took several lines, so that the rows will too.
    is_wrapped: bool,
    /// Whether its bars have spaces beside them.
    is_padded: bool,
    is_ruled: bool,
    /// Where the rule has gaps, with `\pset border 0`.
    gaps: Vec<usize>,
}

/// The table that starts with the next line, if one does. Its `above` starts after its last row.
pub fn read(lines: &mut Lines, is_sought: IsSought) -> Option<Table> {
    let header = Header::read(lines, is_sought)?;
    let mut splitter =
        Splitter::new(if header.separator == b' ' { b'|' } else { header.separator });
    let mut table = Table::default();
    // psql's wrapped format may still add to the last row.
    let mut last_row: Vec<String> = Vec::new();
    let (mut end, mut is_interrupted) = (lines.offset(), false);
    while let Some(line) = lines.peek() {
        let mut ahead = lines.clone();
        table.reported = row_count(line);
        if table.reported.is_some() || is_blank(line) || is_rule(line) {
            lines.next();
            if table.reported.is_some() {
                break;
            }
            continue;
        }
        if let Some(next) = Header::read(&mut ahead, is_sought) {
            if next.names != header.names || next.is_ruled {
                break;
            }
            table.add_row(&std::mem::take(&mut last_row));
            table.add_row(&[]);
            (*lines, is_interrupted) = (ahead, false);
            continue;
        }
        let Some(mut row) = header.row(lines, &mut splitter) else {
            table.has_open_quote = true;
            break;
        };
        if header.carries_over(&last_row, &row) {
            for (cell, rest) in last_row.iter_mut().zip(&row) {
                cell.truncate(cell.trim_end_matches([' ', '.', '+']).len());
                cell.push_str(rest.trim_start_matches([' ', '.']));
            }
        } else if is_ellipsis(line) {
            table.is_abridged = true;
        } else if header.fits(&row, is_interrupted) {
            if let Some(cell) = row.last_mut() {
                *cell = without_remark(cell).to_owned();
            }
            if !last_row.is_empty() {
                table.add_row(&last_row);
            }
            (last_row, end, is_interrupted) = (row, lines.offset(), false);
        } else if row.iter().any(|cell| !is_blank(cell)) {
            let is_other_table = row.len() > 1 && lines.peek().is_some_and(is_rule);
            if is_other_table || line.contains("-[ RECORD") || last_row.is_empty() && row.len() < 2
            {
                *lines = ahead;
                break;
            }
            is_interrupted = true;
        }
    }
    table.add_row(&last_row);
    lines.margin = "";
    Some(Table { names: header.names, above: end..end, ..table })
}

impl Header {
    /// Takes the names and their rule, or else nothing.
    fn read(lines: &mut Lines, is_sought: IsSought) -> Option<Self> {
        let mut ahead = lines.clone();
        ahead.margin = "";
        ahead.margin = comment_mark(ahead.peek()?);
        let first = ahead.next().filter(|line| line.len() <= LONGEST_HEADER)?;
        let count_sought = |line: &str, separator| {
            names_in(line, separator).iter().filter(|name| is_sought(name)).count()
        };
        let is_spaced = !first.trim_ascii().bytes().any(|byte| SEPARATORS[..4].contains(&byte));
        let divides = |&separator: &u8| {
            (separator != b' ' || is_spaced)
                && first.contains(char::from(separator))
                && !first.split(char::from(separator)).take(2).any(is_value)
                && count_sought(first, separator) > 1
        };
        let separator = SEPARATORS.into_iter().find(divides)?;
        let names = names_in(first, separator);
        // A query or a sentence names columns too.
        let is_prose = match separator {
            b' ' => 2 * count_sought(first, b' ') <= names.len() || first.contains(" as "),
            b',' | b';' => names[0].contains("select") || names[0].contains(" as "),
            _ => false,
        };
        if is_prose {
            return None;
        }

        let mut joined = first.to_owned();
        let width = |line: &str| line.split(char::from(separator)).count();
        let goes_on = |line: &str| {
            let is_name = |cell| {
                bare(cell).bytes().all(|it| it.is_ascii_alphanumeric() || b"_?".contains(&it))
            };
            let cells = line.split(char::from(separator));
            // An empty row, or one of types, has as many cells as the header.
            let is_row = count_sought(line, separator) == 0 && width(line) == width(first);
            separator != b' '
                && first.len() >= NARROWEST_SCREEN
                && line != first
                && !is_row
                && cells.clone().all(is_name)
                && !cells.skip(1).any(is_value)
        };
        while let Some(line) = ahead.peek().filter(|line| goes_on(line)) {
            joined.push_str(line);
            ahead.next();
        }
        let mut is_wrapped = !is_blank(&joined[first.len()..]);
        let mut names = names_in(&joined, separator);
        // A first column that is wider than the screen has its name on a line of its own.
        let whole_name = name(&format!("{:.64}{}", lines.last.trim_ascii(), names[0]));
        if !is_sought(&names[0]) && is_sought(&whole_name) {
            (names[0], is_wrapped) = (whole_name, true);
        }
        let rule = ahead.peek().filter(|line| is_rule(line)).unwrap_or_default();
        let is_gap = |&at: &usize| separator == b' ' && rule[at - 1..].starts_with("- -");
        let gaps = (1..rule.len()).filter(is_gap).take(MOST_COLUMNS).collect();
        let (is_padded, is_ruled) = (first.contains(" | "), !rule.is_empty());
        *lines = ahead;
        Some(Self { names, separator, is_wrapped, is_padded, is_ruled, gaps })
    }

    /// Takes the lines of one row. `None` if the text ends within quotes.
    fn row(&self, lines: &mut Lines, splitter: &mut Splitter) -> Option<Vec<String>> {
        let separator = char::from(self.separator);
        loop {
            let line = lines.next()?;
            splitter.feed(&self.with_bars(line));
            let next = lines.peek().filter(|next| !is_rule(next) && row_count(next).is_none());
            let goes_on = next.is_some_and(|next| {
                if splitter.count + 1 < self.names.len() {
                    self.is_wrapped && (splitter.count > 0 || is_remainder(line))
                } else {
                    let starts_row = self.names[0] == "t_data" && next.contains('\\');
                    line.len() >= NARROWEST_SCREEN
                        && is_remainder(next)
                        && !next.contains(separator)
                        && !starts_row
                }
            });
            if !goes_on && let Some(row) = splitter.end_line() {
                return Some(row);
            }
        }
    }

    /// Puts bars between cells that only spaces divide, and takes them out of `XMIN_INVALID|UPDATED`.
    fn with_bars<'a>(&self, line: &'a str) -> Cow<'a, str> {
        if !self.is_padded && self.separator != b' ' {
            return line.into();
        }
        let bytes = line.as_bytes();
        let is_letter = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphabetic);
        let mut barred = String::with_capacity(line.len());
        for (at, c) in line.char_indices() {
            let before = at.wrapping_sub(1);
            let ends_word = || c == ' ' && bytes.get(before).is_some_and(|&byte| byte != b' ');
            barred.push(match c {
                '|' if self.is_padded && is_letter(before) && is_letter(at + 1) => ',',
                _ if self.separator != b' ' => c,
                ' ' if self.gaps.contains(&at) || self.gaps.is_empty() && ends_word() => '|',
                _ => c,
            });
        }
        barred.into()
    }

    /// Whether `row` only holds the rest of cells above, which psql marks with a dot or a plus.
    fn carries_over(&self, above: &[String], row: &[String]) -> bool {
        let mut pairs = above.iter().zip(row).filter(|(_, rest)| !is_blank(rest)).peekable();
        let is_marked = |(cell, rest): (&String, &String)| {
            cell.ends_with('+') || cell.ends_with('.') && rest.starts_with('.')
        };
        self.separator == b'|'
            && row.len() == above.len()
            && pairs.peek().is_some()
            && pairs.all(is_marked)
    }

    /// Whether these cells are a row, and not a remark.
    fn fits(&self, row: &[String], is_interrupted: bool) -> bool {
        let starts_with_value =
            row.iter().find(|cell| !is_blank(cell)).is_some_and(|c| is_value(c));
        let has_value = row.iter().any(|cell| is_value(cell));
        match self.separator {
            b' ' if self.gaps.is_empty() => {
                starts_with_value && row.len() >= if is_interrupted { self.names.len() } else { 2 }
            }
            _ if row.len() == self.names.len() => {
                has_value || self.is_ruled && row.iter().all(|cell| bare(cell).is_empty())
            }
            _ if is_interrupted => starts_with_value && row.len() >= FEWEST_CELLS,
            b'|' | b'\t' => has_value && row.len() > 1,
            _ => starts_with_value && row.len() > 1,
        }
    }
}

fn names_in(line: &str, separator: u8) -> Vec<String> {
    let names = line.split(char::from(separator)).map(name);
    names.filter(|name| separator != b' ' || !name.is_empty()).take(MOST_COLUMNS).collect()
}

fn name(cell: &str) -> String {
    bare(cell).to_ascii_lowercase().replace('\\', "")
}
