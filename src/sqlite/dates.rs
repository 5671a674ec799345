//! The dates and times that SQLite and rusqlite write, restated as RFC 3339.
//!
//! Only the layout changes here. The parser still decides whether there is such a day or time.

use std::ops::Range;

use super::calendar;
use crate::model::Format;
use crate::{Code, Error};

/// The Julian days of the years 0000 to 9999. As Unix times they are six weeks of early 1970.
const JULIAN_DAYS: Range<f64> = 1_721_059.5..5_373_484.5;

/// `None` leaves the text as it is.
pub(super) fn from_text(text: &str, format: Format) -> Option<String> {
    if format == Format::Time {
        return split_clock(text).map(|(clock, rest)| clock + rest);
    }
    let (day, rest) = split_layout(text, "0000-00-00")?;
    let (clock, offset) = match rest {
        "" => ("00:00:00".into(), ""),
        _ => split_clock(rest.strip_prefix([' ', 'T'])?)?,
    };
    let is_midnight = clock.bytes().all(|byte| b"0:.".contains(&byte));
    match (format, offset) {
        (Format::Timestamp, "") => Some(format!("{day}T{clock}Z")),
        (Format::Timestamp, _) => {
            let offset = offset.strip_prefix(' ').unwrap_or(offset);
            let is_offset = offset.starts_with(['+', '-', 'Z', 'z']);
            is_offset.then(|| format!("{day}T{clock}{offset}"))
        }
        (Format::DateTime, "") => Some(format!("{day}T{clock}")),
        (Format::Date, "") if is_midnight => Some(day.into()),
        _ => None,
    }
}

/// The number in text that `strftime('%s')` or `strftime('%J')` wrote, or that a `TEXT` column
/// made of one. Eight digits or fewer may as well be `20250131`.
pub(super) fn number_in(text: &str) -> Option<f64> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_plain = digits.bytes().all(|b| b.is_ascii_digit() || b == b'.');
    let number: f64 = text.parse().ok().filter(|_| is_plain)?;
    (number.abs() >= 1e8 || JULIAN_DAYS.contains(&number)).then_some(number)
}

/// Reads Unix seconds as a timestamp. The errors leave the number out, as it may be secret.
pub(super) fn from_number(number: f64, format: Format) -> Result<String, Error> {
    let refuse = |kind: &str, message: String| {
        Error::new(Code::Type, message)
            .with_param("kind", kind)
            .with_param("format", format.as_str())
    };
    if format != Format::Timestamp || JULIAN_DAYS.contains(&number) {
        let function = match format {
            Format::Date => "date",
            Format::Time => "time",
            _ => "datetime",
        };
        let message = format!(
            "is a number that may be a Julian day or a Unix time; \
             select {function}(column, 'julianday') or {function}(column, 'unixepoch')"
        );
        return Err(refuse("ambiguous_time", message).with_param("function", function));
    }
    // A float of this size holds microseconds, and its further digits are noise.
    let whole = number.floor();
    let micros = ((number - whole) * 1e6).round() as i64;
    let second = calendar::text((whole as i64).saturating_add(micros / 1_000_000));
    let fraction = match (number * 1e3).round() / 1e3 == number {
        // `unixepoch('subsec')` writes milliseconds, which stay exact in any year.
        true => (micros + 500) / 1000 * 1000,
        false => micros % 1_000_000,
    };
    second
        .map(|second| format!("{second}.{fraction:06}Z"))
        .ok_or_else(|| {
            let message = "is outside the years 0000 to 9999 as Unix seconds; \
                       if it counts milliseconds, select column / 1000.0";
            refuse("unix_time_range", message.into())
        })
}

/// Restates the `+0000-00-01 02:03:04.000` of `timediff`.
pub(super) fn duration(text: &str) -> Option<String> {
    let (span, "") = split_layout(text.strip_prefix('+')?, "0000-00-00 00:00:00.000")? else {
        return None;
    };
    let (years, months, days) = (&span[..4], &span[5..7], &span[8..10]);
    let (hours, minutes, seconds) = (&span[11..13], &span[14..16], &span[17..]);
    // Months and fractions are kept, so that the parser says why it refuses them.
    let long = match (years, months) {
        ("0000", "00") => String::new(),
        _ => format!("{years}Y{months}M"),
    };
    let seconds = seconds.strip_suffix(".000").unwrap_or(seconds);
    Some(format!("P{long}{days}DT{hours}H{minutes}M{seconds}S"))
}

/// The time of day that starts `text`, with seconds added if it has none, and what follows it.
fn split_clock(text: &str) -> Option<(String, &str)> {
    let Some((_, rest)) = split_layout(text, "00:00:00") else {
        let (clock, rest) = split_layout(text, "00:00")?;
        return (!rest.starts_with([':', '.'])).then(|| (format!("{clock}:00"), rest));
    };
    let rest = rest.strip_prefix('.').map_or(rest, |fraction| {
        fraction.trim_start_matches(|c: char| c.is_ascii_digit())
    });
    Some((text[..text.len() - rest.len()].into(), rest))
}

/// Splits off a start that is laid out like `layout`, in which `0` stands for any digit.
fn split_layout<'a>(text: &'a str, layout: &str) -> Option<(&'a str, &'a str)> {
    let (start, rest) = text.split_at_checked(layout.len())?;
    let zeroed = start
        .bytes()
        .map(|b| if b.is_ascii_digit() { b'0' } else { b });
    zeroed.eq(layout.bytes()).then_some((start, rest))
}
