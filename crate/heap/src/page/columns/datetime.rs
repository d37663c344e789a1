//! Dates and times in the ISO style and in UTC, and intervals in the `postgres` style.

use crate::page::Version;

const USECS_PER_SEC: u64 = 1_000_000;
const SECS_PER_MINUTE: u64 = 60;
const MINS_PER_HOUR: u64 = 60;
const USECS_PER_DAY: i64 = 86_400_000_000;
const MONTHS_PER_YEAR: i32 = 12;

pub fn date(days: i32) -> String {
    match days {
        i32::MIN => "-infinity".to_owned(),
        i32::MAX => "infinity".to_owned(),
        _ => dated(days.into(), ""),
    }
}

pub fn time(micros: i64) -> String {
    let (sign, micros) = (if micros < 0 { "-" } else { "" }, micros.unsigned_abs());
    let (seconds, fraction) = (micros / USECS_PER_SEC, format!(".{:06}", micros % USECS_PER_SEC));
    let (minutes, second) = (seconds / SECS_PER_MINUTE, seconds % SECS_PER_MINUTE);
    let (hour, minute) = (minutes / MINS_PER_HOUR, minutes % MINS_PER_HOUR);
    format!("{sign}{hour:02}:{minute:02}:{second:02}{}", fraction.trim_end_matches(['0', '.']))
}

pub fn timestamp(micros: i64, zone: &str) -> String {
    match micros {
        i64::MIN => "-infinity".to_owned(),
        i64::MAX => "infinity".to_owned(),
        _ => {
            let time = format!(" {}{zone}", time(micros.rem_euclid(USECS_PER_DAY)));
            dated(micros.div_euclid(USECS_PER_DAY), &time)
        }
    }
}

pub fn interval(micros: i64, days: i32, months: i32, version: Version) -> String {
    match (micros, days, months) {
        _ if !version.has_infinite_intervals() => {}
        (i64::MIN, i32::MIN, i32::MIN) => return "-infinity".to_owned(),
        (i64::MAX, i32::MAX, i32::MAX) => return "infinity".to_owned(),
        _ => {}
    }
    let (mut parts, mut follows_negative) = (Vec::new(), false);
    // A positive part shows its sign when the part before it is negative.
    let mut add = |part: String| {
        let is_negative = part.starts_with('-');
        parts.push(if follows_negative && !is_negative { format!("+{part}") } else { part });
        follows_negative = is_negative;
    };
    let (years, months) = (months / MONTHS_PER_YEAR, months % MONTHS_PER_YEAR);
    for (count, unit) in [(years, "year"), (months, "mon"), (days, "day")] {
        if count != 0 {
            add(format!("{count} {unit}{}", if count == 1 { "" } else { "s" }));
        }
    }
    if micros != 0 || [years, months, days] == [0; 3] {
        add(time(micros));
    }
    parts.join(" ")
}

/// `days` count from the start of 2000. `time` goes between the date and its era.
fn dated(days: i64, time: &str) -> String {
    const EPOCH_YEAR: i64 = 2000;
    // Years are taken to start in March, so that the leap day comes last.
    const DAYS_BEFORE_MARCH: i64 = 60;
    const MONTHS_FROM_MARCH: [i64; 12] = [31, 30, 31, 30, 31, 31, 30, 31, 30, 31, 31, 29];
    const MARCH: i64 = 3;
    const DECEMBER: i64 = 12;
    const DAYS_IN_400_YEARS: i64 = 146_097;
    /// Years, their days, and how many such spans may come before the last, which can be longer.
    const SPANS: [(i64, i64, i64); 3] = [(100, 36_524, 3), (4, 1_461, 24), (1, 365, 3)];

    let days = days - DAYS_BEFORE_MARCH;
    let mut year = EPOCH_YEAR + 400 * days.div_euclid(DAYS_IN_400_YEARS);
    let mut day = days.rem_euclid(DAYS_IN_400_YEARS);
    for (years, length, most) in SPANS {
        let spans = most.min(day / length);
        (year, day) = (year + spans * years, day - spans * length);
    }
    let mut month = MARCH;
    for length in MONTHS_FROM_MARCH {
        if day < length {
            break;
        }
        day -= length;
        (year, month) = if month == DECEMBER { (year + 1, 1) } else { (year, month + 1) };
    }
    let (year, era) = if year > 0 { (year, "") } else { (1 - year, " BC") };
    format!("{year:04}-{month:02}-{:02}{time}{era}", day + 1)
}
