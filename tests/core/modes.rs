use std::collections::BTreeMap;

use typefence::prelude::*;
use typefence::serde_json::json;
use typefence::types::Patch;
use typefence::{FromText, Lenient, Mode, Parser};

use crate::domain::{IncidentId, Severity};
use crate::support::{in_mode, lines, problems, rewrites, schema};

#[boundary]
struct Search {
    n: Option<u32>,
    all: Option<bool>,
    #[field(default)]
    ids: Vec<u32>,
    #[field(default)]
    text: String,
    #[field(default = "SEV3")]
    severity: Severity,
    weights: Option<BTreeMap<String, f64>>,
}

fn search(mode: Mode, value: serde_json::Value) -> String {
    Parser::new()
        .mode(mode)
        .value::<Search>(&value)
        .unwrap()
        .to_json()
        .unwrap()
}

#[test]
fn exact_refuses_what_a_normalizer_would_change() {
    #[boundary]
    struct Row {
        id: IncidentId,
        #[field(trim, lowercase)]
        a: String,
        #[field(lowercase)]
        b: String,
        #[field(uppercase)]
        c: String,
        #[field(normalize = |text| text.replace('_', "-"))]
        d: String,
    }

    assert_eq!(
        lines(in_mode::<Row>(
            Mode::Exact,
            r#"{"id":"inc-1","a":"a ","b":"B","c":"c","d":"_"}"#
        )),
        [
            r#"id: must match ^INC-[0-9]+$ (such as "INC-002"), found "inc-1" [pattern]"#,
            r#"a: must not start or end with white space, found "a " [format]"#,
            r#"b: must be in lower case, found "B" [format]"#,
            r#"c: must be in upper case, found "c" [format]"#,
            r#"d: must be in its normal form, found "_" [format]"#,
        ],
    );
}

#[test]
fn lenient_unpacks_strings_by_the_fields_type() {
    let sent = json!({"n": "3", "all": "False", "ids": "[1,\"2\"]", "text": "[1]", "severity": "sev1", "weights": "{\"a\":\"0.5\"}"});
    assert_eq!(problems::<Search>(&sent.to_string()).len(), 5);
    assert_eq!(
        search(Mode::Lenient, sent),
        r#"{"n":3,"all":false,"ids":[1,2],"text":"[1]","severity":"SEV1","weights":{"a":0.5}}"#,
    );
}

#[test]
fn lenient_still_refuses_what_it_would_have_to_guess() {
    assert_eq!(
        lines(in_mode::<Search>(
            Mode::Lenient,
            r#"{"n":"3x","all":"yes","ids":"[1,","text":true,"severity":null,"severity":"SEV1"}"#
        )),
        [
            r#"n: must be an integer, found "3x" [type]"#,
            r#"all: must be true or false, found "yes" [type]"#,
            "ids: is a string that holds invalid JSON: EOF while parsing a value [syntax]",
            "text: must be a string, found true [type]",
            "severity: is given more than once [duplicate_key]",
        ],
    );
    assert!(in_mode::<f64>(Mode::Lenient, r#""NaN""#).is_err());
}

#[test]
fn a_list_in_text_may_start_with_a_bracket() {
    let list = |text: &str| in_mode::<Vec<String>>(Mode::Text, &format!("{text:?}"));
    assert_eq!(list("[::1]:80,[::2]:81").unwrap(), ["[::1]:80", "[::2]:81"]);
    assert_eq!(list("a://h:1,b://u:p@h").unwrap(), ["a://h:1", "b://u:p@h"]);
    assert_eq!(
        lines(list("[bug, ui]")),
        [
            r#"is a string that holds invalid JSON: expected value; a list that starts with [ is written as in ["a", "b"] [syntax]"#
        ],
    );
}

#[test]
fn a_comma_in_a_password_splits_like_any_other_and_shows_neither_half() {
    let text = json!("amqp://u:hun,ter2@h/");
    let list = in_mode::<Vec<String>>(Mode::Text, &text.to_string());
    assert_eq!(list.unwrap(), ["amqp://u:hun", "ter2@h/"]);

    let parser = typefence::Parser::new().mode(Mode::Text);
    for read in [
        parser.json::<Vec<u8>>(&text.to_string()),
        parser.value(&text),
    ] {
        assert_eq!(
            lines(read),
            [
                "[0]: must be an integer [type]",
                "[1]: must be an integer [type]"
            ]
        );
    }
}

#[test]
fn text_reads_lists_booleans_and_empty_values() {
    assert_eq!(
        search(
            Mode::Text,
            json!({"n": "0042", "all": "ON", "ids": "1, 2", "text": "0042"})
        ),
        r#"{"n":42,"all":true,"ids":[1,2],"text":"0042","severity":"SEV3","weights":null}"#,
    );
    assert_eq!(
        search(
            Mode::Text,
            json!({"n": "", "all": "", "ids": "", "text": "", "severity": ""})
        ),
        r#"{"n":null,"all":null,"ids":[],"text":"","severity":"SEV3","weights":null}"#,
    );
}

#[test]
fn text_is_not_unpacked_for_ever() {
    #[boundary]
    struct Nest(Vec<Self>);

    assert_eq!(
        lines(in_mode::<Nest>(Mode::Text, r#""a""#)),
        [r#"[0][0]: must be an array, found "a" [type]"#]
    );
}

#[test]
fn an_adapter_changes_the_mode_of_its_own_value_only() {
    #[boundary]
    #[rule(at_least_one(loose, listed))]
    struct Mixed {
        #[field(le = 9, check = |n| if *n == 7 { Err("is unlucky") } else { Ok(()) })]
        loose: Lenient<Patch<u8>>,
        #[field(default, each(le = 9))]
        listed: FromText<Vec<u8>>,
        strict: Option<u8>,
    }

    let mixed = rewrites::<Mixed>(r#"{"listed":"1,2"}"#, r#"{"listed":[1,2],"strict":null}"#);
    assert_eq!(
        (mixed.listed.len(), mixed.loose.into_inner()),
        (2, Patch::Absent)
    );
    assert_eq!(Mixed::new(mixed.clone().into_fields()), Ok(mixed));
    assert_eq!(
        problems::<Mixed>(r#"{"loose":"7","strict":"1"}"#),
        [
            "loose: is unlucky [custom]",
            r#"strict: must be an integer, found "1" [type]"#
        ],
    );
    assert!(in_mode::<Mixed>(Mode::Exact, r#"{"loose":"1"}"#).is_err());
    assert_eq!(schema::<Lenient<Search>>(), schema::<Search>());
}

#[test]
fn null_stands_for_a_default_only_when_lenient() {
    #[boundary]
    struct Policy {
        #[field(default = 3)]
        retries: u8,
    }

    let json = r#"{"retries":null}"#;
    assert_eq!(
        problems::<Policy>(json),
        ["retries: must be an integer, found null [type]"]
    );
    assert_eq!(in_mode::<Policy>(Mode::Lenient, json).unwrap().retries, 3);
}
