use std::fmt::Debug;

use proptest::test_runner::{Config, RngSeed};
use typefence::serde_json::Value;
use typefence::{Boundary, Errors, Mode, Parser};

/// Each problem of a result, as `path: message [code]`.
#[track_caller]
pub fn lines<T: Debug>(result: Result<T, Errors>) -> Vec<String> {
    let errors = result.expect_err("the input should be refused");
    errors.iter().map(|error| format!("{error:?}")).collect()
}

/// The problems of JSON text. Every way of reading it must report the same ones.
#[track_caller]
pub fn problems<T: Boundary>(json: &str) -> Vec<String> {
    let streamed = lines(T::from_json(json));
    let tree = serde_json::from_str(json).expect("well-formed");
    assert_eq!(
        lines(Parser::new().tree::<T>(&tree)),
        streamed,
        "from a buffer"
    );
    streamed
}

/// Parses JSON text, and checks that the value is written back as `written`.
#[track_caller]
pub fn rewrites<T: Boundary>(json: &str, written: &str) -> T {
    let value = T::from_json(json).unwrap();
    assert_eq!(value.to_json().unwrap(), written);
    assert_eq!(T::from_json(written).unwrap(), value);
    value
}

#[track_caller]
pub fn round_trips<T: Boundary>(json: &str) -> T {
    rewrites(json, json)
}

pub fn in_mode<T: Boundary>(mode: Mode, json: &str) -> Result<T, Errors> {
    Parser::new().mode(mode).json(json)
}

/// The schema without its heading.
pub fn schema<T: Boundary>() -> Value {
    let mut schema = T::schema();
    schema.remove("$schema");
    schema.remove("title");
    schema.to_value()
}

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(0x7f_e4ce),
        failure_persistence: None,
        ..Config::default()
    }
}
