//! Which variant of an untagged enum wins.

use std::collections::BTreeMap;

use typefence::Mode;
use typefence::prelude::*;

use crate::support::{in_mode, problems};

#[boundary(untagged, extra = "ignore")]
enum Either {
    Foo {
        foo: Option<String>,
    },
    Bar {
        bar: Option<String>,
        baz: Option<u8>,
    },
}

#[test]
fn a_variant_that_ignores_keys_gives_way_to_one_that_has_fields_for_more() {
    let bar = |baz| Either::Bar {
        bar: Some("x".into()),
        baz,
    };
    let foo = |foo: Option<&str>| Either::Foo {
        foo: foo.map(Into::into),
    };
    for (json, value) in [
        (r#"{"bar":"x"}"#, bar(None)),
        (r#"{"foo":"x","bar":"x","baz":1}"#, bar(Some(1))),
        (r#"{"bar":"x","foo":"x"}"#, foo(Some("x"))),
        (r#"{"other":1}"#, foo(None)),
        ("{}", foo(None)),
    ] {
        assert_eq!(Either::from_json(json), Ok(value), "{json}");
    }
}

#[test]
fn a_variant_that_ignores_every_key_does_not_fit_what_another_declares() {
    assert_eq!(
        problems::<Either>(r#"{"foo":3}"#),
        ["foo: must be a string, found 3 [type]"]
    );
    assert_eq!(
        problems::<Either>(r#"{"bar":3}"#),
        ["bar: must be a string, found 3 [type]"]
    );
}

#[test]
fn nested_fields_count_and_the_keys_of_a_map_do_not() {
    #[boundary(extra = "ignore")]
    struct Short {
        a: u8,
    }
    #[boundary]
    struct Long {
        a: u8,
        b: u8,
    }
    #[boundary(untagged)]
    enum Item {
        Short(Vec<Short>),
        Any(Vec<BTreeMap<String, u8>>),
        Long(Vec<Long>),
    }
    assert!(matches!(
        Item::from_json(r#"[{"a":1,"b":2}]"#),
        Ok(Item::Long(_))
    ));
    assert!(matches!(
        Item::from_json(r#"[{"a":1,"c":2}]"#),
        Ok(Item::Short(_))
    ));
}

#[test]
fn lenient_forgives_only_what_no_variant_takes_as_it_is() {
    #[boundary(untagged)]
    enum Id {
        Int(u32),
        Text(String),
    }
    #[boundary(untagged)]
    enum Count {
        One(u32),
        Many(Vec<Id>),
    }
    let text = || Id::Text("007".into());
    assert_eq!(in_mode(Mode::Lenient, r#""007""#), Ok(text()));
    assert_eq!(in_mode(Mode::Lenient, r#""7""#), Ok(Count::One(7)));
    assert_eq!(
        in_mode(Mode::Lenient, r#""[\"007\"]""#),
        Ok(Count::Many(vec![text()]))
    );
}

#[test]
fn an_untagged_union_blames_the_nearest_variant() {
    #[boundary(untagged)]
    enum Socket {
        Tcp { port: u16 },
        Unix { path: String },
    }

    assert_eq!(
        problems::<Socket>(r#"{"port":70000}"#),
        ["port: must be at most 65535, found 70000 [range]"]
    );
}

#[test]
fn a_variant_that_ignores_keys_is_no_nearer_for_that() {
    #[boundary(untagged, extra = "ignore")]
    enum Entry {
        Link { target: String },
        Item { name: String, size: u8 },
    }
    let missing_name = "name: is required [missing]";

    assert_eq!(problems::<Entry>(r#"{"size":3}"#), [missing_name]);
    assert_eq!(
        problems::<Entry>(r#"{"size":300,"note":1}"#),
        ["size: must be at most 255, found 300 [range]", missing_name]
    );
    assert_eq!(
        problems::<Entry>(r#"{"target":1,"note":1}"#),
        ["target: must be a string, found 1 [type]"]
    );
    assert_eq!(
        problems::<Vec<Entry>>(r#"[{"name":1,"size":3}]"#),
        ["[0].name: must be a string, found 1 [type]"]
    );
}
