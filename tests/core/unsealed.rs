//! Types that stay as they were written, and the parents that check them.

use std::collections::BTreeMap;

use typefence::prelude::*;
use typefence::serde_json::{self, Value, json};

use crate::support::{lines, problems, rewrites, round_trips, schema};

#[pattern("u[0-9]+")]
struct UserId(String);

#[boundary(unsealed, partial, rename_all = "camelCase")]
#[derive(Default, Eq, Hash)]
struct Position {
    line_number: u32,
    #[field(default = 1)]
    column: u32,
    owner: Option<UserId>,
}

#[boundary(unsealed, display, from_str)]
#[derive(Copy, Default, PartialOrd)]
struct Metres(pub f64);

#[boundary(unsealed, computed(count: usize = |this| this.rest.len()))]
#[derive(Default)]
struct Labels {
    name: String,
    #[field(rest)]
    rest: BTreeMap<String, Value>,
}

#[boundary]
struct Parcel {
    #[field(le = 10)]
    length: Metres,
    labels: Vec<Labels>,
}

fn labels_with(key: &str) -> Labels {
    Labels {
        rest: [(key.into(), json!(1))].into(),
        ..Labels::default()
    }
}

#[test]
fn literals_patterns_and_assignment_work() {
    let mut at = Position {
        line_number: 1,
        ..Default::default()
    };
    at.owner = Some(lit!(UserId, "u7"));
    let Position { column, .. } = at;
    assert_eq!(column, 1);
    let json = r#"{"lineNumber":1,"column":1,"owner":"u7"}"#;
    assert_eq!(round_trips::<Position>(json), at);
    assert_eq!(
        format!("{at:?}"),
        r#"Position { line_number: 1, column: 1, owner: Some(UserId("u7")) }"#
    );
}

#[test]
fn a_constant_is_a_pattern() {
    #[boundary(unsealed)]
    struct Kind(i32);

    #[boundary(unsealed)]
    struct Empty;

    const TEXT: Kind = Kind(1);
    assert!(matches!(round_trips::<Kind>("1"), TEXT));
    assert!(!matches!(Kind(2), TEXT));
    assert_eq!(round_trips::<Empty>("{}"), Empty);
}

#[test]
fn the_types_of_the_fields_do_the_checking() {
    assert_eq!(
        problems::<Position>(r#"{"owner":"root","colum":1}"#).len(),
        3
    );
    assert_eq!(schema::<Position>()["required"], json!(["lineNumber"]));
}

#[test]
fn it_has_the_schema_of_its_sealed_twin() {
    #[boundary(rename_all = "camelCase")]
    struct Twin {
        line_number: u32,
        #[field(default = 1)]
        column: u32,
        owner: Option<UserId>,
    }
    assert_eq!(schema::<Position>(), schema::<Twin>());
}

#[test]
fn a_newtype_is_its_value_on_the_wire() {
    assert_eq!(round_trips::<Metres>("1.5").0, 1.5);
    assert_eq!("2.5".parse(), Ok(Metres(2.5)));
    assert_eq!(Metres::default().to_string(), "0");
}

#[test]
fn a_sealed_parent_checks_what_was_assigned() {
    let parcel = |length, labels| Parcel::new(ParcelFields { length, labels });
    assert!(parcel(Metres(10.0), vec![labels_with("other")]).is_ok());
    let errors = parcel(Metres(f64::NAN), vec![labels_with("name")]).unwrap_err();
    let paths = Vec::from_iter(errors.iter().map(|error| error.path().to_string()));
    assert_eq!(paths, ["length", "labels[0].name"]);
    assert_eq!(
        lines(parcel(Metres(11.0), Vec::new())),
        ["length: must be at most 10, found 11 [range]"]
    );
}

#[test]
fn what_would_not_read_back_is_not_written() {
    let written = labels_with("other").to_json().unwrap();
    assert_eq!(written, r#"{"name":"","other":1,"count":1}"#);
    for key in ["name", "count"] {
        assert!(labels_with(key).to_json().is_err(), "{key}");
        assert!(serde_json::to_value(labels_with(key)).is_err(), "{key}");
    }
    assert!(Metres(f64::INFINITY).to_json().is_err());
}

#[test]
fn its_partial_type_is_unsealed_too() {
    let mut at = Position::default();
    let change = PositionPartial {
        line_number: Some(4),
        ..Default::default()
    };
    at.apply(change).unwrap();
    at.apply(Boundary::from_json(r#"{"owner":"u1"}"#).unwrap())
        .unwrap();
    let json = r#"{"lineNumber":4,"column":1,"owner":"u1"}"#;
    assert_eq!(at.to_json().unwrap(), json);
}

#[test]
fn it_is_flattened_and_flattens() {
    #[boundary]
    #[derive(Default)]
    struct Tries {
        #[field(le = 3)]
        tries: u8,
    }

    #[boundary(unsealed)]
    #[derive(Default)]
    struct Job<T> {
        id: T,
        #[field(flatten)]
        tries: Tries,
        #[field(flatten)]
        labels: Labels,
        #[field(sensitive)]
        pin: String,
    }

    let mut job = rewrites::<Job<u8>>(
        r#"{"x":1,"pin":"1234","name":"a","tries":3,"id":7}"#,
        r#"{"id":7,"tries":3,"name":"a","x":1,"count":1,"pin":"1234"}"#,
    );
    assert!(!format!("{job:?}").contains("1234"));
    job.labels = labels_with("tries");
    assert!(job.to_json().is_err());
    assert_eq!(Job::<u8>::default().tries.tries, 0);
}

#[test]
fn the_context_rules_inside_it_run() {
    #[boundary]
    #[rule(context = u8, with = |this, most| if this.n <= *most { Ok(()) } else { Err("too many") })]
    struct Count {
        n: u8,
    }

    #[boundary(unsealed)]
    struct Cart {
        count: Count,
    }

    let cart = Cart::from_json(r#"{"count":{"n":3}}"#).unwrap();
    assert!(typefence::verify(cart.clone(), &3_u8).is_ok());
    assert_eq!(
        lines(typefence::verify(cart, &2_u8)),
        ["count: too many [rule]"]
    );
}

#[test]
fn a_variant_keeps_the_rest_under_every_tagging() {
    macro_rules! check {
        ($json:literal, $($options:tt)*) => {{
            #[boundary($($options)*)]
            enum Event {
                A {
                    n: u8,
                    #[field(rest)]
                    rest: BTreeMap<String, u8>,
                },
            }

            #[boundary]
            struct Log {
                event: Event,
            }

            let with = |key: &str| Event::A { n: 1, rest: [(key.into(), 2)].into() };
            assert_eq!(round_trips::<Event>($json), with("x"));
            assert!(with("n").to_json().is_err());
            assert!(Log::new(LogFields { event: with("x") }).is_ok());
            assert!(Log::new(LogFields { event: with("n") }).is_err());
            assert_eq!(problems::<Event>(&$json.replace('2', "256")).len(), 1);
        }};
    }
    check!(r#"{"A":{"n":1,"x":2}}"#,);
    check!(r#"{"t":"A","n":1,"x":2}"#, tag = "t", extra = "ignore");
    check!(r#"{"t":"A","c":{"n":1,"x":2}}"#, tag = "t", content = "c");
    check!(r#"{"n":1,"x":2}"#, untagged);
}
