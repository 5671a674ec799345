//! Timestamps as a date and a time in UTC. `jiff::Timestamp` ends a day before RFC 3339 does.

use jiff::SignedDuration;
use jiff::civil::{DateTime, Time};
use jiff::fmt::temporal::Pieces;
use typefence::{Code, Error};

use crate::stored::fault;

/// Reads a date, with or without a time and an offset, and moves it to UTC.
pub fn to_utc(text: &str) -> Result<DateTime, Error> {
    let pieces = Pieces::parse(text).map_err(|_| out_of_range())?;
    let local = pieces
        .date()
        .to_datetime(pieces.time().unwrap_or(Time::midnight()));
    let east = pieces
        .to_numeric_offset()
        .map_or(0, |offset| offset.seconds());
    let utc = local.checked_sub(SignedDuration::from_secs(east.into()));
    utc.ok()
        .filter(|utc| utc.year() >= 0)
        .ok_or_else(out_of_range)
}

pub fn out_of_range() -> Error {
    fault(
        Code::Range,
        "utc_year_range",
        "is outside the years 0000 to 9999 in UTC",
    )
}
