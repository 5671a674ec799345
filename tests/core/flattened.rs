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

#[boundary]
struct Unix {
    path: String,
}

#[boundary(tag = "cloud", rename_all = "lowercase")]
enum Hosted {
    Queue { name: String },
}

#[boundary(untagged)]
enum Socket {
    Tcp { port: u16, host: Option<String> },
    Unix(Box<Unix>),
    Hosted(Hosted),
}

#[boundary]
struct Server {
    id: u8,
    #[field(flatten)]
    socket: Socket,
}

#[test]
fn an_untagged_enum_is_the_variant_that_its_keys_fit() {
    let server = round_trips::<Server>(r#"{"id":1,"port":80,"host":null}"#);
    assert!(matches!(server.socket, Socket::Tcp { port: 80, .. }));
    let server = round_trips::<Server>(r#"{"id":1,"path":"/run/a"}"#);
    assert!(matches!(server.socket, Socket::Unix(_)));
    let server = round_trips::<Server>(r#"{"id":1,"cloud":"queue","name":"a"}"#);
    assert!(matches!(server.socket, Socket::Hosted(_)));

    let all = r#"[{"id":1,"path":"a"},{"id":2,"port":1,"host":"b"},{"id":3,"path":"c"}]"#;
    round_trips::<Vec<Server>>(all);
}

#[test]
fn an_untagged_enum_reports_its_nearest_variant_beside_the_parent() {
    assert_eq!(
        problems::<Server>(r#"{"id":1,"port":true,"x":1}"#),
        [
            "port: must be an integer, found true [type]",
            "x: unknown field [unknown_field]"
        ]
    );
    assert!(Server::from_json(r#"{"id":1}"#).is_err());
    assert!(Server::from_json(r#"{"id":1,"port":1,"path":"a"}"#).is_err());
}

#[test]
fn a_key_that_the_untagged_variant_ignores_is_left_to_the_parent() {
    #[boundary(untagged, extra = "ignore")]
    enum Size {
        Square { side: u8 },
        Round { radius: u8, filled: bool },
    }
    #[boundary]
    struct Shape {
        #[field(flatten)]
        size: Size,
    }

    assert_eq!(
        problems::<Shape>(r#"{"radius":1,"side":2}"#),
        ["radius: unknown field [unknown_field]"]
    );
}

#[test]
fn an_untagged_variant_keeps_the_keys_that_no_field_takes() {
    #[boundary(untagged)]
    enum Item<T> {
        Link {
            href: String,
        },
        Inline {
            value: T,
            #[field(rest)]
            rest: Map<String, Value>,
        },
    }
    #[boundary]
    struct Entry {
        id: u8,
        #[field(flatten)]
        item: Item<u8>,
    }

    round_trips::<Entry>(r#"{"id":1,"href":"a"}"#);
    round_trips::<Entry>(r#"{"id":1,"value":2,"x-note":"a"}"#);
    let rest = Map::from_iter([("id".into(), 2.into())]);
    let item = Item::Inline { value: 2, rest };
    let errors = Entry::new(EntryFields { id: 1, item }).unwrap_err();
    assert_eq!(errors.iter().count(), 1);
}

#[test]
fn a_flattened_variant_that_would_come_back_as_another_is_not_stored() {
    #[boundary(untagged)]
    enum Price {
        Net { amount: u8 },
        Gross { amount: u8 },
    }
    #[boundary(unsealed)]
    struct Line {
        #[field(flatten)]
        price: Price,
    }

    let store = |price| serde_json::to_string(&typefence::Exposed(&Line { price }));
    assert_eq!(store(Price::Net { amount: 1 }).unwrap(), r#"{"amount":1}"#);
    assert!(store(Price::Gross { amount: 1 }).is_err());
}

#[test]
fn each_flattened_untagged_enum_in_one_buffer_chooses_its_own_variant() {
    #[boundary(untagged, extra = "ignore")]
    enum Amount {
        Net { net: u8 },
        Taxed { net: u8, tax: u8 },
    }
    #[boundary(extra = "ignore")]
    struct Line {
        #[field(flatten)]
        amount: Amount,
    }
    #[boundary(untagged)]
    enum Lines {
        Absent(bool),
        All(Vec<Line>),
    }

    round_trips::<Lines>(r#"[{"net":1},{"net":1,"tax":2},{"net":3}]"#);
}

#[test]
fn an_unknown_variant_inside_an_untagged_enum_leaves_another_enum_its_keys() {
    #[boundary(tag = "t")]
    enum Event {
        Ping,
        #[variant(other)]
        Unknown,
    }
    #[boundary(untagged)]
    enum Body {
        Named { name: String },
        Event(Event),
    }
    #[boundary(tag = "via")]
    enum Route {
        Queue { depth: u8 },
    }
    #[boundary]
    struct Message {
        #[field(flatten)]
        body: Body,
        #[field(flatten)]
        route: Option<Route>,
    }

    let message = Message::from_json(r#"{"t":"Z","via":"Queue","depth":1}"#).unwrap();
    assert_eq!(message.route, Some(Route::Queue { depth: 1 }));
}
