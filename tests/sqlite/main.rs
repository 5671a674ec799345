//! Rows and parameters, on real SQLite.
#![cfg(feature = "sqlite")]

mod conversion;
#[path = "../../examples/domain/mod.rs"]
mod domain;
#[cfg(all(
    feature = "chrono",
    feature = "jiff",
    feature = "url",
    feature = "uuid"
))]
mod foreign_rows;
mod kinds;
mod parameters;
#[cfg(feature = "full")]
mod round_trips;
mod rows;
#[cfg(all(feature = "chrono", feature = "jiff"))]
mod sorting;
#[cfg(feature = "full")]
mod zoo;

use typefence::sqlite::{self, rusqlite::Connection};
use typefence::{Boundary, Errors};

fn database() -> Connection {
    Connection::open_in_memory().unwrap()
}

#[track_caller]
fn rows<T: Boundary>(sql: &str) -> Vec<T> {
    sqlite::query(&database(), sql, []).unwrap()
}

#[track_caller]
fn errors<T: Boundary>(sql: &str) -> Errors {
    match sqlite::query::<T>(&database(), sql, []) {
        Err(sqlite::QueryError::Invalid(errors)) => errors,
        other => panic!("expected invalid rows, got {other:?}"),
    }
}

#[track_caller]
fn problems<T: Boundary>(sql: &str) -> Vec<String> {
    errors::<T>(sql).iter().map(ToString::to_string).collect()
}
