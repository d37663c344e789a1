//! Tells text from binary, and takes off what terminals, mail and Markdown put around it.

use super::identify::FORMAT_BYTES;
use super::units::MB;
use crate::error::{Result, refuse};
use crate::page::{BLCKSZ, pd};
use std::borrow::Cow;

/// The most text that is read: about 4,000 pages of hex, or 1,900 of `xxd`.
pub const MAX_TEXT_BYTES: usize = 64 * MB;
/// The control character that is the lowest in any text.
const BELL: u8 = 7;
const UTF16_LE_MARK: [u8; 2] = 0xfeff_u16.to_le_bytes();
const UTF16_BE_MARK: [u8; 2] = 0xfeff_u16.to_be_bytes();
/// The high byte of a box-drawing character in UTF-16.
const BOX_DRAWING_PAGE: u8 = 0x25;
/// Of so many pairs of bytes at the start, more than so many must look like UTF-16.
const SAMPLED_PAIRS: usize = 64;
const PAIRS_BY_CHANCE: usize = 48;
const LONGEST_PAGER_PROMPT: usize = 39;

/// Whether an input that starts with `head` is text. A page never is: it is full of zeros.
pub fn is_text(head: &[u8]) -> bool {
    let head = &head[..head.len().min(BLCKSZ)];
    // An LSN may start like a byte order mark.
    let has_header = head.get(pd::PAGESIZE_VERSION..pd::PRUNE_XID) == Some(&FORMAT_BYTES);
    // The values in our own CSV may hold any character.
    head.starts_with(b"lp,lp_off,") || !has_header && decode(head).bytes().all(|byte| byte >= BELL)
}

pub fn ensure_within_limit(bytes: usize) -> Result<()> {
    if bytes > MAX_TEXT_BYTES {
        let limit = MAX_TEXT_BYTES / MB;
        refuse!(
            "This text is over the limit of {limit} MB. Open the table's file itself, or paste \
             fewer pages."
        );
    }
    Ok(())
}

/// What the tool printed, line for line, with psql's Unicode borders turned into its ASCII ones.
/// Prompts, fences and prose stay: no reader takes them for data.
pub fn unwrap(input: &[u8]) -> String {
    let text = plain_characters(&decode(input));
    // In bytea's escape format a wrapped line may start with a `>` or a space of its own.
    let margin = text.contains("\\000\\").then(|| margin(&text));
    let mut unwrapped = String::with_capacity(text.len());
    for line in text.lines() {
        let line = match &margin {
            Some(margin) => {
                &line[line.bytes().zip(margin.bytes()).take_while(|(a, b)| a == b).count()..]
            }
            None => unquoted(line),
        };
        if !is_pager_prompt(line.trim_ascii()) {
            unwrapped.push_str(line);
            unwrapped.push('\n');
        }
    }
    unwrapped
}

/// The number in psql's `(62 rows)`, in any language.
pub fn row_count(line: &str) -> Option<usize> {
    let (number, noun) = line
        .trim_matches([' ', '\t', '|'])
        .strip_prefix('(')?
        .strip_suffix(')')?
        .split_once(' ')?;
    // `(3 more rows)` is a remark.
    number.parse().ok().filter(|_| !noun.contains("more"))
}

fn decode(input: &[u8]) -> Cow<'_, str> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units).into()
    };
    // Without a byte order mark, UTF-16 shows as a zero beside each ASCII character.
    let zero_at = |half: usize| {
        let pairs = input.as_chunks::<2>().0.iter().take(SAMPLED_PAIRS);
        let is_border = |pair: &[u8; 2]| pair[half] == BOX_DRAWING_PAGE && pair[1 - half] < b' ';
        pairs
            .filter(|pair| {
                pair[half] == 0 && pair[1 - half] >= b'\t' && pair[1 - half] != BOX_DRAWING_PAGE
                    || is_border(pair)
            })
            .count()
            > PAIRS_BY_CHANCE
    };
    match input {
        [a, b, rest @ ..] if [*a, *b] == UTF16_LE_MARK => utf16(rest, u16::from_le_bytes),
        [a, b, rest @ ..] if [*a, *b] == UTF16_BE_MARK => utf16(rest, u16::from_be_bytes),
        _ if zero_at(1) => utf16(input, u16::from_le_bytes),
        _ if zero_at(0) => utf16(input, u16::from_be_bytes),
        _ => String::from_utf8_lossy(input),
    }
}

fn plain_characters(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        plain.push(match c {
            // A terminal's colour or cursor command ends with a letter.
            '\x1b' => {
                while chars.next_if(|c| c.is_ascii_digit() || "[(;?=".contains(*c)).is_some() {}
                chars.next_if(char::is_ascii_alphabetic);
                continue;
            }
            '\r' if matches!(chars.peek(), Some('\n' | '\r')) => continue,
            '\u{feff}' | '\u{200b}' => continue,
            '\r' => '\n',
            '\u{a0}' | '\u{2002}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => ' ',
            '│' | '║' | '┃' | '┆' | '｜' => '|',
            '─' | '═' | '−' | '–' | '—' => '-',
            '\u{2500}'..='\u{257f}' | '↵' => '+',
            '…' => '.',
            _ => c,
        });
    }
    plain
}

fn unquoted(mut line: &str) -> &str {
    while let Some(rest) = line.trim_ascii_start().strip_prefix('>') {
        line = rest.strip_prefix(' ').unwrap_or(rest);
    }
    line
}

/// The quoting and indentation that most of the text has.
fn margin(text: &str) -> String {
    const WIDEST: usize = 24;
    let nearly_all = text.len() / 8 * 7;
    let mut margin = String::new();
    while margin.len() < WIDEST {
        let is_usual = |mark: &char| {
            let has =
                |line: &&str| line.strip_prefix(&margin).is_some_and(|l| l.starts_with(*mark));
            text.lines().filter(has).map(str::len).sum::<usize>() > nearly_all
        };
        let Some(mark) = ['>', ' ', '\t'].into_iter().find(is_usual) else { break };
        margin.push(mark);
    }
    margin
}

fn is_pager_prompt(line: &str) -> bool {
    matches!(line, ":" | "(END)")
        || ["--More--", "-- More", "lines "].iter().any(|start| line.starts_with(start))
            && line.len() <= LONGEST_PAGER_PROMPT
            && !line.contains('"')
}
