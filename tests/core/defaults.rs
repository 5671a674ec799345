//! A schema states a default only where the declaration says what it is.

use std::net::IpAddr;
use std::sync::LazyLock;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use typefence::model;
use typefence::prelude::*;
use typefence::serde_json::{Value, json};
use typefence::types::Patch;

use crate::support::{rewrites, round_trips, schema};

const fn max_bytes() -> u64 {
    1_800_000_001
}

const PORT: u16 = 80;
static HOST: LazyLock<u8> = LazyLock::new(|| 1);

/// The default of each field in the schema, or null.
fn defaults<T: Boundary>() -> Value {
    let schema = schema::<T>();
    let stated = |field: model::Field| {
        let stated = schema["properties"][field.key()]["default"].clone();
        assert_eq!(stated.is_null(), field.default().unwrap().is_computed());
        stated
    };
    model::of::<T>().fields().map(stated).collect()
}

#[test]
fn a_default_that_calls_a_function_is_computed() {
    #[boundary]
    struct Computed {
        #[field(default = max_bytes())]
        a: u64,
        #[field(default = Some(max_bytes() + 1))]
        b: Option<u64>,
        #[field(default = vec![u8::max(1, 2)])]
        c: Vec<u8>,
        #[field(default = *HOST)]
        d: u8,
        #[field(default = format!("{PORT}"))]
        e: String,
    }
    assert_eq!(
        defaults::<Computed>(),
        json!([null, null, null, null, null])
    );
    assert_eq!(Computed::from_json("{}").unwrap().a, 1_800_000_001);
}

#[test]
fn constants_constructors_and_conversions_of_literals_are_stated() {
    #[boundary]
    struct Stated {
        #[field(default = const { max_bytes() })]
        a: u64,
        #[field(default = Some((PORT + 1, -1)))]
        b: Option<(u16, i8)>,
        #[field(default = vec!["a".to_owned(), String::from("b")])]
        c: Vec<String>,
        #[field(default = "::1".parse().unwrap())]
        d: IpAddr,
        #[field(default = Duration::from_secs(2 * 60))]
        e: Duration,
        #[field(default = vec![0; 2])]
        f: Vec<u8>,
    }
    assert_eq!(
        defaults::<Stated>(),
        json!([1_800_000_001, [81, -1], ["a", "b"], "::1", "PT2M", [0, 0]])
    );
}

#[test]
fn a_bare_default_is_computed_if_its_type_hides_a_call() {
    #[boundary(default = max_bytes())]
    struct Limit(u64);
    #[boundary(default = 3)]
    struct Tries(u8);
    #[boundary]
    #[derive(Default)]
    struct Limits {
        #[field(default)]
        limit: Limit,
    }
    #[boundary]
    struct Stamp(u64);
    impl Default for Stamp {
        fn default() -> Self {
            Self::new(max_bytes()).unwrap()
        }
    }
    #[boundary]
    struct Job {
        #[field(default)]
        tries: Tries,
        #[field(default)]
        limits: Limits,
        #[field(default)]
        stamp: Stamp,
    }
    assert_eq!(defaults::<Job>(), json!([3, null, null]));
}

#[test]
fn a_computed_default_is_never_left_out_or_tested_by_a_schema() {
    #[boundary]
    #[rule(when = size == 0, requires(why))]
    struct Upload {
        #[field(omit_default, default = max_bytes(), example = max_bytes())]
        size: u64,
        #[field(omit_none)]
        why: Option<String>,
    }
    rewrites::<Upload>("{}", r#"{"size":1800000001}"#);
    let schema = schema::<Upload>();
    assert_eq!(
        schema["description"],
        "Rule: why must be set when size is 0."
    );
    assert!(!schema.to_string().contains("1800000001"), "{schema}");
}

#[test]
fn the_default_of_a_patch_is_absent() {
    #[boundary]
    #[derive(Default)]
    struct Edit {
        #[field(default)]
        nick: Patch<String>,
    }
    assert_eq!(round_trips::<Edit>("{}").nick, Patch::Absent);
    assert_eq!(EditFields::new().nick, Patch::Absent);
    assert_eq!(Edit::default().nick, Patch::Absent);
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
