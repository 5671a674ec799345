//! What SQLite's functions and rusqlite's own impls write.

use std::time::Duration;

use chrono::{DateTime, FixedOffset, NaiveDateTime, Utc};
use jiff::{Timestamp, civil};
use typefence::prelude::*;
use typefence::serde_json::json;
use typefence::sqlite;
use typefence::types::HttpUrl;
use url::Url;
use uuid::Uuid;

use crate::{database, errors, problems, rows};

#[boundary]
struct Wrapped<T>(T);

/// The expression reads as `text` does, alone and through a newtype's `FromSql`.
#[track_caller]
fn reads<T: Boundary>(expression: &str, text: &str) {
    let sql = format!("SELECT {expression}");
    let expected = T::from_value(&text.into()).unwrap();
    assert_eq!(rows::<T>(&sql), std::slice::from_ref(&expected), "{sql}");
    let wrapped = database().query_row(&sql, [], |row| row.get::<_, Wrapped<T>>(0));
    assert_eq!(wrapped.unwrap(), Wrapped::new(expected).unwrap());
}

#[track_caller]
fn refuses<T: Boundary>(expression: &str, words: &str) {
    let problem = &problems::<T>(&format!("SELECT {expression} v"))[0];
    assert!(problem.contains(words), "{problem}");
}

#[test]
fn timestamps() {
    for (expression, clock) in [
        ("datetime('2025-03-04T09:30:00')", "09:30:00Z"),
        (
            "datetime('2025-03-04T09:30:00.12', 'subsec')",
            "09:30:00.12Z",
        ),
        ("date('2025-03-04T09:30:00')", "00:00:00Z"),
        ("unixepoch('2025-03-04T09:30:00')", "09:30:00Z"),
        (
            "unixepoch('2025-03-04T09:30:00.123', 'subsec')",
            "09:30:00.123Z",
        ),
        ("strftime('%s', '2025-03-04T09:30:00')", "09:30:00Z"),
        ("1741080600.123456", "09:30:00.123456Z"),
        ("'2025-03-04T09:30'", "09:30:00Z"),
        ("'2025-03-04 09:30 -02:00'", "09:30:00-02:00"),
        (
            "'2025-03-04 09:30:00.123456789+00:00'",
            "09:30:00.123456789Z",
        ),
        ("'2025-03-04 09:30:00.0+05:30'", "09:30:00+05:30"),
        ("'2025-03-04 09:30:00.0Z'", "09:30:00Z"),
    ] {
        let text = format!("2025-03-04T{clock}");
        reads::<Timestamp>(expression, &text);
        reads::<DateTime<Utc>>(expression, &text);
        reads::<DateTime<FixedOffset>>(expression, &text);
    }
    reads::<Timestamp>("0", "1970-01-01T00:00:00Z");
    reads::<Timestamp>("-0.25", "1969-12-31T23:59:59.75Z");
    reads::<Timestamp>(
        "unixepoch('9000-01-01 00:00:00.001', 'subsec')",
        "9000-01-01T00:00:00.001Z",
    );
    assert_eq!(rows::<Timestamp>("SELECT CURRENT_TIMESTAMP").len(), 1);
}

#[test]
fn civil_types_and_durations() {
    reads::<NaiveDateTime>("'2025-03-04 09:30:00.500'", "2025-03-04T09:30:00.5");
    reads::<civil::DateTime>("'2025-03-04 09:30'", "2025-03-04T09:30:00");
    reads::<civil::Date>("datetime('2025-03-04')", "2025-03-04");
    reads::<civil::Time>("'09:30'", "09:30:00");
    reads::<civil::Time>("time('09:30:00.25', 'subsec')", "09:30:00.25");
    reads::<Duration>(
        "timediff('2025-03-05 02:03:04', '2025-03-04')",
        "P1DT2H3M4S",
    );
    reads::<jiff::SignedDuration>("timediff('2025-03-04', '2025-03-04 00:00:01.5')", "-PT1.5S");
}

