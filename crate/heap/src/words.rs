//! Numbers as people read and write them.

/// `8192` as `8,192`.
pub fn number(n: usize) -> String {
    large(n as u64)
}

/// The same for what can outgrow a 32-bit `usize`.
pub fn large(n: u64) -> String {
    let digits = n.to_string();
    let mut text = String::new();
    for (i, digit) in digits.char_indices() {
        if i > 0 && (digits.len() - i).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 tuple`, `2 tuples`, `3 copies`.
pub fn count(n: usize, noun: &str) -> String {
    match (n, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{} {stem}ies", number(n)),
        (_, None) => format!("{} {noun}s", number(n)),
    }
}

/// `17`, `18 and 19`, or `13 to 16`.
pub fn span(numbers: std::ops::RangeInclusive<u32>) -> String {
    match numbers.into_inner() {
        (first, last) if first == last => first.to_string(),
        (first, last) if first + 1 == last => format!("{first} and {last}"),
        (first, last) => format!("{first} to {last}"),
    }
}

/// To one decimal place. Formatting floats the usual way would add much to the wasm.
pub fn decimal(value: f64) -> String {
    let tenths = (value * 10.0).round() as usize;
    format!("{}.{}", number(tenths / 10), tenths % 10)
}

/// For programs to read: up to two decimal places, and no commas.
pub fn hundredths(value: f64) -> String {
    let (sign, n) = (if value < 0.0 { "-" } else { "" }, (value.abs() * 100.0).round() as u64);
    let digits = format!("{sign}{}.{:02}", n / 100, n % 100);
    digits.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// A ratio: `2.5×`, `31×`.
pub fn times(ratio: f64) -> String {
    format!("{}×", if ratio < 9.95 { decimal(ratio) } else { number(ratio.round() as usize) })
}

/// Bytes in PostgreSQL's units, which go by 1,024.
pub fn size(bytes: u64) -> String {
    match [(30, "GB"), (20, "MB"), (10, "kB")].into_iter().find(|(shift, _)| bytes >> shift > 0) {
        Some((shift, unit)) => format!(
            "{} {unit}",
            decimal(bytes as f64 / (1u64 << shift) as f64).trim_end_matches(".0")
        ),
        None => count(bytes as usize, "byte"),
    }
}

/// 0.125 as `12.5%`.
pub fn percent(share: f64) -> String {
    let millionths = (share * 1e6).round() as u64;
    let digits = format!("{}.{:04}", millionths / 10_000, millionths % 10_000);
    format!("{}%", digits.trim_end_matches('0').trim_end_matches('.'))
}

/// `12.5%` as 0.125, if it is no more than the whole.
pub fn parse_share(text: &str) -> Option<f64> {
    Some(parse_decimal(text.strip_suffix('%')?.trim())? / 100.0).filter(|&share| share <= 1.0)
}

/// Digits, with or without a point among them.
pub fn parse_decimal(text: &str) -> Option<f64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let digits: u64 = format!("{whole}{fraction}").parse().ok()?;
    Some(digits as f64 / 10u64.checked_pow(fraction.len() as u32)? as f64)
}

/// The form of a word that agrees with a count of `n`.
pub fn agree<T>(n: usize, one: T, many: T) -> T {
    if n == 1 { one } else { many }
}

pub fn hex(bytes: &[u8]) -> String {
    let digit = |n: u8| char::from(b"0123456789abcdef"[usize::from(n)]);
    bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn groups_thousands() {
        assert_eq!([0, 999, 1000, 1_234_567].map(number), ["0", "999", "1,000", "1,234,567"]);
    }

    #[test]
    fn shares_survive_the_round_trip() {
        for text in ["0%", "0.01%", "12.5%", "20%", "100%"] {
            assert_eq!(parse_share(text).map(percent).as_deref(), Some(text));
        }
        assert_eq!(["101%", "-1%", "20", ".%"].map(parse_share), [None; 4]);
    }

    #[test]
    fn counts_nouns() {
        assert_eq!(count(1, "copy"), "1 copy");
        assert_eq!(count(0, "copy"), "0 copies");
        assert_eq!(count(8192, "byte"), "8,192 bytes");
    }
}
