use typefence::prelude::*;
use typefence::serde_json::{self, json};
use typefence::sqlite::rusqlite::ToSql;
use typefence::sqlite::rusqlite::types::{FromSql, Value};
use typefence::sqlite::{self, to_value};
use typefence::types::Bytes;

use crate::database;
use crate::domain::{IncidentId, Severity};

#[closed_enum(integer)]
enum Level {
    Low = 1,
    High = 5,
}

#[boundary]
struct Wrapped<T>(T);

#[boundary(untagged)]
enum Loose {
    Flag(bool),
    Text(String),
    List(Vec<u8>),
}

fn wrapped<T: Boundary>(value: T) -> Wrapped<T> {
    Wrapped::new(value).unwrap()
}

/// The value is bound as `stored`, and both ways of reading give it back.
#[track_caller]
fn binds<T: Boundary + ToSql + FromSql>(value: T, stored: impl Into<Value>) {
    let db = database();
    let both = db.query_row("SELECT ?", [&value], |row| {
        Ok((row.get::<_, Value>(0)?, row.get::<_, T>(0)?))
    });
    assert_eq!(both.unwrap(), (stored.into(), value.clone()));
    assert_eq!(
        sqlite::query::<T>(&db, "SELECT ?", [&value]).unwrap(),
        [value]
    );
}

#[test]
fn patterns_and_enums() {
    binds(IncidentId::new(" inc-002 ").unwrap(), "INC-002".to_owned());
    binds(Severity::Sev2, "SEV2".to_owned());
    binds(Level::High, 5);
}

#[test]
fn newtypes_of_scalars() {
    binds(wrapped(true), 1);
    binds(wrapped(i64::MIN), i64::MIN);
    binds(wrapped(0.1_f32), 0.1_f64);
    binds(wrapped(2.0_f64), 2.0_f64);
    binds(wrapped(None::<u8>), Value::Null);
    binds(wrapped("'; --\0[".to_owned()), "'; --\0[".to_owned());
    binds(wrapped(Bytes::new([0, 255])), vec![0_u8, 255]);
}

#[test]
fn newtypes_of_containers() {
    binds(wrapped(vec![Severity::Sev1]), r#"["SEV1"]"#.to_owned());
    binds(wrapped(json!("a")), r#""a""#.to_owned());
    binds(wrapped(serde_json::Value::Bool(true)), "true".to_owned());
    binds(wrapped(Loose::Text("a".into())), "a".to_owned());
    binds(wrapped(Loose::List(vec![1])), "[1]".to_owned());
}

#[test]
fn a_secret_binds_its_real_value() {
    let secret = Secret::<String>::from_json(r#""hunter2""#).unwrap();
    binds(wrapped(secret.clone()), "hunter2".to_owned());
    binds(wrapped(vec![secret]), r#"["hunter2"]"#.to_owned());
    binds(
        wrapped(Secret::<Bytes>::from_json(r#""aGk=""#).unwrap()),
        b"hi".to_vec(),
    );
}

#[test]
fn what_would_not_come_back_is_not_bound() {
    let error = database()
        .execute("SELECT ?", [wrapped(u64::MAX)])
        .unwrap_err();
    assert!(
        error
            .to_string()
            .contains("does not fit a signed integer of 64 bits"),
        "{error}"
    );
    assert!(to_value(&f64::NAN).is_err());
    for value in [Loose::Flag(true), Loose::Text("[1]".into())] {
        assert!(
            to_value(&value)
                .unwrap_err()
                .to_string()
                .contains("as another value")
        );
    }
}

#[test]
fn get_is_exact() {
    let id = database().query_row("SELECT 'inc-002'", [], |row| row.get::<_, IncidentId>(0));
    assert!(id.unwrap_err().to_string().contains("must match"));
}
