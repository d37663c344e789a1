//! Expanded output and JSON, where each value follows its name.

use super::table::{Table, is_remainder};
use crate::input::block::names_block;
use crate::page::inspect::ITEM_COLUMNS;

pub fn records(text: &str) -> Table {
    let is_json =
        text.contains("\"lp_off\":") || text.contains("\"lp\":") || text.contains("\"lp\" :");
    let json;
    let text = if is_json {
        // JSON's own line breaks mean nothing, and a terminal's may fall anywhere.
        let packed: String = text.chars().filter(|c| !" \t\n+".contains(*c)).collect();
        json = packed.replace(['{', '}'], "\n").replace(",\"", "\n");
        &json
    } else {
        text
    };
    const PUNCTUATION: [char; 8] = [' ', '\t', '|', '"', ':', ',', '.', '+'];
    let mut table = Table::default();
    let mut last: Option<usize> = None;
    for line in text.lines().map(|line| line.trim_matches(PUNCTUATION)) {
        let (name, value) = line.split_once(PUNCTUATION).unwrap_or((line, ""));
        let value = value.trim_matches(PUNCTUATION);
        let is_value = is_remainder(value) || !value.contains([' ', '_']);
        // Prose speaks of blocks too.
        let is_label = names_block(name) && (name.starts_with("blk") || line.contains(['|', '"']));
        if is_value && (ITEM_COLUMNS.contains(&name) || is_label) {
            let column = table.names.iter().position(|known| known == name).unwrap_or_else(|| {
                table.names.push(name.to_owned());
                table.names.len() - 1
            });
            // A name that comes again starts the next record.
            if table.rows.last().is_none_or(|row| row.len() > column) {
                table.rows.push(Vec::new());
            }
            let row = table.rows.last_mut().expect("a row was added");
            row.resize(column, String::new());
            row.push(value.to_owned());
            last = Some(column);
        } else if let (Some(column), Some(row), true) =
            (last, table.rows.last_mut(), is_remainder(line))
        {
            row[column].push_str(line);
        } else {
            last = None;
        }
    }
    table
}
