use std::borrow::Cow;

use jiff::civil::{Date, DateTime, Time};
use jiff::{Timestamp, tz};
use schemars::json_schema;

use super::rfc3339::{self, Clock, Day, Offset};
use super::{TextFormat, wire_format};
use crate::model::Grammar;
use crate::problem::Reason;

impl TextFormat for Date {
    const GRAMMAR: &'static Grammar = rfc3339::DATE;

    fn parse(text: &str) -> Result<Self, Reason> {
        date(rfc3339::date(text)?)
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(day(*self)?.to_string().into())
    }
}

impl TextFormat for Time {
    const GRAMMAR: &'static Grammar = rfc3339::TIME;

    fn parse(text: &str) -> Result<Self, Reason> {
        time(rfc3339::time(text)?)
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(self.to_string().into())
    }
}

impl TextFormat for DateTime {
    const GRAMMAR: &'static Grammar = rfc3339::DATE_TIME;

    fn parse(text: &str) -> Result<Self, Reason> {
        let (day, clock) = rfc3339::date_time(text)?;
        Ok(date(day)?.to_datetime(time(clock)?))
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(format!("{}T{}", day(self.date())?, self.time()).into())
    }
}

impl TextFormat for Timestamp {
    const GRAMMAR: &'static Grammar = &Grammar {
        keywords: || {
            json_schema!({
                "format": "date-time",
                "description": "From 0000-01-01T00:00:00Z to 9999-12-30T22:00:00Z.",
            })
        },
        ..rfc3339::TIMESTAMP
    };

    fn parse(text: &str) -> Result<Self, Reason> {
        let (local_day, clock, Offset(minutes)) = rfc3339::timestamp(text)?;
        let local = date(local_day)?.to_datetime(time(clock)?);
        let instant = tz::Offset::from_seconds(minutes * 60)
            .and_then(|offset| offset.to_timestamp(local))
            .map_err(|_| Reason::TooLate)?;
        day(tz::Offset::UTC.to_datetime(instant).date()).map(|_| instant)
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(format!("{}Z", tz::Offset::UTC.to_datetime(*self).render()?).into())
    }
}

wire_format!(Date, Time, DateTime, Timestamp);

// The casts are exact: the grammar gives a year four digits, a fraction nine and the rest two.
fn date(Day { year, month, day }: Day) -> Result<Date, Reason> {
    Date::new(year as i16, month as i8, day as i8).map_err(|_| Reason::NoSuchDay)
}

fn time(clock: Clock) -> Result<Time, Reason> {
    // jiff has no leap seconds, and itself reads one as the second before.
    let [hour, minute, second] = [clock.hour, clock.minute, clock.second.min(59)].map(|n| n as i8);
    Time::new(hour, minute, second, clock.nanosecond as i32).map_err(|_| Reason::NoSuchTime)
}

fn day(date: Date) -> Result<Day, Reason> {
    let year = date.year().into();
    let month = date.month() as u32;
    let day = date.day() as u32;
    Day { year, month, day }.checked()
}
