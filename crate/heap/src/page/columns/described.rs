//! Finds the columns' names and types in psql's `\d`, whatever `\pset` has made of it.

use super::definition::names_a_type;

const BARS: [char; 3] = ['|', '│', '║'];
const DASHES: [char; 3] = ['-', '─', '═'];
const BOX_DRAWING: std::ops::RangeInclusive<char> = '\u{2500}'..='\u{257f}';
/// A cell that ends in one of these goes on in the next line.
const CONTINUATION_MARKS: [char; 4] = ['.', '…', '+', '↵'];
/// In the `old-ascii` style, these stand for the bar before a cell that goes on.
const OLD_CONTINUATION_BARS: [char; 2] = [':', ';'];
/// No character before this one takes two places in a terminal.
const FIRST_WIDE: char = '\u{1100}';
/// Before Collation, Nullable and Default.
const BARS_AFTER_TYPE: usize = 3;

/// The first two cells of a row.
pub struct Row {
    pub name: String,
    pub type_name: String,
}

impl Row {
    fn new(name: &str, type_name: &str) -> Self {
        Self { name: name.to_owned(), type_name: type_name.to_owned() }
    }
}

/// Empty if `text` is something else.
pub fn described(text: &str) -> Vec<Row> {
    let lines: Vec<&str> = text.trim_start_matches('\u{feff}').lines().collect();
    let below = |at: usize| {
        let rows = Rule::read(lines.get(at)?)?.rows(&lines[at + 1..]);
        Some(rows).filter(|rows| !rows.is_empty())
    };
    // In a frame, the first rule is above the heading and the second below it.
    let ruled = (0..lines.len()).find_map(|at| below(at).map(|rows| below(at + 2).unwrap_or(rows)));
    ruled.or_else(|| comma_separated(text)).unwrap_or_else(|| without_rule(&lines))
}

/// The line under an aligned table's heading, which shows where the cells are.
struct Rule {
    /// Indentation, or a mail's quoting.
    margin: usize,
    is_framed: bool,
    has_bars: bool,
    name_width: usize,
    type_width: usize,
}

impl Rule {
    fn read(line: &str) -> Option<Self> {
        let rule = line.trim_start_matches(is_margin).trim_end();
        let is_joint = |c: char| "+|: ".contains(c) || BOX_DRAWING.contains(&c);
        let is_comment = rule.starts_with("-- ");
        if is_comment || !rule.chars().all(|c| DASHES.contains(&c) || is_joint(c)) {
            return None;
        }
        let mut widths = (rule.split(|c| !DASHES.contains(&c)).map(|run| run.chars().count()))
            .filter(|&width| width > 0);
        Some(Self {
            margin: line.chars().take_while(|&c| is_margin(c)).count(),
            is_framed: !rule.starts_with(DASHES),
            has_bars: rule.contains(|c| c != ' ' && !DASHES.contains(&c)),
            name_width: widths.next()?,
            type_width: widths.next()?,
        })
    }

    fn rows(&self, lines: &[&str]) -> Vec<Row> {
        let (mut rows, mut goes_on) = (Vec::<Row>::new(), false);
        for line in lines.iter().take_while(|line| Self::read(line).is_none()) {
            let margin = line.chars().take(self.margin).take_while(|&c| is_margin(c)).count();
            let line: Vec<char> = line.chars().skip(margin + usize::from(self.is_framed)).collect();
            let cells = if self.has_bars { self.at_bars(&line) } else { self.at_blanks(&line) };
            let Some(Cells { name, type_name, continues }) = cells else { break };
            let is_marked = |cell: &str| cell.ends_with(CONTINUATION_MARKS);
            let [name_part, type_part] = [&name, &type_name].map(|cell| self.content(cell));
            match rows.last_mut() {
                Some(row) if goes_on || continues || name_part.is_empty() => {
                    row.name += name_part;
                    row.type_name += type_part;
                }
                _ if type_part.is_empty() => break,
                _ => rows.push(Row::new(name_part.trim_start(), type_part)),
            }
            goes_on = is_marked(&name) || is_marked(&type_name);
        }
        rows
    }

    fn at_bars(&self, line: &[char]) -> Option<Cells> {
        let is_bar = |c: &char| BARS.contains(c);
        let is_old_bar = |c: &char| OLD_CONTINUATION_BARS.contains(c);
        // A name may hold a bar, and wide characters or an editor may have moved the real one.
        let cut = |cells: &[char], width: usize| {
            let next = cells.iter().skip(width).find(|c| is_bar(c) || is_old_bar(c));
            let is_in_place = cells.get(width).is_some_and(is_bar)
                || next.is_some_and(is_old_bar) && !cells.iter().take(width).any(is_bar);
            let at = cells.iter().position(is_bar).filter(|_| !is_in_place).unwrap_or(width);
            at.min(cells.len())
        };
        let (name, rest) = line.split_at(cut(line, self.name_width));
        let (bar, rest) = rest.split_first()?;
        let (type_name, name) = (&rest[..cut(rest, self.type_width)], String::from_iter(name));
        // `old-ascii` leaves out the bar before a cell that has ended.
        let is_indented =
            name.starts_with(' ') && !name.starts_with("  ") || name.trim().is_empty();
        let is_row = is_bar(bar) && rest.first() != Some(bar) || is_indented;
        is_row.then(|| Cells {
            name,
            type_name: type_name.iter().collect(),
            continues: !is_bar(bar),
        })
    }

