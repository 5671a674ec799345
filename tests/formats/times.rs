use chrono::{FixedOffset, NaiveDate, NaiveDateTime, NaiveTime, Timelike, Utc};
use jiff::{Timestamp, civil};
use typefence::prelude::*;

use crate::{cannot_write, keeps, parse, refuses, rewrites};

type Zoned = chrono::DateTime<FixedOffset>;
type Universal = chrono::DateTime<Utc>;

#[test]
fn dates() {
    fn check<T: Boundary>() {
        keeps::<T>(&["2024-02-29", "2000-02-29", "0000-01-01", "9999-12-31"]);
        refuses::<T>(
            "no such day",
            &[
                "2023-02-29",
                "1900-02-29",
                "2024-04-31",
                "2024-13-01",
                "2024-01-00",
            ],
        );
        refuses::<T>(
            "must be a date",
            &[
                "",
                "2024-1-01",
                "20240101",
                "+2024-01-01",
                "02024-01-01",
                "2024-01-0١",
                "2024-01-01T00:00:00",
                " 2024-01-01",
                "2024-01-01\n",
                "2024-W01-1",
            ],
        );
    }
    check::<civil::Date>();
    check::<NaiveDate>();
}

#[test]
fn times_of_day() {
    fn check<T: Boundary>() {
        keeps::<T>(&["00:00:00", "23:59:59.999999999", "09:30:00.05"]);
        rewrites::<T>(&[
            ("09:30:00.500", "09:30:00.5"),
            ("09:30:00.0", "09:30:00"),
            ("23:59:59.99999999999999", "23:59:59.999999999"),
        ]);
        refuses::<T>("no such time", &["24:00:00", "00:60:00", "00:00:61"]);
        refuses::<T>("leap second", &["23:59:60"]);
        refuses::<T>(
            "no offset",
            &[
                "09:30",
                "9:30:00",
                "09:30:00Z",
                "09:30:00.",
                "09:30:00,5",
                "09:30:00.٥",
            ],
        );
    }
    check::<civil::Time>();
    check::<NaiveTime>();
}

#[test]
fn civil_date_times() {
    fn check<T: Boundary>() {
        keeps::<T>(&["2024-02-29T09:30:00.25", "0000-01-01T00:00:00"]);
        rewrites::<T>(&[("2024-02-29t09:30:00", "2024-02-29T09:30:00")]);
        refuses::<T>("no such day", &["2023-02-29T09:30:00"]);
        refuses::<T>(
            "no offset",
            &[
                "2024-02-29",
                "2024-02-29 09:30:00",
                "2024-02-29T09:30:00Z",
                "2016-12-31T23:59:60",
            ],
        );
    }
    check::<civil::DateTime>();
    check::<NaiveDateTime>();
}

#[test]
fn timestamps() {
    fn check<T: Boundary>() {
        keeps::<T>(&[
            "2024-02-29T09:30:00Z",
            "1969-12-31T23:59:59.5Z",
            "0000-01-01T00:00:00Z",
        ]);
        rewrites::<T>(&[
            ("2024-02-29t09:30:00z", "2024-02-29T09:30:00Z"),
            ("2024-02-29T09:30:00-00:00", "2024-02-29T09:30:00Z"),
        ]);
        refuses::<T>(
            "leap second",
            &["2016-12-31T23:58:60Z", "2016-12-31T23:59:60+01:00"],
        );
        for ending in [
            "",
            "+0100",
            "+01",
            "+24:00",
            "+01:60",
            "+01:00:00",
            "Z[UTC]",
            " Z",
            "−01:00",
            "Z+01:00",
        ] {
            refuses::<T>("with an offset", &[&format!("2024-02-29T09:30:00{ending}")]);
        }
        refuses::<T>(
            "with an offset",
            &["2024-02-29 09:30:00Z", "2024-02-29T09:30Z"],
        );
    }
    check::<Timestamp>();
    check::<Universal>();
    check::<Zoned>();
}

#[test]
fn only_a_fixed_offset_is_kept() {
    let cases = [
        ("2024-03-01T01:00:00+05:30", "2024-02-29T19:30:00Z"),
        ("2024-02-29T23:30:00-00:45", "2024-03-01T00:15:00Z"),
    ];
    rewrites::<Timestamp>(&cases);
    rewrites::<Universal>(&cases);
    keeps::<Zoned>(&cases.map(|(sent, _)| sent));
}

#[test]
fn leap_seconds() {
    let utc = "2016-12-31T23:59:60.5Z";
    let west = "2016-12-31T15:59:60.5-08:00";
    let east = "2017-01-01T00:59:60.5+01:00";
    keeps::<Zoned>(&[utc, west, east]);
    rewrites::<Universal>(&[(west, utc), (east, utc)]);
    rewrites::<Timestamp>(&[(west, "2016-12-31T23:59:59.5Z")]);
}

#[test]
fn an_instant_that_could_not_be_written_back_is_refused() {
    let early = "0000-01-01T00:00:00+01:00";
    let late = "9999-12-31T23:59:59-01:00";
    keeps::<Zoned>(&[early, late]);
    refuses::<Universal>("from 0000 to 9999", &[early, late]);
    refuses::<Timestamp>("from 0000 to 9999", &[early]);
    keeps::<Timestamp>(&["9999-12-30T22:00:00Z"]);
    refuses::<Timestamp>("after 9999-12-30", &["9999-12-30T22:00:01Z"]);
}

#[test]
fn values_with_no_text_are_not_written() {
    cannot_write("year", civil::Date::MIN);
    cannot_write("year", Timestamp::MIN);
    cannot_write("year", NaiveDateTime::MAX);
    let leap = |second| NaiveTime::from_hms_opt(23, 59, second)?.with_nanosecond(1_000_000_000);
    cannot_write("leap second", leap(59).unwrap());
    cannot_write("no such time", leap(30).unwrap());
    let odd_offset = FixedOffset::east_opt(3601).unwrap();
    cannot_write(
        "whole number of minutes",
        Universal::UNIX_EPOCH.with_timezone(&odd_offset),
    );
}

#[boundary]
struct Window {
    #[field(trim)]
    opens: civil::Date,
}

#[test]
fn a_sealed_type_holds_only_what_it_can_write() {
    let errors = Window::new(WindowFields::new(civil::Date::MIN)).unwrap_err();
    assert_eq!(
        errors.to_string(),
        "Window is invalid:\n- opens: cannot be written as a date: the year must be from 0000 to 9999"
    );
    let window = Window::from_json(r#"{"opens": " 2024-02-29 "}"#).unwrap();
    assert_eq!(Ok(window.opens), parse("2024-02-29"));
}
