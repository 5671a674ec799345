//! Converting a column, in tables of every kind.

use std::time::Duration;

use jiff::Timestamp;
use typefence::prelude::*;
use typefence::sqlite::rusqlite::Connection;
use typefence::sqlite::{self, convert_column};

use crate::database;

fn with(sql: &str) -> Connection {
    let db = database();
    db.execute_batch(sql).unwrap();
    db
}

fn texts(db: &Connection, sql: &str) -> Vec<String> {
    sqlite::query(db, sql, []).unwrap()
}

#[test]
fn every_form_that_is_read_is_converted() {
    let db = with(
        r#"CREATE TABLE "a ""b""" (id PRIMARY KEY, "order" DATETIME) WITHOUT ROWID;
           INSERT INTO "a ""b""" VALUES (1, '2025-03-04T09:30:00Z'), (2, '2025-03-04 09:30'),
               (3, 1741080600), (4, '2025-03-04 11:30 +02:00'), (5, '2025-03-04T09:30:00Z'), (6, NULL)"#,
    );
    assert_eq!(
        convert_column::<Timestamp>(&db, r#"a "b""#, "order").unwrap(),
        5
    );
    assert_eq!(
        texts(
            &db,
            r#"SELECT DISTINCT quote("order") FROM "a ""b""" ORDER BY 1"#
        ),
        ["'2025-03-04T09:30:00.000000000Z'", "NULL"],
    );
    assert_eq!(
        convert_column::<Timestamp>(&db, r#"a "b""#, "order").unwrap(),
        0
    );
}

#[test]
fn json_keeps_what_the_type_does_not_know() {
    #[boundary(extra = "ignore")]
    struct Lap {
        took: Duration,
        #[field(default = 3)]
        tries: u8,
    }
    let db =
        with(r#"CREATE TABLE t AS SELECT '{"took": "PT9S", "n": 0.10000000000000000001}' AS v"#);
    convert_column::<Lap>(&db, "t", "v").unwrap();
    assert_eq!(
        texts(&db, "SELECT v FROM t"),
        [r#"{"took":"PT00000000000000000009.000000000S","n":0.10000000000000000001}"#],
    );
}

#[test]
fn a_failure_changes_nothing() {
    for (table, column, cause) in [
        ("invalid", "v", "v: must be a duration"),
        ("same", "v", "UNIQUE constraint failed"),
        ("same", "w", "no such column"),
        ("absent", "v", "no such table"),
    ] {
        let db = with(
            "CREATE TABLE invalid (v); INSERT INTO invalid VALUES ('PT1S'), ('soon');
             CREATE TABLE same (v UNIQUE ON CONFLICT REPLACE); INSERT INTO same VALUES ('PT1M'), ('PT60S')",
        );
        let error = convert_column::<Duration>(&db, table, column).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        let all = "SELECT v FROM invalid UNION ALL SELECT v FROM same ORDER BY 1";
        assert_eq!(texts(&db, all), ["PT1M", "PT1S", "PT60S", "soon"]);
        assert!(db.is_autocommit() && texts(&db, "SELECT name FROM temp.sqlite_master").is_empty());
    }
}

#[test]
fn it_joins_the_callers_transaction() {
    let mut db = with("CREATE TABLE t AS SELECT 'PT1S' AS v");
    let transaction = db.transaction().unwrap();
    assert_eq!(
        convert_column::<Duration>(&transaction, "t", "v").unwrap(),
        1
    );
    transaction.rollback().unwrap();
    assert_eq!(texts(&db, "SELECT v FROM t"), ["PT1S"]);
}
