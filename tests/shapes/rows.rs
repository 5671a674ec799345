//! The shapes as rows and parameters of SQLite.

use rust_decimal::Decimal;
use typefence::codec::UnixSeconds;
use typefence::prelude::*;
use typefence::serde_json::{Map, Value, json};
use typefence::sqlite::{self, rusqlite::Connection};

fn rows<T: Boundary>(sql: &str) -> Value {
    let rows: Vec<T> = sqlite::query(&Connection::open_in_memory().unwrap(), sql, []).unwrap();
    rows.to_json().unwrap().parse().unwrap()
}

#[boundary(tag = "kind", rename_all = "lowercase")]
enum Event {
    #[variant(default)]
    Paid {
        amount: Decimal,
    },
    Tagged {
        tags: Vec<String>,
    },
    #[variant(other)]
    Unknown(Value),
}

#[test]
fn a_flattened_enum_takes_the_columns_of_its_variant() {
    #[boundary]
    struct Row {
        #[field(with = UnixSeconds)]
        at: jiff::Timestamp,
        #[field(flatten)]
        event: Event,
    }
    assert_eq!(
        rows::<Row>(
            "SELECT 5 AS at, 'paid' AS kind, '1.50' AS amount, NULL AS tags
             UNION ALL SELECT 6, 'tagged', NULL, '[\"a\"]'
             UNION ALL SELECT 7, 'lost', 'n/a', NULL"
        ),
        json!([
            {"at": 5, "kind": "paid", "amount": "1.50"},
            {"at": 6, "kind": "tagged", "tags": ["a"]},
            {"at": 7, "kind": "lost", "amount": "n/a"},
        ]),
    );
    assert_eq!(
        rows::<Row>("SELECT 5 AS at, 2 AS amount"),
        json!([{"at": 5, "kind": "paid", "amount": "2"}])
    );
}

#[test]
fn an_enum_with_no_tag_column_is_told_by_what_is_not_null() {
    #[boundary(rename_all = "lowercase")]
    enum Contact {
        Phone(u64),
        Post(String),
    }
    #[boundary]
    struct Row {
        #[field(flatten)]
        contact: Option<Contact>,
    }
    assert_eq!(
        rows::<Row>(
            "SELECT 1 AS phone, NULL AS post UNION ALL SELECT NULL, 'a' UNION ALL SELECT NULL, NULL"
        ),
        json!([{"phone": 1}, {"post": "a"}, {}]),
    );
}

#[test]
fn an_integer_tag_and_rest_are_read() {
    #[boundary(tag = "op")]
    enum Operation {
        #[variant(rename = 1)]
        Add { items: Vec<u8> },
    }
    #[boundary]
    struct Row {
        id: u8,
        #[field(rest)]
        rest: Map<String, Value>,
    }
    assert_eq!(
        rows::<Operation>("SELECT 1 AS op, '[2]' AS items"),
        json!([{"op": 1, "items": [2]}])
    );
    assert_eq!(
        rows::<Row>("SELECT 1 AS id, 'a b' AS note, 2 AS n"),
        json!([{"id": 1, "note": "a b", "n": 2}])
    );
}

#[test]
fn a_wide_integer_is_stored_whole_or_refused() {
    assert!(sqlite::to_value(&i128::MAX).is_err());
    assert!(sqlite::to_value(&u128::MAX).is_err());
    let list = vec![u128::MAX, 1 << 100];
    let stored = sqlite::to_value(&list).unwrap();
    assert_eq!(sqlite::from_value((&stored).into()), Ok(list));
}
