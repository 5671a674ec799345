use std::borrow::Cow;

use chrono::{DateTime, Datelike, FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, Timelike, Utc};
use schemars::json_schema;

use super::rfc3339::{self, Clock, Day, Offset};
use super::{TextFormat, wire_format};
use crate::model::Grammar;
use crate::problem::Reason;

/// chrono holds a leap second as second 59 with this many nanoseconds more.
const SECOND: u32 = 1_000_000_000;

impl TextFormat for NaiveDate {
    const GRAMMAR: &'static Grammar = rfc3339::DATE;

    fn parse(text: &str) -> Result<Self, Reason> {
        date(rfc3339::date(text)?)
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(day(self)?.to_string().into())
    }
}

impl TextFormat for NaiveTime {
    const GRAMMAR: &'static Grammar = rfc3339::TIME;

    fn parse(text: &str) -> Result<Self, Reason> {
        time(rfc3339::time(text)?)
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(clock(self, None)?.to_string().into())
    }
}

impl TextFormat for NaiveDateTime {
    const GRAMMAR: &'static Grammar = rfc3339::DATE_TIME;

    fn parse(text: &str) -> Result<Self, Reason> {
        let (day, clock) = rfc3339::date_time(text)?;
        Ok(date(day)?.and_time(time(clock)?))
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        Ok(format!("{}T{}", day(self)?, clock(self, None)?).into())
    }
}

impl TextFormat for DateTime<FixedOffset> {
    const GRAMMAR: &'static Grammar = rfc3339::WITH_OFFSET;

    fn parse(text: &str) -> Result<Self, Reason> {
        let (day, clock, Offset(minutes)) = rfc3339::timestamp(text)?;
        let local = date(day)?.and_time(time(clock)?);
        let offset = FixedOffset::east_opt(minutes * 60);
        (offset.and_then(|offset| local.and_local_timezone(offset).single()))
            .ok_or(Reason::UnlikeExample)
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        timestamp(self)
    }
}

impl TextFormat for DateTime<Utc> {
    const GRAMMAR: &'static Grammar = &Grammar {
        keywords: || {
            json_schema!({
                "format": "date-time",
                "description": rfc3339::IN_UTC,
            })
        },
        ..rfc3339::TIMESTAMP
    };

    fn parse(text: &str) -> Result<Self, Reason> {
        let instant = <DateTime<FixedOffset> as TextFormat>::parse(text)?.to_utc();
        day(&instant).map(|_| instant)
    }

    fn render(&self) -> Result<Cow<'_, str>, Reason> {
        timestamp(&self.fixed_offset())
    }
}

wire_format!(NaiveDate, NaiveTime, NaiveDateTime);
wire_format!(DateTime<FixedOffset>, DateTime<Utc>);

fn date(Day { year, month, day }: Day) -> Result<NaiveDate, Reason> {
    NaiveDate::from_ymd_opt(year, month, day).ok_or(Reason::NoSuchDay)
}

fn time(clock: Clock) -> Result<NaiveTime, Reason> {
    let leap = clock.second / 60;
    let second = clock.second - leap;
    let nanosecond = clock.nanosecond + leap * SECOND;
    NaiveTime::from_hms_nano_opt(clock.hour, clock.minute, second, nanosecond)
        .ok_or(Reason::NoSuchTime)
}

fn day(date: &impl Datelike) -> Result<Day, Reason> {
    let year = date.year();
    let month = date.month();
    let day = date.day();
    Day { year, month, day }.checked()
}

fn clock(time: &impl Timelike, offset: Option<Offset>) -> Result<Clock, Reason> {
    let leap = time.nanosecond() / SECOND;
    if leap == 1 && time.second() != 59 {
        return Err(Reason::NoSuchTime);
    }
    let clock = Clock {
        hour: time.hour(),
        minute: time.minute(),
        second: time.second() + leap,
        nanosecond: time.nanosecond() % SECOND,
    };
    clock.checked(offset)
}

fn timestamp(instant: &DateTime<FixedOffset>) -> Result<Cow<'static, str>, Reason> {
    let offset = Offset::of_seconds(instant.offset().local_minus_utc())?;
    Ok(format!(
        "{}T{}{offset}",
        day(instant)?,
        clock(instant, Some(offset))?
    )
    .into())
}
