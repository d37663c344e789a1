//! Values as the server prints them, with ISO dates in UTC.

use super::Type;
use crate::words::hex;

const MICROS_PER_DAY: i64 = 86_400_000_000;

/// `datum` has the type's length, or is what follows a varlena's header.
pub fn output(kind: Type, datum: &[u8]) -> String {
    let raw = || format!("\\x{}", hex(datum));
    match kind {
        Type::Bool => if datum == [0] { "f" } else { "t" }.to_owned(),
        Type::Int2 | Type::Int4 | Type::Int8 => signed(datum).to_string(),
        Type::Unsigned => (signed(datum) as u32).to_string(),
        Type::Float4 => float(&format!("{:e}", f32::from_bits(signed(datum) as u32)), 6),
        Type::Float8 => float(&format!("{:e}", f64::from_bits(signed(datum) as u64)), 15),
        Type::Date => match signed(datum) as i32 {
            i32::MIN => "-infinity".to_owned(),
            i32::MAX => "infinity".to_owned(),
            days => date(days.into(), ""),
        },
        Type::Time => clock(signed(datum)),
        Type::Timestamp => timestamp(signed(datum), ""),
        Type::TimestampTz => timestamp(signed(datum), "+00"),
        Type::Interval => {
            interval(signed(&datum[..8]), signed(&datum[8..12]), signed(&datum[12..]))
        }
        Type::Uuid => [0..4, 4..6, 6..8, 8..10, 10..16].map(|part| hex(&datum[part])).join("-"),
        Type::Char | Type::Name | Type::Text => {
            let text = datum.split(|&byte| byte == 0 && kind != Type::Text).next().unwrap_or(datum);
            // A page does not tell the database's encoding.
            str::from_utf8(text).map_or_else(|_| raw(), str::to_owned)
        }
        Type::Numeric => numeric(datum).unwrap_or_else(raw),
        Type::Bytes(..) => raw(),
    }
}

/// A little-endian integer of 1 to 8 bytes.
pub fn signed(bytes: &[u8]) -> i64 {
    let spare = 64 - 8 * bytes.len();
    bytes.iter().rfold(0, |value, &byte| value << 8 | i64::from(byte)) << spare >> spare
}

/// Rewrites Rust's `1.5e3`. The exponent is shown from `precision` on.
fn float(scientific: &str, precision: i32) -> String {
    let Some((mantissa, Ok(exponent))) =
        scientific.split_once('e').map(|(m, e)| (m, e.parse::<i32>()))
    else {
        return scientific.replace("inf", "Infinity");
    };
    if !(-4..precision).contains(&exponent) {
        return format!("{mantissa}e{exponent:+03}");
    }
    let (sign, digits) = mantissa.split_at(usize::from(mantissa.starts_with('-')));
    let digits = "0".repeat(exponent.min(0).unsigned_abs() as usize) + &digits.replace('.', "");
    let point = exponent.max(0) as usize + 1;
    match digits.split_at_checked(point) {
        Some((whole, fraction)) if !fraction.is_empty() => format!("{sign}{whole}.{fraction}"),
        _ => format!("{sign}{digits:0<point$}"),
    }
}

/// `days` count from 2000-01-01. `time` goes between the date and its era.
fn date(days: i64, time: &str) -> String {
    // In years that start in March, the leap day comes last. They repeat every 400 years.
    const CYCLE: i64 = 146_097;
    let (cycle, day) = ((days - 60).div_euclid(CYCLE), (days - 60).rem_euclid(CYCLE));
    let year = (day - day / 1460 + day / 36_524 - day / (CYCLE - 1)) / 365;
    let day = day - (365 * year + year / 4 - year / 100);
    let month = (5 * day + 2) / 153;
    let day = day - (153 * month + 2) / 5 + 1;
    let year = 2000 + 400 * cycle + year + i64::from(month >= 10);
    let (year, era) = if year > 0 { (year, "") } else { (1 - year, " BC") };
    format!("{year:04}-{:02}-{day:02}{time}{era}", (month + 2) % 12 + 1)
}

fn clock(micros: i64) -> String {
    let (sign, micros) = (if micros < 0 { "-" } else { "" }, micros.unsigned_abs());
    let (seconds, fraction) = (micros / 1_000_000, format!(".{:06}", micros % 1_000_000));
    let fraction = fraction.trim_end_matches(['0', '.']);
    format!("{sign}{:02}:{:02}:{:02}{fraction}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}

fn timestamp(micros: i64, zone: &str) -> String {
    match micros {
        i64::MIN => "-infinity".to_owned(),
        i64::MAX => "infinity".to_owned(),
        _ => {
            let time = format!(" {}{zone}", clock(micros.rem_euclid(MICROS_PER_DAY)));
            date(micros.div_euclid(MICROS_PER_DAY), &time)
        }
    }
}

fn interval(micros: i64, days: i64, months: i64) -> String {
    let mut parts = Vec::new();
    for (count, unit) in [(months / 12, "year"), (months % 12, "mon"), (days, "day")] {
        if count != 0 {
            parts.push(format!("{count} {unit}{}", if count == 1 { "" } else { "s" }));
        }
    }
    if micros != 0 || parts.is_empty() {
        parts.push(clock(micros));
    }
    parts.join(" ")
}

/// A header of one or two words, then digits in base 10,000, the first of them at `weight`.
fn numeric(datum: &[u8]) -> Option<String> {
    let words: Vec<u16> =
        datum.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
    let (negative, scale, weight, digits) = match words[..] {
        [0xc000] => return Some("NaN".to_owned()),
        [0xd000] => return Some("Infinity".to_owned()),
        [0xf000] => return Some("-Infinity".to_owned()),
        [short @ 0x8000..0xc000, ref digits @ ..] => {
            (short & 0x2000 != 0, short >> 7 & 0x3f, (short as i16) << 9 >> 9, digits)
        }
        [long @ ..0x8000, weight, ref digits @ ..] => {
            (long >= 0x4000, long & 0x3fff, weight as i16, digits)
        }
        _ => return None,
    };
    if digits.iter().any(|&digit| digit > 9999) {
        return None;
    }
    let group = |power: i32| {
        let digit = usize::try_from(i32::from(weight) - power).ok().and_then(|at| digits.get(at));
        format!("{:04}", digit.unwrap_or(&0))
    };
    let whole: String = (0..=i32::from(weight)).rev().map(group).collect();
    let fraction: String = (1..=i32::from(scale.div_ceil(4))).map(|place| group(-place)).collect();
    let (sign, point) = (if negative { "-" } else { "" }, if scale > 0 { "." } else { "" });
    Some(format!("{sign}{:0>1}{point}{}", whole.trim_start_matches('0'), &fraction[..scale.into()]))
}
