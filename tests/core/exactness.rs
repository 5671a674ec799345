//! A value is read as it was sent, or is refused.

use typefence::prelude::*;
use typefence::serde_json::{self, Map, Value};
use typefence::{Code, Mode};

use crate::support::{in_mode, lines, round_trips};
use crate::zoo::{Event, Level, Numbered};

#[test]
fn a_fraction_that_a_float_would_round_away_is_no_integer() {
    #[boundary(untagged)]
    enum Buffered {
        Count(u64),
    }
    for number in [
        "4503599627370497.5",
        "0.99999999999999999",
        "1e-400",
        "300000000000000001e-17",
    ] {
        assert_eq!(
            lines(u64::from_json(number)),
            [format!("must be an integer, found {number} [type]")]
        );
        assert!(u128::from_json(number).is_err() && Buffered::from_json(number).is_err());
        assert!(Level::from_json(number).is_err());
        assert!(Numbered::from_json(&format!(r#"{{"e":{number}}}"#)).is_err());
        assert!(in_mode::<u64>(Mode::Lenient, &format!("{number:?}")).is_err());
    }
    for number in ["100.000", "1e2", "0.1e3", "1000e-1", "10.0E+1"] {
        assert_eq!(u64::from_json(number), Ok(100), "{number}");
    }
    assert_eq!(u64::from_json("0.0e-400"), Ok(0));
}

#[test]
fn a_value_refuses_an_integer_that_it_would_round() {
    #[boundary]
    struct Open {
        #[field(rest)]
        rest: Map<String, Value>,
    }
    let is_exact = "18446744073709551617"
        .parse::<Value>()
        .unwrap()
        .to_string()
        .ends_with('7');
    for number in ["18446744073709551617", "-9223372036854775809"] {
        let object = format!(r#"{{"t":"new","n":{number}}}"#);
        for read in [
            Value::from_json(number).map(drop),
            Open::from_json(&object).map(drop),
            Event::from_json(&object).map(drop),
        ] {
            let names_the_feature =
                read.is_err_and(|errors| errors.to_string().contains("`arbitrary_precision`"));
            assert_eq!(names_the_feature, !is_exact, "{number}");
        }
    }
    assert_eq!(
        Value::from_json("100000000000000000000").unwrap().as_f64(),
        Some(1e20)
    );
}

#[test]
fn lenient_reads_a_number_for_a_string_as_it_was_typed() {
    #[boundary(untagged)]
    enum Buffered {
        Code(String),
    }
    for number in [
        "94565",
        "3.10",
        "-0",
        "1e3",
        "123456789012345678901234567890",
    ] {
        assert_eq!(in_mode(Mode::Lenient, number), Ok(number.to_owned()));
        assert_eq!(
            in_mode(Mode::Lenient, number),
            Ok(Buffered::Code(number.into()))
        );
        assert!(String::from_json(number).is_err());
    }
}

#[test]
fn half_of_a_surrogate_pair_is_refused_only_where_it_is_read() {
    #[boundary(extra = "ignore")]
    struct Streamed {
        a: Option<String>,
    }
    #[boundary(untagged)]
    enum Buffered {
        One(Streamed),
    }
    let skipped = r#"{"note":["\ud83d",{"\udc00":1}],"a":"x"}"#;
    assert_eq!(
        Streamed::from_json(skipped).unwrap().a.as_deref(),
        Some("x")
    );
    assert!(Buffered::from_json(r#"{"note":["\ud83d"],"a":"x"}"#).is_ok());
    let read = r#"{"a":"\ud83d"}"#;
    for errors in [
        Streamed::from_json(read).unwrap_err(),
        Buffered::from_json(read).unwrap_err(),
    ] {
        assert!(
            errors.iter().all(|error| error.code() == Code::Syntax),
            "{errors}"
        );
    }
    assert!(Streamed::from_json(r#"{"note":"\ud83"}"#).is_err());
}

#[test]
fn serde_json_reads_back_128_bits_beside_a_flattened_enum() {
    #[boundary(tag = "kind")]
    enum Entry {
        Credit { amount: u128 },
        Debit { amount: u128, delta: Option<i128> },
    }
    #[boundary]
    struct Ledger {
        total: u128,
        #[field(flatten)]
        entry: Entry,
    }
    let json = format!(
        r#"{{"total":{0},"kind":"Debit","amount":{0},"delta":{1}}}"#,
        u128::MAX,
        i128::MIN
    );
    let ledger = round_trips::<Ledger>(&json);
    assert_eq!(serde_json::to_string(&ledger).unwrap(), json);
    assert_eq!(serde_json::from_str::<Ledger>(&json).unwrap(), ledger);
}

#[test]
fn rest_may_not_hold_a_key_that_a_flattened_enum_would_read() {
    #[boundary(tag = "role", rename_all = "lowercase")]
    enum Role {
        #[variant(default)]
        Guest {
            #[field(alias = "till")]
            until: Option<u8>,
        },
        Admin {
            scope: Option<u8>,
        },
    }
    #[boundary(rename_all = "lowercase")]
    enum Plan {
        Free,
        Paid(u8),
    }
    #[boundary]
    struct User {
        #[field(flatten)]
        role: Option<Role>,
        #[field(flatten)]
        plan: Option<Plan>,
        #[field(rest)]
        rest: Map<String, Value>,
    }
    let user = |role, key: &str| {
        let rest = Map::from_iter([(key.into(), 1.into())]);
        User::new(UserFields {
            role,
            plan: None,
            rest,
        })
    };
    let guest = || Some(Role::Guest { until: None });
    for (role, key) in [
        (None, "role"),
        (None, "until"),
        (None, "paid"),
        (guest(), "till"),
    ] {
        let errors = user(role, key).unwrap_err();
        assert_eq!(errors.iter().next().unwrap().params()["kind"], "taken_key");
    }
    let user = user(guest(), "scope").unwrap();
    assert_eq!(User::from_json(&user.to_json().unwrap()), Ok(user));
}

#[test]
fn a_form_cannot_hold_a_none_that_would_be_read_as_the_default() {
    #[boundary]
    struct Page {
        #[field(default = 20)]
        size: Option<u8>,
    }
    let page = Page::new(PageFields { size: None }).unwrap();
    let error = serde_html_form::to_string(&page).unwrap_err();
    assert!(error.to_string().contains("has no null"), "{error}");
}
