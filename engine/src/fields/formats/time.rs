use std::borrow::Cow;

use schemars::json_schema;
use time::{Date, Month, OffsetDateTime, PrimitiveDateTime, Time, UtcDateTime, UtcOffset};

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
        Ok(clock(*self).to_string().into())
    }
}

impl TextFormat for PrimitiveDateTime {
    const GRAMMAR: &'static Grammar = rfc3339::DATE_TIME;

    fn parse(text: &str) -> Result<Self, Reason> {
        let (day, clock) = rfc3339::date_time(text)?;
        Ok(date(day)?.with_time(time(clock)?))
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(format!("{}T{}", day(self.date())?, clock(self.time())).into())
    }
}

impl TextFormat for OffsetDateTime {
    const GRAMMAR: &'static Grammar = rfc3339::WITH_OFFSET;

    fn parse(text: &str) -> Result<Self, Reason> {
        let (day, clock, Offset(minutes)) = rfc3339::timestamp(text)?;
        let offset =
            UtcOffset::from_whole_seconds(minutes * 60).map_err(|_| Reason::UnlikeExample)?;
        Ok(date(day)?.with_time(time(clock)?).assume_offset(offset))
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        let offset = Offset::of_seconds(self.offset().whole_seconds())?;
        Ok(format!("{}T{}{offset}", day(self.date())?, clock(self.time())).into())
    }
}

impl TextFormat for UtcDateTime {
    const GRAMMAR: &'static Grammar = &Grammar {
        keywords: || json_schema!({ "format": "date-time", "description": rfc3339::IN_UTC }),
        ..rfc3339::TIMESTAMP
    };

    fn parse(text: &str) -> Result<Self, Reason> {
        let instant = <OffsetDateTime as TextFormat>::parse(text)?
            .checked_to_utc()
            .ok_or(Reason::YearRange)?;
        day(instant.date()).map(|_| instant)
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(format!("{}T{}Z", day(self.date())?, clock(self.time())).into())
    }
}

wire_format!(Date, Time, PrimitiveDateTime, OffsetDateTime, UtcDateTime);

// The casts are exact, as the grammar gives each of these numbers two digits.
fn date(Day { year, month, day }: Day) -> Result<Date, Reason> {
    let month = Month::try_from(month as u8).map_err(|_| Reason::NoSuchDay)?;
    Date::from_calendar_date(year, month, day as u8).map_err(|_| Reason::NoSuchDay)
}

fn time(clock: Clock) -> Result<Time, Reason> {
    // The crate has no leap seconds, so one is read as the second before.
    let [hour, minute, second] = [clock.hour, clock.minute, clock.second.min(59)].map(|n| n as u8);
    Time::from_hms_nano(hour, minute, second, clock.nanosecond).map_err(|_| Reason::NoSuchTime)
}

fn day(date: Date) -> Result<Day, Reason> {
    let year = date.year();
    let month = u8::from(date.month()).into();
    let day = date.day().into();
    Day { year, month, day }.checked()
}

fn clock(time: Time) -> Clock {
    let (hour, minute, second, nanosecond) = time.as_hms_nano();
    Clock {
        hour: hour.into(),
        minute: minute.into(),
        second: second.into(),
        nanosecond,
    }
}
