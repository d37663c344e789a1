//! Pages as one long run of hex or base64: `get_raw_page` in any of psql's formats, `xxd -p`.

use super::block::*;
use super::{Form, query};
use crate::error::{Error, Result, refuse};
use crate::page::{BLCKSZ, BlockNumber};
use crate::words::number;

const PAGE_DIGITS: usize = 2 * BLCKSZ;
/// A run of this many characters is no word.
const LONG_RUN: usize = 16;
/// An unmarked run that is shorter may be a path or a hash, and is passed over.
const SHORTEST_VALUE: usize = 130;
/// `encode()` breaks base64 after this many characters, and psql marks each break with a `+`.
const BASE64_LINE: usize = 76;
const BASE64_DIGIT_BITS: usize = 6;
/// So many digits make three bytes.
const BASE64_GROUP: usize = 4;
const MOST_SURPLUS_BYTES: usize = BLCKSZ / 16;
/// So many characters tell hex from base64.
const SAMPLE: usize = 64;
/// A Git commit.
const LONGEST_HASH: usize = 40;
/// Room for a few numbers beside a value, but not for another value.
const SHORT_CELLS: usize = 80;

struct Value {
    characters: String,
    /// Whether it began with `\x`.
    marked: bool,
    label: Option<BlockNumber>,
}

pub fn read(text: &str) -> Option<Blocks> {
    // COPY and JSON spell out the line breaks in base64.
    let values =
        if text.contains("\\n") { values(&text.replace("\\n", "\n")) } else { values(text) };
    let form = if values.first()?.is_hex() { Form::Hex } else { Form::Base64 };
    Blocks::of(form, &mut values.iter().flat_map(Value::blocks))
}

fn values(text: &str) -> Vec<Value> {
    let mut values = Vec::new();
    let mut open: Option<Value> = None;
    let (mut numbered, mut label_above) = (false, None);
    for line in text.lines() {
        let mut rest = line;
        let mut finish = |value: Value| values.extend(Some(value).filter(Value::is_meant));
        if let Some(mut value) = open.take() {
            let (run, after) = split_run(line.trim_start_matches([' ', '\t', '.', '|']));
            // Wrapping may leave nothing on a line but padding and a border.
            let is_padding = run.is_empty() && after.is_empty();
            if is_padding || value.continues_with(run, after) {
                value.characters.push_str(run);
                if goes_on(after) {
                    open = Some(value);
                    continue;
                }
                rest = after;
            }
            finish(value);
        }
        let mut words = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        if words.any(names_block) {
            // In expanded output the number has a line of its own.
            (numbered, label_above) = (true, label_beside(rest, ""));
        }
        while let Some((before, run, after, marked)) = next_run(rest) {
            let label =
                label_beside(before, Some(after).filter(|a| a.len() < SHORT_CELLS).unwrap_or(""));
            let label = label.or(label_above.take()).filter(|_| numbered);
            let value = Value { characters: run.to_owned(), marked, label };
            if goes_on(after) && (marked || !is_path_or_hash(before, run)) {
                open = Some(value);
                break;
            }
            finish(value);
            rest = after;
        }
    }
    values.extend(open.filter(Value::is_meant));
    values
}

fn is_run_character(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '+' | '/' | '=')
}

fn split_run(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_run_character(c)).unwrap_or(text.len()))
}

/// The next run that may start a value: what is before it, it, what is after it, and whether
/// it is marked as hex.
fn next_run(line: &str) -> Option<(&str, &str, &str, bool)> {
    let mut rest = line;
    loop {
        let start = line.len() - rest.len() + rest.find(is_run_character)?;
        let (before, (run, after)) = (&line[..start], split_run(&line[start..]));
        let hex =
            run.strip_prefix('x').filter(|_| before.ends_with('\\')).or(run.strip_prefix("0x"));
        match hex {
            // psql's own \x command is followed by no digits.
            Some(digits) if !digits.is_empty() => return Some((before, digits, after, true)),
            _ if run.len() >= LONG_RUN => return Some((before, run, after, false)),
            _ => rest = after,
        }
    }
}

/// A command or a sentence may end with one, just above the value.
fn is_path_or_hash(before: &str, run: &str) -> bool {
    let last = before.trim_end_matches(' ').chars().next_back();
    let in_cell = last.is_none_or(|c| "|,\t\"'`".contains(c));
    let is_path = run.len() < BASE64_LINE && run.matches('/').count() > 2;
    !in_cell && (is_path || run.len() <= LONGEST_HASH)
}

/// Whether a value that is followed by `after` may go on in the next line.
fn goes_on(after: &str) -> bool {
    after.starts_with('.') && !after.starts_with("..")
        || after.trim_start_matches([' ', '\t', '+', '|']).is_empty()
}

