//! Slices, `Cow`, `serde_json::Number`, `IdnEmail` and `Base64Url`.

use std::borrow::Cow;
use std::sync::Arc;

use serde_json::{Number, json};
use typefence::codec::{AsText, Base64Url};
use typefence::prelude::*;
use typefence::types::IdnEmail;
use typefence::{FromText, Mode, sqlite};

use crate::support::{in_mode, lines, problems, rewrites, round_trips, schema, seeded};

#[boundary(partial)]
struct Shared {
    #[field(unique, each(trim))]
    names: Arc<[String]>,
    #[field(max_length = 2, each(with = AsText), default)]
    ids: Box<[u64]>,
    #[field(trim, min_length = 1, default = "none")]
    label: Cow<'static, str>,
}

#[test]
fn slices_and_cow_take_the_options_of_lists_and_text() {
    let mut shared = rewrites::<Shared>(
        r#"{"names": [" a"], "ids": ["7"]}"#,
        r#"{"names":["a"],"ids":["7"],"label":"none"}"#,
    );
    assert_eq!(
        problems::<Shared>(r#"{"names": ["a", "a "], "ids": ["1", "2", "3"], "label": " "}"#),
        [
            r#"names: must not repeat an item, found "a" again [unique]"#,
            "ids: must have at most 2 items, found 3 [length]",
            "label: must not be empty [length]",
        ]
    );
    let change = SharedPartial::from_json(r#"{"ids": [], "label": " b "}"#).unwrap();
    shared.apply(change).unwrap();
    assert_eq!((&*shared.ids, &*shared.label), (&[][..], "b"));
    assert_eq!(schema::<Arc<[u8]>>(), schema::<Vec<u8>>());
}

#[test]
fn normalizing_a_shared_slice_leaves_its_other_owners_alone() {
    let names: Arc<[String]> = [" a".into()].into();
    let shared = Shared::new(SharedFields::new(names.clone())).unwrap();
    assert_eq!((&*shared.names[0], &*names[0]), ("a", " a"));
}

#[test]
fn a_number_is_read_as_serde_json_reads_it() {
    for text in [
        "1",
        "1.0",
        "-0",
        "-7",
        "0.1",
        "1e300",
        "18446744073709551615",
    ] {
        let expected: Number = text.parse().unwrap();
        assert_eq!(rewrites::<Number>(text, &expected.to_string()), expected);
        assert_eq!(in_mode::<Number>(Mode::Lenient, text).unwrap(), expected);
        let packed = rmp_serde::to_vec(&expected).unwrap();
        let source = &mut rmp_serde::Deserializer::new(&packed[..]);
        assert_eq!(Number::from_deserializer(source).unwrap(), expected);
    }
    assert_eq!(
        problems::<Number>(r#""1""#),
        [r#"must be a number, found "1" [type]"#]
    );
    assert!(lines(Number::from_json("18446744073709551617"))[0].contains("must fit in 64 bits"));
    assert_eq!(schema::<Number>(), json!({"type": "number"}));
}

#[boundary]
struct Reading {
    #[field(gt = 0, le = 9_007_199_254_740_992_i64, multiple_of = 0.5, default = 2)]
    value: Number,
}

#[test]
fn a_number_meets_its_bounds_unrounded() {
    rewrites::<Reading>("{}", r#"{"value":2}"#);
    round_trips::<Reading>(r#"{"value":9007199254740992}"#);
    for refused in ["9007199254740993", "0", "0.0", "0.75"] {
        assert!(Reading::from_json(&format!(r#"{{"value": {refused}}}"#)).is_err());
        let value = refused.parse().unwrap();
        assert!(Reading::new(ReadingFields { value }).is_err());
    }
    let read: FromText<Reading> = serde_urlencoded::from_str("value=3").unwrap();
    assert_eq!(read.into_inner().value, 3.into());
}

#[test]
fn a_number_is_stored_as_it_is_or_refused() {
    let stored = |text: &str| sqlite::to_value(&Number::from_json(text).unwrap());
    assert_eq!(stored("1").unwrap(), 1.into());
    assert_eq!(stored("1.0").unwrap(), 1.0.into());
    assert!(stored("18446744073709551615").is_err());

    // postcard does not say which of the two it holds.
    let reading = Reading::from_json(r#"{"value": 9007199254740992}"#).unwrap();
    assert!(postcard::from_bytes::<Reading>(&postcard::to_stdvec(&reading).unwrap()).is_err());
}

#[test]
fn an_international_address_is_kept_as_written() {
    for address in [
        "José@Bücher.example",
        "用户@例子.广告",
        "a@ที่นี่.example",
        "\"a b\"@[192.0.2.1]",
    ] {
        assert_eq!(IdnEmail::new(address).unwrap().as_str(), address);
    }
    let long = format!("{}@example.com", "é".repeat(33));
    for (address, reason) in [
        ("josé", "no_at_sign"),
        (&long, "long_in_utf8"),
        ("jo\u{202e}sé@example.com", "invalid_local_part"),
        ("jo\u{a0}sé@example.com", "invalid_local_part"),
        ("jo..sé@example.com", "invalid_local_part"),
        ("a@bü\u{ad}cher.example", "invalid_domain"),
        ("a@例子。广告", "invalid_domain"),
        ("a@bü_cher.example", "invalid_domain"),
    ] {
        let errors = IdnEmail::new(address).unwrap_err();
        assert_eq!(
            errors.iter().next().unwrap().params()["reason"],
            reason,
            "{address}"
        );
    }
    assert_eq!(schema::<IdnEmail>()["format"], "idn-email");

    let email = IdnEmail::from(typefence::types::Email::new("ada@example.com").unwrap());
    assert_eq!((email.local_part(), email.domain()), ("ada", "example.com"));
}

#[test]
fn base64_url_reads_what_its_schema_allows() {
    #[boundary(with = Base64Url)]
    struct Token(Vec<u8>);

    #[boundary(with = Base64Url, max_bytes = 2)]
    struct Short(Vec<u8>);

    let validator = jsonschema::validator_for(&schema::<Token>()).unwrap();
    let valid = ["", "-_8", "-_8=", "aA", "aA==", "aGkh"];
    let invalid = ["+/8=", "aA=", "aB", "a", "aGkh=", "aA==aA", " aA"];
    for text in valid.iter().chain(&invalid) {
        let is_valid = valid.contains(text);
        assert_eq!(Token::from_value(&json!(text)).is_ok(), is_valid, "{text}");
        assert_eq!(validator.is_valid(&json!(text)), is_valid, "{text}");
    }
    assert_eq!(*rewrites::<Short>(r#""-_8=""#, r#""-_8""#), [251, 255]);
    assert!(Short::from_json(r#""aGkh""#).is_err());
}

#[test]
fn proptest_generates_them() {
    #[boundary]
    struct All {
        shared: Shared,
        reading: Reading,
        free: Number,
        email: IdnEmail,
        #[field(with = Base64Url, min_bytes = 16, max_bytes = 16)]
        token: [u8; 16],
        map: indexmap::IndexMap<String, indexmap::IndexSet<u8>>,
    }

    let mut runner = proptest::test_runner::TestRunner::new(seeded(100));
    let reads_back = |all: All| {
        round_trips::<All>(&all.to_json().unwrap());
        Ok(())
    };
    runner
        .run(&typefence_proptest::any::<All>(), reads_back)
        .unwrap();
}
