//! Durations as RFC 3339, appendix A, writes them, less the units that have no fixed length.

use std::borrow::Cow;
use std::time::Duration;

use schemars::json_schema;

use super::{TextFormat, wire_format};
use crate::model::{Format, Grammar};
use crate::problem::Reason;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;

/// The units that may follow `T`. Those that are given must be neighbours.
const TIME_UNITS: [(char, u64); 3] = [('H', HOUR), ('M', MINUTE), ('S', 1)];
const TIME: &str = "T(?:[0-9]+H(?:[0-9]+M(?:[0-9]+S)?)?|[0-9]+M(?:[0-9]+S)?|[0-9]+S)";

impl TextFormat for Duration {
    const GRAMMAR: &'static Grammar = &Grammar {
        format: Format::Duration,
        example: "PT1H30M",
        keywords: || {
            json_schema!({
                "format": "duration",
                "pattern": format!("^P(?:[0-9]+W|[0-9]+D(?:{TIME})?|{TIME})$"),
                "description": "A day is 24 hours. More than 292 million years may be refused.",
            })
        },
    };

    fn parse(text: &str) -> Result<Self, Reason> {
        let body = text.strip_prefix('P').ok_or(Reason::Unlike)?;
        let (date, time) = body.split_at(body.find('T').unwrap_or(body.len()));
        if date.contains(['Y', 'M']) {
            return Err(Reason::MonthsOrYears);
        }
        let seconds = match time.strip_prefix('T') {
            None if date.ends_with('W') => sum(date, &[('W', 7 * DAY)]),
            None => sum(date, &[('D', DAY)]),
            Some(time) if date.is_empty() => sum(time, &TIME_UNITS),
            Some(time) => (sum(date, &[('D', DAY)])?.checked_add(sum(time, &TIME_UNITS)?))
                .ok_or(Reason::TooLong),
        };
        seconds.map(Self::from_secs)
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        render(Some(*self))
    }
}

wire_format!(Duration);

/// Reads `1m30s`, and ISO 8601 with any of its units left out, as in `PT1H5S`.
pub(super) fn parse_loosely(text: &str) -> Result<Duration, Reason> {
    let duration = parse_human(text)?;
    (duration.subsec_nanos() == 0)
        .then_some(duration)
        .ok_or(Reason::FinerThanSeconds)
}

/// The same, with fractions of a second.
pub(crate) fn parse_human(text: &str) -> Result<Duration, Reason> {
    if text
        .parse::<f64>()
        .is_ok_and(|number| number > 0.0 && number.is_finite())
    {
        return Err(Reason::NoUnit);
    }
    let friendly = match text.strip_prefix(['P', 'p']) {
        Some(body) => {
            let body = body.to_ascii_uppercase();
            let (date, time) = body.split_once('T').unwrap_or((&body, ""));
            if date.contains(['H', 'S']) || time.contains(['Y', 'W', 'D']) {
                return Err(Reason::Unlike);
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
    humantime::parse_duration(&friendly).map_err(|_| Reason::Unlike)
}

/// The seconds in one or more counts, each followed by its unit.
fn sum(text: &str, units: &[(char, u64)]) -> Result<u64, Reason> {
    let first = text
        .chars()
        .find(char::is_ascii_uppercase)
        .ok_or(Reason::Unlike)?;
    let mut units = units.iter().skip_while(|(unit, _)| *unit != first);
    let mut total = 0_u64;
    for part in text.split_inclusive(|c: char| !c.is_ascii_digit()) {
        if part.ends_with(['.', ',']) {
            return Err(Reason::Fraction);
        }
        let &(unit, length) = units.next().ok_or(Reason::Unlike)?;
        let count = part.strip_suffix(unit).filter(|count| !count.is_empty());
        let count = count.ok_or(match unit {
            'M' if part.ends_with('S') => Reason::MinutesMissing,
            _ => Reason::Unlike,
        })?;
        let add = |count: u64| total.checked_add(count.checked_mul(length)?);
        total = count.parse().ok().and_then(add).ok_or(Reason::TooLong)?;
    }
    Ok(total)
}

/// Writes a duration. `None` stands for a negative one.
pub(super) fn render(duration: Option<Duration>) -> Result<Cow<'static, str>, Reason> {
    let duration = duration.ok_or(Reason::Negative)?;
    if duration.subsec_nanos() != 0 {
        return Err(Reason::FractionOfSecond);
    }
    let total = duration.as_secs();
    let date = match total / DAY {
        0 => String::new(),
        days => format!("{days}D"),
    };
    let time = match (total % DAY / HOUR, total % HOUR / MINUTE, total % MINUTE) {
        (0, 0, 0) if total > 0 => String::new(),
        (0, 0, seconds) => format!("T{seconds}S"),
        (0, minutes, 0) => format!("T{minutes}M"),
        (0, minutes, seconds) => format!("T{minutes}M{seconds}S"),
        (hours, 0, 0) => format!("T{hours}H"),
        (hours, minutes, 0) => format!("T{hours}H{minutes}M"),
        (hours, minutes, seconds) => format!("T{hours}H{minutes}M{seconds}S"),
    };
    Ok(format!("P{date}{time}").into())
}
