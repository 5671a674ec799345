//! What is stored comes back, or the write is an error.

use std::time::Duration;

use typefence::codec::Seconds;
use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::sqlite::rusqlite::{params_from_iter, types};
use typefence::{Errors, sqlite};

use crate::zoo::{self, Writes};
use crate::{database, rows};

fn check_cell<T: Boundary>(writes: Writes) {
    let db = database();
    let outcome = |value: &T| {
        let stored = sqlite::to_value(value).map_err(|errors| errors.to_string())?;
        let read = db.query_row("SELECT ?", [stored], |row| {
            Ok(sqlite::from_value(row.get_ref(0)?))
        });
        Ok(read.unwrap().map_err(|errors| errors.to_string()))
    };
    let outcomes = zoo::values()
        .into_iter()
        .map(|value: T| (value.clone(), outcome(&value)));
    zoo::assert_law(writes, &Vec::from_iter(outcomes));
}

fn through_row<T: Boundary>(value: &T, columns: &str) -> zoo::Outcome<T> {
    let fields = columns
        .split(' ')
        .map(|column| sqlite::field(value, column));
    let fields: Result<Vec<types::Value>, Errors> = fields.collect();
    let fields = fields.map_err(|errors| errors.to_string())?;
    let list = Vec::from_iter(
        columns
            .split(' ')
            .map(|column| format!("? AS \"{column}\"")),
    );
    let sql = format!("SELECT {}", list.join(", "));
    let read = sqlite::query(&database(), &sql, params_from_iter(fields));
    Ok(read
        .map(|mut rows| rows.remove(0))
        .map_err(|error| error.to_string()))
}

fn check_row<T: Boundary>(writes: Writes, columns: &str) {
    let outcome = |value: T| (value.clone(), through_row(&value, columns));
    zoo::assert_law(
        writes,
        &Vec::from_iter(zoo::values().into_iter().map(outcome)),
    );
}

#[test]
fn every_shape_comes_back() {
    macro_rules! cell {
        ($ty:ty, $writes:expr) => {
            check_cell::<$ty>($writes)
        };
    }
    macro_rules! row {
        ($ty:ty, $writes:expr, $columns:expr) => {
            check_row::<$ty>($writes, $columns)
        };
    }
    zoo::each_type!(cell, row);
}

#[test]
fn a_write_only_field_says_whether_it_is_stored() {
    #[boundary]
    struct Unstated {
        name: String,
        #[field(write_only, default)]
        password: String,
    }
    #[boundary]
    struct Stated {
        #[field(write_only(stored))]
        hash: String,
        #[field(write_only(dropped), default)]
        repeated: String,
    }

    let unstated = Unstated::from_json(r#"{"name": "ann", "password": "hunter2"}"#).unwrap();
    for errors in [
        sqlite::to_value(&unstated).unwrap_err(),
        sqlite::to_value(&vec![unstated.clone()]).unwrap_err(),
        sqlite::field(&unstated, "name").unwrap_err(),
        sqlite::field(&unstated, "password").unwrap_err(),
    ] {
        let words = errors.to_string();
        assert!(
            words.contains("write_only(stored)") && !words.contains("hunter2"),
            "{words}"
        );
    }

    let stated = Stated::from_json(r#"{"hash": "x1", "repeated": "hunter2"}"#).unwrap();
    assert_eq!(
        sqlite::to_value(&stated),
        Ok(r#"{"hash":"x1"}"#.to_owned().into())
    );
    let read = through_row(&stated, "hash").unwrap().unwrap();
    assert_eq!((read.hash.as_str(), read.repeated.as_str()), ("x1", ""));
    assert!(
        through_row(&stated, "repeated")
            .unwrap_err()
            .contains("repeated: is write_only")
    );
}

#[test]
fn a_codec_in_a_variant_loses_nothing() {
    #[boundary]
    enum Step {
        Wait {
            #[field(with = Seconds)]
            pause: Duration,
        },
    }
    let stored = |millis| {
        sqlite::to_value(&Step::Wait {
            pause: Duration::from_millis(millis),
        })
    };
    assert_eq!(
        stored(2000),
        Ok(r#"{"Wait":{"pause":2}}"#.to_owned().into())
    );
    assert_eq!(
        stored(1500)
            .unwrap_err()
            .iter()
            .next()
            .unwrap()
            .path()
            .to_string(),
        "Wait.pause"
    );
}

#[test]
fn an_other_variant_comes_back_or_is_refused() {
    #[boundary(tag = "kind")]
    enum Notice {
        Paid {
            amount: u8,
            tags: Vec<u8>,
        },
        #[variant(other)]
        Unknown(Value),
    }
    let columns = "kind amount tags";
    let plain = Notice::Unknown(json!({"kind": "Lost", "amount": 2}));
    assert_eq!(through_row(&plain, columns), Ok(Ok(plain)));
    for lost in [
        json!({"kind": "Lost", "tags": [1]}),
        json!({"kind": "Lost", "tags": null}),
    ] {
        let words = through_row(&Notice::Unknown(lost), columns).unwrap_err();
        assert!(words.contains("tags: would be read back"), "{words}");
    }
}

#[test]
fn nulls_choose_none_and_the_default_variant() {
    #[boundary]
    struct Owner {
        name: String,
    }
    #[boundary]
    struct Pet {
        #[field(flatten)]
        owner: Option<Owner>,
        #[field(flatten)]
        state: zoo::Internal,
    }
    let pets = rows::<Pet>("SELECT NULL AS name, NULL AS kind, NULL AS value");
    assert_eq!(
        (&pets[0].owner, &pets[0].state),
        (&None, &zoo::Internal::Idle)
    );
}

#[test]
fn json_is_stored_only_as_deep_as_it_is_read() {
    #[boundary]
    struct Row {
        doc: Value,
    }
    let nested = |levels| (0..levels).fold(json!(1), |inner, _| json!([inner]));
    let stored = sqlite::to_value(&nested(128)).unwrap();
    let read = sqlite::query::<Row>(&database(), "SELECT ? AS doc", [stored]).unwrap();
    assert_eq!(read[0].doc, nested(128));
    assert!(
        sqlite::to_value(&nested(129))
            .unwrap_err()
            .to_string()
            .contains("128 levels")
    );
}
