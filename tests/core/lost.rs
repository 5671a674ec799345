//! No value is invalid, lost or misread, and no password is shown.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::Deserialize;
use typefence::prelude::*;
use typefence::serde_json::{self, Value, json};
use typefence::types::{Bytes, Patch};
use typefence::{Lenient, Mode};

use crate::support::{in_mode, lines, problems, schema};

fn has_arbitrary_precision() -> bool {
    "1e400".parse::<serde_json::Number>().is_ok()
}

#[test]
fn new_takes_a_value_exactly_as_deep_as_parsing_does() {
    #[boundary]
    struct Note {
        plain: Value,
        #[field(default)]
        nested: BTreeMap<String, Vec<Value>>,
        #[field(serde, default)]
        foreign: Value,
    }
    let deep = |levels| (0..levels).fold(json!(1), |inner, _| json!([inner]));
    for levels in [125, 126, 127, 128, 200] {
        let mut all = [(); 3].map(|()| NoteFields::new(json!(1)));
        all[0].plain = deep(levels);
        all[1].nested.insert("a".into(), vec![deep(levels)]);
        all[2].foreign = deep(levels);
        for fields in all {
            let json =
                json!({"plain": fields.plain, "nested": fields.nested, "foreign": fields.foreign});
            assert_eq!(
                Note::new(fields).ok(),
                Note::from_json(&json.to_string()).ok(),
                "{levels}"
            );
        }
    }
    assert_eq!(
        lines(Note::new(NoteFields::new(deep(200)))),
        ["plain: must not nest more than 128 levels deep [limit]"]
    );
}

