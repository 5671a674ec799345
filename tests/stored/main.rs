//! What an earlier release stored still opens, and is still written the same.
//!
//! The files in `a7c423c/` were written by the crates of that commit, from `types.rs`. Each holds
//! the result of the call that its test compares it with, and `row.sql` has SQLite's `quote()` of
//! each parameter. Never renew them: if a test fails, change the code.
#![cfg(feature = "full")]

mod agent;
mod contract;
mod row_types;
mod rows;
mod types;

use serde_json::{Value, json};
use typefence::sqlite::{self, rusqlite::Connection};
use typefence::{Boundary, compat};
use types::{Order, columns, definition, order};

#[test]
fn json() {
    let stored = include_str!("a7c423c/order.json");
    assert_eq!(Order::from_json(stored).unwrap(), order());
    assert_eq!(serde_json::from_str::<Order>(stored).unwrap(), order());
    assert_eq!(order().to_json().unwrap(), stored);
    assert_eq!(serde_json::to_string(&order()).unwrap(), stored);
}

#[test]
fn cbor() {
    let stored = &include_bytes!("a7c423c/order.cbor")[..];
    assert_eq!(ciborium::from_reader::<Order, _>(stored).unwrap(), order());
    let mut written = Vec::new();
    ciborium::into_writer(&order(), &mut written).unwrap();
    assert_eq!(written, stored);
}

#[test]
fn named_message_pack() {
    let stored = include_bytes!("a7c423c/order.msgpack");
    assert_eq!(rmp_serde::from_slice::<Order>(stored).unwrap(), order());
    assert_eq!(rmp_serde::to_vec_named(&order()).unwrap(), stored);
}

#[test]
fn sqlite_parameters() {
    let database = Connection::open_in_memory().unwrap();
    (database.execute_batch(include_str!("a7c423c/row.sql"))).unwrap();

    #[typefence::boundary]
    struct Cell<T> {
        value: T,
    }

    #[track_caller]
    fn check<T: Boundary>(database: &Connection, column: &str, value: &T) {
        let select = format!("SELECT {column} AS value FROM stored");
        let cells: Vec<Cell<T>> = sqlite::query(database, &select, []).unwrap();
        assert_eq!(&cells[0].value, value);
        // Only timestamps and durations have a newer form.
        let changed = sqlite::convert_column::<T>(database, "stored", column).unwrap();
        assert_eq!(
            changed == 1,
            ["whole", "shipped_at", "keeps_for"].contains(&column),
            "{column}"
        );
        let stored: sqlite::rusqlite::types::Value =
            database.query_row(&select, [], |row| row.get(0)).unwrap();
        assert_eq!(sqlite::to_value(value).unwrap(), stored);
    }

    macro_rules! each {
        ($column:literal, $value:expr) => {
            check(&database, $column, &$value)
        };
    }
    columns!(each);
}

#[test]
fn contract_snapshot() {
    let stored = include_str!("a7c423c/contract.json");
    // The check may renew its file, so it gets a copy.
    let copy = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&copy, stored).unwrap();
    compat::check::<Order>(copy.path()).unwrap();
    assert_eq!(Order::schema().to_value(), with_todays_durations(stored));
}

/// The pattern of a duration has since been widened, to allow a fraction of a second.
fn with_todays_durations(stored: &str) -> Value {
    let contract: Value = include_str!("a7c423c/contract.json").parse().unwrap();
    let old = contract["properties"]["keepsFor"]["pattern"].to_string();
    let new = std::time::Duration::schema().as_value()["pattern"].to_string();
    stored.replace(&old, &new).parse().unwrap()
}

#[test]
fn agent_definition_and_revision() {
    let text = include_str!("a7c423c/definition.json");
    let mut stored = with_todays_durations(text);
    // A revision is a hash of the schemas, so it changes with them.
    assert_ne!(definition().revision(), stored["revision"]);
    stored["revision"] = definition().revision().into();
    assert_eq!(json!(definition()), stored);
}
