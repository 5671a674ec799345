//! The grammar of RFC 3339 dates and times. The date libraries read much more than it, so they
//! are handed numbers instead of text.

use std::fmt;

use schemars::json_schema;

pub(super) use crate::model::date::Day;
use crate::model::date::{split_hour_and_minute, two_digits};
use crate::model::{Format, Grammar};
use crate::problem::Reason;

pub(super) const DATE: &Grammar = &Grammar {
    format: Format::Date,
    example: "2025-01-31",
    keeps_offset: false,
    keywords: || json_schema!({ "format": "date" }),
};

pub(super) const TIME: &Grammar = &Grammar {
    format: Format::Time,
    example: "09:30:00",
    keeps_offset: false,
    keywords: || json_schema!({ "format": "partial-time", "pattern": format!("^{CLOCK}$") }),
};

pub(super) const DATE_TIME: &Grammar = &Grammar {
    format: Format::DateTime,
    example: "2025-01-31T09:30:00",
    keeps_offset: false,
    keywords: || {
        json_schema!({
            "format": "partial-date-time",
            "pattern": format!("^[0-9]{{4}}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12][0-9]|3[01])[Tt]{CLOCK}$"),
            "description": "The day must be one that its month has.",
        })
    },
};

pub(super) const TIMESTAMP: Grammar = Grammar {
    format: Format::Timestamp,
    example: "2025-01-31T09:30:00Z",
    keeps_offset: false,
    keywords: || json_schema!({ "format": "date-time" }),
};

#[cfg(any(feature = "chrono", feature = "time"))]
pub(super) const WITH_OFFSET: &Grammar = &Grammar {
    keeps_offset: true,
    ..TIMESTAMP
};

#[cfg(any(feature = "chrono", feature = "time"))]
pub(super) const IN_UTC: &str = "In UTC, the year is from 0000 to 9999.";

const CLOCK: &str = r"(?:[01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](?:\.[0-9]+)?";

const MINUTES_A_DAY: i32 = 24 * 60;

/// A time of day. A `second` of 60 is a leap second.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub(super) hour: u32,
    pub(super) minute: u32,
    pub(super) second: u32,
    pub(super) nanosecond: u32,
}

/// Minutes east of UTC.
#[derive(Clone, Copy)]
pub(super) struct Offset(pub(super) i32);

pub(super) fn date(text: &str) -> Result<Day, Reason> {
    Cursor(text.as_bytes()).whole(Cursor::day)
}

pub(super) fn time(text: &str) -> Result<Clock, Reason> {
    Cursor(text.as_bytes()).whole(Cursor::clock)?.checked(None)
}

pub(super) fn date_time(text: &str) -> Result<(Day, Clock), Reason> {
    let (day, clock) = Cursor(text.as_bytes()).whole(Cursor::day_and_clock)?;
    Ok((day, clock.checked(None)?))
}

pub(super) fn timestamp(text: &str) -> Result<(Day, Clock, Offset), Reason> {
    let ((day, clock), offset) = Cursor(text.as_bytes())
        .whole(|cursor| Some((cursor.day_and_clock()?, cursor.offset()?)))?;
    Ok((day, clock.checked(Some(offset))?, offset))
}

impl Day {
    pub(super) fn checked(self) -> Result<Self, Reason> {
        let has_four_digits = (0..=9999).contains(&self.year);
        has_four_digits.then_some(self).ok_or(Reason::YearRange)
    }
}

#[cfg(any(feature = "chrono", feature = "time"))]
impl Offset {
    pub(super) fn of_seconds(seconds: i32) -> Result<Self, Reason> {
        let is_writable = seconds % 60 == 0 && (seconds / 60).abs() < MINUTES_A_DAY;
        is_writable
            .then_some(Self(seconds / 60))
            .ok_or(Reason::OffsetSeconds)
    }
}

impl Clock {
    pub(super) fn checked(self, offset: Option<Offset>) -> Result<Self, Reason> {
        if self.hour > 23 || self.minute > 59 || self.second > 60 {
            return Err(Reason::NoSuchTime);
        }
        let minute = (self.hour * 60 + self.minute).cast_signed();
        let ends_utc_day = |Offset(east)| (minute + 1 - east) % MINUTES_A_DAY == 0;
        if self.second == 60 && !offset.is_some_and(ends_utc_day) {
            return Err(Reason::LeapSecond);
        }
        Ok(self)
    }
}

/// The text that is still to be read.
struct Cursor<'a>(&'a [u8]);

impl Cursor<'_> {
    fn whole<T>(mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Result<T, Reason> {
        read(&mut self)
            .filter(|_| self.0.is_empty())
            .ok_or(Reason::UnlikeExample)
    }

    fn skip(&mut self, any_of: &[u8]) -> Option<&mut Self> {
        let (_, rest) = self
            .0
            .split_first()
            .filter(|(first, _)| any_of.contains(first))?;
        self.0 = rest;
        Some(self)
    }

    fn day(&mut self) -> Option<Day> {
        let (day, rest) = Day::split(self.0)?;
        self.0 = rest;
        Some(day)
    }

    fn clock(&mut self) -> Option<Clock> {
        let (hour, minute, [b':', tens, ones, rest @ ..]) = split_hour_and_minute(self.0)? else {
            return None;
        };
        self.0 = rest;
        Some(Clock {
            hour,
            minute,
            second: two_digits(*tens, *ones)?,
            nanosecond: self.skip(b".").map_or(Some(0), Self::nanoseconds)?,
        })
    }

    /// Reads a fraction of any length, and keeps its first nine digits.
    fn nanoseconds(&mut self) -> Option<u32> {
        let length = self
            .0
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count();
        let (digits, rest) = self.0.split_at(length);
        self.0 = rest;
        let nine = digits.iter().chain(&[b'0'; 9]).take(9);
        (length > 0).then(|| nine.fold(0, |sum, digit| sum * 10 + u32::from(digit - b'0')))
    }

    fn day_and_clock(&mut self) -> Option<(Day, Clock)> {
        Some((self.day()?, self.skip(b"Tt")?.clock()?))
    }

    fn offset(&mut self) -> Option<Offset> {
        if self.skip(b"Zz").is_some() {
            return Some(Offset(0));
        }
        let sign = if self.0.starts_with(b"-") { -1 } else { 1 };
        let (hours, minutes, rest) = split_hour_and_minute(self.skip(b"+-")?.0)?;
        self.0 = rest;
        (hours < 24 && minutes < 60).then(|| Offset(sign * (hours * 60 + minutes).cast_signed()))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:02}:{:02}:{:02}", self.hour, self.minute, self.second)?;
        match self.nanosecond {
            0 => Ok(()),
            fraction => f.write_str(format!(".{fraction:09}").trim_end_matches('0')),
        }
    }
}

impl fmt::Display for Offset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { '-' } else { '+' };
        let minutes = self.0.abs();
        match minutes {
            0 => f.write_str("Z"),
            _ => write!(f, "{sign}{:02}:{:02}", minutes / 60, minutes % 60),
        }
    }
}
