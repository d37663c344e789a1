//! Numbers as they appear in captions and messages.

/// `8192` as `8,192`.
pub fn number(n: usize) -> String {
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

/// To one decimal place. Formatting floats the usual way would add much to the wasm.
pub fn decimal(value: f64) -> String {
    let tenths = (value * 10.0).round() as usize;
    format!("{}.{}", number(tenths / 10), tenths % 10)
}

/// A ratio: `2.5×`, `31×`.
pub fn times(ratio: f64) -> String {
    format!("{}×", if ratio < 9.95 { decimal(ratio) } else { number(ratio.round() as usize) })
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
    fn counts_nouns() {
        assert_eq!(count(1, "copy"), "1 copy");
        assert_eq!(count(0, "copy"), "0 copies");
        assert_eq!(count(8192, "byte"), "8,192 bytes");
    }
}
