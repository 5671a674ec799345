//! A SQLite file that an earlier release wrote, through rusqlite in two forms and through this crate.

use std::time::Duration;

use jiff::Timestamp;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, Connection, SqliteConnection};
use tempfile::NamedTempFile;
use typefence_sqlx::{Sql, convert_column, field};

use crate::row_types::{Lap, Run, runs};
use crate::types::sqlite;

const TABLES: [&str; 3] = ["plain", "sortable", "sqlx"];

async fn open(copy: &NamedTempFile) -> SqliteConnection {
    std::fs::write(
        copy,
        include_bytes!("../../../../tests/stored/f83ecf8/rows.sqlite"),
    )
    .unwrap();
    SqliteConnection::connect_with(&SqliteConnectOptions::new().filename(copy))
        .await
        .unwrap()
}

async fn ordered(db: &mut SqliteConnection, table: &str, column: &str) -> Vec<Run> {
    let query = sqlx::query_as(AssertSqlSafe(format!(
        "SELECT * FROM {table} ORDER BY {column}"
    )));
    let rows: Vec<Sql<Run>> = query.fetch_all(db).await.unwrap();
    rows.into_iter().map(|row| row.0).collect()
}

#[tokio::test]
async fn every_older_form_is_read() {
    let copy = NamedTempFile::new().unwrap();
    let mut db = open(&copy).await;
    for table in TABLES {
        assert_eq!(ordered(&mut db, table, "id").await, runs());
    }
    // This crate has always bound a column of timestamps in the form that sorts.
    for run in runs() {
        let sql = "SELECT id FROM sqlx WHERE at = $1 AND local = $2";
        assert_eq!(
            row!(db, u8, sql, field(&run, "at"), field(&run, "local")),
            Ok(run.id)
        );
    }
}

#[tokio::test]
async fn a_converted_column_sorts_and_is_found() {
    let copy = NamedTempFile::new().unwrap();
    let mut db = open(&copy).await;
    for table in TABLES {
        convert_column::<Timestamp>(&mut db, table, "at")
            .await
            .unwrap();
        convert_column::<Duration>(&mut db, table, "took")
            .await
            .unwrap();
        convert_column::<Vec<Lap>>(&mut db, table, "laps")
            .await
            .unwrap();
        assert_eq!(ordered(&mut db, table, "at").await, runs());
        assert_eq!(ordered(&mut db, table, "took").await, runs());
        for run in runs() {
            let sql = format!("SELECT id FROM {table} WHERE at = $1 AND took IS $2 AND laps = $3");
            let [at, took, laps] = ["at", "took", "laps"].map(|name| field(&run, name));
            assert_eq!(row!(db, u8, AssertSqlSafe(sql), at, took, laps), Ok(run.id));
        }
    }
}

#[tokio::test]
async fn a_conversion_that_fails_changes_nothing() {
    let mut db = sqlite().await;
    let table = "CREATE TABLE t (v); INSERT INTO t VALUES ('PT1S'), ('soon')";
    sqlx::raw_sql(table).execute(&mut db).await.unwrap();
    let error = convert_column::<Duration>(&mut db, "t", "v")
        .await
        .unwrap_err();
    assert!(crate::words(error).starts_with("v: must be a duration"));
    assert_eq!(
        row!(db, String, "SELECT group_concat(v) FROM t").unwrap(),
        "PT1S,soon"
    );

    sqlx::raw_sql("DELETE FROM t WHERE v = 'soon'")
        .execute(&mut db)
        .await
        .unwrap();
    let mut transaction = db.begin().await.unwrap();
    assert_eq!(
        convert_column::<Duration>(&mut transaction, "t", "v")
            .await
            .unwrap(),
        1
    );
    transaction.rollback().await.unwrap();
    assert_eq!(row!(db, String, "SELECT v FROM t").unwrap(), "PT1S");
}
