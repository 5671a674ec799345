//! A sensitive value is written as usual, and shown nowhere else.

use std::collections::BTreeMap;

use typefence::prelude::*;
use typefence::serde_json::json;
use typefence::tree::Tree;
use typefence::{Error, Errors};

use crate::support::{lines, problems, round_trips};

#[pattern("[0-9]{9}", sensitive)]
struct TaxId(String);

#[boundary]
struct Address {
    #[field(max_length = 3)]
    street: String,
}

#[boundary]
#[rule(with = |fields| if fields.name == "rule" { Err(format!("{} is bad", fields.pin)) } else { Ok(()) })]
struct Patient {
    name: String,
    #[field(sensitive, ge = 1000, default = 4711)]
    pin: u16,
    #[field(sensitive, check = |mail| if mail.contains('@') { Ok(()) } else { Err(format!("{mail:?} has no @")) })]
    mail: Option<String>,
    #[field(sensitive, default, unique)]
    drugs: Vec<String>,
    #[field(sensitive, default)]
    visits: BTreeMap<String, Address>,
    #[field(max_length = 8)]
    tax: Option<TaxId>,
}

#[track_caller]
fn hides(secret: &str, errors: &Errors) {
    let params: Vec<_> = errors.iter().map(Error::params).collect();
    let shown = format!("{errors:?} {} {params:?}", json!(errors));
    assert!(!shown.contains(secret), "{shown}");
}

