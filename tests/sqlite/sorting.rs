use std::time::Duration;

use chrono::{DateTime, FixedOffset, Utc};
use jiff::{SignedDuration, Timestamp, civil};
use typefence::Errors;
use typefence::prelude::*;
use typefence::sqlite::rusqlite::types::Value;
use typefence::sqlite::{self, to_sortable_value, to_value};

use crate::database;

fn parse<T: Boundary>(text: &str) -> T {
    T::from_value(&text.into()).unwrap()
}

#[track_caller]
fn sorts<T: Boundary>(ascending: &[&str]) {
    sorts_by::<T>(to_value, ascending);
}

#[track_caller]
fn sorts_by<T: Boundary>(bind: fn(&T) -> Result<Value, Errors>, ascending: &[&str]) {
    let values: Vec<T> = ascending.iter().map(|text| parse(text)).collect();
    let db = database();
    db.execute("CREATE TABLE t (v)", []).unwrap();
    for value in values.iter().rev() {
        let stored = bind(value).unwrap();
        db.execute("INSERT INTO t VALUES (?)", [stored]).unwrap();
    }
    let read = sqlite::query::<T>(&db, "SELECT v FROM t ORDER BY v", []);
    assert_eq!(read.unwrap(), values);
    let later = "SELECT v FROM t WHERE v >= ? ORDER BY v";
    let read = sqlite::query::<T>(&db, later, [bind(&values[1]).unwrap()]);
    assert_eq!(read.unwrap(), values[1..]);
}

#[boundary]
struct At(Timestamp);

#[test]
fn times_and_durations_sort_and_read_back() {
    let fractions = [
        "2025-03-04T09:30:00Z",
        "2025-03-04T09:30:00.5Z",
        "2025-03-04T09:30:00.55Z",
    ];
    sorts::<Timestamp>(&fractions);
    sorts::<Option<At>>(&fractions);
    sorts::<DateTime<Utc>>(&[
        "2016-12-31T23:59:59Z",
        "2016-12-31T23:59:60Z",
        "2016-12-31T23:59:60.5Z",
        "9999-12-31T23:59:59Z",
    ]);
    sorts_by::<DateTime<FixedOffset>>(
        to_sortable_value,
        &[
            "2016-12-31T23:59:59.9Z",
            "2017-01-01T05:29:60.5+05:30",
            "2016-12-31T23:30:00-00:30",
            "2024-03-01T01:00:00+14:00",
            "2024-02-29T12:00:00Z",
            "2024-02-28T23:00:00-23:59",
        ],
    );
    sorts::<civil::Time>(&["09:30:00", "09:30:00.5", "09:30:00.55", "09:30:01"]);
    sorts::<civil::DateTime>(&[
        "0999-03-04T09:30:00",
        "2025-03-04T09:30:00",
        "2025-03-04T09:30:00.5",
    ]);
    sorts::<Duration>(&[
        "PT0S",
        "PT0.000000001S",
        "PT9S",
        "PT9.5S",
        "PT10S",
        "PT1M",
        "P2D",
        "PT18446744073709551615S",
    ]);
    sorts::<SignedDuration>(&[
        "-PT9223372036854775808.999999999S",
        "-P1D",
        "-PT10S",
        "-PT9.5S",
        "-PT9S",
        "-PT0.1S",
        "PT0S",
        "PT0.1S",
    ]);
}

#[test]
fn a_type_that_keeps_its_offset_is_bound_with_it() {
    for text in ["2025-03-04T09:30:00Z", "2025-03-04T09:30:00.5+02:00"] {
        let at: DateTime<FixedOffset> = parse(text);
        assert_eq!(to_value(&at).unwrap(), Value::Text(text.into()));
    }
}

#[test]
fn timestamps_inside_json_sort_too() {
    let pair: (Vec<At>, String) = (vec![parse("2025-03-04T09:30:00Z")], "PT1S".into());
    let json = r#"[["2025-03-04T09:30:00.000000000Z"],"PT1S"]"#;
    assert_eq!(to_value(&pair).unwrap(), Value::Text(json.into()));
}

#[test]
fn the_calendar_agrees_with_chrono() {
    let offset = FixedOffset::west_opt(11 * 3600 + 60).unwrap();
    for seconds in (-62_167_000_000_i64..253_402_300_799).step_by(40_000_003) {
        let utc = DateTime::from_timestamp(seconds, 0).unwrap();
        let text = utc.to_rfc3339_opts(chrono::SecondsFormat::Nanos, true);
        assert_eq!(
            to_sortable_value(&utc.with_timezone(&offset)).unwrap(),
            Value::Text(text)
        );
        assert_eq!(
            sqlite::from_value((&Value::Integer(seconds)).into()),
            Ok(utc)
        );
    }
}

#[test]
fn a_year_that_utc_lacks_is_refused() {
    for text in ["0000-01-01T00:00:00+01:00", "9999-12-31T23:30:00-01:00"] {
        let errors = to_sortable_value(&parse::<DateTime<FixedOffset>>(text)).unwrap_err();
        assert_eq!(
            errors.iter().next().unwrap().params()["kind"],
            "utc_year_range"
        );
    }
}
