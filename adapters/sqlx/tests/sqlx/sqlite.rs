use jiff::{SignedDuration, Timestamp, civil};
use typefence::prelude::*;
use typefence::types::Bytes;
use typefence_sqlx::Sql;

use crate::types::*;

#[tokio::test]
async fn what_sqlite_and_sqlx_write_is_read() {
    let mut db = sqlite().await;
    let at: Timestamp = "2025-03-04T09:30:00Z".parse().unwrap();
    for sql in [
        "SELECT datetime('2025-03-04T09:30')",
        "SELECT unixepoch('2025-03-04T09:30')",
        "SELECT '2025-03-04 10:30:00+01:00'",
    ] {
        assert_eq!(row!(db, Timestamp, sql), Ok(at));
    }
    for (sql, millisecond) in [
        ("SELECT 0", 0),
        ("SELECT -5", -5000),
        ("SELECT 1741080600.25", 1_741_080_600_250),
    ] {
        assert_eq!(
            row!(db, Timestamp, sql).unwrap().as_millisecond(),
            millisecond
        );
    }
    assert!(
        row!(db, Timestamp, "SELECT 2460739").is_err(),
        "a Julian day is no Unix time"
    );
    assert_eq!(
        row!(db, civil::DateTime, "SELECT '2025-03-04 09:30:00'"),
        Ok(civil::datetime(2025, 3, 4, 9, 30, 0, 0))
    );
    assert_eq!(
        row!(db, uuid::Uuid, "SELECT zeroblob(16)"),
        Ok(uuid::Uuid::nil())
    );
    assert_eq!(row!(db, Vec<u8>, "SELECT x'00ff'"), Ok(vec![0, 255]));
    assert_eq!(
        row!(db, OrderStatus, "SELECT $1", OrderStatus::Paid),
        Ok(OrderStatus::Paid)
    );
}

#[tokio::test]
async fn a_value_of_the_wrong_class_is_refused() {
    let mut db = sqlite().await;
    assert_eq!(
        row!(db, String, "SELECT x'61' AS a").unwrap_err(),
        "a: must be a string, found a BLOB"
    );
    assert!(
        row!(db, Bytes, "SELECT 'abcd'")
            .unwrap_err()
            .ends_with("must be a BLOB, found TEXT")
    );
    assert_eq!(
        row!(db, bool, "SELECT 2 AS a").unwrap_err(),
        "a: must be true or false, found 2"
    );
    assert_eq!(
        row!(db, String, "SELECT CAST(x'ff' AS TEXT) AS a").unwrap_err(),
        "a: is text that is not valid UTF-8"
    );
}

#[tokio::test]
async fn timestamps_and_durations_sort_as_text() {
    let mut db = sqlite().await;
    let [early, late] = ["2025-03-04T09:30:00Z", "2025-03-04T09:30:00.5Z"]
        .map(|text| Sql(text.parse::<Timestamp>().unwrap()));
    assert_eq!(row!(db, bool, "SELECT $1 < $2", early, late), Ok(true));
    for pair in [-60_000, -9500, -9000, 0, 9000, 9500, 10_000, 60_000].windows(2) {
        let [short, long] =
            [pair[0], pair[1]].map(|millis| Sql(SignedDuration::from_millis(millis)));
        assert_eq!(row!(db, bool, "SELECT $1 < $2", short, long), Ok(true));
    }
}

#[tokio::test]
async fn a_value_that_would_come_back_as_another_is_not_bound() {
    #[boundary(untagged)]
    enum Loose {
        Flag(bool),
        Text(String),
    }

    let mut db = sqlite().await;
    for value in [Loose::Flag(true), Loose::Text("[1]".into())] {
        assert!(
            row!(db, Loose, "SELECT $1", Sql(value))
                .unwrap_err()
                .ends_with("as another value")
        );
    }
}
