//! Timestamps and durations in forms of one width, whose order as text is their order as values.
//!
//! Dates, times and civil date-times need none. Nothing follows their fraction, so they sort already.

use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::DateTime;

use super::fault::fault;
use super::value::parse_loosely;
use crate::model::{Format, Type};
use crate::tree::Node;
use crate::{Boundary, Code, Error};

/// Digits after a minus sign would sort backwards. So a negative duration is written as this many
/// days back, which is more than any type holds, and then some seconds forward.
const DAYS_BACK: u64 = 200_000_000_000_000;
const BACK: Duration = Duration::from_secs(DAYS_BACK * 86_400);

/// Gives a timestamp or a duration the form that sorts, and leaves any other value.
pub(super) fn rewrite(value: &mut Node, ty: Type) -> Result<(), Error> {
    let (Node::Text(text) | Node::Untyped(text)) = value else {
        return Ok(());
    };
    let sortable = match ty.format() {
        Some(Format::Timestamp) => Some(in_utc(text)?),
        Some(Format::Duration) => write_duration(text),
        _ => None,
    };
    if let Some(sortable) = sortable {
        *value = Node::Text(sortable);
    }
    Ok(())
}

/// A timestamp in UTC with nine digits of fraction.
///
/// ```
/// let utc = typefence::database::in_utc("2025-03-04T11:30:00.5+02:00")?;
/// assert_eq!(utc, "2025-03-04T09:30:00.500000000Z");
/// # Ok::<(), typefence::Error>(())
/// ```
///
/// # Errors
///
/// Text that is no timestamp of the years 0000 to 9999 in UTC.
pub fn in_utc(timestamp: &str) -> Result<String, Error> {
    shift_to_utc(timestamp).ok_or_else(|| {
        fault(
            Code::Range,
            "utc_year_range",
            "is outside the years 0000 to 9999 in UTC",
        )
    })
}

/// Only whole minutes are shifted, so that a leap second stays one.
fn shift_to_utc(timestamp: &str) -> Option<String> {
    let (minute, rest) = timestamp.split_at_checked("2025-01-31T09:30".len())?;
    let offset = rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':' || c == '.');
    let seconds = rest.strip_suffix(offset)?.trim_start_matches(':');
    let (seconds, fraction) = seconds.split_once('.').unwrap_or((seconds, ""));

    // The epoch's midnight at this offset is as far from the epoch as the time must move.
    let shift: Timestamp = parse_loosely(&format!("1970-01-01T00:00:00{offset}")).ok()?;
    let local: DateTime = parse_loosely(minute).ok()?;
    let utc = local
        .checked_add(shift.as_duration())
        .ok()
        .filter(|utc| utc.year() >= 0)?;
    let minute = utc.strftime("%Y-%m-%dT%H:%M");
    Some(format!("{minute}:{seconds:0>2}.{fraction:0<9.9}Z"))
}

fn write_duration(text: &str) -> Option<String> {
    let length: Duration = parse_loosely(text.trim_start_matches('-')).ok()?;
    let (start, forward) = if text.starts_with('-') && !length.is_zero() {
        (format!("P-{DAYS_BACK}DT"), BACK.checked_sub(length)?)
    } else {
        ("PT".into(), length)
    };
    Some(format!(
        "{start}{:020}.{:09}S",
        forward.as_secs(),
        forward.subsec_nanos()
    ))
}

/// The usual text of a duration that is in the form that sorts.
pub(super) fn read_duration(text: &str) -> Option<String> {
    let parse = |seconds: &str| {
        let is_padded = seconds.find('.') == Some(20);
        Duration::from_value(&format!("PT{seconds}").into())
            .ok()
            .filter(|_| is_padded)
    };
    let (sign, length) = match text.strip_prefix(&format!("P-{DAYS_BACK}DT")) {
        Some(forward) => ("-", BACK.checked_sub(parse(forward)?)?),
        None => ("", parse(text.strip_prefix("PT")?)?),
    };
    Some(format!(
        "{sign}{}",
        length.to_json().ok()?.trim_matches('"')
    ))
}