    /// With `border 0`. Each cell takes the blank or the mark that follows it.
    fn at_blanks(&self, line: &[char]) -> Option<Cells> {
        let is_gap = |c: &char| *c == ' ' || CONTINUATION_MARKS.contains(c);
        let last_wide = line.iter().take(self.name_width).rposition(|&c| c >= FIRST_WIDE);
        let type_start = match last_wide {
            Some(wide) => {
                (wide + 1..line.len()).find(|&at| is_gap(&line[at - 1]) && !is_gap(&line[at]))
            }
            None => Some(self.name_width + 1),
        };
        let (name, rest) = line.split_at(type_start.unwrap_or(usize::MAX).min(line.len()));
        let is_cut_at_gaps = rest.is_empty()
            || name.last().is_some_and(is_gap) && rest.get(self.type_width).is_none_or(is_gap);
        let [name, type_name] =
            [name, &rest[..rest.len().min(self.type_width + 1)]].map(String::from_iter);
        let is_footer = format!("{name}{type_name} ").contains(": ");
        (!line.is_empty() && is_cut_at_gaps && !is_footer).then_some(Cells {
            name,
            type_name,
            continues: false,
        })
    }

    /// A cell without its padding and marks. Blanks before a mark are part of the text.
    fn content<'a>(&self, cell: &'a str) -> &'a str {
        let padding = |c| self.has_bars && (c == ' ' || CONTINUATION_MARKS.contains(&c));
        let cell = cell.strip_prefix(padding).unwrap_or(cell);
        match cell.strip_suffix(CONTINUATION_MARKS) {
            // But a blank also fills the place that was too narrow for a wide character.
            Some(part) if part.trim_end().ends_with(|c| c >= FIRST_WIDE) => part.trim_end(),
            Some(part) => part,
            None => cell.trim_end(),
        }
    }
}

/// The first two cells of a line, padded as they stand.
struct Cells {
    name: String,
    type_name: String,
    /// Whether the line itself says that it belongs to the row above.
    continues: bool,
}

fn is_margin(c: char) -> bool {
    c.is_whitespace() || c == '>'
}

/// Unaligned output, or the rows alone.
fn without_rule(lines: &[&str]) -> Vec<Row> {
    let (mut rows, mut cells_in_a_row, mut is_in_default) = (Vec::new(), 0, false);
    let is_statement = |line: &str| line.to_ascii_lowercase().contains("create ");
    for line in lines {
        let line = line.trim_start_matches(is_margin);
        let cells: Vec<&str> = line.strip_prefix(BARS).unwrap_or(line).split(BARS).collect();
        let is_in_quoted_name = cells[0].matches('"').count() % 2 == 1;
        if rows.is_empty() && (is_statement(cells[0]) || is_in_quoted_name && cells.len() > 1)
            || line == "Indexes:"
        {
            break;
        }
        let has_odd_quotes = line.matches('\'').count() % 2 == 1;
        let last_type = cells.len().saturating_sub(BARS_AFTER_TYPE + 1);
        if is_in_default || last_type == 0 || cells[..2].iter().any(|cell| cell.trim().is_empty()) {
            is_in_default &= !has_odd_quotes;
            continue;
        }
        // A line break in a default leaves a row short, and a quote open.
        is_in_default = has_odd_quotes && cells.len() < cells_in_a_row;
        cells_in_a_row = if rows.is_empty() { cells.len() } else { cells_in_a_row };
        // A name may hold a bar.
        let at = (1..=last_type).find(|&at| names_a_type(cells[at])).unwrap_or(1);
        if [cells[0].trim(), cells[1].trim()] != ["Column", "Type"] {
            rows.push(Row::new(cells[..at].join("|").trim(), cells[at].trim()));
        }
    }
    rows
}

fn comma_separated(text: &str) -> Option<Vec<Row>> {
    let unquoted = |separator: char| {
        let mut is_quoted = false;
        move |c: char| {
            is_quoted ^= c == '"';
            c == separator && !is_quoted
        }
    };
    let row = |record: &str| {
        let mut cells = record.trim().split(unquoted(',')).map(super::definition::unquoted);
        Some(Row { name: cells.next()?, type_name: cells.next()? })
    };
    let (_, table) = text.split_once("Column,Type,")?;
    Some(table.split(unquoted('\n')).skip(1).map_while(row).collect())
}
