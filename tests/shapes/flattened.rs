//! An enum whose keys join the object of a struct.

use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::{FromText, model};

use crate::support::{lines, problems, rewrites, round_trips};

#[boundary(tag = "type", rename_all = "lowercase")]
enum Event {
    Paid {
        amount: f64,
    },
    Sent {
        to: String,
    },
    #[variant(other)]
    Unknown(Value),
}

#[boundary]
struct Envelope {
    id: u8,
    #[field(flatten)]
    event: Event,
}

#[boundary(rename_all = "lowercase")]
enum Target {
    All,
    User(u8),
}

#[boundary]
struct Notice {
    #[field(flatten)]
    target: Target,
    text: String,
}

#[test]
fn the_tag_may_stand_anywhere_and_all_problems_are_reported() {
    rewrites::<Envelope>(
        r#"{"amount":1.5,"id":1,"type":"paid"}"#,
        r#"{"id":1,"type":"paid","amount":1.5}"#,
    );
    assert_eq!(
        problems::<Vec<Envelope>>(r#"[{"to":"a","amount":"x","type":"paid"}]"#),
        [
            "[0].to: unknown field [unknown_field]",
            r#"[0].amount: must be a number, found "x" [type]"#,
            "[0].id: is required [missing]"
        ],
    );
    assert_eq!(
        problems::<Envelope>(r#"{"id":1,"to":"a"}"#),
        [r#"type: is required, and must be one of "paid", "sent" [missing]"#]
    );
}

#[test]
fn an_unknown_variant_keeps_all_that_the_struct_does_not_take() {
    let envelope = round_trips::<Envelope>(r#"{"id":1,"x":[2],"type":"lost","to":5}"#);
    assert_eq!(
        envelope.event,
        Event::Unknown(json!({"x": [2], "type": "lost", "to": 5}))
    );
}

#[test]
fn new_checks_the_variant() {
    let new = |event| lines(Envelope::new(EnvelopeFields::new(1, event)));
    assert_eq!(
        new(Event::Paid { amount: f64::NAN }),
        ["amount: must be a finite number, found NaN [type]"]
    );
    assert_eq!(
        new(Event::Unknown(json!({"type": "lost", "id": 2}))),
        ["id: is a key that this object already has a use for [duplicate_key]"]
    );
}

#[test]
fn an_external_tag_is_a_key_of_the_struct() {
    round_trips::<Notice>(r#"{"user":1,"text":"a"}"#);
    round_trips::<Notice>(r#"{"all":null,"text":"a"}"#);
    assert_eq!(
        problems::<Notice>(r#"{"text":"a"}"#),
        [r#"must have as a key one of "all", "user" [missing]"#]
    );
    assert_eq!(
        problems::<Notice>(r#"{"user":1,"text":"a","all":null}"#).len(),
        1
    );
}

#[test]
fn text_is_read_by_the_types_of_the_variant() {
    let FromText(envelope) =
        serde_urlencoded::from_str::<FromText<Envelope>>("amount=2&type=paid&id=1").unwrap();
    assert_eq!(envelope.event, Event::Paid { amount: 2.0 });
    let mut table = csv::Reader::from_reader(&b"id,type,amount,to\n1,sent,,007\n"[..]);
    let FromText(row) = table
        .deserialize::<FromText<Envelope>>()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(row.event, Event::Sent { to: "007".into() });
}

#[test]
fn the_model_shows_it() {
    let ty = model::of::<Envelope>();
    assert_eq!(
        Vec::from_iter(ty.flattened_enums().map(|field| field.name())),
        ["event"]
    );
    assert_eq!(ty.member("amount").unwrap().kind(), model::Kind::Float);
    assert_eq!(ty.member("type").unwrap().kind(), model::Kind::Text);
}
