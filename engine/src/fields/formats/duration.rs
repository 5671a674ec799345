//! Durations as ISO 8601 writes them, less the units that have no fixed length.

use std::borrow::Cow;
use std::fmt::Write;
use std::time::Duration;

use schemars::{Schema, json_schema};

use super::{TextFormat, wire_format};
use crate::model::{Format, Grammar};
use crate::problem::Reason;

pub(crate) const SECOND: i128 = 1_000_000_000;
const MINUTE: i128 = 60 * SECOND;
const HOUR: i128 = 60 * MINUTE;
pub(crate) const DAY: i128 = 24 * HOUR;

const UNSIGNED: &Grammar = &Grammar {
    format: Format::Duration,
    example: "PT1H30M",
    keeps_offset: false,
    keywords: || keywords(""),
};

#[cfg(any(feature = "chrono", feature = "jiff", feature = "time"))]
const SIGNED: &Grammar = &Grammar {
    keywords: || keywords("-?"),
    ..*UNSIGNED
};

fn keywords(sign: &str) -> Schema {
    // The cases are spelled out, as many validators have no lookahead.
    let seconds = r"[0-9]+(?:\.[0-9]+)?S";
    let minutes = format!("[0-9]+M(?:{seconds})?|{seconds}");
    let time = format!("T(?:[0-9]+H(?:{minutes})?|{minutes})");
    json_schema!({
        "format": "duration",
        "pattern": format!("^{sign}P(?:[0-9]+W|[0-9]+D(?:{time})?|{time})$"),
        "description": "A day is 24 hours. More than 292 million years may be refused.",
    })
}

/// A type of duration. An `i128` of nanoseconds holds every value of each.
pub(crate) trait Nanoseconds: Sized {
    fn from_nanoseconds(nanoseconds: i128) -> Result<Self, Reason>;

    fn to_nanoseconds(&self) -> i128;
}

impl Nanoseconds for Duration {
    fn from_nanoseconds(nanoseconds: i128) -> Result<Self, Reason> {
        if nanoseconds < 0 {
            return Err(Reason::Negative);
        }
        let seconds = u64::try_from(nanoseconds / SECOND).map_err(|_| Reason::TooLong)?;
        Ok(Self::new(seconds, (nanoseconds % SECOND) as u32))
    }

    fn to_nanoseconds(&self) -> i128 {
        self.as_nanos().cast_signed()
    }
}

#[cfg(feature = "chrono")]
impl Nanoseconds for chrono::TimeDelta {
    fn from_nanoseconds(nanoseconds: i128) -> Result<Self, Reason> {
        let seconds = i64::try_from(nanoseconds.div_euclid(SECOND)).map_err(|_| Reason::TooLong)?;
        Self::new(seconds, nanoseconds.rem_euclid(SECOND) as u32).ok_or(Reason::TooLong)
    }

    fn to_nanoseconds(&self) -> i128 {
        i128::from(self.num_seconds()) * SECOND + i128::from(self.subsec_nanos())
    }
}

#[cfg(feature = "jiff")]
impl Nanoseconds for jiff::SignedDuration {
    fn from_nanoseconds(nanoseconds: i128) -> Result<Self, Reason> {
        let seconds = i64::try_from(nanoseconds / SECOND).map_err(|_| Reason::TooLong)?;
        Ok(Self::new(seconds, (nanoseconds % SECOND) as i32))
    }

    fn to_nanoseconds(&self) -> i128 {
        self.as_nanos()
    }
}

#[cfg(feature = "time")]
impl Nanoseconds for time::Duration {
    fn from_nanoseconds(nanoseconds: i128) -> Result<Self, Reason> {
        let seconds = i64::try_from(nanoseconds / SECOND).map_err(|_| Reason::TooLong)?;
        Ok(Self::new(seconds, (nanoseconds % SECOND) as i32))
    }

    fn to_nanoseconds(&self) -> i128 {
        self.whole_nanoseconds()
    }
}

macro_rules! duration_format {
    ($ty:ty, $grammar:expr) => {
        impl TextFormat for $ty {
            const GRAMMAR: &'static Grammar = $grammar;

            fn parse(text: &str) -> Result<Self, Reason> {
                let nanoseconds = parse(text)?;
                // A type that holds no negative value takes no sign, not even on zero.
                if text.starts_with('-') {
                    Self::from_nanoseconds(-1)?;
                }
                Self::from_nanoseconds(nanoseconds)
            }

            fn render(&self) -> Result<Cow<'_, str>, Reason> {
                Ok(render(self.to_nanoseconds()).into())
            }
        }

        wire_format!($ty);
    };
}

duration_format!(Duration, UNSIGNED);
#[cfg(feature = "chrono")]
duration_format!(chrono::TimeDelta, SIGNED);
#[cfg(feature = "jiff")]
duration_format!(jiff::SignedDuration, SIGNED);
#[cfg(feature = "time")]
duration_format!(time::Duration, SIGNED);

