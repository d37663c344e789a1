//! `float4out` and `float8out`: the fewest digits that lie strictly nearer to a value than to its
//! neighbours. Rust also accepts digits that lie halfway, and so prints `1e23` where the server
//! prints `9.999999999999999e+22`.

use std::cmp::Ordering;

/// An IEEE 754 format.
pub struct Format {
    mantissa_bits: u32,
    exponent_bits: u32,
    /// From this power of ten on, the server writes an exponent.
    first_scientific: i32,
}

pub const FLOAT4: Format = Format { mantissa_bits: 23, exponent_bits: 8, first_scientific: 6 };
pub const FLOAT8: Format = Format { mantissa_bits: 52, exponent_bits: 11, first_scientific: 15 };
/// Below this power of ten it writes one too.
const FIRST_PLAIN: i32 = -4;

impl Format {
    pub fn output(&self, bits: u64) -> String {
        let (implicit_one, top_exponent) = (1 << self.mantissa_bits, (1 << self.exponent_bits) - 1);
        let (mantissa, exponent) = (bits % implicit_one, (bits / implicit_one) & top_exponent);
        let is_negative = bits >> (self.mantissa_bits + self.exponent_bits) != 0;
        let magnitude = match (exponent, mantissa) {
            (_, 1..) if exponent == top_exponent => return "NaN".to_owned(),
            _ if exponent == top_exponent => "Infinity".to_owned(),
            (0, 0) => "0".to_owned(),
            _ => {
                let bias = (top_exponent / 2) as i32 + self.mantissa_bits as i32;
                let whole = if exponent == 0 { mantissa } else { implicit_one + mantissa };
                let starts_binade = mantissa == 0 && exponent > 1;
                self.written(shortest(whole, exponent.max(1) as i32 - bias, starts_binade))
            }
        };
        if is_negative { format!("-{magnitude}") } else { magnitude }
    }

    fn written(&self, (whole, power): (u64, i32)) -> String {
        let digits = whole.to_string();
        let (exponent, digits) = (power + digits.len() as i32 - 1, digits.trim_end_matches('0'));
        let pointed = |digits: &str, point: usize| match digits.split_at_checked(point) {
            Some((whole, fraction)) if !fraction.is_empty() => format!("{whole}.{fraction}"),
            _ => format!("{digits:0<point$}"),
        };
        if !(FIRST_PLAIN..self.first_scientific).contains(&exponent) {
            return format!("{}e{exponent:+03}", pointed(digits, 1));
        }
        let zeros = "0".repeat(exponent.min(0).unsigned_abs() as usize);
        pointed(&(zeros + digits), exponent.max(0) as usize + 1)
    }
}

/// `whole` × 2^`exponent`, as a whole number and a power of ten. Where a binade starts, the
/// neighbour below is only half as far away as the one above.
fn shortest(whole: u64, exponent: i32, starts_binade: bool) -> (u64, i32) {
    // In quarters of the last place, the points halfway to the neighbours are whole numbers too.
    let (quarters, exponent) = (4 * whole, exponent - 2);
    let below = quarters - if starts_binade { 1 } else { 2 };
    let [mut low, mut value, mut high] =
        [below, quarters, quarters + 2].map(|quarters| digits_of(quarters, exponent));
    // The digits may reach `high`, so it must be the last number before the halfway point.
    for digit in &mut high {
        *digit = digit.checked_sub(1).unwrap_or(9);
        if *digit != 9 {
            break;
        }
    }
    low.resize(high.len(), 0);
    value.resize(high.len(), 0);

    let dropped = (0..high.len()).rfind(|&place| low[place] != high[place]).unwrap_or(0);
    let kept =
        |digits: &[u8]| digits[dropped..].iter().rfold(0, |n, &digit| 10 * n + u64::from(digit));
    let against_half = value[..dropped].split_last().map_or(Ordering::Less, |(first, rest)| {
        (*first, rest.iter().any(|&digit| digit != 0)).cmp(&(5, false))
    });
    let rounds_up = kept(&value) == kept(&low)
        || against_half.is_gt()
        || against_half.is_eq() && kept(&value) % 2 == 1;
    (kept(&value) + u64::from(rounds_up), dropped as i32 + exponent.min(0))
}

/// All the decimal digits of `whole` × 2^`exponent`, lowest first, without the point.
fn digits_of(whole: u64, exponent: i32) -> Vec<u8> {
    /// So many fives, times a digit and with a carry, still fit in 64 bits.
    const FACTORS_AT_ONCE: u32 = 25;
    // Halving is multiplying by five, and moving the point.
    let (base, factors) = (if exponent < 0 { 5u64 } else { 2 }, exponent.unsigned_abs());
    let powers = (0..factors)
        .step_by(FACTORS_AT_ONCE as usize)
        .map(|done| base.pow(FACTORS_AT_ONCE.min(factors - done)));
    let mut digits = vec![1];
    for factor in powers.chain([whole]) {
        let mut carry = 0;
        for digit in &mut digits {
            carry += u64::from(*digit) * factor;
            (*digit, carry) = ((carry % 10) as u8, carry / 10);
        }
        while carry > 0 {
            digits.push((carry % 10) as u8);
            carry /= 10;
        }
    }
    digits
}
