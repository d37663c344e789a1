//! Amounts of memory, as `postgresql.conf` writes them (`parse_int` in `guc.c`).

use crate::error::{Result, refuse};

pub const KB: u64 = 1024;
pub const MB: u64 = 1024 * KB;
const GB: u64 = 1024 * MB;
const TB: u64 = 1024 * GB;
const UNITS: [(&str, u64); 5] = [("TB", TB), ("GB", GB), ("MB", MB), ("kB", KB), ("B", 1)];

const OCTAL: u32 = 8;
const DECIMAL: u32 = 10;
const HEXADECIMAL: u32 = 16;

/// `64MB`, `'1.5 GB'`, or a bare number of kB. As in PostgreSQL, the number is written as in C,
/// so that `1e4`, `0x1000` and the octal `010000` will do, and the size is rounded to whole kB.
pub fn parse_memory(text: &str) -> Result<u64> {
    let bare = text.trim().trim_matches('\'').trim();
    let is_unit = |unit: &str| unit.trim_start().chars().next().is_none_or(char::is_alphabetic);
    let (number, unit) = match leading_number(bare) {
        Some((number, unit)) if is_unit(unit) => (number, unit.trim_start()),
        Some((_, rest)) if rest.starts_with(['8', '9']) => {
            refuse!(
                "\"{text}\" is not a size: PostgreSQL reads a number that starts with 0 as octal."
            )
        }
        _ => refuse!(
            "\"{text}\" is not a size. Write one such as 64MB, 1 GB, or a bare number of kB."
        ),
    };
    let unit = if unit.is_empty() { "kB" } else { unit };
    let Some(rank) = UNITS.iter().position(|&(name, _)| name == unit) else {
        refuse!(
            "\"{unit}\" is not a unit that PostgreSQL knows. It takes B, kB, MB, GB and TB, in just that case."
        );
    };
    let mut bytes = number * UNITS[rank].1 as f64;
    // With a unit, a fraction counts only down to the next smaller one.
    if let Some(&(_, grain)) = UNITS.get(rank + 1).filter(|_| bare.ends_with(unit)) {
        bytes = (bytes / grain as f64).round_ties_even() * grain as f64;
    }
    Ok(((bytes / KB as f64).round_ties_even() as u64).saturating_mul(KB))
}

/// In the largest unit that divides it, as `SHOW` does.
pub fn memory_in_words(bytes: u64) -> String {
    let (name, size) = UNITS
        .into_iter()
        .find(|&(_, size)| bytes >= size && bytes.is_multiple_of(size))
        .unwrap_or(("kB", KB));
    format!("{}{name}", bytes / size)
}

/// What `strtol` reads or, if that stops at a point or an exponent, `strtod`; and the rest.
fn leading_number(text: &str) -> Option<(f64, &str)> {
    let unsigned = text.strip_prefix('+').unwrap_or(text);
    let hex = ["0x", "0X"].into_iter().find_map(|prefix| unsigned.strip_prefix(prefix));
    let (body, radix) = match hex.filter(|hex| hex.starts_with(|c: char| c.is_ascii_hexdigit())) {
        Some(hex) => (hex, HEXADECIMAL),
        None => (unsigned, if unsigned.starts_with('0') { OCTAL } else { DECIMAL }),
    };
    let (whole, rest) = leading_digits(body, radix);
    if whole.is_empty() && !text.starts_with('.') {
        return None;
    }
    if !rest.starts_with(['.', 'e', 'E']) {
        return Some((value(whole, "", radix, 0), rest));
    }

    let radix = radix.max(DECIMAL);
    let (fraction, rest) =
        rest.strip_prefix('.').map_or(("", rest), |rest| leading_digits(rest, radix));
    let marks = if radix == HEXADECIMAL { ['p', 'P'] } else { ['e', 'E'] };
    let (exponent, rest) = rest.strip_prefix(marks).and_then(leading_exponent).unwrap_or((0, rest));
    let number = match radix {
        HEXADECIMAL => value(whole, fraction, radix, 0) * 2f64.powi(exponent),
        _ => value(whole, fraction, radix, exponent),
    };
    (whole.len() + fraction.len() > 0).then_some((number, rest))
}

fn leading_digits(text: &str, radix: u32) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_digit(radix)).unwrap_or(text.len()))
}

fn leading_exponent(text: &str) -> Option<(i32, &str)> {
    let (_, rest) = leading_digits(text.strip_prefix(['+', '-']).unwrap_or(text), DECIMAL);
    let exponent: i16 = text[..text.len() - rest.len()].parse().ok()?;
    Some((exponent.into(), rest))
}

/// `whole.fraction` × `radix`^`exponent`. Rust's own parser of floats would add much to the wasm.
fn value(whole: &str, fraction: &str, radix: u32, exponent: i32) -> f64 {
    let (mut significand, mut exponent) = (0u64, exponent - fraction.len() as i32);
    for digit in whole.chars().chain(fraction.chars()).filter_map(|c| c.to_digit(radix)) {
        match significand.checked_mul(radix.into()).and_then(|n| n.checked_add(digit.into())) {
            Some(longer) => significand = longer,
            None => exponent += 1,
        }
    }
    // Only positive powers are exact.
    let scale = f64::from(radix).powi(exponent.abs());
    if exponent < 0 { significand as f64 / scale } else { significand as f64 * scale }
}
