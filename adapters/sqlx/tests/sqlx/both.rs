//! What holds on either database.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use jiff::{Timestamp, civil};
use rust_decimal::Decimal;
use typefence::codec::{AsText, UnixSeconds};
use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::types::Bytes;
use typefence_sqlx::{Sql, field};

use crate::types::*;

macro_rules! on_both {
    ($(async fn $name:ident($db:ident) $body:block)*) => {$(
        mod $name {
            use super::*;

            #[tokio::test]
            async fn on_sqlite() {
                let mut $db = sqlite().await;
                $body
            }

            #[tokio::test]
            #[ignore = "needs PostgreSQL"]
            async fn on_postgres() {
                let mut $db = postgres().await;
                $body
            }
        }
    )*};
}

#[boundary]
struct Joined {
    id: Id,
    #[field(flatten)]
    line: Option<Line>,
}

#[boundary(extra = "ignore")]
struct Login {
    #[field(min_length = 8)]
    password: Secret,
}

#[boundary]
struct Account {
    name: String,
    #[field(write_only(stored))]
    hash: String,
    #[field(write_only, default)]
    pin: String,
}

#[boundary]
enum Name {
    Known,
    #[variant(other)]
    Unknown(String),
}

#[boundary(computed(double: u32 = |charge| u32::from(charge.tries) * 2))]
struct Charge {
    #[field(with = AsText)]
    id: u64,
    #[field(with = UnixSeconds)]
    paid: Option<Timestamp>,
    #[field(default = 3, omit_default)]
    tries: u8,
    #[field(write_only(dropped), default)]
    code: String,
    #[field(flatten)]
    payment: Payment,
}

#[boundary(tag = "kind", rename_all = "lowercase")]
enum Notice {
    #[variant(default)]
    Paid {
        #[field(required)]
        amount: Option<u8>,
    },
    #[variant(other)]
    Unknown(Value),
}

#[boundary(rename_all = "lowercase")]
enum Contact {
    Phone(u64),
    Names(Vec<String>),
}

#[boundary]
struct Open {
    #[field(flatten)]
    contact: Option<Contact>,
    #[field(rest)]
    rest: BTreeMap<String, Value>,
}

