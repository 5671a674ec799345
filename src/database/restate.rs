//! Restates what SQLite and its drivers store for a type, so that `Mode::Exact` reads it.
//!
//! There is no grammar here. Text is tried as one of the parser's own types, or is marked as
//! untyped, which the parser reads by its forgiving grammar.

use std::ops::Range;

use jiff::SignedDuration;
use jiff::civil::{self, Date, DateTime, Time};

use super::fault::fault;
use super::sortable;
use super::value::parse_loosely;
use crate::model::{Format, Kind, Type};
use crate::tree::Node;
use crate::{Code, Error, Errors};

/// The Julian days of the years 0000 to 9999. As Unix times they are six weeks of early 1970.
const JULIAN_DAYS: Range<f64> = 1_721_059.5..5_373_484.5;

pub(super) fn restate(value: &mut Node, ty: Type) {
    let restated = match (ty.format(), &*value) {
        (None, Node::Integer(flag @ (0 | 1))) if ty.kind() == Kind::Boolean => {
            Some(Node::Boolean(*flag == 1))
        }
        // As untyped text, a blank would be taken for no value.
        (_, Node::Text(text)) if text.is_empty() || text.trim() != text => None,
        (
            Some(format @ (Format::Timestamp | Format::DateTime | Format::Date | Format::Time)),
            _,
        ) => time(value, format),
        (Some(Format::Duration), Node::Text(text)) => sortable::read_duration(text)
            .or_else(|| time_difference(text))
            .map(Node::Text),
        (Some(Format::Url | Format::HttpUrl | Format::FileUrl), Node::Text(text)) => {
            Some(Node::Untyped(url(text)))
        }
        (Some(Format::Decimal), Node::Text(text)) => Some(Node::Untyped(text.clone())),
        _ => None,
    };
    if let Some(restated) = restated {
        *value = restated;
    }
}

fn time(value: &Node, format: Format) -> Option<Node> {
    let number = match value {
        Node::Integer(int) => *int as f64,
        Node::Float(float) => *float,
        Node::Digits(digits) => digits.parse().ok()?,
        Node::Text(text) => match number_in(text) {
            Some(number) => number,
            None => return Some(time_from_text(text, format)),
        },
        _ => return None,
    };
    Some(time_from_number(number, format).map_or_else(Node::from, Node::Text))
}

/// SQLite takes a time with no offset for UTC, and a date alone for its midnight.
fn time_from_text(text: &str, format: Format) -> Node {
    let local = |text: &str| match text.len() {
        ..=10 => parse_loosely::<Date>(text).map(DateTime::from),
        _ => parse_loosely::<DateTime>(text),
    };
    let restated = match format {
        Format::Timestamp => {
            let without_offset = text.strip_suffix('Z').unwrap_or(text);
            match local(without_offset) {
                Ok(utc) => Some(format!("{utc}Z")),
                // It is laid out as it should be, so the parser can say what else is wrong.
                Err(errors) if has_reason(&errors) => {
                    return Node::Untyped(format!("{without_offset}Z"));
                }
                Err(_) => None,
            }
        }
        Format::DateTime => local(text).ok().map(|local| local.to_string()),
        Format::Date => {
            let midnight = local(text)
                .ok()
                .filter(|local| local.time() == Time::midnight());
            midnight.map(|midnight| midnight.date().to_string())
        }
        _ => parse_loosely::<Time>(text)
            .ok()
            .map(|time| time.to_string()),
    };
    restated.map_or_else(|| Node::Untyped(text.into()), Node::Text)
}

fn has_reason(errors: &Errors) -> bool {
    errors
        .iter()
        .any(|error| error.params().contains_key("reason"))
}

/// The number in text that `strftime('%s')` or `strftime('%J')` wrote, or that a `TEXT` column
/// made of one. Eight digits or fewer may as well be `20250131`.
fn number_in(text: &str) -> Option<f64> {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_plain = digits.bytes().all(|b| b.is_ascii_digit() || b == b'.');
    let number: f64 = text.parse().ok().filter(|_| is_plain)?;
    (number.abs() >= 1e8 || JULIAN_DAYS.contains(&number)).then_some(number)
}

/// Reads Unix seconds as a timestamp.
fn time_from_number(number: f64, format: Format) -> Result<String, Error> {
    let refuse = |kind: &str, message: &str| {
        fault(Code::Type, kind, message).with_param("format", format.as_str())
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
        return Err(refuse("ambiguous_time", &message).with_param("function", function));
    }
    // `unixepoch('subsec')` writes milliseconds, which stay exact in any year. A float of this
    // size holds no more than microseconds, and its further digits are noise.
    let milliseconds = (number * 1e3).round();
    let since_epoch = if milliseconds / 1e3 == number {
        SignedDuration::from_millis(milliseconds as i64)
    } else {
        SignedDuration::from_micros((number * 1e6).round() as i64)
    };
    match civil::datetime(1970, 1, 1, 0, 0, 0, 0).checked_add(since_epoch) {
        Ok(utc) if utc.year() >= 0 => Ok(format!("{utc}Z")),
        _ => Err(refuse(
            "unix_time_range",
            "is outside the years 0000 to 9999 as Unix seconds; \
             if it counts milliseconds, select column / 1000.0",
        )),
    }
}

/// Restates the `+0000-00-01 02:03:04.000` of `timediff`.
fn time_difference(text: &str) -> Option<String> {
    let sign = if text.starts_with('-') { "-" } else { "" };
    let parts = Vec::from_iter(text.strip_prefix(['+', '-'])?.split(['-', ' ', ':']));
    let [years, months, days, hours, minutes, seconds] = parts[..] else {
        return None;
    };
    // Months are kept, so that the parser says why it refuses them.
    let long = match (years, months) {
        ("0000", "00") => String::new(),
        _ => format!("{years}Y{months}M"),
    };
    Some(format!("{sign}P{long}{days}DT{hours}H{minutes}M{seconds}S"))
}

/// In a URL such as `data:a b`, the `url` crate leaves bare what the parser takes for a mistake.
fn url(text: &str) -> String {
    match text.split_once(':') {
        Some((_, rest)) if !rest.starts_with('/') => text.replace(' ', "%20").replace('\\', "%5C"),
        _ => text.into(),
    }
}
