//! The types of the `time` crate.

use time::{Date, Duration, OffsetDateTime, PrimitiveDateTime, Time, UtcDateTime, UtcOffset};
use typefence::Boundary;

use crate::support::{problems, rewrites, round_trips, schema};

#[test]
fn each_type_has_the_form_and_the_schema_of_its_kind() {
    round_trips::<(
        Date,
        Time,
        PrimitiveDateTime,
        OffsetDateTime,
        UtcDateTime,
        Duration,
    )>(
        r#"["2024-02-29","09:30:00.5","2024-02-29T09:30:00","2024-02-29T09:30:00-01:30","0000-01-01T00:00:00Z","PT1M30S"]"#,
    );
    rewrites::<UtcDateTime>(
        r#""2017-01-01T00:59:60+01:00""#,
        r#""2016-12-31T23:59:59Z""#,
    );
    assert_eq!(schema::<Date>(), schema::<jiff::civil::Date>());
    assert_eq!(
        schema::<UtcDateTime>(),
        schema::<chrono::DateTime<chrono::Utc>>()
    );
}

#[test]
fn what_has_no_text_is_refused_both_ways() {
    assert!(problems::<Date>(r#""2023-02-29""#)[0].contains("no such day"));
    assert!(problems::<Date>(r#""2023-13-01""#)[0].contains("no such day"));
    assert!(problems::<UtcDateTime>(r#""9999-12-31T23:30:00-01:00""#)[0].contains("0000 to 9999"));
    assert!(Date::MIN.to_json().is_err());
    let odd = OffsetDateTime::UNIX_EPOCH.to_offset(UtcOffset::from_hms(0, 0, 1).unwrap());
    assert!(
        odd.to_json()
            .unwrap_err()
            .to_string()
            .contains("whole number of minutes")
    );
}