on_both! {
    async fn columns_that_no_field_names_are_kept_where_a_type_asks(db) {
        assert_eq!(row!(db, Notice, "SELECT NULL AS kind, NULL AS amount"), Ok(Notice::Paid { amount: None }));
        assert_eq!(
            row!(db, Notice, "SELECT 'lost' AS kind, 'a b' AS why, 2 AS n"),
            Ok(Notice::Unknown(json!({"kind": "lost", "why": "a b", "n": 2}))),
        );
        let open = row!(db, Open, r#"SELECT NULL AS phone, '["a"]' AS names, '12' AS rest, 2 AS n"#).unwrap();
        assert_eq!(json!(open), json!({"names": ["a"], "rest": "12", "n": 2}));
        assert_eq!(row!(db, Vec<String>, "SELECT $1", field(&open, "names")), Ok(vec!["a".into()]));
        assert!(row!(db, u8, "SELECT $1", field(&open, "nmes")).unwrap_err().ends_with("is not a field"));
        assert_eq!(row!(db, Open, "SELECT NULL AS phone, NULL AS names").unwrap().contact, None);
    }

    async fn fields_are_bound_as_their_struct_writes_them(db) {
        let json = r#"{"id": "18446744073709551615", "paid": 5, "kind": "card", "last": 7}"#;
        let charge = Charge::from_json(json).unwrap();
        let [id, paid, tries, double, kind, last, code] =
            ["id", "paid", "tries", "double", "kind", "last", "code"].map(|name| field(&charge, name));
        assert_eq!(row!(db, (i64, u8, u8), "SELECT $1, $2, $3", &paid, &tries, &double), Ok((5, 3, 6)));
        let sql = "SELECT $1 AS id, $2 AS paid, $3 AS tries, $4 AS double, $5 AS kind, $6 AS last";
        assert_eq!(row!(db, Charge, sql, id, paid, tries, double, kind, last), Ok(charge));
        assert!(row!(db, String, "SELECT $1", code).unwrap_err().contains("code: is write_only;"));
    }

    async fn a_write_only_value_is_stored_or_is_an_error(db) {
        let account = Account::from_json(r#"{"name": "ann", "hash": "x1"}"#).unwrap();
        let sql = "SELECT $1 AS name, $2 AS hash";
        assert_eq!(row!(db, Account, sql, field(&account, "name"), field(&account, "hash")), Ok(account));

        let account = Account::from_json(r#"{"name": "ann", "hash": "x1", "pin": "4821"}"#).unwrap();
        for words in [
            row!(db, String, "SELECT $1", field(&account, "name")).unwrap_err(),
            row!(db, String, "SELECT $1", field(&account, "pin")).unwrap_err(),
            row!(db, String, "SELECT $1", Sql(account.clone())).unwrap_err(),
        ] {
            assert!(words.contains("write_only(stored)") && !words.contains("4821"), "{words}");
        }
    }

    async fn json_keeps_every_digit(db) {
        let list = "SELECT '[12345678901234567.89]'";
        assert_eq!(row!(db, Vec<Decimal>, list).unwrap()[0].to_string(), "12345678901234567.89");
        round_trips! { db,
            (u128,): "[340282366920938463463374607431768211455]",
            Value: "[1e18, 2.0, 1e300]",
        }
    }

    async fn a_decimal_is_read_from_an_integer(db) {
        assert_eq!(row!(db, Decimal, "SELECT 12"), Ok(Decimal::from(12)));
    }

    async fn values_come_back_as_they_were_bound(db) {
        round_trips! { db,
            bool: "true",
            i8: "-128",
            u16: "65535",
            u32: "4294967295",
            i64: "-9223372036854775808",
            Id: "9223372036854775807",
            f32: "0.1",
            Decimal: r#""-12345678901234567890.00000001""#,
            Decimal: r#""0.50""#,
            Vec<Decimal>: r#"["10000", "0.0001"]"#,
            Name: r#""unknown""#,
            f64: "1e300",
            String: r#""[é""#,
            Secret: r#""hunter2""#,
            Bytes: r#""AP8=""#,
            Priority: "9",
            uuid::Uuid: r#""3f2b8c1e-7a4d-4e9b-b6c0-5d1a2e8f9c47""#,
            Timestamp: r#""1969-12-31T23:59:59.000001+02:00""#,
            Timestamp: r#""0000-01-01T00:00:00Z""#,
            civil::Date: r#""9999-12-31""#,
            civil::Time: r#""23:59:59.5""#,
            civil::DateTime: r#""1999-12-31T09:30:00""#,
            Duration: r#""P2DT1H""#,
            IpAddr: r#""192.0.2.1""#,
            IpAddr: r#""2001:db8::1""#,
            Option<Sku>: "null",
            Vec<Option<Sku>>: r#"["ABC", null]"#,
            Vec<Timestamp>: r#"["2025-01-31T09:30:00Z"]"#,
            Vec<u8>: "[]",
            Vec<Vec<u8>>: "[[1], []]",
            Page<Line>: r#"{"items": [{"sku": "ABC", "unitCount": 2}]}"#,
            Payment: r#"{"kind": "card", "last": 42}"#,
            BTreeMap<String, Secret>: r#"{"a": "hunter2"}"#,
            Value: r#""text""#,
            Value: "null",
        }
    }

    async fn a_declared_type_is_a_parameter_a_column_and_a_row(db) {
        let sql = "SELECT $1 AS sku, 2 AS unit_count, $2 AS note";
        let query = sqlx::query_as(sql).bind(lit!(Sku, "ABC")).bind(None::<Sku>);
        let line: Line = query.fetch_one(&mut db).await.unwrap();
        assert_eq!(line.to_json().unwrap(), r#"{"sku":"ABC","unitCount":2,"note":null}"#);

        let query = sqlx::query_as("SELECT $1, 7, NULL").bind(&line);
        let columns: (Line, Id, Option<Id>) = query.fetch_one(&mut db).await.unwrap();
        assert_eq!(columns, (line, lit!(Id, 7), None));
    }

    async fn a_bad_row_reports_every_bad_column(db) {
        assert_eq!(
            row!(db, Line, "SELECT 'abc' AS sku, 300 AS unit_count, 5 AS note, 1 AS extra").unwrap_err(),
            "sku: must match ^[A-Z]{3}$, found \"abc\"\n\
             unit_count: must be at least 1 and at most 255, found 300\n\
             note: must be a string, found 5\n\
             extra: unknown field",
        );
        assert_eq!(row!(db, Id, "SELECT NULL AS id").unwrap_err(), "id: must be an integer, found null");
        assert_eq!(row!(db, (u8, Id), "SELECT 1 AS a, -1 AS b").unwrap_err(), "b: must be at least 1, found -1");
        assert_eq!(row!(db, Id, "SELECT 1, 2").unwrap_err(), "must have exactly 1 column, found 2");
        assert!(row!(db, Vec<u8>, "SELECT '[1' AS a").unwrap_err().starts_with("a: holds invalid JSON"));
    }

    async fn a_stored_secret_is_in_no_error(db) {
        let words = row!(db, Login, "SELECT 'hunter2' AS password, 1 AS other").unwrap_err();
        assert_eq!(words, "password: must have at least 8 characters");
    }

    async fn an_integer_that_does_not_fit_is_not_bound(db) {
        let words = row!(db, Id, "SELECT $1", Id::new(u64::MAX).unwrap()).unwrap_err();
        assert!(words.ends_with("Id is invalid:\n- does not fit a signed integer of 64 bits"), "{words}");
    }

    async fn nulls_of_other_variants_and_of_a_failed_join_are_dropped(db) {
        assert_eq!(row!(db, Payment, "SELECT 'cash' AS kind, NULL AS last, NULL AS holder"), Ok(Payment::Cash));
        assert_eq!(
            row!(db, Payment, "SELECT 'card' AS kind, NULL AS last, NULL AS holder").unwrap_err(),
            "last: must be an integer, found null",
        );
        assert!(row!(db, Payment, "SELECT 'cash' AS kind, 1 AS last").unwrap_err().starts_with("last: unknown"));
        assert_eq!(row!(db, Event, "SELECT 'ping' AS kind, NULL AS data"), Ok(Event::Ping));
        assert_eq!(row!(db, Event, "SELECT 'lines' AS kind, '[1]' AS data"), Ok(Event::Lines(vec![1])));
        assert_eq!(row!(db, Joined, "SELECT 1 AS id, NULL AS sku, NULL AS unit_count").unwrap().line, None);
        assert!(row!(db, Joined, "SELECT 1 AS id, 'ABC' AS sku, NULL AS unit_count").is_err());
    }

    async fn a_field_is_bound_by_its_name(db) {
        let line = Line::from_json(r#"{"sku": "ABC", "unitCount": 2}"#).unwrap();
        let [sku, count, note] = ["sku", "unit_count", "note"].map(|name| field(&line, name));
        assert_eq!(row!(db, Line, "SELECT $1 AS sku, $2 AS unit_count, $3 AS note", sku, count, note), Ok(line.clone()));
        assert!(row!(db, Sku, "SELECT $1", field(&line, "skew")).unwrap_err().ends_with("skew: is not a field"));
    }
}