impl Value {
    fn continues_with(&self, run: &str, after: &str) -> bool {
        let length = self.characters.len();
        if run.is_empty() || self.characters.ends_with('=') && run != "=" {
            return false;
        }
        // A short last line must be told from a prompt, or from the next row's first cell.
        let alone = goes_on(after) || after.trim_start().starts_with(['"', '\'', ',', '|', '`']);
        let fits = !self.is_hex() || run.bytes().all(|byte| byte.is_ascii_hexdigit());
        let unfinished = match query::expected_digits(&self.characters) {
            Some(expected) if length >= expected => return false,
            Some(_) => true,
            None => !length.is_multiple_of(PAGE_DIGITS),
        };
        run.len() >= LONG_RUN || alone && fits && unfinished && after.len() < SHORT_CELLS
    }

    fn is_meant(&self) -> bool {
        self.characters.len() >= if self.marked { LONG_RUN } else { SHORTEST_VALUE }
    }

    fn is_hex(&self) -> bool {
        self.marked || is_hex(&self.characters)
    }

    fn blocks(&self) -> Vec<Result<Block>> {
        if let Some(expected) = query::expected_digits(&self.characters) {
            return vec![query::read(&self.characters, expected)];
        }
        let mut blocks = if self.is_hex() { self.hex_blocks() } else { self.base64_blocks() };
        if let [Ok(block)] = &mut blocks[..] {
            block.label = self.label;
        }
        blocks
    }

    fn hex_blocks(&self) -> Vec<Result<Block>> {
        let (found, wanted) = (self.characters.len(), number(PAGE_DIGITS));
        if found < 2 * PAGE_DIGITS && has_surplus(found.div_ceil(2)) {
            let found = number(found);
            return vec![Err(Error(format!(
                "This dump has {found} hex digits, and a page has {wanted}. {REMEDY}"
            )))];
        }
        let block = |digits: &[u8]| {
            if let Some(at) = digits.iter().position(|byte| !byte.is_ascii_hexdigit()) {
                let (stray, at) = (char::from(digits[at]), number(at));
                refuse!("This dump has a \"{stray}\" after {at} of {wanted} hex digits. {REMEDY}");
            }
            let found = number(digits.len());
            let bytes = unhex(&digits[..digits.len() - digits.len() % 2]).unwrap_or_default();
            let shortfall = |_| format!("This dump has {found} of {wanted} hex digits. {REMEDY}");
            Block::from_bytes(&bytes, &shortfall)
        };
        self.characters.as_bytes().chunks(PAGE_DIGITS).map(block).collect()
    }

    fn base64_blocks(&self) -> Vec<Result<Block>> {
        let mut characters =
            self.characters.split('=').next().unwrap_or_default().as_bytes().to_vec();
        // `+` is a digit too, so only its regularity shows it to be psql's mark.
        let lines = characters.chunks(BASE64_LINE + 1);
        if lines.clone().all(|line| line.get(BASE64_LINE).is_none_or(|&mark| mark == b'+')) {
            characters = lines.flat_map(|line| line.iter().take(BASE64_LINE)).copied().collect();
        }
        let mut bytes = Vec::new();
        for group in characters.chunks(BASE64_GROUP) {
            let bits = group
                .iter()
                .fold(0, |bits, &digit| bits << BASE64_DIGIT_BITS | base64_digit(digit));
            let missing_bits = BASE64_DIGIT_BITS * (BASE64_GROUP - group.len());
            bytes.extend(&(bits << missing_bits).to_be_bytes()[1..group.len()]);
        }
        if has_surplus(bytes.len()) {
            let (found, wanted) = (number(bytes.len()), number(BLCKSZ));
            return vec![Err(Error(format!(
                "This base64 has {found} bytes, and a page has {wanted}. {REMEDY}"
            )))];
        }
        Block::from_dump(&bytes, 0)
    }
}

/// A few bytes too many are not the start of another page, but a fault within those before.
fn has_surplus(bytes: usize) -> bool {
    bytes > BLCKSZ && (1..=MOST_SURPLUS_BYTES).contains(&(bytes % BLCKSZ))
}

fn base64_digit(character: u8) -> u32 {
    const LETTERS: u8 = 26;
    const ALPHANUMERICS: u8 = 2 * LETTERS + 10;
    u32::from(match character {
        b'A'..=b'Z' => character - b'A',
        b'a'..=b'z' => character - b'a' + LETTERS,
        b'0'..=b'9' => character - b'0' + 2 * LETTERS,
        b'+' => ALPHANUMERICS,
        _ => ALPHANUMERICS + 1,
    })
}

/// Judges by the start, and forgives a typing error. Zeros in base64 are `AAAA`.
fn is_hex(characters: &str) -> bool {
    let start = &characters.as_bytes()[..characters.len().min(SAMPLE)];
    let strangers = start.iter().filter(|byte| !byte.is_ascii_hexdigit()).count();
    strangers < 2 && start.iter().any(u8::is_ascii_digit)
}