#[test]
fn a_patch_that_a_serde_struct_leaves_out_is_never_null() {
    #[boundary]
    struct Bio(Patch<String>);
    #[derive(Debug, Deserialize)]
    struct Edit<T> {
        bio: T,
    }
    #[derive(Deserialize)]
    struct Defaulted {
        #[serde(default)]
        bio: Patch<String>,
    }

    let edit = serde_json::from_str::<Edit<Patch<String>>>;
    assert!(
        edit("{}")
            .unwrap_err()
            .to_string()
            .starts_with("missing field `bio`")
    );
    assert_eq!(edit(r#"{"bio": null}"#).unwrap().bio, Patch::Null);
    assert_eq!(
        edit(r#"{"bio": "a"}"#).unwrap().bio,
        Patch::Value("a".into())
    );
    assert!(serde_json::from_str::<Edit<Bio>>("{}").is_err());
    assert!(serde_json::from_str::<Edit<Lenient<Patch<u8>>>>("{}").is_err());
    assert_eq!(
        serde_json::from_str::<Defaulted>("{}").unwrap().bio,
        Patch::Absent
    );
}

#[test]
fn a_byte_string_is_its_bytes_and_text_is_base64() {
    let read = |cbor: &[u8]| ciborium::from_reader::<Bytes, _>(cbor).unwrap().into_vec();
    assert_eq!(read(b"\x44abcd"), b"abcd");
    assert_eq!(read(b"\x42\xff\0"), b"\xff\0");
    assert_eq!(read(b"\x64aGk="), b"hi");
    let Lenient(buffered) = ciborium::from_reader::<Lenient<Bytes>, _>(&b"\x44abcd"[..]).unwrap();
    assert_eq!(&*buffered, b"abcd");
    assert_eq!(
        &**rmp_serde::from_slice::<Secret<Bytes>>(b"\xc4\x04abcd")
            .unwrap()
            .expose(),
        b"abcd"
    );
}

#[test]
fn text_for_an_integer_is_refused_where_it_is_ambiguous() {
    for mode in [Mode::Text, Mode::Lenient] {
        let read = |text: &str| in_mode::<i64>(mode, &format!("{text:?}"));
        for (text, int) in [
            ("8.0", 8),
            ("8.00", 8),
            ("1234.000", 1234),
            ("0.000", 0),
            ("1e3", 1000),
            ("9007199254740993.0", 9_007_199_254_740_993),
        ] {
            assert_eq!(read(text), Ok(int));
        }
        for (texts, cause) in [
            (
                &["25.000", "-1.000", "1.500"][..],
                "the point may separate thousands",
            ),
            (&["1.23457E+11", "1E+11", "1.5e3"], "may have been rounded"),
            (&["8.5", "8.0000000000000000001"], "must be an integer"),
        ] {
            for text in texts {
                assert!(lines(read(text))[0].contains(cause), "{text}");
            }
        }
        assert_eq!(in_mode::<f64>(mode, r#""25.000""#), Ok(25.0));
    }
}

#[test]
fn unique_has_one_verdict_for_any_length() {
    #[boundary(unique)]
    struct Paths(Vec<PathBuf>);
    #[boundary(unique)]
    struct Values(Vec<Value>);

    for others in [0, 31, 100] {
        let with = |last: &str| {
            let others = (0..others).map(|n: u8| n.to_string());
            Paths::new(
                others
                    .chain(["a/b".into(), last.into()])
                    .map(PathBuf::from)
                    .collect(),
            )
        };
        assert!(with("a/b/").is_ok() && with("a/b").is_err(), "{others}");
    }
    for same in [
        "[1.10, 1.1]",
        "[100, 1e2]",
        "[-0.0, 0]",
        r#"[{"a": [1.0], "b": 2}, {"b": 2, "a": [1]}]"#,
    ] {
        assert!(Values::from_json(same).is_err(), "{same}");
    }
    assert!(
        Values::from_json(
            r#"[1.1, -1.1, 11, "1.1", [1, [1]], [[1], 1], 9007199254740993, 9007199254740992]"#
        )
        .is_ok()
    );
    let large = json!((0..500).collect::<Vec<_>>());
    assert!(Values::new(vec![json!(1), large.clone(), json!([1]), large]).is_err());
}

#[test]
fn a_serde_field_holds_no_infinity() {
    #[boundary]
    struct Reading {
        #[field(serde)]
        values: Vec<f32>,
    }
    let refused = ["values: must be a finite number [type]"];
    assert_eq!(problems::<Reading>(r#"{"values": [1e300]}"#), refused);
    assert_eq!(
        lines(Reading::new(ReadingFields::new(vec![f32::INFINITY]))),
        refused
    );
    assert!(Reading::from_json(r#"{"values": [1e400]}"#).is_err());
}

#[test]
fn a_long_integer_in_a_value_is_kept_where_the_build_can() {
    let kept = Value::from_json("18446744073709551617").map(|kept| kept.to_string());
    assert_eq!(
        kept.ok().as_deref(),
        has_arbitrary_precision().then_some("18446744073709551617")
    );
}

#[test]
fn a_reserved_key_is_refused_wherever_it_can_be_told_from_a_number() {
    let forged = json!({"$serde_json::private::Number": "5"});
    assert_eq!(
        serde_json::from_value::<Lenient<u8>>(forged).is_ok(),
        has_arbitrary_precision()
    );
    assert!(serde_json::from_value::<Secret>(json!({"$__toml_private_datetime": "a"})).is_err());
}

#[test]
fn a_default_from_the_clock_is_not_in_the_schema() {
    fn now() -> u64 {
        SystemTime::now()
            .duration_since(UNIX_EPOCH)
            .unwrap()
            .as_secs()
    }
    fn today() -> String {
        jiff::Timestamp::now().to_string()[..10].into()
    }
    const fn launch() -> u64 {
        1_700_000_000
    }
    #[boundary]
    struct Token {
        #[field(default = now())]
        issued: u64,
        #[field(default = (now() + 30 * 86_400 + 1) * 1000 + 1)]
        expires_ms: u64,
        #[field(default = today())]
        day: String,
        #[field(default = const { launch() })]
        since: u64,
    }
    let schema = schema::<Token>();
    let defaults = schema["properties"]
        .as_object()
        .unwrap()
        .values()
        .map(|field| field["default"].clone());
    assert_eq!(
        Value::from_iter(defaults),
        json!([null, null, null, 1_700_000_000])
    );
}

#[test]
fn no_credential_in_a_url_is_in_a_schema() {
    #[boundary]
    struct Sources {
        #[field(
            default = "https://u:hunter2@h/",
            pattern = "h.*",
            example = "https://hunter2@h/"
        )]
        main: String,
        #[field(default = ["pg://h/db?password=hunter2"])]
        others: Vec<String>,
        #[field(default = "ssh://git@h/repo")]
        code: String,
    }
    let errors = Sources::from_json(r#"{"main": ""}"#).unwrap_err();
    let shown = format!("{} {errors}", schema::<Sources>());
    assert!(
        !shown.contains("hunter2") && shown.contains("ssh://git@h/repo"),
        "{shown}"
    );
}

#[test]
fn no_credential_in_a_url_is_in_an_error() {
    for (sent, shown) in [
        ("https://u:12/hunter2@h/ x", "https://u:*@h/ x"),
        ("https://u:12#hunter2@h", "https://u:*@h"),
        ("https://hunter2@h/", "https://*@h/"),
        (
            "a HTTP://hunter2@h/ b wss://hunter2@i",
            "a HTTP://*@h/ b wss://*@i",
        ),
        (
            "https://h/#access_token=hunter2&state=1",
            "https://h/#access_token=*&state=1",
        ),
        (
            "https://h/?sort_key=a&key=hunter2&sig=hunter2",
            "https://h/?sort_key=a&key=*&sig=*",
        ),
        (
            "https://example.com:8443/bob@x",
            "https://example.com:8443/bob@x",
        ),
        ("https://h/@bob ssh://git@h", "https://h/@bob ssh://git@h"),
    ] {
        assert_eq!(
            typefence::echo::mask_url_passwords(sent),
            shown.replace('*', "**********")
        );
        let errors = BTreeMap::<String, u8>::from_value(&json!({sent: sent})).unwrap_err();
        assert!(!json!(errors).to_string().contains("hunter2"), "{errors}");
    }
}
