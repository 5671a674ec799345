//! Structs and enums whose keys join the object of their parent.

use typefence::prelude::*;
use typefence::serde_json;
use typefence::serde_json::{Map, Value};

use crate::support::{problems, round_trips};

#[test]
fn a_key_two_flattens_down_is_known() {
    #[boundary]
    struct Bottom {
        id: u8,
    }
    #[boundary]
    struct Middle {
        #[field(flatten)]
        bottom: Bottom,
    }
    #[boundary]
    struct Top {
        #[field(flatten)]
        middle: Middle,
    }

    assert_eq!(round_trips::<Top>(r#"{"id":1}"#).middle.bottom.id, 1);
    assert_eq!(
        problems::<Top>(r#"{"id":1,"x":2}"#),
        ["x: unknown field [unknown_field]"]
    );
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
