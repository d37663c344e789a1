//! `numeric_out`. A value is a header of one or two words, then digits in base 10,000.

const NBASE: u16 = 10_000;
/// The decimal digits in one of those.
const DEC_DIGITS: u16 = 4;

const NUMERIC_SIGN_MASK: u16 = 0xc000;
const NUMERIC_POS: u16 = 0x0000;
const NUMERIC_NEG: u16 = 0x4000;
const NUMERIC_SHORT: u16 = 0x8000;
const NUMERIC_NAN: u16 = 0xc000;
const NUMERIC_PINF: u16 = 0xd000;
const NUMERIC_NINF: u16 = 0xf000;
const NUMERIC_DSCALE_MASK: u16 = 0x3fff;

const NUMERIC_SHORT_SIGN_MASK: u16 = 0x2000;
const NUMERIC_SHORT_DSCALE_MASK: u16 = 0x1f80;
const NUMERIC_SHORT_DSCALE_SHIFT: u32 = 7;
const NUMERIC_SHORT_WEIGHT_SIGN_MASK: u16 = 0x0040;
const NUMERIC_SHORT_WEIGHT_MASK: u16 = 0x003f;

/// `None` if the bytes are no numeric.
pub fn numeric(datum: &[u8]) -> Option<String> {
    let words: Vec<u16> =
        datum.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect();
    let (&header, rest) = words.split_first()?;
    // The weight is the power of 10,000 at which the first digit stands.
    let (negative, scale, weight, digits) = match (header & NUMERIC_SIGN_MASK, rest) {
        (NUMERIC_SHORT, digits) => (
            header & NUMERIC_SHORT_SIGN_MASK != 0,
            (header & NUMERIC_SHORT_DSCALE_MASK) >> NUMERIC_SHORT_DSCALE_SHIFT,
            (header & NUMERIC_SHORT_WEIGHT_MASK) as i16
                - (header & NUMERIC_SHORT_WEIGHT_SIGN_MASK) as i16,
            digits,
        ),
        (sign @ (NUMERIC_POS | NUMERIC_NEG), [weight, digits @ ..]) => {
            (sign == NUMERIC_NEG, header & NUMERIC_DSCALE_MASK, *weight as i16, digits)
        }
        _ => return special(&words).map(str::to_owned),
    };
    if digits.iter().any(|&digit| digit >= NBASE) {
        return None;
    }
    let group = |power: i32| {
        let digit = usize::try_from(i32::from(weight) - power).ok().and_then(|at| digits.get(at));
        format!("{:04}", digit.unwrap_or(&0))
    };
    let whole: String = (0..=i32::from(weight)).rev().map(group).collect();
    let fraction: String =
        (1..=i32::from(scale.div_ceil(DEC_DIGITS))).map(|place| group(-place)).collect();
    let (sign, point) = (if negative { "-" } else { "" }, if scale > 0 { "." } else { "" });
    Some(format!("{sign}{:0>1}{point}{}", whole.trim_start_matches('0'), &fraction[..scale.into()]))
}

fn special(words: &[u16]) -> Option<&'static str> {
    match words {
        [NUMERIC_NAN] => Some("NaN"),
        [NUMERIC_PINF] => Some("Infinity"),
        [NUMERIC_NINF] => Some("-Infinity"),
        _ => None,
    }
}
