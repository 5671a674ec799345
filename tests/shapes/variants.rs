//! `other`, `default`, and tags that are no text.

use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::{Mode, Parser, model};

use crate::support::{in_mode, lines, problems, rewrites, round_trips};
use crate::zoo::{Event, Flagged, Name, Named, Numbered, Shade};

#[test]
fn a_unit_variant_drops_what_it_does_not_know() {
    rewrites::<Numbered>(r#"{"v":[1],"e":7}"#, r#"{"e":0}"#);
    rewrites::<Shade>(r#""green""#, r#""blue""#);
    assert_eq!(
        ("green".parse(), Shade::normalize(" RED ")),
        (Ok(Shade::Blue), Some(Shade::Red))
    );
    assert_eq!(problems::<Shade>("1"), ["must be a string, found 1 [type]"]);
}

#[test]
fn a_string_keeps_the_name_and_a_value_keeps_all() {
    assert_eq!(
        round_trips::<Name>(r#""unknown""#),
        Name::Unknown("unknown".into())
    );
    assert_eq!(
        problems::<Name>(r#"{"x":1}"#),
        [r#"must be "a" or a string, found an object [type]"#]
    );
    assert_eq!(
        round_trips::<Named>(r#"{"x":[1]}"#),
        Named::Unknown(json!({"x": [1]}))
    );
    for json in [r#"{"t":"x","n":[1]}"#, r#"{"n":[1],"t":"x"}"#] {
        assert_eq!(
            round_trips::<Event>(json),
            Event::Unknown(json.parse().unwrap())
        );
    }
    assert_eq!(
        problems::<Event>(r#"{"t":"x","t":"y"}"#),
        ["t: is given more than once [duplicate_key]"]
    );

    #[boundary(tag = "kind")]
    enum Tagged {
        Known,
        #[variant(other)]
        Unknown(String),
    }
    assert_eq!(
        rewrites::<Tagged>(r#"{"kind":"new","a":1}"#, r#"{"kind":"new"}"#),
        Tagged::Unknown("new".into())
    );
}

#[test]
fn a_known_tag_with_bad_fields_is_still_an_error() {
    assert_eq!(
        problems::<Event>(r#"{"t":"a","n":0}"#),
        ["n: must be at least 1 and at most 100, found 0 [range]"]
    );
    assert_eq!(
        problems::<Event>(r#"{"t":5}"#),
        ["t: must be a string, found 5 [type]"]
    );
    assert_eq!(
        problems::<Named>(r#"{"b":-1}"#),
        ["b: must be at least 0, found -1 [range]"]
    );
}

#[test]
fn what_would_be_read_as_another_variant_is_not_written() {
    let refusal = ["must hold a value whose tag is that of no other variant [enum]"];
    for value in [
        json!({"t": "b"}),
        json!({"t": "red"}),
        json!({"t": 1}),
        json!({}),
        Value::Null,
    ] {
        assert_eq!(lines(Event::Unknown(value).to_json()), refusal);
    }
    assert_eq!(lines(Name::Unknown("a".into()).to_json()), refusal);
    assert_eq!(
        lines(Named::Unknown(json!({"x": 1, "y": 2})).to_json()),
        refusal
    );
}

#[test]
fn the_default_variant_is_chosen_when_the_tag_is_absent() {
    rewrites::<Event>(r#"{"n":1}"#, r#"{"t":"a","n":1}"#);
    assert_eq!(
        problems::<Event>(r#"{"x":true}"#),
        [r#"x: unknown field [unknown_field]"#]
    );
    let variants: Vec<_> = model::of::<Event>()
        .variants()
        .map(|variant| (variant.is_default(), variant.is_other()))
        .collect();
    assert_eq!(variants, [(true, false), (false, false), (false, true)]);
}

#[test]
fn a_tag_may_be_an_integer_or_a_boolean() {
    round_trips::<Numbered>(r#"{"e":3,"v":"a"}"#);
    round_trips::<Flagged>(r#"{"f":true,"p":1}"#);
    assert_eq!(
        problems::<Flagged>(r#"{"f":"true"}"#),
        [r#"f: must be one of true (Yes), false (No), found "true" [type]"#]
    );
    assert_eq!(
        in_mode::<Flagged>(Mode::Text, r#"{"f":"no"}"#),
        Ok(Flagged::No)
    );
    assert_eq!(
        in_mode::<Numbered>(Mode::Lenient, r#"{"e":"1"}"#),
        Ok(Numbered::One)
    );
    assert_eq!(
        Vec::from_iter(
            model::of::<Flagged>()
                .variants()
                .map(|variant| variant.value())
        ),
        [true, false]
    );
    let named = |ty: model::Type, tag| ty.variant(tag).map(model::Variant::name);
    assert_eq!(named(model::of::<Flagged>(), "false"), Some("No"));
    assert_eq!(named(model::of::<Numbered>(), "1"), Some("One"));
    assert_eq!(named(model::of::<Numbered>(), "99"), None);
}

#[test]
fn an_unknown_integer_tag_is_one_that_every_reader_keeps() {
    #[boundary(tag = "op")]
    enum Operation {
        #[variant(rename = 1)]
        Add,
        #[variant(other)]
        Unknown(typefence::serde_json::Value),
    }
    assert!(Operation::from_json(r#"{"op": 9007199254740991}"#).is_ok());
    assert!(Operation::from_json(r#"{"op": 9007199254740992}"#).is_err());
}

#[test]
fn an_other_variant_is_not_offered_by_its_own_name() {
    #[boundary(rename_all = "lowercase")]
    enum Kind {
        Food,
        #[variant(other)]
        Other(String),
    }
    let problems = crate::support::problems::<Kind>;
    assert_eq!(
        problems("3"),
        [r#"must be "food" or a string, found 3 [type]"#]
    );
    assert_eq!(
        problems(r#"{"other":"x"}"#),
        [r#"must be "food" or a string, found an object [type]"#]
    );
}

#[test]
fn a_buffer_reads_a_tagged_variant_that_is_an_array() {
    #[boundary(tag = "op")]
    enum Operation {
        #[variant(rename = 1)]
        Add { amount: u8 },
    }
    #[boundary(tag = "ok")]
    enum Outcome {
        #[variant(rename = true)]
        Done { code: u8 },
    }
    #[boundary(tag = "kind")]
    enum Step {
        Wait { seconds: u8 },
    }
    let all = (
        Operation::Add { amount: 1 },
        Outcome::Done { code: 2 },
        Step::Wait { seconds: 3 },
    );
    let bytes = rmp_serde::to_vec(&all).unwrap();
    let lenient = Parser::new().mode(typefence::Mode::Lenient);
    assert_eq!(
        lenient.deserializer(&mut rmp_serde::Deserializer::from_read_ref(&bytes)),
        Ok(all)
    );
}
