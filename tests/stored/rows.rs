//! `f83ecf8/rows.sqlite`, through rusqlite. The sqlx adapter's tests open it too.
//!
//! Each table holds `row_types::runs()`. `plain` was bound by `to_value`, `sortable` by
//! `to_sortable_value`, and `sqlx` by that adapter's `field`.

use std::time::Duration;

use jiff::Timestamp;
use typefence::sqlite::{self, convert_column, rusqlite::Connection, to_value};

use crate::row_types::{Lap, Run, runs};

const TABLES: [&str; 3] = ["plain", "sortable", "sqlx"];

fn open(copy: &tempfile::NamedTempFile) -> Connection {
    std::fs::write(copy, include_bytes!("f83ecf8/rows.sqlite")).unwrap();
    Connection::open(copy).unwrap()
}

#[test]
fn every_older_form_is_read() {
    let copy = tempfile::NamedTempFile::new().unwrap();
    let db = open(&copy);
    for table in TABLES {
        let read = sqlite::query::<Run>(&db, &format!("SELECT * FROM {table} ORDER BY id"), []);
        assert_eq!(read.unwrap(), runs());
    }
}

#[test]
fn a_converted_column_sorts_and_is_found() {
    let copy = tempfile::NamedTempFile::new().unwrap();
    let db = open(&copy);
    for table in TABLES {
        convert_column::<Timestamp>(&db, table, "at").unwrap();
        convert_column::<Duration>(&db, table, "took").unwrap();
        convert_column::<Vec<Lap>>(&db, table, "laps").unwrap();
        for column in ["at", "took"] {
            let sql = format!("SELECT * FROM {table} ORDER BY {column}");
            assert_eq!(sqlite::query::<Run>(&db, &sql, []).unwrap(), runs());
        }
        for run in runs() {
            let sql = format!("SELECT id FROM {table} WHERE at = ? AND took IS ? AND laps = ?");
            let values = [to_value(&run.at), to_value(&run.took), to_value(&run.laps)];
            let found = sqlite::query::<u8>(&db, &sql, values.map(Result::unwrap));
            assert_eq!(found.unwrap(), [run.id]);
        }
    }
}

#[test]
fn a_timestamp_that_keeps_its_offset_needs_no_conversion() {
    let copy = tempfile::NamedTempFile::new().unwrap();
    let db = open(&copy);
    for run in runs() {
        let sql = "SELECT id FROM plain JOIN sortable USING (id) WHERE plain.local = ? AND sortable.local = ?";
        let values = [to_value(&run.local), sqlite::to_sortable_value(&run.local)];
        let found = sqlite::query::<u8>(&db, sql, values.map(Result::unwrap));
        assert_eq!(found.unwrap(), [run.id]);
    }
}