/// The nanoseconds in `P2W`, `P1DT2H`, `PT0.5S` or `-PT1H30M`.
fn parse(text: &str) -> Result<i128, Reason> {
    let (sign, text) = split_sign(text);
    let body = text.strip_prefix('P').ok_or(Reason::UnlikeExample)?;
    let (date, time) = body.split_at(body.find('T').unwrap_or(body.len()));
    if date.contains(['Y', 'M']) {
        return Err(Reason::MonthsOrYears);
    }
    let clock = [('H', HOUR), ('M', MINUTE), ('S', SECOND)];
    let length = match time.strip_prefix('T') {
        None if date.ends_with('W') => sum(date, &[('W', 7 * DAY)])?,
        None => sum(date, &[('D', DAY)])?,
        Some(time) if date.is_empty() => sum(time, &clock)?,
        Some(time) => sum(date, &[('D', DAY)])? + sum(time, &clock)?,
    };
    Ok(sign * length)
}

/// The nanoseconds in one or more counts, each followed by its unit, in the order of `units`.
fn sum(text: &str, units: &[(char, i128)]) -> Result<i128, Reason> {
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let mut rest = text;
    let mut total = 0;
    for &(unit, length) in units {
        let Some((count, after)) = rest.split_once(unit) else {
            continue;
        };
        let (whole, fraction) = count.split_once('.').unwrap_or((count, "0"));
        if !is_digits(whole) || !is_digits(fraction) {
            return Err(Reason::UnlikeExample);
        }
        if length != SECOND && count.contains('.') {
            return Err(Reason::Fraction);
        }
        let whole: u64 = whole.parse().map_err(|_| Reason::TooLong)?;
        let nanoseconds: i128 = format!("{fraction:0<9.9}").parse().unwrap_or_default();
        total += i128::from(whole) * length + nanoseconds;
        rest = after;
    }
    if text.is_empty() || !rest.is_empty() {
        return Err(Reason::UnlikeExample);
    }
    Ok(total)
}

/// The nanoseconds in `500ms`, `-1m30s` or `2 days`, or in ISO 8601 of either case.
pub(crate) fn parse_human(text: &str) -> Result<i128, Reason> {
    let is_count = |number: f64| number != 0.0 && number.is_finite();
    if text.parse().is_ok_and(is_count) {
        return Err(Reason::NoUnit);
    }
    let (sign, text) = split_sign(text);
    let friendly = match text.strip_prefix(['P', 'p']) {
        Some(body) => {
            let body = body.to_ascii_uppercase();
            let (date, time) = body.split_once('T').unwrap_or((&body, ""));
            if date.contains(['H', 'S']) || time.contains(['Y', 'W', 'D']) {
                return Err(Reason::UnlikeExample);
            }
            // Before the `T`, an `M` is months, as it is to humantime.
            date.replace('W', "w").replace('D', "d").replace('Y', "y") + &time.to_ascii_lowercase()
        }
        None => text.into(),
    };
    // humantime would give them an average length.
    let mut units = friendly.split(|c: char| !c.is_ascii_alphabetic());
    if units.any(|unit| {
        unit == "M"
            || unit.starts_with("month")
            || matches!(unit, "y" | "yr" | "yrs" | "year" | "years")
    }) {
        return Err(Reason::MonthsOrYears);
    }
    let length = humantime::parse_duration(&friendly).map_err(|_| Reason::UnlikeExample)?;
    Ok(sign * length.to_nanoseconds())
}

fn split_sign(text: &str) -> (i128, &str) {
    text.strip_prefix('-').map_or((1, text), |rest| (-1, rest))
}

/// Whole seconds come out as RFC 3339 has them, which skips no unit between two others.
pub(super) fn render(nanoseconds: i128) -> String {
    let length = nanoseconds.abs();
    let days = length / DAY;
    let hours = length % DAY / HOUR;
    let minutes = length % HOUR / MINUTE;
    let seconds = length % MINUTE;

    let mut text = String::from(if nanoseconds < 0 { "-P" } else { "P" });
    if days > 0 {
        _ = write!(text, "{days}D");
    }
    if days == 0 || length % DAY > 0 {
        text.push('T');
    }
    if hours > 0 {
        _ = write!(text, "{hours}H");
    }
    if minutes > 0 || (hours > 0 && seconds > 0) {
        _ = write!(text, "{minutes}M");
    }
    if seconds > 0 || length == 0 {
        let fraction = format!(".{:09}", seconds % SECOND);
        let fraction = fraction.trim_end_matches(['0', '.']);
        _ = write!(text, "{}{fraction}S", seconds / SECOND);
    }
    text
}
