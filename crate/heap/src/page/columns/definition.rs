//! Reads a table's columns from a list of types, a `CREATE TABLE`, or psql's `\d`.

use super::described::{Row, described};
use super::{Column, Columns, Type};
use crate::error::{Error, Result, refuse};
use std::str::FromStr;

const REMEDY: &str = "Give a list of types, such as \"int, text\", or a CREATE TABLE.";
const TABLE_CONSTRAINTS: [&str; 5] = ["constraint", "primary", "unique", "check", "foreign"];
/// The most words in the name of a type: `timestamp with time zone`.
const LONGEST_NAME: usize = 4;
/// They may stand between `interval` and the brackets of an array.
const INTERVAL_FIELDS: [&str; 7] = ["year", "month", "day", "hour", "minute", "second", "to"];

/// A word with any quotes it has, or one sign.
type Token<'a> = &'a str;

impl FromStr for Columns {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = &text.replace("\r\n", "\n").replace('\r', "\n");
        let rows = described(text);
        if !rows.is_empty() {
            return Ok(Self(rows.into_iter().map(described_column).collect()));
        }
        let tokens = tokens(text);
        let create = tokens.iter().position(|token| is(token, "create"));
        let body = match create {
            Some(create) => table_body(&tokens[create..])?,
            None => tokens.strip_prefix(&["("]).unwrap_or(&tokens),
        };
        let mut columns = Vec::new();
        for entry in entries(body) {
            match entry[..] {
                [] => {}
                [first, ..] if TABLE_CONSTRAINTS.iter().any(|word| is(first, word)) => {}
                [first, second, ..]
                    if is(first, "exclude") && (second == "(" || is(second, "using")) => {}
                [first, ..] if is(first, "like") => refuse!("LIKE hides some columns. {REMEDY}"),
                _ => columns.push(column(&entry, columns.len() + 1, create.is_some())),
            }
        }
        if columns.is_empty() {
            refuse!("There are no columns in this. {REMEDY}");
        }
        Ok(Self(columns))
    }
}

fn is(token: Token, keyword: &str) -> bool {
    token.eq_ignore_ascii_case(keyword)
}

pub fn names_a_type(text: &str) -> bool {
    type_of(&entries(&tokens(text))[0]).is_some()
}

/// In SQL and in CSV alike, a quote within quotes is doubled.
pub fn unquoted(word: &str) -> String {
    let inner = word.strip_prefix('"').map(|word| word.strip_suffix('"').unwrap_or(word));
    inner.map_or_else(|| word.to_owned(), |inner| inner.replace("\"\"", "\""))
}

fn described_column(Row { name, type_name }: Row) -> Column {
    typed(name, &entries(&tokens(&type_name))[0])
}

fn tokens(mut text: &str) -> Vec<Token<'_>> {
    let is_word = |c: char| c.is_ascii_alphanumeric() || !c.is_ascii() || c == '_' || c == '.';
    let mut tokens = Vec::new();
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let through = |from: usize, end: &str| {
            text[from..].find(end).map_or(text.len(), |at| from + at + end.len())
        };
        let (length, is_comment) = match text.as_bytes() {
            [] => return tokens,
            [b'-', b'-', ..] | [b'`', b'`', ..] => (through(2, "\n"), true),
            [b'/', b'*', ..] => (through(2, "*/"), true),
            [b'"' | b'\'', ..] => {
                let quote = &text[..1];
                let mut end = through(1, quote);
                while text[end..].starts_with(quote) {
                    end = through(end + 1, quote);
                }
                (end, false)
            }
            _ => (text.find(|c| !is_word(c)).unwrap_or(text.len()).max(1), false),
        };
        let (token, rest) = text.split_at(length);
        tokens.extend((!is_comment).then_some(token));
        text = rest;
    }
}

/// What follows the bracket of `CREATE TABLE name (`.
fn table_body<'a>(tokens: &'a [Token<'a>]) -> Result<&'a [Token<'a>]> {
    let table = tokens.iter().position(|token| is(token, "table")).unwrap_or(tokens.len());
    let statement = tokens[table..].split(|&token| token == ";").next().unwrap_or_default();
    let open = statement.iter().position(|&token| token == "(");
    let head = &statement[..open.unwrap_or(0)];
    let is_derived = head.iter().any(|token| is(token, "as") || is(token, "of"))
        || statement.iter().any(|token| is(token, "inherits"));
    match open {
        Some(open) if !is_derived => Ok(&statement[open + 1..]),
        _ => refuse!("This statement does not list all of a table's columns. {REMEDY}"),
    }
}

/// The entries between commas. Of a bracket, only its opening and its first token are kept.
fn entries<'a>(body: &[Token<'a>]) -> Vec<Vec<Token<'a>>> {
    let (mut entries, mut entry, mut depth) = (Vec::new(), Vec::new(), 0);
    for &token in body {
        match (token, depth) {
            (")" | ";", 0) => break,
            (",", 0) => entries.push(std::mem::take(&mut entry)),
            (_, 0) => entry.push(token),
            (_, 1) if entry.last() == Some(&"(") => entry.push(token),
            _ => {}
        }
        depth += i32::from(token == "(" || token == "[") - i32::from(token == ")" || token == "]");
    }
    entries.push(entry);
    entries
}

fn column(entry: &[Token], number: usize, is_named: bool) -> Column {
    // In a list, `date date` has a name and `double precision` has none.
    let is_bare = !is_named
        && (entry.len() == 1
            || matches!(entry[1], "(" | "[")
            || type_of(entry)
                .is_some_and(|(_, words)| words > 1 || type_of(&entry[1..]).is_none()));
    let (name, rest) = match entry {
        [name, rest @ ..] if !is_bare => (unquoted(name), rest),
        _ => (format!("column {number}"), entry),
    };
    typed(name, rest)
}

fn typed(name: String, tokens: &[Token]) -> Column {
    Column {
        name,
        type_name: tokens.first().copied().unwrap_or_default().to_owned(),
        kind: type_of(tokens).map(|(kind, _)| kind),
    }
}

/// The type that `tokens` start with, and the number of words in its name.
fn type_of(tokens: &[Token]) -> Option<(Type, usize)> {
    let mut words = tokens.to_vec();
    let is_field = |word: &Token| INTERVAL_FIELDS.iter().any(|field| is(word, field));
    if words.first().is_some_and(|first| is(first, "interval")) {
        words.retain(|word| !is_field(word));
    }
    let bracket = words.iter().take(3).position(|&token| token == "(");
    let modifier = bracket.and_then(|at| words.drain(at..words.len().min(at + 2)).nth(1));
    let (kind, length) = (1..=LONGEST_NAME.min(words.len())).rev().find_map(|length| {
        Some((Type::named(&words[..length].join(" ").to_ascii_lowercase())?, length))
    })?;
    let is_single = kind == Type::Float8
        && modifier
            .and_then(|bits| bits.parse().ok())
            .is_some_and(|bits: u32| bits <= f32::MANTISSA_DIGITS);
    let kind = if is_single { Type::Float4 } else { kind };
    let is_array = words.get(length).is_some_and(|&next| next == "[" || is(next, "array"));
    Some((if is_array { kind.array() } else { kind }, length))
}