#[test]
fn nothing_is_dropped_or_guessed() {
    refuses::<civil::Date>("'2025-03-04 09:30:00'", "must be a date");
    refuses::<civil::DateTime>("'2025-03-04 09:30:00+02:00'", "with no offset");
    refuses::<Timestamp>("'2025-02-30 09:30:00'", "no such day");
    refuses::<Duration>("timediff('2025-05-04', '2025-03-04')", "no fixed length");
    refuses::<Duration>("timediff('2025-03-03', '2025-03-04')", "it is negative");
    for text in [
        "20250304",
        "09:30:00",
        "2025-03-04 09:30.5",
        "2025-03-04 09:30:00 5",
        "2025-03-0é",
        "",
    ] {
        refuses::<Timestamp>(&format!("'{text}'"), &format!("found \"{text}\""));
    }
    for number in [
        "julianday('2025-03-04 09:30')",
        "2460739",
        "strftime('%J', '2025-03-04')",
    ] {
        refuses::<Timestamp>(number, "select datetime(column, 'julianday')");
    }
    for number in ["1741080600000", "1e999", "-1e999", "9223372036854775807"] {
        refuses::<Timestamp>(number, "if it counts milliseconds");
    }
    refuses::<civil::Date>("20250304", "date(column, 'unixepoch')");
}

#[test]
fn blobs() {
    let id = "002b8c1e-7a4d-4e9b-b6c0-5d1a2e8f9c47";
    reads::<Uuid>(&format!("x'{}'", id.replace('-', "")), id);
    refuses::<Uuid>("x'0001'", "takes 16 bytes, found a BLOB of 2");
    assert_eq!(
        rows::<(Vec<u8>, [u8; 1])>("SELECT x'00ff', x'07'"),
        [(vec![0, 255], [7])]
    );
}

#[test]
fn urls_as_the_url_crate_writes_them() {
    reads::<HttpUrl>(
        "'https://[::1]/a?page[size]=2'",
        "https://[::1]/a?page%5Bsize%5D=2",
    );
    refuses::<HttpUrl>("'https://example.com/a b'", "percent-encoded");
    for start in [
        "https://h/a",
        "https://h/?a",
        "https://h/#a",
        "data:a",
        "file:///a",
    ] {
        for c in ' '..='~' {
            let written = Url::parse(&format!("{start}{c}z")).unwrap();
            let read = sqlite::query::<Url>(&database(), "SELECT ?", [written.as_str()]);
            let encoded = format!("{start}%{:02X}z", u32::from(c));
            let read = read
                .unwrap_or_else(|error| panic!("{written}: {error}"))
                .remove(0);
            assert!(
                read == written || read.as_str() == encoded,
                "{written} {read}"
            );
        }
    }
}

#[boundary(tag = "kind")]
enum Entry {
    Seen { at: Vec<Timestamp>, paged: bool },
    Note { at: Vec<String> },
}

#[boundary(untagged)]
enum Either {
    Seen { at: Timestamp, times: u8 },
    Note { at: String },
}

#[test]
fn inside_json_only_a_certain_type_is_restated() {
    let at = "'at', json_array('2025-03-04 09:30:00')";
    let entry = |rest| json!(rows::<Entry>(&format!("SELECT json_object({at}, {rest}) entry"))[0]);
    assert_eq!(
        entry("'kind', 'Seen', 'paged', true"),
        json!({"kind": "Seen", "at": ["2025-03-04T09:30:00Z"], "paged": true})
    );
    assert_eq!(entry("'kind', 'Note'")["at"][0], "2025-03-04 09:30:00");
    let at = "2025-03-04 09:30:00".into();
    assert_eq!(
        rows::<Either>("SELECT '2025-03-04 09:30:00' at"),
        [Either::Note { at }]
    );
}

#[boundary]
struct Patient {
    #[field(sensitive)]
    born: Timestamp,
}

#[test]
fn a_sensitive_value_is_not_shown() {
    for value in ["2451987.5", "1987000000000000", "'1987-02-30 00:00:00'"] {
        let errors = errors::<Patient>(&format!("SELECT {value} born"));
        let params = errors.iter().next().unwrap().params();
        assert!(
            !format!("{errors} {errors:?} {params:?}").contains("1987"),
            "{errors}"
        );
    }
}
