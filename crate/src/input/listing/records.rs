//! Expanded output and JSON, where each value follows its name.

use super::cells::{bare, is_value, without_remark};
use super::lines::*;
use super::{IsSought, MOST_COLUMNS, Table};
use crate::input::text::row_count;
use std::ops::Range;

const LONGEST_NAME: usize = 63;
/// What stands around a name or a value.
const PUNCTUATION: [char; 9] = [' ', '\t', '|', '"', ':', ',', '.', '+', '='];

/// The table that is being read. Remarks may interrupt it.
#[derive(Default)]
pub struct Records {
    table: Table,
    record: Vec<Option<String>>,
    /// The column whose value may go on in the next line.
    open: Option<usize>,
    /// Whether a line such as `-[ RECORD 1 ]` has shown that any name is a column's.
    is_headed: bool,
}

impl Records {
    /// Takes at least one line, and says whether that held a value.
    pub fn read(
        &mut self,
        lines: &mut Lines,
        above: Range<usize>,
        tables: &mut Vec<Table>,
        is_sought: IsSought,
    ) -> bool {
        let line = lines.peek().unwrap_or_default();
        if is_blank(line) {
            lines.next();
            return false;
        }
        let heading = ["[ RECORD ", "* Record "].iter().find_map(|mark| line.split_once(mark));
        let is_first = heading.is_some_and(|(_, rest)| rest.split(' ').next() == Some("1"));
        let is_json = starts_json(line, is_sought);
        if is_first || is_json {
            self.finish(tables, is_sought);
        }
        if self.table.names.is_empty() {
            self.table.above = above;
        }
        if is_json {
            self.read_json(lines);
            self.finish(tables, is_sought);
            return true;
        }
        lines.next();
        let line = &line[comment_mark(line).len()..];
        if heading.is_some() {
            self.end_record();
            self.is_headed = true;
        } else if let reported @ Some(_) = row_count(line) {
            self.table.reported = reported;
            self.finish(tables, is_sought);
        } else {
            return self.read_pair(line, is_sought);
        }
        false
    }

    pub fn finish(&mut self, tables: &mut Vec<Table>, is_sought: IsSought) {
        self.end_record();
        let Self { table, .. } = std::mem::take(self);
        if table.names.iter().filter(|name| is_sought(name)).count() > 1 && !table.rows.is_empty() {
            tables.push(table);
        }
    }

    fn read_pair(&mut self, line: &str, is_sought: IsSought) -> bool {
        let pair = line.trim_matches(PUNCTUATION);
        let (name, value) = pair.split_once(PUNCTUATION).unwrap_or((pair, ""));
        let value = without_remark(value.trim_matches(PUNCTUATION));
        let name =
            name.get(..name.len().min(LONGEST_NAME)).unwrap_or_default().to_ascii_lowercase();
        let has_bar = line.trim_start_matches([' ', '|']).contains('|');
        // Sentences and queries name columns too.
        let is_pair = match is_sought(&name) {
            true => has_bar || !value.contains([' ', '_']) && (self.is_headed || is_value(value)),
            false => {
                has_bar
                    && self.is_headed
                    && name.starts_with(char::is_alphabetic)
                    && !line.contains("|.")
            }
        };
        if is_pair {
            self.put(name, value);
        } else if let Some(Some(value)) =
            self.open.filter(|_| is_remainder(pair)).map(|open| &mut self.record[open])
        {
            value.push_str(pair);
        } else if !is_rule(line) {
            self.open = None;
        }
        is_pair
    }

    /// JSON's own line breaks mean nothing, and a terminal's may fall anywhere.
    fn read_json(&mut self, lines: &mut Lines) {
        let (mut name, mut token) = (None, String::new());
        let (mut in_string, mut in_array, mut is_escaped) = (false, false, false);
        for line in lines {
            for c in line.chars() {
                match c {
                    _ if std::mem::take(&mut is_escaped) => token.push(c),
                    '\\' => is_escaped = true,
                    '"' => in_string = !in_string,
                    _ if in_string => token.push(c),
                    ' ' | '\t' | '+' | '|' => {}
                    '[' | ']' if name.is_some() => in_array = c == '[',
                    ']' => return,
                    ':' => name = Some(std::mem::take(&mut token).to_ascii_lowercase()),
                    ',' | '{' | '}' if !in_array => {
                        if let Some(name) = name.take() {
                            self.put(name, &token);
                        }
                        token.clear();
                    }
                    _ => token.push(c),
                }
            }
            if row_count(line).is_some() || line.starts_with("```") {
                return;
            }
        }
    }

    fn put(&mut self, name: String, value: &str) {
        let names = &mut self.table.names;
        let column = names.iter().position(|known| *known == name).unwrap_or(names.len());
        self.open = Some(column).filter(|&column| column < MOST_COLUMNS);
        if self.open.is_none() {
            return;
        }
        if column == names.len() {
            names.push(name);
        }
        // A name that comes again starts the next record.
        if self.record.get(column).is_some_and(Option::is_some) {
            self.end_record();
        }
        self.record.resize(self.record.len().max(column + 1), None);
        (self.record[column], self.open) = (Some(bare(value).to_owned()), Some(column));
    }

    fn end_record(&mut self) {
        let cells: Vec<_> = self.record.drain(..).map(Option::unwrap_or_default).collect();
        if cells.iter().any(|cell| is_value(cell)) {
            self.table.add_row(&cells);
        }
        self.open = None;
    }
}

/// Whether the line has a key that is sought, such as `"lp":`.
fn starts_json(line: &str, is_sought: IsSought) -> bool {
    let mut key = "";
    line.split('"').take(4 * MOST_COLUMNS).any(|part| {
        let before = std::mem::replace(&mut key, part);
        part.trim_ascii_start().starts_with(':') && is_sought(before)
    })
}