#[test]
fn it_is_written_in_clear_and_masked_in_debug() {
    let json = r#"{"name":"Ada","pin":1234,"mail":"a@b","drugs":["x"],"visits":{},"tax":null}"#;
    let patient = round_trips::<Patient>(json);
    assert_eq!(
        format!("{patient:?}"),
        r#"Patient { name: "Ada", pin: **********, mail: **********, drugs: **********, visits: **********, tax: None }"#
    );
    assert!(!format!("{:?}", patient.into_fields()).contains("1234"));

    let id = round_trips::<TaxId>(r#""123456789""#);
    assert_eq!(
        (format!("{id:?}"), id.to_string()),
        ("TaxId(**********)".into(), "123456789".into())
    );
    assert_eq!(
        Tree::redacted(&[id]).unwrap().into_json(),
        json!(["**********"])
    );
}

#[test]
fn no_error_shows_it() {
    let cases = [
        (r#""pin": 987"#, "987", "pin: must be at least 1000 [range]"),
        (
            r#""pin": "hunter2""#,
            "hunter2",
            "pin: must be an integer [type]",
        ),
        (
            r#""mail": "hunter2""#,
            "hunter2",
            r#"mail: "**********" has no @ [custom]"#,
        ),
        (
            r#""drugs": ["hunter2", "hunter2"]"#,
            "hunter2",
            "drugs: must not repeat an item, as [1] does [unique]",
        ),
        (
            r#""visits": {"hunter2": {"street": "long"}}"#,
            "hunter2",
            r#"visits["**********"].street: must have at most 3 characters [length]"#,
        ),
        (
            r#""tax": "hunter2""#,
            "hunter2",
            "tax: must match ^[0-9]{9}$ [pattern]",
        ),
    ];
    for (entry, secret, line) in cases {
        let json = format!(r#"{{"name": "", {entry}}}"#);
        assert_eq!(problems::<Patient>(&json), [line]);
        hides(secret, &Patient::from_json(&json).unwrap_err());
    }
    hides(
        "4711",
        &Patient::from_json(r#"{"name": "rule"}"#).unwrap_err(),
    );
    hides(
        "hunter2",
        &Patient::from_json(r#""pin=hunter2""#).unwrap_err(),
    );
    hides(
        "hunter2",
        &BTreeMap::<TaxId, u8>::from_json(r#"{"hunter2": 1}"#).unwrap_err(),
    );
    hides("hunter2", &TaxId::new("hunter2").unwrap_err());
}

#[test]
fn a_constructor_hides_it_too_and_the_next_field_is_shown_again() {
    #[boundary]
    struct Pair {
        #[field(sensitive, le = 1)]
        a: u8,
        #[field(le = 1)]
        b: u8,
    }
    let expected = [
        "a: must be at most 1 [range]",
        "b: must be at most 1, found 3 [range]",
    ];
    assert_eq!(lines(Pair::new(PairFields::new(2, 3))), expected);
    assert_eq!(problems::<Pair>(r#"{"a": 2, "b": 3}"#), expected);
}

#[test]
fn a_variant_masks_it_and_a_schema_leaves_out_its_default() {
    #[boundary]
    enum Login {
        Pin {
            #[field(sensitive)]
            pin: u16,
        },
    }
    assert_eq!(
        format!("{:?}", Login::Pin { pin: 1 }),
        "Pin { pin: ********** }"
    );
    assert!(!json!(Patient::schema()).to_string().contains("4711"));
}

#[test]
fn a_key_of_its_map_is_masked_in_a_message_and_in_a_path() {
    fn first(all: &BTreeMap<String, Address>) -> Result<(), Error> {
        let key = all.keys().next().unwrap();
        Err(Error::custom(format!("{key:?} has no street")).at(key))
    }
    #[boundary]
    struct Checked {
        #[field(sensitive, check = first)]
        visits: BTreeMap<String, Address>,
    }
    #[boundary]
    #[rule(with = |all| first(&all.visits).map_err(|error| error.at("visits")))]
    struct Ruled {
        #[field(sensitive)]
        visits: BTreeMap<String, Address>,
    }
    let sent = r#"{"visits": {"oncology": {"street": "A1"}}}"#;
    let line = r#"visits["**********"]: "**********" has no street [custom]"#;
    assert_eq!(problems::<Checked>(sent), [line]);
    assert_eq!(problems::<Ruled>(sent), [line]);
}

#[test]
fn verify_hides_it_and_the_keys_of_its_maps() {
    #[boundary]
    #[rule(context = u8, with = |visit, _| Err(format!("{:?} is closed", visit.ward)))]
    struct Visit {
        ward: String,
    }
    #[boundary]
    struct History {
        #[field(sensitive)]
        past: BTreeMap<String, Visit>,
        #[field(sensitive, rest)]
        rest: BTreeMap<String, Visit>,
    }
    let sent = r#"{"past": {"hunter2": {"ward": "hunter2"}}, "hunter2": {"ward": "hunter2"}}"#;
    let errors = typefence::verify(History::from_json(sent).unwrap(), &0_u8).unwrap_err();
    assert_eq!(errors.len(), 2);
    hides("hunter2", &errors);
}

#[test]
fn a_write_only_field_is_sensitive() {
    #[boundary]
    struct Signup {
        #[field(write_only, min_length = 8, pattern = "[a-z0-9]*")]
        password: String,
    }
    hides(
        "hunter2",
        &Signup::from_json(r#"{"password": "hunter2!"}"#).unwrap_err(),
    );
    let signup = Signup::from_json(r#"{"password": "hunter222"}"#).unwrap();
    assert_eq!(format!("{signup:?}"), "Signup { password: ********** }");
}

#[test]
fn a_message_is_withheld_if_it_may_show_a_value_as_rust_prints_it() {
    #[boundary]
    struct Terms {
        #[field(sensitive, check = |pay| Err(format!("{pay} is too low")))]
        pay: f64,
        #[field(sensitive, check = |notice| Err(format!("{notice:?} is too short")))]
        notice: std::time::Duration,
        #[field(sensitive, check = |_| Err(String::from("is too early")))]
        start: std::time::Duration,
    }
    assert_eq!(
        problems::<Terms>(r#"{"pay": 52000, "notice": "PT1M30S", "start": "PT1S"}"#),
        [
            "pay: fails a check whose message would give a secret away [custom]",
            "notice: fails a check whose message would give a secret away [custom]",
            "start: is too early [custom]",
        ]
    );
}
