//! Reads a list of copies in the forms that a trace is exported in: CSV and JSON.

use super::ensure_few_enough;
use crate::compact::{Area, Copy};
use crate::error::{Result, refuse};
use crate::input::listing::plain;

/// Several times the longest list, even as indented JSON in UTF-16.
const MOST_BYTES: usize = 4 << 20;
const FIELDS: [&str; 5] = ["from", "fromOffset", "to", "toOffset", "length"];
const SEPARATORS: [char; 6] = [',', ';', '\t', ' ', '|', '"'];
const LONGEST_QUOTE: usize = 40;

/// Whether `input` begins as a list of copies does, and so is no page.
pub fn holds_copies(input: &[u8]) -> bool {
    let head = plain(&input[..input.len().min(1024)]);
    lines(&head).next().is_some_and(is_copy)
        || head.contains("\"copies\"")
        || head.split(SEPARATORS).any(|word| is_named(word, "fromOffset"))
}

/// JSON may be a whole trace, or only its copies. CSV may lack its header, and have `#` comments.
///
/// ```
/// use compactify::own::read_copies;
///
/// let json = br#"[{"from":"page","fromOffset":64,"to":"scratch","toOffset":0,"length":32}]"#;
/// assert_eq!(read_copies(json)?, read_copies(b"page,64,scratch,0,32")?);
/// # Ok::<(), compactify::error::Error>(())
/// ```
pub fn read_copies(input: &[u8]) -> Result<Vec<Copy>> {
    if input.len() > MOST_BYTES {
        refuse!("This list of copies is over the limit of 4 MB.");
    }
    let text = plain(input);
    match text.trim_ascii() {
        "" => refuse!("There is no list of copies: the text is empty."),
        json if json.starts_with(['{', '[']) => read_json(json),
        csv => read_csv(csv),
    }
}

/// The copy at `index` of a list, from the text of each of its fields.
///
/// A negative number wraps, as in C. So that copy strays in its turn, after any earlier fault.
pub fn copy_from(index: usize, field: &dyn Fn(&str) -> Option<String>) -> Result<Copy> {
    let mut values = [0; FIELDS.len()];
    for (value, name) in values.iter_mut().zip(FIELDS) {
        let nth = index + 1;
        let Some(text) = field(name) else {
            refuse!("Copy {nth} has no \"{name}\". A copy has {}.", FIELDS.join(", "));
        };
        let (read, wanted) = match name {
            "from" | "to" => (area(&text).map(|area| area as usize), "\"page\" or \"scratch\""),
            _ => (wrapped(&text), "a whole number within the page"),
        };
        let Some(read) = read else {
            let text: String = text.chars().take(LONGEST_QUOTE).collect();
            refuse!("Copy {nth} has {text} for \"{name}\", which must be {wanted}.");
        };
        *value = read;
    }
    let [from, from_offset, to, to_offset, length] = values;
    let [from, to] = [from, to].map(|area| [Area::Page, Area::Scratch][area]);
    Ok(Copy { from, from_offset, to, to_offset, length })
}

fn area(text: &str) -> Option<Area> {
    let is = |name| text.trim_matches('"').eq_ignore_ascii_case(name);
    is("page").then_some(Area::Page).or(is("scratch").then_some(Area::Scratch))
}

fn wrapped(text: &str) -> Option<usize> {
    let (digits, is_negative) = text.strip_prefix('-').map_or((text, false), |rest| (rest, true));
    let value: u32 = digits.strip_suffix(".0").unwrap_or(digits).parse().ok()?;
    let value = if is_negative { i32::try_from(value).ok()?.wrapping_neg() as u32 } else { value };
    Some(value as usize)
}

/// A C program may well write `from_offset`.
fn is_named(given: &str, name: &str) -> bool {
    let letters = given.bytes().filter(|&byte| byte != b'_');
    letters.map(|byte| byte | 0x20).eq(name.bytes().map(|byte| byte | 0x20))
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| cells(line).next().is_some_and(|first| !first.starts_with('#')))
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split(SEPARATORS).filter(|cell| !cell.is_empty())
}

fn is_copy(line: &str) -> bool {
    cells(line).count() == FIELDS.len() && cells(line).next().and_then(area).is_some()
}

fn read_csv(text: &str) -> Result<Vec<Copy>> {
    let (mut names, mut copies) = (FIELDS.to_vec(), Vec::new());
    let ends_title = |line: &str| cells(line).any(|cell| is_named(cell, "fromOffset"));
    // Above a header may stand a title, or whatever else a program has logged.
    let above = lines(text).take_while(|line| !is_copy(line)).position(ends_title).unwrap_or(0);
    for line in lines(text).skip(above) {
        let row: Vec<_> = cells(line).collect();
        if row.iter().any(|cell| is_named(cell, "from")) {
            names = row;
            continue;
        }
        if row.len() != names.len() {
            refuse!("Copy {} does not have the cells {}.", copies.len() + 1, names.join(", "));
        }
        add(&mut copies, &names, &row)?;
    }
    Ok(copies)
}

/// A copy holds no object or array, so brackets alone tell where each one is.
fn read_json(text: &str) -> Result<Vec<Copy>> {
    const BETWEEN: [char; 4] = [' ', '\t', '\n', ','];
    let list = text.split_once("\"copies\"").map_or(text, |(_, rest)| rest);
    let list = list.trim_ascii_start().trim_start_matches(':').trim_ascii_start();
    let (mut rest, mut copies) = (list.strip_prefix('[').unwrap_or(list), Vec::new());
    loop {
        rest = rest.trim_start_matches(BETWEEN);
        // Without the brackets it is one copy to a line.
        if if list.starts_with('[') { rest.starts_with(']') } else { rest.is_empty() } {
            return Ok(copies);
        }
        let Some((object, after)) = rest.strip_prefix('{').and_then(|rest| rest.split_once('}'))
        else {
            refuse!("The JSON is cut short or no list of copies, at copy {}.", copies.len() + 1);
        };
        let (mut names, mut values) = (Vec::new(), Vec::new());
        for (name, value) in object.split(',').filter_map(|pair| pair.split_once(':')) {
            names.push(name.trim_ascii().trim_matches('"'));
            values.push(value.trim_ascii());
        }
        add(&mut copies, &names, &values)?;
        rest = after;
    }
}

fn add(copies: &mut Vec<Copy>, names: &[&str], values: &[&str]) -> Result<()> {
    ensure_few_enough(copies.len() + 1)?;
    let field = |name: &str| {
        names.iter().position(|given| is_named(given, name)).map(|at| values[at].to_owned())
    };
    copies.push(copy_from(copies.len(), &field)?);
    Ok(())
}
